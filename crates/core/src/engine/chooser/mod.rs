//! Chooses among engines by racing them.
//!
//! The first entrant is steady: it computes every generation, and its pace is easily known. Nothing
//! about a pattern predicts the speed of those that leap. So each is tried for a small share of the
//! time that the best before it would need, and keeps running for as long as it is the faster.
//!
//! With many states HashLife is seldom ten times slower, and on circuits and loops it speeds up as
//! its cache fills. In the plane, the choice is then biased toward it.

use crate::{Pattern, World};
use std::time::Duration;

/// An engine's turns begin this short and grow, so that what it finds out is soon acted on.
const FIRST_TURN_SECONDS: f64 = 0.002;
/// The part of the time that may be lost on trying an engine.
const TRIAL_SHARE: f64 = 1.0 / 24.0;
/// How much of the time that an engine has saved still counts in the next run.
const MAX_CARRIED_SECONDS: f64 = 0.25;
/// Rough costs, in seconds for each 64×64 square that has cells.
const STEP_A_SQUARE: f64 = 30e-9;
const CONVERT_A_SQUARE: f64 = 3e-6;
/// With many states, a leaper is credited with this multiple of the steady engine's time.
const MANY_STATES_BIAS: f64 = 2.0;
/// Once it is ahead, it may spend this multiple of its time so far on one step. That is what a step
/// twice as long takes if the pattern grows in both directions.
const MAX_STEP_GROWTH: f64 = 8.0;
/// For so many generations after it takes the cells, the steady engine steps even those at rest.
const WARM_UP: u64 = 2;
/// A soup has so many cells in a square of 64×64. The ash of Life has about 120.
const MIN_SOUP_CELLS: u128 = 192;

/// However long the run, a trial's loss is held to so many seconds and a multiple of the others'.
#[derive(Clone, Copy)]
struct Patience {
    first_seconds: f64,
    multiple: f64,
}

const USUAL: Patience = Patience { first_seconds: 0.15, multiple: 1.5 };
/// The steady engine runs a soup's early chaos, which leapers are worst at, and soon speeds up.
const WITH_A_SOUP: Patience = Patience { first_seconds: 0.0, multiple: 0.5 };
/// Here it may also find a cycle at any time, and end even the longest run at once.
const WITH_A_ROUND_SOUP: Patience = Patience { first_seconds: 0.0, multiple: 1.0 / 12.0 };

/// Whether cells that are bits are dense and irregular.
pub fn is_soup(pattern: &Pattern) -> bool {
    is_soup_of(pattern, pattern.squares(6))
}

fn is_soup_of(pattern: &Pattern, (squares, distinct): (u128, usize)) -> bool {
    2 * distinct as u128 > squares && pattern.population() >= MIN_SOUP_CELLS * squares
}

/// Which engine runs next, and how far it may go.
pub struct Turn {
    pub place: usize,
    pub time: Duration,
    pub generations: u64,
}

/// What an engine has done since another last ran.
#[derive(Default)]
struct Spell {
    generations: u64,
    seconds: f64,
    /// The seconds up to its last finished step, if it was ahead then.
    proven_seconds: f64,
}

#[derive(Default)]
struct Entrant {
    is_entered: bool,
    /// It has run out of memory, and cannot be entered again.
    has_halted: bool,
    /// Its latest pace, or a guess at it.
    seconds_per_generation: f64,
    /// The generations of its last turn that made any, and its seconds since the one before that.
    latest: (u64, f64),
    /// Its seconds since that turn.
    unfinished_seconds: f64,
    seconds: f64,
    /// How much longer it has taken than the best before it would have.
    seconds_lost: f64,
    spell: Spell,
}

/// Entrants are known by their places in the race.
pub struct Race {
    entrants: Vec<Entrant>,
    patience: Patience,
    /// What a trial must be able to spend to be worth the change of engine.
    min_trial_seconds: f64,
    has_many_states: bool,
    /// The multiple of the steady engine's time that a leaper is credited with.
    bias: f64,
    /// How many more of the steady engine's generations say nothing of its pace.
    warm_up: u64,
}

