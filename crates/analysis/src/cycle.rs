//! The exact period of a whole world.

use crate::cell::{Cell, cells_of, unfolded};
use crate::fingerprint::anchor;
use crate::identity::MAX_CODED_CELLS;
use crate::orbit::{Motion, orbit};
use crate::stepper::Stepper;
use lifeforms_core::engine::Simulation;
use lifeforms_core::geometry::{Point, Topology};
use lifeforms_core::job::Cancel;
use lifeforms_core::number::prime_factors;
use lifeforms_core::world::World;

/// How many cells may be stepped to see whether those on a grid would repeat in the plane.
const PLANE_EFFORT: usize = 300_000;
const LONGEST_PLANE_PERIOD: usize = 2048;

/// How far a world has moved, if that is all that has happened to it.
pub fn shift_between(earlier: &World, later: &World) -> Option<Point> {
    let rule = earlier.rule();
    let is_in_step = rule.time_at(earlier.generation()) == rule.time_at(later.generation());
    if !is_in_step || earlier.pattern().population() != later.pattern().population() {
        return None;
    }
    let shift = anchor(later) - anchor(earlier);
    let keeps_parity = rule.parity_of(shift) == Point::default();
    (keeps_parity && earlier.pattern().translated(shift) == *later.pattern()).then_some(shift)
}

/// The motion of a world that comes back after `span` generations, and perhaps sooner.
pub fn least_motion(
    simulation: &mut Simulation,
    world: &World,
    span: u64,
    cancel: &Cancel,
) -> Option<Motion> {
    let mut motion_in = |period: u64| {
        let shift = shift_between(world, &simulation.run_from(world, period, cancel).ok()?);
        Some(shift.map(|displacement| Motion { period, displacement }))
    };
    let mut motion = motion_in(span)??;
    // The least period divides the span, so each prime factor is taken out for as long as it can be.
    for (prime, times) in prime_factors(span) {
        for _ in 0..times {
            let Some(shorter) = motion_in(motion.period / prime)? else { break };
            motion = shorter;
        }
    }
    Some(motion)
}

/// The cells of a world laid out in the plane, unless there are too many to have an apgcode.
pub fn laid_out(world: &World) -> Option<Vec<Cell>> {
    let is_small = world.pattern().population() <= MAX_CODED_CELLS as u128;
    is_small.then(|| unfolded(world.topology(), cells_of(world.pattern())))
}

/// The motion that the cells of a grid would have in the plane, if they have it there for a period.
///
/// This is what makes a glider on a round world a spaceship, not an oscillator of long period.
pub fn motion_on_grid(
    simulation: &mut Simulation,
    world: &World,
    cancel: &Cancel,
) -> Option<Motion> {
    let stepper = Stepper::new(world.rule())?;
    let cells = laid_out(world)?;
    let limit = PLANE_EFFORT.checked_div(cells.len())?.min(LONGEST_PLANE_PERIOD) as u64;
    let orbit = orbit(&stepper, Topology::INFINITE, &cells, world.generation(), limit, cancel)?;
    let later = simulation.run_from(world, orbit.motion.period, cancel).ok()?;
    let has_arrived = |cell: &Cell| cell.is_in(&later, orbit.motion.displacement);
    let is_alike = orbit.phase == cells && later.pattern().population() == cells.len() as u128;
    (is_alike && cells.iter().all(has_arrived)).then_some(orbit.motion)
}
