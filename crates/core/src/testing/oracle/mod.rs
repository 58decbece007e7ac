//! The naive automaton that every engine is checked against.
//!
//! It reads the grid, and any rule of Life's family, from their printed forms with code of its own.
//! A rule of any other family is its `next_state`. The golden set checks all this against Golly.

mod grid;
mod life;

use super::{cells_of, pattern_of};
use crate::{Point, Rect, World};
use grid::Grid;
use life::SpelledRule;
use rustc_hash::{FxHashMap, FxHashSet};

/// The world some generations on, worked out one cell at a time.
pub fn advance(world: &World, generations: u64) -> World {
    let grid = Grid::read(&world.topology.to_string());
    let spelled = SpelledRule::read(&world.rule.to_string());
    let definition = world.rule.definition();
    let range = if spelled.is_some() { 1 } else { definition.range().into() };
    let mut cells: FxHashMap<Point, u8> = cells_of(&world.pattern).into_iter().collect();
    for generation in world.generation..world.generation + generations {
        let state_at =
            |point| grid.cell_at(point).and_then(|cell| cells.get(&cell)).map_or(0, |&s| s);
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
