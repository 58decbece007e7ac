//! Clusters that together make themselves again: an oscillator, a ship, a gun or a puffer.
//!
//! The `emitter` proves what a whole world will do for ever, and so fails on a gun that is aimed at
//! something. Here one period is enough, and whatever else is on the board is left out.

use super::MAX_PERIOD;
use super::clusters::{Cluster, Cycle, Plane, holds, holds_apart};
use crate::objects::{Cell, bounds, pattern_of};
use crate::run::{Motion, fingerprint};
use lifeforms_core::{Pattern, Point};
use rustc_hash::FxHashSet;

/// How far round a cluster its machine is first sought, in ranges of the rule. Each failure doubles it.
const FIRST_REACH: i64 = 8;
/// The period that is looked for is so many steps for each cell of that reach.
const STEPS_PER_REACH: u64 = 8;
/// Seeking a cluster at every place is slow, so a machine that moves has these limits.
const MAX_MOVING_STEPS: u64 = 400;
const MAX_MOVING_CELLS: u128 = 5000;
/// The work of looking for one cell in a pattern.
const FINDING_COST: u64 = 15;

pub struct Machine {
    /// After a period, these have become themselves, moved, and the output.
    pub cells: Pattern,
    motion: Motion,
    /// Where each object would be now, had it been made in the period just past.
    output: Vec<Cycle>,
}

/// A machine some generations ago.
pub struct Past {
    pub then: Pattern,
    /// The machine as it is now, with what it has made since then.
    pub now: Pattern,
    /// What it will have made besides.
    pub extra_output: Vec<Vec<Cell>>,
}

impl Machine {
    /// The machine that one of the clusters is part of. Round a ship, only one that stays put is sought.
    ///
    /// All of them are run first, until only `reserve` is left of the work: a large gun that is cut
    /// short only explodes. Then those near the seed are, and more and more.
    pub fn around(
        seed: &Cluster,
        clusters: &[Cluster],
        reserve: u64,
        plane: &mut Plane,
    ) -> Option<Self> {
        let all: Vec<&Cluster> = clusters.iter().collect();
        let Some(whole) = Self::among(seed, &all, MAX_PERIOD, reserve, plane) else {
            return Self::near(seed, clusters, plane);
        };
        // A stream that it has fired comes back too, but is no part of it.
        let staying: Vec<&Cluster> = clusters.iter().filter(|it| !it.is_ship()).collect();
        if seed.is_ship() || staying.len() == all.len() {
            return Some(whole);
        }
        Self::with_motion(seed, staying, whole.motion, plane).or(Some(whole))
    }

    fn near(seed: &Cluster, clusters: &[Cluster], plane: &mut Plane) -> Option<Self> {
        let centre = bounds(&seed.cells)?;
        let mut reach = FIRST_REACH;
        loop {
            let area = centre.grown(reach * plane.range());
            let is_near = |it: &&Cluster| it.cells.iter().any(|cell| area.contains(cell.point()));
            let near: Vec<&Cluster> = clusters.iter().filter(is_near).collect();
            let looking = clusters.iter().map(|it| FINDING_COST + it.cells.len() as u64).sum();
            plane.runner.spend(looking)?;
            let steps = STEPS_PER_REACH * reach as u64;
            let is_last = near.len() == clusters.len() || steps > MAX_PERIOD;
            let steps = if is_last { MAX_PERIOD } else { steps };
            // A ship may be on its way to wreck the machine, or be part of it.
            let staying: Vec<&Cluster> = near.iter().copied().filter(|it| !it.is_ship()).collect();
            let tries = [(!seed.is_ship()).then_some(&staying), Some(&near)];
            let count = if staying.len() == near.len() { 1 } else { 2 };
            let mut tries = tries.into_iter().take(count).flatten();
            let found = tries.find_map(|members| Self::among(seed, members, steps, 0, plane));
            if found.is_some() || is_last {
                return found;
            }
            reach *= 2;
        }
    }

