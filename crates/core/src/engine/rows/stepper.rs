//! Makes the next row, 512 cells at a time.
//!
//! The binary digits of each cell's index in the rule's outcomes are worked out as bits, and then
//! each digit in turn halves the outcomes. The loops are over plain arrays, which the compiler
//! turns into the vectors of whichever instruction set `pulp` finds.

use super::row::Row;
use crate::Topology;
use crate::rule::rows::{Index, RowRule};
use std::sync::Arc;

const LANES: usize = 8;
/// The most digits that an index has.
const MAX_DIGITS: usize = 9;

type Vector = [u64; LANES];

pub struct Stepper {
    rule: Arc<RowRule>,
    topology: Topology,
    /// Each of the rule's outcomes, in every bit of a word.
    outcomes: Vec<u64>,
    /// The row's living cells in whole vectors, with what lies beyond it in a word at each end.
    alive: Vec<u64>,
    /// The outcome for each cell of the row.
    chosen: Vec<u64>,
    /// The outcomes that are still possible.
    candidates: Vec<Vector>,
}

/// How much a row holds.
pub struct Fullness {
    pub population: u64,
    pub words_with_cells: usize,
}

impl Stepper {
    pub fn new(rule: Arc<RowRule>, topology: Topology) -> Self {
        Self {
            outcomes: rule.outcomes.iter().map(|&outcome| every_bit(outcome)).collect(),
            candidates: vec![[0; LANES]; rule.outcomes.len() / 2],
            alive: Vec::new(),
            chosen: Vec::new(),
            rule,
            topology,
        }
    }

    pub fn step(&mut self, row: &mut Row) -> Fullness {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || self.step_inlined(row),
        )
    }

    #[inline(always)]
    fn step_inlined(&mut self, row: &mut Row) -> Fullness {
        let width = self.topology.size().0 as usize;
        if width == 0 {
            row.make_room(self.rule.range);
        }
        self.list_living(row);
        if self.topology.wraps() && width > 0 {
            self.join_ends(width);
        }
        row.generation += 1;
        self.choose_outcomes(every_bit(self.rule.is_inverted(self.topology, row.generation)));
        if !width.is_multiple_of(64) {
            self.chosen[width / 64] &= (1 << (width % 64)) - 1;
        }
        if let [only] = &mut row.planes[..] {
            let words = only.len();
            only.copy_from_slice(&self.chosen[..words]);
        } else {
            self.fade(row);
        }
        if width == 0 {
            row.trim();
        }
        let mut fullness = Fullness { population: 0, words_with_cells: 0 };
        for word in &row.planes[0] {
            fullness.population += u64::from(word.count_ones());
            fullness.words_with_cells += usize::from(*word != 0);
        }
        fullness
    }

    #[inline(always)]
    fn list_living(&mut self, row: &Row) {
        let background = every_bit(self.rule.is_inverted(self.topology, row.generation));
        self.alive.clear();
        self.alive.resize(row.words().next_multiple_of(LANES) + 2, background);
        for (alive, cells) in self.alive[1..].iter_mut().zip(&row.planes[0]) {
            *alive ^= cells;
        }
        for ages in &row.planes[1..] {
            for (alive, fading) in self.alive[1..].iter_mut().zip(ages) {
                *alive &= !fading;
            }
        }
    }

    /// Copies the cells at each end of a round row to beyond the other.
    #[inline(always)]
    fn join_ends(&mut self, width: usize) {
        // A row that is narrower than the range is seen more than once, by way of earlier copies.
        for distance in 0..self.rule.range as usize {
            let (before, after) = (63 - distance, 64 + width + distance);
            for (to, from) in [(before, before + width), (after, after - width)] {
                self.alive[to / 64] |= (self.alive[from / 64] >> (from % 64) & 1) << (to % 64);
            }
        }
    }

    #[inline(always)]
    fn choose_outcomes(&mut self, background: u64) {
        let range = self.rule.range as i32;
        let digit_count = self.outcomes.len().ilog2() as usize;
        let mut digits = [[0; LANES]; MAX_DIGITS];
        self.chosen.resize(self.alive.len() - 2, 0);
        for (index, chosen) in self.chosen.chunks_exact_mut(LANES).enumerate() {
            let words = self.alive[index * LANES..].first_chunk().expect("it has the two ends");
            let digits = &mut digits[..digit_count];
            if let Index::Totalistic { counts_itself } = self.rule.index {
                digits.fill([0; LANES]);
                digits[0] = cells_at(words, 0);
                for offset in -range..range + 1 {
                    if offset != 0 || counts_itself {
                        add(&mut digits[1..], cells_at(words, offset));
                    }
                }
            } else {
                for (place, digit) in digits.iter_mut().enumerate() {
                    *digit = cells_at(words, range - place as i32);
                }
            }
            let outcomes = look_up(&self.outcomes, digits, &mut self.candidates);
            for lane in 0..LANES {
                chosen[lane] = outcomes[lane] ^ background;
            }
        }
    }

    /// Gives each cell its outcome if it is not fading, and makes the rest one state older.
    #[inline(always)]
    fn fade(&self, row: &mut Row) {
        let last_age = self.rule.states - 2;
        let (cells, ages) = row.planes.split_first_mut().expect("a row has planes");
        for (word, cells) in cells.iter_mut().enumerate() {
            let alive = self.chosen[word] & (self.alive[word + 1] | !*cells);
            let mut is_not_last = 0;
            for (bit, plane) in ages.iter().enumerate() {
                is_not_last |= plane[word] ^ every_bit(last_age >> bit & 1 == 1);
            }
            let fading = *cells & !alive & is_not_last;
            let mut carry = fading;
            for plane in ages.iter_mut() {
                (plane[word], carry) = ((plane[word] ^ carry) & fading, plane[word] & carry);
            }
            *cells = alive | fading;
        }
    }
}

