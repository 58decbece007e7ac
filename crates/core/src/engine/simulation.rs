//! Runs a world, on the engine that suits it, in slices that can be cancelled.

use super::chooser::EngineChooser;
use super::{Choice, Engine, Halt, HashLifeEngine, Method, Options};
use crate::pattern::Block;
use crate::{Cancel, Cancelled, Message, Pattern, Point, Rect, Worded, World, message};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How long the direct engine runs before the choice of engine is looked at again.
const DIRECT_TURN: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineKind {
    Direct,
    HashLife,
}

/// Runs a world, on whichever engine is faster at the time.
pub struct Simulation {
    /// The latest snapshot. Its cells mean nothing once the running engine is past its generation.
    world: World,
    options: Options,
    method: Method,
    /// The engine that has the present cells.
    running: Option<EngineKind>,
    /// Present only while it is running.
    direct: Option<Box<dyn Engine>>,
    /// Kept while it is not running too, for the sake of its cache.
    hashlife: Option<Box<dyn HashLifeEngine>>,
    /// An engine that has run out of memory on these cells.
    halted: Option<EngineKind>,
    /// Present while the direct engine and HashLife are raced.
    chooser: Option<EngineChooser>,
    target: u64,
}

impl Simulation {
    /// A simulation that uses every core and up to 2,048 MB.
    pub fn new(world: World) -> Self {
        Self::with_options(world, Options::default())
    }

    /// A simulation with a choice of engine, threads and memory.
    pub fn with_options(world: World, options: Options) -> Self {
        Self {
            method: Method::of(&world.rule, options),
            world,
            options,
            running: None,
            direct: None,
            hashlife: None,
            halted: None,
            chooser: None,
            target: 0,
        }
    }

    /// Carries on from another world, such as this one with an edit.
    pub fn set_world(&mut self, world: World) {
        if world.rule == self.world.rule {
            self.world = world;
            self.running = None;
            self.direct = None;
            self.halted = None;
            self.chooser = None;
        } else {
            *self = Self::with_options(world, self.options);
        }
    }

    /// The generation that has been reached.
    pub fn generation(&self) -> u64 {
        match (self.running, &self.direct, &self.hashlife) {
            (Some(EngineKind::Direct), Some(engine), _) => engine.generation(),
            (Some(EngineKind::HashLife), _, Some(engine)) => engine.generation(),
            _ => self.world.generation,
        }
    }

    /// The world as it is now.
    pub fn world(&mut self) -> World {
        self.snapshot(&Cancel::never()).expect("nothing can cancel it")
    }

    /// The world as it is now, which for a large one takes a while to put together.
    pub fn snapshot(&mut self, cancel: &Cancel) -> Result<World, Cancelled> {
        let generation = self.generation();
        if generation != self.world.generation {
            // The budget has room for one snapshot, so the old one goes first.
            self.world.pattern = Pattern::default();
            self.world.pattern = self.engine().snapshot(cancel)?;
            self.world.ends_in_empty_row = self.engine().ends_in_empty_row();
            self.world.generation = generation;
        }
        Ok(self.world.clone())
    }

    /// How many cells there are now. The direct engine counts them far faster than it lists them.
    pub fn population(&mut self, cancel: &Cancel) -> Result<u128, Cancelled> {
        match self.running {
            Some(_) => self.engine().population(cancel),
            None => Ok(self.world.pattern.population()),
        }
    }

    /// How many cells there are now, and their bounds, if the engine knows without a snapshot.
    ///
    /// Only that for rules of one row does, whose snapshot takes far longer than its run.
    pub fn outline(&self) -> Option<(u128, Option<Rect>)> {
        self.direct.as_ref()?.outline()
    }

    /// The blocks that have cells in an area or near it, with their top-left cells, in no set order.
    ///
    /// Only the direct engine has them at hand, and only for a rule of two states. This takes time
    /// for all of its world, but far less than a snapshot.
    pub fn peek(&self, area: Rect) -> Option<Vec<(Point, Block)>> {
        self.direct.as_ref()?.peek(area)
    }

