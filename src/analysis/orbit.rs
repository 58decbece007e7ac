//! The cycle that a few cells fall into when left alone.

use super::stepper::{Cell, Stepper, bounds};
use super::watch::Watch;
use crate::geometry::{Point, Rect, Topology};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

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

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, or the largest number if it is more than that.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

pub struct Orbit {
    pub motion: Motion,
    /// The cells at the start, had they always been on the cycle. Any sparks are therefore there.
    pub phase: Vec<Cell>,
    /// Holds every phase of the first period, and the first of the next.
    pub envelope: Rect,
    /// How many generations it took for the cycle to close.
    pub found_after: u64,
}

/// The cycle that closes within `limit` generations, if any. Only in the plane can it move.
pub fn orbit(
    stepper: &Stepper,
    topology: Topology,
    start: &[Cell],
    generation: u64,
    limit: u64,
    watch: Watch,
) -> Option<Orbit> {
    let beat = stepper.beat(generation);
    let step = |cells: &[Cell], age: u64| {
        watch.check()?;
        let has_exploded = cells.len() > 16 * start.len() + 512;
        (!has_exploded).then(|| stepper.step(cells, topology, beat + age))
    };
    let (mut cells, mut age, mut seen) = (start.to_vec(), 0, FxHashMap::default());
    let motion = loop {
        let first = cells.first()?.point();
        let anchor = if topology.is_infinite() { first } else { Point::default() };
        let mut hasher = FxHasher::default();
        cells.iter().for_each(|cell| cell.moved(-anchor).hash(&mut hasher));
        let key = (hasher.finish(), stepper.beat(beat + age));
        if let Some((then, there)) = seen.insert(key, (age, anchor)) {
            break Motion { period: age - then, displacement: anchor - there };
        }
        (age < limit).then_some(())?;
        (cells, age) = (step(&cells, age)?, age + 1);
    };
    let periods = age.div_ceil(motion.period);
    for age in age..periods * motion.period {
        cells = step(&cells, age)?;
    }
    let phase: Vec<Cell> = cells.iter().map(|cell| cell.moved(-motion.travel(periods))).collect();
    let mut envelope = bounds(&phase)?;
    cells.clone_from(&phase);
    for age in 0..motion.period {
        cells = step(&cells, age)?;
        envelope = envelope.union(bounds(&cells)?);
    }
    // So far only hashes have been compared.
    let has_returned = phase.iter().map(|cell| cell.moved(motion.displacement)).eq(cells);
    has_returned.then_some(Orbit { motion, phase, envelope, found_after: age })
}
