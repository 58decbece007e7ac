//! Where two worlds differ, and when they first do.

use lifeforms_core::engine::{Choice, Options, Simulation, Stop};
use lifeforms_core::job::Cancel;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::world::World;

/// How many cells, over all generations, are compared in looking for a first difference.
const MAX_CELLS_COMPARED: u128 = 100_000_000;

/// The cells whose state is not the same in both patterns, as living cells.
pub fn differing_cells(one: &Pattern, other: &Pattern) -> Pattern {
    let plane_of = |pattern: &Pattern, index: usize| {
        let tree = pattern.plane(index).clone();
        Pattern::from_trees(pattern.frame().corner(), pattern.level(), vec![tree])
    };
    let mut differing = Pattern::default();
    for index in 0..one.planes().len().max(other.planes().len()) {
        let ours = plane_of(one, index);
        let theirs = plane_of(other, index);
        differing = differing.overlaid(&ours.without(&theirs)).overlaid(&theirs.without(&ours));
    }
    differing
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divergence {
    /// The first generation in which the cells differ.
    At(u64),
    /// They are the same up to and including this generation, and were followed no further.
    NotBy(u64),
}

/// Follows two histories side by side, up to generation `last` at most.
///
/// Each is a list of edits, from its start on.
/// Worlds that have parted can meet again, so every generation is looked at.
pub fn divergence(
    histories: [&[World]; 2],
    last: u64,
    cancel: &Cancel,
) -> Result<Divergence, Stop> {
    let options =
        Options { choice: Choice::Direct, threads: 1, memory_mb: 128, ..Options::default() };
    let mut runs = histories.map(|edits| Simulation::with_options(edits[0].clone(), options));
    let mut generation = histories[0][0].generation().max(histories[1][0].generation());
    let mut compared = 0;
    loop {
        for (run, edits) in runs.iter_mut().zip(histories) {
            if let Ok(index) = edits.binary_search_by_key(&generation, World::generation) {
                run.set_world(edits[index].clone());
            }
        }
        let cells = runs[0].run_to(generation, cancel)?.pattern().clone();
        if &cells != runs[1].run_to(generation, cancel)?.pattern() {
            return Ok(Divergence::At(generation));
        }
        compared += cells.population() + 100;
        if generation >= last || compared > MAX_CELLS_COMPARED {
            return Ok(Divergence::NotBy(generation));
        }
        generation += 1;
    }
}
