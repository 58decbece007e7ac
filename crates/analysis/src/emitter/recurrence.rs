//! Finds the motion of a mechanism that is too slow to be watched a generation at a time.
//!
//! A gun stays where the pattern began, and a rake or a puffer is mostly at the front of it. So the
//! cells in a window there repeat. They are noted at each generation of one leap. HashLife then goes
//! on in such leaps, and lands a whole period after one of those, whatever the period is.

use super::mechanism::{self, Mechanism};
use crate::run::{Motion, Runner, StepCost, fingerprint};
use lifeforms_core::{Point, Rect, World};
use rustc_hash::{FxHashMap, FxHashSet};

/// The lengths that a leap may have. A long one takes more work to note, and less to follow.
const LEAPS: [u64; 5] = [64, 128, 256, 512, 1024];
/// How far a mechanism may reach beyond the size that it began with.
const MARGIN: i64 = 32;
/// The work of cutting out a window, and of hashing each of its nodes.
const CUTTING_COST: u64 = 2_000;
const HASHING_COST: u64 = 3;

struct Window {
    /// Where it lies along each axis: 0 at the low end of the world, 1 at the start, 2 at the high end.
    side: Point,
    /// By the hash of the cells in it.
    sightings: FxHashMap<u64, Sighting>,
}

struct Sighting {
    generation: u64,
    /// Of the cells in the window.
    corner: Point,
    /// Of the whole world.
    population: u128,
}

/// The mechanism of a world that began within `home`, if its period is at most `max_period`.
///
/// The world must be one that `can_leap`. Looking for the period takes a quarter of the work at most.
pub fn find(home: Rect, world: &World, max_period: u64, runner: &mut Runner) -> Option<Mechanism> {
    let allowance = runner.budget.work / 4;
    let reserve = runner.budget.work - allowance;
    let size = fingerprint(world, allowance as usize)?.size;
    let noting_cost = StepCost::of(world).of_run(size, 1);
    let leap = LEAPS.into_iter().rfind(|leap| leap * noting_cost < allowance / 3)?;
    let mut windows = note_phases(home, world, leap, runner)?;
    let mut tried = FxHashSet::default();
    let mut later = world.clone();
    while !windows.is_empty()
        && later.generation() - world.generation() < max_period
        && runner.budget.work > reserve
    {
        later = runner.leap(&later, leap)?;
        let bounds = later.pattern().bounds()?;
        for mut window in std::mem::take(&mut windows) {
            let (hash, now) = window.look(home, bounds, &later, runner)?;
            let Some(then) = window.sightings.remove(&hash) else {
                windows.push(window);
                continue;
            };
            let period = now.generation - then.generation;
            let motion = Motion { period, displacement: now.corner - then.corner };
            if now.population > then.population
                && tried.insert(motion)
                && let Some(mechanism) = mechanism::with_motion(&later, motion, runner)
            {
                return Some(mechanism);
            }
        }
    }
    None
}

/// The windows whose cells are different at each of so many generations.
fn note_phases(home: Rect, world: &World, count: u64, runner: &mut Runner) -> Option<Vec<Window>> {
    let sides = Rect::new(0, 0, 3, 3).points();
    let mut windows: Vec<Window> =
        sides.map(|side| Window { side, sightings: FxHashMap::default() }).collect();
    let mut world = world.clone();
    for _ in 0..count {
        let bounds = world.pattern().bounds()?;
        for mut window in std::mem::take(&mut windows) {
            let (hash, sighting) = window.look(home, bounds, &world, runner)?;
            if window.sightings.insert(hash, sighting).is_none() {
                windows.push(window);
            }
        }
        if windows.is_empty() {
            break;
        }
        world = runner.advance(&world, 1)?;
    }
    Some(windows)
}

impl Window {
    /// The hash of its cells in a world with these bounds, and where and when they were seen.
    fn look(
        &self,
        home: Rect,
        bounds: Rect,
        world: &World,
        runner: &mut Runner,
    ) -> Option<(u64, Sighting)> {
        let x = [bounds.x, home.x, bounds.right() - home.width][self.side.x as usize];
        let y = [bounds.y, home.y, bounds.bottom() - home.height][self.side.y as usize];
        let area = Rect { x, y, ..home }.grown(MARGIN);
        let inside = world.with_pattern(&world.pattern().cropped(area));
        let print = fingerprint(&inside, (runner.budget.work / HASHING_COST) as usize)?;
        runner.spend(CUTTING_COST + HASHING_COST * print.size.nodes as u64)?;
        let sighting = Sighting {
            generation: world.generation(),
            corner: inside.pattern().bounds().unwrap_or(area).corner(),
            population: world.pattern().population(),
        };
        Some((print.hash, sighting))
    }
}
