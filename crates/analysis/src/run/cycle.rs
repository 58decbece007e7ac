//! The period of a whole world. `settle` finds that a world comes back, and `least_motion` how soon.

use super::fingerprint::anchor;
use lifeforms_core::{Cancel, Point, Rect, Simulation, World, prime_factors};
use num_integer::gcd;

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

    /// An area that moves in jumps, with a jump's room on either side. That may be taken to glide.
    pub fn gliding(self, area: Rect) -> Rect {
        area.translated(self.displacement).union(area.translated(-self.displacement))
    }
}

/// The least common multiple. It saturates, since a few dozen oscillators can overflow it.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |all, period| (all / gcd(all, period)).saturating_mul(period))
}

/// How far a world has moved, if that is all that has happened to it.
pub fn shift_between(earlier: &World, later: &World) -> Option<Point> {
    let rule = earlier.rule();
    let is_in_step = rule.time_at(earlier.generation()) == rule.time_at(later.generation())
        && earlier.ends_in_empty_row() == later.ends_in_empty_row();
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

/// Whether along some axis two areas do not overlap, and the first's motion brings it no nearer.
pub fn stay_apart(area: Rect, other: Rect, motion: Point) -> bool {
    (area.x >= other.right() && motion.x >= 0)
        || (area.right() <= other.x && motion.x <= 0)
        || (area.y >= other.bottom() && motion.y >= 0)
        || (area.bottom() <= other.y && motion.y <= 0)
}
