//! A family that only the tests know, and that is as unlike Life as it can be.
//!
//! It shows that a family needs nothing outside its own folder, and is the one to copy for a new
//! one. `Duel2` has range 2 and three states that do not fade. `Whirl` has a period, and depends on
//! a cell's place in a block.

mod pictured;

pub use pictured::{ICON_RED, pictured_rule};

use super::{Definition, Family, Phase, Rule};
use crate::{Message, Point, Rect, Worded};
use std::fmt;

pub struct ExampleFamily;

impl Family for ExampleFamily {
    fn parse(&self, text: &str, shown: &str) -> Option<Result<Rule, Message>> {
        if text == "Whirl" {
            return Some(Ok(Rule::new(Whirl { states: 4 })));
        }
        Some(match text.strip_prefix("Duel")?.parse() {
            Ok(range @ 1..=20) => Ok(Rule::new(Duel { range })),
            _ => Err(format!("the rule \"{shown}\" must have a range from 1 to 20").message()),
        })
    }

    fn samples(&self) -> Vec<String> {
        vec!["Duel[12]|Whirl".into()]
    }
}

/// Two sides. An empty cell joins one that leads by 2 or 3 around it, and a cell stays while its
/// own side leads by 1 to 6. Outnumbered, it changes sides.
#[derive(PartialEq, Eq, Hash)]
struct Duel {
    range: u32,
}

impl fmt::Display for Duel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Duel{}", self.range)
    }
}

/// How many more of the neighbours are on side 1 than on side 2.
fn lead(neighbours: &[u8]) -> i32 {
    neighbours.iter().map(|&state| [0, 1, -1][usize::from(state)]).sum()
}

impl Definition for Duel {
    fn states(&self) -> u16 {
        3
    }

    fn range(&self) -> u32 {
        self.range
    }

    /// A lopsided triangle, so that an engine that mirrors or turns it is caught.
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        let square = Rect::centred(1, 1).grown(self.range.into());
        square.points().filter(|&p| p != Point::default() && p.x <= 2 * p.y).collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        match (state, lead(neighbours)) {
            (0, 2..=3) | (1 | 2, 1..=6) => 1,
            (0, -3..=-2) | (1 | 2, -6..=-1) => 2,
            _ => 0,
        }
    }

    fn describe(&self) -> Message {
        "Cells join the side that leads around them.".message()
    }

    fn describe_fate(&self, _: Phase, _: u8, neighbours: &[u8]) -> Message {
        format!("Side 1 leads by {}", lead(neighbours)).message()
    }
}

/// Every 2×2 block makes a half turn. The blocks start at even cells in even generations, and at
/// odd cells in odd ones, so each cell flies along a diagonal.
#[derive(PartialEq, Eq, Hash)]
struct Whirl {
    states: u16,
}

impl fmt::Display for Whirl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Whirl")
    }
}

impl Definition for Whirl {
    fn states(&self) -> u16 {
        self.states
    }

    fn range(&self) -> u32 {
        1
    }

    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        let is_right = phase.is_odd_column != (phase.time == 1);
        let is_bottom = phase.is_odd_row != (phase.time == 1);
        vec![Point::new(if is_right { -1 } else { 1 }, if is_bottom { -1 } else { 1 })]
    }

    fn next_state(&self, _: Phase, _: u8, neighbours: &[u8]) -> u8 {
        neighbours[0]
    }

    fn describe(&self) -> Message {
        "Blocks of four cells make a half turn.".message()
    }

    fn describe_fate(&self, _: Phase, _: u8, neighbours: &[u8]) -> Message {
        format!("Becomes {}", self.state_name(neighbours[0])).message()
    }

    fn period(&self) -> u64 {
        2
    }

    fn depends_on_parity(&self) -> bool {
        true
    }
}
