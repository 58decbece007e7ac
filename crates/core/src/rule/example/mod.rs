//! A family that only the tests know, and that is as unlike Life as it can be.
//!
//! It shows that a family needs little outside its own module, and is the one to copy for a new
//! one. `Duel2` has range 2 and three states that do not fade. `Whirl` has a period, and depends on
//! a cell's place in a block.

use super::{Behaviour, Definition, Icon, IconPixel, Inert, Phase, Rule, StateColour};
use crate::{Message, Point, Rect, Worded};
use std::sync::LazyLock;

pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    if text == "Whirl" {
        return Some(Ok(Rule::new(Definition {
            period: 2,
            changes_by_generation: true,
            depends_on_parity: true,
            ..Definition::new(text, 4, Whirl)
        })));
    }
    Some(match text.strip_prefix("Duel")?.parse() {
        Ok(range @ 1..=20) => {
            let definition = Definition::new(format!("Duel{range}"), 3, Duel { range });
            Ok(Rule::new(Definition { range, ..definition }))
        }
        _ => Err(format!("the rule \"{shown}\" must have a range from 1 to 20").message()),
    })
}

/// Two sides. An empty cell joins one that leads by 2 or 3 around it, and a cell stays while its
/// own side leads by 1 to 6. Outnumbered, it changes sides.
struct Duel {
    range: u32,
}

/// How many more of the neighbours are on side 1 than on side 2.
fn lead(neighbours: &[u8]) -> i32 {
    neighbours.iter().map(|&state| [0, 1, -1][usize::from(state)]).sum()
}

impl Behaviour for Duel {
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
struct Whirl;

impl Behaviour for Whirl {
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
}

pub const ICON_RED: [u8; 3] = [200, 0, 0];

/// A rule that does nothing, for the tests of colours and icons.
///
/// State 1 has an icon: its own colour at the top left, and red at the bottom right.
pub fn pictured_rule() -> Rule {
    static ICON: LazyLock<Icon> = LazyLock::new(|| {
        let tints = [255, 0, 0].map(IconPixel::Tint);
        Icon { side: 2, pixels: tints.into_iter().chain([IconPixel::Fixed(ICON_RED)]).collect() }
    });
    Rule::new(Definition {
        colours: (1..6).map(|state| StateColour::Fixed([0, 40 * state, 255])).collect(),
        icons: |state, _| (state == 1).then_some(&ICON),
        ..Definition::new("Pictured", 6, Inert("Nothing changes.".message()))
    })
}
