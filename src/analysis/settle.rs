//! Runs a world until it repeats as a whole, or has fallen apart into bodies that never meet.

use super::catalogue::Catalogue;
use super::fingerprint::fingerprint;
use super::runner::Runner;
use super::stepper::cells_of;
use super::tracker::{Reach, Sighting, track};
use super::watch::Watch;
use crate::world::World;
use rustc_hash::FxHashMap;

/// Generations between looks: a multiple of the engine's stride and of the commonest periods.
const STRIDE: u64 = 120;
/// From this age on, whenever the age doubles, a whole stride is looked at generation by generation.
/// Some later look then lands on one of those, whatever the period.
const FIRST_CLOSE_LOOK: u64 = 100 * STRIDE;
/// The longest cycle in the population, in looks, that is taken as a sign of rest.
const LONGEST_RHYTHM: usize = 128;
/// How many generations the tracker is given at first. Each failure doubles it.
const FIRST_TRIAL: u64 = 16;

#[derive(Clone, Copy)]
pub struct Limits {
    pub generations: u64,
    /// The size of the pattern, in quadtree nodes. A dense square of 1,024 cells a side has 5,461.
    pub nodes: usize,
    /// How many cells the tracker may step in one trial.
    pub tracked: usize,
}

impl Limits {
    /// For questions that someone is waiting on. The run goes a little past 50,000 generations,
    /// since it takes a while to see that a world has come to rest.
    pub const PROMPT: Self = Self { generations: 51_200, nodes: 24_000, tracked: 2_000_000 };
}

pub enum Ending {
    /// By its fingerprint, the world is as it was `span` generations before.
    Recurs {
        span: u64,
    },
    Scatters(Sighting),
    Unsettled,
}

/// The last world reached, and why the run ended there. Without a catalogue it never scatters.
pub fn settle(
    runner: &mut Runner,
    catalogue: Option<&mut Catalogue>,
    start: &World,
    limits: Limits,
    watch: Watch,
) -> (World, Ending) {
    let mut catalogue = catalogue.filter(|_| !start.topology.is_finite());
    let mut trial = |world: &World, generations: u64| {
        let reach = Reach::new(generations, limits.tracked);
        track(catalogue.as_deref_mut()?, world, reach, watch).filter(|sighting| sighting.is_final)
    };
    let (mut world, mut seen, mut populations) = (start.clone(), FxHashMap::default(), Vec::new());
    let (mut trial_length, mut next_trial, mut close_look) = (FIRST_TRIAL, 0, FIRST_CLOSE_LOOK);
    runner.load(start);
    while let Some(print) = fingerprint(&world, limits.nodes) {
        let (age, population) = (world.generation - start.generation, world.pattern.population());
        if let Some(then) = seen.insert((print, population), age) {
            return (world, Ending::Recurs { span: age - then });
        }
        let is_last = age >= limits.generations;
        if age.is_multiple_of(STRIDE) {
            populations.push(population);
        }
        if is_last || (age >= next_trial && has_rhythm(&populations)) {
            let generations = if is_last { age } else { trial_length };
            match trial(&world, generations) {
                Some(sighting) => return (world, Ending::Scatters(sighting)),
                None if is_last => break,
                None => (next_trial, trial_length) = (age + 4 * trial_length, 2 * trial_length),
            }
        }
        if age == close_look + STRIDE {
            close_look *= 2;
        }
        let Some(next) = runner.run(if age >= close_look { 1 } else { STRIDE }, watch) else {
            break;
        };
        world = next;
    }
    (world, Ending::Unsettled)
}

/// What is in a world that comes back after `span` generations.
pub fn dissect(
    catalogue: &mut Catalogue,
    world: &World,
    span: u64,
    limits: Limits,
    watch: Watch,
) -> Option<Sighting> {
    let reach = |generations| Reach::new(generations, limits.tracked);
    if world.topology.is_infinite() {
        let brief = track(catalogue, world, reach(2 * FIRST_TRIAL), watch)?;
        if brief.is_final {
            return Some(brief);
        }
        // Studying the whole takes one period, where the tracker would wait for every glider in a
        // long stream to arrive.
        let cells = cells_of(&world.pattern);
        let limit = span.min((limits.tracked / cells.len()) as u64);
        if let Some(body) =
            catalogue.recognise(cells, world.topology, world.generation, limit, watch)
        {
            return Some(Sighting { bodies: vec![body], loose: Vec::new(), is_final: true });
        }
    }
    track(catalogue, world, reach(4 * span + 4), watch)
}

/// Whether the latest populations repeat earlier ones. Longer cycles need more evidence.
fn has_rhythm(populations: &[u128]) -> bool {
    (1..=LONGEST_RHYTHM.min(populations.len())).any(|lag| {
        let pairs = populations.iter().rev().zip(populations.iter().rev().skip(lag));
        let needed = (lag + 1).min(5);
        pairs.take(needed).take_while(|(now, then)| now == then).count() == needed
    })
}
