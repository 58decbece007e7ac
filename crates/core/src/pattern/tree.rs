//! One bit plane as a quadtree, and the questions that can be asked of it.
//!
//! A node may be reached by many paths, so whatever visits a whole tree remembers its answers.

use super::Block;
use crate::{Point, Rect};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{array, sync::Arc};

/// A square of cells, or `None` if all are dead. A node always has cells.
pub type Tree = Option<Arc<Node>>;

/// A square that has cells.
pub struct Node(Stored);

/// With its reference counts, this just fits an allocation of 64 bytes. The numbers are populations.
enum Stored {
    Leaf(u32, Block),
    Branch(u32, [Tree; 4]),
    PopulousBranch(Box<(u128, [Tree; 4])>),
}

/// What a node is made of.
pub enum Content<'a> {
    /// The cells of a square of the smallest size.
    Leaf(&'a Block),
    /// The four quadrants, in reading order.
    Branch(&'a [Tree; 4]),
}

impl Node {
    /// How many cells it has.
    #[inline]
    pub fn population(&self) -> u128 {
        match &self.0 {
            Stored::Leaf(population, _) | Stored::Branch(population, _) => (*population).into(),
            Stored::PopulousBranch(branch) => branch.0,
        }
    }

    /// Where they are.
    #[inline]
    pub fn content(&self) -> Content<'_> {
        match &self.0 {
            Stored::Leaf(_, block) => Content::Leaf(block),
            Stored::Branch(_, quadrants) => Content::Branch(quadrants),
            Stored::PopulousBranch(branch) => Content::Branch(&branch.1),
        }
    }
}

/// The tree of one block.
#[inline]
pub fn leaf(block: Block) -> Tree {
    let population = block.population();
    (population > 0).then(|| Arc::new(Node(Stored::Leaf(population, block))))
}

/// The tree of four quadrants of one level, in reading order.
#[inline]
pub fn branch(quadrants: [Tree; 4]) -> Tree {
    let population: u128 = quadrants.iter().map(population).sum();
    let stored = match u32::try_from(population) {
        Ok(0) => return None,
        Ok(population) => Stored::Branch(population, quadrants),
        Err(_) => Stored::PopulousBranch(Box::new((population, quadrants))),
    };
    Some(Arc::new(Node(stored)))
}

#[inline]
pub fn population(tree: &Tree) -> u128 {
    tree.as_ref().map_or(0, |node| node.population())
}

/// The quadrants of a tree above the leaves.
#[inline]
pub fn children(tree: &Tree) -> &[Tree; 4] {
    match tree.as_deref().map(Node::content) {
        Some(Content::Branch(quadrants)) => quadrants,
        _ => &[None, None, None, None],
    }
}

/// The cells of a tree at the level of the leaves.
#[inline]
pub fn block(tree: &Tree) -> &Block {
    match tree.as_deref().map(Node::content) {
        Some(Content::Leaf(block)) => block,
        _ => &Block::EMPTY,
    }
}

/// What tells one node from another for as long as both are alive.
#[inline]
pub fn identity(tree: &Tree) -> usize {
    tree.as_ref().map_or(0, |node| Arc::as_ptr(node) as usize)
}

/// One quarter of a square, by its place in reading order.
#[inline]
pub fn quadrant(square: Rect, index: usize) -> Rect {
    let half = square.width / 2;
    let offset = Point::new(index as i64 % 2 * half, index as i64 / 2 * half);
    Rect::square(square.corner() + offset, half)
}

#[inline]
pub fn get(mut tree: &Tree, level: u32, point: Point) -> bool {
    for bit in (Block::LEVEL..level).rev() {
        tree = &children(tree)[((point.y >> bit & 1) * 2 + (point.x >> bit & 1)) as usize];
    }
    block(tree).get(Point::new(point.x % Block::SIDE, point.y % Block::SIDE))
}

pub fn try_for_each_block<E>(
    tree: &Tree,
    square: Rect,
    area: Rect,
    visit: &mut impl FnMut(Point, &Block) -> Result<(), E>,
) -> Result<(), E> {
    let Some(node) = tree.as_ref().filter(|_| square.intersection(area).is_some()) else {
        return Ok(());
    };
    match node.content() {
        Content::Leaf(block) => visit(square.corner(), block),
        Content::Branch(quadrants) => {
            for (index, child) in quadrants.iter().enumerate() {
                try_for_each_block(child, quadrant(square, index), area, visit)?;
            }
            Ok(())
        }
    }
}

