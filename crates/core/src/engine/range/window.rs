//! A copy of what the cells around a patch are worth, with the world's edges already dealt with.

use super::layout::{Layout, Place, Run, lowest_bits};
use super::tiles::Tiles;
use crate::Rect;
use crate::pattern::planes_of_state;
use crate::rule::range::Sums;
use std::ops::Range;

/// For each bit of a cell's value, from the highest, the states in which that bit is set.
pub struct WeightBits(Vec<Vec<u8>>);

impl WeightBits {
    pub fn of(sums: &Sums) -> Self {
        let weights = sums.state_weights.as_deref().unwrap_or(&[0, 1]);
        let highest = weights.iter().fold(1, |all, weight| all | weight).ilog2();
        let states_with = |bit| {
            let states = (0..=u8::MAX).zip(weights);
            states.filter(|&(_, weight)| weight >> bit & 1 == 1).map(|(state, _)| state).collect()
        };
        Self((0..=highest).rev().map(states_with).collect())
    }
}

#[derive(Default)]
pub struct Window {
    /// For each bit of the value, rows of words.
    layers: Vec<Vec<u64>>,
    words_across: usize,
    /// A word from each of some rows. Here they lie side by side, for the vectors.
    column: Vec<u64>,
    /// For a run of one tile's rows: the cells that belong in a layer, and those in one state.
    in_layer: Vec<u64>,
    in_state: Vec<u64>,
}

impl Window {
    /// Copies an area, whose width must be a whole number of words.
    #[inline(always)]
    pub fn fill(&mut self, area: Rect, tiles: &Tiles, layout: &Layout, weight_bits: &WeightBits) {
        let stride = area.width as usize / 64;
        self.words_across = stride;
        self.layers.resize_with(weight_bits.0.len(), Vec::new);
        for (layer, states) in weight_bits.0.iter().enumerate() {
            self.layers[layer].clear();
            self.layers[layer].resize(stride * area.height as usize, 0);
            for down in layout.runs(area).1 {
                for word in 0..stride {
                    let strip = Rect { x: area.x + 64 * word as i64, width: 64, ..area };
                    self.gather_column(strip, &down, tiles, layout, states);
                    let rows = self.layers[layer][down.offset * stride..].chunks_exact_mut(stride);
                    rows.zip(&self.column).for_each(|(row, &cells)| row[word] = cells);
                }
            }
        }
    }

    /// Sets `column` to the cells in some states, in one band of a strip that is a word wide.
    ///
    /// It is left empty where no tile has cells.
    #[inline(always)]
    fn gather_column(
        &mut self,
        strip: Rect,
        down: &Run,
        tiles: &Tiles,
        layout: &Layout,
        states: &[u8],
    ) {
        self.column.clear();
        for across in layout.runs(strip).0 {
            let Some(tile) = tiles.get(&Place { band: down.tile, column: across.tile }) else {
                continue;
            };
            let rows = if layout.planes == 1 && !states.is_empty() {
                &tile[down.in_tile.clone()]
            } else {
                self.pick_out(states, &tile[down.in_tile.start..], down.in_tile.len(), layout);
                &self.in_layer
            };
            let cells = lowest_bits(across.in_tile.len());
            let placed = |row: &u64| (row >> across.in_tile.start & cells) << across.offset;
            if self.column.is_empty() {
                self.column.extend(rows.iter().map(placed));
            } else {
                self.column.iter_mut().zip(rows).for_each(|(word, row)| *word |= placed(row));
            }
        }
    }

    /// Sets `in_layer` to the cells that are in any of some states, in the first rows of each plane.
    fn pick_out(&mut self, states: &[u8], planes: &[u64], rows: usize, layout: &Layout) {
        self.in_layer.clear();
        self.in_layer.resize(rows, 0);
        for &state in states {
            self.in_state.clear();
            self.in_state.resize(rows, u64::MAX);
            for (index, plane) in planes.chunks(layout.tile_height).enumerate() {
                let unwanted = if planes_of_state(state) >> index & 1 == 1 { 0 } else { u64::MAX };
                for (cells, row) in self.in_state.iter_mut().zip(plane) {
                    *cells &= row ^ unwanted;
                }
            }
            for (in_layer, cells) in self.in_layer.iter_mut().zip(&self.in_state) {
                *in_layer |= cells;
            }
        }
    }

    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    /// Some rows of one layer, end to end. Layer 0 has the highest bit.
    #[inline(always)]
    pub fn words(&self, layer: usize, rows: &Range<usize>) -> &[u64] {
        &self.layers[layer][rows.start * self.words_across..rows.end * self.words_across]
    }
}
