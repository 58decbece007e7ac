//! Langton's ant, which turns right on an empty cell and left on a filled one, and flips it.
//!
//! State 1 is a filled cell. An ant on an empty cell is 2 to 5, and on a filled one 6 to 9, as it
//! faces north, east, south or west.

use crate::rule::table::VON_NEUMANN;
use crate::rule::{Behaviour, Definition, Icon, Lookup, Phase, StateColour, Stepping};
use crate::{Message, Point, message};
use std::sync::LazyLock;

const FILLED: u8 = 1;
const FIRST_ANT: u8 = 2;
const STATES: u16 = 10;

fn compile() -> Lookup {
    let start = |cell| (cell, Arrivals::None);
    let read = |&(cell, arrivals): &(u8, Arrivals), side, state| (cell, arrivals.with(side, state));
    let outcome = |&(cell, arrivals): &(u8, Arrivals)| next_state(cell, arrivals);
    Lookup::from_summaries(STATES, &VON_NEUMANN, start, read, outcome)
}

#[derive(Clone, Copy)]
struct Ant {
    /// In quarter turns clockwise from north.
    heading: u8,
    is_on_filled: bool,
}

impl Ant {
    fn of(state: u8) -> Option<Self> {
        let number = state.checked_sub(FIRST_ANT)?;
        Some(Self { heading: number % 4, is_on_filled: number >= 4 })
    }

    fn state(self) -> u8 {
        FIRST_ANT + 4 * u8::from(self.is_on_filled) + self.heading
    }

    fn next_heading(self) -> u8 {
        (self.heading + if self.is_on_filled { 3 } else { 1 }) % 4
    }
}

/// The ants that are about to step onto a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arrivals {
    None,
    One { heading: u8 },
    Several,
}

impl Arrivals {
    fn among(neighbours: &[u8]) -> Self {
        let sides = neighbours.iter().enumerate();
        sides.fold(Self::None, |arrivals, (side, &state)| arrivals.with(side, state))
    }

    fn with(self, side: usize, neighbour: u8) -> Self {
        let heading = (side as u8 + 2) % 4;
        match self {
            _ if Ant::of(neighbour).is_none_or(|ant| ant.next_heading() != heading) => self,
            Self::None => Self::One { heading },
            _ => Self::Several,
        }
    }
}

fn next_state(state: u8, arrivals: Arrivals) -> u8 {
    let is_filled_next = Ant::of(state).map_or(state == FILLED, |ant| !ant.is_on_filled);
    match arrivals {
        Arrivals::One { heading } => Ant { heading, is_on_filled: is_filled_next }.state(),
        Arrivals::None | Arrivals::Several => u8::from(is_filled_next),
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

pub fn definition() -> Definition {
    static ICONS: LazyLock<Vec<Icon>> = LazyLock::new(|| {
        let arrow = |ant: Ant| Icon::arrow(VON_NEUMANN[usize::from(ant.heading)], ant.is_on_filled);
        (0..STATES as u8).filter_map(Ant::of).map(arrow).collect()
    });
    Definition {
        colours: [&[StateColour::Alive][..], &[StateColour::hex(0xe63732); 8]].concat(),
        icons: |state| ICONS.get(usize::from(state.checked_sub(FIRST_ANT)?)),
        // Nothing happens without an ant, so that comes first.
        pen_states: (FIRST_ANT..FIRST_ANT + 4).chain([FILLED]).collect(),
        ..Definition::new("Langtons-Ant", STATES, LangtonsAnt)
    }
}

struct LangtonsAnt;

impl Behaviour for LangtonsAnt {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        VON_NEUMANN.to_vec()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        next_state(state, Arrivals::among(neighbours))
    }

    fn describe(&self) -> Message {
        message!(
            "An ant turns right on an empty cell, left on a filled one, flips it and moves on."
        )
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        let leaving = Ant::of(state).map(|ant| match ant.is_on_filled {
            true => message!("On a filled cell the ant turns left, empties it and moves on"),
            false => message!("On an empty cell the ant turns right, fills it and moves on"),
        });
        let arriving = match Arrivals::among(neighbours) {
            Arrivals::None => None,
            Arrivals::One { heading } => {
                Some(message!("An ant turns {0} and steps onto this cell", compass_point(heading)))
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
        static LOOKUP: LazyLock<Lookup> = LazyLock::new(compile);
        Stepping::Lookup(&LOOKUP)
    }

    fn state_name(&self, state: u8) -> Message {
        match Ant::of(state) {
            Some(Ant { heading, is_on_filled: false }) => {
                message!("ant facing {0}", compass_point(heading))
            }
            Some(Ant { heading, is_on_filled: true }) => {
                message!("ant facing {0} on a filled cell", compass_point(heading))
            }
            None if state == FILLED => message!("filled"),
            None => message!("empty"),
        }
    }
}
