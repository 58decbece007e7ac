//! The direct engine: every generation is computed, but only where something is happening.
//!
//! The world is a sparse set of 48×48 tiles, held twice: the old world and the new. To step a tile,
//! it is copied with a margin of 8 cells into a window of 64 rows, each one machine word. Errors
//! creep in from the window's rim at one cell a generation, so after eight generations the tile
//! itself is still exact. Those eight run in the first-level cache with no carries between words,
//! no lookups and no locks, and threads meet once in eight generations.
//!
//! Each lane of a vector holds a different tile's window, so the kernel never moves data between
//! lanes, and scattered activity fills vectors as well as a dense soup does.
//!
//! A tile is stepped only if something in its window differs from two passes before. Otherwise the
//! buffer it would write already holds the answer. Empty space, still lifes and oscillators whose
//! period divides 16 therefore cost nothing.

mod layout;
mod pass;
mod tile;
mod tiles;

use super::kernel::Kernel;
use super::{Engine, Halt, Options, Stop};
use crate::pattern::Block;
use crate::rule::Phase;
use crate::{Cancel, Cancelled, Pattern, Point, Rect, World};
use layout::{Grid, TileId, reach_in};
use pass::{Pass, Share, TILES_TO_SHARE};
use std::sync::Arc;
use std::time::Instant;
use tile::{ITSELF, Nearby};
use tiles::{CycleCheckpoint, Tiles};

/// A run shorter than this is not worth copying the world to look for a cycle.
const GENERATIONS_BEFORE_CHECKPOINT: u64 = 4096;

pub struct Direct {
    kernel: Arc<Kernel>,
    options: Options,
    tiles: Tiles,
    generation: u64,
    loaded_at: u64,
    /// The generations in each pass since all tiles were last woken; 0 if they must be woken again.
    stride: u64,
    is_first_pass: bool,
    /// The tiles of the pass in hand, and how each changed.
    stepped: Vec<TileId>,
    changes: Vec<Nearby>,
    /// How many tiles there may be before the empty ones are dropped.
    compact_at: usize,
    checkpoint: Option<CycleCheckpoint>,
    last_snapshot: Option<Snapshot>,
}

/// Lets a snapshot share all that has not changed with the one before.
struct Snapshot {
    pattern: Pattern,
    /// For each tile that existed then, whether it has been stepped since.
    stepped: Vec<bool>,
    /// Whether the two buffers have changed places since.
    swapped: bool,
}

impl Direct {
    pub fn new(
        world: &World,
        kernel: Arc<Kernel>,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        // On an infinite axis, tiles line up with the pattern's blocks.
        let start = |side, edge, block: i64| if side == 0 { block % Block::SIDE } else { edge };
        let (width, height) = world.topology.size();
        let area = world.topology.area();
        let frame = world.pattern.frame();
        let origin = Point::new(start(width, area.x, frame.x), start(height, area.y, frame.y));
        let grid = Grid { topology: world.topology, origin, reach: reach_in(world) };
        let memory_bytes = options.memory_bytes() - options.spare_bytes();
        let mut tiles = Tiles::new(grid, kernel.planes, memory_bytes);
        tiles.load(&world.pattern, cancel, options.out_of_memory())?;
        Ok(Self {
            kernel,
            options,
            compact_at: 2 * tiles.count() + 64,
            tiles,
            generation: world.generation,
            loaded_at: world.generation,
            stride: 0,
            is_first_pass: true,
            stepped: Vec::new(),
            changes: Vec::new(),
            checkpoint: None,
            last_snapshot: None,
        })
    }

    /// Runs passes until the target or the deadline, or until `shared` is the wrong way to run them.
    fn run(
        &mut self,
        target: u64,
        deadline: Instant,
        shared: bool,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        for passes in 0u32.. {
            self.choose_stride(target, cancel)?;
            self.make_room(target, cancel)?;
            self.pass(shared, cancel)?;
            self.skip_cycles(target);
            let is_large = self.stepped.len() >= TILES_TO_SHARE;
            if self.generation == target
                || (is_large && !shared && self.options.threads != 1)
                || ((is_large || passes % 16 == 15) && Instant::now() >= deadline)
            {
                break;
            }
        }
        Ok(())
    }

    fn make_room(&mut self, target: u64, cancel: &Cancel) -> Result<(), Stop> {
        if self.checkpoint.is_some() && !self.has_room_for_checkpoint() {
            self.checkpoint = None;
        }
        if self.tiles.count() > self.compact_at || self.tiles.has_overflowed {
            self.tiles.compact();
            self.last_snapshot = None;
            self.compact_at = 2 * self.tiles.count() + 64;
            if self.tiles.has_overflowed {
                self.forget_passes();
                self.choose_stride(target, cancel)?;
            }
            // Without some slack, a nearly full world would be compacted at every pass.
            if self.tiles.has_overflowed || self.tiles.count() > self.tiles.max_count / 16 * 15 {
                return Err(self.options.out_of_memory().into());
            }
        }
        if self.tiles.layout.at_limit { Err(Halt::CoordinateLimit.into()) } else { Ok(()) }
    }

    fn has_room_for_checkpoint(&self) -> bool {
        self.tiles.count() < self.tiles.max_count / 4 * 3
    }

