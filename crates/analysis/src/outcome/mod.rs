//! The one analysis of how a world ends. Each submodule is a view of it.
//!
//! The `Analyser` first makes a `Run`, which shows that a world has settled by some generation.
//! Finding the exact one costs as much again or more, so that is a second step, which a census skips.

pub mod census;
pub mod creature;
pub mod forecast;
pub mod identify;
pub mod rule_range;
pub mod solo;
pub mod thorough;

use crate::emitter::Emitter;
use crate::objects::{
    Body, Cell, Decomposition, Identity, MAX_CODED_CELLS, Stepper, Tally, TrackLimits, cells_of,
    keep_pace, orbit, tally, unfolded,
};
use crate::run::{Motion, STRIDE, StepCost, common_period, least_motion, shift_between};
use crate::settle::{Analyser, FIRST_TRIAL, Run};
use lifeforms_core::{Cancel, Point, Surface, Topology, World};
use rustc_hash::FxHashMap;

/// The work of comparing one cell with where it should be.
const COMPARING_COST: u64 = 40;
/// How many cells may be stepped to see whether those on a grid would repeat in the plane.
const MAX_PLANE_CELLS: usize = 300_000;
const MAX_PLANE_PERIOD: usize = 2048;

/// How a world ends. Every generation here is on the world's own count, not measured from now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// There are no cells to begin with.
    Empty,
    /// It is a still life, an oscillator or a spaceship already.
    Repeats(Identity),
    /// In time it has no cells.
    DiesOut {
        /// The first with none.
        generation: u64,
    },
    /// In time it is nothing but objects that never meet.
    Settles {
        /// The first from which that is so.
        generation: u64,
        /// The whole as one object if it keeps together, and otherwise whatever the ships leave.
        remainder: Option<Identity>,
        /// The ships that leave, commonest first.
        escaping: Vec<Tally>,
    },
    /// It is a gun, a rake or a puffer, or turns into one.
    Emits(Box<Emitter>),
    /// It is one, but on this grid it works only for a while.
    BreaksDown {
        /// What it is while it works.
        identity: Identity,
        /// It works until this generation, or a little later.
        after: u64,
        /// What follows.
        ending: Box<Ending>,
    },
    /// No ending was seen within the budget.
    Unknown {
        /// How far it was run: the present generation if it is too large to run.
        after: u64,
    },
}

impl Ending {
    /// What is still ahead at a generation: once an emitter has broken down, only what follows.
    pub fn as_of(&self, generation: u64) -> &Self {
        match self {
            Self::BreaksDown { after, ending, .. } if *after <= generation => ending,
            _ => self,
        }
    }

    /// Whether the world is nothing but periodic objects by a generation.
    pub fn has_settled_by(&self, now: u64) -> bool {
        match *self.as_of(now) {
            Self::Repeats(_) => true,
            Self::Settles { generation, .. } => generation <= now,
            _ => false,
        }
    }

    /// The generation at which a world that was analysed at `start` settles or dies out.
    pub fn lifespan(&self, start: u64) -> Option<u64> {
        match *self {
            Self::Empty | Self::Repeats(_) => Some(start),
            Self::DiesOut { generation } | Self::Settles { generation, .. } => Some(generation),
            Self::Emits(_) | Self::BreaksDown { .. } | Self::Unknown { .. } => None,
        }
    }

    /// What kind of object the world is, or why it is none, as JSON and Python have it.
    pub fn kind_code(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Unknown { .. } => "unknown",
            _ => self.identity().map_or("not periodic", |identity| identity.kind.code()),
        }
    }

    /// What the world is, if it is one object or turns into an emitter.
    pub fn identity(&self) -> Option<&Identity> {
        match self {
            Self::Repeats(identity) | Self::BreaksDown { identity, .. } => Some(identity),
            Self::Emits(emitter) => Some(&emitter.identity),
            _ => None,
        }
    }
}

impl Analyser {
    /// Both steps: how a world ends, and exactly when.
    pub fn ending(&mut self, start: &World, cancel: &Cancel) -> Ending {
        if let Some(row) = start.newest_row_alone() {
            return self.ending_of_row(&row, cancel);
        }
        if start.pattern().is_empty() {
            return Ending::Empty;
        }
        // Only a round world looks the same from everywhere, so that a ship flies on as it began.
        if start.topology().surface() == Surface::Torus
            && let Some(motion) = self.motion_on_grid(start, cancel)
        {
            return Ending::Repeats(Identity::uncoded(start.rule(), motion));
        }
        match self.run_watching_growth(start, cancel) {
            (_, Some(emitter)) => Ending::Emits(Box::new(emitter)),
            (run, None) => self.ending_of(&run, cancel),
        }
    }

