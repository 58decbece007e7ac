//! The general engine: any rule at all, by asking its `next_state` about one cell at a time.
//!
//! This is thousands of times slower than the other engines, and is what a new family starts on.

use super::{Engine, Halt, Options, Stop};
use crate::pattern::{Block, NODE_BYTES};
use crate::{Builder, Cancel, Cancelled, Pattern, Point, Rect, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::time::Instant;

pub struct General {
    pub world: World,
    pub options: Options,
}

impl General {
    /// A block and every cell within range of it.
    fn surroundings(&self, corner: Point) -> Rect {
        Rect::square(corner, Block::SIDE).grown(self.world.rule.definition().range().into())
    }

    /// The top-left cells of the blocks that may have cells at the next generation.
    fn blocks_in_range(&self, cancel: &Cancel) -> Result<FxHashSet<Point>, Stop> {
        let World { pattern, topology, rule, .. } = &self.world;
        // A block is held at two generations and in a builder, and is listed here.
        let bytes_for_block = 8 * NODE_BYTES * Pattern::planes_for(rule.states());
        let mut corners = FxHashSet::default();
        pattern.try_for_each_block(0, pattern.frame(), |corner, _| {
            cancel.check()?;
            let surroundings = self.surroundings(corner);
            if !Rect::EVERYWHERE.encloses(surroundings) {
                return Err(Stop::from(Halt::CoordinateLimit));
            }
            let cells = surroundings.points().filter_map(|point| topology.resolve(point));
            corners.extend(cells.map(|it| Point::new(it.x & -Block::SIDE, it.y & -Block::SIDE)));
            let fits = corners.len() * bytes_for_block <= self.options.memory_bytes();
            if fits { Ok(()) } else { Err(self.options.out_of_memory().into()) }
        })?;
        Ok(corners)
    }

    fn next_cells(&self, cancel: &Cancel) -> Result<Pattern, Stop> {
        let World { pattern, topology, rule, generation, .. } = &self.world;
        let definition = rule.definition();
        let mut offsets_by_phase = FxHashMap::default();
        let mut around = Vec::new();
        let mut next = Builder::default();
        for corner in self.blocks_in_range(cancel)? {
            let window = self.surroundings(corner);
            let seen_at = |point| {
                topology.resolve(point).map_or(definition.beyond_edge, |cell| pattern.state(cell))
            };
            let states: Vec<u8> = window.points().map(seen_at).collect();
            let state_at = |point: Point| {
                states[((point.y - window.y) * window.width + point.x - window.x) as usize]
            };
            let in_world = Rect::square(corner, Block::SIDE).intersection(topology.area());
            for cell in in_world.into_iter().flat_map(Rect::points) {
                cancel.check()?;
                let phase = rule.phase_at(cell, *generation);
                let offsets =
                    offsets_by_phase.entry(phase).or_insert_with(|| definition.neighbours(phase));
                around.clear();
                around.extend(offsets.iter().map(|&offset| state_at(cell + offset)));
                next.add_cell(cell, definition.next_state(phase, state_at(cell), &around));
            }
        }
        Ok(next.finish())
    }
}

impl Engine for General {
    fn generation(&self) -> u64 {
        self.world.generation
    }

    fn advance(&mut self, target: u64, _: Instant, cancel: &Cancel) -> Result<(), Stop> {
        let next = self.next_cells(cancel)?;
        let world = &mut self.world;
        let is_still =
            next.is_empty() || (world.rule.definition().period() == 1 && next == world.pattern);
        world.generation = if is_still { target } else { world.generation + 1 };
        world.pattern = next;
        Ok(())
    }

    fn snapshot(&mut self, _: &Cancel) -> Result<Pattern, Cancelled> {
        Ok(self.world.pattern.clone())
    }
}
