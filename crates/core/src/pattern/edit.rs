//! Makes one pattern from two.

use super::tree::{self, Operation, Tree, branch, children, combine, leaf};
use super::{Block, Pattern};
use crate::{Point, Rect};
use std::array;

impl Pattern {
    /// This pattern with the cells of `top` laid over it.
    pub fn overlaid(&self, top: &Self) -> Self {
        if self.is_empty() {
            return top.clone();
        }
        self.combined(top, |ours, top, plane| {
            let beneath = match plane {
                0 => ours.clone(),
                _ => combine(ours, top.plane(0), Operation::AndNot),
            };
            combine(&beneath, top.plane(plane), Operation::Or)
        })
    }

    /// This pattern, dead wherever `mask` has a cell.
    pub fn without(&self, mask: &Self) -> Self {
        self.combined(mask, |ours, mask, _| combine(ours, mask.plane(0), Operation::AndNot))
    }

    /// This pattern, dead wherever `mask` has no cell.
    pub fn within(&self, mask: &Self) -> Self {
        self.combined(mask, |ours, mask, _| combine(ours, mask.plane(0), Operation::And))
    }

    /// The cells in odd states, all in state 1.
    pub fn odd_cells(&self) -> Self {
        let odd = combine(self.plane(0), self.plane(1), Operation::AndNot);
        Self::from_trees(self.origin, self.level, vec![odd])
    }

    /// Only the cells whose state a rule with so many states has.
    pub fn limited_to(&self, states: u16) -> Self {
        // Compares the planes with the highest allowed value, from the lowest bit up.
        let mut too_high = None;
        for (bit, plane) in self.planes[1..].iter().enumerate() {
            let allowed = (states - 2) >> bit & 1 == 1;
            too_high =
                combine(&too_high, plane, if allowed { Operation::And } else { Operation::Or });
        }
        if too_high.is_none() || self.planes.len() < Self::planes_for(states) {
            return self.clone();
        }
        let planes = self.planes.iter().map(|plane| combine(plane, &too_high, Operation::AndNot));
        Self::from_trees(self.origin, self.level, planes.collect())
    }

    fn combined(&self, other: &Self, plane_of: impl Fn(&Tree, &Self, usize) -> Tree) -> Self {
        let Some(bounds) = other.bounds().or(self.bounds()) else { return Self::default() };
        let ours = self.grown_over(bounds);
        let theirs = other.reframed(ours.origin, ours.level);
        let count = ours.planes.len().max(theirs.planes.len());
        let planes = (0..count).map(|index| plane_of(ours.plane(index), &theirs, index));
        Self::from_trees(ours.origin, ours.level, planes.collect())
    }

    /// This pattern with whole blocks replaced, listed by plane with their top-left cells.
    ///
    /// The blocks must lie on one grid with each other and with those already here.
    pub fn with_blocks(&self, mut planes: Vec<Vec<(Point, Block)>>) -> Self {
        let squares = planes.iter().flatten().map(|&(corner, _)| Rect::square(corner, Block::SIDE));
        let Some(area) = squares.reduce(Rect::union) else { return self.clone() };
        let start = Self { origin: area.corner(), ..Self::default() };
        let ours = if self.is_empty() { &start } else { self }.grown_over(area);
        planes.resize(planes.len().max(ours.planes.len()), Vec::new());
        let trees = (planes.iter_mut().enumerate())
            .map(|(index, blocks)| replace(ours.plane(index), ours.frame(), blocks));
        Self::from_trees(ours.origin, ours.level, trees.collect())
    }
}

fn replace(tree: &Tree, square: Rect, blocks: &mut [(Point, Block)]) -> Tree {
    let Some((_, block)) = blocks.last() else { return tree.clone() };
    if square.width == Block::SIDE {
        return if block == tree::block(tree) { tree.clone() } else { leaf(*block) };
    }
    let centre = square.centre();
    let (top, bottom) = partition(blocks, |corner| corner.y < centre.y);
    let (top_left, top_right) = partition(top, |corner| corner.x < centre.x);
    let (bottom_left, bottom_right) = partition(bottom, |corner| corner.x < centre.x);
    let parts = [top_left, top_right, bottom_left, bottom_right];
    let old = children(tree);
    let new: [Tree; 4] = array::from_fn(|i| replace(&old[i], tree::quadrant(square, i), parts[i]));
    let unchanged = new.iter().map(tree::identity).eq(old.iter().map(tree::identity));
    if unchanged { tree.clone() } else { branch(new) }
}

type Blocks<'a> = &'a mut [(Point, Block)];

fn partition(blocks: Blocks<'_>, goes_first: impl Fn(Point) -> bool) -> (Blocks<'_>, Blocks<'_>) {
    let mut first = 0;
    for index in 0..blocks.len() {
        if goes_first(blocks[index].0) {
            blocks.swap(first, index);
            first += 1;
        }
    }
    blocks.split_at_mut(first)
}
