//! How long, how fast and from how far a classic is best watched. All follow from its claim.

use super::Classic;
use lifeforms_core::{Cancel, Pattern, Point, Rect, Simulation, World};
use serde::Deserialize;

/// Whatever a methuselah leaves in place is back after so many generations, and no glider is.
const ASH_PERIOD: u64 = 120;
/// How many cells a puffer travels in its show.
const TRAIL_LENGTH: u64 = 180;
/// How far a gun's shots, or a puffer's smoke, are watched.
const SHOTS_REACH: i64 = 30;
/// For about how many generations an ant is watched along its road.
const ROAD_TIME: u64 = 10_000;
/// How far round a circuit part its signals are watched.
const SIGNAL_REACH: i64 = 14;
/// For how many generations the gliders that leave a circuit part are watched.
const SEEING_OFF: u64 = 40;
/// How many moments of a run are looked at to see where it goes.
const SAMPLES: u64 = 48;

/// What a classic is said to do, which the tests check. Plain numbers are generations.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[cfg_attr(not(test), expect(dead_code, reason = "only the tests need every detail"))]
pub enum Claim {
    Still,
    Repeats(u64),
    Flies { period: u64, shift: [i64; 2] },
    Fires(u64),
    Trails { period: u64, shift: [i64; 2] },
    Settles(u64),
    Vanishes(u64),
    EatsGlider(u64),
    Conducts(Conduction),
    Replicates { after: u64, copies: Vec<[i64; 2]> },
    GrowsQuadratically { from: u64 },
    Signals { period: u64, electrons: Vec<[i64; 3]> },
    Builds { from: u64, period: u64, shift: [i64; 2] },
    Spreads { after: u64, size: [i64; 2] },
    Mirrors(u64),
    Reproduces { after: u64, copy: [i64; 2] },
    LocksIn { from: u64, period: u64 },
    Draws(u64),
    RowsRepeat { period: u64, shift: i64 },
    Weighs(u32),
}

/// What a circuit part makes of its input, which is a Herschel unless it is gliders.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Conduction {
    pub gliders_in: usize,
    /// When the Herschel comes out, or else when all but the gliders is as it was.
    pub after: u64,
    /// How it is turned, in the letters of a conduit's name.
    pub herschel_out: Option<String>,
    /// Their headings, in order.
    pub gliders_out: Vec<[i64; 2]>,
    /// How soon another input can follow.
    pub next_after: Option<u64>,
}

/// A run that shows what a pattern is known for, in ten seconds or so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Show {
    /// How long it is. A still life's is 0.
    pub generations: u64,
    /// In generations a second.
    pub speed: u64,
    /// Where it takes place. Ships that escape may leave this.
    pub area: Rect,
}

impl Classic {
    /// How it is best watched. It is run to find out, which may take a moment.
    pub fn show(&self, cancel: &Cancel) -> Show {
        let (generations, speed) = self.timing();
        let world = &self.world;
        let start = world.pattern().bounds().expect("every classic has cells");
        let covered = |generations| area_covered(world, generations, cancel).unwrap_or(start);
        let near = |path: Rect| {
            covered(generations).intersection(path.grown(SHOTS_REACH)).unwrap_or(start)
        };
        let area = match self.claim {
            Claim::Repeats(period) => covered(period),
            Claim::Flies { .. } if world.topology().is_finite() => world.topology().area(),
            Claim::Weighs(_) => world.topology().area(),
            Claim::Fires(_) => near(start),
            Claim::Conducts(_) => {
                covered(generations).intersection(start.grown(SIGNAL_REACH)).unwrap_or(start)
            }
            Claim::Trails { period, shift } => {
                let [x, y] = shift.map(|cells| cells * generations as i64 / period as i64);
                near(start.union(start.translated(Point::new(x, y))))
            }
            Claim::Settles(_) => {
                let ash = ash(world, generations, cancel).and_then(|ash| ash.bounds());
                ash.map_or(start, |ash| ash.union(start))
            }
            _ => covered(generations),
        };
        Show { generations, speed, area }
    }

    /// The length and the speed of its show.
    fn timing(&self) -> (u64, u64) {
        // A run of whole periods ends as it began, ready for another Start.
        let looped = |period: u64, speed: u64| (period * (12 * speed / period).max(1), speed);
        let time_for = |cells: u64, period: u64, [x, y]: [i64; 2]| {
            period * cells.div_ceil(x.unsigned_abs().max(y.unsigned_abs()))
        };
        let within = |seconds: u64, generations: u64| (generations, (generations / seconds).max(5));
        let (width, height) = self.world.topology().size();
        match self.claim {
            Claim::Still => (0, 0),
            Claim::Weighs(_) => (300, 30),
            Claim::Repeats(period) => looped(period, (9 * period).isqrt().max(period / 4)),
            Claim::Signals { period, .. } => looped(period, 10),
            Claim::Fires(period) => looped(period, period.clamp(20, 60)),
            Claim::Flies { period, shift } => {
                let lap = time_for(if width == 0 { 40 } else { width.into() }, period, shift);
                (lap, (lap / 15).clamp(10, 60))
            }
            Claim::Trails { period, shift } => within(8, time_for(TRAIL_LENGTH, period, shift)),
            Claim::Settles(end) | Claim::Vanishes(end) | Claim::EatsGlider(end) => within(6, end),
            Claim::LocksIn { from, period } => (from + 16 * period, 2 * period),
            // With nothing to take it on, a Herschel would soon wreck the part.
            Claim::Conducts(Conduction { after, herschel_out: Some(_), .. }) => within(8, after),
            Claim::Conducts(Conduction { after, .. }) => within(8, after + SEEING_OFF),
            Claim::Draws(end) => within(6, end),
            Claim::RowsRepeat { .. } => within(6, u64::from(height) - 1),
            // The most copies stand side by side just before the eighth round.
            Claim::Replicates { after, .. } => within(7, 7 * after),
            Claim::Reproduces { after, .. } => within(12, 6 * after),
            Claim::GrowsQuadratically { from } => within(7, from.max(150)),
            Claim::Builds { from, period, .. } => {
                within(6, from + (ROAD_TIME / period).clamp(5, 20) * period)
            }
            Claim::Spreads { after: end, .. } | Claim::Mirrors(end) => within(6, end),
        }
    }
}

/// The bounds of all that a world has in the next so many generations, as far as samples show.
pub fn area_covered(world: &World, generations: u64, cancel: &Cancel) -> Option<Rect> {
    let mut simulation = Simulation::new(world.clone());
    let mut area = world.pattern().bounds()?;
    for sample in 1..=SAMPLES {
        let moment = world.generation() + generations * sample / SAMPLES;
        let bounds = simulation.run_to(moment, cancel).ok()?.pattern().bounds();
        area = bounds.map_or(area, |bounds| area.union(bounds));
    }
    Some(area)
}

/// What stays in place once a world has settled.
fn ash(world: &World, settles: u64, cancel: &Cancel) -> Option<Pattern> {
    let mut simulation = Simulation::new(world.clone());
    let settled = simulation.run_for(settles, cancel).ok()?;
    Some(settled.pattern().within(simulation.run_for(ASH_PERIOD, cancel).ok()?.pattern()))
}
