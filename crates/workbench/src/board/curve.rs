//! Fills in the population curve where a leap or a fast run passed generations by.

use crate::activity::{Analyst, Study};
use crate::history::Sample;
use crate::prelude::*;
use lifeforms_core::{Choice, Options, Replay};

/// A gap is worth filling if it is longer than one part in this many of the curve.
const PARTS: u64 = 256;
const PAUSE: Duration = Duration::from_millis(150);
/// On a heavy world, the rest of the curve stays as straight lines between what was seen.
const TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct CurveFiller {
    /// A replay of the timeline from its latest edit to its last generation.
    filling: Option<Study<(World, u64), Vec<Sample>>>,
}

impl CurveFiller {
    pub fn poll(&mut self, history: &mut History, is_running: bool, analyst: &Analyst) {
        let timeline = history.timeline();
        let until = timeline.last();
        let from = timeline.edit_for(until).clone();
        self.filling.take_if(|old| {
            is_running || old.subject.1 != until || !old.subject.0.is_copy_of(&from)
        });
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
            let start = from.clone();
            let options = Options::background(Choice::Auto, analyst.memory_mb);
            self.filling = Some(analyst.study((from, until), PAUSE, move |_, worker| {
                Some(sample(&start, until, spacing, options, worker))
            }));
        }
    }
}

fn sample(
    start: &World,
    until: u64,
    spacing: u64,
    options: Options,
    worker: &Worker<Vec<Sample>>,
) -> Vec<Sample> {
    // HashLife leaps best by powers of two.
    let stride = 1 << spacing.ilog2();

    let mut replay = Replay::new(start, &[], options);
    let _time_limit = worker.cancel_after(TIME_LIMIT);
    let generations = (start.generation()..until).step_by(stride).skip(1);
    let sample_at = |generation| {
        let population = replay.population_at(generation, &worker.cancel).ok()?;
        Some(Sample { generation, population })
    };
    generations.map_while(sample_at).collect()
}
