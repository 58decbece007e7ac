//! MCell's "Rules table" game, in which a cell's state and a count give its next state.
//!
//! Such a rule is rewritten as a rule file, so that it is run and saved like any other.

use super::tree::SumRule;
use crate::prelude::*;
use crate::read::text::{is_space, unexpected};

/// A row has a next state for each count from 0 to 9.
const COUNTS: usize = 10;
const FLAGS: usize = 3;
const MAX_NUMBERS: usize = FLAGS + 256 * COUNTS;

/// How MCell spells WireWorld, which has a name, colours and explanations of its own.
const WIREWORLD: &str =
    "1,0,0, 0,0,0,0,0,0,0,0,0,0, 2,2,2,2,2,2,2,2,2,0, 3,3,3,3,3,3,3,3,3,0, 3,1,1,3,3,3,3,3,3";

pub fn translate(rule: &str, highest_state: u8, draft: &mut Draft) -> Result<String, Cause> {
    let table = RulesTable::parse(rule, highest_state)?;
    if table == RulesTable::parse(WIREWORLD, 0)? {
        return Ok("WireWorld".to_owned());
    }
    let weight = |state: usize| i32::from(state == 1 || table.counts_odd_states && state % 2 == 1);
    let next_state = |state: usize, count: i32| {
        let own = if table.counts_centre { weight(state) } else { 0 };
        table.rows[state][(count + own) as usize]
    };
    let rule = SumRule {
        state_weights: &Vec::from_iter((0..table.rows.len()).map(weight)),
        place_weights: &[1; 8][..table.neighbours],
        next_state: &next_state,
    };
    rule.supply_to(draft, "rules table")
}

#[derive(PartialEq)]
struct RulesTable {
    neighbours: usize,
    counts_centre: bool,
    /// Whether every odd state is counted, and not just state 1.
    counts_odd_states: bool,
    /// One for each state.
    rows: Vec<[u8; COUNTS]>,
}

impl RulesTable {
    /// Zeros at the end may be missing, so the cells may have states beyond the last row.
    fn parse(text: &str, highest_state: u8) -> Result<Self, Cause> {
        let items = text.split(|symbol| symbol == ',' || is_space(symbol));
        let number = |item: &str| {
            item.parse::<u8>().map_err(|_| unexpected(item, message!("a number from 0 to 255")))
        };
        let numbers = items.filter(|item| !item.is_empty()).take(MAX_NUMBERS + 1).map(number);
        let numbers = numbers.collect::<Result<Vec<u8>, Cause>>()?;
        if numbers.len() > MAX_NUMBERS {
            return Err(message!("a rules table may have 256 states").into());
        }
        let [neighbourhood @ (1 | 2), centre @ (0 | 1), odd @ (0 | 1), ref entries @ ..] =
            numbers[..]
        else {
            let flags = message!("a rules table that starts with 1 or 2, 0 or 1, and 0 or 1");
            return Err(unexpected(text, flags));
        };
        if entries.first().is_some_and(|&next| next != 0) {
            return Err(message!("this rules table fills empty space").into());
        }
        let highest = entries.iter().fold(highest_state.max(1), |most, &next| most.max(next));
        let states = entries.len().div_ceil(COUNTS).max(usize::from(highest) + 1);
        let mut rows = vec![[0; COUNTS]; states];
        rows.as_flattened_mut()[..entries.len()].copy_from_slice(entries);
        Ok(Self {
            neighbours: if neighbourhood == 1 { 8 } else { 4 },
            counts_centre: centre == 1,
            counts_odd_states: odd == 1,
            rows,
        })
    }
}
