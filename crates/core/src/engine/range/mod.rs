//! The range engine: rules that add up a wide neighbourhood, at a cost that hardly grows with it.
//!
//! The world is a sparse set of tiles, 64 cells wide, with a bit for each cell in each plane. A
//! cell can change only if one within range of it has just changed, so a generation covers those
//! cells with rectangular patches, and leaves empty space and still lifes alone.
//!
//! Each patch is stepped by one thread. It copies the cells in and around the patch to a `window`,
//! and then `sweep`s down it. A few rows at a time, the bits are spread into counters and added to a `table`
//! of running totals. A few entries of that table, which the `stencil` picks, give a cell's sum,
//! and the `judge` turns the sums back into bits. All of that is done on whole vectors of cells.

mod judge;
mod lanes;
pub(super) mod layout;
mod stencil;
mod stepper;
mod sweep;
mod table;
pub(super) mod tiles;
mod window;

use super::{Engine, Options, Stop};
use crate::pattern::{Block, NODE_BYTES};
use crate::rule::range::Sums;
use crate::{Cancel, Cancelled, Pattern, Rect, World};
use layout::{Layout, Patch, TILE_WIDTH, patches_around};
use rayon::prelude::*;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;
use stepper::{Change, Scratch, Stepper, Task};
use sweep::Sweep;
use tiles::{Snapshot, Tiles, bounds_of};

/// A generation with fewer words of cells than this is over before another thread could help.
const WORDS_TO_SHARE: usize = 512;

/// How old a run is when it first looks for a cycle.
const GENERATIONS_BEFORE_CHECKPOINT: u64 = 64;

pub struct RangeEngine {
    stepper: Stepper,
    options: Options,
    tiles: Tiles,
    /// Only the cells within range of these can change.
    stirred: Vec<Rect>,
    generation: u64,
    loaded_at: u64,
    /// Whether the last generation had enough work for several threads.
    is_large: bool,
    /// One for each thread that has taken part.
    scratches: Vec<Mutex<Scratch>>,
    checkpoint: Option<CycleCheckpoint>,
    last_snapshot: Snapshot,
}

/// An earlier generation. If it comes again, the world repeats.
struct CycleCheckpoint {
    generation: u64,
    tiles: Tiles,
    stirred: Vec<Rect>,
}

/// What a tile costs: now, next, in a checkpoint and beside a snapshot, and then as its blocks.
fn bytes_for_tile(layout: &Layout) -> usize {
    let blocks = layout.words_in_tile() * TILE_WIDTH as usize / (Block::SIDE as usize).pow(2);
    4 * (8 * layout.words_in_tile() + 128) + blocks * 2 * NODE_BYTES
}

impl RangeEngine {
    pub fn new(
        world: &World,
        sums: Arc<Sums>,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let stepper = Stepper::new(sums, world.topology, options.level);
        let layout = &stepper.layout;
        let max_tiles = options.memory_bytes() / bytes_for_tile(layout);
        let tiles =
            tiles::load(&world.pattern, layout, max_tiles, options.out_of_memory(), cancel)?;
        let occupied = tiles.iter().filter_map(|(&place, tile)| {
            bounds_of(&tile[..layout.tile_height], layout.corner_of(place))
        });
        Ok(Self {
            stirred: occupied.collect(),
            stepper,
            options,
            tiles,
            generation: world.generation,
            loaded_at: world.generation,
            is_large: false,
            scratches: Vec::new(),
            checkpoint: None,
            last_snapshot: Snapshot::default(),
        })
    }

    /// Runs until the target or the deadline, or until the work calls for other threads or none.
    fn run(
        &mut self,
        target: u64,
        deadline: Instant,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        let was_large = self.is_large;
        if self.scratches.len() < threads {
            self.scratches.resize_with(threads, Mutex::default);
        }
        loop {
            let reach = self.stepper.sums.neighbourhood.reach();
            let patches =
                patches_around(&self.stirred, reach, &self.stepper.layout, threads, cancel)?;
            let words: usize = patches.iter().map(|it| it.words_across() * it.rows.len()).sum();
            self.is_large = words >= WORDS_TO_SHARE;
            if self.is_large && !was_large {
                return Ok(());
            }
            self.check_memory(&patches, threads)?;
            let changes = self.step(&patches, threads, cancel)?;
            self.apply(changes);
            self.skip_cycles(target);
            if self.generation == target || self.is_large != was_large || Instant::now() >= deadline
            {
                return Ok(());
            }
        }
    }

