//! HashLife: each distinct square is stored once, and its future is worked out once.
//!
//! A square of side 2^n decides its own middle half for 2^(n-2) generations, and that future comes
//! from thirteen futures of squares half as wide. Patterns that repeat in space and time therefore
//! leap billions of generations, while chaos gains nothing.
//!
//! Nearly all the time goes on looking squares up, so they are kept small. Each level has its own
//! list and index, and a branch is five 32-bit numbers. Lookups are made in batches so that their
//! cache misses overlap.
//!
//! Only the smallest squares depend on the kind of rule. For logic on `bits` the recursion stops at
//! 32×32 cells, which the vector kernel steps in registers. For many `states` it stops at 8×8.
//! With two states it can keep `streams` of gliders apart. It runs the plane, or a `torus`.

mod base;
mod bits;
mod collect;
mod convert;
mod evolve;
mod index;
mod lookout;
mod lookup;
mod motion;
mod pacing;
mod reshape;
mod root;
mod states;
mod store;
mod streams;
mod torus;

use super::{Engine, Halt, HashLifeEngine, Options, Stop};
use crate::pattern::Block;
use crate::rule::Phase;
use crate::{COORDINATE_LIMIT, Cancel, Cancelled, Pattern, Point, Rect, Rule, World};
use base::Base;
use convert::{EXPORTED_BYTES, Exporter, import};
use evolve::{Agenda, Pause, Step};
use index::Id;
use lookup::Lookup;
use pacing::Pacing;
use reshape::Reshaper;
use root::Root;
use std::sync::Arc;
use std::time::Instant;
use store::{EMPTY, Store};
use streams::{PairStep, Streams};
use torus::{Landmark, Torus};

/// A root's quadrants are no smaller than a pattern's blocks.
const MIN_ROOT_LEVEL: u32 = Block::LEVEL + 1;
/// With longer steps the root could outgrow 64-bit coordinates.
const MAX_EXPONENT: u32 = COORDINATE_LIMIT.ilog2() - 2;
/// A torus of more distinct blocks and squares than this is not searched for a drift.
const MAX_DRIFTING_SQUARES: usize = 20_000;

/// Whether HashLife can run a world's grid.
pub fn takes_grid(world: &World) -> bool {
    world.topology.is_infinite() || Torus::of(world.topology, &world.rule).is_some()
}

pub struct HashLife<B: Base> {
    base: Arc<B>,
    rule: Rule,
    options: Options,
    store: Store<B::Leaf>,
    agenda: Agenda<B::Leaf>,
    /// Made when streams are first kept apart, and void after a collection.
    streams: Option<Streams>,
    keeps_streams_apart: bool,
    exporter: Exporter,
    /// The top-left cell of the root's bottom-right quadrant.
    centre: Point,
    root: Root,
    /// All of its cells in one tree.
    united: Id,
    generation: u64,
    torus: Option<Torus>,
    landmark: Option<Landmark>,
    /// The square whose future is the step in hand.
    stepping: Option<Root>,
    /// The exponent of the step, and the phase at its start, that the stored futures are for.
    futures_for: (u32, Phase),
    pacing: Pacing,
    /// How many squares the store may have before a root could be too large for a snapshot.
    recount_at: usize,
}

impl<B: Base> HashLife<B> {
    /// An engine with no cells.
    pub fn new(base: Arc<B>, options: Options) -> Self {
        Self {
            store: Store::new(base.parts()),
            base,
            rule: Rule::life(),
            options,
            agenda: Agenda::new(),
            streams: None,
            keeps_streams_apart: false,
            exporter: Exporter::default(),
            centre: Point::default(),
            root: Root::of(MIN_ROOT_LEVEL, EMPTY),
            united: EMPTY,
            generation: 0,
            torus: None,
            landmark: None,
            stepping: None,
            futures_for: (0, Phase::default()),
            pacing: Pacing::default(),
            recount_at: 0,
        }
    }

    fn frame(&self, level: u32) -> Rect {
        let half = 1 << (level - 1);
        Rect::square(self.centre - Point::new(half, half), 2 * half)
    }

