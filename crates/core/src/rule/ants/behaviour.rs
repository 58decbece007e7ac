//! What a cell becomes as ants leave it and step onto it, and the words for that.

use super::{Ants, Cell, STATES_PER_COLOUR, Turn};
use crate::rule::table::VON_NEUMANN;
use crate::rule::{Behaviour, Lookup, Phase, Stepping};
use crate::{Message, Point, message};

/// The ants that are about to step onto a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arrivals {
    None,
    One { heading: u8 },
    Several,
}

impl Ants {
    fn cell(&self, state: u8) -> Cell {
        Cell::of(state, self.colours())
    }

    fn turn_on(&self, colour: u8) -> Turn {
        self.turns[usize::from(colour)]
    }

    fn next_heading(&self, state: u8) -> Option<u8> {
        let Cell { colour, heading } = self.cell(state);
        Some((heading? + self.turn_on(colour) as u8) % 4)
    }

    fn next_colour(&self, state: u8) -> u8 {
        let Cell { colour, heading } = self.cell(state);
        (colour + u8::from(heading.is_some())) % self.colours()
    }

    fn arrivals_among(&self, neighbours: &[u8]) -> Arrivals {
        let sides = neighbours.iter().enumerate();
        sides.fold(Arrivals::None, |earlier, (side, &state)| self.arrivals(earlier, side, state))
    }

    /// Adds the neighbour on one side to the arrivals from the sides before it.
    fn arrivals(&self, earlier: Arrivals, side: usize, neighbour: u8) -> Arrivals {
        let heading = (side as u8 + 2) % 4;
        match earlier {
            _ if self.next_heading(neighbour) != Some(heading) => earlier,
            Arrivals::None => Arrivals::One { heading },
            _ => Arrivals::Several,
        }
    }

    fn state_with(&self, colour: u8, arrivals: Arrivals) -> u8 {
        match arrivals {
            Arrivals::One { heading } => {
                Cell { colour, heading: Some(heading) }.state(self.colours())
            }
            Arrivals::None | Arrivals::Several => colour,
        }
    }

    fn compile(&self) -> Lookup {
        Lookup::from_summaries(
            STATES_PER_COLOUR * u16::from(self.colours()),
            &VON_NEUMANN,
            |state| (self.next_colour(state), Arrivals::None),
            |&(colour, earlier), side, state| (colour, self.arrivals(earlier, side, state)),
            |&(colour, arrivals)| self.state_with(colour, arrivals),
        )
    }

    /// Such as "an empty cell" or "colour 2".
    fn ground(&self, colour: u8) -> Message {
        match colour {
            0 => message!("an empty cell"),
            _ if self.colours() == 2 => message!("a filled cell"),
            _ => message!("colour {0}", u32::from(colour)),
        }
    }

    fn describe_leaving(&self, state: u8) -> Message {
        let colour = self.cell(state).colour;
        let change = match self.next_colour(state) {
            0 => message!("empties it"),
            _ if self.colours() == 2 => message!("fills it"),
            next => message!("paints it colour {0}", u32::from(next)),
        };
        let turn = match self.turn_on(colour) {
            Turn::Left => message!("turns left"),
            Turn::Right => message!("turns right"),
            Turn::None => message!("keeps straight"),
            Turn::Around => message!("turns around"),
        };
        message!("On {0} the ant {1}, {2} and moves on", self.ground(colour), turn, change)
    }
}

fn compass_point(heading: u8) -> Message {
    match heading {
        0 => message!("north"),
        1 => message!("east"),
        2 => message!("south"),
        _ => message!("west"),
    }
}

impl Behaviour for Ants {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        VON_NEUMANN.to_vec()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        self.state_with(self.next_colour(state), self.arrivals_among(neighbours))
    }

    fn describe(&self) -> Message {
        message!(
            "An ant turns by its cell's colour, and leaves the next of {0} colours behind.",
            u32::from(self.colours())
        )
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        let leaving = self.cell(state).heading.map(|_| self.describe_leaving(state));
        let arriving = match self.arrivals_among(neighbours) {
            Arrivals::None => None,
            Arrivals::One { heading } => {
                Some(message!("An ant heads {0} and steps onto this cell", compass_point(heading)))
            }
            Arrivals::Several => Some(message!("Ants meet on this cell, and all of them vanish")),
        };
        match (leaving, arriving) {
            (Some(leaving), Some(arriving)) => message!("{0}. {1}", leaving, arriving),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => message!("No ant comes: it stays {0}", self.state_name(state)),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Lookup(self.lookup.get_or_init(|| self.compile()))
    }

    fn state_name(&self, state: u8) -> Message {
        let Cell { colour, heading } = self.cell(state);
        match (heading.map(compass_point), colour) {
            (None, 0) => message!("empty"),
            (None, _) if self.colours() == 2 => message!("filled"),
            (None, _) => self.ground(colour),
            (Some(facing), 0) => message!("ant facing {0}", facing),
            (Some(facing), _) => message!("ant facing {0} on {1}", facing, self.ground(colour)),
        }
    }
}
