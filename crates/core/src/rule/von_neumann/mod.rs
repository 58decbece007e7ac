//! John von Neumann's 29-state automaton, and the 32-state variants by Nobili and by Hutton.
//!
//! Arrows carry signals. Confluent cells join, delay and split them. A signal that runs into empty
//! space starts to build a cell there, and the signals that follow spell which.

mod fate;
mod state;
mod surroundings;

use super::{Definition, Family, Icon, Lookup, Phase, RandomStart, Rule, StateColour, Stepping};
use crate::{Message, Point, message};
use fate::fate;
use state::{CROSSING_BOTH, DIRECTIONS, IDLE, ORDINARY};
use std::fmt;
use std::sync::{LazyLock, OnceLock};
use surroundings::{SIDES, Surroundings};

pub struct VonNeumannFamily;

impl Family for VonNeumannFamily {
    fn parse(&self, text: &str, _: &str) -> Option<Result<Rule, Message>> {
        let variant = match text.to_ascii_lowercase().as_str() {
            "jvn29" | "jvn-29" => Variant::JvN29,
            "nobili32" | "jvn-32" => Variant::Nobili32,
            "hutton32" | "modjvn-32" => Variant::Hutton32,
            _ => return None,
        };
        Some(Ok(Rule::new(variant)))
    }

    #[cfg(any(test, feature = "testing"))]
    fn samples(&self) -> Vec<String> {
        vec!["JvN29|Nobili32|Hutton32".into()]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variant {
    JvN29,
    Nobili32,
    Hutton32,
}

impl Variant {
    fn compile(self) -> Lookup {
        let read = |seen: &Surroundings, place: usize, state| match place {
            0 => Surroundings::alone(state),
            _ => seen.with(self, SIDES[place - 1], state),
        };
        let offsets = Lookup::cell_then(&self.neighbours(Phase::default()));
        let next_state = |seen: &Surroundings| fate(self, seen).0;
        Lookup::from_summaries(self.states(), &offsets, Surroundings::default(), read, next_state)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::JvN29 => "JvN29",
            Self::Nobili32 => "Nobili32",
            Self::Hutton32 => "Hutton32",
        })
    }
}

impl Definition for Variant {
    fn states(&self) -> u16 {
        if *self == Self::JvN29 { 29 } else { 32 }
    }

    fn range(&self) -> u32 {
        1
    }

    fn neighbours(&self, _: Phase) -> Vec<Point> {
        SIDES.map(|side| DIRECTIONS[usize::from(side)]).to_vec()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        fate(*self, &Surroundings::of(*self, state, neighbours)).0
    }

    fn describe(&self) -> Message {
        match self {
            Self::JvN29 => message!("Von Neumann's wires carry signals, which build new cells."),
            Self::Nobili32 => {
                message!("Von Neumann's wires that build new cells, with crossings and memory.")
            }
            Self::Hutton32 => {
                message!("Von Neumann's wires, with crossings and a simpler way to build.")
            }
        }
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        match fate(*self, &Surroundings::of(*self, state, neighbours)) {
            (next, reason) if next == state => message!("{0}: it stays as it is", reason),
            (next, reason) => message!("{0}: it becomes {1}", reason, state::name(next)),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        static LOOKUPS: [OnceLock<Lookup>; 3] = [const { OnceLock::new() }; 3];
        Stepping::Lookup(LOOKUPS[*self as usize].get_or_init(|| self.compile()))
    }

    fn random_start(&self) -> RandomStart {
        RandomStart::MixedStates
    }

    fn state_name(&self, state: u8) -> Message {
        state::name(state)
    }

    fn state_colour(&self, state: u8) -> StateColour {
        StateColour::Fixed(state::colour(state))
    }

    fn state_icon(&self, state: u8) -> Option<&Icon> {
        static ICONS: LazyLock<Vec<Icon>> =
            LazyLock::new(|| (1..=CROSSING_BOTH).map(state::icon).collect());
        ICONS.get(usize::from(state.checked_sub(1)?))
    }

    /// The parts of a machine. The other states come about as it runs.
    fn pen_states(&self) -> Vec<u8> {
        (ORDINARY..=IDLE).collect()
    }
}

#[cfg(test)]
mod tests;
