//! What a beam cannot tell: that there is no parent at all. A SAT solver can.

use super::patch::{self, Outcomes, PATCHES};
use super::problem::ParentProblem;
use super::region::Region;
use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, Var, lbool};
use lifeforms_core::{Cancel, Cancelled, Point, Rect, Symmetry};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// How far beyond the target's bounds the solver looks, in turn.
const MARGINS: [i64; 3] = [4, 8, 16];
/// How far around a place where the beam was stuck it looks, before it takes on a large target.
const SPOT_REACH: i64 = 10;
const MAX_SPOTS: usize = 4;
/// How many decisions for each cell the solver may make in a brief try.
const BRIEF_DECISIONS: u128 = 8;

pub enum Proof {
    /// Some of the target's cells, living and dead, cannot come about whatever surrounds them.
    GardenOfEden,
    /// They cannot come about with this world's edges and seams.
    NoPast,
    Parent(Vec<Point>),
    /// Any parent reaches further than the solver looked.
    Undecided,
}

/// Decides whether the target has a parent. This may take longer than anyone would wait.
pub fn decide(
    problem: &ParentProblem,
    stuck_at: &[Point],
    cancel: &Cancel,
) -> Result<Proof, Cancelled> {
    let ParentProblem { rule, topology, target, .. } = problem;
    let regions = MARGINS.map(|margin| Region::around(target, margin, *topology));
    for &spot in stuck_at.iter().take(MAX_SPOTS) {
        let around = Rect::square(spot, 1).grown(SPOT_REACH);
        if let Some(part) = around.intersection(regions[0].area)
            && 2 * part.area() < regions[0].area.area()
            && let Some(proof) = refute(problem, part, cancel)?
        {
            return Ok(proof);
        }
    }
    if let Some(cells) = easy_parent(rule, regions[0], target, cancel)? {
        return Ok(Proof::Parent(cells));
    }
    for region in regions {
        if let Some(proof) = refute(problem, region.area, cancel)? {
            return Ok(proof);
        }
        if let Some(cells) = parent_within(rule, region, target, 0, cancel)? {
            return Ok(Proof::Parent(cells));
        }
    }
    Ok(Proof::Undecided)
}

/// Any parent that lies within a region. Each seed may give another.
pub fn parent_within(
    rule: &Outcomes,
    region: Region,
    child: &[Point],
    seed: u32,
    cancel: &Cancel,
) -> Result<Option<Vec<Point>>, Cancelled> {
    let mut formula = Formula::new(rule, seed, cancel);
    formula.require_child(region, child, Symmetry::IDENTITY)?;
    formula.solve()
}

/// Tries briefly from each side, as a filled shape is easy from some sides and hopeless from others.
fn easy_parent(
    rule: &Outcomes,
    region: Region,
    child: &[Point],
    cancel: &Cancel,
) -> Result<Option<Vec<Point>>, Cancelled> {
    for order in Symmetry::ALL.into_iter().filter(|it| it.negate_x == it.negate_y) {
        let mut formula = Formula::new(rule, 0, cancel);
        formula.require_child(region, child, order)?;
        formula.give_up_after(BRIEF_DECISIONS * region.area.area());
        match formula.solve() {
            Ok(answer) => return Ok(answer),
            Err(Cancelled) => cancel.check()?,
        }
    }
    Ok(None)
}

/// Tries to show that the target's cells in an area have no parent, whatever the others become.
fn refute(
    problem: &ParentProblem,
    area: Rect,
    cancel: &Cancel,
) -> Result<Option<Proof>, Cancelled> {
    let in_world = |point| problem.topology.resolve(point);
    let is_impossible = |source: &dyn Fn(Point) -> Option<Point>| {
        let mut formula = Formula::new(&problem.rule, 0, cancel);
        for point in area.points() {
            let is_alive =
                in_world(point).is_some_and(|c| problem.target.binary_search(&c).is_ok());
            formula.require(point, is_alive, source)?;
        }
        Ok(formula.solve()?.is_none())
    };
    if is_impossible(&Some)? {
        return Ok(Some(Proof::GardenOfEden));
    }
    let meets_edge = !problem.topology.area().encloses(area.grown(1));
    Ok((meets_edge && is_impossible(&in_world)?).then_some(Proof::NoPast))
}

/// The patches that have certain cells alive and others dead.
#[derive(Clone, Copy)]
struct Cube {
    fixed: usize,
    alive: usize,
}

struct Formula<'a> {
    solver: BasicSolver,
    variables: FxHashMap<Point, Var>,
    /// What cannot be around a cell that is to be dead, and around one that is to be alive.
    ruled_out: [Vec<Cube>; 2],
    cancel: &'a Cancel,
}

