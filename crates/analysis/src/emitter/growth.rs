//! Watches the population of a run, and looks for an emitter when its growth suggests one.
//!
//! In each of its periods, a mechanism adds one lot of output. What the population gains over that
//! period is the size of the oldest lot, and so it repeats too, with the output's own period.

use super::mechanism::{self, Mechanism};
use super::recurrence;
use crate::run::{Runner, STRIDE, can_leap, common_period};
use crate::settle::{Analyser, Run};
use lifeforms_core::{Cancel, World};

/// The populations are first examined after so many generations, and then at ever longer intervals.
const FIRST_EXAMINATION: u64 = 96;
const MAX_OUTPUT_PERIOD: usize = 512;
/// A mechanism's period may be up to this multiple of its population's.
const MAX_MULTIPLES: u64 = 12;
/// After so many strides, growth that is only roughly linear is worth a closer look.
const STRIDES_FOR_TREND: usize = 16;
/// After how many strides a long period is looked for. By each, more mechanisms have warmed up.
const STRIDES_FOR_RECURRENCE: [usize; 3] = [16, 64, 256];
/// The period that is looked for then is up to so many times the length of the run.
const REACH_OF_RECURRENCE: u64 = 32;

/// A run that, in the plane, also ends once the world proves to be an emitter.
pub fn settle_or_emit(
    analyser: &mut Analyser,
    start: &World,
    cancel: &Cancel,
) -> (Run, Option<Mechanism>) {
    let budget = analyser.budget;
    let runner_with = |work| Runner::new(start, budget.with_work(work), cancel);
    // Each is made when needed, which for most worlds is never.
    let (mut growth_runner, mut recurrence_runner) = (None, None);
    let mut next_examination = 0;
    let mut by_growth = |now: &World, populations: &[u128]| {
        let count = Some(populations.len() as u64).filter(|&count| count >= next_examination)?;
        let strides = match steady_growth(populations) {
            Some(growth) => 2 * (growth.period + growth.of_gain),
            // A period that shares few factors with the stride takes many periods to show.
            None if has_trend(populations) => count / 2,
            None => return None,
        };
        next_examination = 2 * count;
        let runner = growth_runner.get_or_insert_with(|| runner_with(budget.work / 2));
        find(now, strides * STRIDE, runner)
    };
    let mut by_recurrence = |now: &World, populations: &[u128]| {
        let is_due = STRIDES_FOR_RECURRENCE.contains(&populations.len()) && can_leap(now);
        if !is_due || !(has_trend(populations) || keeps_its_size(populations)) {
            return None;
        }
        let runner = recurrence_runner.get_or_insert_with(|| runner_with(budget.work));
        let max_period = REACH_OF_RECURRENCE * populations.len() as u64 * STRIDE;
        recurrence::find(start.pattern().bounds()?, now, max_period, runner)
    };
    let is_in_plane = start.topology().is_infinite();
    let mut found = None;
    let run = analyser.run(start, cancel, |now, populations| {
        if is_in_plane {
            found = by_growth(now, populations).or_else(|| by_recurrence(now, populations));
        }
        found.is_some()
    });
    let may_emit = is_in_plane && run.settled_by().is_none() && is_roughly_linear(&run.populations);
    if found.is_none() && may_emit {
        // Most worlds that get this far are no emitters, so they are given little work.
        let generations = run.populations.len() as u64 * STRIDE;
        found = find(start, generations, &mut runner_with(budget.work / 4));
    }
    (run, found)
}

/// The gain in population over `period` places repeats after `of_gain` places.
pub struct SteadyGrowth {
    period: u64,
    of_gain: u64,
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
        let max_of_gain = period.min(spare - period).min(MAX_OUTPUT_PERIOD);
        for of_gain in 1..=max_of_gain {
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

fn has_trend(populations: &[u128]) -> bool {
    populations.len() >= STRIDES_FOR_TREND && is_roughly_linear(populations)
}

/// Whether the population stays near its first, as a machine's does and a soup's does not.
fn keeps_its_size(populations: &[u128]) -> bool {
    let first = populations[0];
    populations.iter().all(|population| (first / 2..=2 * first).contains(population))
}

/// Whether each third of a run has more cells than the last, by about the same number.
fn is_roughly_linear(populations: &[u128]) -> bool {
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
fn find(start: &World, max_generations: u64, runner: &mut Runner) -> Option<Mechanism> {
    let mut world = start.clone();
    let mut populations = Vec::new();
    let mut next_examination = FIRST_EXAMINATION;
    while next_examination <= max_generations {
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
