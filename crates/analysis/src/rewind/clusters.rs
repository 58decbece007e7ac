//! Cuts cells into clusters by how they lie now, and finds those that repeat when left alone.
//!
//! The `tracker` cannot do this: it joins whatever will meet. It also needs a rule that is logic on bits.

use super::marks;
use crate::objects::{Cell, Groups, Label, cells_of, pattern_of};
use crate::run::{Motion, Runner, shift_between};
use lifeforms_core::{Pattern, Point, Rect, World};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// In steps. Anything slower is found as a machine.
const MAX_CLUSTER_PERIOD: u64 = 32;
/// In so many steps, a ship that has lost its sparks makes them again.
const STEPS_TO_MEND: u64 = 4;
/// Cells so far apart are one island, and cells so far apart have a neighbour in common.
const TOUCHING: i64 = 1;
const ACTING: i64 = 2;
/// The work of putting one cell in a list, and of joining it to those near it.
const LISTING_COST: u64 = 40;
const GROUPING_COST: u64 = 100;

/// Cells that lie close together.
pub struct Cluster {
    /// In reading order.
    pub cells: Vec<Cell>,
    pub cycle: Option<Cycle>,
}

/// How some cells repeat when left alone.
#[derive(Clone)]
pub struct Cycle {
    pub motion: Motion,
    /// One for each step of a period. Clusters of one shape share them.
    phases: Rc<[Vec<Cell>]>,
    offset: Point,
}

impl Cluster {
    pub fn is_ship(&self) -> bool {
        self.cycle.as_ref().is_some_and(|cycle| cycle.motion.is_moving())
    }

    pub fn is_still(&self) -> bool {
        !self.is_ship() && self.cycle.as_ref().is_some_and(|cycle| cycle.phases.len() == 1)
    }
}

impl Cycle {
    /// The cells so many generations from now, or before now.
    pub fn at(&self, generation: i64) -> Vec<Cell> {
        let Motion { period, displacement: Point { x, y } } = self.motion;
        let periods = generation.div_euclid(period as i64);
        let age = generation.rem_euclid(period as i64) as usize;
        let offset = self.offset + Point::new(x * periods, y * periods);
        let phase = &self.phases[age * self.phases.len() / period as usize];
        phase.iter().map(|cell| cell.moved(offset)).collect()
    }
}

/// Runs cells by themselves in the plane, in a world's game and in step with it.
pub struct Plane<'a> {
    pub runner: Runner<'a>,
    empty: World,
    /// By cells that lie at the origin.
    cycles: FxHashMap<Vec<Cell>, Option<Cycle>>,
}

impl<'a> Plane<'a> {
    pub fn new(world: &World, runner: Runner<'a>) -> Self {
        let empty = world.in_plane().with_pattern(&Pattern::default());
        Self { runner, empty, cycles: FxHashMap::default() }
    }

    /// The generations in a step, after which the rule is as it was.
    pub fn step(&self) -> u64 {
        self.empty.rule().definition().period()
    }

    /// How far a cell can see.
    pub fn range(&self) -> i64 {
        self.empty.rule().definition().range().max(1).into()
    }

    pub fn world_of(&self, cells: &Pattern) -> World {
        self.empty.with_pattern(cells)
    }

    /// `None`, here and below, means that the work is spent.
    pub fn advance(&mut self, world: &World, generations: u64) -> Option<World> {
        Some(marks::taken_off(&self.runner.advance(world, generations)?))
    }

    pub fn run(&mut self, cells: &Pattern, generations: u64) -> Option<Pattern> {
        Some(self.advance(&self.world_of(cells), generations)?.pattern().clone())
    }

    /// In reading order. They are paid for first, since a run can make millions for little work.
    pub fn list(&mut self, cells: &Pattern) -> Option<Vec<Cell>> {
        let count = u64::try_from(cells.population()).unwrap_or(u64::MAX);
        self.runner.spend(count.saturating_mul(LISTING_COST))?;
        Some(cells_of(cells))
    }

    pub fn clusters(&mut self, cells: &Pattern) -> Option<Vec<Cluster>> {
        let cells = self.list(cells)?;
        let mut clusters = Vec::new();
        for cells in self.grouped(&cells, ACTING)? {
            match self.cycle_of(&cells)? {
                None => self.cut_finer(&cells, &mut clusters)?,
                cycle => clusters.push(Cluster { cells, cycle }),
            }
        }
        Some(clusters)
    }