impl Race {
    /// A race in which only the steady engine has been entered so far.
    pub fn new(entrants: usize, world: &World, has_many_states: bool) -> Self {
        let (squares, distinct) = world.pattern.squares(6);
        // Unfolding a repetitive pattern is a cost that the leapers are spared.
        let seconds_lost = -(squares as f64 - 4.0 * distinct as f64).max(0.0) * CONVERT_A_SQUARE;
        let leaper = |_| Entrant {
            seconds_per_generation: f64::INFINITY,
            seconds_lost,
            ..Entrant::default()
        };
        // With many states the pace depends on how many cells change, so none is guessed.
        let seconds_per_generation =
            if has_many_states { 0.0 } else { (squares as f64 + 4.0) * STEP_A_SQUARE };
        let steady = Entrant { is_entered: true, seconds_per_generation, ..Entrant::default() };
        let is_plane = world.topology.is_infinite();
        let is_soup = !has_many_states && is_soup_of(&world.pattern, (squares, distinct));
        Self {
            entrants: [steady].into_iter().chain((1..entrants).map(leaper)).collect(),
            patience: match (is_soup, is_plane) {
                (false, _) => USUAL,
                (true, true) => WITH_A_SOUP,
                (true, false) => WITH_A_ROUND_SOUP,
            },
            min_trial_seconds: 0.001 + 8.0 * distinct as f64 * CONVERT_A_SQUARE,
            has_many_states,
            bias: if has_many_states && is_plane { MANY_STATES_BIAS } else { 1.0 },
            warm_up: if has_many_states { WARM_UP } else { 0 },
        }
    }

    fn has_others(&self, place: usize) -> bool {
        self.entrants.iter().enumerate().any(|(other, it)| other != place && it.is_entered)
    }

    /// Says whether an engine is worth trying. The last one stays in regardless.
    pub fn enter(&mut self, place: usize, is_promising: bool) {
        let is_wanted = is_promising || !self.has_others(place);
        self.entrants[place].is_entered = is_wanted && !self.entrants[place].has_halted;
    }

    /// Takes an engine out for good, unless it is the last. Says whether it did.
    pub fn withdraw(&mut self, place: usize) -> bool {
        self.entrants[place].has_halted = self.has_others(place);
        self.enter(place, false);
        self.entrants[place].has_halted
    }

    /// Passes over a trial that has no chance, as if it had been made and lost.
    pub fn put_off(&mut self, place: usize, remaining: u64) {
        self.entrants[place].seconds_lost += self.trial(place, remaining, false).unwrap_or(0.0);
    }

    pub fn start_run(&mut self) {
        if self.entrants[0].seconds > 0.0 {
            for entrant in &mut self.entrants {
                entrant.seconds_lost = entrant.seconds_lost.max(-MAX_CARRIED_SECONDS);
            }
        }
    }

    pub fn next_turn(&self, remaining: u64, running: Option<usize>) -> Turn {
        let mut entered = (0..self.entrants.len()).filter(|&it| self.entrants[it].is_entered);
        let first = entered.next().expect("the last one is never withdrawn");
        let trial = |place| Some((place, self.trial(place, remaining, running == Some(place))?));
        let (mut place, mut seconds) = entered.rev().find_map(trial).unwrap_or((first, f64::MAX));
        let mut generations = remaining;
        if (first, running) == (0, Some(0)) && place > 0 && self.lead_in(remaining) > 0 {
            (place, seconds, generations) = (0, f64::MAX, self.lead_in(remaining));
        }
        let seconds = seconds.clamp(0.001, FIRST_TURN_SECONDS + self.entrants[place].seconds / 4.0);
        Turn { place, time: Duration::from_secs_f64(seconds), generations }
    }

