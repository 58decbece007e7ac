//! The table of running totals, of which only the rows that the taps can still reach are kept.
//!
//! Rows are added and read in batches, each as one long line. What that carries from the end of one
//! row into the next does no harm, since only differences between entries are used.

use super::lanes::Lanes;
use super::stencil::{Group, Stencil};
use super::window::Window;
use crate::Point;
use crate::engine::kernel::CacheLine;
use bytemuck::{Zeroable, bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use std::ops::Range;

const LINE: usize = size_of::<CacheLine>();

/// Its entries have `B` bytes, and wrap round.
#[derive(Default)]
pub struct Table {
    /// A ring of whole batches. Its first rows follow again, so that no reading has to wrap.
    rows: Vec<CacheLine>,
    lines_in_row: usize,
    rows_in_batch: usize,
    rows_in_ring: usize,
    /// Where in the ring the last batch starts.
    newest: usize,
    /// For each downward step, its totals in the two rows above the batch, and in the batch.
    downward: Vec<CacheLine>,
    /// The byte at which each tap starts for the batch in hand.
    starts: Vec<usize>,
}

impl Table {
    /// Starts again, with nothing but zeros above. The other rows are written before they are read.
    #[inline(always)]
    pub fn reset(&mut self, stencil: &Stencil, words_across: usize, rows_in_batch: usize) {
        let rows_above = stencil.bounds.height as usize - 1;
        self.lines_in_row = words_across * stencil.table_bytes;
        self.rows_in_batch = rows_in_batch;
        self.rows_in_ring = (rows_above + rows_in_batch).next_multiple_of(rows_in_batch);
        self.newest = self.rows_in_ring - rows_in_batch;
        lengthen(&mut self.rows, (self.rows_in_ring + rows_in_batch) * self.lines_in_row);
        let end = self.rows_in_ring * self.lines_in_row;
        self.rows[end - rows_above * self.lines_in_row..end].fill(CacheLine::zeroed());
        let steps = stencil.method.steps.iter().filter(|step| step.y > 0).count();
        self.downward.clear();
        self.downward.resize(steps * (2 + rows_in_batch) * self.lines_in_row, CacheLine::zeroed());
    }

    /// Takes in the window's next rows. Only the last batch may be short.
    #[inline(always)]
    pub fn add_batch<L: Lanes, const B: usize>(
        &mut self,
        lanes: L,
        window: &Window,
        rows: Range<usize>,
        mut steps: &[Point],
    ) {
        self.newest += self.rows_in_batch;
        if self.newest == self.rows_in_ring {
            self.newest = 0;
        }
        let row_lines = self.lines_in_row;
        let lines = &mut self.rows[self.newest * row_lines..][..rows.len() * row_lines];
        let batch: &mut [L::Vector] = cast_slice_mut(lines);
        if let (1, [Point { x: 1, y: 0 }, later @ ..]) = (window.layers(), steps) {
            count_across::<L, B>(lanes, window.words(0, &rows), batch);
            steps = later;
        } else {
            spread::<L, B, true>(lanes, window.words(0, &rows), batch);
            for layer in 1..window.layers() {
                spread::<L, B, false>(lanes, window.words(layer, &rows), batch);
            }
        }
        let mut downward = &mut self.downward[..];
        for &step in steps {
            match step {
                Point { x: 1, y: 0 } => total_across::<L, B, 1>(lanes, batch),
                Point { y: 0, .. } => total_across::<L, B, 2>(lanes, batch),
                _ => {
                    let (totals, rest) =
                        downward.split_at_mut((2 + self.rows_in_batch) * row_lines);
                    downward = rest;
                    total_down::<L, B>(
                        lanes,
                        batch,
                        cast_slice_mut(totals),
                        row_lines * LINE,
                        step,
                    );
                }
            }
        }
        if self.newest == 0 {
            self.rows.copy_within(..(rows.len() - 1) * row_lines, self.rows_in_ring * row_lines);
        }
    }

    /// Adds up the taps for the rows of cells whose lowest taps lie in the last batch.
    #[inline(always)]
    pub fn read<L: Lanes, const B: usize>(
        &mut self,
        lanes: L,
        stencil: &Stencil,
        groups: &[Group],
        totals: &mut [L::Vector],
    ) {
        self.starts.clear();
        for group in groups {
            for tap in group.added.iter().chain(&group.subtracted) {
                let age = (stencil.bounds.bottom() - 1 - tap.y) as usize;
                let lap = if age > self.newest { self.rows_in_ring } else { 0 };
                let x = (tap.x - stencil.bounds.x) as usize;
                self.starts.push((self.newest + lap - age) * self.lines_in_row * LINE + x * B);
            }
        }
        let (wide, rest) = totals.as_chunks_mut::<8>();
        let mut entries: &[u8] = cast_slice(&self.rows);
        for totals in wide {
            *totals = add_taps::<L, B, 8>(lanes, entries, groups, &self.starts);
            entries = &entries[8 * L::BYTES..];
        }
        for total in rest {
            [*total] = add_taps::<L, B, 1>(lanes, entries, groups, &self.starts);
            entries = &entries[L::BYTES..];
        }
    }
}

/// Makes sure of so much room to work in, whatever it holds.
#[inline(always)]
pub fn lengthen<T: Zeroable + Clone>(room: &mut Vec<T>, length: usize) {
    if room.len() < length {
        room.resize(length, T::zeroed());
    }
}

/// Gives each entry its cell's bit, as its first binary digit or as its next.
#[inline(always)]
fn spread<L: Lanes, const B: usize, const IS_FIRST: bool>(
    lanes: L,
    words: &[u64],
    batch: &mut [L::Vector],
) {
    for (vectors, word) in batch.chunks_exact_mut(64 * B / L::BYTES).zip(words) {
        for (part, entries) in vectors.iter_mut().enumerate() {
            let bits = lanes.spread::<B>(word >> (part * L::BYTES / B));
            *entries = if IS_FIRST {
                bits
            } else {
                lanes.plus::<B>(lanes.plus::<B>(*entries, *entries), bits)
            };
        }
    }
}

/// `spread` and then `total_across`, for cells that are each worth 1.
#[inline(always)]
fn count_across<L: Lanes, const B: usize>(lanes: L, words: &[u64], batch: &mut [L::Vector]) {
    let mut carry = lanes.splat(0);
    for (vectors, word) in batch.chunks_exact_mut(64 * B / L::BYTES).zip(words) {
        for (part, entries) in vectors.iter_mut().enumerate() {
            *entries = lanes.running_counts::<B>(word >> (part * L::BYTES / B), &mut carry);
        }
    }
}

#[inline(always)]
fn total_across<L: Lanes, const B: usize, const STRIDE: usize>(lanes: L, row: &mut [L::Vector]) {
    let mut carry = lanes.splat(0);
    for entries in row {
        *entries = lanes.running_totals::<B, STRIDE>(*entries, &mut carry);
    }
}

/// Adds to each entry the total that lies a step before it. `totals` starts two rows above.
#[inline(always)]
fn total_down<L: Lanes, const B: usize>(
    lanes: L,
    batch: &mut [L::Vector],
    totals: &mut [u8],
    row_bytes: usize,
    step: Point,
) {
    let distance = (step.y * row_bytes as i64 + step.x * B as i64) as usize;
    let mut at = 2 * row_bytes;
    for entries in batch {
        let before = pod_read_unaligned(&totals[at - distance..][..L::BYTES]);
        *entries = lanes.plus::<B>(*entries, before);
        totals[at..][..L::BYTES].copy_from_slice(bytes_of(entries));
        at += L::BYTES;
    }
    totals.copy_within(at - 2 * row_bytes..at, 0);
}

/// The weighted sum of the taps, for `N` vectors side by side.
#[inline(always)]
fn add_taps<L: Lanes, const B: usize, const N: usize>(
    lanes: L,
    entries: &[u8],
    groups: &[Group],
    mut starts: &[usize],
) -> [L::Vector; N] {
    let mut totals = [lanes.splat(0); N];
    for group in groups {
        let (added, rest) = starts.split_at(group.added.len());
        let (subtracted, rest) = rest.split_at(group.subtracted.len());
        starts = rest;
        let mut sums = [lanes.splat(0); N];
        for &start in added {
            let tapped = entries[start..start + N * L::BYTES].chunks_exact(L::BYTES);
            for (sum, bytes) in sums.iter_mut().zip(tapped) {
                *sum = lanes.plus::<B>(*sum, pod_read_unaligned(bytes));
            }
        }
        for &start in subtracted {
            let tapped = entries[start..start + N * L::BYTES].chunks_exact(L::BYTES);
            for (sum, bytes) in sums.iter_mut().zip(tapped) {
                *sum = lanes.minus::<B>(*sum, pod_read_unaligned(bytes));
            }
        }
        if group.weight != 1 {
            for sum in &mut sums {
                *sum = lanes.times::<B>(*sum, group.weight);
            }
        }
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total = lanes.plus::<B>(*total, sum);
        }
    }
    totals
}
