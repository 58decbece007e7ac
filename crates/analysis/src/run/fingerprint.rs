//! A hash of a world that stays the same when its cells move along an infinite axis.
//!
//! The cell at (x, y) has the weight `ACROSS`ˣ × `DOWN`ʸ, so moving a pattern only multiplies its sum.

use lifeforms_core::pattern::{Block, Content, Tree};
use lifeforms_core::{Point, World};
use std::sync::LazyLock;

const ACROSS: u64 = 0x9e37_79b9_7f4a_7c15;
const DOWN: u64 = 0xd1b5_4a32_d192_ed03;
const PLANE: u64 = 0xa076_1d64_78bd_642f;
const SQUARE_LEVEL: u32 = 6;

struct Weights {
    /// Of the left and the right byte of a block's row.
    bytes: [[u64; 256]; 2],
    /// Of a move across and a move down by each power of two.
    moves: [(u64, u64); 64],
}

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let byte = |first: u64, bits: usize| {
        let columns = (0..8).filter(|column| bits >> column & 1 == 1);
        columns.map(|column| power(ACROSS, first + column)).fold(0, u64::wrapping_add)
    };
    Weights {
        bytes: [0, 8].map(|first| std::array::from_fn(|bits| byte(first, bits))),
        moves: std::array::from_fn(|level| (power(ACROSS, 1 << level), power(DOWN, 1 << level))),
    }
});

/// The corner of the cells' bounds along infinite axes, and zero along the others.
pub fn anchor(world: &World) -> Point {
    let (width, height) = world.topology().size();
    let bounds = (!world.topology().is_finite()).then(|| world.pattern().bounds()).flatten();
    bounds.map_or(Point::default(), |b| {
        Point::new(if width == 0 { b.x } else { 0 }, if height == 0 { b.y } else { 0 })
    })
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub hash: u64,
    pub size: Size,
}

/// What a pattern's trees would hold with nothing shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub nodes: usize,
    /// The nodes that are 64 cells wide.
    pub squares: usize,
}

/// `None` if there are more than `max_nodes`.
pub fn fingerprint(world: &World, max_nodes: usize) -> Option<Fingerprint> {
    let mut size = Size::default();
    let pattern = world.pattern();
    let mut total = 0u64;
    for plane in pattern.planes() {
        let sum = sum_of(plane, pattern.level(), &WEIGHTS, &mut size, max_nodes)?;
        total = total.wrapping_mul(PLANE).wrapping_add(sum);
    }
    // An odd number to the power of 2⁶⁴ is 1, so a negative power may wrap around.
    let anchor = anchor(world);
    let Point { x, y } = pattern.frame().corner() - anchor;
    let cells = total.wrapping_mul(power(ACROSS, x as u64)).wrapping_mul(power(DOWN, y as u64));
    // The same cells have another future in another phase of the rule.
    let phase = world.rule().phase_at(anchor, world.generation());
    let phase = phase.time << 2 | u64::from(phase.is_odd_column) << 1 | u64::from(phase.is_odd_row);
    Some(Fingerprint { hash: cells ^ phase, size })
}

fn sum_of(
    tree: &Tree,
    level: u32,
    weights: &Weights,
    size: &mut Size,
    max_nodes: usize,
) -> Option<u64> {
    let Some(node) = tree else { return Some(0) };
    size.nodes += 1;
    size.squares += usize::from(level == SQUARE_LEVEL);
    if size.nodes > max_nodes {
        return None;
    }
    let beside = |near: u64, far: u64, weight: u64| near.wrapping_add(far.wrapping_mul(weight));
    match node.content() {
        Content::Leaf(Block(rows)) => Some(rows.iter().rev().fold(0, |below, row| {
            let [left, right] = row.to_le_bytes().map(usize::from);
            beside(weights.bytes[0][left].wrapping_add(weights.bytes[1][right]), below, DOWN)
        })),
        Content::Branch(quadrants) => {
            let (across, down) = weights.moves[level as usize - 1];
            let mut sum =
                |index: usize| sum_of(&quadrants[index], level - 1, weights, size, max_nodes);
            let top = beside(sum(0)?, sum(1)?, across);
            Some(beside(top, beside(sum(2)?, sum(3)?, across), down))
        }
    }
}

fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut product = 1u64;
    while exponent != 0 {
        product = product.wrapping_mul(if exponent & 1 == 1 { base } else { 1 });
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    product
}
