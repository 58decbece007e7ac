//! Runs worlds forward.

mod direct;
mod hashlife;
mod kernel;
mod options;
mod referee;
mod run;

pub use options::{Choice, DEFAULT_MEMORY_MB, Options};
pub use run::{Replay, Stop};

use crate::message::{Message, Worded, message};
use crate::pattern::Pattern;
use crate::world::World;
use direct::Direct;
use hashlife::HashLife;
use kernel::Kernel;
use referee::Referee;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long the direct engine runs before the choice of engine is looked at again.
const DIRECT_TURN: Duration = Duration::from_millis(20);

/// Why a simulation could go no further. Its last whole generation is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Halt {
    /// The pattern needs more memory than it is allowed.
    #[non_exhaustive]
    MemoryBudget {
        /// The budget.
        megabytes: usize,
    },
    /// A cell was about to go 2⁵⁸ cells from the origin.
    CoordinateLimit,
    /// The generation would not fit in 64 bits.
    GenerationLimit,
}

impl Worded for Halt {
    fn message(&self) -> Message {
        match self {
            Self::MemoryBudget { megabytes } => {
                message!("the pattern needs more than the memory budget of {0} MB", megabytes)
            }
            Self::CoordinateLimit => {
                message!("the pattern has reached the coordinate limit, 2^58 cells from the origin")
            }
            Self::GenerationLimit => message!("generations are counted no further than 2^64 - 1"),
        }
    }
}

trait Engine {
    fn generation(&self) -> u64;
    /// Works toward a later generation, and returns at a whole one soon after the deadline.
    fn advance(&mut self, target: u64, deadline: Instant) -> Result<(), Halt>;
    fn snapshot(&mut self) -> Pattern;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Direct,
    HashLife,
}

/// A world in motion. It picks whichever engine is faster, and changes its mind as it goes.
pub struct Simulation {
    /// The latest snapshot, which is behind the running engine after it advances.
    world: World,
    options: Options,
    kernel: Arc<Kernel>,
    /// The engine that has the present cells, if either has been given them.
    running: Option<Kind>,
    direct: Option<Direct>,
    /// Kept while the direct engine runs, for the sake of what it has learned.
    hashlife: Option<HashLife>,
    /// An engine that has run out of memory on these cells.
    halted: Option<Kind>,
    referee: Option<Referee>,
    target: u64,
}

impl Simulation {
    /// A simulation that uses every core and up to 2,048 MB.
    pub fn new(world: World) -> Self {
        Self::with_options(world, Options::default())
    }

    pub(crate) fn with_options(world: World, options: Options) -> Self {
        let kernel = Arc::new(Kernel::new(world.rule, options.level));
        let (running, direct, hashlife, halted, referee) = (None, None, None, None, None);
        Self { world, options, kernel, running, direct, hashlife, halted, referee, target: 0 }
    }

    /// Carries on from another world, such as this one with an edit.
    pub(crate) fn set_world(&mut self, world: World) {
        if world.rule == self.world.rule {
            self.world = world;
            (self.running, self.direct, self.halted, self.referee) = (None, None, None, None);
        } else {
            *self = Self::with_options(world, self.options);
        }
    }

    /// The generation that has been reached.
    pub fn generation(&self) -> u64 {
        match (self.running, &self.direct, &self.hashlife) {
            (Some(Kind::Direct), Some(direct), _) => direct.generation(),
            (Some(Kind::HashLife), _, Some(hashlife)) => hashlife.generation(),
            _ => self.world.generation,
        }
    }

    /// The world as it is now.
    pub fn world(&mut self) -> World {
        let generation = self.generation();
        if generation != self.world.generation
            && let Some(engine) = self.engine()
        {
            self.world.pattern = engine.snapshot();
            self.world.generation = generation;
        }
        self.world.clone()
    }

    /// Runs so many more generations.
    pub fn advance(&mut self, generations: u64) -> Result<(), Halt> {
        let target = self.generation().checked_add(generations).ok_or(Halt::GenerationLimit)?;
        while self.generation() < target {
            self.work_toward(target, Duration::from_secs(1))?;
        }
        Ok(())
    }

    /// Works toward a generation for about so long. Calling it again loses nothing.
    pub(crate) fn work_toward(&mut self, target: u64, time: Duration) -> Result<(), Halt> {
        let deadline = Instant::now() + time;
        if std::mem::replace(&mut self.target, target) != target {
            self.referee.iter_mut().for_each(Referee::start_run);
        }
        while self.generation() < target {
            let (kind, turn) = self.choose(target);
            match self.take_turn(
                kind,
                target,
                turn.map_or(deadline, |turn| deadline.min(Instant::now() + turn)),
            ) {
                Err(Halt::MemoryBudget { .. }) if self.is_racing() && self.halted.is_none() => {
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

    fn is_racing(&self) -> bool {
        self.options.choice == Choice::Auto && self.world.topology.is_infinite()
    }

    /// The engine to run, and for how long if that is limited.
    fn choose(&mut self, target: u64) -> (Kind, Option<Duration>) {
        match self.halted {
            Some(Kind::Direct) => return (Kind::HashLife, None),
            Some(Kind::HashLife) => return (Kind::Direct, None),
            None if self.is_racing() => {}
            None if self.options.choice == Choice::HashLife
                && self.world.topology.is_infinite() =>
            {
                return (Kind::HashLife, None);
            }
            None => return (Kind::Direct, None),
        }
        let remaining = target - self.generation();
        let referee = self.referee.get_or_insert_with(|| Referee::new(&self.world.pattern));
        match referee.hashlife_turn(remaining, self.running == Some(Kind::HashLife)) {
            Some(turn) => (Kind::HashLife, Some(turn)),
            None => (Kind::Direct, Some(DIRECT_TURN)),
        }
    }

    fn take_turn(&mut self, kind: Kind, target: u64, deadline: Instant) -> Result<(), Halt> {
        if self.running != Some(kind) {
            self.hand_over(kind)?;
        }
        let (started, from) = (Instant::now(), self.generation());
        let outcome = self.engine().map_or(Ok(()), |engine| engine.advance(target, deadline));
        let done = self.generation() - from;
        match (&mut self.referee, kind) {
            (Some(referee), Kind::Direct) => referee.record_direct(done, started.elapsed()),
            (Some(referee), Kind::HashLife) => referee.record_hashlife(done, started.elapsed()),
            (None, _) => {}
        }
        outcome
    }

    fn hand_over(&mut self, kind: Kind) -> Result<(), Halt> {
        let world = self.world();
        (self.running, self.direct) = (None, None);
        match (kind, &mut self.hashlife) {
            (Kind::Direct, _) => {
                // The two share one budget, and the engine that runs has first claim on it.
                let spare = self.options.memory_bytes() / 8;
                self.hashlife.take_if(|hashlife| hashlife.bytes() > spare);
                self.direct = Some(Direct::new(&world, self.kernel.clone(), self.options)?);
            }
            (Kind::HashLife, Some(hashlife)) => hashlife.load(&world),
            (Kind::HashLife, None) => {
                self.hashlife = Some(HashLife::new(&world, self.kernel.clone(), self.options));
            }
        }
        self.running = Some(kind);
        Ok(())
    }

    fn engine(&mut self) -> Option<&mut dyn Engine> {
        match self.running? {
            Kind::Direct => Some(self.direct.as_mut()?),
            Kind::HashLife => Some(self.hashlife.as_mut()?),
        }
    }
}

#[cfg(test)]
mod tests;
