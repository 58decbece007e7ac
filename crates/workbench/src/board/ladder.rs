//! Leaves checkpoints on the way to a generation, for someone who is stepping back.
//!
//! A rule only runs forward, so each step back is a replay from a checkpoint. After a long leap the
//! nearest may be the start. The first replay therefore leaves a ladder below its target, with
//! rungs that are close together at the top. Later replays start from those, and add their own.
//!
//! In a large, sparse world even a short replay would be felt, since the direct engine gives every
//! glider a tile to itself. HashLife hands such a world over quickly and in little memory, so there
//! `climb` keeps every step in advance.

use crate::history::DEFAULT_BUDGET_MB;
use crate::prelude::*;
use lifeforms_core::{Cancel, Choice, Options, Simulation, Stop};

/// How many steps are kept, if time and memory allow.
const STEPS: u64 = 128;
const TIME: Duration = Duration::from_secs(8);
const BYTES: usize = (DEFAULT_BUDGET_MB << 20) / 8 * 7;
/// Over longer steps, the board's own engine does better with what it has learned.
const MAX_STEP: u64 = 64;
/// A world is large and sparse if it has so many squares of 64×64 cells, with few cells in each.
const SQUARE_LEVEL: u32 = 6;
const MIN_SQUARES: u128 = 500;
const MAX_CELLS_IN_SQUARE: u128 = 32;

/// How many steps back each rung lies. No step in the first 128 replays more than 16.
const STEPS_BACK: [u64; 12] = [1, 2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128];
/// Below those, rungs lie at multiples of these powers of two, where HashLife stops for nothing.
const POWERS: [u32; 6] = [10, 14, 18, 22, 26, 30];

/// The generations between `from` and `target` that are worth keeping, in ascending order.
pub fn rungs_below(target: u64, step: u64, from: u64) -> Vec<u64> {
    let near = STEPS_BACK.map(|steps| target.saturating_sub(step.saturating_mul(steps)));
    let lowest = near[near.len() - 1];
    let far = POWERS.map(|power| lowest >> power << power);
    let mut rungs: Vec<u64> = near.into_iter().chain(far).filter(|&rung| rung > from).collect();
    rungs.sort_unstable();
    rungs.dedup();
    rungs
}

/// The generation from which the steps before `target` may be kept.
pub fn foot(target: u64, step: u64) -> u64 {
    target.saturating_sub(STEPS.saturating_mul(step))
}

pub fn suits(world: &World, step: u64) -> bool {
    if step > MAX_STEP || !world.topology().is_infinite() {
        return false;
    }
    let (squares, _) = world.pattern().squares(SQUARE_LEVEL);
    squares >= MIN_SQUARES && world.pattern().population() / squares <= MAX_CELLS_IN_SQUARE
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn after_the_first_step_back_a_hundred_more_replay_little() {
        for step in [1, 30, 1024] {
            let mut checkpoints = BTreeSet::from([0]);
            for steps in 1..=101 {
                let target = (1 << 30) - steps * step;
                let from = *checkpoints.range(..=target).next_back().unwrap();
                assert!(steps == 1 || target - from < 16 * step);
                checkpoints.extend(rungs_below(target, step, from));
            }
        }
    }
}
