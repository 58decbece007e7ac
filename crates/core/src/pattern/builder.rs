//! Collects cells into a pattern.

use super::{Block, Pattern, planes_of_state};
use crate::{Point, Rect};
use rustc_hash::FxHashMap;
use std::array;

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
