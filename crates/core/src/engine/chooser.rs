//! Chooses between the engines in the infinite plane, by racing them.
//!
//! Nothing about a pattern predicts HashLife's speed on it. So HashLife is tried for a small share of
//! the time that the direct engine would need, and keeps running for as long as it is the faster.
//!
//! With many states HashLife is seldom ten times slower, and on circuits and loops it speeds up as
//! its cache fills. There the choice is biased toward it.

use crate::Pattern;
use std::time::Duration;

/// The part of the direct engine's time that may be lost on trying HashLife.
const TRIAL_SHARE: f64 = 1.0 / 24.0;
/// However long the run, the loss is held to so many seconds and a multiple of the direct engine's
/// time so far. So the direct engine runs the early chaos, which HashLife is worst at.
const FIRST_TRIAL_SECONDS: f64 = 0.15;
const TRIAL_SECONDS_PER_DIRECT_SECOND: f64 = 1.5;
/// How much of the time that HashLife has saved still counts in the next run.
const MAX_CARRIED_SECONDS: f64 = 0.25;
/// Rough costs, in seconds for each 64×64 square that has cells.
const STEP_A_SQUARE: f64 = 30e-9;
const CONVERT_A_SQUARE: f64 = 3e-6;
/// With many states, HashLife is credited with this multiple of the direct engine's time.
const MANY_STATES_BIAS: f64 = 2.0;
/// Once it is ahead, it may spend this multiple of its time so far on one step. That is what a step
/// twice as long takes if the pattern grows in both directions.
const MAX_STEP_GROWTH: f64 = 8.0;
/// For so many generations after it takes the cells, the direct engine steps even those at rest.
const WARM_UP: u64 = 2;

/// What HashLife has done since the direct engine last ran.
#[derive(Default)]
struct HashLifeRun {
    generations: u64,
    seconds: f64,
    /// The seconds up to its last finished step, if it was ahead then.
    proven_seconds: f64,
}

pub struct EngineChooser {
    /// The direct engine's latest pace, or a guess at it.
    seconds_per_generation: f64,
    direct_seconds: f64,
    /// How much longer HashLife has taken than the direct engine would have.
    seconds_lost: f64,
    /// What a trial must be able to spend to be worth the change of engine.
    min_trial_seconds: f64,
    /// Present for rules of many states.
    hashlife_run: Option<HashLifeRun>,
    /// How many more of the direct engine's generations say nothing of its pace.
    warm_up: u64,
}

impl EngineChooser {
    pub fn new(pattern: &Pattern) -> Self {
        let (squares, distinct) = pattern.squares(6);
        Self {
            seconds_per_generation: (squares as f64 + 4.0) * STEP_A_SQUARE,
            direct_seconds: 0.0,
            // Unfolding a repetitive pattern is a cost that HashLife is spared.
            seconds_lost: -(squares as f64 - 4.0 * distinct as f64).max(0.0) * CONVERT_A_SQUARE,
            min_trial_seconds: 0.002 + 8.0 * distinct as f64 * CONVERT_A_SQUARE,
            hashlife_run: None,
            warm_up: 0,
        }
    }

    /// For a rule of many states. Its pace depends on how many cells change, so none is guessed.
    pub fn for_many_states(pattern: &Pattern) -> Self {
        let hashlife_run = Some(HashLifeRun::default());
        Self { seconds_per_generation: 0.0, hashlife_run, warm_up: WARM_UP, ..Self::new(pattern) }
    }

    pub fn start_run(&mut self) {
        if self.direct_seconds > 0.0 {
            self.seconds_lost = self.seconds_lost.max(-MAX_CARRIED_SECONDS);
        }
    }

