//! Runs a world until it repeats as a whole, or has fallen apart into bodies that never meet.

use crate::objects::{Catalogue, Decomposition, TrackLimits, track};
use crate::run::{Budget, STRIDE, StepCost, TRACKING_COST, fingerprint, stride_of};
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
}

impl Run {
    /// A generation by which the world had settled, though perhaps not the first.
    pub fn settled_by(&self) -> Option<u64> {
        let ago = self.span.or(self.parts.as_ref().map(|_| 0))?;
        Some(self.last.generation() - ago)
    }
}

/// Without a catalogue, or on a finite grid, a world settles only by repeating as a whole.
///
/// After every `STRIDE`, `is_enough` sees the world and the populations, and may end the run.
pub fn settle(
    simulation: &mut Simulation,
    catalogue: Option<&mut Catalogue>,
    start: &World,
    budget: Budget,
    cancel: &Cancel,
    mut is_enough: impl FnMut(&World, &[u128]) -> bool,
) -> Run {
    let mut catalogue = catalogue.filter(|_| !start.topology().is_finite());
    let step_cost = StepCost::of(start);
    let stride = stride_of(start.rule());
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
        let generations = if age >= close_look { 1 } else { stride };
        work += step_cost.of_run(fingerprint.size, generations);
        if is_last || work > budget.work {
            break;
        }
        let Ok(next) = simulation.run_for(generations, cancel) else { break };
        world = next;
    }
    Run { start: start.clone(), last: world, populations, span, parts }
}

/// Whether the latest populations repeat earlier ones. Longer cycles need more evidence.
fn has_cycle(populations: &[u128]) -> bool {
    (1..=MAX_POPULATION_CYCLE.min(populations.len())).any(|lag| {
        let pairs = populations.iter().rev().zip(populations.iter().rev().skip(lag));
        let needed = (lag + 1).min(5);
        pairs.take(needed).take_while(|(now, then)| now == then).count() == needed
    })
}
