//! A random WireWorld circuit: loops that each keep an electron going round, and feed a tree of wires.
//!
//! Wires run between the points of a coarse lattice, so that no two touch by accident. No wire
//! joins another, so electrons never meet, and every loop runs for ever.

use super::middle_of;
use lifeforms_core::{Builder, Pattern, Point, Rect};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use std::collections::{BTreeMap, VecDeque};

/// How many cells apart the lattice's points are.
const PITCH: i64 = 4;
/// One loop, and a margin that keeps it from touching itself round the world's edge.
pub const MIN_SIDE: i64 = 2 * PITCH;
const MAX_SIDE: i64 = 512;
const POINTS_FOR_EACH_LOOP: u128 = 50;
/// In steps of the lattice.
const MAX_LOOP_SIDE: i64 = 3;
/// An electron does not cross a junction of four wires.
const MAX_WIRES_AT_POINT: u8 = 3;

const STEPS: [Point; 4] =
    [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];

pub struct States {
    pub head: u8,
    pub tail: u8,
    pub wire: u8,
}

struct Circuit {
    states: States,
    lattice: Rect,
    /// How many wires meet at each point that is taken.
    wires_at: BTreeMap<Point, u8>,
    cells: BTreeMap<Point, u8>,
}

/// The area must be at least `MIN_SIDE` each way.
pub fn random(states: States, area: Rect, rng: &mut impl Rng) -> Pattern {
    let area = middle_of(area, MAX_SIDE);
    let lattice = Rect::new(0, 0, area.width / PITCH, area.height / PITCH);
    let mut circuit =
        Circuit { states, lattice, wires_at: BTreeMap::new(), cells: BTreeMap::new() };
    for _ in 0..lattice.area().div_ceil(POINTS_FOR_EACH_LOOP) {
        circuit.try_loop(rng);
    }
    circuit.grow_wires(rng);

    let corner = area.corner() + Point::new(PITCH / 2, PITCH / 2);
    let mut builder = Builder::default();
    for (cell, state) in circuit.cells {
        builder.add_cell(corner + cell, state);
    }
    builder.finish()
}

/// The cell that lies so many cells from a point of the lattice, in the direction of `step`.
fn cell_along(point: Point, step: Point, cells: i64) -> Point {
    Point::new(PITCH * point.x + cells * step.x, PITCH * point.y + cells * step.y)
}

impl Circuit {
    /// Adds a loop somewhere, unless it would overlap another.
    fn try_loop(&mut self, rng: &mut impl Rng) {
        let width = rng.random_range(1..=MAX_LOOP_SIDE.min(self.lattice.width - 1));
        let height = rng.random_range(1..=MAX_LOOP_SIDE.min(self.lattice.height - 1));
        let x = rng.random_range(0..self.lattice.width - width);
        let y = rng.random_range(0..self.lattice.height - height);
        let covered = Rect::new(x, y, width + 1, height + 1);
        if covered.points().any(|point| self.wires_at.contains_key(&point)) {
            return;
        }
        let mut point = covered.corner();
        for (step, length) in STEPS.into_iter().zip([width, height, width, height]) {
            for _ in 0..length {
                self.add_wire(point, step);
                point = point + step;
            }
        }
        // The electron starts along the top side, or down the left one.
        let step = STEPS[rng.random_range(0..2)];
        self.cells.insert(cell_along(point, step, 1), self.states.tail);
        self.cells.insert(cell_along(point, step, 2), self.states.head);
    }

    /// Every tree grows a step in turn, so that each loop gets its share of the room.
    fn grow_wires(&mut self, rng: &mut impl Rng) {
        let mut tips: VecDeque<Point> = self.wires_at.keys().copied().collect();
        let mut resting = Vec::new();
        while let Some(tip) = tips.pop_front().or_else(|| resting.pop()) {
            let is_free =
                |point| self.lattice.contains(point) && !self.wires_at.contains_key(&point);
            let step = STEPS.into_iter().filter(|&step| is_free(tip + step)).choose(rng);
            if let Some(step) = step.filter(|_| self.wires_at[&tip] < MAX_WIRES_AT_POINT) {
                self.add_wire(tip, step);
                tips.push_back(tip + step);
                resting.push(tip);
            }
        }
    }

    fn add_wire(&mut self, from: Point, step: Point) {
        for cells in 0..=PITCH {
            self.cells.entry(cell_along(from, step, cells)).or_insert(self.states.wire);
        }
        for end in [from, from + step] {
            *self.wires_at.entry(end).or_default() += 1;
        }
    }
}
