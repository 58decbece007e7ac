//! The general engine: any rule at all, by asking its `next_state` about one cell at a time.
//!
//! The world is a sparse set of 16×16 chunks with a byte for each cell. A generation finds the
//! chunks within range of any cell, and steps each through a window that includes its margin.
//! This is thousands of times slower than the other engines, and is what a new family starts on.

use super::{Engine, Halt, Options, Stop};
use crate::pattern::{Block, NODE_BYTES, planes_of_state};
use crate::rule::Phase;
use crate::{Cancel, Cancelled, Pattern, Point, Rect, Rule, Topology, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::time::Instant;

/// The states of the cells of one block, row by row.
type Chunk = [[u8; Block::SIDE as usize]; Block::SIDE as usize];
/// The chunks that have cells, by their top-left cell.
type Chunks = FxHashMap<Point, Box<Chunk>>;

pub struct General {
    rule: Rule,
    topology: Topology,
    options: Options,
    chunks: Chunks,
    generation: u64,
    /// How many chunks the memory budget has room for.
    most_chunks: usize,
    /// The rule's neighbours in each phase that has been met.
    neighbours: FxHashMap<Phase, Vec<Point>>,
}

fn corner_of_chunk(cell: Point) -> Point {
    Point::new(cell.x & !(Block::SIDE - 1), cell.y & !(Block::SIDE - 1))
}

impl General {
    pub fn new(world: &World, options: Options, cancel: &Cancel) -> Result<Self, Stop> {
        // A chunk is held at two generations, is listed in three tables, and goes into a snapshot.
        let in_a_snapshot = 3 * NODE_BYTES * Pattern::planes_for(world.rule.states());
        let most_chunks = options.memory_bytes() / (2 * size_of::<Chunk>() + 192 + in_a_snapshot);
        let pattern = &world.pattern;
        if pattern.population() / size_of::<Chunk>() as u128 > most_chunks as u128 {
            return Err(options.out_of_memory().into());
        }
        let mut chunks = Chunks::default();
        pattern.try_for_each_block(0, pattern.frame(), |corner, block| {
            cancel.check()?;
            for cell in block.points().map(|offset| corner + offset) {
                let chunk = chunks.entry(corner_of_chunk(cell)).or_default();
                let Point { x, y } = cell - corner_of_chunk(cell);
                chunk[y as usize][x as usize] = pattern.state(cell);
            }
            if chunks.len() > most_chunks {
                Err(Stop::from(options.out_of_memory()))
            } else {
                Ok(())
            }
        })?;
        Ok(Self {
            rule: world.rule.clone(),
            topology: world.topology,
            options,
            chunks,
            generation: world.generation,
            most_chunks,
            neighbours: FxHashMap::default(),
        })
    }

    /// A chunk and every cell within range of it.
    fn surroundings(&self, corner: Point) -> Rect {
        Rect::square(corner, Block::SIDE).grown(self.rule.definition().range().into())
    }

    /// The chunks that may have cells at the next generation.
    fn chunks_in_range(&self, cancel: &Cancel) -> Result<FxHashSet<Point>, Stop> {
        let mut corners = FxHashSet::default();
        for &corner in self.chunks.keys() {
            cancel.check()?;
            let surroundings = self.surroundings(corner);
            if !Rect::EVERYWHERE.encloses(surroundings) {
                return Err(Halt::CoordinateLimit.into());
            }
            let cells = surroundings.points().filter_map(|point| self.topology.resolve(point));
            corners.extend(cells.map(corner_of_chunk));
            if corners.len() > self.most_chunks {
                return Err(self.options.out_of_memory().into());
            }
        }
        Ok(corners)
    }

    /// The state that is seen at a point, which may lie beyond the world's edge.
    fn state_at(&self, point: Point) -> u8 {
        let Some(cell) = self.topology.resolve(point) else { return 0 };
        let Point { x, y } = cell - corner_of_chunk(cell);
        self.chunks.get(&corner_of_chunk(cell)).map_or(0, |chunk| chunk[y as usize][x as usize])
    }

    fn step_chunk(&mut self, corner: Point, cancel: &Cancel) -> Result<Chunk, Cancelled> {
        let definition = self.rule.definition();
        let window = self.surroundings(corner);
        let states: Vec<u8> = window.points().map(|point| self.state_at(point)).collect();
        let state_at = |point: Point| {
            states[((point.y - window.y) * window.width + point.x - window.x) as usize]
        };
        let mut chunk = Chunk::default();
        let mut around = Vec::new();
        let in_world = Rect::square(corner, Block::SIDE).intersection(self.topology.area());
        for cell in in_world.into_iter().flat_map(Rect::points) {
            cancel.check()?;
            let phase = self.rule.phase_at(cell, self.generation);
            let offsets =
                self.neighbours.entry(phase).or_insert_with(|| definition.neighbours(phase));
            around.clear();
            around.extend(offsets.iter().map(|&offset| state_at(cell + offset)));
            let Point { x, y } = cell - corner;
            chunk[y as usize][x as usize] = definition.next_state(phase, state_at(cell), &around);
        }
        Ok(chunk)
    }
}

impl Engine for General {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        while self.generation < target {
            let mut next = Chunks::default();
            for corner in self.chunks_in_range(cancel)? {
                let chunk = self.step_chunk(corner, cancel)?;
                if chunk != Chunk::default() {
                    next.insert(corner, Box::new(chunk));
                }
            }
            let is_still = self.rule.definition().period() == 1 && next == self.chunks;
            self.generation =
                if is_still || next.is_empty() { target } else { self.generation + 1 };
            self.chunks = next;
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let mut planes = vec![Vec::new(); Pattern::planes_for(self.rule.states())];
        for (&corner, chunk) in &self.chunks {
            cancel.check()?;
            for (plane, blocks) in planes.iter_mut().enumerate() {
                let bit = |&state: &u8| planes_of_state(state) >> plane & 1;
                let rows =
                    chunk.map(|row| row.iter().rev().fold(0, |all, cell| all << 1 | bit(cell)));
                blocks.push((corner, Block(rows)));
            }
        }
        Ok(Pattern::default().with_blocks(planes))
    }
}
