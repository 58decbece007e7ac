//! What will become of a world, and exactly when.

use super::catalogue::{Body, Catalogue};
use super::cycle::{least_motion, motion_on_grid, shift_between};
use super::identity::{Identity, Kind};
use super::orbit::{Motion, lcm};
use super::paths::keep_pace;
use super::runner::Runner;
use super::settle::{Ending, Limits, dissect, settle};
use super::stepper::{Cell, Stepper};
use super::tally::{Tally, tally};
use super::watch::Watch;
use crate::geometry::{Point, Surface};
use crate::job::Cancel;
use crate::world::World;
use rustc_hash::FxHashMap;
use std::time::Duration;

const HORIZON: u64 = 50_000;
/// How long to look for an ending. Finding its exact generation may take a few times as long.
const PATIENCE: Duration = Duration::from_secs(2);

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
    },
    /// No ending was seen up to generation `after`: the present one if it is too large to run.
    StillChanging {
        after: u64,
    },
}

pub fn forecast(world: &World, cancel: &Cancel) -> Option<Forecast> {
    let (watch, runner) = (Watch::new(cancel), Runner::new(world));
    let mut forecaster =
        Forecaster { start: world, runner, catalogue: Catalogue::new(world.rule), watch };
    let forecast = if world.pattern.is_empty() { Forecast::Empty } else { forecaster.forecast() };
    watch.check().map(|()| forecast)
}

struct Forecaster<'a> {
    start: &'a World,
    runner: Runner,
    catalogue: Catalogue,
    watch: Watch<'a>,
}

fn repeats(Motion { period, displacement }: Motion) -> Forecast {
    Forecast::Repeats { period, displacement }
}

impl Forecaster<'_> {
    fn forecast(&mut self) -> Forecast {
        let (start, topology) = (self.start, self.start.topology);
        // Only a plain round world looks the same from everywhere, so that a ship flies on as it began.
        if topology.surface() == Surface::Torus
            && let Some(motion) = motion_on_grid(&mut self.runner, start, self.watch)
        {
            return repeats(motion);
        }
        let (catalogue, watch) = (Some(&mut self.catalogue), self.watch.lasting(PATIENCE));
        let (last, ending) = settle(&mut self.runner, catalogue, start, Limits::PROMPT, watch);
        let forecast = match ending {
            Ending::Recurs { span } => self.recurring(&last, span),
            Ending::Scatters(sighting) => self.scattering(&last, &sighting.bodies),
            Ending::Unsettled => None,
        };
        let after = last.generation.min(start.generation.saturating_add(HORIZON));
        forecast.unwrap_or(Forecast::StillChanging { after })
    }

    fn recurring(&mut self, last: &World, span: u64) -> Option<Forecast> {
        let (start, watch) = (self.start, self.watch);
        let motion = least_motion(&mut self.runner, last, span, watch)?;
        let pair = [start.clone(), self.runner.run_from(start, motion.period, watch)?];
        let is_periodic = |[now, later]: &[World; 2]| shift_between(now, later).is_some();
        let [first, _] = self.runner.first_passing(pair, last.generation, watch, is_periodic)?;
        let generation = first.generation;
        Some(if last.pattern.is_empty() {
            Forecast::DiesOut { generation }
        } else if generation == start.generation {
            repeats(motion)
        } else if motion.is_moving() {
            let sighting = dissect(&mut self.catalogue, last, motion.period, Limits::PROMPT, watch);
            let sighting = sighting.filter(|sighting| sighting.loose.is_empty());
            let as_one = || Forecast::Settles {
                generation,
                period: 1,
                escaping: tally([&Identity::uncoded(motion)]),
            };
            sighting.map_or_else(as_one, |sighting| settles(generation, &sighting.bodies))
        } else {
            Forecast::Settles { generation, period: motion.period, escaping: Vec::new() }
        })
    }

    /// The world has settled once it is what its final bodies would be, had they always been there.
    fn scattering(&mut self, last: &World, bodies: &[Body]) -> Option<Forecast> {
        let (start, watch) = (self.start, self.watch);
        let past = Past::new(&self.catalogue.stepper, last, bodies, watch)?;
        let matches = |[world]: &[World; 1]| past.matches(world);
        let [mut world] =
            self.runner.first_passing([start.clone()], last.generation, watch, matches)?;
        // A ship may yet strike a spark off something that it passes, and leave no trace of it.
        let (mut generation, brief) = (world.generation, watch.lasting(PATIENCE));
        self.runner.load(&world);
        while world.generation < last.generation
            && let Some(next) = self.runner.run(1, brief)
        {
            world = next;
            if !past.matches(&world) {
                generation = world.generation + 1;
            }
        }
        Some(match common_motion(bodies) {
            Some(motion) if generation == start.generation => repeats(motion),
            _ => settles(generation, bodies),
        })
    }
}

fn settles(generation: u64, bodies: &[Body]) -> Forecast {
    let (ships, rest): (Vec<_>, Vec<_>) =
        bodies.iter().flat_map(Body::identities).partition(|object| object.kind == Kind::Spaceship);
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
    fn new(stepper: &Stepper, world: &World, bodies: &[Body], watch: Watch) -> Option<Self> {
        let mut classes = FxHashMap::<Motion, Vec<Vec<Cell>>>::default();
        for body in bodies {
            let orbit = &body.shape.orbit;
            let mut cells: Vec<Cell> = body.place(&orbit.phase, world.topology).collect();
            cells.sort_unstable();
            let blank = || vec![Vec::new(); orbit.motion.period as usize];
            let phases = classes.entry(orbit.motion).or_insert_with(blank);
            for (generation, phase) in (world.generation % 2..).zip(phases) {
                watch.check()?;
                phase.extend_from_slice(&cells);
                cells = stepper.step(&cells, world.topology, generation);
            }
        }
        Some(Self { generation: world.generation, phases: classes.into_iter().collect() })
    }

    fn matches(&self, world: &World) -> bool {
        let ago = self.generation - world.generation;
        let then = self.phases.iter().map(|(motion, phases)| {
            let periods = ago.div_ceil(motion.period);
            (&phases[(periods * motion.period - ago) as usize], motion.travel(periods))
        });
        let is_there = |cell: &Cell, travel: Point| {
            let place = world.topology.resolve(cell.point() - travel);
            place.is_some_and(|place| world.pattern.state(place) == cell.state)
        };
        then.clone().map(|(cells, _)| cells.len() as u128).sum::<u128>()
            == world.pattern.population()
            && then
                .into_iter()
                .all(|(cells, travel)| cells.iter().all(|cell| is_there(cell, travel)))
    }
}