    /// The few generations that the steady engine runs before it hands over, to leave a round
    /// number. A leaper would take a short step over the whole pattern for each bit of them.
    fn lead_in(&self, remaining: u64) -> u64 {
        let steady = &self.entrants[0];
        let affordable =
            (FIRST_TURN_SECONDS + steady.seconds / 16.0) / steady.seconds_per_generation;
        remaining % (1 << (affordable as u64).min(remaining / 16).max(1).ilog2())
    }

    /// The best pace among the entrants before one.
    fn pace_to_beat(&self, place: usize) -> f64 {
        let rivals = self.entrants[..place].iter().filter(|rival| rival.is_entered);
        rivals.map(|rival| rival.seconds_per_generation).fold(f64::MAX.sqrt(), f64::min)
    }

    /// For how many seconds an engine may run now, if at all.
    fn trial(&self, place: usize, remaining: u64, is_running: bool) -> Option<f64> {
        let entrant = &self.entrants[place];
        let spent: f64 = self.entrants[..place].iter().map(|rival| rival.seconds).sum();
        let ahead = remaining as f64 * self.pace_to_beat(place);
        let allowance = ((spent + ahead) * TRIAL_SHARE)
            .min(self.patience.first_seconds + spent * self.patience.multiple);
        let long_step = (MAX_STEP_GROWTH * entrant.spell.proven_seconds).min(ahead);
        // One leaper takes over from another with no need to convert the cells.
        let change = if place > 1 { 0.0 } else { self.min_trial_seconds };
        let left = allowance + long_step - entrant.seconds_lost;
        let needed = if is_running { 0.0 } else { change.max(entrant.seconds_lost) };
        (left > needed).then_some(left)
    }

    /// Charges an engine with the time that changing to it or from it took.
    pub fn record_change(&mut self, place: usize, seconds: f64) {
        self.entrants[place].seconds_lost += seconds;
    }

    pub fn record(&mut self, place: usize, generations: u64, seconds: f64) {
        self.entrants[place].seconds += seconds;
        if place == 0 {
            self.record_steady(generations, seconds);
        } else {
            self.record_leaper(place, generations, seconds);
        }
    }

    fn record_steady(&mut self, generations: u64, seconds: f64) {
        let mut pace = seconds / generations.max(1) as f64;
        if self.has_many_states {
            let is_warming_up = generations <= self.warm_up;
            self.warm_up = self.warm_up.saturating_sub(generations);
            if is_warming_up {
                return;
            }
            pace *= self.bias;
            // If the pattern has grown busier, a leaper's generations were worth more than it got.
            let slowing = (pace - self.entrants[0].seconds_per_generation).max(0.0);
            for entrant in &mut self.entrants {
                let spell = std::mem::take(&mut entrant.spell);
                entrant.seconds_lost -= spell.generations as f64 * slowing / 2.0;
            }
        }
        self.entrants[0].seconds_per_generation = pace;
    }

    fn record_leaper(&mut self, place: usize, generations: u64, seconds: f64) {
        let pace_to_beat = self.pace_to_beat(place);
        let entrant = &mut self.entrants[place];
        entrant.seconds_lost += seconds - generations as f64 * pace_to_beat;
        entrant.unfinished_seconds += seconds;
        if generations > 0 {
            entrant.latest = (generations, std::mem::take(&mut entrant.unfinished_seconds));
        }
        // A step that is taking long counts against the pace before it is finished.
        entrant.seconds_per_generation =
            (entrant.latest.1 + entrant.unfinished_seconds) / entrant.latest.0 as f64;
        if self.has_many_states {
            self.warm_up = WARM_UP;
            let spell = &mut entrant.spell;
            spell.generations += generations;
            spell.seconds += seconds;
            if generations > 0 {
                let is_ahead = spell.seconds < spell.generations as f64 * pace_to_beat;
                spell.proven_seconds = if is_ahead { spell.seconds } else { 0.0 };
            }
        }
    }
}

#[cfg(test)]
mod tests;
