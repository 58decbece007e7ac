//! The names of famous guns and puffers, which are those of the Library's patterns.

use super::mechanism::Source;
use super::mechanism_of;
use crate::library::classics;
use crate::objects::{Cell, cells_of};
use crate::run::{Budget, Runner};
use lifeforms_core::{Cancel, Point, Symmetry, World};

/// With their periods. Those are left out whose name belongs to a seed, and not to what it becomes.
const NAMED: [(&str, u64); 16] = [
    ("Gosper glider gun", 30),
    ("Simkin glider gun", 120),
    ("New gun", 46),
    ("B-52 bomber", 104),
    ("Eppstein's gun", 22),
    ("AK-94", 94),
    ("Middleweight spaceship gun", 44),
    ("Puffer train", 140),
    ("First puffer", 128),
    ("Space rake", 20),
    ("Backrake", 8),
    ("Blinker puffer", 8),
    ("Pufferfish", 12),
    ("Noah's ark", 1344),
    ("Block-laying switch engine", 288),
    ("Morley puffer", 170),
];

pub fn emitter_name(source: &Source, budget: Budget, cancel: &Cancel) -> Option<&'static str> {
    let is_same = |name: &str| {
        let classic = classics().iter().find(|classic| classic.name == name)?;
        let world = Some(classic.document().world).filter(|it| it.rule() == source.core.rule())?;
        let famous = mechanism_of(&world, budget, cancel)?.source;
        is_part_of(source, &famous, &mut Runner::new(&world, budget, cancel))
    };
    let mut candidates = NAMED.iter().filter(|(_, period)| *period == source.motion.period);
    candidates.find(|(name, _)| is_same(name) == Some(true)).map(|(name, _)| *name)
}

/// Whether two sources make the same, and one's core is found in a phase of the other's.
fn is_part_of(ours: &Source, theirs: &Source, runner: &mut Runner) -> Option<bool> {
    if ours.output_tally() != theirs.output_tally() {
        return Some(false);
    }
    let turns = Symmetry::ALL.into_iter();
    let turns = turns.filter(|it| it.apply(ours.motion.displacement) == theirs.motion.displacement);
    let images: Vec<Vec<Cell>> =
        turns.map(|turn| cells_of(&ours.core.pattern().transformed(turn))).collect();
    // Our core may have kept more of its streams, so theirs is given time to make some.
    let mut world = runner.advance(&theirs.core, 2 * theirs.motion.period)?;
    for _ in 0..theirs.motion.period {
        let points = world.pattern().points();
        if images.iter().any(|image| occurs(image, &world, &points)) {
            return Some(true);
        }
        world = runner.advance(&world, 1)?;
    }
    Some(false)
}

/// Whether some cells are anywhere in a world, which has cells at `points`.
fn occurs(cells: &[Cell], world: &World, points: &[Point]) -> bool {
    let Some((first, others)) = cells.split_first() else { return false };
    let mut offsets = points.iter().map(|&point| point - first.point());
    offsets.any(|offset| others.iter().rev().all(|cell| cell.is_in(world, offset)))
}
