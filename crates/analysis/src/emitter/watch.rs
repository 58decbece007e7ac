//! Follows a run in the plane, and looks for an emitter when the population suggests one.

use super::mechanism::Mechanism;
use super::{Emitter, growth, names, recurrence};
use crate::run::{Budget, Runner, STRIDE, can_leap};
use crate::settle::Run;
use lifeforms_core::{Cancel, World};

/// After so many strides, growth that is only roughly linear is worth a closer look.
const STRIDES_FOR_TREND: usize = 16;
/// After how many strides a long period is looked for. By each, more mechanisms have warmed up.
const STRIDES_FOR_RECURRENCE: [usize; 3] = [16, 64, 256];
/// The period that is looked for then is up to so many times the length of the run.
const REACH_OF_RECURRENCE: u64 = 32;

pub struct GrowthWatch<'a> {
    start: &'a World,
    budget: Budget,
    cancel: &'a Cancel,
    /// Each is made when needed, which for most worlds is never.
    growth_runner: Option<Runner<'a>>,
    recurrence_runner: Option<Runner<'a>>,
    /// How many populations there must be before the growth is examined again.
    next_examination: usize,
    found: Option<Mechanism>,
}

impl<'a> GrowthWatch<'a> {
    pub fn new(start: &'a World, budget: Budget, cancel: &'a Cancel) -> Self {
        Self {
            start,
            budget,
            cancel,
            growth_runner: None,
            recurrence_runner: None,
            next_examination: 0,
            found: None,
        }
    }

    /// Takes in what `settle` has seen, and says whether an emitter has been found.
    pub fn look(&mut self, now: &World, populations: &[u128]) -> bool {
        if now.topology().is_infinite() {
            self.found =
                self.by_growth(now, populations).or_else(|| self.by_recurrence(now, populations));
        }
        self.found.is_some()
    }

    /// The emitter, if there is one, once the run is over.
    pub fn finish(mut self, run: &Run) -> Option<Emitter> {
        let mechanism = self.mechanism(run)?;
        let name = names::emitter_name(&mechanism.source, self.budget.standard(), self.cancel);
        let mut runner = Runner::new(self.start, self.budget, self.cancel);
        Emitter::new(self.start, &mechanism, name, &mut runner)
    }

    pub(super) fn mechanism(&mut self, run: &Run) -> Option<Mechanism> {
        let may_emit = run.settled_by().is_none() && self.start.topology().is_infinite();
        if self.found.is_some() || !may_emit || !growth::is_roughly_linear(&run.populations) {
            return self.found.take();
        }
        // Most worlds that get this far are no emitters, so they are given little work.
        let budget = self.budget.with_work(self.budget.work / 4);
        let mut runner = Runner::new(self.start, budget, self.cancel);
        growth::find(self.start, run.populations.len() as u64 * STRIDE, &mut runner)
    }

    fn by_growth(&mut self, now: &World, populations: &[u128]) -> Option<Mechanism> {
        let count = populations.len();
        if count < self.next_examination {
            return None;
        }
        let strides = match growth::steady_growth(populations) {
            Some(growth) => 2 * (growth.period + growth.of_gain),
            // A period that shares few factors with the stride takes many periods to show.
            None if has_trend(populations) => count as u64 / 2,
            None => return None,
        };
        self.next_examination = 2 * count;
        let Self { start, budget, cancel, .. } = *self;
        let new = || Runner::new(start, budget.with_work(budget.work / 2), cancel);
        growth::find(now, strides * STRIDE, self.growth_runner.get_or_insert_with(new))
    }

    fn by_recurrence(&mut self, now: &World, populations: &[u128]) -> Option<Mechanism> {
        let is_due = STRIDES_FOR_RECURRENCE.contains(&populations.len()) && can_leap(now);
        if !is_due || !(has_trend(populations) || keeps_its_size(populations)) {
            return None;
        }
        let Self { start, budget, cancel, .. } = *self;
        let runner =
            self.recurrence_runner.get_or_insert_with(|| Runner::new(start, budget, cancel));
        let max_period = REACH_OF_RECURRENCE * populations.len() as u64 * STRIDE;
        recurrence::find(start.pattern().bounds()?, now, max_period, runner)
    }
}

fn has_trend(populations: &[u128]) -> bool {
    populations.len() >= STRIDES_FOR_TREND && growth::is_roughly_linear(populations)
}

/// Whether the population stays near its first, as a machine's does and a soup's does not.
fn keeps_its_size(populations: &[u128]) -> bool {
    let first = populations[0];
    populations.iter().all(|population| (first / 2..=2 * first).contains(population))
}
