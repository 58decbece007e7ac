//! The usual mistakes, and the search for one that gives exactly a student's boards.

use super::Diagnosis;
use super::answer::Submission;
use super::in_place::{Scan, run_in_place};
use crate::run::{Budget, StepCost, stride_of};
use lifeforms_core::{
    Cancel, GAMES, MAX_SIDE, Pattern, Point, Rect, Rule, Simulation, Stop, Topology, World,
};

/// The most cell updates that are spent on one mistake: by an engine, and one cell at a time.
const MAX_UPDATES: u128 = 4_000_000_000;
const MAX_UPDATES_IN_PLACE: u128 = 30_000_000;
/// The least that an engine's generation costs, and the most that one cell adds, in cell updates.
const COST_OF_GENERATION: u128 = 4096;
const COST_OF_CELL: u128 = 256;
/// Life spends so small a part of what it is allowed that an engine may be this much slower.
const SLACK: u64 = 16;
/// The room that a program with no known grid is taken to have had around the start.
const ROOM_IN_PLANE: i64 = 32;

/// A usual mistake in a program.
#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// The program ran in this world instead.
    Edges(Topology),
    /// It changed the cells in the array that it was counting neighbours in.
    InPlace(Scan),
    /// It followed this rule instead.
    Rule(Rule),
    /// It ran a generation too far.
    OneTooMany,
    /// It stopped a generation short.
    OneTooFew,
}

/// A run with one mistake in it.
struct Trial {
    mistake: Mistake,
    start: World,
    /// Brings the trial's cells back to where they lie in the question's world.
    offset: Point,
}

pub fn find(
    start: &World,
    submission: &Submission,
    budget: Budget,
    cancel: &Cancel,
) -> Result<Diagnosis, Stop> {
    let mut tried_all = true;
    for trial in trials(start, submission.grid) {
        match trial.gives(submission, budget, cancel) {
            Ok(Some(true)) => return Ok(Diagnosis::Mistake(trial.mistake)),
            Ok(Some(false)) => {}
            Ok(None) | Err(Stop::Halted(_)) => tried_all = false,
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
        }
    }
    Ok(Diagnosis::Unknown { tried_all })
}

/// The likeliest first, since a small board can come out the same under several.
fn trials(start: &World, grid: Option<Rect>) -> Vec<Trial> {
    let in_world = |mistake, start| Trial { mistake, start, offset: Point::default() };
    let mut places = Vec::new();
    if !start.topology().is_infinite() {
        let others = [false, true].map(|wrap| start.topology().with_wrap(wrap));
        let others = others.into_iter().filter(|&other| other != start.topology());
        places.extend(others.map(|other| (start.with_topology(other), Point::default())));
    }
    let own_grid = grid.filter(|&grid| grid != start.topology().area());
    let on_own_grid: Vec<_> =
        [false, true].into_iter().filter_map(|wrap| confined(start, own_grid?, wrap)).collect();
    places.extend(on_own_grid.iter().cloned());
    if !start.topology().is_infinite() {
        places.push((start.with_topology(Topology::INFINITE), Point::default()));
    }

    let mut trials = Vec::new();
    for (start, offset) in places {
        trials.push(Trial { mistake: Mistake::Edges(start.topology()), start, offset });
    }
    trials.push(in_world(Mistake::OneTooMany, start.clone()));
    trials.push(in_world(Mistake::OneTooFew, start.clone()));
    for (start, offset) in on_own_grid.into_iter().chain(as_array(start)) {
        for scan in [Scan::Rows, Scan::Columns] {
            trials.push(Trial { mistake: Mistake::InPlace(scan), start: start.clone(), offset });
        }
    }
    for rule in other_games(start.rule()) {
        trials.push(in_world(Mistake::Rule(rule.clone()), start.with_rule(rule)));
    }
    trials
        .retain(|trial| trial.start.rule().definition().check_grid(trial.start.topology()).is_ok());
    trials
}

/// The start in a world that is just this area, and the move back. `None` if it does not fit.
fn confined(start: &World, area: Rect, wrap: bool) -> Option<(World, Point)> {
    let fits = start.pattern().bounds().is_none_or(|bounds| area.encloses(bounds));
    if !fits || area.width.max(area.height) > MAX_SIDE.into() {
        return None;
    }
    let topology = Topology::sized(area.width as u32, area.height as u32, wrap);
    let offset = area.corner() - topology.area().corner();
    let world = World::new(&start.pattern().translated(-offset), start.rule().clone(), topology);
    Some((world.at_generation(start.generation()), offset))
}

