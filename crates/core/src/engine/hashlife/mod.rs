//! HashLife: each distinct square is stored once, and its future is worked out once.
//!
//! A square of side 2^n decides its own middle half for 2^(n-2) generations, and that future comes
//! from thirteen futures of squares half as wide. Patterns that repeat in space and time therefore
//! leap billions of generations, while chaos gains nothing.
//!
//! Nearly all the time goes on looking squares up, so they are kept small. Each level has its own
//! list and index, and a branch is five 32-bit numbers. Lookups are made in groups so that their
//! cache misses overlap.
//!
//! Only the smallest squares depend on the kind of rule. For logic on `bits` the recursion stops at
//! 32×32 cells, which the vector kernel steps in registers. For many `states` it stops at 8×8.

mod bits;
mod convert;
mod evolve;
mod index;
mod states;
mod store;

use super::{Engine, Halt, HashLifeEngine, Options, Stop};
use crate::pattern::Block;
use crate::rule::Phase;
use crate::{COORDINATE_LIMIT, Cancel, Cancelled, Pattern, Point, Rect, Rule, World};
use convert::{EXPORTED_BYTES, Exporter, import};
use evolve::{Base, Pause, Step, middle};
use index::Id;
use std::sync::Arc;
use std::time::{Duration, Instant};
use store::{EMPTY, Store};

/// A root's quadrants are no smaller than a pattern's blocks.
const MIN_ROOT_LEVEL: u32 = Block::LEVEL + 1;
/// With longer steps the root could outgrow 64-bit coordinates.
const MAX_EXPONENT: u32 = COORDINATE_LIMIT.ilog2() - 2;
/// A run's first step is this many doublings short of the whole, so that it has progress to show.
const DOUBLINGS: u32 = 8;
/// How long a first step may take before a shorter one is tried.
const MAX_FIRST_STEP_TIME: Duration = Duration::from_millis(250);

/// A square around the engine's centre.
#[derive(Clone, Copy)]
struct Root {
    level: u32,
    id: Id,
}

pub struct HashLife<B: Base> {
    base: Arc<B>,
    rule: Rule,
    options: Options,
    store: Store<B::Leaf>,
    exporter: Exporter,
    /// The top-left cell of the root's bottom-right quadrant.
    centre: Point,
    root: Root,
    generation: u64,
    /// The exponent of the step, and the phase at its start, that the stored futures are for.
    futures_for: (u32, Phase),
    /// The exponent of the longest step to try, once a run has begun.
    max_exponent: Option<u32>,
    /// The time spent on finished steps, and on the one in hand.
    time_finished: Duration,
    time_unfinished: Duration,
    /// How many collections the step in hand has needed, and how many to wait before a longer one.
    collections: u32,
    steps_to_hold: u32,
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
            exporter: Exporter::default(),
            centre: Point::default(),
            root: Root { level: MIN_ROOT_LEVEL, id: EMPTY },
            generation: 0,
            futures_for: (0, Phase::default()),
            max_exponent: None,
            time_finished: Duration::ZERO,
            time_unfinished: Duration::ZERO,
            collections: 0,
            steps_to_hold: 0,
            recount_at: 0,
        }
    }

    /// The same cells with empty space around them, one level up.
    fn padded(&mut self, root: Root) -> Root {
        let quadrants = self.store.branch(root.level, root.id).quadrants;
        let padded = std::array::from_fn(|index| {
            let mut corner = [EMPTY; 4];
            corner[3 - index] = quadrants[index];
            self.store.layer(root.level).intern(corner)
        });
        Root { level: root.level + 1, id: self.store.layer(root.level + 1).intern(padded) }
    }

    /// The smallest root with the same cells.
    fn trimmed(&mut self, mut root: Root) -> Root {
        while root.level > MIN_ROOT_LEVEL {
            let level = root.level - 1;
            let quadrants = self.store.branch(root.level, root.id).quadrants;
            let is_outer = |index: usize| index / 4 + index % 4 != 3;
            let sixteenth =
                |index: usize| self.store.branch(level, quadrants[index / 4]).quadrants[index % 4];
            if (0..16).any(|index| is_outer(index) && sixteenth(index) != EMPTY) {
                break;
            }
            root = Root { level, id: middle(&mut self.store, level, quadrants) };
        }
        root
    }

    fn frame(&self, root: Root) -> Rect {
        let half = 1 << (root.level - 1);
        Rect::square(self.centre - Point::new(half, half), 2 * half)
    }

    fn pattern(&mut self, root: Root, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let planes =
            self.exporter.export(&self.store, self.base.planes(), root.level, root.id, cancel)?;
        Ok(Pattern::from_trees(self.frame(root).corner(), root.level, planes))
    }

    fn step(&mut self, exponent: u32, deadline: Instant) -> Result<Root, Pause> {
        // Every square that is stepped lies an even number of cells from the centre.
        let phase = self.rule.phase_at(self.centre, self.generation);
        let (old_exponent, old_phase) = std::mem::replace(&mut self.futures_for, (exponent, phase));
        if phase != old_phase {
            self.store.forget_futures(0);
        } else if exponent != old_exponent {
            self.store.forget_futures(exponent.min(old_exponent) + 3);
        }
        // Cells spread at most one cell a generation, and must stay within the root's middle half.
        let mut root = self.root;
        for _ in root.level..(root.level + 2).max(exponent + 3) {
            root = self.padded(root);
        }
        let mut step = Step {
            memory_bytes: self.options.memory_bytes().saturating_sub(self.exporter.bytes()),
            store: &mut self.store,
            base: &*self.base,
            exponent,
            phase,
            deadline,
            work: 0,
        };
        let id = step.future(root.level, root.id)?;
        Ok(self.trimmed(Root { level: root.level - 1, id }))
    }

    /// Refuses a root that could not be given out as a pattern.
    fn check_limits(&mut self, root: Root, cancel: &Cancel) -> Result<(), Stop> {
        // The rest of the budget is for the same squares in the store.
        let max_squares =
            self.options.memory_bytes() / 4 * 3 / (self.base.planes() * EXPORTED_BYTES);
        let stored = self.store.count();
        if stored > max_squares.max(self.recount_at) {
            let room = max_squares.checked_sub(self.store.count_within(root.level, root.id));
            self.recount_at = stored + room.ok_or(self.options.out_of_memory())?;
        }
        if !Rect::EVERYWHERE.encloses(self.frame(root))
            && let Some(bounds) = self.pattern(root, cancel)?.bounds()
            && !Rect::EVERYWHERE.encloses(bounds)
        {
            return Err(Halt::CoordinateLimit.into());
        }
        Ok(())
    }

    fn has_room_for_snapshot(&self) -> bool {
        let free_bytes = self.options.memory_bytes().saturating_sub(self.bytes());
        let room = free_bytes / (self.base.planes() * EXPORTED_BYTES);
        self.store.count() <= room || self.store.count_within(self.root.level, self.root.id) <= room
    }

    /// Frees memory, keeping known futures as long as they leave half of it free.
    fn collect_garbage(&mut self, keep_futures: bool) {
        self.exporter = Exporter::default();
        self.recount_at = 0;
        self.root.id = self.store.collect_garbage(self.root.level, self.root.id, keep_futures);
        if keep_futures && self.store.bytes() > self.options.memory_bytes() / 2 {
            self.collect_garbage(false);
        }
    }

    fn shorten_steps(&mut self, exponent: u32, by: u32) {
        self.max_exponent = Some(exponent.saturating_sub(by));
        self.time_unfinished = Duration::ZERO;
    }

    fn finish_step(&mut self, exponent: u32, root: Root) {
        self.root = root;
        self.collections = 0;
        self.generation += 1 << exponent;
        self.time_finished += std::mem::take(&mut self.time_unfinished);
        if self.steps_to_hold > 0 {
            self.steps_to_hold -= 1;
        } else {
            self.max_exponent = self.max_exponent.max(Some((exponent + 1).min(MAX_EXPONENT)));
        }
    }

    fn recover_memory(&mut self, exponent: u32) -> Result<(), Halt> {
        self.collections += 1;
        if self.collections > 1 {
            // The step does not fit even in freshly collected memory.
            if exponent == 0 && self.collections > 2 {
                self.collections = 0;
                return Err(self.options.out_of_memory());
            }
            self.shorten_steps(exponent, 2);
            self.steps_to_hold = 8;
        }
        self.collect_garbage(exponent > 0);
        Ok(())
    }
}

