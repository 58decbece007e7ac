//! An immutable set of cells that is cheap to copy.
//!
//! A pattern is one quadtree for each bit plane, with blocks of 16×16 cells as leaves. Subtrees are
//! shared between patterns and within one, so an edit copies only a path, and a repetitive pattern
//! of a billion cells takes the room of its distinct parts. Nothing here flattens a tree.
//!
//! Plane 0 marks every cell that is not dead. The others spell its state less one, in binary, so
//! code that does not care about states needs only plane 0.

mod block;
mod edit;
mod hash;
mod random;
mod reshape;
mod tree;

pub use block::Block;
pub use edit::Builder;
pub use tree::{Content, Node, Tree, block, branch, children, identity, leaf, quadrant};

use crate::{Point, Rect};
use std::convert::Infallible;
use tree::Operation;

/// A node with its two reference counts and what an allocator adds to it.
pub(crate) const NODE_BYTES: usize = size_of::<Node>() + 4 * size_of::<usize>();

/// The cells of a world that are not dead.
#[derive(Clone)]
pub struct Pattern {
    /// The top-left cell of every plane's tree.
    origin: Point,
    /// The trees are `1 << level` cells wide.
    level: u32,
    /// Never empty, and ends with an empty tree only if that is plane 0.
    planes: Vec<Tree>,
}

impl Pattern {
    /// A pattern from trees of one level. Their cells must lie within `Rect::EVERYWHERE`.
    pub fn from_trees(origin: Point, level: u32, mut planes: Vec<Tree>) -> Self {
        while planes.last().is_some_and(Tree::is_none) {
            planes.pop();
        }
        if planes.is_empty() {
            return Self::default();
        }
        Self { origin, level, planes }.trimmed()
    }

    /// How many planes hold the cells of a rule with so many states.
    pub fn planes_for(states: u16) -> usize {
        1 + (u16::BITS - (states - 2).leading_zeros()) as usize
    }

    /// The square that the trees cover.
    #[inline]
    pub fn frame(&self) -> Rect {
        Rect::square(self.origin, 1 << self.level)
    }

    /// The trees are `1 << level` cells wide.
    #[inline]
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The tree of each bit plane that is in use.
    #[inline]
    pub fn planes(&self) -> &[Tree] {
        &self.planes
    }

    /// One plane's tree, which is empty past the last that is in use.
    #[inline]
    pub fn plane(&self, index: usize) -> &Tree {
        self.planes.get(index).unwrap_or(&None)
    }

    /// How many cells are not dead.
    #[inline]
    pub fn population(&self) -> u128 {
        tree::population(&self.planes[0])
    }

    /// The states of all the cells, added up. It takes no longer for a large pattern.
    pub fn sum_of_states(&self) -> u128 {
        let bits = self.planes[1..].iter().enumerate();
        self.population() + bits.map(|(bit, plane)| tree::population(plane) << bit).sum::<u128>()
    }

