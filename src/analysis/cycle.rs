//! The exact period of a whole world.

use super::fingerprint::anchor;
use super::identity::MOST_CODED_CELLS;
use super::orbit::{Motion, orbit};
use super::runner::Runner;
use super::seam::{fold, unfold};
use super::stepper::{Cell, Stepper, cells_of};
use super::watch::Watch;
use crate::geometry::{Point, Topology};
use crate::world::World;

/// How many cells may be stepped to see whether those on a grid would repeat in the plane.
const PLANE_EFFORT: usize = 300_000;
const LONGEST_PLANE_PERIOD: usize = 2048;

/// How far a world has moved, if that is all that has happened to it.
pub fn shift_between(earlier: &World, later: &World) -> Option<Point> {
    let is_in_step = !earlier.rule.alternates() || earlier.generation % 2 == later.generation % 2;
    (is_in_step && earlier.pattern.population() == later.pattern.population()).then_some(())?;
    let shift = anchor(later) - anchor(earlier);
    (earlier.pattern.translated(shift) == later.pattern).then_some(shift)
}

/// The motion of a world that comes back after `span` generations, and perhaps sooner.
pub fn least_motion(runner: &mut Runner, world: &World, span: u64, watch: Watch) -> Option<Motion> {
    let mut motion_in = |period: u64| {
        let shift = shift_between(world, &runner.run_from(world, period, watch)?);
        Some(shift.map(|displacement| Motion { period, displacement }))
    };
    let (mut motion, mut unfactored) = (motion_in(span)??, span);
    for prime in 2..=span {
        let mut may_divide = true;
        while unfactored.is_multiple_of(prime) {
            unfactored /= prime;
            let shorter = if may_divide { motion_in(motion.period / prime)? } else { None };
            (motion, may_divide) = (shorter.unwrap_or(motion), shorter.is_some());
        }
    }
    Some(motion)
}

/// The cells of a world laid out in the plane, unless there are too many to have an apgcode.
pub fn laid_out(world: &World) -> Option<Vec<Cell>> {
    let is_small = world.pattern.population() <= MOST_CODED_CELLS as u128;
    is_small.then(|| unfold(world.topology, cells_of(&world.pattern)))
}

/// The motion that the cells of a grid would have in the plane, if they have it there for a period.
///
/// This is what makes a glider on a round world a spaceship, not an oscillator of long period.
pub fn motion_on_grid(runner: &mut Runner, world: &World, watch: Watch) -> Option<Motion> {
    let (cells, stepper) = (laid_out(world)?, Stepper::new(world.rule));
    let limit = PLANE_EFFORT.checked_div(cells.len())?.min(LONGEST_PLANE_PERIOD) as u64;
    let orbit = orbit(&stepper, Topology::INFINITE, &cells, world.generation, limit, watch)?;
    let later = runner.run_from(world, orbit.motion.period, watch)?.pattern;
    let has_arrived = |cell: &Cell| {
        let place = fold(world.topology, cell.point() + orbit.motion.displacement);
        place.is_some_and(|place| later.state(place) == cell.state)
    };
    let is_alike = orbit.phase == cells && later.population() == cells.len() as u128;
    (is_alike && cells.iter().all(has_arrived)).then_some(orbit.motion)
}
