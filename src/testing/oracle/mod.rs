//! The naive automaton that every engine is checked against.

use super::{cells_of, pattern_of};
use crate::geometry::{Point, Rect};
use crate::world::World;
use rustc_hash::{FxHashMap, FxHashSet};

/// The world some generations on, worked out one cell at a time.
pub fn advance(world: &World, generations: u64) -> World {
    let (table, topology) = (world.rule.table(), world.topology);
    let around =
        |cell: Point| Rect::square(cell, 1).grown(1).points().map(move |p| topology.resolve(p));
    // Cells are stored as their difference from the background, which only B0 brings to life.
    let background = |generation: u64| table.get(0) && (table.get(511) || generation % 2 == 1);
    let mut cells: FxHashMap<Point, u8> = cells_of(&world.pattern).into_iter().collect();
    for generation in world.generation..world.generation + generations {
        let state = |cell: Option<Point>| cell.and_then(|cell| cells.get(&cell)).map_or(0, |&s| s);
        let next = |cell: Point| {
            let alive = around(cell).map(|seen| (state(seen) == 1) != background(generation));
            let square = alive.fold(0, |square, alive| square << 1 | usize::from(alive));
            match (state(Some(cell)), table.get(square) != background(generation + 1)) {
                (0 | 1, true) => 1,
                (0, false) => 0,
                (state, _) => ((u16::from(state) + 1) % world.rule.states()) as u8,
            }
        };
        let nearby: FxHashSet<Point> =
            cells.keys().flat_map(|&cell| around(cell)).flatten().collect();
        cells =
            nearby.into_iter().map(|cell| (cell, next(cell))).filter(|&(_, s)| s != 0).collect();
    }
    let pattern = pattern_of(&cells.into_iter().collect());
    World { pattern, generation: world.generation + generations, ..world.clone() }
}
