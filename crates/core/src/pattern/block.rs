//! The 16×16 leaves of a pattern.

use crate::{Point, Rect, Symmetry};
use std::array;

/// One row for each element, with the leftmost cell in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub struct Block(pub [u16; 16]);

impl Block {
    /// A block is `1 << LEVEL` cells wide.
    pub const LEVEL: u32 = 4;
    /// A block's width and height.
    pub const SIDE: i64 = 1 << Self::LEVEL;
    /// The block with no cells.
    pub const EMPTY: Self = Self([0; 16]);

    /// The block with exactly the cells of `area`, which must lie within it.
    pub fn filled(area: Rect) -> Self {
        let row = (u16::MAX >> (Self::SIDE - area.width)) << area.x;
        Self(array::from_fn(
            |y| if (area.y..area.bottom()).contains(&(y as i64)) { row } else { 0 },
        ))
    }

    /// Four rows to a word.
    #[inline]
    pub fn words(&self) -> [u64; 4] {
        bytemuck::cast(*self)
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words().into_iter().fold(0, |all, word| all | word) == 0
    }

    /// How many bits are set.
    #[inline]
    pub fn population(&self) -> u32 {
        self.words().into_iter().map(u64::count_ones).sum()
    }

    /// The bit of a cell, whose coordinates must be from 0 to 15.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        self.0[point.y as usize] >> point.x & 1 == 1
    }

    /// The cells whose bits are set, in reading order.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..).zip(self.0).flat_map(|(y, mut row)| {
            std::iter::from_fn(move || {
                let x = (row != 0).then(|| row.trailing_zeros())?;
                row &= row - 1;
                Some(Point::new(x.into(), y))
            })
        })
    }

    /// The bounds of a block that is not empty.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let columns = self.0.iter().fold(0, |all, row| all | row);
        let rows = self.0.iter().rev().fold(0, |all: u16, &row| all << 1 | u16::from(row != 0));
        let first = Point::new(columns.trailing_zeros().into(), rows.trailing_zeros().into());
        Rect::spanning(first, Point::new(columns.ilog2().into(), rows.ilog2().into()))
    }

    /// Combines two blocks, row by row.
    pub fn zip(&self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(array::from_fn(|y| combine(self.0[y], other.0[y])))
    }

    /// The block at `offset` within a square of four, given in reading order.
    pub(crate) fn straddling(four: [&Self; 4], offset: Point) -> Self {
        Self(array::from_fn(|y| {
            let y = y + offset.y as usize;
            let (left, right) = (four[y / 16 * 2].0[y % 16], four[y / 16 * 2 + 1].0[y % 16]);
            ((u32::from(right) << 16 | u32::from(left)) >> offset.x) as u16
        }))
    }

    /// The block turned or mirrored about its own middle.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut rows = self.0;
        if symmetry.transpose {
            rows =
                array::from_fn(|x| self.0.iter().rev().fold(0, |all, row| all << 1 | row >> x & 1));
        }
        if symmetry.negate_x {
            rows = rows.map(u16::reverse_bits);
        }
        if symmetry.negate_y {
            rows.reverse();
        }
        Self(rows)
    }
}
