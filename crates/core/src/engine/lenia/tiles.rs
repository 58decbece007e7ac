//! The cells as tiles of bytes, and how those come from and go back to planes of bits.

use crate::engine::range::layout::{Layout, Place, TILE_WIDTH};
use crate::{Point, Rect};
use bytemuck::cast;
use rustc_hash::FxHashMap;
use std::array;
use std::sync::Arc;

pub const WIDTH: usize = TILE_WIDTH as usize;

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// The states of one row of a tile.
pub type Row = [u8; WIDTH];

/// The tiles that have cells.
pub type Tiles = FxHashMap<Place, Arc<Tile>>;

#[derive(PartialEq, Eq)]
pub struct Tile {
    /// Of the living cells, counted from the tile's top-left cell.
    pub bounds: Rect,
    /// Only those within the bounds.
    pub rows: Vec<Row>,
}

impl Tile {
    /// The tile with these rows from `top` down, unless they are all empty.
    #[inline(always)]
    pub fn new(top: usize, rows: &[Row]) -> Option<Self> {
        let first = rows.iter().position(|row| *row != [0; WIDTH])?;
        let last = rows.iter().rposition(|row| *row != [0; WIDTH])?;
        let mut columns = [0; WIDTH];
        for row in &rows[first..=last] {
            for x in 0..WIDTH {
                columns[x] |= row[x];
            }
        }
        let left = columns.iter().position(|&states| states != 0)?;
        let right = columns.iter().rposition(|&states| states != 0)?;
        let point = |x: usize, y: usize| Point::new(x as i64, (top + y) as i64);
        let bounds = Rect::spanning(point(left, first), point(right, last));
        Some(Self { bounds, rows: rows[first..=last].to_vec() })
    }

    /// From the rows of each of a pattern's planes in turn.
    pub fn from_planes(planes: &[u64], layout: &Layout) -> Option<Self> {
        let row_at = |y: usize| -> Row {
            let mut eights = [0; WIDTH / 8];
            for plane in 0..layout.planes {
                let bits = planes[plane * layout.tile_height + y].to_le_bytes();
                for (eight, bits) in eights.iter_mut().zip(bits) {
                    *eight += spread(bits) << plane.saturating_sub(1);
                }
            }
            cast(eights.map(u64::to_le_bytes))
        };
        let occupied = &planes[..layout.tile_height];
        let top = occupied.iter().position(|&row| row != 0)?;
        let bottom = occupied.iter().rposition(|&row| row != 0)?;
        Self::new(top, &(top..=bottom).map(row_at).collect::<Vec<_>>())
    }

    /// The other way round.
    pub fn planes(&self, layout: &Layout) -> Vec<u64> {
        let mut planes = vec![0; layout.words_in_tile()];
        for (y, row) in (self.bounds.y as usize..).zip(&self.rows) {
            planes[y] = bit_of_each(&array::from_fn(|x| u8::from(row[x] != 0)), 0);
            let less_one = array::from_fn(|x| row[x].saturating_sub(1));
            for bit in 0..8 {
                planes[(bit + 1) * layout.tile_height + y] = bit_of_each(&less_one, bit);
            }
        }
        planes
    }
}

/// A byte of 0 or 1 for each bit.
fn spread(bits: u8) -> u64 {
    let own_bit_in_each = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    (own_bit_in_each + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// One bit of each byte, the first byte's lowest.
fn bit_of_each(row: &Row, bit: usize) -> u64 {
    let eights: &[[u8; 8]] = row.as_chunks().0;
    u64::from_le_bytes(array::from_fn(|index| {
        let bits = u64::from_le_bytes(eights[index]) >> bit & LOW_BITS;
        // The product has the eight bits side by side in its top byte.
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}
