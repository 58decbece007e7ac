//! Steps one thread's bands by several generations, in place and in one sweep down their rows.
//!
//! Each generation follows two rows behind the one before, so a row comes from memory only once.
//! A new row is written over the old one above it, which nothing needs any more. The rows lie in a
//! ring, which therefore turns by one row a generation.

use super::rows::RowShape;
use crate::engine::kernel::{CacheLine, Logic, Row, Simd, Task};
use crate::rule::Phase;
use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

/// A band in each lane, with room for a margin above and below.
pub struct Stack {
    lines: Vec<CacheLine>,
    shape: RowShape,
    lanes: usize,
    height: usize,
    /// How many rows the ring has, and which of them is the bands' first.
    slots: usize,
    top: usize,
}

impl Stack {
    pub fn new(shape: RowShape, lanes: usize, height: usize, margin: usize) -> Self {
        let slots = height + 2 * margin;
        let lines =
            vec![CacheLine::zeroed(); (slots * lanes * shape.words_with_ends()).div_ceil(8)];
        Self { lines, shape, lanes, height, slots, top: 0 }
    }

    fn slot(&self, row: isize) -> usize {
        (self.top as isize + row).rem_euclid(self.slots as isize) as usize
    }

    /// A row of every band, word by word. Those of the margin are below 0 or past the height.
    pub fn row(&self, row: isize) -> &[u64] {
        let length = self.lanes * self.shape.words_with_ends();
        &cast_slice(&self.lines)[self.slot(row) * length..][..length]
    }

    pub fn row_mut(&mut self, row: isize) -> &mut [u64] {
        let (length, slot) = (self.lanes * self.shape.words_with_ends(), self.slot(row));
        &mut cast_slice_mut(&mut self.lines)[slot * length..][..length]
    }
}

pub struct Pass<'a> {
    /// Its margins must be filled to as many rows as there are generations.
    pub stack: &'a mut Stack,
    pub generation: u64,
    pub generations: usize,
    /// Whether the world ends above the first band, and below the last.
    pub dead_edges: [bool; 2],
}

impl Task for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        mut logic: impl Logic<S>,
        _: &mut [S::Vector],
    ) {
        let Self { stack, generation, generations, dead_edges } = self;
        stack.top = stack.slot(-(generations as isize));
        let Stack { shape, height, slots, top, .. } = *stack;
        let length = shape.words_with_ends();
        let vectors: &mut [S::Vector] = cast_slice_mut(&mut stack.lines);
        for lead in (0..height + 2 * generations - 2).step_by(2) {
            for done in 0..generations.min(lead / 2 + 1) {
                let first = lead - 2 * done;
                let spans = [0, 1, 2, 3].map(|row| {
                    let slot = top + first + row;
                    let slot = if slot < slots { slot } else { slot - slots };
                    slot * length..(slot + 1) * length
                });
                let [a, b, c, d] = vectors.get_disjoint_mut(spans).expect("four rows of the ring");
                let phase = Phase { time: (generation % 2 + done as u64) % 2, ..Phase::default() };
                step_two_rows(simd, &mut logic, phase, a, b, c, d);
                // So many rows of each margin are left in the new generation.
                let margin = generations - done - 1;
                for (index, row) in (first..).zip([a, b]) {
                    let words = cast_slice_mut(row);
                    close_row(shape, S::LANES, words);
                    if dead_edges[0] && index + 1 == margin {
                        empty_lane(words, 0, S::LANES);
                    }
                    if dead_edges[1] && index == margin + height {
                        empty_lane(words, S::LANES - 1, S::LANES);
                    }
                }
            }
        }
    }
}

/// Writes what rows `b` and `c` become to `a` and `b`, all but the words at the ends.
///
/// It goes along the rows, so the logic is given columns for its rows. A rule that only counts
/// neighbours cannot tell.
#[inline(always)]
fn step_two_rows<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S>,
    phase: Phase,
    a: &mut [S::Vector],
    b: &mut [S::Vector],
    c: &[S::Vector],
    d: &[S::Vector],
) {
    let length = a.len();
    let (b, c, d) = (&mut b[..length], &c[..length], &d[..length]);
    let mut west = columns(simd, [a[0], b[0], c[0], d[0]]);
    let mut middle = columns(simd, [a[1], b[1], c[1], d[1]]);
    for at in 2..length {
        let east = columns(simd, [a[at], b[at], c[at], d[at]]);
        let bands = [[west[0], middle[0], east[0]], [west[1], middle[1], east[1]]];
        [a[at - 1], b[at - 1]] = logic.next(simd, phase, &bands);
        [west, middle] = [middle, east];
    }
}

#[inline(always)]
fn columns<S: Simd>(simd: S, [a, b, c, d]: [S::Vector; 4]) -> [Row<S::Vector>; 2] {
    [Row::of(simd, [a, b, c]), Row::of(simd, [b, c, d])]
}

/// Sets the words at a row's ends, and the cells just beyond the world's sides.
#[inline(always)]
pub fn close_row(shape: RowShape, lanes: usize, words: &mut [u64]) {
    let (last_word, last_bit) = shape.last_cell();
    let carried = u64::from(shape.wraps);
    let mut ends = [[0; 8]; 4];
    for (copy, word) in ends.iter_mut().zip([1, last_word, shape.words, last_word + 1]) {
        copy[..lanes].copy_from_slice(&words[word * lanes..][..lanes]);
    }
    let [first, last, final_word, mut beyond] = ends;
    let (mut western, mut eastern) = ([0; 8], [0; 8]);
    for lane in 0..lanes {
        western[lane] = final_word[lane] << 1 | last[lane] >> last_bit & carried;
        eastern[lane] = first[lane] >> 1;
    }
    if last_word == shape.words {
        beyond = eastern;
    }
    for lane in 0..lanes {
        beyond[lane] = beyond[lane] & !(1 << last_bit) | (first[lane] & carried) << last_bit;
    }
    for (word, copy) in [(0, western), (shape.words + 1, eastern), (last_word + 1, beyond)] {
        words[word * lanes..][..lanes].copy_from_slice(&copy[..lanes]);
    }
}

fn empty_lane(words: &mut [u64], lane: usize, lanes: usize) {
    words[lane..].iter_mut().step_by(lanes).for_each(|word| *word = 0);
}