impl<B: Base> HashLifeEngine for HashLife<B> {
    fn load(&mut self, world: &World, cancel: &Cancel) -> Result<(), Stop> {
        if self.bytes() > self.options.memory_bytes() / 4 * 3 {
            self.collect_garbage(true);
        }
        let pattern = &world.pattern;
        let id = import(&mut self.store, self.base.planes(), pattern, self.options, cancel)?;
        if pattern.level() < MIN_ROOT_LEVEL {
            let id = self.store.layer(MIN_ROOT_LEVEL).intern([EMPTY, EMPTY, EMPTY, id]);
            self.root = Root { level: MIN_ROOT_LEVEL, id };
            self.centre = pattern.frame().corner();
        } else {
            self.root = Root { level: pattern.level(), id };
            self.centre = pattern.frame().centre();
        }
        self.rule = world.rule.clone();
        self.generation = world.generation;
        self.max_exponent = None;
        self.time_unfinished = Duration::ZERO;
        self.collections = 0;
        self.recount_at = 0;
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.exporter.bytes()
    }
}

impl<B: Base> Engine for HashLife<B> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        while self.generation < target {
            // Taking the low bits first does the short steps while the pattern is young and small.
            let remaining = target - self.generation;
            let first = remaining.ilog2().saturating_sub(DOUBLINGS);
            let exponent = remaining.trailing_zeros().min(*self.max_exponent.get_or_insert(first));
            if self.bytes() > self.options.memory_bytes() {
                self.recover_memory(exponent)?;
                continue;
            }
            let started = Instant::now();
            let outcome = self.step(exponent, deadline);
            self.time_unfinished += started.elapsed();
            match outcome {
                Ok(root) => match self.check_limits(root, cancel) {
                    Ok(()) => self.finish_step(exponent, root),
                    Err(Stop::Halted(_)) if exponent > 0 => self.shorten_steps(exponent, 1),
                    Err(stop) => return Err(stop),
                },
                Err(Pause::OutOfMemory) => self.recover_memory(exponent)?,
                Err(Pause::OutOfTime)
                    if self.time_unfinished > MAX_FIRST_STEP_TIME + 16 * self.time_finished =>
                {
                    self.shorten_steps(exponent, DOUBLINGS.min(exponent / 2));
                }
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
        self.pattern(self.root, cancel)
    }
}