    fn check_memory(&self, patches: &[Patch], threads: usize) -> Result<(), Stop> {
        let Stepper { layout, stencil, .. } = &self.stepper;
        let sweeps = patches.iter().map(|patch| Sweep::bytes_for(patch.area(layout), stencil));
        let scratch = threads.min(patches.len()) * sweeps.max().unwrap_or(0);
        let places = patches.iter().flat_map(Patch::places);
        let tiles =
            self.tiles.len() + places.filter(|place| !self.tiles.contains_key(place)).count();
        if scratch + tiles * bytes_for_tile(layout) > self.options.memory_bytes() {
            return Err(self.options.out_of_memory().into());
        }
        Ok(())
    }

    /// Each patch's changes. The present generation is left as it is.
    fn step(
        &self,
        patches: &[Patch],
        threads: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Vec<Change>>, Cancelled> {
        let step_on = |thread: usize, patch| {
            let mut scratch = self.scratches[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let task = Task { tiles: &self.tiles, patch, generation: self.generation, cancel };
            self.stepper.step(task, &mut scratch)
        };
        if threads == 1 {
            return patches.iter().map(|patch| step_on(0, patch)).collect();
        }
        let this_thread = || rayon::current_thread_index().unwrap_or(0);
        patches.par_iter().map(|patch| step_on(this_thread(), patch)).collect()
    }

    fn apply(&mut self, changes: Vec<Vec<Change>>) {
        self.generation += 1;
        self.stirred.clear();
        for Change { place, rows, stirred } in changes.into_iter().flatten() {
            tiles::write_rows(&mut self.tiles, &self.stepper.layout, place, stirred, &rows);
            // Neighbours in a busy band are planned for as one.
            match self.stirred.last_mut() {
                Some(last)
                    if (last.y, last.height) == (stirred.y, stirred.height)
                        && stirred.x - last.right() < TILE_WIDTH =>
                {
                    *last = last.union(stirred);
                }
                _ => self.stirred.push(stirred),
            }
        }
    }

    /// Jumps toward the target by whole periods, once the world is known to repeat.
    fn skip_cycles(&mut self, target: u64) {
        let age = self.generation - self.loaded_at;
        if self.stirred.is_empty() {
            self.generation = target;
        } else if let Some(checkpoint) = &self.checkpoint
            && checkpoint.stirred == self.stirred
            && let period = self.generation - checkpoint.generation
            && period.is_multiple_of(self.stepper.sums.conditions.len() as u64)
            && checkpoint.tiles == self.tiles
        {
            self.generation = target - (target - self.generation) % period;
            self.loaded_at = self.generation;
            self.checkpoint = None;
        } else if age >= GENERATIONS_BEFORE_CHECKPOINT && age.is_power_of_two() {
            self.checkpoint = Some(CycleCheckpoint {
                generation: self.generation,
                tiles: self.tiles.clone(),
                stirred: self.stirred.clone(),
            });
        }
    }
}

impl Engine for RangeEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        let start = self.generation;
        while self.generation < target && (self.generation == start || Instant::now() < deadline) {
            // Staying inside the pool between generations keeps its threads from going to sleep.
            match self.is_large.then(|| self.options.thread_pool()).flatten() {
                Some(pool) => {
                    pool.install(|| self.run(target, deadline, pool.current_num_threads(), cancel))
                }
                None => self.run(target, deadline, 1, cancel),
            }?;
        }
        Ok(())
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let last = std::mem::take(&mut self.last_snapshot);
        self.last_snapshot = last.updated(&self.tiles, &self.stepper.layout, cancel)?;
        Ok(self.last_snapshot.pattern.clone())
    }
}

#[cfg(test)]
mod tests;
