//! Hands a world to the engine that suits it.

use super::chooser::EngineChooser;
use super::method::Method;
use super::{Choice, Engine, Halt, HashLifeEngine, Options, Stop};
use crate::{Cancel, Cancelled, Pattern, World};
use std::time::{Duration, Instant};

/// How long the direct engine runs before the choice of engine is looked at again.
const DIRECT_TURN: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineKind {
    Direct,
    HashLife,
}

/// The engine that has the present cells.
enum Running {
    Direct(Box<dyn Engine>),
    HashLife(Box<dyn HashLifeEngine>),
}

/// Runs a world, on whichever engine is faster at the time.
pub struct Simulation {
    /// The latest snapshot. Its cells mean nothing once the running engine is past its generation.
    world: World,
    options: Options,
    method: Method,
    running: Option<Running>,
    /// Kept while it is not running, for the sake of its cache.
    idle_hashlife: Option<Box<dyn HashLifeEngine>>,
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
            idle_hashlife: None,
            halted: None,
            chooser: None,
            target: 0,
        }
    }

    /// Carries on from another world, such as this one with an edit.
    pub fn set_world(&mut self, world: World) {
        if world.rule == self.world.rule {
            self.world = world;
            self.unload();
            self.halted = None;
            self.chooser = None;
        } else {
            *self = Self::with_options(world, self.options);
        }
    }

    /// The generation that has been reached.
    pub fn generation(&self) -> u64 {
        match &self.running {
            Some(Running::Direct(engine)) => engine.generation(),
            Some(Running::HashLife(engine)) => engine.generation(),
            None => self.world.generation,
        }
    }

    /// The world as it is now.
    pub fn world(&mut self) -> World {
        self.snapshot(&Cancel::never()).expect("nothing can cancel it")
    }

    /// The world as it is now, which for a large one takes a while to put together.
    pub fn snapshot(&mut self, cancel: &Cancel) -> Result<World, Cancelled> {
        let generation = self.generation();
        if generation != self.world.generation
            && let Some(running) = &mut self.running
        {
            // The budget has room for one snapshot, so the old one goes first.
            self.world.pattern = Pattern::default();
            self.world.pattern = running.engine().snapshot(cancel)?;
            self.world.generation = generation;
        }
        Ok(self.world.clone())
    }

    /// How many cells there are now. The direct engine counts them far faster than it lists them.
    pub fn population(&mut self, cancel: &Cancel) -> Result<u128, Cancelled> {
        match &mut self.running {
            Some(running) => running.engine().population(cancel),
            None => Ok(self.world.pattern.population()),
        }
    }

    /// The memory that HashLife holds, which grows with every square that is new to it.
    pub fn hashlife_bytes(&self) -> usize {
        match &self.running {
            Some(Running::HashLife(hashlife)) => hashlife.bytes(),
            _ => self.idle_hashlife.as_ref().map_or(0, |hashlife| hashlife.bytes()),
        }
    }

    /// Works toward a generation for about so long. Calling it again loses nothing.
    pub(super) fn run_slice(
        &mut self,
        target: u64,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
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
                let is_running = self.running_kind() == Some(EngineKind::HashLife);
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
        let engine = self.engine_of_kind(kind, cancel)?;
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

    /// That engine, after handing it the present cells if another has them.
    fn engine_of_kind(
        &mut self,
        kind: EngineKind,
        cancel: &Cancel,
    ) -> Result<&mut dyn Engine, Stop> {
        if self.running_kind() != Some(kind) {
            self.snapshot(cancel)?;
            self.unload();
        }
        let running = match self.running.take() {
            Some(running) => running,
            None => self.load(kind, cancel)?,
        };
        Ok(self.running.insert(running).engine())
    }

    fn load(&mut self, kind: EngineKind, cancel: &Cancel) -> Result<Running, Stop> {
        let fresh = || self.method.hashlife(self.options);
        if kind == EngineKind::HashLife
            && let Some(mut hashlife) = self.idle_hashlife.take().or_else(fresh)
        {
            hashlife.load(&self.world, cancel)?;
            return Ok(Running::HashLife(hashlife));
        }
        // The two share one budget, and the engine that runs has first claim on it.
        let spare = self.options.spare_bytes();
        self.idle_hashlife.take_if(|hashlife| hashlife.bytes() > spare);
        Ok(Running::Direct(self.method.direct_engine(&self.world, self.options, cancel)?))
    }

    fn unload(&mut self) {
        if let Some(Running::HashLife(hashlife)) = self.running.take() {
            self.idle_hashlife = Some(hashlife);
        }
    }

    fn running_kind(&self) -> Option<EngineKind> {
        self.running.as_ref().map(|running| match running {
            Running::Direct(_) => EngineKind::Direct,
            Running::HashLife(_) => EngineKind::HashLife,
        })
    }
}

impl Running {
    fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Direct(engine) => &mut **engine,
            Self::HashLife(engine) => &mut **engine,
        }
    }
}
