//! Compares sums with a rule's conditions.

use super::lanes::Lanes;
use crate::rule::range::{Conditions, Spans};
use bytemuck::cast_slice;
use std::ops::RangeInclusive;

/// With more spans than this in a list, it is quicker to look each cell's sum up.
const MAX_SPANS_COMPARED: usize = 24;

const MAX_LOOKUP_LENGTH: i64 = 1 << 22;

/// Of 64 cells, those that would be born if they were dead, and would survive if they were alive.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub struct Verdicts {
    pub born: u64,
    pub survives: u64,
}

/// Two spans that are tested in one pass. Either may be empty.
pub struct Pair {
    birth: RangeInclusive<i64>,
    survival: RangeInclusive<i64>,
}

pub enum Judge {
    /// It has at least one pair.
    Comparing(Vec<Pair>),
    /// Bit 0 is for birth and bit 1 for survival, for each sum from the lowest.
    LookingUp { lowest: i64, verdicts: Vec<u8> },
}

impl Judge {
    pub fn new(conditions: &Conditions, possible: &RangeInclusive<i64>) -> Self {
        let Conditions { birth, survival } = conditions;
        let spans = birth.as_slice().len().max(survival.as_slice().len());
        let lowest = *possible.start();
        if spans <= MAX_SPANS_COMPARED || possible.end() - lowest > MAX_LOOKUP_LENGTH {
            let none = RangeInclusive::new(1, 0);
            let span =
                |list: &Spans, index: usize| list.as_slice().get(index).unwrap_or(&none).clone();
            let pair = |index| Pair { birth: span(birth, index), survival: span(survival, index) };
            return Self::Comparing((0..spans.max(1)).map(pair).collect());
        }
        let verdict = |sum| u8::from(birth.contains(sum)) | u8::from(survival.contains(sum)) << 1;
        Self::LookingUp { lowest, verdicts: possible.clone().map(verdict).collect() }
    }

    /// Judges sums that have `B` bytes each.
    #[inline(always)]
    pub fn judge<L: Lanes, const B: usize>(
        &self,
        lanes: L,
        sums: &[L::Vector],
        row: &mut [Verdicts],
    ) {
        match self {
            Self::Comparing(pairs) => {
                compare::<L, B, true>(lanes, &pairs[0], sums, row);
                for pair in &pairs[1..] {
                    compare::<L, B, false>(lanes, pair, sums, row);
                }
            }
            Self::LookingUp { lowest, verdicts } => {
                for (word, bytes) in row.iter_mut().zip(cast_slice(sums).chunks_exact(64 * B)) {
                    *word = look_up::<B>(bytes, *lowest, verdicts);
                }
            }
        }
    }
}

/// The bias and the limit with which `exceeding` finds the sums outside a span.
///
/// With the span's start moved to the lowest signed value, one comparison tests both its ends.
#[inline(always)]
fn test_for<L: Lanes, const B: usize>(lanes: L, span: &RangeInclusive<i64>) -> [L::Vector; 2] {
    let lowest_signed = 1 << (8 * B - 1);
    let bias = lanes.repeated::<B>((lowest_signed - span.start()) as u32);
    let limit = lanes.repeated::<B>((lowest_signed + span.end() - span.start()) as u32);
    [bias, limit]
}

#[inline(always)]
fn compare<L: Lanes, const B: usize, const IS_FIRST: bool>(
    lanes: L,
    pair: &Pair,
    sums: &[L::Vector],
    row: &mut [Verdicts],
) {
    let [birth_bias, birth_limit] = test_for::<L, B>(lanes, &pair.birth);
    let [survival_bias, survival_limit] = test_for::<L, B>(lanes, &pair.survival);
    let may_be_born = if pair.birth.is_empty() { 0 } else { u64::MAX };
    let may_survive = if pair.survival.is_empty() { 0 } else { u64::MAX };
    for (word, counters) in row.iter_mut().zip(sums.chunks_exact(64 * B / L::BYTES)) {
        if IS_FIRST {
            *word = Verdicts::default();
        }
        word.born |= may_be_born & !lanes.exceeding::<B>(counters, birth_bias, birth_limit);
        word.survives |=
            may_survive & !lanes.exceeding::<B>(counters, survival_bias, survival_limit);
    }
}

fn look_up<const B: usize>(sums: &[u8], lowest: i64, verdicts: &[u8]) -> Verdicts {
    let mut word = Verdicts::default();
    for counter in sums.as_chunks::<B>().0.iter().rev() {
        let mut bytes = [0; 4];
        bytes[..B].copy_from_slice(counter);
        let place =
            u32::from_le_bytes(bytes).wrapping_sub(lowest as u32) & u32::MAX >> (32 - 8 * B);
        // Between the rows lie margins, whose sums are anything at all.
        let verdict = verdicts.get(place as usize).map_or(0, |&verdict| u64::from(verdict));
        word.born = word.born << 1 | verdict & 1;
        word.survives = word.survives << 1 | verdict >> 1;
    }
    word
}