    fn pattern(&mut self, level: u32, id: Id, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let planes = self.exporter.export(&self.store, self.base.planes(), level, id, cancel)?;
        Ok(Pattern::from_trees(self.frame(level).corner(), level, planes))
    }

    fn set_cells(&mut self, level: u32, id: Id) {
        (self.root, self.united) = (Root::of(level, id), id);
    }

    /// Gives up the step in hand. What it has worked out stays known.
    fn abandon_step(&mut self) {
        if self.stepping.take().is_some() {
            self.agenda.clear(&mut self.store);
            self.streams.iter_mut().for_each(Streams::clear_agenda);
        }
    }

    /// Forgets the futures that are not good for a step of this length, from this generation.
    fn prepare_futures(&mut self, exponent: u32) {
        // Every square that is stepped lies an even number of cells from the centre.
        let phase = self.rule.phase_at(self.centre, self.generation);
        let (old_exponent, old_phase) = std::mem::replace(&mut self.futures_for, (exponent, phase));
        if (exponent, phase) == (old_exponent, old_phase) {
            return;
        }
        self.abandon_step();
        let level = if phase == old_phase { exponent.min(old_exponent) + 3 } else { 0 };
        self.streams.iter_mut().for_each(|streams| streams.forget_futures(level));
        if phase == old_phase {
            let has_room = self.bytes() < self.options.memory_bytes() / 4 * 3;
            self.store.change_step(old_exponent, exponent, has_room);
        } else {
            self.store.forget_futures();
        }
    }

    /// The root with as much around it as a step needs.
    fn surrounded(&mut self, exponent: u32, cancel: &Cancel) -> Result<Root, Stop> {
        let root = self.root;
        let Some(torus) = self.torus else {
            // Cells spread at most one cell a generation, and must stay within the middle half.
            let levels = root.level..(root.level + 2).max(exponent + 3);
            return Ok(levels.fold(root, |root, _| root.padded(&mut self.store)));
        };
        let level = (root.level + 1).max(exponent + 2);
        let margin = Point::new(1 << (level - 2), 1 << (level - 2));
        let mut reshaper = Reshaper::new(&mut self.store, self.options, cancel);
        let [first, second] = root.trees.map(|id| torus.cut(&mut reshaper, id, level, -margin));
        Ok(Root { level, trees: [first?, second?] })
    }

    /// The root for the future of what `surrounded` gave, and its trees united.
    fn cut_down(&mut self, future: Root, cancel: &Cancel) -> Result<(Root, Id), Stop> {
        let mut reshaper = Reshaper::new(&mut self.store, self.options, cancel);
        let root = match self.torus {
            None => future.trimmed(reshaper.store),
            Some(torus) => {
                let [first, second] =
                    future.trees.map(|id| torus.first_copy(&mut reshaper, future.level, id));
                Root { level: torus.level, trees: [first?, second?] }
            }
        };
        Ok((root, reshaper.united(root.level, root.trees)?))
    }

    fn future(&mut self, square: Root, deadline: Instant) -> Result<Root, Pause> {
        let (exponent, phase) = self.futures_for;
        let mut step = Step {
            memory_bytes: self.options.memory_bytes().saturating_sub(self.exporter.bytes()),
            bytes_elsewhere: self.streams.as_ref().map_or(0, Streams::bytes),
            max_work: self.pacing.max_work(exponent),
            store: &mut self.store,
            agenda: &mut self.agenda,
            base: &*self.base,
            exponent,
            phase,
            deadline,
        };
        let trees = match self.base.gliding().filter(|_| self.keeps_streams_apart) {
            Some(rule) => {
                let streams = self.streams.get_or_insert_with(Streams::new);
                PairStep { step, streams, rule }.future(square.level, square.trees)?
            }
            None => [step.future(square.level, square.trees[0])?, EMPTY],
        };
        Ok(Root { level: square.level - 1, trees })
    }

