//! Moves, turns, crops and reframes patterns.

use super::tree::{self, Tree, branch, children, identity, leaf, quadrant};
use super::{Block, Pattern};
use crate::{Point, Rect, Symmetry};
use rustc_hash::FxHashMap;
use std::array;

impl Pattern {
    /// The same cells moved by `offset`, which must keep them within `Rect::EVERYWHERE`.
    pub fn translated(&self, offset: Point) -> Self {
        Self { origin: self.origin + offset, ..self.clone() }
    }

    /// The same cells around the origin, where a bounded grid of their size would lie.
    pub fn centred(&self) -> Self {
        self.translated(self.bounds().map_or(Point::default(), |bounds| -bounds.centre()))
    }

    /// The pattern turned or mirrored about the cell at the origin.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut known = FxHashMap::default();
        let level = self.level;
        Self {
            origin: symmetry.apply_to_rect(self.frame()).corner(),
            level,
            planes: self.planes.iter().map(|p| transform(p, level, symmetry, &mut known)).collect(),
        }
    }

    /// Only the cells within `area`.
    pub fn cropped(&self, area: Rect) -> Self {
        let mut known = FxHashMap::default();
        let planes = self.planes.iter().map(|plane| crop(plane, self.frame(), area, &mut known));
        Self::from_trees(self.origin, self.level, planes.collect())
    }

    /// Every cell of `area`, alive.
    pub fn filled(area: Rect) -> Self {
        let mut tree = leaf(Block([u16::MAX; 16]));
        let mut level = Block::LEVEL;
        while 1 << level < area.width.max(area.height) {
            tree = branch(array::from_fn(|_| tree.clone()));
            level += 1;
        }
        Self { origin: area.corner(), level, planes: vec![tree] }.cropped(area)
    }

    /// The cells of a square that lie on or below its falling diagonal, alive.
    pub fn triangle(square: Rect) -> Self {
        let mut full = leaf(Block([u16::MAX; 16]));
        let mut tree = leaf(Block(array::from_fn(|y| u16::MAX >> (15 - y))));
        let mut level = Block::LEVEL;
        while 1 << level < square.width {
            tree = branch([tree.clone(), None, full.clone(), tree]);
            full = branch(array::from_fn(|_| full.clone()));
            level += 1;
        }
        Self { origin: square.corner(), level, planes: vec![tree] }.cropped(square)
    }

    /// The pattern turned or mirrored, and moved so that the middle of `area` stays put.
    pub fn transformed_in(&self, area: Rect, symmetry: Symmetry) -> Self {
        self.transformed(symmetry).translated(area.centre() - symmetry.apply_to_rect(area).centre())
    }

    /// The same cells in trees that also cover `area`. Every existing node is kept.
    pub(super) fn grown_over(&self, area: Rect) -> Self {
        let mut grown = self.clone();
        while !grown.frame().encloses(area) {
            // Growing toward the side that has more left to cover keeps the frame near its cells.
            let frame = grown.frame();
            let column = i64::from(frame.x - area.x > area.right() - frame.right());
            let row = i64::from(frame.y - area.y > area.bottom() - frame.bottom());
            for plane in &mut grown.planes {
                let mut quadrants = [None, None, None, None];
                quadrants[(2 * row + column) as usize] = plane.take();
                *plane = branch(quadrants);
            }
            grown.origin = grown.origin - Point::new(column * frame.width, row * frame.height);
            grown.level += 1;
        }
        grown
    }

    /// The cells within another square, in trees that cover exactly that square.
    pub fn reframed(&self, origin: Point, level: u32) -> Self {
        let offset = origin - self.origin;
        let inner = Point::new(offset.x & ((1 << level) - 1), offset.y & ((1 << level) - 1));
        let planes = self.planes.iter().map(|plane| {
            let four: [Tree; 4] = array::from_fn(|index| {
                let (column, row) = (index as i64 % 2, index as i64 / 2);
                let place = Point::new((offset.x >> level) + column, (offset.y >> level) + row);
                subtree(plane, self.level, level, place)
            });
            straddle(four.each_ref(), level, inner, &mut FxHashMap::default())
        });
        Self { origin, level, planes: planes.collect() }
    }

    /// The same cells in a frame at most four times as wide as they are.
    pub(super) fn trimmed(mut self) -> Self {
        while self.level > Block::LEVEL + 1 {
            let holds_all = |&(column, row): &(usize, usize)| {
                let four = window(children(&self.planes[0]).each_ref(), column, row);
                four.into_iter().map(tree::population).sum::<u128>() == self.population()
            };
            let mut places = [0, 2, 1].into_iter().flat_map(|y| [(0, y), (2, y), (1, y)]);
            let Some((column, row)) = places.find(holds_all) else { break };
            for plane in &mut self.planes {
                *plane = branch(window(children(plane).each_ref(), column, row).map(Tree::clone));
            }
            self.level -= 1;
            let step = 1 << (self.level - 1);
            self.origin = self.origin + Point::new(column as i64 * step, row as i64 * step);
        }
        self
    }
}

