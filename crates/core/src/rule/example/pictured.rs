//! A rule that does nothing, for the tests of colours and icons.

use crate::rule::{Definition, Icon, IconPixel, Phase, StateColour};
use crate::{Message, Point, Rule};
use std::fmt;

pub const ICON_RED: [u8; 3] = [200, 0, 0];

/// State 1 has an icon: its own colour at the top left, and red at the bottom right.
#[derive(PartialEq, Eq, Hash)]
struct Pictured(Icon);

pub fn pictured_rule() -> Rule {
    let pixels = vec![
        IconPixel::Tint(255),
        IconPixel::Tint(0),
        IconPixel::Tint(0),
        IconPixel::Fixed(ICON_RED),
    ];
    Rule::new(Pictured(Icon { side: 2, pixels }))
}

impl fmt::Display for Pictured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pictured")
    }
}

impl Definition for Pictured {
    fn states(&self) -> u16 {
        6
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
        Rule::life().definition().describe()
    }

    fn describe_fate(&self, _: Phase, _: u8, _: &[u8]) -> Message {
        self.describe()
    }

    fn state_colour(&self, state: u8) -> StateColour {
        StateColour::Fixed([0, 40 * state, 255])
    }

    fn state_icon(&self, state: u8) -> Option<&Icon> {
        (state == 1).then_some(&self.0)
    }
}
