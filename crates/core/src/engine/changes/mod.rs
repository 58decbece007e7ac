//! The direct engine for rules of many states: only the cells beside a change are stepped.
//!
//! A cell whose neighbourhood is as it was a generation ago stays as it is. So an ant costs a few
//! cells a generation however far it has walked, and a circuit costs only its signals. Under a rule
//! of period 2 the neighbourhood must have kept still for two generations.
//!
//! The world is a sparse set of tiles with a byte for each cell, and a bit for each that is due to
//! be stepped. A generation has three parts. The tiles work out their changes, on all cores if
//! there are many. Room is made for any tiles that those reach. Only then are the changes made, so
//! a generation that is cancelled or does not fit leaves no trace.

mod tile;
mod tiles;

use super::transition::{PhaseBits, Transition};
use super::{Engine, Halt, Options, Stop};
use crate::{Cancel, Cancelled, Pattern, Point, World};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Instant;
use tiles::{Site, Tiles};

/// A generation that steps fewer cells than this is not worth waking another thread for.
const CELLS_TO_SHARE: usize = 30_000;
/// About so many cells are stepped between looks at the clock.
const CELLS_BETWEEN_CHECKS: usize = 20_000;
/// What a generation costs besides its cells, counted in cells.
const CELLS_A_GENERATION: usize = 16;
/// How often a bounded world is compared with an earlier one. It is a multiple of any rule's period.
const GENERATIONS_BETWEEN_COMPARISONS: u64 = 1024;

pub struct Changes {
    transition: Arc<Transition>,
    options: Options,
    tiles: Tiles,
    generation: u64,
    has_period: bool,
    /// The phases of every tile's top-left cell, at even and at odd generations.
    phases: [PhaseBits; 2],
    /// How many cells the last generation stepped, or a guess before the first.
    cells_stepped: usize,
    /// How many tiles there may be before the blank ones are dropped.
    compact_at: usize,
    /// The cells as they are now, but for the tiles' stale blocks.
    snapshot: Pattern,
    /// In the infinite plane HashLife looks after patterns that repeat.
    recurrence: Option<Recurrence>,
}

/// The state of Brent's method for noticing that the whole world repeats.
struct Recurrence {
    started_at: u64,
    /// The cells at an earlier generation.
    checkpoint: Option<(u64, Pattern)>,
}

impl Changes {
    pub fn new(
        world: &World,
        transition: Arc<Transition>,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let tiles = Tiles::load(world, options, cancel)?;
        let corner = tiles.sites.first().map_or(Point::default(), |site| site.corner);
        let recurrence = Recurrence { started_at: world.generation, checkpoint: None };
        let mut engine = Self {
            transition,
            options,
            generation: world.generation,
            has_period: world.rule.definition().period() > 1,
            phases: [0, 1].map(|time| PhaseBits::of(world.rule.phase_at(corner, time))),
            cells_stepped: world.pattern.population() as usize,
            compact_at: 2 * tiles.sites.len() + 64,
            tiles,
            snapshot: world.pattern.clone(),
            recurrence: (!world.topology.is_infinite()).then_some(recurrence),
        };
        // The cells arrive as changes to empty space, which the snapshot has already.
        engine.make_changes(false)?;
        for site in &mut engine.tiles.sites {
            site.tile.stale = Default::default();
        }
        Ok(engine)
    }

    fn is_worth_sharing(&self) -> bool {
        self.cells_stepped >= CELLS_TO_SHARE && self.options.threads != 1
    }

    /// Runs until the target or the deadline, or until other threads would be a help.
    fn run(
        &mut self,
        target: u64,
        deadline: Instant,
        is_in_pool: bool,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        let mut unchecked = 0;
        while self.generation < target {
            if self.tiles.awake.is_empty() {
                self.generation = target;
                break;
            }
            if self.tiles.sites.len() > self.compact_at {
                self.compact(cancel)?;
            }
            let is_shared = is_in_pool && self.is_worth_sharing();
            match self.step(is_shared, cancel) {
                Err(Stop::Halted(Halt::MemoryBudget { .. })) => {
                    self.compact(cancel)?;
                    self.step(is_shared, cancel)?;
                }
                outcome => outcome?,
            }
            if self.generation.is_multiple_of(GENERATIONS_BETWEEN_COMPARISONS) {
                self.skip_cycles(target, cancel)?;
            }
            unchecked += self.cells_stepped + CELLS_A_GENERATION;
            if unchecked >= CELLS_BETWEEN_CHECKS {
                unchecked = 0;
                if Instant::now() >= deadline || (!is_in_pool && self.is_worth_sharing()) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn step(&mut self, is_shared: bool, cancel: &Cancel) -> Result<(), Stop> {
        let phase = self.phases[(self.generation % 2) as usize];
        let transition = &*self.transition;
        let find_changes = |site: &mut Site| {
            if cancel.is_cancelled() { 0 } else { site.tile.find_changes(transition, phase) }
        };
        let cells = if is_shared {
            self.tiles.awake_sites().into_par_iter().map(find_changes).sum()
        } else {
            let Tiles { awake, sites, .. } = &mut self.tiles;
            awake.iter().map(|&id| find_changes(&mut sites[id])).sum()
        };
        cancel.check()?;
        self.make_changes(is_shared)?;
        self.cells_stepped = cells;
        self.generation += 1;
        Ok(())
    }

    #[inline]
    fn make_changes(&mut self, is_shared: bool) -> Result<(), Halt> {
        self.tiles.make_room_for_changes()?;
        let sees_corners = self.transition.sees_corners;
        let has_period = self.has_period;
        let make = |site: &mut Site| site.tile.make_changes(sees_corners, has_period);
        if is_shared {
            self.tiles.awake_sites().into_par_iter().for_each(make);
        } else {
            for &id in &self.tiles.awake {
                make(&mut self.tiles.sites[id]);
            }
        }
        self.tiles.pass_on_changes();
        Ok(())
    }

    fn compact(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        self.tiles.update(&mut self.snapshot, cancel)?;
        self.tiles.drop_blank_tiles();
        self.compact_at = 2 * self.tiles.sites.len() + 64;
        Ok(())
    }

    /// Jumps toward the target by whole periods, once the world is known to repeat.
    fn skip_cycles(&mut self, target: u64, cancel: &Cancel) -> Result<(), Cancelled> {
        let Some(recurrence) = &mut self.recurrence else { return Ok(()) };
        let remaining = target - self.generation;
        if remaining < GENERATIONS_BETWEEN_COMPARISONS || self.tiles.is_half_full() {
            recurrence.checkpoint = None;
            return Ok(());
        }
        self.tiles.update(&mut self.snapshot, cancel)?;
        if let Some((then, cells)) = &recurrence.checkpoint {
            let period = self.generation - then;
            if *cells == self.snapshot {
                self.generation = target - remaining % period;
                recurrence.started_at = self.generation;
            } else if period < (self.generation - recurrence.started_at) / 2 {
                return Ok(());
            }
        }
        recurrence.checkpoint = Some((self.generation, self.snapshot.clone()));
        Ok(())
    }
}

impl Engine for Changes {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        // Staying inside the pool between generations keeps its threads from going to sleep.
        if self.is_worth_sharing()
            && let Some(pool) = self.options.thread_pool()
        {
            pool.install(|| self.run(target, deadline, true, cancel))
        } else {
            self.run(target, deadline, false, cancel)
        }
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        self.tiles.update(&mut self.snapshot, cancel)?;
        Ok(self.snapshot.clone())
    }
}
