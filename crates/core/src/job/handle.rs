//! A job as its owner sees it.

use super::Cancel;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, OnceLock, atomic::AtomicU32, atomic::Ordering};
use std::time::{Duration, Instant};

/// What a job sends to its owner. Nothing follows any but `Partial`.
#[derive(Debug, PartialEq)]
pub enum Update<T> {
    /// A result so far.
    Partial(T),
    /// The final result.
    Finished(T),
    /// It was cancelled, or it panicked, in which case `Jobs::take_panic` has the cause.
    Abandoned,
}

/// How much of a job is done, from 0 to 1, once its worker has said.
#[derive(Default)]
pub(super) struct Progress(OnceLock<AtomicU32>);

impl Progress {
    pub fn set(&self, share: f32) {
        self.0.get_or_init(AtomicU32::default).store(share.to_bits(), Ordering::Relaxed);
    }

    fn get(&self) -> Option<f32> {
        self.0.get().map(|bits| f32::from_bits(bits.load(Ordering::Relaxed)))
    }
}

/// Work on another thread. Dropping this cancels it, without waiting.
pub struct Job<T> {
    pub(super) cancel: Cancel,
    pub(super) progress: Arc<Progress>,
    pub(super) updates: Receiver<Update<T>>,
    pub(super) end_pause: Sender<()>,
    pub(super) started: Instant,
    pub(super) is_over: bool,
}

impl<T> Job<T> {
    /// The next update, if one is waiting.
    pub fn poll(&mut self) -> Option<Update<T>> {
        self.wait(Duration::ZERO)
    }

    /// The next update, if one comes within so long.
    pub fn wait(&mut self, timeout: Duration) -> Option<Update<T>> {
        let update = self.updates.recv_timeout(timeout).ok()?;
        self.is_over = !matches!(update, Update::Partial(_));
        Some(update)
    }

    /// The latest result, partial or final, that has come since the last look.
    pub fn latest(&mut self) -> Option<T> {
        let mut latest = None;
        while let Some(update) = self.poll() {
            if let Update::Partial(result) | Update::Finished(result) = update {
                latest = Some(result);
            }
        }
        latest
    }

    /// Whether its last update has been taken.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// From 0 to 1, if the work can tell.
    pub fn progress(&self) -> Option<f32> {
        self.progress.get()
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    /// Asks the work to stop. Its remaining updates still arrive.
    pub fn cancel(&self) {
        self.cancel.cancel();
        // This fails only if the worker has ended.
        _ = self.end_pause.send(());
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
