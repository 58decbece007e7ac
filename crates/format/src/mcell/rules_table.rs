//! MCell's "Rules table" game, in which a cell's state and a count give its next state.
//!
//! Such a rule is rewritten as a rule file, so that it is run and saved like any other.

use crate::prelude::*;
use crate::read::text::{is_space, unexpected};
use flate2::Crc;
use lifeforms_core::rule::table::RuleFile;

/// A row has a next state for each count from 0 to 9.
const COUNTS: usize = 10;
const FLAGS: usize = 3;
const MAX_NUMBERS: usize = FLAGS + 256 * COUNTS;

/// How MCell spells WireWorld, which has a name, colours and explanations of its own.
const WIREWORLD: &str =
    "1,0,0, 0,0,0,0,0,0,0,0,0,0, 2,2,2,2,2,2,2,2,2,0, 3,3,3,3,3,3,3,3,3,0, 3,1,1,3,3,3,3,3,3";

#[derive(PartialEq)]
pub struct RulesTable {
    neighbours: usize,
    counts_centre: bool,
    /// Whether every odd state is counted, and not just state 1.
    counts_odd_states: bool,
    /// One for each state.
    rows: Vec<[u8; COUNTS]>,
}

impl RulesTable {
    /// Zeros at the end may be missing, so the cells may have states beyond the last row.
    pub fn parse(text: &str, highest_state: u8) -> Result<Self, Cause> {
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

    /// Makes the rule known to the draft, and gives its name.
    pub fn supply_to(&self, draft: &mut Draft) -> Result<String, Cause> {
        if *self == Self::parse(WIREWORLD, 0)? {
            return Ok("WireWorld".to_owned());
        }
        // Different tables must have different names, wherever and whenever they are opened.
        let tree = self.tree();
        let mut checksum = Crc::new();
        checksum.update(tree.as_bytes());
        let name = format!("MCell_{:08x}", checksum.sum());
        let text = format!("@RULE {name}\nMade from an MCell rules table.\n@TREE\n{tree}");
        draft.options.rules.add(RuleFile::split(&text, 1).map_err(Cause::Malformed)?, None);
        Ok(name)
    }

    fn weight(&self, state: usize) -> usize {
        usize::from(state == 1 || self.counts_odd_states && state % 2 == 1)
    }

    /// A tree reads the neighbours and then the centre. Each node stands for the count so far.
    fn tree(&self) -> String {
        let mut nodes = Vec::new();
        let mut first_below = 0;
        for level in 1..=self.neighbours + 1 {
            let first = nodes.len();
            for count in 0..=self.neighbours + 1 - level {
                let entry = |state: usize| match level {
                    1 if self.counts_centre => self.rows[state][count + self.weight(state)].into(),
                    1 => self.rows[state][count].into(),
                    _ => first_below + count + self.weight(state),
                };
                let entries = (0..self.rows.len()).map(|state| format!(" {}", entry(state)));
                nodes.push(format!("{level}{}\n", String::from_iter(entries)));
            }
            first_below = first;
        }
        format!(
            "num_states={}\nnum_neighbors={}\nnum_nodes={}\n{}",
            self.rows.len(),
            self.neighbours,
            nodes.len(),
            nodes.concat()
        )
    }
}
