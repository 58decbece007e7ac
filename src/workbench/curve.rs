//! Fills in the population curve where a leap or a fast run passed generations by.

use super::Workbench;
use super::study::Study;
use crate::engine::{Options, Simulation};
use crate::history::Sample;
use crate::job::Cancel;
use crate::world::World;
use std::time::{Duration, Instant};

/// A gap is worth filling if it is longer than one part in this many of the curve.
const PARTS: u64 = 256;
const PAUSE: Duration = Duration::from_millis(150);
const SLICE: Duration = Duration::from_millis(20);
/// On a heavy world, the rest of the curve stays as straight lines between what was seen.
const PATIENCE: Duration = Duration::from_secs(1);

/// A replay of the timeline from its latest edit to its end.
pub struct Filling {
    from: World,
    until: u64,
    _study: Study,
}

impl Workbench {
    pub(super) fn fill_curve(&mut self) {
        let timeline = self.timeline();
        let (until, is_running) = (timeline.last(), self.is_running());
        let Some(from) = timeline.edits().last().cloned() else { return };
        if self
            .filling
            .as_ref()
            .is_some_and(|filling| filling.until == until && filling.from.is_copy_of(&from))
            && !is_running
        {
            return;
        }
        let spacing = (until - timeline.first()).div_ceil(PARTS).max(1);
        let is_gap = |pair: &[Sample]| {
            pair[0].generation >= from.generation
                && pair[1].generation - pair[0].generation > spacing
        };
        self.filling = (!is_running && timeline.samples().windows(2).any(is_gap)).then(|| {
            let start = from.clone();
            let work = move |cancel: &_| replay(start, until, spacing, cancel);
            let study = Study::begin(PAUSE, &self.mailbox, work, Self::keep_samples);
            Filling { from, until, _study: study }
        });
    }

    fn keep_samples(&mut self, samples: Vec<Sample>) {
        // An undo may have brought in another timeline just as the replay finished.
        let replayed = self.filling.as_ref().zip(self.timeline().edits().last());
        if replayed.is_some_and(|(filling, edit)| filling.from.is_copy_of(edit)) {
            self.history.add_samples(samples);
        }
    }
}

fn replay(world: World, until: u64, spacing: u64, cancel: &Cancel) -> Option<Vec<Sample>> {
    // HashLife leaps best by powers of two.
    let (stride, deadline) = (1 << spacing.ilog2(), Instant::now() + PATIENCE);
    let mut target = world.generation.saturating_add(stride);
    let options = Options { threads: 1, memory_mb: 128, ..Options::default() };
    let (mut simulation, mut samples) = (Simulation::with_options(world, options), Vec::new());
    while target < until
        && Instant::now() < deadline
        && simulation.work_toward(target, SLICE).is_ok()
    {
        if cancel.is_cancelled() {
            return None;
        }
        if simulation.generation() == target {
            samples.push(Sample {
                generation: target,
                population: simulation.world().pattern.population(),
            });
            target = target.saturating_add(stride);
        }
    }
    Some(samples)
}
