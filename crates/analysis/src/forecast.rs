//! What will become of a world, and exactly when.

use crate::catalogue::{Body, Catalogue};
use crate::cell::Cell;
use crate::cost::StepCost;
use crate::cycle::{least_motion, motion_on_grid, shift_between};
use crate::emitter::{self, Lookout};
use crate::identity::{Identity, ObjectKind};
use crate::living::living;
use crate::orbit::{Motion, lcm};
use crate::paths::keep_pace;
use crate::runner::simulation_of;
use crate::settle::{Ending, Limits, decompose_recurring, settle};
use crate::stepper::Stepper;
use crate::tally::{Tally, tally};
use crate::words::heading_of;
use lifeforms_core::engine::Simulation;
use lifeforms_core::geometry::{Point, Surface};
use lifeforms_core::job::Cancel;
use lifeforms_core::world::World;
use rustc_hash::FxHashMap;

const HORIZON: u64 = 50_000;
/// The work, in the units of `Limits::work`, of comparing one cell with where it should be.
const COMPARING_COST: u64 = 40;

/// Every generation here is on the world's own count, not measured from now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forecast {
    Empty,
    DiesOut {
        generation: u64,
    },
    /// From `generation` on, ships fly off for good and what stays behind has this period.
    Settles {
        generation: u64,
        period: u64,
        escaping: Vec<Tally>,
    },
    /// It is periodic already. A still life has period 1 and no displacement.
    Repeats {
        period: u64,
        displacement: Point,
        /// The way that it moves on the screen, with each coordinate -1, 0 or 1.
        heading: Point,
    },
    /// A gun, a rake or a puffer goes on for ever. It is present now, or else it forms later.
    Emits {
        identity: Identity,
        is_present: bool,
    },
    /// One is present, but on this grid it works only until generation `after` or a little later.
    BreaksDown {
        identity: Identity,
        after: u64,
        ending: Box<Forecast>,
    },
    /// No ending was seen up to generation `after`: the present one if it is too large to run.
    Unknown {
        after: u64,
    },
}

impl Forecast {
    /// What it has to say at a generation: once an emitter has broken down, only the ending.
    pub fn as_of(&self, generation: u64) -> &Self {
        match self {
            Self::BreaksDown { after, ending, .. } if *after <= generation => ending,
            _ => self,
        }
    }

    /// Whether the world is nothing but periodic objects by a generation.
    pub fn has_settled_by(&self, now: u64) -> bool {
        match *self.as_of(now) {
            Self::Repeats { .. } => true,
            Self::Settles { generation, .. } => generation <= now,
            _ => false,
        }
    }
}

pub fn forecast(world: &World, cancel: &Cancel) -> Option<Forecast> {
    let world = &living(world);
    let ending = forecast_within(world, Limits::PROMPT, cancel)?;
    let forecast = breakdown(world, &ending, cancel).unwrap_or(ending);
    cancel.check().ok()?;
    Some(forecast)
}

/// The forecast for an emitter on a grid, which what it has made comes back to wreck.
fn breakdown(world: &World, ending: &Forecast, cancel: &Cancel) -> Option<Forecast> {
    let end = match *ending {
        Forecast::DiesOut { generation } | Forecast::Settles { generation, .. } => generation,
        Forecast::Unknown { after } => after,
        _ => return None,
    };
    let emitter = emitter::on_grid(world, cancel)?;
    let after = emitter.last_working(world, end.saturating_add(emitter.identity.period), cancel)?;
    Some(Forecast::BreaksDown {
        identity: emitter.identity,
        after,
        ending: Box::new(ending.clone()),
    })
}

pub(super) fn forecast_within(world: &World, limits: Limits, cancel: &Cancel) -> Option<Forecast> {
    let mut forecaster = Forecaster {
        limits,
        start: world,
        simulation: simulation_of(world),
        catalogue: Catalogue::new(world.rule()),
        cancel,
    };
    let forecast = if world.pattern().is_empty() { Forecast::Empty } else { forecaster.forecast() };
    cancel.check().ok()?;
    Some(forecast)
}

struct Forecaster<'a> {
    start: &'a World,
    limits: Limits,
    simulation: Simulation,
    /// Without one, a world that sends out ships is never known to have settled.
    catalogue: Option<Catalogue>,
    cancel: &'a Cancel,
}

