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
    news: Mutex<News>,
    has_news: Condvar,
}

#[derive(Default)]
struct News {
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
        Self(Arc::new(Shared { on_wake, news: Mutex::default(), has_news: Condvar::new() }))
    }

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
        let (job, worker) = self.new_job();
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
        job
    }

    /// A job that does nothing but end after so long.
    pub fn timer(&self, time: Duration) -> Job<()> {
        self.spawn(move |worker| worker.pause(time))
    }

    fn new_job<T>(&self) -> (Job<T>, Worker<T>) {
        let (update_sender, update_receiver) = mpsc::channel();
        let (pause_sender, pause_receiver) = mpsc::channel();
        let job = Job {
            cancel: Cancel::default(),
            progress: Arc::default(),
            updates: update_receiver,
            end_pause: pause_sender,
            started: Instant::now(),
            is_over: false,
        };
        let worker = Worker {
            cancel: job.cancel.clone(),
            progress: job.progress.clone(),
            updates: update_sender,
            end_pause: pause_receiver,
            jobs: self.clone(),
        };
        (job, worker)
    }

    /// Tells the owner's thread that there is something to poll.
    pub fn wake(&self) {
        self.news().is_woken = true;
        self.0.has_news.notify_all();
        (self.0.on_wake)();
    }

    /// Blocks until there has been a `wake` since the last wait, or for so long.
    pub fn wait(&self, timeout: Duration) {
        let waited = self.0.has_news.wait_timeout_while(self.news(), timeout, |n| !n.is_woken);
        let (mut news, _) = waited.unwrap_or_else(PoisonError::into_inner);
        news.is_woken = false;
    }

    /// The cause of the latest panic in any job, once.
    pub fn take_panic(&self) -> Option<String> {
        self.news().panic.take()
    }

    fn note_panic(&self, cause: String) {
        log::error!("a background job failed: {cause}");
        self.news().panic = Some(cause);
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.0.news.lock().unwrap_or_else(PoisonError::into_inner)
    }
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
