//! One row of cells, as words of bits.

use crate::rule::rows::whole_row;
use crate::{Pattern, Rect};

/// On an endless line it begins and ends with a word that has cells. Otherwise it spans its world.
#[derive(Clone)]
pub struct Row {
    pub generation: u64,
    /// The column of the lowest bit of the first word.
    pub left: i64,
    /// The planes of a `Pattern`, all of one length.
    pub planes: Vec<Vec<u64>>,
}

impl Row {
    /// The cells of a pattern in `span`, which is one cell high.
    pub fn read(pattern: &Pattern, span: Rect, states: u16, generation: u64) -> Self {
        let words = (span.width as usize).div_ceil(64);
        let mut planes = vec![vec![0; words]; Pattern::planes_for(states)];
        for (index, plane) in planes.iter_mut().enumerate() {
            pattern.for_each_block(index, whole_row(span.y), |corner, block| {
                let mut cells = block.0[(span.y - corner.y) as usize];
                while cells != 0 {
                    let place = (corner.x + i64::from(cells.trailing_zeros()) - span.x) as usize;
                    plane[place / 64] |= 1 << (place % 64);
                    cells &= cells - 1;
                }
            });
        }
        Self { generation, left: span.x, planes }
    }

    /// How many words each plane has.
    pub fn words(&self) -> usize {
        self.planes[0].len()
    }

    /// The first and the last column that have cells.
    pub fn ends(&self) -> Option<[i64; 2]> {
        let words = &self.planes[0];
        let first = words.iter().position(|&word| word != 0)?;
        let last = words.iter().rposition(|&word| word != 0)?;
        let column = |word: usize, bit: u32| self.left + 64 * word as i64 + i64::from(bit);
        Some([column(first, words[first].trailing_zeros()), column(last, words[last].ilog2())])
    }

    /// The 64 bits of a plane from column `x` on.
    #[inline]
    pub fn word_at(&self, plane: usize, x: i64) -> u64 {
        let words = &self.planes[plane];
        let word = |index: i64| u128::from(words.get(index as usize).copied().unwrap_or(0));
        let place = x - self.left;
        ((word((place >> 6) + 1) << 64 | word(place >> 6)) >> (place & 63)) as u64
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.left == other.left && self.planes == other.planes
    }

    /// Adds an empty word at each end that has a cell within `range` of it.
    pub fn make_room(&mut self, range: u32) {
        if self.planes[0].first().is_some_and(|word| word.trailing_zeros() < range) {
            self.planes.iter_mut().for_each(|plane| plane.insert(0, 0));
            self.left -= 64;
        }
        if self.planes[0].last().is_some_and(|word| word.leading_zeros() < range) {
            self.planes.iter_mut().for_each(|plane| plane.push(0));
        }
    }

    /// Drops the empty words at each end.
    pub fn trim(&mut self) {
        let end = self.planes[0].iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let start = self.planes[0].iter().position(|&word| word != 0).unwrap_or(0);
        for plane in &mut self.planes {
            plane.truncate(end);
            plane.drain(..start);
        }
        self.left += 64 * start as i64;
    }
}
