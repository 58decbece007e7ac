//! Writes a rule file for a rule that goes by a cell's state and a weighted sum of its neighbours.

use crate::prelude::*;
use flate2::Crc;
use lifeforms_core::rule::table::RuleFile;
use std::collections::BTreeSet;

pub struct SumRule<'a> {
    /// What each state is worth.
    pub state_weights: &'a [i32],
    /// In the order that a tree reads them: NW, NE, SW and SE if there are eight, then N, W, E and S.
    pub place_weights: &'a [i32],
    /// Given the cell's state and its neighbours' sum.
    pub next_state: &'a dyn Fn(usize, i32) -> u8,
}

impl SumRule<'_> {
    /// Makes the rule known to the draft, and gives its name. `source` is what it was made from.
    pub fn supply_to(&self, draft: &mut Draft, source: &str) -> Result<String, Cause> {
        // Different rules must have different names, wherever and whenever they are opened.
        let tree = self.tree();
        let mut checksum = Crc::new();
        checksum.update(tree.as_bytes());
        let name = format!("MCell_{:08x}", checksum.sum());
        let text = format!("@RULE {name}\nMade from an MCell {source}.\n@TREE\n{tree}");
        draft.options.rules.add(RuleFile::split(&text, 1).map_err(Cause::Malformed)?, None);
        Ok(name)
    }

    /// Before each neighbour is read, and after the last, the sums that there can be, in order.
    fn sums_so_far(&self) -> Vec<Vec<i32>> {
        let mut levels = vec![vec![0]];
        for (read, place) in self.place_weights.iter().enumerate() {
            let with_each = |sum| self.state_weights.iter().map(move |state| sum + place * state);
            levels
                .push(Vec::from_iter(BTreeSet::from_iter(levels[read].iter().flat_map(with_each))));
        }
        levels
    }

    /// A tree reads the neighbours and then the centre. Each node stands for the sum so far.
    fn tree(&self) -> String {
        let levels = self.sums_so_far();
        let mut nodes = Vec::new();
        let mut first_below = 0;
        for (read, sums) in levels.iter().enumerate().rev() {
            let first = nodes.len();
            for &sum in sums {
                let entry = |(state, weight): (usize, &i32)| match self.place_weights.get(read) {
                    None => (self.next_state)(state, sum).into(),
                    Some(place) => {
                        let next = sum + place * weight;
                        first_below + levels[read + 1].partition_point(|&other| other < next)
                    }
                };
                let entries = self.state_weights.iter().enumerate().map(entry);
                let entries: String = entries.map(|entry| format!(" {entry}")).collect();
                nodes.push(format!("{}{entries}\n", levels.len() - read));
            }
            first_below = first;
        }
        format!(
            "num_states={}\nnum_neighbors={}\nnum_nodes={}\n{}",
            self.state_weights.len(),
            self.place_weights.len(),
            nodes.len(),
            nodes.concat()
        )
    }
}