    /// Objects act on each other from one cell apart, but until then each was by itself.
    fn cut_finer(&mut self, cells: &[Cell], clusters: &mut Vec<Cluster>) -> Option<()> {
        let mut rest = pattern_of(cells);
        let mut islands = self.grouped(cells, TOUCHING)?;
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
        for island in &islands {
            if islands.len() > 1
                && holds(&rest, island)
                && let Some(cycle) = self.cycle_with_sparks(island)?
                && let whole = cycle.at(0)
                && holds(&rest, &whole)
                && holds(&pattern_of(&whole), island)
            {
                rest = rest.without(&pattern_of(&whole));
                clusters.push(Cluster { cells: whole, cycle: Some(cycle) });
            }
        }
        for cells in self.grouped(&cells_of(&rest), ACTING)? {
            clusters.push(Cluster { cycle: self.cycle_of(&cells)?, cells });
        }
        Some(())
    }

    /// The cycle that an island soon falls into, as if it had always been on it.
    fn cycle_with_sparks(&mut self, island: &[Cell]) -> Option<Option<Cycle>> {
        let wait = STEPS_TO_MEND * self.step();
        let mended = self.run(&pattern_of(island), wait)?;
        let mended = self.list(&mended)?;
        match self.cycle_of(&mended)? {
            Some(cycle) => self.cycle_of(&cycle.at(-(wait as i64))),
            None => Some(None),
        }
    }

    fn cycle_of(&mut self, cells: &[Cell]) -> Option<Option<Cycle>> {
        let Some(first) = cells.first() else { return Some(None) };
        let offset = first.point() - self.empty.rule().parity_of(first.point());
        let shape: Vec<Cell> = cells.iter().map(|cell| cell.moved(-offset)).collect();
        if !self.cycles.contains_key(&shape) {
            let cycle = self.find_cycle(&pattern_of(&shape))?;
            self.cycles.insert(shape.clone(), cycle);
        }
        Some(self.cycles[&shape].clone().map(|cycle| Cycle { offset, ..cycle }))
    }

    fn find_cycle(&mut self, cells: &Pattern) -> Option<Option<Cycle>> {
        let mut phases = vec![self.world_of(cells)];
        for steps in 1..=MAX_CLUSTER_PERIOD {
            let last = &phases[phases.len() - 1];
            let next = self.advance(last, self.step())?;
            if let Some(displacement) = shift_between(&phases[0], &next) {
                let motion = Motion { period: steps * self.step(), displacement };
                let phases =
                    phases.iter().map(|it| self.list(it.pattern())).collect::<Option<_>>()?;
                return Some(Some(Cycle { motion, phases, offset: Point::default() }));
            }
            if next.pattern() == last.pattern() {
                break;
            }
            phases.push(next);
        }
        Some(None)
    }

    /// Joins cells that are within a distance, which counts in squares as wide as the rule's range.
    fn grouped(&mut self, cells: &[Cell], distance: i64) -> Option<Vec<Vec<Cell>>> {
        self.runner.spend(GROUPING_COST * cells.len() as u64)?;
        let side = self.range();
        let mut groups = Groups::new(cells.len());
        let mut occupants: FxHashMap<Point, Label> = FxHashMap::default();
        for (label, cell) in (0..).zip(cells) {
            let square = Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
            // Rows below this one have not been reached yet.
            let near = Rect::square(square, 1).grown(distance);
            for other in (Rect { height: distance + 1, ..near }).points() {
                if let Some(&occupant) = occupants.get(&other) {
                    groups.join(label, occupant);
                }
            }
            occupants.insert(square, label);
        }
        let cells_in = |root| {
            let mut group: Vec<Cell> = groups.members(root).map(|it| cells[it as usize]).collect();
            group.sort_unstable();
            group
        };
        Some(groups.roots().map(cells_in).collect())
    }
}

/// Whether a pattern has all of some cells.
pub fn holds(pattern: &Pattern, cells: &[Cell]) -> bool {
    cells.iter().all(|cell| pattern.state(cell.point()) == cell.state)
}

/// Whether a pattern has some cells, which are in reading order, at an offset, and none that touches them.
pub fn holds_apart(pattern: &Pattern, cells: &[Cell], offset: Point) -> bool {
    let is_own = |point: Point| {
        cells.binary_search_by_key(&(point.y, point.x), |cell| (cell.y, cell.x)).is_ok()
    };
    let mut around = cells.iter().flat_map(|it| Rect::square(it.point(), 1).grown(1).points());
    cells.iter().all(|cell| pattern.state(cell.point() + offset) == cell.state)
        && around.all(|point| is_own(point) || pattern.state(point + offset) == 0)
}
