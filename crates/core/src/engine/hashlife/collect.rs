//! Finds the squares that a world needs, and frees the rest.

use super::base::Leaf;
use super::index::Id;
use super::store::{EMPTY, Layer, Store, UNKNOWN};
use crate::pattern::Block;

impl<L: Leaf> Store<L> {
    /// How many distinct squares a root is made of, down to those as wide as a pattern's blocks.
    pub fn count_within(&self, level: u32, root: Id) -> usize {
        let marked = self.mark(level, &[root], false);
        marked[..=(level - Block::LEVEL) as usize].iter().map(|marks| marks.ids().count()).sum()
    }

    /// The squares that some roots need, for each level from their own down to the leaves.
    fn mark(&self, level: u32, roots: &[Id], keep_futures: bool) -> Vec<IdSet> {
        let mut marked = vec![IdSet::new(self.layers[level as usize].branches.len())];
        roots.iter().for_each(|&root| marked[0].set(root));
        for level in (Self::FIRST_LEVEL..=level).rev() {
            let count = if level == Self::FIRST_LEVEL {
                self.leaves.count()
            } else {
                self.layers[level as usize - 1].branches.len()
            };
            let mut below = IdSet::new(count);
            for id in marked[marked.len() - 1].ids() {
                let branch = self.branch(level, id);
                for quadrant in branch.quadrants {
                    below.set(quadrant);
                }
                if keep_futures && branch.future != UNKNOWN {
                    below.set(branch.future);
                }
            }
            marked.push(below);
        }
        marked
    }

    /// Frees what some roots do not need, and renumbers them. All other ids are void after.
    pub fn collect_garbage(&mut self, level: u32, roots: &mut [Id], keep_futures: bool) {
        let mut marked = self.mark(level, roots, keep_futures);
        // Bottom up, slide the marked squares together.
        marked.reverse();
        for marks in &mut marked {
            marks.count();
        }
        self.leaves.keep_only(marked[0].ids());
        for (layer, pair) in
            self.layers[Self::FIRST_LEVEL as usize..].iter_mut().zip(marked.windows(2))
        {
            let mut ids = 0..;
            layer.branches.retain_mut(|branch| {
                let keep = ids.next().is_some_and(|id| pair[1].has(id));
                if keep {
                    branch.quadrants = branch.quadrants.map(|id| pair[0].rank(id));
                    branch.future = if pair[0].has(branch.future) {
                        pair[0].rank(branch.future)
                    } else {
                        UNKNOWN
                    };
                }
                keep
            });
            layer.branches.shrink_to_fit();
            layer.reindex();
        }
        self.layers[level as usize + 1..].fill_with(Layer::new);
        for root in roots {
            *root = marked[marked.len() - 1].rank(*root);
        }
    }
}

/// A set of ids that always has `EMPTY`, and can number its members.
struct IdSet {
    bits: Vec<u64>,
    /// How many members come before each word. Filled by `count`.
    before: Vec<Id>,
}

impl IdSet {
    fn new(ids: usize) -> Self {
        let mut marks = Self { bits: vec![0; ids.div_ceil(64)], before: Vec::new() };
        marks.set(EMPTY);
        marks
    }

    fn set(&mut self, id: Id) {
        self.bits[id as usize / 64] |= 1 << (id % 64);
    }

    fn has(&self, id: Id) -> bool {
        self.bits.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let words = (0..).step_by(64).zip(&self.bits).filter(|(_, word)| **word != 0);
        words.flat_map(|(first, word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first + bit)
        })
    }

    fn count(&mut self) {
        let mut total = 0;
        let before = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        self.before = self.bits.iter().map(before).collect();
    }

    fn rank(&self, id: Id) -> Id {
        let word = id as usize / 64;
        self.before[word] + (self.bits[word] & ((1 << (id % 64)) - 1)).count_ones()
    }
}