    /// Works on a step, and gives what `cut_down` does if it is finished.
    fn step(
        &mut self,
        exponent: u32,
        deadline: Instant,
        cancel: &Cancel,
    ) -> Result<Result<(Root, Id), Pause>, Stop> {
        if self.bytes() > self.options.memory_bytes() {
            return Ok(Err(Pause::OutOfMemory));
        }
        self.prepare_futures(exponent);
        let square = match self.stepping.map_or_else(|| self.surrounded(exponent, cancel), Ok) {
            Err(Stop::Halted(_)) => return Ok(Err(Pause::OutOfMemory)),
            square => *self.stepping.insert(square?),
        };
        let future = match self.future(square, deadline) {
            Ok(future) => future,
            Err(pause) => return Ok(Err(pause)),
        };
        self.stepping = None;
        match self.cut_down(future, cancel) {
            Err(Stop::Halted(_)) => Ok(Err(Pause::OutOfMemory)),
            root => root.map(Ok),
        }
    }

    /// Refuses a square that could not be given out as a pattern.
    fn check_limits(&mut self, level: u32, id: Id, cancel: &Cancel) -> Result<(), Stop> {
        // The rest of the budget is for the same squares in the store.
        let max_squares =
            self.options.memory_bytes() / 4 * 3 / (self.base.planes() * EXPORTED_BYTES);
        let stored = self.store.count();
        if stored > max_squares.max(self.recount_at) {
            let room = max_squares.checked_sub(self.store.count_within(level, id));
            self.recount_at = stored + room.ok_or(self.options.out_of_memory())?;
        }
        if !Rect::EVERYWHERE.encloses(self.frame(level))
            && let Some(bounds) = self.pattern(level, id, cancel)?.bounds()
            && !Rect::EVERYWHERE.encloses(bounds)
        {
            return Err(Halt::CoordinateLimit.into());
        }
        Ok(())
    }

    fn has_room_for_snapshot(&self) -> bool {
        let free_bytes = self.options.memory_bytes().saturating_sub(self.bytes());
        let room = free_bytes / (self.base.planes() * EXPORTED_BYTES);
        self.store.count() <= room || self.store.count_within(self.root.level, self.united) <= room
    }

    /// Frees memory, keeping known futures as long as they leave half of it free.
    fn collect_garbage(&mut self, keep_futures: bool) {
        self.abandon_step();
        self.agenda.lookout.restart(self.agenda.work);
        self.exporter = Exporter::default();
        self.streams = None;
        self.landmark = None;
        self.recount_at = 0;
        let mut ids = [self.root.trees[0], self.root.trees[1], self.united];
        self.store.collect_garbage(self.root.level, &mut ids, keep_futures);
        [self.root.trees[0], self.root.trees[1], self.united] = ids;
        if keep_futures && self.store.bytes() > self.options.memory_bytes() / 2 {
            self.collect_garbage(false);
        }
    }

    /// Jumps toward the target by whole periods, once a torus is known to repeat, moved or not.
    fn skip_cycles(&mut self, torus: Torus, target: u64, cancel: &Cancel) -> Result<(), Stop> {
        let mut max_steps = 1;
        if let Some(mut landmark) = self.landmark.take() {
            let period = self.generation - landmark.generation;
            let mut offset = (landmark.united == self.united).then(Point::default);
            if offset.is_none() && landmark.cells.is_some() {
                offset = landmark.move_to(&self.pattern(torus.level, self.united, cancel)?);
            }
            let keeps_phase = |it: &Point| self.rule.phase_at(*it, period) == Phase::default();
            if let Some(offset) = offset.filter(keeps_phase) {
                let periods = (target - self.generation) / period;
                let corner = -torus.repeated(offset, periods);
                let mut reshaper = Reshaper::new(&mut self.store, self.options, cancel);
                let moved = torus.cut(&mut reshaper, self.united, torus.level, corner)?;
                let moved = torus.first_copy(&mut reshaper, torus.level, moved)?;
                self.set_cells(torus.level, moved);
                self.generation += periods * period;
                return Ok(());
            }
            landmark.steps += 1;
            max_steps = 2 * landmark.max_steps;
            if landmark.steps < landmark.max_steps {
                self.landmark = Some(landmark);
                return Ok(());
            }
        }
        let (level, united, generation) = (torus.level, self.united, self.generation);
        let may_drift =
            !torus.lines_up() && self.store.count_within(level, united) <= MAX_DRIFTING_SQUARES;
        let cells = may_drift.then(|| self.pattern(level, united, cancel)).transpose()?;
        self.landmark = Some(Landmark { generation, united, cells, steps: 0, max_steps });
        Ok(())
    }
}

