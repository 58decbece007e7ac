//! The analysis as a soup search sees it: the objects that a soup leaves and when, or how it grows.
//!
//! Growth is only screened here, from populations that the run has anyway. Guns and puffers are
//! proved by the same watcher as in a forecast.

use super::{Growth, Species};
use crate::emitter::growth::steady_growth;
use crate::objects::TrackLimits;
use crate::outcome::forecast::forecast;
use crate::run::Budget;
use crate::settle::Analyser;
use lifeforms_core::{Cancel, Choice, Simulation, World};

/// For establishing a gun or a puffer.
const EMITTER_WORK: u64 = 400_000_000;
/// The growth is examined after so many looks, and whenever they double.
const FIRST_EXAMINATION: usize = 32;
/// A soup that has grown larger is a spreading mass, which would take long to rule out.
const MAX_EMITTER_CELLS: u128 = 10_000;
/// Fewer cells than this rise and fall by chance.
const MIN_COLLAPSING_CELLS: u128 = 200;
const COLLAPSES_NEEDED: usize = 3;
/// The generations in one of HashLife's leaps.
const LEAP: u64 = 2048;
/// With more distinct squares of 64×64 cells, a pattern is too irregular for HashLife.
const MAX_SQUARES: usize = 200;
/// How far before its latest possible ending the search for a lifespan begins, at first.
const FIRST_LEAD: u64 = 480;
/// For a look at whether a soup has settled already.
const BRIEF_LOOK: TrackLimits = TrackLimits::new(64, 20_000);

/// A soup that is nothing but these objects from generation `by` on, and perhaps earlier.
pub struct Settled {
    pub objects: Vec<Species>,
    pub by: u64,
}

/// What a soup settles into, or else how it grows, if it does.
pub fn fate(
    analyser: &mut Analyser,
    soup: &World,
    cancel: &Cancel,
) -> Result<Settled, Option<Growth>> {
    let budget = analyser.budget;
    // Each of these two is found out once at most.
    let (mut replicates, mut emitter) = (None, None);
    // Many soups that go on to settle grow for a while, and `settle_or_emit` would run each of
    // them again a generation at a time. So it is called in only for late, exactly steady growth.
    let mut run = analyser.run(soup, cancel, |now, populations| {
        let looks = populations.len();
        if looks < FIRST_EXAMINATION || !looks.is_power_of_two() || !now.topology().is_infinite() {
            return false;
        }
        if keeps_collapsing(populations) {
            let leap = || grows_to_the_end(now, populations, budget, cancel) == Some(true);
            if *replicates.get_or_insert_with(leap) {
                return true;
            }
        }
        let watch = || {
            let mut analyser = Analyser::new(soup, budget.standard().with_work(EMITTER_WORK));
            analyser.run_watching_growth(soup, cancel).1
        };
        now.pattern().population() <= MAX_EMITTER_CELLS
            && steady_growth(populations).is_some()
            && emitter.get_or_insert_with(watch).is_some()
    });
    if let Some(by) = run.settled_by() {
        let parts = analyser.take_parts(&mut run, cancel).filter(|it| it.loose.is_empty());
        let objects = parts.ok_or(None)?.identities().map(Species::of).collect();
        return Ok(Settled { objects, by });
    }
    Err(match emitter.flatten() {
        _ if soup.topology().is_finite() => None,
        _ if replicates == Some(true) => Some(Growth::Unexplained),
        Some(emitter) => Some(Growth::Emitter(Species::of(&emitter.identity))),
        None if run.last.generation() < budget.generations => Some(Growth::Explosion),
        None => has_grown(&run.populations).then_some(Growth::Unexplained),
    })
}

/// Leaps to the last generation, and there makes the test that a whole run would end with.
///
/// For a replicator that is many times quicker. `None` if HashLife does not suit the pattern.
fn grows_to_the_end(
    now: &World,
    populations: &[u128],
    budget: Budget,
    cancel: &Cancel,
) -> Option<bool> {
    let mut simulation = Simulation::with_options(now.clone(), budget.options(Choice::HashLife));
    let mut populations = populations.to_vec();
    let mut world = now.clone();
    while world.generation() < budget.generations {
        let (_, distinct_squares) = world.pattern().squares(6);
        if distinct_squares > MAX_SQUARES {
            return None;
        }
        world =
            simulation.run_to(budget.generations.min(world.generation() + LEAP), cancel).ok()?;
        populations.push(world.pattern().population());
    }
    let limits = TrackLimits::new(budget.generations, budget.tracked_cells);
    let mut analyser = Analyser::new(now, budget);
    Some(has_grown(&populations) && !analyser.track(&world, limits, cancel)?.is_final)
}

/// Whether of late a large population has often lost a quarter at once, as replicators do on meeting.
fn keeps_collapsing(populations: &[u128]) -> bool {
    let latest = &populations[populations.len() / 2..];
    let is_collapse =
        |pair: &&[u128]| pair[0] >= MIN_COLLAPSING_CELLS && 4 * pair[1] <= 3 * pair[0];
    latest.windows(2).filter(is_collapse).count() >= COLLAPSES_NEEDED
}

/// Whether the last quarter of a run had half as many cells again as the first.
fn has_grown(populations: &[u128]) -> bool {
    let quarter = populations.len() / 4;
    let first: u128 = populations[..quarter].iter().sum();
    let last: u128 = populations[populations.len() - quarter..].iter().sum();
    2 * last > 3 * first
}

/// Whether a soup is easily seen to have settled by a generation.
pub fn has_settled_by(
    analyser: &mut Analyser,
    soup: &World,
    generation: u64,
    cancel: &Cancel,
) -> bool {
    let Ok(then) = analyser.simulation.run_from(soup, generation, cancel) else { return false };
    analyser.track(&then, BRIEF_LOOK, cancel).is_some_and(|parts| parts.is_final)
}

/// The generation that a forecast gives for a soup which is known to settle by `latest`.
pub fn lifespan(
    analyser: &mut Analyser,
    soup: &World,
    latest: u64,
    cancel: &Cancel,
) -> Option<u64> {
    if soup.topology().is_finite() {
        let run = analyser.run(soup, cancel, |_, _| false);
        return analyser.start_of_cycle(&run, run.span?, cancel);
    }
    // A forecast from shortly before the end says the same as one from the start, for less work.
    let mut lead = FIRST_LEAD;
    loop {
        let start = latest.saturating_sub(lead);
        let world = analyser.simulation.run_from(soup, start, cancel).ok()?;
        let end = forecast(&world, analyser.budget.standard(), cancel)?.lifespan(start)?;
        if end > start || start == 0 {
            return Some(end);
        }
        lead *= 4;
    }
}