/// Two by two of the sixteen children of four trees, from the given column and row.
fn window(four: [&Tree; 4], column: usize, row: usize) -> [&Tree; 4] {
    array::from_fn(|index| {
        let (x, y) = (column + index % 2, row + index / 2);
        &children(four[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]
    })
}

/// The square of level `wanted` at `place`, counted in such squares from the tree's corner.
fn subtree(mut tree: &Tree, level: u32, wanted: u32, place: Point) -> Tree {
    let depth = level.saturating_sub(wanted);
    if !Rect::square(Point::default(), 1 << depth).contains(place) {
        return None;
    }
    for bit in (0..depth).rev() {
        tree = &children(tree)[((place.y >> bit & 1) * 2 + (place.x >> bit & 1)) as usize];
    }
    (level..wanted).fold(tree.clone(), |tree, _| branch([tree, None, None, None]))
}

/// The square at `offset` within four trees of its own size.
fn straddle(
    four: [&Tree; 4],
    level: u32,
    offset: Point,
    known: &mut FxHashMap<[usize; 4], Tree>,
) -> Tree {
    let key = four.map(identity);
    if offset == Point::default() || key == [0; 4] {
        return four[0].clone();
    }
    if level == Block::LEVEL {
        return leaf(Block::straddling(four.map(tree::block), offset));
    }
    if let Some(tree) = known.get(&key) {
        return tree.clone();
    }
    let half = 1 << (level - 1);
    let (column, row) = ((offset.x / half) as usize, (offset.y / half) as usize);
    let inner = Point::new(offset.x % half, offset.y % half);
    let tree = branch(array::from_fn(|index| {
        straddle(window(four, column + index % 2, row + index / 2), level - 1, inner, known)
    }));
    known.insert(key, tree.clone());
    tree
}

fn transform(
    tree: &Tree,
    level: u32,
    symmetry: Symmetry,
    known: &mut FxHashMap<usize, Tree>,
) -> Tree {
    tree.as_ref()?;
    if level == Block::LEVEL {
        return leaf(tree::block(tree).transformed(symmetry));
    }
    if let Some(image) = known.get(&identity(tree)) {
        return image.clone();
    }
    let image = branch(array::from_fn(|index| {
        let x = (index % 2) ^ usize::from(symmetry.negate_x);
        let y = (index / 2) ^ usize::from(symmetry.negate_y);
        let source = if symmetry.transpose { 2 * x + y } else { 2 * y + x };
        transform(&children(tree)[source], level - 1, symmetry, known)
    }));
    known.insert(identity(tree), image.clone());
    image
}

fn crop(tree: &Tree, square: Rect, area: Rect, known: &mut FxHashMap<(usize, Rect), Tree>) -> Tree {
    let kept = tree.as_ref().and(square.intersection(area))?;
    if kept == square {
        return tree.clone();
    }
    let key = (identity(tree), kept.translated(-square.corner()));
    if square.width == Block::SIDE {
        return leaf(tree::block(tree).zip(&Block::filled(key.1), |cells, mask| cells & mask));
    }
    if let Some(cropped) = known.get(&key) {
        return cropped.clone();
    }
    let cropped =
        branch(array::from_fn(|i| crop(&children(tree)[i], quadrant(square, i), area, known)));
    known.insert(key, cropped.clone());
    cropped
}