    /// Whether every cell is dead.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.planes[0].is_none()
    }

    /// Whether every cell that is not dead is in this state. It takes no longer for a large pattern.
    pub fn is_all(&self, state: u8) -> bool {
        (0..Self::planes_for(256)).all(|index| {
            let is_set = planes_of_state(state) >> index & 1 == 1;
            tree::population(self.plane(index)) == if is_set { self.population() } else { 0 }
        })
    }

    /// The smallest rectangle that holds every cell, unless there is none.
    pub fn bounds(&self) -> Option<Rect> {
        Some(tree::bounds(self.planes[0].as_ref()?, self.level).translated(self.origin))
    }

    /// The state of one cell: 0 for dead, 1 for alive, and more where the rule has more.
    #[inline]
    pub fn state(&self, point: Point) -> u8 {
        if !self.frame().contains(point) {
            return 0;
        }
        let point = point - self.origin;
        state_from_bits(self.planes.iter().map(|plane| tree::get(plane, self.level, point)))
    }

    /// Visits each block of one plane that has cells and meets `area`, with its top-left cell.
    pub fn for_each_block(&self, plane: usize, area: Rect, mut visit: impl FnMut(Point, &Block)) {
        let Ok(()) = self.try_for_each_block(plane, area, |corner, block| {
            visit(corner, block);
            Ok::<(), Infallible>(())
        });
    }

    /// As `for_each_block`, but ends at the first error.
    pub fn try_for_each_block<E>(
        &self,
        plane: usize,
        area: Rect,
        mut visit: impl FnMut(Point, &Block) -> Result<(), E>,
    ) -> Result<(), E> {
        tree::try_for_each_block(self.plane(plane), self.frame(), area, &mut visit)
    }

    /// Every cell that is not dead, with its state, in no set order.
    ///
    /// They are found one at a time, so even a pattern of a billion cells takes no memory to list.
    pub fn cells(&self) -> impl Iterator<Item = (Point, u8)> {
        let mut ahead = vec![(self.plane(0), self.frame())];
        let blocks = std::iter::from_fn(move || {
            loop {
                let (tree, square) = ahead.pop()?;
                if square.width == Block::SIDE {
                    return Some((square.corner(), block(tree)));
                }
                let parts = children(tree).iter().enumerate().filter(|(_, part)| part.is_some());
                ahead.extend(parts.rev().map(|(index, part)| (part, quadrant(square, index))));
            }
        });
        let points = blocks.flat_map(|(corner, block)| block.points().map(move |at| corner + at));
        points.map(|point| (point, self.state(point)))
    }

    /// Every cell that is not dead, in no set order. For patterns known to be small.
    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        self.for_each_block(0, self.frame(), |corner, block| {
            points.extend(block.points().map(|point| corner + point));
        });
        points
    }

    /// How many squares `1 << level` cells wide hold cells, and how many of those are distinct.
    pub fn squares(&self, level: u32) -> (u128, usize) {
        tree::squares(&self.planes[0], self.level.saturating_sub(level))
    }

    /// The memory that the pattern holds.
    pub fn bytes(&self) -> usize {
        self.bytes_beyond(&Self::default())
    }

    /// Whether two patterns are copies of one, which unlike equality takes no time to tell.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.frame() == other.frame()
            && self.planes.iter().map(identity).eq(other.planes.iter().map(identity))
    }

    /// The bytes that this pattern holds and `other` does not hold in the same place.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let aligned = self.frame() == other.frame();
        let nodes = self.planes.iter().enumerate().map(|(index, plane)| {
            tree::nodes_beyond(plane, if aligned { other.plane(index) } else { &None })
        });
        size_of::<Self>() + nodes.sum::<usize>() * NODE_BYTES
    }
}

/// A cell's state, from its bit in each plane.
pub fn state_from_bits(mut bits: impl Iterator<Item = bool>) -> u8 {
    let occupied = u8::from(bits.next() == Some(true));
    occupied + bits.enumerate().map(|(place, bit)| u8::from(bit) << place).sum::<u8>()
}

/// The planes in which a cell of this state has its bit set, as a mask.
#[inline]
pub fn planes_of_state(state: u8) -> u16 {
    if state == 0 { 0 } else { u16::from(state - 1) << 1 | 1 }
}

impl Default for Pattern {
    fn default() -> Self {
        Self { origin: Point::default(), level: Block::LEVEL, planes: vec![None] }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if self.is_copy_of(other) {
            return true;
        }
        self.population() == other.population()
            && self.planes.len() == other.planes.len()
            && self.bounds() == other.bounds()
            && (other.reframed(self.origin, self.level).planes.iter())
                .zip(&self.planes)
                .all(|(theirs, ours)| tree::combine(ours, theirs, Operation::Xor).is_none())
    }
}

impl Eq for Pattern {}

impl std::fmt::Debug for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Some(bounds) = self.bounds() else { return write!(f, "no cells") };
        write!(f, "{} cells in {bounds:?}", self.population())?;
        for point in bounds.points().take(if bounds.area() <= 4096 { 4096 } else { 0 }) {
            let line_break = if point.x == bounds.x { "\n" } else { "" };
            let state = u32::from(self.state(point)).min(35);
            let symbol = char::from_digit(state, 36).filter(|_| state > 0).unwrap_or('.');
            write!(f, "{line_break}{symbol}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
