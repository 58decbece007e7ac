//! Starts jobs, wakes their owner's thread, and catches their panics.

use super::{Cancel, Cancelled, Job, Update, Worker};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Starts the jobs of one thread. Clones share everything.
#[derive(Clone)]
pub struct Jobs(Arc<Shared>);

struct Shared {
    on_wake: Box<dyn Fn() + Send + Sync>,
    wakeup: Mutex<Wakeup>,
    woken: Condvar,
    schedule: Mutex<Schedule>,
}

/// The jobs that wait for their time. None of them has a thread.
struct Schedule {
    /// The latest time that was given to `pass_time`.
    now: Instant,
    waiting: Vec<Delayed>,
}

struct Delayed {
    delay: Duration,
    /// Set by the next `pass_time`, since the last may have been long ago.
    due: Option<Instant>,
    cancel: Cancel,
    start: Box<dyn FnOnce(&Jobs) + Send>,
}

#[derive(Default)]
struct Wakeup {
    is_woken: bool,
    panic: Option<String>,
}

/// Makes jobs run one at a time, in the order they were started.
#[derive(Default)]
pub struct Queue {
    /// Hangs up when the latest job has ended.
    latest: Option<Receiver<()>>,
}

impl Jobs {
    /// Workers call `on_wake`, on their own threads, whenever a job has an update.
    pub fn new(on_wake: impl Fn() + Send + Sync + 'static) -> Self {
        let on_wake = Box::new(on_wake);
        let schedule = Mutex::new(Schedule { now: Instant::now(), waiting: Vec::new() });
        Self(Arc::new(Shared {
            on_wake,
            wakeup: Mutex::default(),
            woken: Condvar::new(),
            schedule,
        }))
    }

    /// Starts work on a thread of its own.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Worker<T>) -> Result<T, Cancelled> + Send + 'static,
    ) -> Job<T> {
        self.spawn_in(&mut Queue::default(), work)
    }

    /// Starts a job whose work waits for all earlier jobs of the queue to end.
    pub fn spawn_in<T: Send + 'static>(
        &self,
        queue: &mut Queue,
        work: impl FnOnce(&Worker<T>) -> Result<T, Cancelled> + Send + 'static,
    ) -> Job<T> {
        let (job, worker) = new_job();
        self.start(queue, worker(self), work);
        job
    }

    /// Starts a job once `pass_time` has moved on by so much, unless it is dropped before then.
    pub fn spawn_after<T: Send + 'static>(
        &self,
        delay: Duration,
        work: impl FnOnce(&Worker<T>) -> Result<T, Cancelled> + Send + 'static,
    ) -> Job<T> {
        let (job, worker) = new_job();
        self.delay(delay, job, |jobs| jobs.start(&mut Queue::default(), worker(jobs), work))
    }

    /// A job that does nothing but end once `pass_time` has moved on by so much.
    pub fn timer(&self, delay: Duration) -> Job<()> {
        let (job, worker) = new_job();
        self.delay(delay, job, |jobs| _ = worker(jobs).updates.send(Update::Finished(())))
    }

    /// Starts the delayed jobs that are due, and calls `poll`. New delays count from `now`.
    pub fn pass_time(&self, now: Instant, poll: impl FnOnce()) {
        let is_due = |job: &mut Delayed| job.due.is_some_and(|due| due <= now);
        let due = Vec::from_iter(self.schedule().waiting.extract_if(.., is_due));
        for job in due {
            (job.start)(self);
        }
        poll();
        let mut schedule = self.schedule();
        schedule.now = now;
        for job in &mut schedule.waiting {
            job.due.get_or_insert(now + job.delay);
        }
    }

    /// When `pass_time` should next be called, if anything waits for it.
    pub fn next_deadline(&self) -> Option<Instant> {
        let schedule = self.schedule();
        schedule.waiting.iter().map(|job| job.due.unwrap_or(schedule.now)).min()
    }

    fn delay<T>(
        &self,
        delay: Duration,
        job: Job<T>,
        start: impl FnOnce(&Self) + Send + 'static,
    ) -> Job<T> {
        let (cancel, start) = (job.cancel.clone(), Box::new(start));
        self.schedule().waiting.push(Delayed { delay, due: None, cancel, start });
        job
    }

    /// The schedule, without the jobs that have been dropped.
    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        let mut schedule = self.0.schedule.lock().unwrap_or_else(PoisonError::into_inner);
        schedule.waiting.retain(|job| !job.cancel.is_cancelled());
        schedule
    }

    fn start<T: Send + 'static>(
        &self,
        queue: &mut Queue,
        worker: Worker<T>,
        work: impl FnOnce(&Worker<T>) -> Result<T, Cancelled> + Send + 'static,
    ) {
        let (while_running, until_ended) = mpsc::channel::<()>();
        let earlier = queue.latest.replace(until_ended);
        let updates = worker.updates.clone();
        let spawned = std::thread::Builder::new().spawn(move || {
            if let Some(earlier) = earlier {
                _ = earlier.recv();
            }
            run(work, &worker);
            drop(while_running);
        });
        if let Err(error) = spawned {
            self.note_panic(error.to_string());
            _ = updates.send(Update::Abandoned);
            self.wake();
        }
    }

    /// Tells the owner's thread that there is something to poll.
    pub fn wake(&self) {
        self.wakeup().is_woken = true;
        self.0.woken.notify_all();
        (self.0.on_wake)();
    }

    /// Blocks until there has been a `wake` since the last wait, or for so long.
    pub fn wait(&self, timeout: Duration) {
        let waited = self.0.woken.wait_timeout_while(self.wakeup(), timeout, |it| !it.is_woken);
        let (mut wakeup, _) = waited.unwrap_or_else(PoisonError::into_inner);
        wakeup.is_woken = false;
    }

    /// The cause of the latest panic in any job, once.
    pub fn take_panic(&self) -> Option<String> {
        self.wakeup().panic.take()
    }

    fn note_panic(&self, cause: String) {
        log::error!("a background job failed: {cause}");
        self.wakeup().panic = Some(cause);
    }

    fn wakeup(&self) -> MutexGuard<'_, Wakeup> {
        self.0.wakeup.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A job, and what makes its worker. A worker holds the `Jobs`, so it must not wait in their schedule.
fn new_job<T: Send>() -> (Job<T>, impl FnOnce(&Jobs) -> Worker<T> + Send) {
    let (sender, updates) = mpsc::channel();
    let (end_pause, pause_receiver) = mpsc::channel();
    let job = Job {
        cancel: Cancel::default(),
        progress: Arc::default(),
        updates,
        end_pause,
        started: Instant::now(),
        is_over: false,
    };
    let (cancel, progress) = (job.cancel.clone(), job.progress.clone());
    let worker = move |jobs: &Jobs| Worker {
        cancel,
        progress,
        updates: sender,
        end_pause: pause_receiver,
        jobs: jobs.clone(),
    };
    (job, worker)
}

fn run<T>(work: impl FnOnce(&Worker<T>) -> Result<T, Cancelled>, worker: &Worker<T>) {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        worker.cancel.check()?;
        work(worker)
    }));
    worker.send(match outcome {
        Ok(Ok(result)) => Update::Finished(result),
        Ok(Err(Cancelled)) => Update::Abandoned,
        Err(panic) => {
            worker.jobs.note_panic(panic_text(&*panic));
            Update::Abandoned
        }
    });
}

fn panic_text(panic: &(dyn Any + Send)) -> String {
    match panic.downcast_ref::<&str>() {
        Some(text) => (*text).to_owned(),
        None => panic.downcast_ref::<String>().cloned().unwrap_or_default(),
    }
}
