//! The mistakes that the engines can make, which reach worlds and runs too large for an array.

use super::Findings;
use crate::check::program::{Edges, Mistake, Timing};
use crate::check::question::confined;
use crate::check::{Case, rows};
use crate::run::{Budget, StepCost, stride_of};
use lifeforms_core::{
    Cancel, Cancelled, GAMES, Pattern, Point, Rule, Simulation, Stop, Topology, World,
};

/// The most cell updates that are spent on one mistake.
const MAX_UPDATES: u128 = 4_000_000_000;
/// The least that an engine's generation costs, and the most that one cell adds, in cell updates.
const COST_OF_GENERATION: u128 = 4096;
const COST_OF_CELL: u128 = 256;
/// Life spends so small a part of what it is allowed that an engine may be this much slower.
const SLACK: u64 = 16;

/// A run with one mistake in it.
struct Trial {
    mistake: Mistake,
    start: World,
    /// Brings the trial's cells back to where they lie in the question's world.
    offset: Point,
}

/// The first such mistake that gives exactly the student's boards.
pub fn find(
    case: &Case,
    findings: &mut Findings,
    budget: Budget,
    cancel: &Cancel,
) -> Result<Option<Mistake>, Cancelled> {
    for trial in trials(case) {
        match trial.gives(case, budget, cancel) {
            Ok(Some(true)) => return Ok(Some(trial.mistake)),
            Ok(Some(false)) => {}
            Ok(None) | Err(Stop::Halted(_)) => findings.is_cut_short = true,
            Err(Stop::Cancelled) => return Err(Cancelled),
        }
    }
    Ok(None)
}

/// The likeliest first, since a small board can come out the same under several.
fn trials(case: &Case) -> Vec<Trial> {
    let start = &case.question.start;
    let topology = start.topology();
    let in_world = |mistake, start| Trial { mistake, start, offset: Point::default() };
    let mut trials = Vec::new();
    for other in [false, true].map(|wrap| topology.with_wrap(wrap)) {
        if other != topology {
            trials.push(in_world(Mistake::Edges(Edges::of(other)), start.with_topology(other)));
        }
    }
    let own_grid = case.submission.grid.filter(|&grid| grid != topology.area());
    for (start, offset) in [false, true].into_iter().filter_map(|it| confined(start, own_grid?, it))
    {
        trials.push(Trial { mistake: Mistake::World(start.topology()), start, offset });
    }
    if !topology.is_infinite() && start.rule().row_rule().is_none() {
        let plane = Topology::INFINITE;
        trials.push(in_world(Mistake::World(plane), start.with_topology(plane)));
    }
    for offset in [1, -1] {
        trials.push(in_world(Mistake::Timing(Timing::Offset(offset)), start.clone()));
    }
    for rule in other_games(start.rule()) {
        trials.push(in_world(Mistake::Game(rule.clone()), start.with_rule(rule)));
    }
    trials
        .retain(|trial| trial.start.rule().definition().check_grid(trial.start.topology()).is_ok());
    trials
}

/// Those that are spelt most like the right one come first, and so its textbook wording does.
fn other_games(right: &Rule) -> Vec<Rule> {
    if let Some(number) = right.row_rule().and_then(|rule| rule.number()) {
        return rows::other_rules(number);
    }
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
    fn gives(&self, case: &Case, budget: Budget, cancel: &Cancel) -> Result<Option<bool>, Stop> {
        let mut simulation = budget.full_simulation(&self.start);
        let mut updates_left = MAX_UPDATES;
        let generation = |steps| self.start.generation().saturating_add(steps);
        for board in &case.submission.boards {
            let cells = match self.mistake {
                // The check itself could afford the right game in the right world.
                Mistake::Timing(timing) => {
                    let generation = generation(timing.steps_taken(board.steps));
                    Some(simulation.run_to(generation, cancel)?.pattern().clone())
                }
                _ => {
                    run_within(&mut simulation, generation(board.steps), &mut updates_left, cancel)?
                }
            };
            let Some(cells) = cells.map(|cells| cells.translated(self.offset)) else {
                return Ok(None);
            };
            // A program with no edges may print only the part that the world should have been.
            let printed = cells.cropped(case.question.start.topology().area());
            if !board.shows(&cells) && !board.shows(&printed) {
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
        if steps_left == 0 || world.has_died_out() {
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