    fn choose_stride(&mut self, target: u64, cancel: &Cancel) -> Result<(), Cancelled> {
        let stride = self.tiles.layout.grid.reach.min(target - self.generation);
        if stride != self.stride {
            self.forget_passes();
            self.tiles.wake_all(cancel)?;
            self.stride = stride;
        }
        Ok(())
    }

    /// Stops relying on the other buffer, and on which tiles are asleep.
    fn forget_passes(&mut self) {
        self.stride = 0;
        self.is_first_pass = true;
        if let Some(snapshot) = &mut self.last_snapshot {
            snapshot.stepped.clear();
        }
    }

    fn pass(&mut self, shared: bool, cancel: &Cancel) -> Result<(), Cancelled> {
        self.tiles.take_awake(&mut self.stepped);
        self.changes.resize(self.stepped.len(), 0);
        let Tiles { layout, current, other, .. } = &mut self.tiles;
        let pass = &Pass {
            kernel: &self.kernel,
            layout,
            old: current,
            phase: Phase {
                time: self.generation % 2,
                is_odd_column: layout.grid.origin.x % 2 != 0,
                is_odd_row: layout.grid.origin.y % 2 != 0,
            },
            stride: self.stride as usize,
            cancel,
        };
        let share =
            Share { pass, tiles: &self.stepped, changes: &mut self.changes, new: other, first: 0 };
        if shared {
            share.run_in_parts(4 * rayon::current_num_threads());
        } else {
            share.run_alone();
        }
        if cancel.is_cancelled() {
            // Only the other buffer was written to, so the present generation is intact.
            self.forget_passes();
            return Err(Cancelled);
        }
        std::mem::swap(current, other);
        self.generation += self.stride;
        // After a first pass the other buffer holds cells that no pass made, so it proves nothing.
        let always = if self.is_first_pass { ITSELF } else { 0 };
        self.is_first_pass = false;
        for (&tile, &seen_by) in self.stepped.iter().zip(&self.changes) {
            self.tiles.wake(tile, seen_by | always);
        }
        if let Some(snapshot) = &mut self.last_snapshot {
            snapshot.swapped ^= true;
            let known =
                self.stepped.partition_point(|&tile| (tile as usize) < snapshot.stepped.len());
            for &tile in &self.stepped[..known] {
                snapshot.stepped[tile as usize] = true;
            }
        }
        Ok(())
    }

    /// Jumps toward the target by whole periods, once the world is known to repeat.
    fn skip_cycles(&mut self, target: u64) {
        let remaining = target - self.generation;
        let age = self.generation - self.loaded_at;
        if self.stepped.is_empty() {
            self.generation = target - remaining % (2 * self.stride);
        } else if remaining >= GENERATIONS_BEFORE_CHECKPOINT && age >= GENERATIONS_BEFORE_CHECKPOINT
        {
            if let Some(checkpoint) = &mut self.checkpoint {
                let period = self.generation - checkpoint.generation;
                if period.is_multiple_of(2) && checkpoint.matches(&self.tiles) {
                    self.generation = target - remaining % period;
                    self.checkpoint = None;
                    self.loaded_at = self.generation;
                    return;
                }
                if period < age / 2 {
                    return;
                }
            }
            self.checkpoint = None;
            if self.has_room_for_checkpoint() {
                self.checkpoint = Some(CycleCheckpoint::new(&self.tiles, self.generation));
            }
        }
    }
}

impl Engine for Direct {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        if self.stepped.len() < TILES_TO_SHARE {
            self.run(target, deadline, false, cancel)?;
        }
        if self.generation == target || self.stepped.len() < TILES_TO_SHARE {
            return Ok(());
        }
        // Staying inside the pool between passes keeps its threads from going to sleep.
        match self.options.thread_pool() {
            Some(pool) => pool.install(|| self.run(target, deadline, true, cancel)),
            None => self.run(target, deadline, false, cancel),
        }
    }

    fn population(&mut self, _: &Cancel) -> Result<u128, Cancelled> {
        let tiles = &self.tiles;
        let counts = tiles.ids().map(|tile| tiles.current[tiles.span(tile).start].population());
        Ok(counts.sum::<u64>().into())
    }

    fn peek(&self, area: Rect) -> Option<Vec<(Point, Block)>> {
        if self.kernel.planes > 1 {
            return None;
        }
        let (tiles, mut blocks) = (&self.tiles, Vec::with_capacity(16));
        for tile in tiles.ids() {
            let cells = tiles.layout.grid.cells_of(tiles.layout.sites[tile as usize].place);
            if cells.intersection(area).is_some() {
                tiles.current[tiles.span(tile).start].list_blocks(cells.corner(), &mut blocks);
            }
        }
        Some(blocks)
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let tiles = &self.tiles;
        let pattern = match self.last_snapshot.take() {
            None => tiles.written_over(Pattern::default(), tiles.ids(), cancel)?,
            Some(last) => {
                let may_differ = |&tile: &TileId| {
                    last.stepped.get(tile as usize).is_none_or(|&stepped| stepped)
                        || (last.swapped
                            && tiles.current[tiles.span(tile)] != tiles.other[tiles.span(tile)])
                };
                tiles.written_over(last.pattern, tiles.ids().filter(may_differ), cancel)?
            }
        };
        let stepped = vec![false; tiles.count()];
        self.last_snapshot = Some(Snapshot { pattern: pattern.clone(), stepped, swapped: false });
        Ok(pattern)
    }
}
