//! Every distinct square, stored once, level by level.

use super::base::Leaf;
use super::index::{Id, Index, Probe, fold};
use super::lookup::{Lookup, intern_each};
use crate::engine::kernel::prefetch;
use bytemuck::{Pod, Zeroable};

/// The square with no cells, at any level.
pub const EMPTY: Id = 0;
/// In place of a future that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;
/// In place of a future that is on the agenda.
pub const PENDING: Id = Id::MAX - 1;

/// With more items in one list, ids are close to running out.
pub const MAX_IDS: usize = 1 << 30;

/// So many squares in a row count as being of one age.
const IDS_IN_AGE: Id = 2048;

/// The bit planes of a rule with 256 states.
pub const MAX_PLANES: usize = 9;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Branch {
    /// The quadrants in reading order, one level down.
    pub quadrants: [Id; 4],
    /// The middle of the square, one level down, after the present step or as far as it can see.
    pub future: Id,
}

/// The branches of one level.
///
/// They are indexed by the age of their youngest quadrant. Squares that were made together tend to
/// be wanted together, so the few indexes that are in use at a time stay in the processor's cache.
pub struct Layer {
    pub branches: Vec<Branch>,
    /// The futures that look as far ahead as they can, from when steps last became shorter.
    longest_futures: Vec<Id>,
    indexes: Vec<Index>,
    index_bytes: usize,
    largest_index_bytes: usize,
}

#[inline(always)]
fn hash_of(&[a, b, c, d]: &[Id; 4]) -> u64 {
    fold(u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32)
}

#[inline(always)]
fn age_of(&[a, b, c, d]: &[Id; 4]) -> usize {
    (a.max(b).max(c.max(d)) / IDS_IN_AGE) as usize
}

impl Layer {
    pub fn new() -> Self {
        let empty = Branch { quadrants: [EMPTY; 4], future: EMPTY };
        Self {
            branches: vec![empty],
            longest_futures: Vec::new(),
            indexes: Vec::new(),
            index_bytes: 0,
            largest_index_bytes: 0,
        }
    }

    #[cold]
    fn add_indexes(&mut self, last_age: usize) {
        // The next age is likely to have about as many as this one, and growing takes time.
        let expected = self.indexes.last().map_or(0, Index::items).min(IDS_IN_AGE as usize);
        while self.indexes.len() <= last_age {
            self.add_index(Index::with_room_for(expected));
        }
    }

    fn add_index(&mut self, index: Index) {
        self.index_bytes += index.bytes();
        self.largest_index_bytes = self.largest_index_bytes.max(index.bytes());
        self.indexes.push(index);
    }

    pub fn reindex(&mut self) {
        let branches = std::mem::take(&mut self.branches);
        *self = Self::new();
        let mut counts = Vec::new();
        for branch in &branches {
            let age = age_of(&branch.quadrants);
            counts.resize(counts.len().max(age + 1), 0);
            counts[age] += 1;
        }
        for count in counts {
            self.add_index(Index::with_room_for(count));
        }
        for (id, Branch { quadrants, .. }) in branches.iter().enumerate().skip(1) {
            if let Some(later) = branches.get(id + 16) {
                self.probe(&later.quadrants);
            }
            let age = age_of(quadrants);
            self.indexes[age].find_or_add(hash_of(quadrants), id as Id, |_| false);
        }
        self.branches = branches;
    }

    /// Interns squares, and leaves their ids in a list.
    #[inline(never)]
    pub fn intern_all(&mut self, squares: &[[Id; 4]], ids: &mut [Id]) {
        intern_each(self, &mut ids[..squares.len()], |i| &squares[i], |_| {});
    }

    fn forget_futures(&mut self) {
        for branch in &mut self.branches[1..] {
            branch.future = UNKNOWN;
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.branches) + size_of_val(&*self.longest_futures) + self.index_bytes
    }

    #[cold]
    fn grow_index(&mut self, age: usize) {
        let (index, branches) = (&mut self.indexes[age], &self.branches);
        self.index_bytes -= index.bytes();
        index.grow(
            |id| prefetch(branches, id as usize),
            |id| hash_of(&branches[id as usize].quadrants),
        );
        self.index_bytes += index.bytes();
        self.largest_index_bytes = self.largest_index_bytes.max(index.bytes());
    }
}

impl Lookup for Layer {
    type Key = [Id; 4];

    #[inline(always)]
    fn is_empty(quadrants: &[Id; 4]) -> bool {
        *quadrants == [EMPTY; 4]
    }

    #[inline(always)]
    fn probe(&self, quadrants: &[Id; 4]) -> Probe<'_> {
        let index = self.indexes.get(age_of(quadrants));
        index.map_or(Probe::NONE, |index| index.probe(hash_of(quadrants)))
    }

    #[inline(always)]
    fn prefetch(&self, id: Id) {
        // A branch may lie across two cache lines.
        let words: &[Id] = bytemuck::cast_slice(&self.branches);
        prefetch(words, 5 * id as usize);
        prefetch(words, 5 * id as usize + 4);
    }

    #[inline(always)]
    fn is(&self, id: Id, quadrants: &[Id; 4]) -> bool {
        self.branches[id as usize].quadrants == *quadrants
    }

    #[inline]
    fn intern(&mut self, quadrants: &[Id; 4]) -> Id {
        if Self::is_empty(quadrants) {
            return EMPTY;
        }
        let age = age_of(quadrants);
        if age >= self.indexes.len() {
            self.add_indexes(age);
        }
        let (index, branches) = (&mut self.indexes[age], &self.branches);
        let is_it = |id| branches[id as usize].quadrants == *quadrants;
        let new = branches.len() as Id;
        let id = index.find_or_add(hash_of(quadrants), new, is_it);
        if id == new {
            self.branches.push(Branch { quadrants: *quadrants, future: UNKNOWN });
            if index.is_crowded() {
                self.grow_index(age);
            }
        }
        id
    }
}

