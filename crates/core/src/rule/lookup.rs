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
    /// How many entries each node has.
    pub(crate) states: u16,
    /// The cells that are read, in order. The cell itself, (0, 0), is one of them.
    pub(crate) offsets: Vec<Point>,
    pub(crate) nodes: Arc<[u32]>,
    pub(crate) root: u32,
}

impl Lookup {
    /// Compiles a rule that reads the cell and then each neighbour, and keeps only a summary of them.
    ///
    /// `start` sums up the cell alone. `read` is given the summary so far, a neighbour's place and its
    /// state. The work grows with the number of different summaries, so they should hold little.
    pub(super) fn from_summaries<Summary: Eq + Hash>(
        states: u16,
        neighbours: &[Point],
        start: impl Fn(u8) -> Summary,
        read: impl Fn(&Summary, usize, u8) -> Summary,
        next_state: impl Fn(&Summary) -> u8,
    ) -> Self {
        let mut summaries = Summaries {
            builder: LookupBuilder::new(states),
            known: neighbours.iter().map(|_| FxHashMap::default()).collect(),
            read,
            next_state,
        };
        let entries =
            (0..states).map(|cell| summaries.node(start(cell as u8), 0)).collect::<Vec<_>>();
        let root = summaries.builder.node(0, &entries);
        summaries.builder.finish(&Self::cell_then(neighbours), root)
    }

    /// The offsets of a tree that reads the cell itself first.
    pub(super) fn cell_then(neighbours: &[Point]) -> Vec<Point> {
        [&[Point::default()], neighbours].concat()
    }

    /// The next state, given the states at the `offsets`.
    pub(super) fn walk(&self, states: impl IntoIterator<Item = u8>) -> u8 {
        let follow = |node: u32, state: u8| self.nodes[node as usize + usize::from(state)];
        states.into_iter().fold(self.root, follow) as u8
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

    pub fn finish(self, offsets: &[Point], root: u32) -> Lookup {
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
        let node = self.builder.node(1 + place, &entries);
        self.known[place].insert(summary, node);
        node
    }
}