impl<B: Base> HashLifeEngine for HashLife<B> {
    fn load(&mut self, world: &World, cancel: &Cancel) -> Result<(), Stop> {
        self.abandon_step();
        if self.bytes() > self.options.memory_bytes() / 4 * 3 {
            self.collect_garbage(true);
        }
        self.torus = Torus::of(world.topology, &world.rule);
        let pattern = &world.pattern;
        let (mut id, squares) =
            import(&mut self.store, self.base.planes(), pattern, self.options, cancel)?;
        let mut frame = pattern.frame();
        if pattern.level() < MIN_ROOT_LEVEL {
            id = self.store.layer(MIN_ROOT_LEVEL).intern(&[EMPTY, EMPTY, EMPTY, id]);
            frame = Rect::square(frame.corner() - Point::new(Block::SIDE, Block::SIDE), 32);
        }
        if let Some(torus) = self.torus {
            let mut reshaper = Reshaper::new(&mut self.store, self.options, cancel);
            let square = Rect::square(torus.area.corner(), 1 << torus.level);
            (id, frame) = (reshaper.reframed(id, frame, square)?, square);
        }
        self.set_cells(frame.width.ilog2(), id);
        self.centre = frame.centre();
        self.rule = world.rule.clone();
        self.generation = world.generation;
        self.landmark = None;
        self.pacing.start_afresh(squares, self.agenda.work);
        self.recount_at = 0;
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.exporter.bytes() + self.streams.as_ref().map_or(0, Streams::bytes)
    }

    fn keep_streams_apart(&mut self, is_wanted: bool) {
        if is_wanted != self.keeps_streams_apart {
            self.abandon_step();
            self.set_cells(self.root.level, self.united);
            self.agenda.lookout.restart(self.agenda.work);
            self.keeps_streams_apart = is_wanted;
        }
    }

    fn sees_streams(&mut self) -> Option<bool> {
        let Agenda { lookout, work, .. } = &mut self.agenda;
        if self.keeps_streams_apart {
            return lookout.still_sees_streams(*work);
        }
        lookout.sees_streams(&self.store, self.base.gliding()?, *work)
    }
}

impl<B: Base> Engine for HashLife<B> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        while self.generation < target {
            let max_exponent = self.torus.map_or(MAX_EXPONENT, |torus| torus.max_exponent());
            let exponent = self.pacing.next_exponent(target - self.generation).min(max_exponent);
            let outcome = self.step(exponent, deadline, cancel)?;
            let work = self.agenda.work;
            match outcome {
                Ok((root, united)) => match self.check_limits(root.level, united, cancel) {
                    Ok(()) => {
                        (self.root, self.united) = (root, united);
                        self.generation += 1 << exponent;
                        self.pacing.finish_step(exponent, work);
                        if let Some(torus) = self.torus.filter(|_| self.generation < target) {
                            // With no memory to skip, it can still step.
                            if self.skip_cycles(torus, target, cancel) == Err(Stop::Cancelled) {
                                return Err(Stop::Cancelled);
                            }
                        }
                    }
                    Err(Stop::Halted(_)) if exponent > 0 => {
                        self.pacing.shorten_steps(exponent, 1, work);
                    }
                    Err(stop) => return Err(stop),
                },
                Err(Pause::OutOfMemory) if self.pacing.may_collect(exponent, work) => {
                    self.collect_garbage(exponent > 0);
                }
                Err(Pause::OutOfMemory) => return Err(self.options.out_of_memory().into()),
                Err(Pause::TooLong) => self.pacing.give_up_long_step(exponent, work),
                Err(Pause::OutOfTime) => {}
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        for keep_futures in [true, false] {
            if self.has_room_for_snapshot() {
                break;
            }
            self.collect_garbage(keep_futures);
        }
        self.pattern(self.root.level, self.united, cancel)
    }
}