impl<'a> Formula<'a> {
    fn new(rule: &Outcomes, seed: u32, cancel: &'a Cancel) -> Self {
        let mut callbacks = BasicCallbacks::new();
        let stop = cancel.clone();
        callbacks.set_stop(move || stop.is_cancelled());
        let options = SolverOpts {
            random_seed: f64::from(seed % 1_000_000 + 1),
            rnd_init_act: seed != 0,
            // Frequent restarts keep undoing the stripes that a filled shape's parent is made of.
            restart_first: 10_000,
            var_decay: 0.85,
            ..SolverOpts::default()
        };
        Self {
            solver: BasicSolver::new(options, callbacks),
            variables: FxHashMap::default(),
            ruled_out: [largest_cubes(rule, true), largest_cubes(rule, false)],
            cancel,
        }
    }

    /// Makes `solve` end as if cancelled, once it has made so many decisions.
    fn give_up_after(&mut self, decisions: u128) {
        let (cancel, made) = (self.cancel.clone(), Cell::new(0));
        self.solver.cb_mut().set_stop(move || {
            made.set(made.get() + 1);
            made.get() > decisions || cancel.is_cancelled()
        });
    }

    /// Says that a region's cells must become `child`. The solver takes them up in the given order.
    fn require_child(
        &mut self,
        region: Region,
        child: &[Point],
        order: Symmetry,
    ) -> Result<(), Cancelled> {
        let in_world = |point| region.topology.resolve(point);
        let free: FxHashSet<Point> = region.area.points().filter_map(in_world).collect();
        let mut points: Vec<_> = region.with_rim(1).points().collect();
        points.sort_unstable_by_key(|&point| order.apply(point));
        for point in points {
            if let Some(cell) = in_world(point) {
                let source = |at| in_world(at).filter(|cell| free.contains(cell));
                self.require(point, child.binary_search(&cell).is_ok(), source)?;
            }
        }
        Ok(())
    }

    /// Says what a point must become. `source` gives the cell at a point, or `None` if it is dead.
    fn require(
        &mut self,
        point: Point,
        is_alive: bool,
        source: impl Fn(Point) -> Option<Point>,
    ) -> Result<(), Cancelled> {
        self.cancel.check()?;
        let mut around = Vec::new();
        let mut dead = 0;
        for offset in patch::offsets() {
            let Some(cell) = source(point + offset) else {
                dead |= patch::weight(offset);
                continue;
            };
            let variable =
                self.variables.entry(cell).or_insert_with(|| self.solver.new_var_default());
            around.push((patch::weight(offset), *variable));
        }
        let mut clause = Vec::new();
        for cube in self.ruled_out[usize::from(is_alive)].iter().filter(|it| it.alive & dead == 0) {
            let fixed = around.iter().filter(|(weight, _)| cube.fixed & weight != 0);
            clause.clear();
            clause.extend(fixed.map(|&(weight, cell)| Lit::new(cell, cube.alive & weight == 0)));
            self.solver.add_clause_reuse(&mut clause);
        }
        Ok(())
    }

    /// The live cells of a solution, in order, if there is one.
    fn solve(mut self) -> Result<Option<Vec<Point>>, Cancelled> {
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::FALSE {
            return Ok(None);
        } else if answer != lbool::TRUE {
            return Err(Cancelled);
        }
        let living =
            self.variables.iter().filter(|(_, v)| self.solver.value_var(**v) == lbool::TRUE);
        let mut cells: Vec<_> = living.map(|(&cell, _)| cell).collect();
        cells.sort_unstable();
        Ok(Some(cells))
    }
}

/// The prime implicants of an outcome: cubes that always give it, and would not if they were larger.
fn largest_cubes(rule: &Outcomes, outcome: bool) -> Vec<Cube> {
    let weights = || (0..9).map(|bit| 1 << bit);
    let cubes = || {
        (0..PATCHES).rev().flat_map(|fixed| {
            let subsets = std::iter::successors(Some(fixed), move |&alive: &usize| {
                alive.checked_sub(1).map(|lower| lower & fixed)
            });
            subsets.map(move |alive| Cube { fixed, alive })
        })
    };
    let mut gives = vec![[false; PATCHES]; PATCHES];
    for Cube { fixed, alive } in cubes() {
        gives[fixed][alive] = match weights().find(|weight| fixed & weight == 0) {
            Some(free) => gives[fixed | free][alive] && gives[fixed | free][alive | free],
            None => rule[alive] == outcome,
        };
    }
    let is_largest = |&Cube { fixed, alive }: &Cube| {
        let can_free =
            |weight: usize| fixed & weight != 0 && gives[fixed ^ weight][alive & !weight];
        gives[fixed][alive] && !weights().any(can_free)
    };
    cubes().filter(is_largest).collect()
}