#[inline(always)]
fn every_bit(is_set: bool) -> u64 {
    if is_set { u64::MAX } else { 0 }
}

/// For each cell in all but the end words, the one so many places to its right.
#[inline(always)]
fn cells_at(words: &[u64; LANES + 2], offset: i32) -> Vector {
    let (words, shift) = (&words[usize::from(offset >= 0)..][..LANES + 1], offset & 63);
    let mut cells = [0; LANES];
    for lane in 0..LANES {
        // Two shifts, since one of 64 places is not allowed.
        cells[lane] = words[lane] >> shift | words[lane + 1] << 1 << (63 - shift);
    }
    cells
}

/// Adds one bit to each cell's count, whose digits come lowest first.
#[inline(always)]
fn add(digits: &mut [Vector], mut carry: Vector) {
    for digit in digits {
        for lane in 0..LANES {
            (digit[lane], carry[lane]) = (digit[lane] ^ carry[lane], digit[lane] & carry[lane]);
        }
    }
}

/// The outcome at each cell's index, whose digits come lowest first.
#[inline(always)]
fn look_up(outcomes: &[u64], digits: &[Vector], candidates: &mut [Vector]) -> Vector {
    for (candidate, pair) in candidates.iter_mut().zip(outcomes.chunks_exact(2)) {
        *candidate = select(digits[0], [pair[0]; LANES], [pair[1]; LANES]);
    }
    let mut count = candidates.len();
    for &digit in &digits[1..] {
        count /= 2;
        for index in 0..count {
            candidates[index] = select(digit, candidates[2 * index], candidates[2 * index + 1]);
        }
    }
    candidates[0]
}

#[inline(always)]
fn select(digit: Vector, mut if_zero: Vector, if_one: Vector) -> Vector {
    for lane in 0..LANES {
        if_zero[lane] ^= digit[lane] & (if_zero[lane] ^ if_one[lane]);
    }
    if_zero
}
