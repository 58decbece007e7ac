//! What differs between kinds of rule: the smallest squares, and how they are stepped.

use super::index::Id;
use super::motion::Gliding;
use super::store::{Leaves, Store};
use crate::Point;
use crate::pattern::Block;
use crate::rule::Phase;

/// The cells of one of the smallest squares, or one part of them, such as a bit plane.
pub trait Leaf: Copy + PartialEq + Send + Sync {
    /// A leaf is `1 << LEVEL` cells wide, and no wider than a pattern's blocks.
    const LEVEL: u32;
    const EMPTY: Self;

    fn is_empty(&self) -> bool;
    /// Carries on from the hash of the parts before this one.
    fn hash(&self, earlier_parts: u64) -> u64;
    /// The square at an offset, of at most a side, within four that are given in reading order.
    fn straddling(four: [&Self; 4], offset: Point) -> Self;
    /// The cells of two squares that do not give any cell different states.
    fn united(&self, other: &Self) -> Self;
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
    /// What it takes to keep streams apart, if the rule is of a kind that can.
    fn gliding(&self) -> Option<&dyn Gliding<Self::Leaf>> {
        None
    }
    /// Works out the middle of each square of four leaves, after at most half as many generations
    /// as a leaf is wide. `phase` is that of their top-left cells.
    fn futures(
        &self,
        leaves: &Leaves<Self::Leaf>,
        squares: &[[Id; 4]],
        phase: Phase,
        generations: u32,
        middles: &mut [Self::Leaf],
    );
}
