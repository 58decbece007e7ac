//! Fills in the population curve where a leap or a fast run passed generations by.

use crate::history::{History, Sample};
use lifeforms_core::{Cancelled, Choice, Job, Jobs, Options, Replay, Worker, World};
use std::time::Duration;

/// A gap is worth filling if it is longer than one part in this many of the curve.
const PARTS: u64 = 256;
const PAUSE: Duration = Duration::from_millis(150);
/// On a heavy world, the rest of the curve stays as straight lines between what was seen.
const TIME_LIMIT: Duration = Duration::from_secs(1);

pub struct CurveFiller {
    jobs: Jobs,
    options: Options,
    filling: Option<Filling>,
}

/// A replay of the timeline from its latest edit to its end.
struct Filling {
    from: World,
    until: u64,
    job: Job<Vec<Sample>>,
}

impl CurveFiller {
    pub fn new(memory_mb: usize, jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            options: Options::background(Choice::Auto, memory_mb),
            filling: None,
        }
    }

    pub fn poll(&mut self, history: &mut History, is_running: bool) {
        let timeline = history.timeline();
        let until = timeline.last();
        let from = timeline.edit_for(until).clone();
        self.filling.take_if(|old| is_running || old.until != until || !old.from.is_copy_of(&from));
        if let Some(filling) = &mut self.filling {
            if let Some(samples) = filling.job.latest() {
                history.add_samples(samples);
            }
            return;
        }
        let spacing = (until - timeline.first()).div_ceil(PARTS).max(1);
        let is_gap = |pair: &[Sample]| {
            pair[0].generation >= from.generation()
                && pair[1].generation - pair[0].generation > spacing
        };
        if !is_running && timeline.samples().windows(2).any(is_gap) {
            let (start, options) = (from.clone(), self.options);
            let job = self
                .jobs
                .spawn_after(PAUSE, move |worker| sample(&start, until, spacing, options, worker));
            self.filling = Some(Filling { from, until, job });
        }
    }
}

fn sample(
    start: &World,
    until: u64,
    spacing: u64,
    options: Options,
    worker: &Worker<Vec<Sample>>,
) -> Result<Vec<Sample>, Cancelled> {
    // HashLife leaps best by powers of two.
    let stride = 1 << spacing.ilog2();

    let mut replay = Replay::new(start, &[], options);
    let _time_limit = worker.cancel_after(TIME_LIMIT);
    let mut samples = Vec::new();
    let mut generation = start.generation().saturating_add(stride);
    while generation < until
        && let Ok(population) = replay.population_at(generation, &worker.cancel)
    {
        samples.push(Sample { generation, population });
        generation = generation.saturating_add(stride);
    }
    Ok(samples)
}
