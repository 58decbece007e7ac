//! The growth curve in vectors, which gives exactly what the rule does.
//!
//! A gain is rounded to a whole state, so an estimate in single precision nearly always settles it.
//! The rule itself is asked about the few that fall too near halfway between two states.

use super::convolution::{IN_LANE, RowSums};
use super::lanes::Lanes;
use super::tiles::{Row, WIDTH};
use crate::rule::lenia::{Growth, Lenia, changed};
use std::f64::consts::SQRT_2;
use std::ops::Range;
use std::sync::Arc;

/// No estimate is further out than this part of the greatest gain. Rounding adds up to a third of it.
const TOLERANCE: f32 = 1e-5;
/// Adding this leaves the nearest whole number in a float's lowest bits.
const ROUNDER: f32 = (3 << 22) as f32;
/// In place of a gain that the rule must be asked for.
const DOUBTFUL: i32 = i32::MIN;

/// In half states, as [`changed`] takes them, and in the order of the sums.
type Gains = [i32; WIDTH];

pub struct GrowthCurve {
    lenia: Arc<Lenia>,
    /// The sums at which the curve is not flat. Elsewhere the gain is often a tie.
    hill: Range<i32>,
    /// In half states: before the hill, and after it.
    flats: [i32; 2],
    /// In half states: the least gain on the hill.
    foot: i32,
    /// The sum that is nearest to the curve's centre.
    peak: i32,
    /// They turn a sum's distance from the peak into the x of a bump.
    scale: f32,
    offset: f32,
    /// In states.
    max_gain: f32,
}

/// The first number that fails a test which holds up to some point, or else the end.
fn first_failing(Range { mut start, mut end }: Range<i32>, holds: impl Fn(i32) -> bool) -> i32 {
    while start < end {
        let middle = start.midpoint(end - 1);
        if holds(middle) { start = middle + 1 } else { end = middle }
    }
    start
}

impl GrowthCurve {
    pub fn new(lenia: Arc<Lenia>) -> Self {
        let (parameters, max_sum) = (lenia.parameters(), lenia.max_sum() as i32);
        let gain = |sum: i32| lenia.half_states_gained(sum.clamp(0, max_sum) as u32);
        let mean = |sum: i32| f64::from(sum) / f64::from(max_sum);
        // The gain never falls before this sum, and never rises after it.
        let turn = first_failing(0..max_sum, |sum| mean(sum) < parameters.centre);
        let flats = [gain(0), gain(max_sum)];
        let hill = first_failing(0..turn, |sum| gain(sum) == flats[0])
            ..first_failing(turn..max_sum, |sum| gain(sum) != flats[1]);
        let widths = if parameters.growth == Growth::Gaussian { SQRT_2 } else { 3.0 };
        let unit = widths * parameters.width;
        let peak = (parameters.centre * f64::from(max_sum)).round() as i32;
        Self {
            foot: gain(hill.start).min(gain(hill.end - 1)),
            hill,
            flats,
            peak,
            scale: (mean(1) / unit) as f32,
            offset: ((mean(peak) - parameters.centre) / unit) as f32,
            max_gain: (255.0 / parameters.slowness) as f32,
            lenia,
        }
    }

    /// The next states of a row.
    #[inline(always)]
    pub fn next_row<L: Lanes>(&self, states: &Row, RowSums(sums): &RowSums) -> Row {
        let mut gains = [self.foot; WIDTH];
        match self.lenia.parameters().growth {
            Growth::Polynomial => self.estimate(&mut gains, sums, polynomial),
            Growth::Gaussian => self.estimate(&mut gains, sums, gaussian),
            Growth::Step => {}
        }
        let (mut least, [before, after]) = (0, self.flats);
        for (gain, &sum) in gains.iter_mut().zip(sums) {
            *gain = if sum < self.hill.start { before } else { *gain };
            *gain = if sum >= self.hill.end { after } else { *gain };
            least = least.min(*gain);
        }
        if least == DOUBTFUL {
            self.settle_doubts(&mut gains, sums);
        }
        with_gains::<L>(states, &gains)
    }

    /// It holds only on the hill. `bump` is given the square of x.
    #[inline(always)]
    fn estimate(&self, gains: &mut Gains, sums: &[i32; WIDTH], bump: impl Fn(f32) -> f32) {
        let (foot, margin) = (self.foot as f32 / 2.0, 0.5 - TOLERANCE * self.max_gain);
        for (gain, sum) in gains.iter_mut().zip(sums) {
            let x = (sum - self.peak) as f32 * self.scale + self.offset;
            let estimate = at_least(2.0 * self.max_gain * bump(x * x) - self.max_gain, foot);
            let rounded = estimate + ROUNDER;
            let states = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
            let is_sure = (estimate - (rounded - ROUNDER)).abs() < margin;
            *gain = if is_sure { 2 * states } else { DOUBTFUL };
        }
    }

    #[cold]
    #[inline(never)]
    fn settle_doubts(&self, gains: &mut Gains, sums: &[i32; WIDTH]) {
        for (gain, &sum) in gains.iter_mut().zip(sums).filter(|(gain, _)| **gain == DOUBTFUL) {
            *gain = self.lenia.half_states_gained(sum as u32);
        }
    }
}

/// Unlike `max`, it is one instruction.
#[inline(always)]
fn at_least(number: f32, least: f32) -> f32 {
    if number > least { number } else { least }
}

#[inline(always)]
fn polynomial(square: f32) -> f32 {
    let base = at_least(1.0 - square, 0.0);
    (base * base) * (base * base)
}

/// exp(−x²), as the 16th power of a short Taylor series.
#[inline(always)]
fn gaussian(square: f32) -> f32 {
    let y = at_least(square / -16.0, -1.0);
    let mut power = 1.0 + y * (1.0 + y * (0.5 + y * (1.0 / 6.0 + y * (1.0 / 24.0 + y / 120.0))));
    for _ in 0..4 {
        power *= power;
    }
    power
}

/// It works on each lane's cells where they are, since putting the gains in order would take longer.
#[inline(always)]
fn with_gains<L: Lanes>(states: &Row, gains: &Gains) -> Row {
    let lanes = size_of::<L::Vector>() / IN_LANE;
    let words: [u32; WIDTH / IN_LANE] = bytemuck::cast(*states);
    let mut next = [0; WIDTH / IN_LANE];
    for first in (0..words.len()).step_by(lanes) {
        for cell in 0..IN_LANE {
            for lane in 0..lanes {
                let state = (u32::from_le(words[first + lane]) >> (8 * cell)) as u8;
                let gain = gains[first * IN_LANE + cell * lanes + lane];
                next[first + lane] |= (u32::from(changed(state, gain)) << (8 * cell)).to_le();
            }
        }
    }
    bytemuck::cast(next)
}
