//! Signs of steady growth in a series of populations.
//!
//! In each of its periods, a mechanism adds one lot of output. What the population gains over that
//! period is the size of the oldest lot, and so it repeats too, with the output's own period.

use super::mechanism::{self, Mechanism};
use crate::run::{Runner, common_period};
use lifeforms_core::World;

/// The populations are first examined after so many generations, and then at ever longer intervals.
const FIRST_EXAMINATION: u64 = 96;
const MAX_OUTPUT_PERIOD: usize = 512;
/// A mechanism's period may be up to this multiple of its population's.
const MAX_MULTIPLES: u64 = 12;

/// The gain in population over `period` places repeats after `of_gain` places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SteadyGrowth {
    pub period: u64,
    pub of_gain: u64,
}

impl SteadyGrowth {
    /// The periods that the mechanism may have, the likeliest first.
    fn likely_periods(self) -> Vec<u64> {
        let mut periods: Vec<u64> = (1..=MAX_MULTIPLES).map(|times| times * self.period).collect();
        // The two change places if the output, or something nearby, is slower than the mechanism.
        let common = common_period([self.period, self.of_gain]);
        if !periods.contains(&common) {
            periods.push(common);
        }
        periods
    }
}

/// The growth with the least periods that the latest populations keep to.
pub fn steady_growth(populations: &[u128]) -> Option<SteadyGrowth> {
    let count = populations.len();
    let evidence = (count / 3).max(3);
    let spare = count.checked_sub(evidence)?;
    for period in 1..spare {
        let gain = |last: usize| populations[last].wrapping_sub(populations[last - period]) as i128;
        let longest = period.min(spare - period).min(MAX_OUTPUT_PERIOD);
        for of_gain in 1..=longest {
            let repeats = (spare..count).rev().all(|last| gain(last) == gain(last - of_gain));
            if !repeats {
                continue;
            }
            if (count - of_gain..count).map(gain).sum::<i128>() <= 0 {
                return None;
            }
            return Some(SteadyGrowth { period: period as u64, of_gain: of_gain as u64 });
        }
    }
    None
}

/// Whether each third of a run has more cells than the last, by about the same number.
pub fn is_roughly_linear(populations: &[u128]) -> bool {
    let third = populations.len() / 3;
    let [first, second, last] =
        [0, 1, 2].map(|part| populations[part * third..][..third].iter().sum::<u128>());
    if first >= second || second >= last {
        return false;
    }
    let (earlier_gain, later_gain) = (second - first, last - second);
    2 * later_gain < 3 * earlier_gain && 2 * earlier_gain < 3 * later_gain
}

/// Runs a generation at a time, and looks for a mechanism whenever the growth is steady.
pub fn find(start: &World, longest: u64, runner: &mut Runner) -> Option<Mechanism> {
    let mut world = start.clone();
    let mut populations = Vec::new();
    let mut next_examination = FIRST_EXAMINATION;
    while next_examination <= longest {
        let generations = next_examination - populations.len() as u64;
        world = runner.advance_counting(&world, generations, &mut populations)?;
        runner.spend(next_examination * next_examination.min(MAX_OUTPUT_PERIOD as u64) / 2)?;
        next_examination += next_examination / 4;
        if let Some(growth) = steady_growth(&populations) {
            if let Some(mechanism) = mechanism::find(&world, &growth.likely_periods(), runner) {
                return Some(mechanism);
            }
            // A stream within a larger mechanism grows steadily for a while too.
            next_examination *= 2;
        }
    }
    None
}
