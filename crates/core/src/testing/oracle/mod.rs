//! The naive automaton that every engine is checked against.
//!
//! It reads the grid, and any rule of Life's family or of rows, from their printed forms with code of its own.
//! A rule of any other family is its `next_state`. The golden set checks all this against Golly.

mod life;
mod rows;

use super::{cells_of, pattern_of};
use crate::{Point, Rect, World};
use life::SpelledRule;
use rustc_hash::{FxHashMap, FxHashSet};

/// The world some generations on, worked out one cell at a time.
pub fn advance(world: &World, generations: u64) -> World {
    let grid = Grid::read(&world.topology.to_string());
    if world.rule.row_rule().is_some() {
        return rows::advance(world, &grid, generations);
    }
    let spelled = SpelledRule::read(&world.rule.to_string());
    let definition = world.rule.definition();
    let range = if spelled.is_some() { 1 } else { definition.range().into() };
    let mut cells: FxHashMap<Point, u8> = cells_of(&world.pattern).into_iter().collect();
    for generation in world.generation..world.generation + generations {
        let state_at = |point| {
            grid.cell_at(point)
                .map_or(definition.beyond_edge, |cell| cells.get(&cell).map_or(0, |&s| s))
        };
        let next_state = |cell: Point| match &spelled {
            Some(rule) => rule.next_state(generation, |offset| state_at(cell + offset)),
            None => {
                let phase = world.rule.phase_at(cell, generation);
                let offsets = definition.neighbours(phase).into_iter();
                let neighbours: Vec<u8> = offsets.map(|offset| state_at(cell + offset)).collect();
                definition.next_state(phase, state_at(cell), &neighbours)
            }
        };
        let points = cells.keys().flat_map(|&cell| Rect::square(cell, 1).grown(range).points());
        let nearby: FxHashSet<Point> = points.filter_map(|point| grid.cell_at(point)).collect();
        let next = nearby.into_iter().map(|cell| (cell, next_state(cell)));
        cells = next.filter(|&(_, state)| state != 0).collect();
    }
    let pattern = pattern_of(&cells.into_iter().collect());
    World { pattern, generation: world.generation + generations, ..world.clone() }
}

/// The oracle's own idea of how a grid's edges join.
struct Grid {
    letter: char,
    across: Side,
    down: Side,
}

#[derive(Clone, Copy, Default)]
struct Side {
    /// Zero for no end.
    length: i64,
    is_starred: bool,
    shift: i64,
}

impl Side {
    /// Reads such as `40*+1`.
    fn read(text: &str) -> Self {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        Self {
            length: length.trim_end_matches('*').parse().unwrap(),
            is_starred: length.ends_with('*'),
            shift: shift.parse().unwrap_or(0),
        }
    }

    /// -1 before this side's first cell, 1 after its last, and 0 between.
    fn overshoot(self, place: i64) -> i64 {
        match self.length {
            0 => 0,
            length => i64::from(place >= length) - i64::from(place < 0),
        }
    }

    /// Where something comes in along this side, after leaving over it in a direction.
    fn carried(self, place: i64, direction: i64, is_mirrored: bool) -> i64 {
        if is_mirrored {
            self.length - 1 - place - self.shift
        } else {
            place + direction * self.shift
        }
    }
}

impl Grid {
    /// Reads a grid as a topology prints it.
    pub fn read(text: &str) -> Self {
        let Some(letter) = text.chars().next() else {
            return Self { letter: 'P', across: Side::default(), down: Side::default() };
        };
        let (across, down) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
        Self { letter, across: Side::read(across), down: Side::read(down) }
    }

    /// The cell that is seen at a point, found by crossing one edge at a time.
    pub fn cell_at(&self, point: Point) -> Option<Point> {
        let Self { letter, across, down } = *self;
        let corner = Point::new(-(across.length / 2), -(down.length / 2));
        let Point { mut x, mut y } = point - corner;
        loop {
            let last = across.length - 1;
            match (letter, across.overshoot(x), down.overshoot(y)) {
                (_, 0, 0) => return Some(corner + Point::new(x, y)),
                ('P', _, _) => return None,
                ('S', 0, _) => (x, y) = (y.clamp(0, last), x),
                ('S', _, 0) => (x, y) = (y, x.clamp(0, last)),
                // A sphere's corner cell is its own diagonal neighbour.
                ('S', _, _) => (x, y) = (x.clamp(0, last), y.clamp(0, last)),
                (_, direction, 0) => {
                    x -= direction * across.length;
                    y = down.carried(y, direction, down.is_starred || letter == 'C');
                }
                (_, _, direction) => {
                    y -= direction * down.length;
                    x = across.carried(x, direction, across.is_starred || letter == 'C');
                }
            }
        }
    }
}
