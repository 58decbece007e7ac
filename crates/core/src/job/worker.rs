//! A job as its own thread sees it.

use super::handle::Progress;
use super::{Cancel, Cancelled, Job, Jobs, Update};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

/// A job as its own thread sees it.
pub struct Worker<T> {
    /// Is set when the owner cancels or drops the job.
    pub cancel: Cancel,
    pub(super) progress: Arc<Progress>,
    pub(super) updates: Sender<Update<T>>,
    pub(super) end_pause: Receiver<()>,
    pub(super) jobs: Jobs,
}

impl<T> Worker<T> {
    /// Says how much is done, from 0 to 1. The owner reads it when it likes, and is not woken.
    pub fn set_progress(&self, share: f32) {
        self.progress.set(share);
    }

    /// Hands over a result so far, and wakes the owner.
    pub fn send_partial(&self, result: T) {
        self.send(Update::Partial(result));
    }

    /// Waits so long, or until the job is cancelled.
    pub fn pause(&self, time: Duration) -> Result<(), Cancelled> {
        _ = self.end_pause.recv_timeout(time);
        self.cancel.check()
    }

    /// Cancels this job's own work after so long, unless the result is dropped before then.
    pub fn cancel_after(&self, time: Duration) -> Job<()> {
        let cancel = self.cancel.clone();
        self.jobs.spawn(move |timer| {
            timer.pause(time)?;
            cancel.cancel();
            Ok(())
        })
    }

    pub(super) fn send(&self, update: Update<T>) {
        // An owner that has dropped its job wants neither the update nor to be woken.
        if self.updates.send(update).is_ok() {
            self.jobs.wake();
        }
    }
}