    /// A picture of rows only grows, so its ending is taken to be that of its newest row.
    fn ending_of_row(&mut self, row: &World, cancel: &Cancel) -> Ending {
        if row.has_died_out() {
            return Ending::Empty;
        }
        let run = self.run(row, cancel, |_, _| false);
        self.ending_of(&run, cancel)
    }

    fn ending_of(&mut self, run: &Run, cancel: &Cancel) -> Ending {
        let ending = match (run.span, &run.parts) {
            (Some(span), _) => self.ending_of_cycle(run, span, cancel),
            (_, Some(parts)) => self.ending_of_bodies(run, &parts.bodies, cancel),
            _ => None,
        };
        ending.unwrap_or(Ending::Unknown { after: run.last.generation() })
    }

    fn ending_of_cycle(&mut self, run: &Run, span: u64, cancel: &Cancel) -> Option<Ending> {
        let motion = least_motion(&mut self.simulation, &run.last, span, cancel)?;
        let generation = self.start_of_cycle(run, motion.period, cancel)?;
        let whole = Identity::uncoded(run.start.rule(), motion);
        if run.last.has_died_out() {
            return Some(Ending::DiesOut { generation });
        } else if generation == run.start.generation() {
            return Some(Ending::Repeats(whole));
        }
        let mut escaping = Vec::new();
        if motion.is_moving() {
            escaping = match self.parts_of_cycle(&run.last, motion.period, cancel) {
                Some(parts) if parts.loose.is_empty() => {
                    tally(parts.identities().filter(|it| it.is_moving()))
                }
                _ => tally([&whole]),
            };
        }
        Some(Ending::Settles { generation, remainder: Some(whole), escaping })
    }

    /// The first generation of a run that comes back after `span`.
    pub fn start_of_cycle(&mut self, run: &Run, span: u64, cancel: &Cancel) -> Option<u64> {
        let pair = [run.start.clone(), self.simulation.run_from(&run.start, span, cancel).ok()?];
        let recurs = |[now, later]: &[World; 2]| shift_between(now, later).is_some();
        let [first, _] =
            self.simulation.first_passing(pair, run.last.generation(), cancel, recurs).ok()?;
        Some(first.generation())
    }

    /// The world has settled once it is what its final bodies would be, had they always been there.
    fn ending_of_bodies(&mut self, run: &Run, bodies: &[Body], cancel: &Cancel) -> Option<Ending> {
        let Run { start, last, .. } = run;
        let past = BodyPhases::new(&self.catalogue.as_ref()?.stepper, last, bodies, cancel)?;
        let matches = |[world]: &[World; 1]| past.matches(world);
        let simulation = &mut self.simulation;
        let [first] =
            simulation.first_passing([start.clone()], last.generation(), cancel, matches).ok()?;
        // A ship may yet strike a spark off something that it passes, and leave no trace of it.
        let cost = last.pattern().population().max(1) as u64
            * (COMPARING_COST + StepCost::of(last).for_node);
        let affordable = first.generation().saturating_add(self.budget.work / cost);
        let mut generation = first.generation();
        simulation.set_world(first);
        while simulation.generation() < last.generation().min(affordable) {
            let world = simulation.run_for(1, cancel).ok()?;
            if !past.matches(&world) {
                generation = world.generation() + 1;
            }
        }

        let (ships, rest): (Vec<_>, Vec<_>) =
            bodies.iter().flat_map(Body::identities).partition(|it| it.is_moving());
        let identity = |motion| Identity::uncoded(start.rule(), motion);
        let remainder = match common_motion(bodies) {
            Some(whole) if generation == start.generation() => {
                return Some(Ending::Repeats(identity(whole)));
            }
            None if !rest.is_empty() => {
                let period = common_period(rest.iter().map(|it| it.period));
                Some(Motion { period, displacement: Point::default() })
            }
            whole => whole,
        };
        let remainder = remainder.map(identity);
        Some(Ending::Settles { generation, remainder, escaping: tally(ships) })
    }

    /// What is in the last world of a run that has settled, if it is small enough to take apart.
    pub fn take_parts(&mut self, run: &mut Run, cancel: &Cancel) -> Option<Decomposition> {
        let Some(mut span) = run.span else { return run.parts.take() };
        // A ship on a round world is tracked for whole spans, which may be many times its lap.
        if span > STRIDE
            && run.last.topology().is_finite()
            && let Some(motion) = least_motion(&mut self.simulation, &run.last, span, cancel)
        {
            span = motion.period.max(STRIDE);
        }
        self.parts_of_cycle(&run.last, span, cancel)
    }

