//! A Margolus rule with a third state, as MCell has: a block with a wall in it stays as it is.
//!
//! It is spelt as the rule and then `Walls`.

use super::{Behaviour, Phase, Rule, margolus};
use crate::{Message, Point, message};

const SUFFIX: &str = "Walls";
const WALL: u8 = 2;
const GREY: u32 = 0x808080;

pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let (base, suffix) = text.split_at_checked(text.len().checked_sub(SUFFIX.len())?)?;
    let base = margolus::parse(suffix.eq_ignore_ascii_case(SUFFIX).then_some(base)?, shown)?;
    Some(base.map(|base| {
        let walled = Walled { flashes: margolus::flashes(&base), base: base.clone() };
        Rule::new(base.definition().extended(format!("{base}{SUFFIX}"), &[GREY], walled))
    }))
}

impl Rule {
    /// Whether it is a Margolus rule in which state 2 is a wall.
    pub fn has_block_walls(&self) -> bool {
        self.downcast::<Walled>().is_some()
    }
}

struct Walled {
    base: Rule,
    flashes: bool,
}

impl Behaviour for Walled {
    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        self.base.definition().neighbours(phase)
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        if state == WALL {
            WALL
        } else if neighbours.contains(&WALL) {
            // Where empty space flashes, a cell that stays as it is changes against it.
            state ^ u8::from(self.flashes)
        } else {
            self.base.definition().next_state(phase, state, neighbours)
        }
    }

    fn describe(&self) -> Message {
        message!("{0} A block with a wall in it stays as it is.", self.base.definition().describe())
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        match (state, neighbours.contains(&WALL), self.flashes) {
            (WALL, ..) => message!("A wall never changes"),
            (_, true, false) => message!("Its block has a wall in it, and stays as it is"),
            (_, true, true) => message!("Its block has a wall in it, and misses the flash"),
            (_, false, _) => self.base.definition().describe_fate(phase, state, neighbours),
        }
    }

    fn state_name(&self, state: u8) -> Message {
        if state == WALL { message!("wall") } else { self.base.definition().state_name(state) }
    }
}
