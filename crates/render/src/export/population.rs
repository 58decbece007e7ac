//! The population of a run, generation by generation, as CSV.

use super::{ExportError, write_file};
use lifeforms_analysis::Budget;
use lifeforms_core::{Cancel, Replay, World};
use std::path::Path;

const MAX_STEPS: u64 = 100_000;
/// However large the world is, a table this short is not thinned.
const MIN_STEPS: u64 = 256;
/// Each row needs all its cells gathered, so the rows to come may have only so many in all.
const MAX_CELLS_IN_ALL: u128 = 1_000_000_000;

/// Replays from `world` to generation `until`, and saves a table of the population.
///
/// The run switches to each of `edits`, which ascend by generation, on reaching it. A long or large
/// run gets a row every so many generations, and one at its end. `progress` goes from 0 to 1.
pub fn save_population(
    path: &Path,
    world: &World,
    until: u64,
    edits: &[World],
    budget: Budget,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<(), ExportError> {
    write_file(path, cancel, |output| {
        writeln!(output, "generation,population")?;
        for (generation, population) in rows(world, until, edits, budget, cancel, progress)? {
            writeln!(output, "{generation},{population}")?;
        }
        Ok(())
    })
}

pub(super) fn rows(
    world: &World,
    until: u64,
    edits: &[World],
    budget: Budget,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<Vec<(u64, u128)>, ExportError> {
    let start = world.generation();
    let span = until.saturating_sub(start);
    let edits = &edits[edits.partition_point(|edit| edit.generation() < start)..];
    let mut replay = Replay::new(world, edits, budget.full_options());
    // HashLife leaps best by powers of two.
    let mut stride = span.div_ceil(MAX_STEPS).next_power_of_two();
    let mut rows = Vec::new();
    let mut done = 0;
    loop {
        let population = replay.population_at(start + done, cancel)?;
        rows.push((start + done, population));
        if done == span {
            progress(1.0);
            return Ok(rows);
        }
        progress(done as f32 / span as f32);
        while span / stride >= 2 * MIN_STEPS
            && population.saturating_mul(((span - done) / stride).into()) > MAX_CELLS_IN_ALL
        {
            stride *= 2;
            rows.retain(|(generation, _)| (generation - start).is_multiple_of(stride));
        }
        done = (done - done % stride).saturating_add(stride).min(span);
    }
}
