//! The population of a run, generation by generation, as CSV.

use super::{ExportError, run_to, write_file};
use crate::engine::Simulation;
use crate::job::Cancel;
use crate::world::World;
use std::path::Path;
use std::time::{Duration, Instant};

const MOST_STEPS: u64 = 100_000;
/// However slow the world is, a table this short is not thinned.
const FEWEST_STEPS: u64 = 256;
const PATIENCE: Duration = Duration::from_secs(5);

/// Replays from `world` to generation `until`, and saves a table of the population.
///
/// The run switches to each of `edits`, which ascend by generation, on reaching it. A long or slow
/// run gets a row every so many generations, and one at its end.
pub fn save_population(
    path: &Path,
    world: &World,
    until: u64,
    edits: &[World],
    cancel: &Cancel,
) -> Result<(), ExportError> {
    write_file(path, cancel, |output| {
        writeln!(output, "generation,population")?;
        for (generation, population) in rows(world, until, edits, PATIENCE, cancel)? {
            writeln!(output, "{generation},{population}")?;
        }
        Ok(())
    })
}

pub(super) fn rows(
    world: &World,
    until: u64,
    edits: &[World],
    patience: Duration,
    cancel: &Cancel,
) -> Result<Vec<(u64, u128)>, ExportError> {
    let (start, span) = (world.generation, until.saturating_sub(world.generation));
    // HashLife leaps best by powers of two.
    let mut stride = span.div_ceil(MOST_STEPS).next_power_of_two();
    let mut edits = edits.iter().skip_while(|edit| edit.generation < start).peekable();
    let mut simulation = Simulation::new(world.clone());
    let (mut rows, mut done) = (Vec::new(), 0);
    let (mut timed_since, mut timed_from) = (Instant::now(), 0);
    loop {
        let reached = std::iter::from_fn(|| edits.next_if(|edit| edit.generation <= start + done));
        if let Some(edit) = reached.last() {
            simulation.set_world(edit.clone());
        }
        let now = run_to(&mut simulation, start, done, cancel)?;
        rows.push((now.generation, now.pattern.population()));
        if done == span {
            return Ok(rows);
        }
        let elapsed = timed_since.elapsed();
        if elapsed >= patience / 20 && done > timed_from {
            let needed = elapsed.as_secs_f64() * (span - done) as f64 / (done - timed_from) as f64;
            if needed >= patience.as_secs_f64() && span / stride >= 2 * FEWEST_STEPS {
                stride *= 2;
                rows.retain(|(generation, _)| (generation - start).is_multiple_of(stride));
            }
            (timed_since, timed_from) = (Instant::now(), done);
        }
        done = (done - done % stride).saturating_add(stride).min(span);
    }
}