impl Forecaster<'_> {
    fn repeats(&self, Motion { period, displacement }: Motion) -> Forecast {
        let heading = heading_of(displacement, self.start.rule().definition().tiling());
        Forecast::Repeats { period, displacement, heading }
    }

    fn forecast(&mut self) -> Forecast {
        let Self { start, cancel, .. } = *self;
        // Only a round world looks the same from everywhere, so that a ship flies on as it began.
        if start.topology().surface() == Surface::Torus
            && let Some(motion) = motion_on_grid(&mut self.simulation, start, cancel)
        {
            return self.repeats(motion);
        }
        let catalogue = self.catalogue.as_mut();
        let mut lookout = Lookout::new(start, self.limits, cancel);
        let is_enough = |now: &World| lookout.look(now);
        let (last, ending) =
            settle(&mut self.simulation, catalogue, start, self.limits, cancel, is_enough);
        let forecast = match ending {
            Ending::Recurs { span } => self.recurring(&last, span),
            Ending::Scatters(parts) => self.scattering(&last, &parts.bodies),
            Ending::Unsettled => lookout.finish().map(|emitter| Forecast::Emits {
                identity: emitter.identity,
                is_present: emitter.is_present,
            }),
        };
        let after = last.generation().min(start.generation().saturating_add(HORIZON));
        forecast.unwrap_or(Forecast::Unknown { after })
    }

    fn recurring(&mut self, last: &World, span: u64) -> Option<Forecast> {
        let Self { start, cancel, .. } = *self;
        let motion = least_motion(&mut self.simulation, last, span, cancel)?;
        let pair = [start.clone(), self.simulation.run_from(start, motion.period, cancel).ok()?];
        let is_periodic = |[now, later]: &[World; 2]| shift_between(now, later).is_some();
        let [first, _] =
            self.simulation.first_passing(pair, last.generation(), cancel, is_periodic).ok()?;
        let generation = first.generation();
        Some(if last.pattern().is_empty() {
            Forecast::DiesOut { generation }
        } else if generation == start.generation() {
            self.repeats(motion)
        } else if !motion.is_moving() {
            Forecast::Settles { generation, period: motion.period, escaping: Vec::new() }
        } else if let Some(ships) = self.ships_in(last, motion) {
            settles(generation, &ships)
        } else {
            let escaping = tally([&Identity::uncoded(start.rule(), motion)]);
            Forecast::Settles { generation, period: 1, escaping }
        })
    }

    /// The separate ships of a world that moves as a whole, if they can be told apart.
    fn ships_in(&mut self, world: &World, motion: Motion) -> Option<Vec<Body>> {
        let catalogue = self.catalogue.as_mut()?;
        let parts = decompose_recurring(catalogue, world, motion.period, self.limits, self.cancel)?;
        parts.loose.is_empty().then_some(parts.bodies)
    }

    /// The world has settled once it is what its final bodies would be, had they always been there.
    fn scattering(&mut self, last: &World, bodies: &[Body]) -> Option<Forecast> {
        let Self { start, cancel, .. } = *self;
        let past = Past::new(&self.catalogue.as_ref()?.stepper, last, bodies, cancel)?;
        let matches = |[world]: &[World; 1]| past.matches(world);
        let [first] = self
            .simulation
            .first_passing([start.clone()], last.generation(), cancel, matches)
            .ok()?;
        // A ship may yet strike a spark off something that it passes, and leave no trace of it.
        let cost = last.pattern().population().max(1) as u64
            * (COMPARING_COST + StepCost::of(last).for_node);
        let affordable = first.generation().saturating_add(self.limits.work / cost);
        let mut generation = first.generation();
        self.simulation.set_world(first);
        while self.simulation.generation() < last.generation().min(affordable) {
            let world = self.simulation.run_for(1, cancel).ok()?;
            if !past.matches(&world) {
                generation = world.generation() + 1;
            }
        }
        Some(match common_motion(bodies) {
            Some(motion) if generation == start.generation() => self.repeats(motion),
            _ => settles(generation, bodies),
        })
    }
}

fn settles(generation: u64, bodies: &[Body]) -> Forecast {
    let (ships, rest): (Vec<_>, Vec<_>) = bodies
        .iter()
        .flat_map(Body::identities)
        .partition(|object| object.kind == ObjectKind::Spaceship);
    let period = rest.iter().map(|object| object.period).fold(1, lcm);
    Forecast::Settles { generation, period, escaping: tally(ships) }
}

/// The motion of all the bodies together, if they have one.
fn common_motion(bodies: &[Body]) -> Option<Motion> {
    let period = bodies.iter().map(|body| body.motion().period).fold(1, lcm);
    let first = bodies.first().filter(|_| keep_pace(bodies) && period <= u32::MAX.into())?.motion();
    Some(Motion { period, displacement: first.travel(period / first.period) })
}

/// Periodic bodies, run backward from one generation as if nothing had made them.
struct Past {
    generation: u64,
    /// Every phase of all the bodies that share a motion.
    phases: Vec<(Motion, Vec<Vec<Cell>>)>,
}

impl Past {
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
        let then = self.phases.iter().map(|(motion, phases)| {
            let periods = ago.div_ceil(motion.period);
            (&phases[(periods * motion.period - ago) as usize], motion.travel(periods))
        });
        let is_there = |cell: &Cell, travel: Point| {
            let place = world.topology().resolve(cell.point() - travel);
            place.is_some_and(|place| world.pattern().state(place) == cell.state)
        };
        let population: u128 = then.clone().map(|(cells, _)| cells.len() as u128).sum();
        population == world.pattern().population()
            && then
                .into_iter()
                .all(|(cells, travel)| cells.iter().all(|cell| is_there(cell, travel)))
    }
}
