//! Work on other threads: the only place where one is started, apart from the engines' pool.
//!
//! `Jobs::spawn` gives a `Job`, which its owner keeps and polls. The work gets a `Worker`, through
//! which it sends progress and partial results and learns that it has been cancelled. It reaches
//! nothing else, so a result can only go to whoever asked for it. Dropping a job cancels it.

mod cancel;
mod handle;
mod spawner;
mod worker;

pub use cancel::{Cancel, Cancelled};
pub use handle::{Job, Update};
pub use spawner::{Jobs, Queue};
pub use worker::Worker;

#[cfg(test)]
mod tests;
