//! The cycle that a few cells fall into when left alone.
//!
//! This finds periods apart from `settle` because the soup census runs it for each new shape. A block
//! takes it two steps of four cells, where `settle` starts an engine and steps whole tiles.

use super::cell::{Cell, bounds};
use super::stepper::Stepper;
use crate::run::Motion;
use lifeforms_core::{Cancel, Point, Rect, Topology};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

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
    cancel: &Cancel,
) -> Option<Orbit> {
    let time = stepper.time_at(generation);
    let step = |cells: &[Cell], age: u64| {
        cancel.check().ok()?;
        let has_exploded = cells.len() > 16 * start.len() + 512;
        (!has_exploded).then(|| stepper.step(cells, topology, time + age))
    };
    let mut cells = start.to_vec();
    let mut age = 0;
    let mut seen = FxHashMap::default();
    let motion = loop {
        let first = cells.first()?.point();
        let anchor = if topology.is_infinite() { first } else { Point::default() };
        let mut hasher = FxHasher::default();
        for cell in &cells {
            cell.moved(-anchor).hash(&mut hasher);
        }
        let key = (hasher.finish(), stepper.time_at(time + age));
        if let Some((then, there)) = seen.insert(key, (age, anchor)) {
            break Motion { period: age - then, displacement: anchor - there };
        }
        if age >= limit {
            return None;
        }
        cells = step(&cells, age)?;
        age += 1;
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
