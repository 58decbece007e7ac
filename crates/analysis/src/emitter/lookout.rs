//! Follows a run in the plane, and looks for an emitter when the population suggests one.

use super::mechanism::Mechanism;
use super::{Emitter, growth, names, recurrence};
use crate::runner::{Runner, STRIDE, can_leap};
use crate::settle::Limits;
use lifeforms_core::job::Cancel;
use lifeforms_core::world::World;

/// After so many strides, growth that is only roughly linear is worth a closer look.
const STRIDES_FOR_TREND: usize = 16;
/// After how many strides a long period is looked for. By each, more mechanisms have warmed up.
const STRIDES_FOR_RECURRENCE: [usize; 3] = [16, 64, 256];
/// The period that is looked for then is up to so many times the length of the run.
const REACH_OF_RECURRENCE: u64 = 32;

pub struct Lookout<'a> {
    start: &'a World,
    work: u64,
    cancel: &'a Cancel,
    /// For `growth` and `recurrence`. Each is made when needed, which for most worlds is never.
    watcher: Option<Runner<'a>>,
    leaper: Option<Runner<'a>>,
    /// One for every `STRIDE` generations.
    populations: Vec<u128>,
    /// How many of those there must be before the growth is watched again.
    next_watch: usize,
    found: Option<Mechanism>,
}

impl<'a> Lookout<'a> {
    pub fn new(start: &'a World, limits: Limits, cancel: &'a Cancel) -> Self {
        Self {
            start,
            work: limits.work,
            cancel,
            watcher: None,
            leaper: None,
            populations: Vec::new(),
            next_watch: 0,
            found: None,
        }
    }

    /// Takes in the world after each `STRIDE`, and says whether an emitter has been found.
    pub fn look(&mut self, world: &World) -> bool {
        if !world.topology().is_infinite() {
            return false;
        }
        self.populations.push(world.pattern().population());
        self.found = self.by_growth(world).or_else(|| self.by_recurrence(world));
        self.found.is_some()
    }

    /// The emitter, if there is one, after a run that did not settle.
    pub fn finish(mut self) -> Option<Emitter> {
        let mechanism = self.mechanism()?;
        let name = names::name_of(&mechanism.source, self.cancel);
        let mut runner = Runner::new(self.start, self.work, self.cancel);
        Emitter::new(self.start, &mechanism, name, &mut runner)
    }

    pub(super) fn mechanism(&mut self) -> Option<Mechanism> {
        if self.found.is_some() || !growth::is_roughly_linear(&self.populations) {
            return self.found.take();
        }
        // Most worlds that get this far are no emitters, so they are given little work.
        let mut runner = Runner::new(self.start, self.work / 4, self.cancel);
        growth::watch(self.start, self.populations.len() as u64 * STRIDE, &mut runner)
    }

    fn by_growth(&mut self, world: &World) -> Option<Mechanism> {
        let count = self.populations.len();
        if count < self.next_watch {
            return None;
        }
        let strides = match growth::steady_growth(&self.populations) {
            Some(growth) => 2 * (growth.period + growth.of_gain),
            // A period that shares few factors with the stride takes many periods to show.
            None if self.has_trend() => count as u64 / 2,
            None => return None,
        };
        self.next_watch = 2 * count;
        let Self { start, work, cancel, .. } = *self;
        let runner = self.watcher.get_or_insert_with(|| Runner::new(start, work / 2, cancel));
        growth::watch(world, strides * STRIDE, runner)
    }

    fn by_recurrence(&mut self, world: &World) -> Option<Mechanism> {
        let count = self.populations.len();
        let is_due = STRIDES_FOR_RECURRENCE.contains(&count) && can_leap(world);
        if !is_due || !(self.has_trend() || self.keeps_its_size()) {
            return None;
        }
        let Self { start, work, cancel, .. } = *self;
        let runner = self.leaper.get_or_insert_with(|| Runner::new(start, work, cancel));
        let longest = REACH_OF_RECURRENCE * count as u64 * STRIDE;
        recurrence::find(start.pattern().bounds()?, world, longest, runner)
    }

    fn has_trend(&self) -> bool {
        self.populations.len() >= STRIDES_FOR_TREND && growth::is_roughly_linear(&self.populations)
    }

    /// Whether the population stays near its first, as a machine's does and a soup's does not.
    fn keeps_its_size(&self) -> bool {
        let first = self.populations[0];
        self.populations.iter().all(|population| (first / 2..=2 * first).contains(population))
    }
}
