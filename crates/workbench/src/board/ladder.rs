//! Replays the last steps before a generation in a large, sparse world, and keeps each of them.
//!
//! The direct engine takes a long time to hand over such a world, since every glider has a tile to
//! itself. So even a short replay for each step back would be felt. HashLife hands it over quickly
//! and in little memory, which makes it worth keeping every step in advance.

use crate::history::{DEFAULT_BUDGET_MB, rungs_below};
use lifeforms_core::{Cancel, Choice, Options, Simulation, Stop, World};
use std::time::{Duration, Instant};

/// How many steps are kept, if time and memory allow.
const STEPS: u64 = 128;
const TIME: Duration = Duration::from_secs(8);
const BYTES: usize = (DEFAULT_BUDGET_MB << 20) / 8 * 7;
/// Over longer steps, the board's own engine does better with what it has learned.
const LONGEST_STEP: u64 = 64;
/// A world is large and sparse if it has so many squares of 64×64 cells, with few cells in each.
const SQUARE_LEVEL: u32 = 6;
const LEAST_SQUARES: u128 = 500;
const MAX_CELLS_IN_SQUARE: u128 = 32;

/// The generation from which the steps before `target` may be kept.
pub fn foot(target: u64, step: u64) -> u64 {
    target.saturating_sub(STEPS.saturating_mul(step))
}

pub fn suits(world: &World, step: u64) -> bool {
    if step > LONGEST_STEP || !world.topology().is_infinite() {
        return false;
    }
    let (squares, _) = world.pattern().squares(SQUARE_LEVEL);
    squares >= LEAST_SQUARES && world.pattern().population() / squares <= MAX_CELLS_IN_SQUARE
}

/// The world at `target`. `keep` is given steps on the way, each with its size in bytes.
pub fn climb(
    start: &World,
    target: u64,
    step: u64,
    options: Options,
    cancel: &Cancel,
    mut keep: impl FnMut(World, usize),
) -> Result<World, Stop> {
    // The board's own engine is still holding its memory.
    let memory_mb = options.memory_mb / 4;
    let options = Options { choice: Choice::HashLife, memory_mb, ..options };
    let mut simulation = Simulation::with_options(start.clone(), options);
    let rungs = rungs_below(target, step, start.generation());
    let mut affordable = STEPS;
    let mut fastest = Duration::MAX;
    for steps_back in (1..=STEPS).rev() {
        let generation = target.saturating_sub(steps_back * step);
        let is_wanted = steps_back <= affordable || rungs.contains(&generation);
        if generation <= start.generation() || !is_wanted {
            continue;
        }
        let started = Instant::now();
        let world = simulation.run_to(generation, cancel)?;
        let bytes = world.pattern().bytes();
        keep(world, bytes);
        fastest = fastest.min(started.elapsed());
        affordable = (TIME.div_duration_f64(fastest) as u64).min((BYTES / bytes) as u64);
    }
    simulation.run_to(target, cancel)
}
