//! Checks that a world goes on as its split into a mechanism predicts.

use super::crossings::{Path, last_new_encounter};
use super::mechanism::{Mechanism, Source};
use crate::objects::{Cell, Piece, pattern_of};
use crate::run::{LOOK_COST, Motion, Runner, common_period};
use lifeforms_core::{Pattern, Point, World};
use rustc_hash::FxHashMap;

/// The most generations that a world is run to see every encounter.
const MAX_RUN: u64 = 4_000_000;
/// The work of comparing two paths.
const CROSSING_COST: u64 = 40;

/// Whether the mechanism, its output and the rest leave each other alone for ever.
///
/// `None` if that is too much work to find out.
pub fn holds(world: &World, mechanism: &Mechanism, runner: &mut Runner) -> Option<bool> {
    let period = mechanism.source.motion.period;
    let horizon = horizon(mechanism, runner).filter(|&horizon| horizon <= MAX_RUN)?;
    let last = horizon.div_ceil(period) + 1;
    // A wrong split mostly shows early.
    let mut later = world.clone();
    for periods in [last.min(2), last / 4, last] {
        let target = world.generation() + periods * period;
        let Some(generations) = target.checked_sub(later.generation()) else { continue };
        later = runner.advance(&later, generations)?;
        if *later.pattern() != predicted(mechanism, periods, runner)? {
            return Some(false);
        }
    }
    Some(true)
}

/// By this many generations on, every encounter that will ever take place has had its like.
pub fn horizon(mechanism: &Mechanism, runner: &mut Runner) -> Option<u64> {
    let Mechanism { source, rest, .. } = mechanism;
    let pieces = mechanism.sources().flat_map(|source| &source.output).chain(rest);
    let common_period =
        common_period(pieces.map(|it| it.identity.period).chain([source.motion.period]));
    if common_period > MAX_RUN {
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
        rest.iter().partition(|piece| piece.identity.is_moving());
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
fn predicted(mechanism: &Mechanism, periods: u64, runner: &mut Runner) -> Option<Pattern> {
    let Mechanism { source, rest, .. } = mechanism;
    let mut cells = Pattern::default();
    for mut phases in PhaseCache::all_of(&source.core, rest) {
        cells = cells.overlaid(&phases.at((periods * source.motion.period) as i64, runner)?);
    }
    for Source { motion, core, output, .. } in mechanism.sources() {
        cells = cells.overlaid(&core.pattern().translated(motion.travel(periods)));
        // A period on, the rule is in the same phase, so the output can be run from the core's world.
        for mut phases in PhaseCache::all_of(core, output) {
            for made_in in 0..periods {
                let copy = phases.at(((periods - 1 - made_in) * motion.period) as i64, runner)?;
                runner.spend(LOOK_COST * (100 + copy.population() as u64))?;
                cells = cells.overlaid(&copy.translated(motion.travel(made_in)));
            }
        }
    }
    Some(cells)
}

/// Objects that share a motion, and so can be had at any generation for little work.
pub struct PhaseCache {
    start: World,
    motion: Motion,
    /// By the generations since the start, which are fewer than a period.
    phases: FxHashMap<u64, Pattern>,
}

impl PhaseCache {
    /// Some cells of a world.
    pub fn new(world: &World, cells: &[Cell], motion: Motion) -> Self {
        Self { start: world.with_pattern(&pattern_of(cells)), motion, phases: FxHashMap::default() }
    }

    /// One for each motion among some pieces of a world.
    pub fn all_of(world: &World, pieces: &[Piece]) -> Vec<Self> {
        let mut by_motion = FxHashMap::<Motion, Vec<Cell>>::default();
        for piece in pieces {
            by_motion.entry(piece.motion()).or_default().extend(&piece.cells);
        }
        by_motion.into_iter().map(|(motion, cells)| Self::new(world, &cells, motion)).collect()
    }

    /// The cells so many generations after the start, or before it.
    pub fn at(&mut self, age: i64, runner: &mut Runner) -> Option<Pattern> {
        let Motion { period, displacement } = self.motion;
        let periods = age.div_euclid(period as i64);
        let phase = age.rem_euclid(period as i64) as u64;
        if !self.phases.contains_key(&phase) {
            let cells = runner.advance(&self.start, phase)?.pattern().clone();
            self.phases.insert(phase, cells);
        }
        let travel = Point::new(displacement.x * periods, displacement.y * periods);
        Some(self.phases[&phase].translated(travel))
    }
}