    /// Runs some clusters, and tries each motion that brings the seed back.
    ///
    /// With a reserve of work it is only a first look, which passes over unlikely motions.
    fn among(
        seed: &Cluster,
        members: &[&Cluster],
        steps: u64,
        reserve: u64,
        plane: &mut Plane,
    ) -> Option<Self> {
        let has_work = |plane: &Plane| (plane.runner.budget.work > reserve).then_some(());
        has_work(plane)?;
        let mut world = plane.world_of(&pattern_of(members.iter().flat_map(|it| &it.cells)));
        let mut seen = FxHashSet::default();
        for step in 1..=steps {
            world = plane.advance(&world, plane.step())?;
            let cells = world.pattern();
            let mut moves = vec![Point::default()];
            if !seed.is_ship() && step <= MAX_MOVING_STEPS && cells.population() <= MAX_MOVING_CELLS
            {
                plane.runner.spend(FINDING_COST * cells.population() as u64)?;
                let all = cells.points().into_iter().map(|point| point - seed.cells[0].point());
                let keeps_parity = |&it: &Point| world.rule().parity_of(it) == Point::default();
                moves.extend(all.filter(|&it| it != Point::default()).filter(keeps_parity));
            }
            for displacement in moves {
                has_work(plane)?;
                let motion = Motion { period: step * plane.step(), displacement };
                if holds_apart(cells, &seed.cells, displacement)
                    && plane.runner.spend(FINDING_COST * members.len() as u64).is_some()
                    && (reserve == 0 || mostly_come_back(members, cells, displacement))
                    && let Some(machine) = Self::with_motion(seed, members.to_vec(), motion, plane)
                {
                    return Some(machine);
                }
            }
            // Once the run repeats, nothing new will come of it.
            if !seen.insert(fingerprint(&world, usize::MAX)?.hash) {
                break;
            }
        }
        None
    }

    /// Drops the clusters that do not come back, until all that are left do.
    fn with_motion(
        seed: &Cluster,
        mut members: Vec<&Cluster>,
        motion: Motion,
        plane: &mut Plane,
    ) -> Option<Self> {
        loop {
            let cells = pattern_of(members.iter().flat_map(|it| &it.cells));
            let later = plane.run(&cells, motion.period)?.translated(-motion.displacement);
            plane.runner.spend(2 * FINDING_COST * cells.population() as u64)?;
            let count = members.len();
            members.retain(|cluster| holds(&later, &cluster.cells));
            if !holds(&later, &seed.cells) {
                return None;
            }
            if members.len() == count {
                let made = plane.clusters(&later.without(&cells))?.into_iter();
                let leaves = |cycle: &Cycle| cycle.motion.gain_on(motion) != Point::default();
                let output = made.map(|it| it.cycle.filter(leaves)).collect::<Option<_>>()?;
                return Some(Self { cells, motion, output });
            }
        }
    }

    /// Joins a list, in place of any that are part of it, as a small gun may be of a large one.
    pub fn add_to(self, machines: &mut Vec<Self>) {
        machines.retain(|other| !other.cells.without(&self.cells).is_empty());
        machines.push(self);
    }

    /// Goes back by whole periods, and on by what is left over.
    ///
    /// That makes output too. With `drops_output`, what the present lacks is taken away again.
    pub fn past(
        &self,
        generations: u64,
        present: &Pattern,
        drops_output: bool,
        plane: &mut Plane,
    ) -> Option<Past> {
        let Self { cells, motion, output } = self;
        let periods = generations.div_ceil(motion.period);
        let in_step = plane.run(cells, periods * motion.period - generations)?;
        let mut then = in_step.translated(-motion.travel(periods));
        let (mut made_since, mut extra_output) = (Vec::new(), Vec::new());
        for object in output {
            for age in 0..periods {
                let at = |generation: i64| -> Vec<Cell> {
                    let cells = object.at((age * motion.period) as i64 + generation);
                    cells.iter().map(|cell| cell.moved(-motion.travel(age))).collect()
                };
                let (now, before) = (at(0), at(-(generations as i64)));
                plane.runner.spend(20 * FINDING_COST * now.len() as u64)?;
                if holds(present, &now) {
                    made_since.extend(now);
                } else if drops_output && holds_apart(&then, &before, Point::default()) {
                    then = then.without(&pattern_of(&before));
                } else {
                    extra_output.push(now);
                }
            }
        }
        Some(Past { then, now: cells.overlaid(&pattern_of(&made_since)), extra_output })
    }
}

/// Whether half of some clusters are in a pattern at an offset. One Herschel that has moved on is not enough.
fn mostly_come_back(clusters: &[&Cluster], cells: &Pattern, offset: Point) -> bool {
    let is_there = |cell: &Cell| cells.state(cell.point() + offset) == cell.state;
    2 * clusters.iter().filter(|it| it.cells.iter().all(is_there)).count() >= clusters.len()
}
