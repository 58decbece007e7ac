//! The growth curve as a table, which gives exactly what the rule does.
//!
//! There are too many sums to list, so an entry stands for a span of them. The curve is a staircase
//! of a hundred steps or so. The few spans that hold a step are marked, and the rule is asked there.

use super::convolution::{RowSums, place_of_sum};
use super::lanes::Lanes;
use super::tiles::{Row, WIDTH};
use crate::rule::lenia::{Lenia, changed};
use std::ops::Range;
use std::sync::Arc;

const ENTRIES: usize = 1 << 15;
/// The entry of a span whose sums do not all gain the same.
const MIXED: i16 = i16::MIN;

pub struct GrowthTable {
    lenia: Arc<Lenia>,
    /// The sum at which the first span starts. Lower ones gain what it does.
    origin: i32,
    /// A span has `1 << shift` sums.
    shift: u32,
    entries: Box<[i16; ENTRIES]>,
}

/// The first number that fails a test which holds up to some point, or else the end.
fn first_failing(Range { mut start, mut end }: Range<i64>, holds: impl Fn(i64) -> bool) -> i64 {
    while start < end {
        let middle = start.midpoint(end - 1);
        if holds(middle) { start = middle + 1 } else { end = middle }
    }
    start
}

impl GrowthTable {
    pub fn new(lenia: Arc<Lenia>) -> Self {
        let max_sum = i64::from(lenia.max_sum());
        let gain = |sum: i64| lenia.half_states_gained(sum.clamp(0, max_sum) as u32);
        // The gain never falls before this sum, and never rises after it.
        let centre = lenia.parameters().centre;
        let peak = first_failing(0..max_sum, |sum| (sum as f64 / max_sum as f64) < centre);
        let low = first_failing(0..peak, |sum| gain(sum) == gain(0));
        let high = first_failing(peak..max_sum, |sum| gain(sum) != gain(max_sum));
        // The first and the last span must lie where the curve is flat.
        let shift = ((high - low) as usize / (ENTRIES - 2) + 1).next_power_of_two().ilog2();
        let origin = low - (1 << shift);

        let mut entries = Box::new([MIXED; ENTRIES]);
        let mut undecided = vec![(0, ENTRIES)];
        while let Some((start, end)) = undecided.pop() {
            let first = origin + ((start as i64) << shift);
            let last = origin + ((end as i64) << shift) - 1;
            if (last < peak || first >= peak) && gain(first) == gain(last) {
                entries[start..end].fill(gain(first));
            } else if end - start > 1 {
                undecided.extend([(start, start.midpoint(end)), (start.midpoint(end), end)]);
            }
        }
        Self { lenia, origin: origin as i32, shift, entries }
    }

    /// The next states of a row.
    #[inline(always)]
    pub fn next_row<L: Lanes>(&self, states: &Row, RowSums(sums): &RowSums) -> Row {
        let mut spans = [0; WIDTH];
        for (span, sum) in spans.iter_mut().zip(sums) {
            *span = ((sum - self.origin) >> self.shift).clamp(0, ENTRIES as i32 - 1) as u16;
        }
        let mut gains = [0; WIDTH];
        for (x, gain) in gains.iter_mut().enumerate() {
            *gain = self.entries[usize::from(spans[place_of_sum::<L>(x)]) % ENTRIES];
            if *gain == MIXED {
                *gain = self.ask_rule(sums[place_of_sum::<L>(x)]);
            }
        }
        let mut next = [0; WIDTH];
        for x in 0..WIDTH {
            next[x] = changed(states[x], gains[x]);
        }
        next
    }

    #[cold]
    #[inline(never)]
    fn ask_rule(&self, sum: i32) -> i16 {
        self.lenia.half_states_gained(sum as u32)
    }
}
