//! What a list of patterns needs of a rule file: its name, states and colours.

use super::looks::Looks;
use crate::rule::{Definition, Phase, StateColour};
use crate::{Message, Point, Tiling, message};
use std::fmt;

/// It takes about a kilobyte at most, whatever the file's size. Its cells never change.
#[derive(PartialEq, Eq, Hash)]
pub struct Outline {
    name: String,
    tiling: Tiling,
    /// From state 1 on.
    colours: Vec<StateColour>,
}

impl Outline {
    pub fn new(name: &str, states: u16, tiling: Tiling, looks: &Looks) -> Self {
        let colours = (1..states).map(|state| looks.colour_or_default(state as u8)).collect();
        Self { name: name.to_owned(), tiling, colours }
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Definition for Outline {
    fn states(&self) -> u16 {
        self.colours.len() as u16 + 1
    }

    fn range(&self) -> u32 {
        1
    }

    fn neighbours(&self, _: Phase) -> Vec<Point> {
        Vec::new()
    }

    fn next_state(&self, _: Phase, state: u8, _: &[u8]) -> u8 {
        state
    }

    fn describe(&self) -> Message {
        message!("A game of {0} states, from a rule file.", u32::from(self.states()))
    }

    fn describe_fate(&self, _: Phase, _: u8, _: &[u8]) -> Message {
        self.describe()
    }

    fn tiling(&self) -> Tiling {
        self.tiling
    }

    fn state_colour(&self, state: u8) -> StateColour {
        self.colours[usize::from(state - 1)]
    }
}
