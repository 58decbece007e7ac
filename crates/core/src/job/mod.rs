//! Work on other threads: the only place where one is started, apart from the engines' pool.
//!
//! `Jobs::spawn` gives a `Job`, which its owner keeps and polls. The work gets a `Worker`, through
//! which it sends progress and partial results and learns that it has been cancelled. It reaches
//! nothing else, so a result can only go to whoever asked for it. Dropping a job cancels it.

mod handle;
mod latest;
mod spawner;
mod worker;

pub use handle::{Job, Update};
pub use latest::LatestRequest;
pub use spawner::{Jobs, Queue};
pub use worker::Worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to stop, shared by all its clones. Long work looks at it often.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// The work was asked to stop, and did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

impl Cancel {
    /// For work that nobody will stop.
    pub fn never() -> Self {
        Self::default()
    }

    /// Asks the work to stop. This cannot be taken back.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether this or any clone has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// [`Cancel::is_cancelled`] in the form that `?` takes.
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// The flag itself, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

#[cfg(test)]
mod tests;
