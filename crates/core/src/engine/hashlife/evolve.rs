//! The recursion that finds a square's future from the futures of smaller squares.

use super::index::Id;
use super::store::{Leaves, MAX_PLANES, Store, UNKNOWN};
use crate::pattern::Block;
use crate::rule::Phase;
use std::time::Instant;

const SQUARES_BETWEEN_CHECKS: u32 = 512;

/// Why a step was left unfinished. What it had worked out stays known, so trying again resumes it.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    OutOfTime,
    OutOfMemory,
}

/// One step of `1 << exponent` generations.
pub struct Step<'a, B: Base> {
    pub store: &'a mut Store<B::Leaf>,
    pub base: &'a B,
    pub exponent: u32,
    /// That of the top-left cell of every square that is stepped.
    pub phase: Phase,
    pub deadline: Instant,
    pub memory_bytes: usize,
    /// How many futures this step has worked out.
    pub work: u32,
}

impl<B: Base> Step<'_, B> {
    #[inline(always)]
    pub fn future(&mut self, level: u32, id: Id) -> Result<Id, Pause> {
        match self.store.branch(level, id).future {
            UNKNOWN => self.work_out(level, id),
            known => Ok(known),
        }
    }

    fn work_out(&mut self, level: u32, id: Id) -> Result<Id, Pause> {
        let quadrants = self.store.branch(level, id).quadrants;
        let future = if level == Store::<B::Leaf>::FIRST_LEVEL {
            self.of_leaves(quadrants)
        } else {
            self.check_limits()?;
            self.of_branches(level - 1, quadrants)?
        };
        self.store.layer(level).branches[id as usize].future = future;
        Ok(future)
    }

    fn check_limits(&mut self) -> Result<(), Pause> {
        self.work = self.work.wrapping_add(1);
        if !self.work.is_multiple_of(SQUARES_BETWEEN_CHECKS) {
            Ok(())
        } else if self.store.bytes() > self.memory_bytes || self.store.is_exhausted() {
            Err(Pause::OutOfMemory)
        } else if Instant::now() >= self.deadline {
            Err(Pause::OutOfTime)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn of_leaves(&mut self, quadrants: [Id; 4]) -> Id {
        let generations = 1 << self.exponent.min(B::Leaf::LEVEL - 1);
        self.base.future(&mut self.store.leaves, quadrants, self.phase, generations)
    }

    /// The future of the square made of four branches of this level.
    #[inline(always)]
    fn of_branches(&mut self, level: u32, quadrants: [Id; 4]) -> Result<Id, Pause> {
        let [nw, ne, sw, se] = quadrants;
        let parts = |id| self.store.branch(level, id).quadrants;
        let [nw, ne, sw, se] = [parts(nw), parts(ne), parts(sw), parts(se)];
        let [north, west, centre, east, south] = self.store.layer(level).intern_all([
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ]);
        let [nw, ne, sw, se] = quadrants;
        let mut nine = [nw, north, ne, west, centre, east, sw, south, se];
        for square in &mut nine {
            *square = self.future(level, *square)?;
        }
        let four_from = |i: usize| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]];
        let overlapping = [four_from(0), four_from(1), four_from(3), four_from(4)];
        // A square sees 2^(its level - 2) generations ahead. If the step is no longer than what the
        // nine have just done, all that is left is to cut out the middle.
        let mut four;
        if self.exponent <= level - 2 {
            four = overlapping.map(|square| middle(self.store, level - 1, square));
        } else {
            four = self.store.layer(level).intern_all(overlapping);
            for square in &mut four {
                *square = self.future(level, *square)?;
            }
        }
        Ok(self.store.layer(level).intern(four))
    }
}

/// The square in the middle of four of its own level.
pub fn middle<L: Leaf>(store: &mut Store<L>, level: u32, four: [Id; 4]) -> Id {
    if level > L::LEVEL {
        let inner = std::array::from_fn(|i| store.branch(level, four[i]).quadrants[3 - i]);
        return store.layer(level).intern(inner);
    }
    let mut parts = [L::EMPTY; MAX_PLANES];
    let parts = &mut parts[..store.leaves.parts];
    for (index, part) in parts.iter_mut().enumerate() {
        *part = L::middle(four.map(|id| &store.leaves.get(id)[index]));
    }
    store.leaves.intern(parts)
}

/// The cells of one of the smallest squares, or one part of them, such as a bit plane.
pub trait Leaf: Copy + PartialEq + Send + Sync {
    /// A leaf is `1 << LEVEL` cells wide, and no wider than a pattern's blocks.
    const LEVEL: u32;
    const EMPTY: Self;

    fn is_empty(&self) -> bool;
    /// Carries on from the hash of the parts before this one.
    fn hash(&self, earlier_parts: u64) -> u64;
    /// The square in the middle of four, given in reading order.
    fn middle(four: [&Self; 4]) -> Self;
    /// Interns a block of a pattern, given in all the planes that a pattern can have.
    fn import(store: &mut Store<Self>, planes: &[Block]) -> Id;
    /// One plane of a square that is as wide as a block.
    fn export(store: &Store<Self>, id: Id, plane: usize) -> Block;
}

/// A rule in the form that steps leaves.
pub trait Base: Send + Sync {
    type Leaf: Leaf;

    /// How many bit planes the rule's states take in a pattern.
    fn planes(&self) -> usize;
    /// How many parts make one leaf.
    fn parts(&self) -> usize;
    /// The middle of four leaves, after at most half as many generations as a leaf is wide.
    /// `phase` is that of their top-left cell.
    fn future(
        &self,
        leaves: &mut Leaves<Self::Leaf>,
        four: [Id; 4],
        phase: Phase,
        generations: u32,
    ) -> Id;
}
