//! Makes a pattern from cells, or from two others.

use super::tree::{self, Operation, Tree, branch, children, combine, leaf};
use super::{Block, Pattern, planes_of_state};
use crate::{Point, Rect};
use rustc_hash::FxHashMap;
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

    /// The cells in states above 128, all in state 1.
    pub(crate) fn upper_half(&self) -> Self {
        Self::from_trees(self.origin, self.level, vec![self.plane(8).clone()])
    }

    /// The same cells, all in one state.
    pub fn in_state(&self, state: u8) -> Self {
        let planes = planes_of_state(state);
        let trees =
            (0..u16::BITS).map(|at| self.plane(0).clone().filter(|_| planes >> at & 1 == 1));
        Self::from_trees(self.origin, self.level, trees.collect())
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
    pub(crate) fn with_blocks(&self, mut planes: Vec<Vec<(Point, Block)>>) -> Self {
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

/// Sixteen rows of 64 cells.
type Strip = [u64; 16];

/// Takes cells in any order. They must lie within `Rect::EVERYWHERE`, and have one state each.
#[derive(Default)]
pub struct Builder {
    /// For each plane, the strips by column and row of strips.
    planes: Vec<FxHashMap<Point, Strip>>,
}

impl Builder {
    /// Adds a cell. State 0 adds nothing.
    #[inline]
    pub fn add_cell(&mut self, point: Point, state: u8) {
        let planes = planes_of_state(state);
        for plane in
            (0..u16::BITS - planes.leading_zeros()).filter(|plane| planes >> plane & 1 == 1)
        {
            self.add_word(plane as usize, point.x >> 6, point.y, 1 << (point.x & 63));
        }
    }

    /// Sets bits of one plane in row `y`, the lowest being the cell in column `64 * word`.
    #[inline]
    pub fn add_word(&mut self, plane: usize, word: i64, y: i64, bits: u64) {
        if self.planes.len() <= plane {
            self.planes.resize_with(plane + 1, FxHashMap::default);
        }
        self.planes[plane].entry(Point::new(word, y >> 4)).or_default()[(y & 15) as usize] |= bits;
    }

    /// The pattern of all that has been added.
    pub fn finish(self) -> Pattern {
        let blocks_of = |(place, strip): (Point, Strip)| {
            (0..4).filter_map(move |part| {
                let block = Block(array::from_fn(|y| (strip[y] >> (16 * part)) as u16));
                let corner = Point::new(64 * place.x + 16 * part, 16 * place.y);
                (!block.is_empty()).then_some((corner, block))
            })
        };
        let planes = self.planes.into_iter().map(|strips| strips.into_iter().flat_map(blocks_of));
        Pattern::default().with_blocks(planes.map(Iterator::collect).collect())
    }
}

/// Living cells. Any that lie 2⁵⁸ or more from the origin are left out.
impl FromIterator<Point> for Pattern {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut builder = Builder::default();
        for point in points.into_iter().filter(|&point| Rect::EVERYWHERE.contains(point)) {
            builder.add_cell(point, 1);
        }
        builder.finish()
    }
}