/// The start in a finite world, as a program with one array must have had it.
fn as_array(start: &World) -> Option<(World, Point)> {
    if start.topology().is_finite() {
        return Some((start.clone(), Point::default()));
    }
    confined(start, start.pattern().bounds()?.grown(ROOM_IN_PLANE), false)
}

/// Those that are spelt most like the right one come first, and so its textbook wording does.
fn other_games(right: &Rule) -> Vec<Rule> {
    let mut games: Vec<Rule> = GAMES.iter().map(|game| game.rule()).collect();
    // Nobody writes another kind of automaton by mistake, though one might give the same few cells.
    let kind = |rule: &Rule| {
        let definition = rule.definition();
        (definition.tiling(), definition.is_isotropic(), rule.bit_logic().is_some())
    };
    let is_akin = |game: &Rule| game.bit_logic().is_some() && kind(game) == kind(right);
    games.retain(|game| game != right && game.states() <= right.states() && is_akin(game));
    let spelling = right.to_string();
    games.sort_by_cached_key(|game| {
        let other = game.to_string();
        let alike = spelling.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        spelling.len() + other.len() - 2 * alike
    });
    games
}

impl Trial {
    /// Whether it gives exactly the student's boards. `None` if that takes too long to find out.
    fn gives(
        &self,
        submission: &Submission,
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<Option<bool>, Stop> {
        let start = &self.start;
        let mut simulation = budget.full_simulation(start);
        let mut updates_left = MAX_UPDATES;
        let mut in_place = start.clone();
        for board in &submission.boards {
            let steps = match self.mistake {
                // A program that prints its start gets that right, however it counts.
                Mistake::OneTooMany if board.steps == 0 && submission.boards.len() > 1 => 0,
                Mistake::OneTooMany => board.steps.saturating_add(1),
                Mistake::OneTooFew => board.steps.saturating_sub(1),
                _ => board.steps,
            };
            let generation = start.generation().saturating_add(steps);
            let cells = match self.mistake {
                // The check itself could afford the right game in the right world.
                Mistake::OneTooMany | Mistake::OneTooFew => {
                    Some(simulation.run_to(generation, cancel)?.pattern().clone())
                }
                Mistake::InPlace(_) if cost_in_place(start, steps) > MAX_UPDATES_IN_PLACE => None,
                Mistake::InPlace(scan) => {
                    in_place = run_in_place(&in_place, scan, generation, cancel)?;
                    Some(in_place.pattern().clone())
                }
                _ => run_within(&mut simulation, generation, &mut updates_left, cancel)?,
            };
            let Some(cells) = cells else { return Ok(None) };
            if !board.shows(&cells.translated(self.offset)) {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }
}

/// The cells at a generation, unless getting there would take more updates than are left.
fn run_within(
    simulation: &mut Simulation,
    generation: u64,
    updates_left: &mut u128,
    cancel: &Cancel,
) -> Result<Option<Pattern>, Stop> {
    loop {
        let world = simulation.snapshot(cancel)?;
        let steps_left = generation - world.generation();
        if steps_left == 0 || world.pattern().is_empty() {
            return Ok(Some(world.pattern().clone()));
        }
        let cost = cost_of_generation(&world);
        if cost.saturating_mul(steps_left.into()) > *updates_left {
            return Ok(None);
        }
        let steps = steps_left.min(stride_of(world.rule()));
        *updates_left -= cost * u128::from(steps);
        simulation.run_for(steps, cancel)?;
    }
}

fn cost_in_place(start: &World, steps: u64) -> u128 {
    // A cell has about so many times the neighbours that it has in Life.
    let effort = u128::from(start.rule().definition().range()).pow(2);
    start.topology().area().area().saturating_mul(u128::from(steps.max(1)) * effort)
}

/// In updates of a cell of Life, which are cheaper than those of other families.
fn cost_of_generation(world: &World) -> u128 {
    let margin = i64::from(world.rule().definition().range()) - 1;
    let area = world.pattern().bounds().map_or(0, |bounds| bounds.grown(margin).area());
    let near_cell = COST_OF_CELL.max((2 * margin as u128).pow(2));
    let cells = area.min(world.pattern().population().saturating_mul(near_cell));
    let slowness =
        if world.rule().bit_logic().is_some() { 1 } else { StepCost::of(world).for_node };
    COST_OF_GENERATION + cells.saturating_mul(slowness.div_ceil(SLACK).into())
}
