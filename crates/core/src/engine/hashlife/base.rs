//! What HashLife needs to know of the smallest squares. All the rest is the same for every rule.

use super::index::Id;
use super::store::{Leaves, Store};
use crate::pattern::Block;
use crate::rule::Phase;

/// The cells of one of the smallest squares, or one part of them, such as a bit plane.
pub trait Leaf: Copy + PartialEq + Send + Sync {
    /// A leaf is `1 << LEVEL` cells wide, and no wider than a pattern's blocks.
    const LEVEL: u32;
    const EMPTY: Self;

    fn is_empty(&self) -> bool;
    /// Carries on from the hash of the parts before this one.
    fn hash(&self, so_far: u64) -> u64;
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
