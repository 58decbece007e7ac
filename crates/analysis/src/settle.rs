//! Runs a world until it repeats as a whole, or has fallen apart into bodies that never meet.

use crate::objects::{Catalogue, Decomposition, TrackLimits, track};
use crate::run::{
    Budget, Motion, STRIDE, StepCost, TRACKING_COST, fingerprint, shift_between, stride_of,
};
use lifeforms_core::{Cancel, Simulation, World};
use rustc_hash::FxHashMap;

/// From this age on, whenever the age doubles, a whole stride is looked at generation by generation.
/// Some later look then lands on one of those, whatever the period.
const FIRST_CLOSE_LOOK: u64 = 100 * STRIDE;
/// The longest cycle in the population, in looks, that is taken as a sign of rest.
const MAX_POPULATION_CYCLE: usize = 128;
/// How many generations the tracker is given at first. Each failure doubles it.
pub const FIRST_TRIAL: u64 = 16;

/// What was seen of a world. It has settled if there is a `span` or there are `parts`.
pub struct Run {
    pub start: World,
    pub last: World,
    /// One for every `STRIDE` generations.
    pub populations: Vec<u128>,
    /// By its fingerprint, the last world is as it was so many generations before.
    pub span: Option<u64>,
    /// The last world is these bodies, which never meet.
    pub parts: Option<Decomposition>,
    pub work: u64,
}

impl Run {
    /// A generation by which the world had settled, though perhaps not the first.
    pub fn settled_by(&self) -> Option<u64> {
        let ago = self.span.or(self.parts.as_ref().map(|_| 0))?;
        Some(self.last.generation() - ago)
    }

    /// The motion of the start, if the run ended on coming back to it.
    pub fn motion(&self) -> Option<Motion> {
        Some(Motion { period: self.span?, displacement: shift_between(&self.start, &self.last)? })
    }
}

/// Analyses one world after another under the same rule. An answer is void once `cancel` is set.
pub struct Analyser {
    pub budget: Budget,
    pub simulation: Simulation,
    /// Without one, or on a finite grid, a world settles only by repeating as a whole.
    pub catalogue: Option<Catalogue>,
    /// The generations between looks.
    stride: u64,
}

/// A run that looks at every generation, and so ends as soon as the whole world is back.
pub fn close_run(world: &World, budget: Budget, cancel: &Cancel) -> Run {
    Analyser { stride: 1, ..Analyser::of_whole(world, budget) }.run(world, cancel, |_, _| false)
}

impl Analyser {
    pub fn new(world: &World, budget: Budget) -> Self {
        Self { catalogue: Catalogue::new(world.rule()), ..Self::of_whole(world, budget) }
    }

    /// One that does not part worlds into objects.
    pub fn of_whole(world: &World, budget: Budget) -> Self {
        let (stride, budget) = (stride_of(world.rule()), budget.for_rule(world.rule()));
        Self { budget, simulation: budget.simulation(world), catalogue: None, stride }
    }

    /// After every `STRIDE`, `is_enough` sees the world and the populations, and may end the run.
    pub fn run(
        &mut self,
        start: &World,
        cancel: &Cancel,
        mut is_enough: impl FnMut(&World, &[u128]) -> bool,
    ) -> Run {
        let Self { budget, simulation, catalogue, stride } = self;
        let mut catalogue = catalogue.as_mut().filter(|_| !start.topology().is_finite());
        let step_cost = StepCost::of(start);
        let mut world = start.clone();
        let (mut span, mut parts) = (None, None);
        let mut ages_seen = FxHashMap::default();
        let mut populations = Vec::new();
        let mut trial_length = FIRST_TRIAL;
        let mut next_trial = 0;
        let mut close_look = FIRST_CLOSE_LOOK;
        let mut work = 0u64;
        simulation.set_world(start.clone());
        while let Some(fingerprint) = fingerprint(&world, budget.nodes) {
            let age = world.generation() - start.generation();
            let population = world.pattern().population();
            if let Some(then) = ages_seen.insert((fingerprint.hash, population), age) {
                span = Some(age - then);
                break;
            }
            if age.is_multiple_of(STRIDE) {
                populations.push(population);
                if is_enough(&world, &populations) {
                    break;
                }
            }

            let is_last = age >= budget.generations;
            if let Some(catalogue) = &mut catalogue
                && (is_last || (age >= next_trial && has_cycle(&populations)))
            {
                let generations = if is_last { age } else { trial_length };
                let limits = TrackLimits::new(generations, budget.tracked_cells);
                if let Some(found) = track(catalogue, &world, limits, cancel) {
                    if found.is_final {
                        parts = Some(found);
                        break;
                    }
                    work += TRACKING_COST * found.cells_stepped as u64;
                }
                next_trial = age + 4 * trial_length;
                trial_length *= 2;
            }

            if age == close_look + STRIDE {
                close_look *= 2;
            }
            let generations = if age >= close_look { 1 } else { *stride };
            work += step_cost.of_run(fingerprint.size, generations);
            if is_last || work > budget.work {
                break;
            }
            let Ok(next) = simulation.run_for(generations, cancel) else { break };
            world = next;
        }
        Run { start: start.clone(), last: world, populations, span, parts, work }
    }

    pub fn track(
        &mut self,
        world: &World,
        limits: TrackLimits,
        cancel: &Cancel,
    ) -> Option<Decomposition> {
        track(self.catalogue.as_mut()?, world, limits, cancel)
    }
}

/// Whether the latest populations repeat earlier ones. Longer cycles need more evidence.
fn has_cycle(populations: &[u128]) -> bool {
    (1..=MAX_POPULATION_CYCLE.min(populations.len())).any(|lag| {
        let pairs = populations.iter().rev().zip(populations.iter().rev().skip(lag));
        let needed = (lag + 1).min(5);
        pairs.take(needed).take_while(|(now, then)| now == then).count() == needed
    })
}
