//! Margolus rules, which cut the world into blocks of 2×2 cells and replace each block by a table.
//!
//! The blocks start at even x and y in even generations, and at odd ones in odd generations. A
//! block is worth the sum of its living cells: 1 and 2 in the top row, 4 and 8 in the bottom one.

mod words;

use super::{Definition, Family, Phase, RandomStart, Rule, StateColour};
use crate::{Message, Point, message};
use std::fmt;

/// What a block is worth when all four of its cells are alive.
const FULL: u8 = 15;

pub struct MargolusFamily;

impl Family for MargolusFamily {
    fn parse(&self, text: &str, shown: &str) -> Option<Result<Rule, Message>> {
        let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let list = text.strip_prefix("ms,d").or(text.strip_prefix('m'))?;
        let is_list = list.contains([',', ';'])
            && list.bytes().all(|byte| byte.is_ascii_digit() || b",;".contains(&byte));
        is_list.then(|| parse_list(list, shown))
    }

    #[cfg(any(test, feature = "testing"))]
    fn samples(&self) -> Vec<String> {
        vec!["M0(,([0-9]|1[0-5])){15}|MS,D15(;([0-9]|1[0-5])){14};0".into()]
    }
}

fn parse_list(list: &str, shown: &str) -> Result<Rule, Message> {
    let entry = |digits: &str| digits.parse().ok().filter(|&block: &u8| block <= FULL);
    let entries: Option<Vec<u8>> = list.split_terminator([',', ';']).map(entry).collect();
    match entries.and_then(|entries| <[u8; 16]>::try_from(entries).ok()) {
        Some(table @ ([0, ..] | [FULL, .., 0])) => Ok(Rule::new(Margolus { table })),
        Some(_) => Err(message!(
            "the rule \"{0}\" fills empty space; it must start with 0, or start with 15 and end with 0",
            shown
        )),
        None => Err(message!("the rule \"{0}\" must have 16 numbers, each from 0 to 15", shown)),
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Margolus {
    /// What each block becomes, as the rule is written.
    table: [u8; 16],
}

/// Which of its block's cells one is, from 0 to 3 in reading order.
fn place_in_block(phase: Phase) -> usize {
    let is_shifted = phase.time == 1;
    usize::from(phase.is_odd_column != is_shifted) + 2 * usize::from(phase.is_odd_row != is_shifted)
}

/// The other three places in a cell's block, in reading order.
fn other_places(phase: Phase) -> impl Iterator<Item = usize> {
    (0..4).filter(move |&place| place != place_in_block(phase))
}

/// What a cell's block is worth.
fn block_of(phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
    let others = other_places(phase).zip(neighbours).map(|(place, state)| state << place);
    (state << place_in_block(phase)) + others.sum::<u8>()
}

impl Margolus {
    /// Whether empty space is full in odd generations, as in Critters.
    fn flashes(&self) -> bool {
        self.table[0] == FULL
    }

    /// Where empty space flashes, blocks are stored as their difference from it.
    fn next_block(&self, time: u64, block: u8) -> u8 {
        match (self.flashes(), time) {
            (false, _) => self.table[usize::from(block)],
            (true, 0) => FULL - self.table[usize::from(block)],
            (true, _) => self.table[usize::from(FULL - block)],
        }
    }
}

impl fmt::Display for Margolus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "M{}", self.table.map(|block| block.to_string()).join(","))
    }
}

impl Definition for Margolus {
    fn states(&self) -> u16 {
        2
    }

    fn range(&self) -> u32 {
        1
    }

    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        let position = |place: usize| Point::new(place as i64 % 2, place as i64 / 2);
        other_places(phase).map(|place| position(place) - position(place_in_block(phase))).collect()
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        self.next_block(phase.time, block_of(phase, state, neighbours)) >> place_in_block(phase) & 1
    }

    fn describe(&self) -> Message {
        words::describe(self)
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        words::describe_fate(self, phase, state, neighbours)
    }

    fn period(&self) -> u64 {
        2
    }

    fn changes_by_generation(&self) -> bool {
        (0..=FULL).any(|block| self.next_block(0, block) != self.next_block(1, block))
    }

    fn depends_on_parity(&self) -> bool {
        true
    }

    fn has_even_rle_corner(&self) -> bool {
        true
    }

    /// Most of these rules can run backwards, so a world full of noise stays noise.
    fn random_start(&self) -> RandomStart {
        RandomStart::Patch
    }

    fn state_name(&self, state: u8) -> Message {
        if state == 0 { message!("empty") } else { message!("alive") }
    }

    fn state_colour(&self, _: u8) -> StateColour {
        StateColour::Alive
    }
}

#[cfg(test)]
mod tests;