/// The smallest squares, each in the same number of parts.
pub struct Leaves<L> {
    pub parts: usize,
    all: Vec<L>,
    count: Id,
    index: Index,
}

#[inline(always)]
fn hash_of_leaf(parts: &[impl Leaf]) -> u64 {
    parts.iter().fold(0, |hash, part| part.hash(hash))
}

impl<L: Leaf> Leaves<L> {
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Slides some leaves together, which are given in order, and frees the rest.
    pub fn keep_only(&mut self, ids: impl Iterator<Item = Id>) {
        let mut length = 0;
        for start in ids.map(|id| id as usize * self.parts) {
            self.all.copy_within(start..start + self.parts, length);
            length += self.parts;
        }
        self.all.truncate(length);
        self.all.shrink_to_fit();
        self.reindex();
    }

    fn reindex(&mut self) {
        self.count = (self.all.len() / self.parts) as Id;
        // The old index goes first, so that the two never take memory at once.
        self.index = Index::default();
        self.index = Index::with_room_for(self.count());
        for id in 1..self.count {
            self.probe(self.get((id + 16).min(self.count - 1)));
            self.index.find_or_add(hash_of_leaf(self.get(id)), id, |_| false);
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &[L] {
        &self.all[id as usize * self.parts..][..self.parts]
    }

    /// Interns leaves whose parts are given one after another, and leaves their ids in a list.
    #[inline(never)]
    pub fn intern_all(&mut self, leaves: &[L], ids: &mut [Id]) {
        let parts = self.parts;
        intern_each(self, ids, |i| &leaves[i * parts..][..parts], |_| {});
    }
}

impl<L: Leaf> Lookup for Leaves<L> {
    type Key = [L];

    #[inline(always)]
    fn is_empty(parts: &[L]) -> bool {
        parts[0].is_empty()
    }

    #[inline(always)]
    fn probe(&self, parts: &[L]) -> Probe<'_> {
        self.index.probe(hash_of_leaf(parts))
    }

    #[inline(always)]
    fn prefetch(&self, id: Id) {
        prefetch(&self.all, id as usize * self.parts);
    }

    #[inline(always)]
    fn is(&self, id: Id, parts: &[L]) -> bool {
        self.get(id) == parts
    }

    #[inline]
    fn intern(&mut self, parts: &[L]) -> Id {
        if Self::is_empty(parts) {
            return EMPTY;
        }
        let (all, new) = (&self.all, self.count);
        let is_it = |id| all[id as usize * parts.len()..][..parts.len()] == *parts;
        let id = self.index.find_or_add(hash_of_leaf(parts), new, is_it);
        if id == new {
            self.all.extend_from_slice(parts);
            self.count += 1;
            if self.index.is_crowded() {
                self.reindex();
            }
        }
        id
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
        let leaves =
            Leaves { parts, all: vec![L::EMPTY; parts], count: 1, index: Index::default() };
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

    /// Interns squares that are about to be stepped, and starts to fetch the quadrants of new ones.
    #[inline(never)]
    pub fn intern_to_step(&mut self, level: u32, squares: &[[Id; 4]], ids: &mut [Id]) {
        let [.., below, layer] = &mut self.layers[..=level as usize] else {
            unreachable!("branches are above the leaves");
        };
        let fetch = |four: &[Id; 4]| {
            if level > Self::FIRST_LEVEL {
                four.iter().for_each(|&id| below.prefetch(id));
            }
        };
        intern_each(layer, &mut ids[..squares.len()], |i| &squares[i], fetch);
    }

    /// The memory in use, and what doubling the largest index would add.
    pub fn bytes(&self) -> usize {
        let mut bytes = size_of_val(&*self.leaves.all) + self.leaves.index.bytes();
        let mut largest = self.leaves.index.bytes();
        for layer in self.layers.iter() {
            bytes += layer.bytes();
            largest = largest.max(2 * layer.largest_index_bytes);
        }
        bytes + largest
    }

    /// Whether a level is close to running out of ids.
    pub fn is_exhausted(&self) -> bool {
        let counts = self.layers.iter().map(|layer| layer.branches.len());
        counts.chain([self.leaves.count()]).any(|count| count > MAX_IDS)
    }

    pub fn forget_futures(&mut self) {
        for layer in self.layers.iter_mut() {
            layer.forget_futures();
            layer.longest_futures.fill(UNKNOWN);
        }
    }

    /// Makes the futures those of a step of another length, by the exponents of the two.
    ///
    /// The longest that a square has is good for any step that is at least as long. So it is set
    /// aside during shorter steps, if there is room.
    pub fn change_step(&mut self, old: u32, new: u32, has_room: bool) {
        for (level, layer) in (0..).zip(self.layers.iter_mut()).skip(old.min(new) as usize + 3) {
            if level <= old + 2 && has_room {
                layer.longest_futures.clear();
                layer.longest_futures.extend(layer.branches.iter().map(|branch| branch.future));
            }
            layer.forget_futures();
            if level <= new + 2 {
                for (branch, &future) in
                    layer.branches.iter_mut().zip(&layer.longest_futures).skip(1)
                {
                    branch.future = future;
                }
            }
        }
    }

    /// How many squares there are, at all levels.
    pub fn count(&self) -> usize {
        self.leaves.count() + self.layers.iter().map(|layer| layer.branches.len()).sum::<usize>()
    }
}
