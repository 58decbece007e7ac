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
    /// For a run of one tile's rows: the cells that belong in a layer, and those in one state.
    in_layer: Vec<u64>,
    in_state: Vec<u64>,
}

impl Window {
    /// Copies an area, whose width must be a whole number of words.
    pub fn fill(&mut self, area: Rect, tiles: &Tiles, layout: &Layout, weight_bits: &WeightBits) {
        let stride = area.width as usize / 64;
        self.words_across = stride;
        self.layers.resize_with(weight_bits.0.len(), Vec::new);
        for layer in &mut self.layers {
            layer.clear();
            // The spare row lets `copy_run` take whole rows from any column on.
            layer.resize(stride * (area.height as usize + 1), 0);
        }
        let (columns, bands) = layout.runs(area);
        for down in bands {
            for across in columns.clone() {
                let Some(tile) = tiles.get(&Place { band: down.tile, column: across.tile }) else {
                    continue;
                };
                for (layer, states) in weight_bits.0.iter().enumerate() {
                    let rows = if layout.planes == 1 && !states.is_empty() {
                        &tile[down.in_tile.clone()]
                    } else {
                        self.pick_out(
                            states,
                            &tile[down.in_tile.start..],
                            down.in_tile.len(),
                            layout,
                        );
                        &self.in_layer
                    };
                    copy_run(
                        rows,
                        &across,
                        &mut self.layers[layer][down.offset * stride..],
                        stride,
                    );
                }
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

/// Copies a run of columns from a tile's rows to rows of `stride` words, where it may straddle two.
fn copy_run(rows: &[u64], run: &Run, words: &mut [u64], stride: usize) {
    let cells = lowest_bits(run.in_tile.len()) << run.in_tile.start;
    let turn = ((64 + run.offset - run.in_tile.start) % 64) as u32;
    let in_first = cells.rotate_left(turn) & u64::MAX << (run.offset % 64);
    let in_second = cells.rotate_left(turn) & !in_first;
    let targets = words[run.offset / 64..].chunks_exact_mut(stride);
    for (target, row) in targets.zip(rows) {
        let turned = row.rotate_left(turn);
        target[0] |= turned & in_first;
        if in_second != 0 {
            target[1] |= turned & in_second;
        }
    }
}
