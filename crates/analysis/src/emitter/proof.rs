//! Checks that a world goes on as its split into a mechanism foretells.

use super::crossings::{Path, last_new_encounter};
use super::mechanism::{Mechanism, Source};
use super::pieces::{Fleet, Piece};
use crate::cost::LOOK_COST;
use crate::orbit::lcm;
use crate::runner::Runner;
use lifeforms_core::geometry::Point;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::world::World;

/// The most generations that a world is run to see every encounter.
const LONGEST_RUN: u64 = 4_000_000;
/// The work of comparing two paths.
const CROSSING_COST: u64 = 40;

/// Whether the mechanism, its output and the rest leave each other alone for ever.
///
/// `None` if that is too much work to find out.
pub fn holds(world: &World, mechanism: &Mechanism, runner: &mut Runner) -> Option<bool> {
    let period = mechanism.source.motion.period;
    let horizon = horizon(mechanism, runner).filter(|&horizon| horizon <= LONGEST_RUN)?;
    let last = horizon.div_ceil(period) + 1;
    // A wrong split mostly shows early.
    let mut later = world.clone();
    for periods in [last.min(2), last / 4, last] {
        let Some(generations) =
            (world.generation() + periods * period).checked_sub(later.generation())
        else {
            continue;
        };
        later = runner.advance(&later, generations)?;
        if *later.pattern() != foretold(mechanism, periods, runner)? {
            return Some(false);
        }
    }
    Some(true)
}

/// By this many generations on, every encounter that will ever take place has had its like.
fn horizon(mechanism: &Mechanism, runner: &mut Runner) -> Option<u64> {
    let Mechanism { source, rest, .. } = mechanism;
    let pieces = mechanism.sources().flat_map(|source| &source.output).chain(rest);
    let common_period = pieces.map(|it| it.identity.period).fold(source.motion.period, lcm);
    if common_period > LONGEST_RUN {
        return None;
    }
    let range = i64::from(source.core.rule().definition().range());
    let path_of = |piece: &Piece| Path::new(piece.envelope.grown(range), piece.motion());

    // The trails of twins can meet only where one's core passes the other's trail.
    let mut paths = Vec::new();
    for Source { motion, envelope, output, .. } in mechanism.sources() {
        paths.extend(output.iter().map(|piece| path_of(piece).repeated(*motion)));
        paths.push(Path::new(envelope.grown(range), *motion));
    }
    let (ships, stationary): (Vec<&Piece>, Vec<&Piece>) =
        rest.iter().partition(|piece| piece.motion().displacement != Point::default());
    paths.extend(ships.into_iter().map(path_of));
    // Objects that stay where they are have met in every way after one common period.
    let travellers = paths.len();
    paths.extend(stationary.into_iter().map(path_of));

    let mut horizon = common_period;
    for (index, path) in paths[..travellers].iter().enumerate() {
        runner.spend(CROSSING_COST * (paths.len() - index) as u64)?;
        for other in &paths[index..] {
            horizon = horizon.max(last_new_encounter(path, other, common_period));
        }
    }
    Some(horizon)
}

/// The world so many periods on, if nothing has touched anything else.
fn foretold(mechanism: &Mechanism, periods: u64, runner: &mut Runner) -> Option<Pattern> {
    let Mechanism { source, rest, .. } = mechanism;
    let mut cells = Pattern::default();
    for mut fleet in Fleet::all_of(&source.core, rest) {
        cells = cells.overlaid(&fleet.at((periods * source.motion.period) as i64, runner)?);
    }
    for Source { motion, core, output, .. } in mechanism.sources() {
        cells = cells.overlaid(&core.pattern().translated(motion.travel(periods)));
        // A period on, the rule is in the same phase, so the output can be run from the core's world.
        for mut fleet in Fleet::all_of(core, output) {
            for made_in in 0..periods {
                let copy = fleet.at(((periods - 1 - made_in) * motion.period) as i64, runner)?;
                runner.spend(LOOK_COST * (100 + copy.population() as u64))?;
                cells = cells.overlaid(&copy.translated(motion.travel(made_in)));
            }
        }
    }
    Some(cells)
}
