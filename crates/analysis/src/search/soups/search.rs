//! Shares soups out among threads, and gathers what they find.
//!
//! The threads are jobs. The engines' pool would be kept from the board for as long as a hunt lasts.

use super::searcher::Searcher;
use super::{Findings, Soups};
use crate::{CensusError, SoupAnalyser};
use lifeforms_core::job::{Cancel, Job, Jobs, Update, Worker};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// The longest that `wait` blocks.
const LONGEST_WAIT: Duration = Duration::from_millis(25);
/// How long a search that has been stopped may go on measuring its longest-lived soups.
const GRACE: Duration = Duration::from_millis(150);

/// Soups that are being run. Dropping it stops them.
pub struct Search {
    jobs: Jobs,
    threads: Vec<Job<Findings>>,
    numbers: Arc<Numbers>,
    /// Ends whatever the threads do after their last soup.
    end_of_grace: Cancel,
    stopped_at: Option<Instant>,
    soups_done: u64,
}

/// Hands out each number below `count` once.
struct Numbers {
    next: AtomicU64,
    count: u64,
}

impl Search {
    /// Starts so many threads, or one on every core for 0.
    ///
    /// Each hands in its findings after every `interval`, and at the end.
    pub fn start(soups: Soups, threads: usize, interval: Duration) -> Result<Self, CensusError> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if threads == 0 { cores() } else { threads };
        let mut search = Self {
            jobs: Jobs::new(|| {}),
            threads: Vec::new(),
            numbers: Arc::new(Numbers { next: AtomicU64::new(0), count: soups.count }),
            end_of_grace: Cancel::default(),
            stopped_at: None,
            soups_done: 0,
        };
        SoupAnalyser::check(&soups.rule)?;
        for _ in 0..soups.count.min(threads as u64) {
            let numbers = search.numbers.clone();
            let end_of_grace = search.end_of_grace.clone();
            let soups = soups.clone();
            search.threads.push(search.jobs.spawn(move |worker| {
                Ok(run_share(soups, &numbers, interval, worker, &end_of_grace))
            }));
        }
        Ok(search)
    }

    /// Waits a moment, and gives what has been handed in since the last call.
    ///
    /// The search stops once `cancel` is set, and is over a few calls later.
    pub fn wait(&mut self, cancel: &Cancel) -> Findings {
        if cancel.is_cancelled() {
            self.stop();
        }
        if self.stopped_at.is_some_and(|time| time.elapsed() > GRACE) {
            self.end_of_grace.cancel();
        }
        self.jobs.wait(LONGEST_WAIT);
        let mut findings = Findings::default();
        for thread in &mut self.threads {
            while let Some(Update::Partial(more) | Update::Finished(more)) = thread.poll() {
                findings.absorb(more);
            }
        }
        self.soups_done += findings.soups;
        // A thread that the system would not start is no loss, so long as another does its share.
        if self.is_over()
            && self.soups_done < self.numbers.count
            && let Some(cause) = self.jobs.take_panic()
        {
            panic!("{cause}");
        }
        findings
    }

    pub fn stop(&mut self) {
        self.stopped_at.get_or_insert_with(Instant::now);
        for thread in &self.threads {
            thread.cancel();
        }
    }

    pub fn is_over(&self) -> bool {
        self.threads.iter().all(Job::is_over)
    }

    /// How many soups have been taken up.
    pub fn started(&self) -> u64 {
        self.numbers.next.load(Ordering::Relaxed)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.end_of_grace.cancel();
    }
}

impl Numbers {
    fn claim(&self) -> Option<u64> {
        let following = |number: u64| (number < self.count).then(|| number + 1);
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, following).ok()
    }
}

fn run_share(
    soups: Soups,
    numbers: &Numbers,
    interval: Duration,
    worker: &Worker<Findings>,
    end_of_grace: &Cancel,
) -> Findings {
    let cancel = &worker.cancel;
    let mut searcher = Searcher::new(soups).expect("the rule has been checked");
    let mut last_report = Instant::now();
    while !cancel.is_cancelled()
        && let Some(number) = numbers.claim()
    {
        searcher.run(number, cancel);
        if last_report.elapsed() >= interval {
            worker.send_partial(searcher.take_findings(cancel));
            last_report = Instant::now();
        }
    }
    searcher.take_findings(end_of_grace)
}
