//! A rule compiled to a decision tree over a cell's 3×3 square.

use crate::Point;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

/// A decision tree whose equal branches are shared.
///
/// Start at `root`. For each of the `offsets` in turn, go to `nodes[node + state]`, where `state`
/// is that of the cell at the offset. What the last offset leads to is the next state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    states: u16,
    offsets: Vec<Point>,
    nodes: Arc<[u32]>,
    root: u32,
}

impl Lookup {
    /// Compiles a rule that reads the cells one by one, and keeps only a summary of them.
    ///
    /// `read` is given the summary so far, the cell's place in `offsets` and its state. The work
    /// grows with the number of different summaries, so they should hold no more than matters.
    pub fn from_summaries<Summary: Eq + Hash>(
        states: u16,
        offsets: &[Point],
        start: Summary,
        read: impl Fn(&Summary, usize, u8) -> Summary,
        next_state: impl Fn(&Summary) -> u8,
    ) -> Self {
        let mut summaries = Summaries {
            builder: LookupBuilder::new(states),
            known: offsets.iter().map(|_| FxHashMap::default()).collect(),
            read,
            next_state,
        };
        let root = summaries.node(start, 0);
        summaries.builder.finish(offsets, root)
    }

    /// The offsets of a tree that reads the cell itself first.
    pub fn cell_then(neighbours: &[Point]) -> Vec<Point> {
        [&[Point::default()], neighbours].concat()
    }

    /// How many entries each node has.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The cells that are read, in order. The cell itself, (0, 0), is one of them.
    pub fn offsets(&self) -> &[Point] {
        &self.offsets
    }

    pub fn nodes(&self) -> &Arc<[u32]> {
        &self.nodes
    }

    pub fn root(&self) -> u32 {
        self.root
    }

    /// The next state, given the states at the `offsets`.
    pub fn walk(&self, states: impl IntoIterator<Item = u8>) -> u8 {
        let follow = |node: u32, state: u8| self.nodes()[node as usize + usize::from(state)];
        states.into_iter().fold(self.root(), follow) as u8
    }
}

/// Collects a tree's nodes from the bottom up, keeping one of each.
pub struct LookupBuilder {
    states: u16,
    nodes: Vec<u32>,
    /// By depth and by the hash of their entries, which would double the memory as keys.
    known: FxHashMap<(usize, u64), u32>,
}

impl LookupBuilder {
    pub fn new(states: u16) -> Self {
        Self { states, nodes: Vec::new(), known: FxHashMap::default() }
    }

    /// The node with an entry for each state: next states at the bottom, and other nodes above.
    ///
    /// `depth` is how many cells are read before it. No node serves at two depths.
    pub fn node(&mut self, depth: usize, entries: &[u32]) -> u32 {
        debug_assert_eq!(entries.len(), usize::from(self.states));
        let key = (depth, FxBuildHasher.hash_one(entries));
        if let Some(&node) = self.known.get(&key)
            && self.nodes[node as usize..].starts_with(entries)
        {
            return node;
        }
        let node = self.nodes.len() as u32;
        self.nodes.extend(entries);
        self.known.insert(key, node);
        node
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    pub fn finish(mut self, offsets: &[Point], root: u32) -> Lookup {
        self.nodes.shrink_to_fit();
        Lookup { states: self.states, offsets: offsets.to_vec(), nodes: self.nodes.into(), root }
    }
}

/// The work of `Lookup::from_summaries`.
struct Summaries<Summary, Read, NextState> {
    builder: LookupBuilder,
    /// For each place, the node that reads on from each summary.
    known: Vec<FxHashMap<Summary, u32>>,
    read: Read,
    next_state: NextState,
}

impl<Summary, Read, NextState> Summaries<Summary, Read, NextState>
where
    Summary: Eq + Hash,
    Read: Fn(&Summary, usize, u8) -> Summary,
    NextState: Fn(&Summary) -> u8,
{
    fn node(&mut self, summary: Summary, place: usize) -> u32 {
        let Some(known) = self.known.get(place) else { return (self.next_state)(&summary).into() };
        if let Some(&node) = known.get(&summary) {
            return node;
        }
        let entries: Vec<u32> = (0..self.builder.states)
            .map(|state| self.node((self.read)(&summary, place, state as u8), place + 1))
            .collect();
        let node = self.builder.node(place, &entries);
        self.known[place].insert(summary, node);
        node
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_three_cells_needs_a_node_for_each_partial_sum() {
        let offsets = [-1, 0, 1].map(|x| Point::new(x, 0));
        let add = |sum: &u8, _, state| (sum + state) % 5;
        let lookup = Lookup::from_summaries(5, &offsets, 0, add, |&sum| sum);
        assert_eq!(lookup.nodes().len(), (1 + 5 + 5) * usize::from(lookup.states()));
        assert_eq!(lookup.offsets(), offsets);
        for cells in (0..125).map(|all: u8| [all % 5, all / 5 % 5, all / 25]) {
            assert_eq!(lookup.walk(cells), cells.iter().sum::<u8>() % 5);
        }
    }
}