    /// For how long HashLife may run now, if at all.
    pub fn hashlife_turn(&self, remaining: u64, is_running: bool) -> Option<Duration> {
        let ahead = remaining as f64 * self.seconds_per_generation;
        let allowance = ((self.direct_seconds + ahead) * TRIAL_SHARE)
            .min(FIRST_TRIAL_SECONDS + self.direct_seconds * TRIAL_SECONDS_PER_DIRECT_SECOND);
        let proven =
            self.hashlife_run.as_ref().map_or(0.0, |hashlife_run| hashlife_run.proven_seconds);
        let left = allowance + (MAX_STEP_GROWTH * proven).min(ahead) - self.seconds_lost;
        let needed = if is_running { 0.0 } else { self.min_trial_seconds.max(self.seconds_lost) };
        (left > needed).then(|| Duration::from_secs_f64(left.clamp(0.001, 3600.0)))
    }

    pub fn record_direct(&mut self, generations: u64, time: Duration) {
        self.direct_seconds += time.as_secs_f64();
        let mut pace = time.as_secs_f64() / generations.max(1) as f64;
        if let Some(hashlife_run) = &mut self.hashlife_run {
            let is_warming_up = generations <= self.warm_up;
            self.warm_up = self.warm_up.saturating_sub(generations);
            if is_warming_up {
                return;
            }
            pace *= MANY_STATES_BIAS;
            // If the pattern has grown busier, HashLife's generations were worth more than it got.
            let slowing = (pace - self.seconds_per_generation).max(0.0);
            self.seconds_lost -= std::mem::take(hashlife_run).generations as f64 * slowing / 2.0;
        }
        self.seconds_per_generation = pace;
    }

    pub fn record_hashlife(&mut self, generations: u64, time: Duration) {
        self.seconds_lost += time.as_secs_f64() - generations as f64 * self.seconds_per_generation;
        if let Some(hashlife_run) = &mut self.hashlife_run {
            self.warm_up = WARM_UP;
            hashlife_run.generations += generations;
            hashlife_run.seconds += time.as_secs_f64();
            if generations > 0 {
                let is_ahead = hashlife_run.seconds
                    < hashlife_run.generations as f64 * self.seconds_per_generation;
                hashlife_run.proven_seconds = if is_ahead { hashlife_run.seconds } else { 0.0 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REMAINING: u64 = 10_000;

    /// One that has seen the direct engine take a millisecond for each generation.
    fn after_a_direct_turn() -> EngineChooser {
        let mut chooser = EngineChooser::for_many_states(&Pattern::default());
        assert_eq!(chooser.hashlife_turn(REMAINING, false), None);
        chooser.record_direct(20, Duration::from_millis(20));
        assert!(chooser.hashlife_turn(REMAINING, false).is_some());
        chooser
    }

    #[test]
    fn a_slow_first_generation_is_not_taken_for_the_pace() {
        let mut chooser = EngineChooser::for_many_states(&Pattern::default());
        chooser.record_direct(1, Duration::from_millis(20));
        assert_eq!(chooser.hashlife_turn(REMAINING, false), None);
    }

    #[test]
    fn a_hashlife_that_is_ahead_may_finish_a_long_step() {
        for (generations, may_go_on) in [(60, true), (10, false)] {
            let mut chooser = after_a_direct_turn();
            chooser.record_hashlife(generations, Duration::from_millis(100));
            chooser.record_hashlife(0, Duration::from_millis(600));
            assert_eq!(chooser.hashlife_turn(REMAINING, true).is_some(), may_go_on);
        }
    }

    #[test]
    fn a_hashlife_that_only_seemed_slow_because_the_pattern_grew_is_taken_back() {
        for (generations, is_taken_back) in [(4, true), (20, false)] {
            let mut chooser = after_a_direct_turn();
            chooser.record_hashlife(500, Duration::from_secs(2));
            assert_eq!(chooser.hashlife_turn(REMAINING, true), None);
            chooser.record_direct(generations, Duration::from_millis(20));
            assert_eq!(chooser.hashlife_turn(REMAINING, false).is_some(), is_taken_back);
        }
    }
}
