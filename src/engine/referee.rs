//! Chooses between the engines in the infinite plane, by racing them.
//!
//! No look at a pattern tells whether HashLife will leap or crawl. So it is lent a small share of
//! the time that the direct engine would need, and keeps running for as long as the generations it
//! delivers pay that back.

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

pub struct Referee {
    /// The direct engine's latest pace, or a guess at it.
    seconds_per_generation: f64,
    direct_seconds: f64,
    /// How much longer HashLife has taken than the direct engine would have.
    debt: f64,
    /// What a trial must be able to spend to be worth the change of engine.
    least_trial: f64,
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
        }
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
        let left = stake - self.debt;
        let needed = if is_running { 0.0 } else { self.least_trial.max(self.debt) };
        (left > needed).then(|| Duration::from_secs_f64(left.clamp(0.001, 3600.0)))
    }

    pub fn record_direct(&mut self, generations: u64, time: Duration) {
        self.direct_seconds += time.as_secs_f64();
        self.seconds_per_generation = time.as_secs_f64() / generations.max(1) as f64;
    }

    pub fn record_hashlife(&mut self, generations: u64, time: Duration) {
        self.debt += time.as_secs_f64() - generations as f64 * self.seconds_per_generation;
    }
}