    /// What is in a world that comes back after `span` generations.
    fn parts_of_cycle(
        &mut self,
        world: &World,
        span: u64,
        cancel: &Cancel,
    ) -> Option<Decomposition> {
        let max_cells = self.budget.tracked_cells;
        if world.topology().is_infinite() {
            let brief = self.track(world, TrackLimits::new(2 * FIRST_TRIAL, max_cells), cancel)?;
            if brief.is_final {
                return Some(brief);
            }
            // Recognising the whole takes one period, where the tracker would wait for every glider
            // in a long stream to arrive.
            let cells = cells_of(world.pattern());
            let limit = span.min((max_cells / cells.len()) as u64);
            let catalogue = self.catalogue.as_mut()?;
            let whole =
                catalogue.recognise(cells, world.topology(), world.generation(), limit, cancel);
            if let Some(body) = whole {
                let bodies = vec![body];
                return Some(Decomposition { bodies, is_final: true, ..Default::default() });
            }
        }
        self.track(world, TrackLimits::new(4 * span + 4, max_cells), cancel)
    }

    /// The motion that the cells of a grid would have in the plane, if they keep it for a period.
    ///
    /// This is what makes a glider on a round world a spaceship, not an oscillator of long period.
    fn motion_on_grid(&mut self, world: &World, cancel: &Cancel) -> Option<Motion> {
        let stepper = &self.catalogue.as_ref()?.stepper;
        let cells = laid_out(world)?;
        let limit = MAX_PLANE_CELLS.checked_div(cells.len())?.min(MAX_PLANE_PERIOD) as u64;
        let orbit = orbit(stepper, Topology::INFINITE, &cells, world.generation(), limit, cancel)?;
        let later = self.simulation.run_from(world, orbit.motion.period, cancel).ok()?;
        let has_arrived = |cell: &Cell| cell.is_in(&later, orbit.motion.displacement);
        let is_alike = orbit.phase == cells && later.pattern().population() == cells.len() as u128;
        (is_alike && cells.iter().all(has_arrived)).then_some(orbit.motion)
    }
}

/// The cells of a world laid out in the plane, unless there are too many to have an apgcode.
fn laid_out(world: &World) -> Option<Vec<Cell>> {
    let is_small = world.pattern().population() <= MAX_CODED_CELLS as u128;
    is_small.then(|| unfolded(world.topology(), cells_of(world.pattern())))
}

/// The motion of all the bodies together, if they have one.
fn common_motion(bodies: &[Body]) -> Option<Motion> {
    let period = common_period(bodies.iter().map(|body| body.motion().period));
    let first = bodies.first().filter(|_| keep_pace(bodies) && period <= u32::MAX.into())?.motion();
    Some(Motion { period, displacement: first.travel(period / first.period) })
}

/// Periodic bodies, run backward from one generation as if nothing had made them.
struct BodyPhases {
    generation: u64,
    /// Every phase of all the bodies that share a motion.
    phases: Vec<(Motion, Vec<Vec<Cell>>)>,
}

impl BodyPhases {
    fn new(stepper: &Stepper, world: &World, bodies: &[Body], cancel: &Cancel) -> Option<Self> {
        let mut classes = FxHashMap::<Motion, Vec<Vec<Cell>>>::default();
        for body in bodies {
            let orbit = &body.shape.orbit;
            let mut cells: Vec<Cell> = body.place(&orbit.phase, world.topology()).collect();
            cells.sort_unstable();
            let blank = || vec![Vec::new(); orbit.motion.period as usize];
            let phases = classes.entry(orbit.motion).or_insert_with(blank);
            for (generation, phase) in (world.generation() % 2..).zip(phases) {
                cancel.check().ok()?;
                phase.extend_from_slice(&cells);
                cells = stepper.step(&cells, world.topology(), generation);
            }
        }
        Some(Self { generation: world.generation(), phases: classes.into_iter().collect() })
    }

    fn matches(&self, world: &World) -> bool {
        let ago = self.generation - world.generation();
        let mut then = self.phases.iter().map(|(motion, phases)| {
            let periods = ago.div_ceil(motion.period);
            (&phases[(periods * motion.period - ago) as usize], motion.travel(periods))
        });
        let is_there = |cell: &Cell, travel: Point| {
            let place = world.topology().resolve(cell.point() - travel);
            place.is_some_and(|place| world.pattern().state(place) == cell.state)
        };
        let population: u128 = then.clone().map(|(cells, _)| cells.len() as u128).sum();
        population == world.pattern().population()
            && then.all(|(cells, travel)| cells.iter().all(|cell| is_there(cell, travel)))
    }
}
