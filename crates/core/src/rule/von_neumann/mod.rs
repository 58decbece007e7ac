//! John von Neumann's 29-state automaton, and the 32-state variants by Nobili and by Hutton.
//!
//! Arrows carry signals. Confluent cells join, delay and split them. A signal that runs into empty
//! space starts to build a cell there, and the signals that follow spell which.

mod fate;
mod state;

use super::{Behaviour, Definition, Icon, Lookup, Phase, RandomStart, Rule, StateColour, Stepping};
use crate::{Message, Point, message};
use fate::{SIDES, Surroundings, fate};
use state::{CROSSING_BOTH, DIRECTIONS, IDLE, ORDINARY};
use std::sync::{LazyLock, OnceLock};

pub(super) fn parse(text: &str, _: &str) -> Option<Result<Rule, Message>> {
    let variant = match text.to_ascii_lowercase().as_str() {
        "jvn29" | "jvn-29" => Variant::JvN29,
        "nobili32" | "jvn-32" => Variant::Nobili32,
        "hutton32" | "modjvn-32" => Variant::Hutton32,
        _ => return None,
    };
    static ICONS: LazyLock<Vec<Icon>> =
        LazyLock::new(|| (1..=CROSSING_BOTH).map(state::icon).collect());
    Some(Ok(Rule::new(Definition {
        colours: (1..variant.states() as u8).map(state::colour).map(StateColour::Fixed).collect(),
        icons: |state, _| ICONS.get(usize::from(state.checked_sub(1)?)),
        random_start: RandomStart::MixedStates,
        // The parts of a machine. The other states come about as it runs.
        pen_states: (ORDINARY..=IDLE).collect(),
        ..Definition::new(format!("{variant:?}"), variant.states(), variant)
    })))
}

/// Each is spelt as it is named here.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Variant {
    JvN29,
    Nobili32,
    Hutton32,
}

impl Variant {
    fn states(self) -> u16 {
        if self == Self::JvN29 { 29 } else { 32 }
    }

    fn compile(self) -> Lookup {
        let read = |seen: &Surroundings, place: usize, state| seen.with(self, SIDES[place], state);
        let neighbours = self.neighbours(Phase::default());
        let next_state = |seen: &Surroundings| fate(self, seen).0;
        Lookup::from_summaries(self.states(), &neighbours, Surroundings::alone, read, next_state)
    }
}

impl Behaviour for Variant {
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

    fn state_name(&self, state: u8) -> Message {
        state::name(state)
    }
}

#[cfg(test)]
mod tests {
    use super::state::*;
    use super::*;
    use crate::testing::{oracle, pattern_of};
    use crate::{Topology, World};

    const EAST: u8 = 0;
    const NORTH: u8 = 1;
    const WEST: u8 = 2;

    /// The neighbours are west, south, east and north.
    fn next(variant: Variant, state: u8, neighbours: [u8; 4]) -> u8 {
        variant.next_state(Phase::default(), state, &neighbours)
    }

    #[test]
    fn signals_spell_the_cell_that_a_wire_builds() {
        for (signals, built) in
            [("10000", 9), ("10001", 10), ("1001", 11), ("1011", 17), ("1111", 25)]
        {
            let state = |signal| if signal == b'1' { ORDINARY_EXCITED } else { ORDINARY };
            let wire = (1..).zip(signals.bytes()).map(|(x, it)| (Point::new(-x, 0), state(it)));
            let rule = "JvN-29".parse().unwrap();
            let start = World::new(&pattern_of(&wire.collect()), rule, Topology::INFINITE);
            let end = oracle::advance(&start, 6).pattern;
            assert_eq!(end.state(Point::default()), built, "{signals}");
        }
    }

    #[test]
    fn a_junction_needs_all_of_its_inputs_and_fires_a_generation_later() {
        let junction =
            |state, south| next(Variant::JvN29, state, [ORDINARY_EXCITED + EAST, south, 0, 0]);
        assert_eq!(junction(IDLE, ORDINARY_EXCITED + NORTH), CHARGED);
        assert_eq!(junction(IDLE, ORDINARY + NORTH), IDLE);
        assert_eq!(junction(CHARGED, ORDINARY + NORTH), FIRING);
        assert_eq!(junction(CHARGED, SPECIAL_EXCITED + NORTH), 0);
        assert_eq!(next(Variant::JvN29, SPECIAL + EAST, [FIRING, 0, 0, 0]), SPECIAL_EXCITED + EAST);
        assert_eq!(next(Variant::JvN29, SPECIAL + WEST, [FIRING, 0, 0, 0]), SPECIAL + WEST);
    }

    #[test]
    fn the_variants_differ_in_crossing_remembering_and_building() {
        let crossed =
            [ORDINARY_EXCITED + EAST, ORDINARY + NORTH, ORDINARY + EAST, ORDINARY + NORTH];
        for (state, neighbours, expected) in [
            (IDLE, crossed, [IDLE, CROSSING_EAST_WEST, CROSSING_EAST_WEST]),
            (CHARGED, [0; 4], [FIRING, CHARGED, FIRING]),
            (0, [0, SPECIAL_EXCITED + NORTH, 0, 0], [1, 1, ORDINARY + NORTH]),
            (ORDINARY_EXCITED + EAST, [0; 4], [ORDINARY, ORDINARY, SPECIAL_EXCITED]),
        ] {
            let variants = [Variant::JvN29, Variant::Nobili32, Variant::Hutton32];
            assert_eq!(variants.map(|variant| next(variant, state, neighbours)), expected);
        }
        let fate =
            Variant::JvN29.describe_fate(Phase::default(), ORDINARY, &[SPECIAL_EXCITED, 0, 0, 0]);
        assert_eq!(fate.to_string(), "A signal of the other kind destroys it: it becomes empty");
    }
}
