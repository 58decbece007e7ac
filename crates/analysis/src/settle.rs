//! Runs a world until it repeats as a whole, or has fallen apart into bodies that never meet.

use crate::catalogue::Catalogue;
use crate::cell::cells_of;
use crate::cost::{StepCost, TRACKING_COST};
use crate::fingerprint::fingerprint;
use crate::runner::{STRIDE, stride_of};
use crate::tracker::{Decomposition, TrackLimits, track};
use lifeforms_core::engine::Simulation;
use lifeforms_core::job::Cancel;
use lifeforms_core::world::World;
use rustc_hash::FxHashMap;

/// From this age on, whenever the age doubles, a whole stride is looked at generation by generation.
/// Some later look then lands on one of those, whatever the period.
const FIRST_CLOSE_LOOK: u64 = 100 * STRIDE;
/// The longest cycle in the population, in looks, that is taken as a sign of rest.
const LONGEST_POPULATION_CYCLE: usize = 128;
/// How many generations the tracker is given at first. Each failure doubles it.
const FIRST_TRIAL: u64 = 16;

/// None of these is a time, so that an answer is the same on any machine.
#[derive(Clone, Copy)]
pub struct Limits {
    pub generations: u64,
    /// The size of the pattern, in quadtree nodes. A dense square of 1,024 cells a side has 5,461.
    pub nodes: usize,
    /// How many cells the tracker may step in one trial.
    pub tracked: usize,
    /// The work of the whole run. The unit is one generation of Life for one node of a dense pattern.
    pub work: u64,
}

impl Limits {
    /// For questions that someone is waiting on. The run goes a little past 50,000 generations,
    /// since it takes a while to see that a world has come to rest.
    pub const PROMPT: Self =
        Self { generations: 51_200, nodes: 24_000, tracked: 2_000_000, work: 1_000_000_000 };
}

pub enum Ending {
    /// By its fingerprint, the world is as it was `span` generations before.
    Recurs {
        span: u64,
    },
    Scatters(Decomposition),
    Unsettled,
}

/// The last world reached, and why the run ended there. Without a catalogue it never scatters.
///
/// `is_enough` sees the world after every `STRIDE`, and may end the run there, unsettled.
pub fn settle(
    simulation: &mut Simulation,
    catalogue: Option<&mut Catalogue>,
    start: &World,
    limits: Limits,
    cancel: &Cancel,
    mut is_enough: impl FnMut(&World) -> bool,
) -> (World, Ending) {
    let mut catalogue = catalogue.filter(|_| !start.topology().is_finite());
    let step_cost = StepCost::of(start);
    let stride = stride_of(start.rule());
    let mut world = start.clone();
    let mut ages_seen = FxHashMap::default();
    let mut populations = Vec::new();
    let mut trial_length = FIRST_TRIAL;
    let mut next_trial = 0;
    let mut close_look = FIRST_CLOSE_LOOK;
    let mut work = 0u64;
    simulation.set_world(start.clone());
    while let Some(fingerprint) = fingerprint(&world, limits.nodes) {
        let age = world.generation() - start.generation();
        let population = world.pattern().population();
        if let Some(then) = ages_seen.insert((fingerprint.hash, population), age) {
            return (world, Ending::Recurs { span: age - then });
        }
        if age.is_multiple_of(STRIDE) {
            populations.push(population);
            if is_enough(&world) {
                break;
            }
        }

        let is_last = age >= limits.generations;
        if let Some(catalogue) = &mut catalogue
            && (is_last || (age >= next_trial && has_cycle(&populations)))
        {
            let generations = if is_last { age } else { trial_length };
            match track(catalogue, &world, TrackLimits::new(generations, limits.tracked), cancel) {
                Some(found) if found.is_final => return (world, Ending::Scatters(found)),
                Some(found) => work += TRACKING_COST * found.cells_stepped as u64,
                None => {}
            }
            next_trial = age + 4 * trial_length;
            trial_length *= 2;
        }

        if age == close_look + STRIDE {
            close_look *= 2;
        }
        let generations = if age >= close_look { 1 } else { stride };
        work += step_cost.of_run(fingerprint.size, generations);
        if is_last || work > limits.work {
            break;
        }
        let Ok(next) = simulation.run_for(generations, cancel) else { break };
        world = next;
    }
    (world, Ending::Unsettled)
}

/// What is in a world that comes back after `span` generations.
pub fn decompose_recurring(
    catalogue: &mut Catalogue,
    world: &World,
    span: u64,
    limits: Limits,
    cancel: &Cancel,
) -> Option<Decomposition> {
    let lasting = |generations| TrackLimits::new(generations, limits.tracked);
    if world.topology().is_infinite() {
        let brief = track(catalogue, world, lasting(2 * FIRST_TRIAL), cancel)?;
        if brief.is_final {
            return Some(brief);
        }
        // Recognising the whole takes one period, where the tracker would wait for every glider in
        // a long stream to arrive.
        let cells = cells_of(world.pattern());
        let limit = span.min((limits.tracked / cells.len()) as u64);
        if let Some(body) =
            catalogue.recognise(cells, world.topology(), world.generation(), limit, cancel)
        {
            return Some(Decomposition {
                bodies: vec![body],
                loose: Vec::new(),
                active_groups: Vec::new(),
                is_final: true,
                ..brief
            });
        }
    }
    track(catalogue, world, lasting(4 * span + 4), cancel)
}

/// Whether the latest populations repeat earlier ones. Longer cycles need more evidence.
fn has_cycle(populations: &[u128]) -> bool {
    (1..=LONGEST_POPULATION_CYCLE.min(populations.len())).any(|lag| {
        let pairs = populations.iter().rev().zip(populations.iter().rev().skip(lag));
        let needed = (lag + 1).min(5);
        pairs.take(needed).take_while(|(now, then)| now == then).count() == needed
    })
}