    /// The memory that HashLife holds, which grows with every square that is new to it.
    pub fn hashlife_bytes(&self) -> usize {
        self.hashlife.as_ref().map_or(0, |hashlife| hashlife.bytes())
    }

    /// Works toward a generation for about so long. Calling it again loses nothing.
    fn run_slice(&mut self, target: u64, time: Duration, cancel: &Cancel) -> Result<(), Stop> {
        let deadline = Instant::now() + time;
        if self.target != target {
            self.target = target;
            if let Some(chooser) = &mut self.chooser {
                chooser.start_run();
            }
        }
        while self.generation() < target {
            let (kind, turn) = self.choose(target);
            let end_of_turn = turn.map_or(deadline, |turn| deadline.min(Instant::now() + turn));
            match self.take_turn(kind, target, end_of_turn, cancel) {
                Err(Stop::Halted(Halt::MemoryBudget { .. }))
                    if self.chooser.is_some() && self.halted.is_none() =>
                {
                    self.halted = Some(kind);
                }
                outcome => outcome?,
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// The engine to run, and for how long if that is limited.
    fn choose(&mut self, target: u64) -> (EngineKind, Option<Duration>) {
        if !self.method.has_hashlife() || !self.world.topology.is_infinite() {
            return (EngineKind::Direct, None);
        }
        match (self.options.choice, self.halted) {
            (Choice::Direct, _) | (_, Some(EngineKind::HashLife)) => (EngineKind::Direct, None),
            (Choice::HashLife, _) | (_, Some(EngineKind::Direct)) => (EngineKind::HashLife, None),
            (Choice::Auto, _) => {
                let remaining = target - self.generation();
                let is_running = self.running == Some(EngineKind::HashLife);
                let chooser = self.chooser.get_or_insert_with(|| match self.method {
                    Method::States(_) => EngineChooser::for_many_states(&self.world.pattern),
                    _ => EngineChooser::new(&self.world.pattern),
                });
                match chooser.hashlife_turn(remaining, is_running) {
                    Some(turn) => (EngineKind::HashLife, Some(turn)),
                    None => (EngineKind::Direct, Some(DIRECT_TURN)),
                }
            }
        }
    }

    fn take_turn(
        &mut self,
        kind: EngineKind,
        target: u64,
        deadline: Instant,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        if self.running != Some(kind) {
            self.switch_to(kind, cancel)?;
        }
        let engine = self.engine();
        let started = Instant::now();
        let from = engine.generation();
        let outcome = engine.advance(target, deadline, cancel);
        let done = engine.generation() - from;
        if let Some(chooser) = &mut self.chooser {
            match kind {
                EngineKind::Direct => chooser.record_direct(done, started.elapsed()),
                EngineKind::HashLife => chooser.record_hashlife(done, started.elapsed()),
            }
        }
        outcome
    }

    /// Hands the present cells to another engine.
    fn switch_to(&mut self, kind: EngineKind, cancel: &Cancel) -> Result<(), Stop> {
        self.snapshot(cancel)?;
        self.running = None;
        self.direct = None;
        if kind == EngineKind::HashLife {
            // One that fails to load is dropped, which frees what it had taken in.
            let hashlife = self.hashlife.take().or_else(|| self.method.hashlife(self.options));
            let mut hashlife = hashlife.expect("it is chosen only for a method that has it");
            hashlife.load(&self.world, cancel)?;
            self.hashlife = Some(hashlife);
        } else {
            // The two share one budget, and the engine that runs has first claim on it.
            self.hashlife.take_if(|hashlife| hashlife.bytes() > self.options.spare_bytes());
            self.direct = Some(self.method.direct_engine(&self.world, self.options, cancel)?);
        }
        self.running = Some(kind);
        Ok(())
    }

    /// The engine that is running, which there must be.
    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.direct {
            Some(direct) => &mut **direct,
            None => self.hashlife.as_deref_mut().expect("an engine is running"),
        }
    }
}

/// How long an engine works before it returns to its caller.
const SLICE: Duration = Duration::from_millis(20);

/// Why a run ended short of its target. The last whole generation is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// Its [`Cancel`] was set.
    #[error("the run was cancelled")]
    Cancelled,
    /// It met a limit.
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl Worded for Stop {
    fn message(&self) -> Message {
        match self {
            Self::Cancelled => message!("the run was cancelled"),
            Self::Halted(halt) => halt.message(),
        }
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Simulation {
    /// Runs so many more generations.
    pub fn advance(&mut self, generations: u64) -> Result<(), Halt> {
        let target = self.generation().checked_add(generations).ok_or(Halt::GenerationLimit)?;
        match self.run_until(target, &Cancel::never(), |_| ControlFlow::Continue(())) {
            Err(Stop::Halted(halt)) => Err(halt),
            Ok(()) | Err(Stop::Cancelled) => Ok(()),
        }
    }

    /// Runs to a generation, and gives the world there. One that has been passed gives the present.
    pub fn run_to(&mut self, target: u64, cancel: &Cancel) -> Result<World, Stop> {
        self.run_until(target, cancel, |_| ControlFlow::Continue(()))?;
        Ok(self.snapshot(cancel)?)
    }

    /// Runs so many more generations, and gives the world there.
    pub fn run_for(&mut self, generations: u64, cancel: &Cancel) -> Result<World, Stop> {
        let target = self.generation().checked_add(generations).ok_or(Halt::GenerationLimit)?;
        self.run_to(target, cancel)
    }

    /// Takes up another world, and gives it so many generations on.
    pub fn run_from(
        &mut self,
        world: &World,
        generations: u64,
        cancel: &Cancel,
    ) -> Result<World, Stop> {
        self.set_world(world.clone());
        self.run_for(generations, cancel)
    }

    /// Runs to a generation, or until `on_the_way`, which is called between slices, breaks.
    pub fn run_until(
        &mut self,
        target: u64,
        cancel: &Cancel,
        mut on_the_way: impl FnMut(&mut Self) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        while self.generation() < target {
            cancel.check()?;
            self.run_slice(target, SLICE, cancel)?;
            if self.generation() < target && on_the_way(self).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The first generation up to `last` at which some worlds, run side by side, pass a test.
    ///
    /// It is found by bisection, so they must pass at `last`, and keep passing once they do.
    pub fn first_passing<const N: usize>(
        &mut self,
        mut worlds: [World; N],
        mut last: u64,
        cancel: &Cancel,
        passes: impl Fn(&[World; N]) -> bool,
    ) -> Result<[World; N], Stop> {
        if passes(&worlds) {
            return Ok(worlds);
        }
        loop {
            let stride = ((last - worlds[0].generation) / 2).max(1);
            let mut later = worlds.clone();
            for world in &mut later {
                *world = self.run_from(world, stride, cancel)?;
            }
            if later[0].generation == last || (stride == 1 && passes(&later)) {
                return Ok(later);
            } else if passes(&later) {
                last = later[0].generation;
            } else {
                worlds = later;
            }
        }
    }
}

/// Runs through a history again, taking up each of the user's edits on reaching it.
pub struct Replay<'a> {
    simulation: Simulation,
    edits_ahead: &'a [World],
}

impl<'a> Replay<'a> {
    /// The edits ascend by generation, and none comes before `start`.
    pub fn new(start: &World, edits: &'a [World], options: Options) -> Self {
        Self { simulation: Simulation::with_options(start.clone(), options), edits_ahead: edits }
    }

    /// Each call must ask for a generation no earlier than the last did.
    pub fn population_at(&mut self, generation: u64, cancel: &Cancel) -> Result<u128, Stop> {
        let reached = self.edits_ahead.partition_point(|edit| edit.generation <= generation);
        let (passed, ahead) = self.edits_ahead.split_at(reached);
        if let Some(edit) = passed.last() {
            self.simulation.set_world(edit.clone());
        }
        self.edits_ahead = ahead;
        Ok(self.simulation.run_to(generation, cancel)?.population())
    }
}
