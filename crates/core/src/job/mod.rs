//! Work on other threads: the only place where one is started, apart from the engines' pool.
//!
//! `Jobs::spawn` gives a `Job`, which its owner keeps and polls. The work gets a `Worker`, through
//! which it sends progress and partial results and learns that it has been cancelled. It reaches
//! nothing else, so a result can only go to whoever asked for it. Dropping a job cancels it.

mod latest;
mod spawner;

pub use latest::LatestRequest;
pub use spawner::{Jobs, Queue};

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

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

/// Work on another thread. Dropping this cancels it, without waiting.
pub struct Job<T> {
    cancel: Cancel,
    /// The bits of an `f32`, once the worker has said how much is done.
    progress: Arc<OnceLock<AtomicU32>>,
    updates: Receiver<Update<T>>,
    end_pause: Sender<()>,
    started: Instant,
    is_over: bool,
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
        self.progress.get().map(|bits| f32::from_bits(bits.load(Ordering::Relaxed)))
    }

    /// How long ago it was asked for.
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

/// A job as its own thread sees it.
pub struct Worker<T> {
    /// Is set when the owner cancels or drops the job.
    pub cancel: Cancel,
    progress: Arc<OnceLock<AtomicU32>>,
    updates: Sender<Update<T>>,
    end_pause: Receiver<()>,
    jobs: Jobs,
}

impl<T> Worker<T> {
    /// Says how much is done, from 0 to 1. The owner reads it when it likes, and is not woken.
    pub fn set_progress(&self, share: f32) {
        self.progress.get_or_init(AtomicU32::default).store(share.to_bits(), Ordering::Relaxed);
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

    fn send(&self, update: Update<T>) {
        // An owner that has dropped its job wants neither the update nor to be woken.
        if self.updates.send(update).is_ok() {
            self.jobs.wake();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

    const FOR_EVER: Duration = Duration::MAX;

    #[test]
    fn a_job_sends_progress_and_partial_results_before_its_last() {
        let (go_on, gate) = mpsc::channel::<()>();
        let mut job = Jobs::new(|| {}).spawn(move |worker| {
            worker.set_progress(0.5);
            worker.send_partial(1);
            _ = gate.recv();
            Ok(2)
        });
        assert_eq!(job.wait(FOR_EVER), Some(Update::Partial(1)));
        assert_eq!((job.progress(), job.is_over()), (Some(0.5), false));
        drop(go_on);
        assert_eq!(job.wait(FOR_EVER), Some(Update::Finished(2)));
        assert!(job.is_over());
    }

    #[test]
    fn jobs_are_cancelled_singly() {
        let jobs = Jobs::new(|| {});
        let mut first = jobs.spawn(|worker| worker.pause(FOR_EVER));
        let (go_on, gate) = mpsc::channel::<()>();
        let mut second = jobs.spawn(move |worker| {
            _ = gate.recv();
            worker.cancel.check()
        });
        first.cancel();
        assert_eq!(first.wait(FOR_EVER), Some(Update::Abandoned));
        drop(go_on);
        assert_eq!(second.wait(FOR_EVER), Some(Update::Finished(())));
    }

    #[test]
    fn a_queue_keeps_its_order_and_outlives_a_panic() {
        let jobs = Jobs::new(|| {});
        let mut queue = Queue::default();
        let (sender, order) = mpsc::channel();
        let later_sender = sender.clone();
        let (go_on, gate) = mpsc::channel::<()>();
        let _slow = jobs.spawn_in(&mut queue, move |_| {
            _ = gate.recv();
            Ok(sender.send("slow"))
        });
        let mut broken = jobs.spawn_in::<()>(&mut queue, |_| panic!("a bug"));
        let mut quick = jobs.spawn_in(&mut queue, move |_| Ok(later_sender.send("quick")));
        drop(go_on);
        quick.wait(FOR_EVER);
        assert_eq!(Vec::from_iter(order), ["slow", "quick"]);
        assert_eq!(broken.poll(), Some(Update::Abandoned));
        assert_eq!(jobs.take_panic().as_deref(), Some("a bug"));
    }

    #[test]
    fn a_delay_counts_from_the_next_time_that_is_given() {
        let jobs = Jobs::new(|| {});
        let [one, two] = [1, 2].map(Duration::from_secs);
        let (mut timer, mut job) = (jobs.timer(one), jobs.spawn_after(two, |_| Ok(7)));
        let dropped = jobs.timer(10 * two);
        let start = Instant::now() + 100 * two;
        jobs.pass_time(start, || assert_eq!(timer.poll(), None));
        assert_eq!(jobs.next_deadline(), Some(start + one));
        jobs.pass_time(start + one, || assert_eq!(timer.latest(), Some(())));
        assert_eq!((job.poll(), jobs.next_deadline()), (None, Some(start + two)));
        jobs.pass_time(start + two, || drop(dropped));
        assert_eq!((job.wait(FOR_EVER), jobs.next_deadline()), (Some(Update::Finished(7)), None));
    }
}
