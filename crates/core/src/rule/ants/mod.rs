//! Langton's ant, and its kin of any number of colours.
//!
//! A rule is a word with a turn for each colour. An ant turns as the colour under it says, gives the
//! cell the next colour, and steps on. States are numbered as Golly's are: of `n` colours, the
//! colours come first, and an ant on colour `c` is `n + 4c` to `n + 4c + 3`, as it faces north,
//! east, south or west.

mod behaviour;
mod looks;
mod spelling;

pub(super) use spelling::parse;

use super::{Definition, Lookup, RandomStart, Rule};
use crate::{Pattern, World};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// A colour takes five states: one bare, and four with an ant.
const STATES_PER_COLOUR: u16 = 5;
/// How many colours a rule may have, counting empty.
pub const COLOURS: RangeInclusive<usize> = 2..=256 / STATES_PER_COLOUR as usize;
/// The turns of Langton's own ant.
const LANGTONS: [Turn; 2] = [Turn::Right, Turn::Left];

/// What an ant does on a colour, in quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It goes straight on.
    None = 0,
    /// A quarter turn clockwise.
    Right = 1,
    /// It goes back the way it came.
    Around = 2,
    /// A quarter turn anticlockwise.
    Left = 3,
}

/// A rule of this family.
pub struct Ants {
    turns: Vec<Turn>,
    /// It is compiled when the rule first runs.
    lookup: OnceLock<Lookup>,
}

/// What a state stands for.
#[derive(Clone, Copy)]
struct Cell {
    colour: u8,
    /// Which way its ant faces, in quarter turns clockwise from north.
    heading: Option<u8>,
}

impl Cell {
    fn of(state: u8, colours: u8) -> Self {
        match state.checked_sub(colours) {
            Some(ant) => Self { colour: ant / 4, heading: Some(ant % 4) },
            None => Self { colour: state, heading: None },
        }
    }

    fn state(self, colours: u8) -> u8 {
        self.heading.map_or(self.colour, |heading| colours + 4 * self.colour + heading)
    }
}

impl Ants {
    /// The rule with a turn for each colour, unless their number is outside [`COLOURS`].
    pub fn rule(turns: &[Turn]) -> Option<Rule> {
        if !COLOURS.contains(&turns.len()) {
            return None;
        }
        let ants = Self { turns: turns.to_vec(), lookup: OnceLock::new() };
        let (colours, lone_ants) = (ants.colours(), ants.on_empty_cells());
        let states = STATES_PER_COLOUR * u16::from(colours);
        Some(Rule::new(Definition {
            colours: looks::state_colours(colours),
            icons: looks::icon,
            // Nothing happens without an ant, so those come first.
            pen_states: lone_ants.into_iter().chain(1..colours).collect(),
            random_start: RandomStart::Ants(lone_ants),
            ..Definition::new(spelling::spelling(turns), states, ants)
        }))
    }

    /// Langton's own, `RL`.
    pub fn langtons() -> Rule {
        Self::rule(&LANGTONS).expect("two colours are allowed")
    }

    /// One for each colour, empty first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The states of an ant on an empty cell, as it faces north, east, south and west.
    pub fn on_empty_cells(&self) -> [u8; 4] {
        [0, 1, 2, 3].map(|heading| self.colours() + heading)
    }

    /// Only the cells that have an ant on them.
    pub fn among(&self, cells: &Pattern) -> Pattern {
        cells.without(&cells.limited_to(self.colours().into()))
    }

    fn colours(&self) -> u8 {
        self.turns.len() as u8
    }

    /// The same ant and colour, as another rule numbers them. A colour that it lacks is empty.
    pub fn state_in(&self, other: &Self, state: u8) -> u8 {
        let cell = Cell::of(state, self.colours());
        let colour = if cell.colour < other.colours() { cell.colour } else { 0 };
        Cell { colour, ..cell }.state(other.colours())
    }

    fn renumbered(&self, cells: &Pattern, other: &Self) -> Pattern {
        let (old, new) = (self.colours(), other.colours());
        let mut renumbered = cells.limited_to(old.min(new).into());
        let mut ants = self.among(cells);
        for state in u16::from(old)..STATES_PER_COLOUR * u16::from(old) {
            let alike = ants.limited_to(state + 1);
            ants = ants.without(&alike);
            renumbered = renumbered.overlaid(&alike.in_state(self.state_in(other, state as u8)));
        }
        renumbered
    }
}

impl Rule {
    /// Its turns, if it is of the ants' family. A rule file of the same name is not.
    pub fn ants(&self) -> Option<&Ants> {
        self.downcast()
    }
}

impl World {
    /// As `with_rule`, but ants are still ants in a game with another number of colours.
    pub fn moved_to_game(&self, rule: Rule) -> Self {
        match (self.rule.ants(), rule.ants()) {
            (Some(old), Some(new)) if old.colours() != new.colours() => {
                let cells = old.renumbered(&self.pattern, new);
                Self::new(&cells, rule, self.topology).at_generation(self.generation)
            }
            _ => self.with_rule(rule),
        }
    }
}

#[cfg(test)]
mod tests;
