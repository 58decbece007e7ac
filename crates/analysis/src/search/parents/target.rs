//! Checks that a world can be run backwards, and makes a problem of it.

use super::naturalness::Naturalness;
use super::patch::{self, Outcomes};
use super::problem::ParentProblem;
use super::region::Region;
use crate::Budget;
use crate::objects::{alone_in_plane, cells_of};
use crate::outcome::identify::previous_phase;
use crate::search::square_rule::{Unsuited, square_table};
use lifeforms_core::rule::life::Table;
use lifeforms_core::{Cancel, Message, Pattern, Point, Rect, Rule, World, message};

/// The widest and tallest drawing.
pub const MAX_SIDE: u32 = 100;
/// A target with a longer period than this is not noticed to repeat.
const MAX_PERIOD: u64 = 64;

/// A world whose past can be looked for.
#[derive(Clone, Debug)]
pub struct Target {
    world: World,
    rule: Outcomes,
}

impl Target {
    /// Takes no time to speak of, however large the world.
    pub fn new(world: &World) -> Result<Self, Message> {
        let rule = outcomes_of(world.rule())?;
        if world.topology().wraps() && !world.topology().is_plain_torus() {
            return Err(message!(
                "running backwards needs a flat or a round world, or the infinite plane, with no twist or shift"
            ));
        }
        if world.pattern().is_empty() {
            return Err(message!("there are no cells to run backwards"));
        }
        let side = i64::from(MAX_SIDE);
        let fits = || {
            let bounds = Region::around(&world.pattern().points(), 0, world.topology()).area;
            bounds.width <= side && bounds.height <= side
        };
        if world.pattern().population() > (side * side) as u128 || !fits() {
            return Err(message!(
                "the drawing is too large to run backwards: the limit is {0} by {0} cells",
                MAX_SIDE
            ));
        }
        Ok(Self { world: world.clone().at_generation(0), rule })
    }

    /// It is at generation 0.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn problem(&self, budget: Budget, cancel: &Cancel) -> ParentProblem {
        ParentProblem {
            rule: self.rule,
            naturalness: Naturalness::of(&self.rule),
            topology: self.world.topology(),
            target: ordered_cells(self.world.pattern()),
            previous_phase: ordered_cells(&self.previous_phase(budget, cancel).unwrap_or_default()),
        }
    }

    /// The phase before this one, if the target is a still life, an oscillator or a spaceship.
    fn previous_phase(&self, budget: Budget, cancel: &Cancel) -> Option<Pattern> {
        let world = &self.world;
        previous_phase(world, MAX_PERIOD, budget, cancel).or_else(|| {
            // On a grid, a ship is not back until it has gone all the way round.
            let free = alone_in_plane(world, cells_of(world.pattern()));
            let cells = previous_phase(&free, MAX_PERIOD, budget, cancel)?.points().into_iter();
            let cells = cells.filter_map(|cell| world.topology().fold(cell)).collect();
            let next = budget.simulation(&world.with_pattern(&cells)).run_for(1, cancel).ok()?;
            (next.pattern() == world.pattern()).then_some(cells)
        })
    }
}

fn ordered_cells(pattern: &Pattern) -> Vec<Point> {
    let mut cells = pattern.points();
    cells.sort_unstable();
    cells
}

fn outcomes_of(rule: &Rule) -> Result<Outcomes, Message> {
    let table = square_table(rule).map_err(|why| match why {
        Unsuited::States => {
            message!("only a game with two states, alive and dead, can be run backwards")
        }
        Unsuited::Range => message!(
            "only a game in which each cell looks at the 3 by 3 square around it can be run backwards"
        ),
        Unsuited::Rows => message!("a game in which each row makes the next cannot be run backwards"),
        Unsuited::B0 => message!("a game in which empty space comes alive (B0) cannot be run backwards"),
    })?;
    Ok(std::array::from_fn(|patch| {
        let living = Rect::centred(3, 3).points().filter(|&it| patch & patch::weight(it) != 0);
        table.get(living.map(Table::weight).sum())
    }))
}
