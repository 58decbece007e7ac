//! The engine for History over Larger than Life.
//!
//! The range engine runs the living cells alone. The marks are sets of cells, which are brought up
//! to date from each generation of those, and are put together only for a snapshot.

use super::range::RangeEngine;
use super::recurrence::Recurrence;
use super::{Engine, Options, Stop};
use crate::rule::WALL;
use crate::rule::range::Sums;
use crate::{Cancel, Cancelled, Pattern, World};
use std::sync::Arc;
use std::time::Instant;

const ONCE_ALIVE: u8 = 2;
const MARKED_ALIVE: u8 = 3;
const MARKED_DEAD: u8 = 4;
const FROM_THE_START: u8 = 5;

/// Measuring the trail takes as long as several generations.
const GENERATIONS_BETWEEN_MEASURES: u64 = 64;

pub struct MarksEngine {
    sums: Arc<Sums>,
    options: Options,
    /// The living cells, at the present generation.
    living: World,
    base: RangeEngine,
    /// Whether `base` has already reached the next generation, when work stopped before we did.
    is_base_ahead: bool,
    recurrence: Recurrence<Pattern>,
    /// Wherever there has been a cell. Like the sets below, its cells are all in state 1.
    trail: Pattern,
    marked: Pattern,
    /// The marked cells that have been alive from the start.
    unbroken: Pattern,
    walls: Pattern,
    beside_walls: Pattern,
}

fn step(engine: &mut RangeEngine, cancel: &Cancel) -> Result<(), Stop> {
    engine.advance(engine.generation() + 1, Instant::now(), cancel)
}

impl MarksEngine {
    pub fn new(
        world: &World,
        sums: Arc<Sums>,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let cells = &world.pattern;
        let from = |state: u8| cells.without(&cells.limited_to(state.into())).in_state(1);
        let (living, walls) = (world.without_marks(), from(WALL));
        let base = RangeEngine::new(&living, sums.clone(), options, cancel)?;
        let reach = Arc::new(sums.of_any_neighbour());
        let mut spread = RangeEngine::new(&living.with_pattern(&walls), reach, options, cancel)?;
        step(&mut spread, cancel)?;
        Ok(Self {
            sums,
            options,
            living,
            base,
            is_base_ahead: false,
            recurrence: Recurrence::new(),
            trail: cells.in_state(1),
            marked: from(MARKED_ALIVE).without(&walls),
            unbroken: from(FROM_THE_START).without(&walls),
            beside_walls: spread.snapshot(cancel)?,
            walls,
        })
    }

    /// The living cells of the next generation, with `base` at them.
    fn next_living(&mut self, cancel: &Cancel) -> Result<Pattern, Stop> {
        if !self.is_base_ahead {
            step(&mut self.base, cancel)?;
            self.is_base_ahead = true;
        }
        let mut next = self.base.snapshot(cancel)?;
        if !self.walls.is_empty() {
            let killed = self.living.pattern.within(&self.beside_walls);
            let spared = next.without(&killed).without(&self.walls);
            if spared.population() < next.population() {
                let world = self.living.with_pattern(&spared);
                self.base = RangeEngine::new(&world, self.sums.clone(), self.options, cancel)?;
                next = spared;
            }
        }
        self.is_base_ahead = false;
        Ok(next)
    }
}

impl Engine for MarksEngine {
    fn generation(&self) -> u64 {
        self.living.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        loop {
            let generation = self.living.generation;
            if generation.is_multiple_of(GENERATIONS_BETWEEN_MEASURES)
                && self.trail.bytes() > self.options.spare_bytes()
            {
                return Err(self.options.out_of_memory().into());
            }
            let next = self.next_living(cancel)?;
            self.trail = self.trail.overlaid(&next);
            if !self.unbroken.is_empty() {
                self.unbroken = self.unbroken.within(&next);
            }
            // Once the living cells have been round their cycle, the marks change no more.
            self.living.generation = self.recurrence.skip(&next, generation + 1, target);
            self.living.pattern = next;
            if self.living.generation == target || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let living = &self.living.pattern;
        let layers = [
            (&self.trail, ONCE_ALIVE),
            (living, 1),
            (&self.marked, MARKED_DEAD),
            (&self.marked.within(living), MARKED_ALIVE),
            (&self.unbroken, FROM_THE_START),
            (&self.walls, WALL),
        ];
        layers.into_iter().try_fold(Pattern::default(), |beneath, (cells, state)| {
            cancel.check().map(|()| beneath.overlaid(&cells.in_state(state)))
        })
    }
}
