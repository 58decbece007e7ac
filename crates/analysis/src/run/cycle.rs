//! The period of a whole world. `settle` finds that a world comes back, and `least_motion` how soon.

use super::budget::Budget;
use super::fingerprint::anchor;
use lifeforms_core::{Cancel, Pattern, Point, Simulation, World, prime_factors};
use num_integer::gcd;

/// `previous_phase` runs while the user waits, so both its steps and its cells are limited.
const MAX_STEPS_BACK: u64 = 4096;
const MAX_CELLS_STEPPED: u128 = 5_000_000;

/// Cells that come back after `period` generations, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub period: u64,
    pub displacement: Point,
}

impl Motion {
    pub fn is_moving(self) -> bool {
        self.displacement != Point::default()
    }

    /// How far this gets ahead of another in the product of their periods.
    pub fn gain_on(self, other: Self) -> Point {
        self.travel(other.period) - other.travel(self.period)
    }

    /// The displacement after so many periods.
    pub fn travel(self, periods: u64) -> Point {
        Point::new(self.displacement.x * periods as i64, self.displacement.y * periods as i64)
    }
}

/// The least common multiple. It saturates, since a few dozen oscillators can overflow it.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |all, period| (all / gcd(all, period)).saturating_mul(period))
}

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

/// Steps a world until `shift` finds that it is back. Gives its motion, and the phase before that.
///
/// This is for callers that need the phases. `settle` skips all but one generation in a stride.
pub fn first_return(
    start: &World,
    max_steps: u64,
    mut step: impl FnMut(&World) -> Option<World>,
    shift: impl Fn(&World, &World) -> Option<Point>,
) -> Option<(Motion, World)> {
    let mut before = start.clone();
    for _ in 0..max_steps {
        let next = step(&before)?;
        if let Some(displacement) = shift(start, &next) {
            let period = next.generation() - start.generation();
            return Some((Motion { period, displacement }, before));
        }
        before = next;
    }
    None
}

/// The cells of a periodic world as they were one period of its rule ago.
pub fn previous_phase(world: &World) -> Option<Pattern> {
    let definition = world.rule().definition();
    let mut simulation = Budget::STANDARD.simulation(world);
    let mut cells_stepped = 0;
    let step = |now: &World| {
        if now.generation() > world.generation() {
            cells_stepped += now.pattern().population() * u128::from(definition.range());
            if cells_stepped > MAX_CELLS_STEPPED || now.pattern().is_empty() {
                return None;
            }
        }
        simulation.run_for(definition.period(), &Cancel::never()).ok()
    };
    let (motion, before) = first_return(world, MAX_STEPS_BACK, step, shift_between)?;
    Some(before.pattern().translated(-motion.displacement))
}