/// The bounds of a node's cells, measured from its top-left corner.
pub fn bounds(node: &Arc<Node>, level: u32) -> Rect {
    let [left, top, right, bottom] =
        array::from_fn(|side| margin(node, level, side, &mut FxHashMap::default()));
    Rect::new(left, top, (1 << level) - left - right, (1 << level) - top - bottom)
}

/// How many empty lines lie along one side: 0 to 3 for left, top, right and bottom.
fn margin(node: &Arc<Node>, level: u32, side: usize, known: &mut FxHashMap<usize, i64>) -> i64 {
    const HALVES: [[usize; 2]; 4] = [[0, 2], [0, 1], [1, 3], [2, 3]];
    let quadrants = match node.content() {
        Content::Branch(quadrants) => quadrants,
        Content::Leaf(block) => {
            let cells = block.bounds();
            return [cells.x, cells.y, Block::SIDE - cells.right(), Block::SIDE - cells.bottom()]
                [side];
        }
    };
    let key = (Arc::strong_count(node) > 1).then_some(Arc::as_ptr(node) as usize);
    if let Some(&margin) = key.and_then(|key| known.get(&key)) {
        return margin;
    }
    let mut least_in = |half: usize| {
        let nodes = HALVES[half].iter().filter_map(|&index| quadrants[index].as_ref());
        nodes.map(|child| margin(child, level - 1, side, known)).min()
    };
    let margin =
        least_in(side).unwrap_or_else(|| (1 << (level - 1)) + least_in(side ^ 2).unwrap_or(0));
    known.extend(key.map(|key| (key, margin)));
    margin
}

/// How many nodes lie `depth` levels down, counting every path, and how many are distinct.
pub fn squares(tree: &Tree, depth: u32) -> (u128, usize) {
    let mut layer: Vec<(&Tree, u128)> = tree.iter().map(|_| (tree, 1)).collect();
    for _ in 0..depth {
        let mut below = FxHashMap::<usize, (&Tree, u128)>::default();
        for (tree, paths) in layer {
            for child in children(tree).iter().filter(|child| child.is_some()) {
                below.entry(identity(child)).or_insert((child, 0)).1 += paths;
            }
        }
        layer = below.into_values().collect();
    }
    (layer.iter().map(|(_, paths)| paths).sum(), layer.len())
}

/// How many distinct nodes `tree` has that `other` does not have in the same place.
pub fn nodes_beyond(tree: &Tree, other: &Tree) -> usize {
    fn count(tree: &Tree, other: &Tree, seen: &mut FxHashSet<usize>) -> usize {
        let Some(node) = tree.as_ref().filter(|_| identity(tree) != identity(other)) else {
            return 0;
        };
        if Arc::strong_count(node) > 1 && !seen.insert(identity(tree)) {
            return 0;
        }
        let pairs = children(tree).iter().zip(children(other));
        1 + pairs.map(|(ours, theirs)| count(ours, theirs, seen)).sum::<usize>()
    }
    count(tree, other, &mut FxHashSet::default())
}

#[derive(Clone, Copy)]
pub enum Operation {
    Or,
    And,
    AndNot,
    Xor,
}

/// Combines two trees of one level, cell by cell.
pub fn combine(left: &Tree, right: &Tree, operation: Operation) -> Tree {
    type Known = FxHashMap<[usize; 2], Tree>;
    fn walk(left: &Tree, right: &Tree, operation: Operation, known: &mut Known) -> Tree {
        use Operation::{And, AndNot, Or, Xor};
        let key = [identity(left), identity(right)];
        let node = match (left, right, operation) {
            (_, _, Or | And) if key[0] == key[1] => return left.clone(),
            (_, _, AndNot | Xor) if key[0] == key[1] => return None,
            (None, _, And | AndNot) | (_, None, And) => return None,
            (None, _, _) => return right.clone(),
            (_, None, _) => return left.clone(),
            (Some(node), _, _) => node,
        };
        if let Content::Leaf(ours) = node.content() {
            let cells = ours.zip(block(right), |a, b| match operation {
                Or => a | b,
                And => a & b,
                AndNot => a & !b,
                Xor => a ^ b,
            });
            return if cells == *ours { left.clone() } else { leaf(cells) };
        }
        if let Some(tree) = known.get(&key) {
            return tree.clone();
        }
        let (ours, theirs) = (children(left), children(right));
        let tree = branch(array::from_fn(|i| walk(&ours[i], &theirs[i], operation, known)));
        known.insert(key, tree.clone());
        tree
    }
    walk(left, right, operation, &mut Known::default())
}
