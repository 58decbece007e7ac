//! Lenia's engine: exact weighted sums, by multiplying and adding whole vectors of bytes.
//!
//! The world is a sparse set of `tiles`, laid out as the range engine's are, but with a byte for each
//! cell. A generation steps only the rows of a tile that are within reach of a living cell, and each
//! tile is one thread's work: the `convolution` gives its sums, and `growth` its next states.

mod convolution;
mod growth;
mod lanes;
mod stepper;
mod tiles;

pub use stepper::Stepper;

use super::range::layout::{Layout, TILE_WIDTH, patches_around};
use super::range::tiles::{self as bit_tiles, Snapshot};
use super::recurrence::Recurrence;
use super::{Engine, Options, Stop};
use crate::pattern::{Block, NODE_BYTES};
use crate::{Cancel, Cancelled, Pattern, Rect, World};
use rayon::prelude::*;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;
use stepper::{Scratch, Task};
use tiles::{Tile, Tiles};

/// A generation with less work than this is over before another thread could help.
const WORK_TO_SHARE: usize = 30_000;

pub struct LeniaEngine {
    stepper: Arc<Stepper>,
    layout: Layout,
    options: Options,
    tiles: Tiles,
    generation: u64,
    /// One for each thread that has taken part.
    scratches: Vec<Mutex<Scratch>>,
    recurrence: Recurrence<Tiles>,
}

/// What a tile costs: now, next and in a checkpoint, as bits for a snapshot, and then as its blocks.
fn bytes_for_tile(layout: &Layout) -> usize {
    let cells = TILE_WIDTH as usize * layout.tile_height;
    let blocks = layout.planes * cells / (Block::SIDE as usize).pow(2);
    3 * cells + 8 * layout.words_in_tile() + blocks * 2 * NODE_BYTES
}

impl LeniaEngine {
    pub fn new(
        world: &World,
        stepper: Arc<Stepper>,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let layout = Layout::new(world.topology, stepper.reach(), world.rule.states());
        let max_tiles = options.memory_bytes() / bytes_for_tile(&layout);
        let bits =
            bit_tiles::load(&world.pattern, &layout, max_tiles, options.out_of_memory(), cancel)?;
        let mut tiles = Tiles::default();
        for (place, planes) in bits {
            cancel.check()?;
            tiles.extend(Tile::from_planes(&planes, &layout).map(|tile| (place, Arc::new(tile))));
        }
        Ok(Self {
            stepper,
            layout,
            options,
            tiles,
            generation: world.generation,
            recurrence: Recurrence::new(),
            scratches: Vec::new(),
        })
    }

    /// Runs for at least one generation, until the target or the deadline.
    fn run(
        &mut self,
        target: u64,
        deadline: Instant,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        if self.scratches.len() < threads {
            self.scratches.resize_with(threads, Mutex::default);
        }
        loop {
            self.tiles = self.next_tiles(threads, cancel)?;
            self.generation = self.recurrence.skip(&self.tiles, self.generation + 1, target);
            if self.generation == target || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    fn next_tiles(&self, threads: usize, cancel: &Cancel) -> Result<Tiles, Stop> {
        let Self { stepper, layout, tiles, .. } = self;
        let living =
            tiles.iter().map(|(&place, tile)| tile.bounds.translated(layout.corner_of(place)));
        let living: Vec<Rect> = living.collect();
        let mut tasks = Vec::new();
        for patch in patches_around(&living, stepper.reach(), layout, threads, cancel)? {
            let task_at = |place| Task { tiles, layout, place, rows: patch.rows.clone(), cancel };
            tasks.extend(patch.places().map(task_at));
        }
        let scratch_bytes = threads.min(tasks.len()) * stepper.scratch_bytes(layout);
        if scratch_bytes + tasks.len() * bytes_for_tile(layout) > self.options.memory_bytes() {
            return Err(self.options.out_of_memory().into());
        }
        let step_on = |thread: usize, task: &Task<'_>| {
            let mut scratch = self.scratches[thread].lock().unwrap_or_else(PoisonError::into_inner);
            Ok(stepper.step(task, &mut scratch)?.map(|tile| (task.place, Arc::new(tile))))
        };
        let stepped: Result<Vec<_>, Cancelled> = if threads == 1 {
            tasks.iter().map(|task| step_on(0, task)).collect()
        } else {
            let this_thread = || rayon::current_thread_index().unwrap_or(0);
            tasks.par_iter().with_max_len(1).map(|task| step_on(this_thread(), task)).collect()
        };
        Ok(stepped?.into_iter().flatten().collect())
    }
}

impl Engine for LeniaEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        let rows: usize = self.tiles.values().map(|tile| tile.rows.len()).sum();
        let is_large = rows * self.stepper.work_for_row() >= WORK_TO_SHARE;
        // Staying inside the pool between generations keeps its threads from going to sleep.
        match is_large.then(|| self.options.thread_pool()).flatten() {
            Some(pool) => {
                pool.install(|| self.run(target, deadline, pool.current_num_threads(), cancel))
            }
            None => self.run(target, deadline, 1, cancel),
        }
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let mut bits = bit_tiles::Tiles::default();
        for (&place, tile) in &self.tiles {
            cancel.check()?;
            bits.insert(place, tile.planes(&self.layout).into());
        }
        // Nearly every living cell changes in a generation, so an earlier snapshot has little to share.
        Ok(Snapshot::default().updated(&bits, &self.layout, cancel)?.pattern)
    }

    fn population(&mut self, _: &Cancel) -> Result<u128, Cancelled> {
        let cells = self.tiles.values().flat_map(|tile| tile.rows.as_flattened());
        Ok(cells.filter(|&&state| state != 0).count() as u128)
    }
}

#[cfg(test)]
mod tests;
