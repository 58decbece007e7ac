//! Tells which squares do nothing but glide, and along which lanes.
//!
//! A square glides if four generations only move its cells, by one diagonally or two orthogonally,
//! everywhere that the square alone decides. Then so do the next four, and so on. Its lanes hold
//! every cell that is alive in any of those generations, and a margin of half a neighbourhood. So
//! if two squares glide along one axis and have no lane in common, no cell ever sees both, and the
//! two together do just what each does alone.

use super::bits::StepRows;
use crate::engine::kernel::Kernel;
use crate::pattern::Block;
use std::array;

/// 32×32 cells. The leftmost of a row is its lowest bit.
pub type Rows = [u32; 32];

const PERIOD: usize = 4;
/// The move in a period for each axis, going out. The opposite moves are going back.
const MOVES: [(i32, i32); AXES] = [(1, 1), (-1, 1), (0, 2), (-2, 0)];
const AXES: usize = 4;
/// How many cells wide a lane is. There are 64, after which they begin again.
const LANE: i64 = 4;

/// How a square moves as a whole.
#[derive(Clone, Copy)]
pub struct Motion {
    /// A bit for each axis along which it may be going out, and above those, going back.
    pub directions: u8,
    /// For each axis that it may be moving along.
    lanes: [u64; AXES],
}

/// Whether, by two sets of directions, one square may be going out and the other coming back.
#[inline]
pub fn are_opposed(out: u8, back: u8) -> bool {
    out & back >> AXES != 0
}

/// How far a place is across an axis.
fn across(axis: usize, x: i64, y: i64) -> i64 {
    [x - y, x + y, x, y][axis]
}

impl Motion {
    pub const NONE: Self = Self { directions: 0, lanes: [0; AXES] };
    /// That of empty space.
    pub const ANY: Self = Self { directions: u8::MAX, lanes: [0; AXES] };

    pub fn glides(&self) -> bool {
        self.directions != 0
    }

    /// Takes in a part of the square, whose top-left cell is a whole number of lanes from its own.
    pub fn include(&mut self, part: &Self, x: i64, y: i64) {
        self.directions &= part.directions;
        for (axis, lanes) in self.lanes.iter_mut().enumerate() {
            *lanes |= part.lanes[axis].rotate_left(((across(axis, x, y) / LANE) & 63) as u32);
        }
    }

    /// Whether this goes out and the other comes back, in the same square, and they never touch.
    #[inline]
    pub fn passes(&self, other: &Self) -> bool {
        let axes = self.directions & other.directions >> AXES;
        (0..AXES).any(|axis| axes >> axis & 1 == 1 && self.lanes[axis] & other.lanes[axis] == 0)
    }
}

/// A rule of two states, which must be the same at every place and time.
pub trait Gliding<L> {
    /// That of four leaves together.
    fn motion(&self, four: [&L; 4]) -> Motion;
    /// The middle of four leaves some generations on, as what is not going back and what is.
    fn sorted_future(&self, four: [&L; 4], generations: u32) -> [L; 2];
}

impl Gliding<Block> for Kernel {
    fn motion(&self, four: [&Block; 4]) -> Motion {
        let mut rows = joined(four);
        let later = self.run(StepRows { rows: &rows, generations: PERIOD as u32 });
        let mut motion = Motion::NONE;
        for direction in 0..2 * AXES {
            let differences = differences(&rows, &later, direction);
            let is_same = differences.iter().fold(0, |all, row| all | row) == 0;
            motion.directions |= u8::from(is_same) << direction;
        }
        if !motion.glides() {
            return motion;
        }
        let mut visited = rows;
        for generation in 1..PERIOD {
            rows = self.run(StepRows { rows: &rows, generations: 1 });
            for y in generation..32 - generation {
                visited[y] |= rows[y] & within(generation);
            }
        }
        motion.lanes = lanes_of(&visited);
        motion
    }

    fn sorted_future(&self, four: [&Block; 4], generations: u32) -> [Block; 2] {
        let rows = joined(four);
        let later = self.run(StepRows { rows: &rows, generations: PERIOD as u32 });
        let future = self.run(StepRows { rows: &rows, generations });
        // Any sorting would be right. This one goes by a cell's surroundings alone, so a glider
        // stays whole wherever the edges of the squares fall.
        let mut going_back = Block::EMPTY;
        for direction in AXES..2 * AXES {
            let differences = differences(&rows, &later, direction);
            for (y, row) in going_back.0.iter_mut().enumerate() {
                let near = differences[y + 4..y + 13].iter().fold(0, |all, row| all | row);
                let near = near | near << 1 | near >> 1;
                *row |= !((near | near << 3 | near >> 3) >> 8) as u16;
            }
        }
        let middle = Block(array::from_fn(|y| (future[y + 8] >> 8) as u16));
        [middle.zip(&going_back, |a, b| a & !b), middle.zip(&going_back, |a, b| a & b)]
    }
}

fn joined(four: [&Block; 4]) -> Rows {
    let mut rows = [0; 32];
    for (half, [left, right]) in rows.chunks_exact_mut(16).zip(four.as_chunks::<2>().0) {
        for (y, row) in half.iter_mut().enumerate() {
            *row = u32::from(right.0[y]) << 16 | u32::from(left.0[y]);
        }
    }
    rows
}

/// The cells of a row that are at least so far from its ends.
fn within(margin: usize) -> u32 {
    u32::MAX << margin & u32::MAX >> margin
}

/// Where the cells a period later are known, and are not the same cells moved in a direction.
#[inline(always)]
fn differences(rows: &Rows, later: &Rows, direction: usize) -> Rows {
    let (x, y) = MOVES[direction % AXES];
    let (x, y) = if direction < AXES { (x, y) } else { (-x, -y) };
    let earlier = &rows[(PERIOD as i32 - y) as usize..][..32 - 2 * PERIOD];
    let mut differences = [0; 32];
    for (row, earlier) in (PERIOD..).zip(earlier) {
        differences[row] = (later[row] ^ earlier.rotate_left(x as u32)) & within(PERIOD);
    }
    differences
}

fn lanes_of(cells: &Rows) -> [u64; AXES] {
    // A bit for each distance across an axis, from -ORIGIN up.
    const ORIGIN: i64 = 48;
    array::from_fn(|axis| {
        let mut places = 0u128;
        for (y, &row) in (0..).zip(cells) {
            let row = if axis == 3 { row.min(1) } else { row };
            places |= u128::from(row) << (ORIGIN + across(axis, 0, y));
        }
        // Cells of one 3×3 square are up to 4 apart across a diagonal, and 2 across a row or a
        // column. Each of two squares claims half of that.
        for _ in 0..if axis < 2 { 2 } else { 1 } {
            places |= places << 1 | places >> 1;
        }
        let is_used = |lane: i64| places >> (lane * LANE) & ((1 << LANE) - 1) != 0;
        (0..128 / LANE).map(|lane| u64::from(is_used(lane)) << lane).sum()
    })
}
