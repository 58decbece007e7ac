//! Runs a world, on the engine that suits it, in slices that can be cancelled.

use super::chooser::{Race, Turn, is_soup};
use super::clock::Stopwatch;
use super::{Choice, Engine, Halt, HashLifeEngine, Method, Options, hashlife};
use crate::pattern::Block;
use crate::{Cancel, Cancelled, Message, Pattern, Point, Rect, Worded, World, message};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// On a torus of fewer cells, the direct engine is too quick to be worth racing.
const MIN_RACED_AREA: u128 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineKind {
    Direct,
    HashLife,
    /// The same object as `HashLife`, with the same cache.
    Streams,
}

/// In the order of their places in the race.
const ENTRANTS: [EngineKind; 3] = [EngineKind::Direct, EngineKind::HashLife, EngineKind::Streams];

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
    /// Present while engines are raced.
    race: Option<Race>,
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
            race: None,
            target: 0,
        }
    }

    /// Carries on from another world, such as this one with an edit.
    pub fn set_world(&mut self, world: World) {
        if world.rule == self.world.rule {
            self.world = world;
            self.running = None;
            self.direct = None;
            self.race = None;
        } else {
            *self = Self::with_options(world, self.options);
        }
    }

    /// The generation that has been reached.
    pub fn generation(&self) -> u64 {
        match (self.running, &self.direct, &self.hashlife) {
            (Some(EngineKind::Direct), Some(engine), _) => engine.generation(),
            (Some(_), _, Some(engine)) => engine.generation(),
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
    /// The dense engine does, and that for rules of one row. Their snapshots are dear.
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

    /// Whether HashLife can run this world. If not, the direct engine does whatever the choice.
    pub fn can_leap(&self) -> bool {
        self.method.has_hashlife() && hashlife::takes_grid(&self.world)
    }

    /// Works toward a generation for about so long. Calling it again loses nothing.
    fn run_slice(&mut self, target: u64, time: Duration, cancel: &Cancel) -> Result<(), Stop> {
        let deadline = Instant::now() + time;
        if self.target != target {
            self.target = target;
            if let Some(race) = &mut self.race {
                race.start_run();
            }
        }
        while self.generation() < target {
            let turn = self.choose(target - self.generation(), cancel)?;
            match self.take_turn(&turn, deadline, cancel) {
                Err(Stop::Halted(Halt::MemoryBudget { .. }))
                    if self.race.as_mut().is_some_and(|race| race.withdraw(turn.place)) => {}
                outcome => outcome?,
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn choose(&mut self, remaining: u64, cancel: &Cancel) -> Result<Turn, Cancelled> {
        let is_small = self.world.topology.area().area() < MIN_RACED_AREA;
        let kind = match self.options.choice {
            Choice::Direct => EngineKind::Direct,
            Choice::Auto if is_small => EngineKind::Direct,
            _ if self.race.is_none() && !self.can_leap() => EngineKind::Direct,
            Choice::Streams if self.method.has_streams(&self.world.rule) => EngineKind::Streams,
            Choice::HashLife | Choice::Streams => EngineKind::HashLife,
            Choice::Auto => return self.choose_by_race(remaining, cancel),
        };
        Ok(Turn { place: kind as usize, time: SLICE, generations: remaining })
    }

    fn choose_by_race(&mut self, remaining: u64, cancel: &Cancel) -> Result<Turn, Cancelled> {
        let running = self.running.map(|kind| kind as usize);
        let turn = self.race().next_turn(remaining, running);
        // A torus may boil for ever, and would stall at every trial.
        let may_boil = !self.world.topology.is_infinite() && matches!(self.method, Method::Bits(_));
        let begins_trial = self.running == Some(EngineKind::Direct) && Some(turn.place) != running;
        if may_boil && begins_trial && is_soup(&self.snapshot(cancel)?.pattern) {
            self.race().put_off(turn.place, remaining);
            return Ok(self.race().next_turn(remaining, running));
        }
        Ok(turn)
    }

    /// It begins with the direct engine and HashLife. Streams are entered once some are seen.
    fn race(&mut self) -> &mut Race {
        self.race.get_or_insert_with(|| {
            let has_many_states = matches!(self.method, Method::States(_));
            let mut race = Race::new(ENTRANTS.len(), &self.world, has_many_states);
            race.enter(EngineKind::HashLife as usize, true);
            race
        })
    }

    fn take_turn(&mut self, turn: &Turn, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        let (kind, from) = (ENTRANTS[turn.place], self.generation());
        if self.race.is_none() {
            self.switch_to(kind, cancel)?;
            return self.engine().advance(from + turn.generations, deadline, cancel);
        }
        if self.running != Some(kind) {
            let (stopwatch, before) = (Stopwatch::start(), self.running);
            self.switch_to(kind, cancel)?;
            if let Some(before) = before {
                self.race().record_change(turn.place.max(before as usize), stopwatch.seconds(0));
            }
        }
        let (stopwatch, deadline) = (Stopwatch::start(), deadline.min(Instant::now() + turn.time));
        let outcome = self.engine().advance(from + turn.generations, deadline, cancel);
        let helpers = if kind == EngineKind::Direct { self.options.thread_count() } else { 0 };
        let (done, seconds) = (self.generation() - from, stopwatch.seconds(helpers));
        self.race().record(turn.place, done, seconds);
        if kind != EngineKind::Direct
            && self.method.has_streams(&self.world.rule)
            && let Some(sees_streams) = self.hashlife.as_mut().and_then(|it| it.sees_streams())
        {
            self.race().enter(EngineKind::Streams as usize, sees_streams);
        }
        outcome
    }

    /// Hands the present cells to an engine, unless it has them.
    fn switch_to(&mut self, kind: EngineKind, cancel: &Cancel) -> Result<(), Stop> {
        if self.running == Some(kind) {
            return Ok(());
        }
        let keeps_streams_apart = kind == EngineKind::Streams;
        if let (Some(_), None, Some(hashlife)) = (self.running, &self.direct, &mut self.hashlife)
            && kind != EngineKind::Direct
        {
            hashlife.keep_streams_apart(keeps_streams_apart);
            self.running = Some(kind);
            return Ok(());
        }
        self.snapshot(cancel)?;
        self.running = None;
        self.direct = None;
        if kind != EngineKind::Direct {
            // One that fails to load is dropped, which frees what it had taken in.
            let hashlife = self.hashlife.take().or_else(|| self.method.hashlife(self.options));
            let mut hashlife = hashlife.expect("it is chosen only for a method that has it");
            hashlife.load(&self.world, cancel)?;
            hashlife.keep_streams_apart(keeps_streams_apart);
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
