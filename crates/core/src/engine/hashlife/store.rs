//! Every distinct square, stored once, level by level.

use super::evolve::Leaf;
use super::index::{Id, Index, mix};
use crate::pattern::Block;

/// The square with no cells, at any level.
pub const EMPTY: Id = 0;
/// In place of a future that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;

/// The bit planes of a rule with 256 states.
pub const MAX_PLANES: usize = 9;

#[derive(Clone, Copy)]
pub struct Branch {
    /// The quadrants in reading order, one level down.
    pub quadrants: [Id; 4],
    /// The middle of the square, one level down, after the present step or as far as it can see.
    pub future: Id,
}

/// The branches of one level.
pub struct Layer {
    pub branches: Vec<Branch>,
    index: Index,
}

#[inline]
pub fn hash_of([a, b, c, d]: [Id; 4]) -> u64 {
    mix(u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32)
}

impl Layer {
    fn new() -> Self {
        let empty = Branch { quadrants: [EMPTY; 4], future: EMPTY };
        Self { branches: vec![empty], index: Index::of([].into_iter()) }
    }

    fn reindex(&mut self) {
        // The old index goes first, so that the two never take memory at once.
        self.index = Index::of([].into_iter());
        self.index = Index::of(self.branches[1..].iter().map(|branch| hash_of(branch.quadrants)));
    }

    #[inline]
    pub fn intern(&mut self, quadrants: [Id; 4]) -> Id {
        self.intern_hashed(quadrants, hash_of(quadrants))
    }

    /// Interns several squares, with their cache misses overlapping.
    ///
    /// These are plain loops because `array::from_fn` is not inlined in every build, and this is
    /// where HashLife spends its time.
    #[inline(always)]
    pub fn intern_all<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes = [0; N];
        for i in 0..N {
            hashes[i] = hash_of(squares[i]);
            self.index.prefetch(hashes[i]);
        }
        let mut ids = [EMPTY; N];
        for i in 0..N {
            ids[i] = self.intern_hashed(squares[i], hashes[i]);
        }
        ids
    }

    #[inline(always)]
    fn intern_hashed(&mut self, quadrants: [Id; 4], hash: u64) -> Id {
        if quadrants == [EMPTY; 4] {
            return EMPTY;
        }
        let found = self.index.find(hash, |id| self.branches[id as usize].quadrants == quadrants);
        found.unwrap_or_else(|slot| {
            let id = self.branches.len() as Id;
            self.branches.push(Branch { quadrants, future: UNKNOWN });
            self.index.fill(slot, hash, id);
            if self.index.is_crowded(self.branches.len()) {
                self.reindex();
            }
            id
        })
    }
}

/// The smallest squares, each in the same number of parts.
pub struct Leaves<L> {
    pub parts: usize,
    all: Vec<L>,
    index: Index,
}

fn hash_of_leaf(parts: &[impl Leaf]) -> u64 {
    parts.iter().fold(0, |hash, part| part.hash(hash))
}

impl<L: Leaf> Leaves<L> {
    fn count(&self) -> usize {
        self.all.len() / self.parts
    }

    fn reindex(&mut self) {
        self.index = Index::of([].into_iter());
        self.index = Index::of(self.all.chunks_exact(self.parts).skip(1).map(hash_of_leaf));
    }

    #[inline]
    pub fn get(&self, id: Id) -> &[L] {
        &self.all[id as usize * self.parts..][..self.parts]
    }

    pub fn intern(&mut self, parts: &[L]) -> Id {
        if parts[0].is_empty() {
            return EMPTY;
        }
        let hash = hash_of_leaf(parts);
        self.index.find(hash, |id| self.get(id) == parts).unwrap_or_else(|slot| {
            let id = self.count() as Id;
            self.all.extend_from_slice(parts);
            self.index.fill(slot, hash, id);
            if self.index.is_crowded(id as usize) {
                self.reindex();
            }
            id
        })
    }
}

pub struct Store<L> {
    pub leaves: Leaves<L>,
    /// By level. Those below `FIRST_LEVEL` stay empty.
    pub layers: Box<[Layer; 64]>,
}

impl<L: Leaf> Store<L> {
    /// The lowest level that has branches.
    pub const FIRST_LEVEL: u32 = L::LEVEL + 1;

    pub fn new(parts: usize) -> Self {
        let leaves = Leaves { parts, all: vec![L::EMPTY; parts], index: Index::of([].into_iter()) };
        Self { leaves, layers: Box::new(std::array::from_fn(|_| Layer::new())) }
    }

    #[inline]
    pub fn layer(&mut self, level: u32) -> &mut Layer {
        &mut self.layers[level as usize % 64]
    }

    #[inline]
    pub fn branch(&self, level: u32, id: Id) -> &Branch {
        &self.layers[level as usize % 64].branches[id as usize]
    }

    /// The memory in use, and what doubling the largest index would add.
    pub fn bytes(&self) -> usize {
        let indexes =
            self.layers.iter().map(|layer| layer.index.bytes()).chain([self.leaves.index.bytes()]);
        let branches: usize = self.layers.iter().map(|layer| size_of_val(&*layer.branches)).sum();
        let largest = indexes.clone().max().unwrap_or(0);
        size_of_val(&*self.leaves.all) + branches + indexes.sum::<usize>() + largest
    }

    /// Whether a level is close to running out of ids.
    pub fn is_exhausted(&self) -> bool {
        let counts = self.layers.iter().map(|layer| layer.branches.len());
        counts.chain([self.leaves.count()]).any(|count| count > 1 << 30)
    }

    /// Forgets the futures of every square from this level up.
    pub fn forget_futures(&mut self, level: u32) {
        for layer in &mut self.layers[level as usize..] {
            for branch in &mut layer.branches[1..] {
                branch.future = UNKNOWN;
            }
        }
    }

    /// How many squares there are, at all levels.
    pub fn count(&self) -> usize {
        self.leaves.count() + self.layers.iter().map(|layer| layer.branches.len()).sum::<usize>()
    }

    /// How many distinct squares a root is made of, down to those as wide as a pattern's blocks.
    pub fn count_within(&self, level: u32, root: Id) -> usize {
        let marked = self.mark(level, root, false);
        marked[..=(level - Block::LEVEL) as usize].iter().map(|marks| marks.ids().count()).sum()
    }

    /// The squares that a root needs, for each level from its own down to the leaves.
    fn mark(&self, level: u32, root: Id, keep_futures: bool) -> Vec<IdSet> {
        let mut marked = vec![IdSet::new(self.layers[level as usize].branches.len())];
        marked[0].set(root);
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

    /// Frees what the root does not need, and returns its new id. All other ids are void after.
    pub fn collect_garbage(&mut self, level: u32, root: Id, keep_futures: bool) -> Id {
        let mut marked = self.mark(level, root, keep_futures);
        // Bottom up, slide the marked squares together.
        marked.reverse();
        for marks in &mut marked {
            marks.count();
        }
        let Leaves { parts, ref mut all, .. } = self.leaves;
        for (new, old) in marked[0].ids().enumerate() {
            all.copy_within(old as usize * parts..(old as usize + 1) * parts, new * parts);
        }
        all.truncate(marked[0].ids().count() * parts);
        all.shrink_to_fit();
        self.leaves.reindex();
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
        marked[marked.len() - 1].rank(root)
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
