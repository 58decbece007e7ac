//! What a beam cannot tell: that there is no parent at all. A SAT solver can.

use super::patch::{self, Outcomes, PATCHES};
use super::plot::Plot;
use super::puzzle::Puzzle;
use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, Var, lbool};
use lifeforms_core::geometry::{Point, Rect, Symmetry};
use lifeforms_core::job::{Cancel, Cancelled};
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
pub fn decide(puzzle: &Puzzle, stuck_at: &[Point], cancel: &Cancel) -> Result<Proof, Cancelled> {
    let Puzzle { rule, topology, target, .. } = puzzle;
    let plots = MARGINS.map(|margin| Plot::around(target, margin, *topology));
    for &spot in stuck_at.iter().take(MAX_SPOTS) {
        let around = Rect::square(spot, 1).grown(SPOT_REACH);
        if let Some(part) = around.intersection(plots[0].area)
            && 2 * part.area() < plots[0].area.area()
            && let Some(proof) = refute(puzzle, part, cancel)?
        {
            return Ok(proof);
        }
    }
    if let Some(cells) = easy_parent(rule, plots[0], target, cancel)? {
        return Ok(Proof::Parent(cells));
    }
    for plot in plots {
        if let Some(proof) = refute(puzzle, plot.area, cancel)? {
            return Ok(proof);
        }
        if let Some(cells) = parent_within(rule, plot, target, 0, cancel)? {
            return Ok(Proof::Parent(cells));
        }
    }
    Ok(Proof::Undecided)
}

/// Any parent that lies within a plot. Each seed may give another.
pub fn parent_within(
    rule: &Outcomes,
    plot: Plot,
    child: &[Point],
    seed: u32,
    cancel: &Cancel,
) -> Result<Option<Vec<Point>>, Cancelled> {
    let mut formula = Formula::new(rule, seed, cancel);
    formula.require_child(plot, child, Symmetry::IDENTITY)?;
    formula.solve()
}

/// Tries briefly from each side, as a filled shape is easy from some sides and hopeless from others.
fn easy_parent(
    rule: &Outcomes,
    plot: Plot,
    child: &[Point],
    cancel: &Cancel,
) -> Result<Option<Vec<Point>>, Cancelled> {
    for order in Symmetry::ALL.into_iter().filter(|it| it.negate_x == it.negate_y) {
        let mut formula = Formula::new(rule, 0, cancel);
        formula.require_child(plot, child, order)?;
        formula.give_up_after(BRIEF_DECISIONS * plot.area.area());
        match formula.solve() {
            Ok(answer) => return Ok(answer),
            Err(Cancelled) => cancel.check()?,
        }
    }
    Ok(None)
}

/// Tries to show that the target's cells in an area have no parent, whatever the others become.
fn refute(puzzle: &Puzzle, area: Rect, cancel: &Cancel) -> Result<Option<Proof>, Cancelled> {
    let in_world = |point| puzzle.topology.resolve(point);
    let is_impossible = |source: &dyn Fn(Point) -> Option<Point>| {
        let mut formula = Formula::new(&puzzle.rule, 0, cancel);
        for point in area.points() {
            let is_alive = in_world(point).is_some_and(|c| puzzle.target.binary_search(&c).is_ok());
            formula.require(point, is_alive, source)?;
        }
        Ok(formula.solve()?.is_none())
    };
    if is_impossible(&Some)? {
        return Ok(Some(Proof::GardenOfEden));
    }
    let meets_edge = !puzzle.topology.area().encloses(area.grown(1));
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

    /// Says that a plot's cells must become `child`. The solver takes them up in the given order.
    fn require_child(
        &mut self,
        plot: Plot,
        child: &[Point],
        order: Symmetry,
    ) -> Result<(), Cancelled> {
        let in_world = |point| plot.topology.resolve(point);
        let free: FxHashSet<Point> = plot.area.points().filter_map(in_world).collect();
        let mut points: Vec<_> = plot.with_rim(1).points().collect();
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
