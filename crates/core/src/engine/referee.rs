//! Chooses between the engines in the infinite plane, by racing them.
//!
//! No look at a pattern tells whether HashLife will leap or crawl. So it is lent a small share of
//! the time that the direct engine would need, and keeps running for as long as the generations it
//! delivers pay that back.
//!
//! With many states the two are far more evenly matched: HashLife is seldom ten times slower, and on
//! circuits and loops it gains as it learns. There it is given the benefit of the doubt.

use crate::pattern::Pattern;
use std::time::Duration;

/// The part of the direct engine's time that may be lost on trying HashLife.
const STAKE: f64 = 1.0 / 24.0;
/// However long the run, the loss is held to so many seconds and a multiple of the direct engine's
/// time so far. The direct engine thereby burns off early chaos, which HashLife is worst at.
const FIRST_STAKE: f64 = 0.15;
const STAKE_PER_DIRECT_SECOND: f64 = 1.5;
/// The most credit, in seconds, that HashLife carries from one run into the next.
const CARRIED_CREDIT: f64 = 0.25;
/// Rough costs, in seconds for each 64×64 square that has cells.
const STEP_A_SQUARE: f64 = 30e-9;
const CONVERT_A_SQUARE: f64 = 3e-6;
/// With many states, HashLife is credited with this multiple of the direct engine's time.
const HEAD_START: f64 = 2.0;
/// Once it is ahead, it may spend this multiple of its time so far on one step. That is what a step
/// twice as long takes if the pattern grows in both directions.
const PATIENCE: f64 = 8.0;
/// For so many generations after it takes the cells, the direct engine steps even those at rest.
const WARM_UP: u64 = 2;

/// What HashLife has done since the direct engine last ran.
#[derive(Default)]
struct Stint {
    generations: u64,
    seconds: f64,
    /// The seconds up to its last finished step, if it was ahead then.
    proven_seconds: f64,
}

pub struct Referee {
    /// The direct engine's latest pace, or a guess at it.
    seconds_per_generation: f64,
    direct_seconds: f64,
    /// How much longer HashLife has taken than the direct engine would have.
    debt: f64,
    /// What a trial must be able to spend to be worth the change of engine.
    least_trial: f64,
    /// Present if HashLife has the benefit of the doubt.
    stint: Option<Stint>,
    /// How many more of the direct engine's generations say nothing of its pace.
    warm_up: u64,
}

impl Referee {
    pub fn new(pattern: &Pattern) -> Self {
        let (squares, distinct) = pattern.squares(6);
        Self {
            seconds_per_generation: (squares as f64 + 4.0) * STEP_A_SQUARE,
            direct_seconds: 0.0,
            // Unfolding a repetitive pattern is a cost that HashLife is spared.
            debt: -(squares as f64 - 4.0 * distinct as f64).max(0.0) * CONVERT_A_SQUARE,
            least_trial: 0.002 + 8.0 * distinct as f64 * CONVERT_A_SQUARE,
            stint: None,
            warm_up: 0,
        }
    }

    /// For a rule of many states. Its pace depends on how many cells change, so none is guessed.
    pub fn lenient(pattern: &Pattern) -> Self {
        let stint = Some(Stint::default());
        Self { seconds_per_generation: 0.0, stint, warm_up: WARM_UP, ..Self::new(pattern) }
    }

    pub fn start_run(&mut self) {
        if self.direct_seconds > 0.0 {
            self.debt = self.debt.max(-CARRIED_CREDIT);
        }
    }

    /// For how long HashLife may run now, if at all.
    pub fn hashlife_turn(&self, remaining: u64, is_running: bool) -> Option<Duration> {
        let ahead = remaining as f64 * self.seconds_per_generation;
        let stake = ((self.direct_seconds + ahead) * STAKE)
            .min(FIRST_STAKE + self.direct_seconds * STAKE_PER_DIRECT_SECOND);
        let proven = self.stint.as_ref().map_or(0.0, |stint| stint.proven_seconds);
        let left = stake + (PATIENCE * proven).min(ahead) - self.debt;
        let needed = if is_running { 0.0 } else { self.least_trial.max(self.debt) };
        (left > needed).then(|| Duration::from_secs_f64(left.clamp(0.001, 3600.0)))
    }

    pub fn record_direct(&mut self, generations: u64, time: Duration) {
        self.direct_seconds += time.as_secs_f64();
        let mut pace = time.as_secs_f64() / generations.max(1) as f64;
        if let Some(stint) = &mut self.stint {
            let is_warming_up = generations <= self.warm_up;
            self.warm_up = self.warm_up.saturating_sub(generations);
            if is_warming_up {
                return;
            }
            pace *= HEAD_START;
            // If the pattern has grown busier, HashLife's generations were worth more than it got.
            let slowing = (pace - self.seconds_per_generation).max(0.0);
            self.debt -= std::mem::take(stint).generations as f64 * slowing / 2.0;
        }
        self.seconds_per_generation = pace;
    }

    pub fn record_hashlife(&mut self, generations: u64, time: Duration) {
        self.debt += time.as_secs_f64() - generations as f64 * self.seconds_per_generation;
        if let Some(stint) = &mut self.stint {
            self.warm_up = WARM_UP;
            stint.generations += generations;
            stint.seconds += time.as_secs_f64();
            if generations > 0 {
                let is_ahead =
                    stint.seconds < stint.generations as f64 * self.seconds_per_generation;
                stint.proven_seconds = if is_ahead { stint.seconds } else { 0.0 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REMAINING: u64 = 10_000;

    /// One that has seen the direct engine take a millisecond for each generation.
    fn after_a_direct_turn() -> Referee {
        let mut referee = Referee::lenient(&Pattern::default());
        assert_eq!(referee.hashlife_turn(REMAINING, false), None);
        referee.record_direct(20, Duration::from_millis(20));
        assert!(referee.hashlife_turn(REMAINING, false).is_some());
        referee
    }

    #[test]
    fn a_slow_first_generation_is_not_taken_for_the_pace() {
        let mut referee = Referee::lenient(&Pattern::default());
        referee.record_direct(1, Duration::from_millis(20));
        assert_eq!(referee.hashlife_turn(REMAINING, false), None);
    }

    #[test]
    fn a_hashlife_that_is_ahead_may_finish_a_long_step() {
        for (generations, may_go_on) in [(60, true), (10, false)] {
            let mut referee = after_a_direct_turn();
            referee.record_hashlife(generations, Duration::from_millis(100));
            referee.record_hashlife(0, Duration::from_millis(600));
            assert_eq!(referee.hashlife_turn(REMAINING, true).is_some(), may_go_on);
        }
    }

    #[test]
    fn a_hashlife_that_only_seemed_slow_because_the_pattern_grew_is_taken_back() {
        for (generations, is_taken_back) in [(4, true), (20, false)] {
            let mut referee = after_a_direct_turn();
            referee.record_hashlife(500, Duration::from_secs(2));
            assert_eq!(referee.hashlife_turn(REMAINING, true), None);
            referee.record_direct(generations, Duration::from_millis(20));
            assert_eq!(referee.hashlife_turn(REMAINING, false).is_some(), is_taken_back);
        }
    }
}
