//! Decides how long HashLife's steps are. It counts work and not time, so every machine takes the
//! same steps.

use super::MAX_EXPONENT;

/// A run's first step is this many doublings short of the whole, so that it has progress to show.
const DOUBLINGS: u32 = 8;
/// How many squares a first step may work out before a shorter one is tried, and how many more
/// for each that the pattern has.
const FIRST_STEP_WORK: u64 = 150_000;
const WORK_FOR_SQUARE: u64 = 16;
/// A later step may also take this multiple of the work of all before it.
const MAX_GROWTH: u64 = 16;

/// Its methods are told how many squares have ever been worked out.
#[derive(Default)]
pub struct Pacing {
    /// The exponent of the longest step to try, once a run has begun.
    max_exponent: Option<u32>,
    first_step_work: u64,
    /// The work of the finished steps, and of everything before the step in hand.
    work_finished: u64,
    work_at_start: u64,
    /// How many collections the step in hand has needed, and how many to wait before a longer one.
    collections: u32,
    steps_to_hold: u32,
}

impl Pacing {
    pub fn start_afresh(&mut self, squares: u64, work: u64) {
        self.first_step_work = FIRST_STEP_WORK + WORK_FOR_SQUARE * squares;
        self.max_exponent = None;
        self.work_at_start = work;
        self.collections = 0;
    }

    pub fn next_exponent(&mut self, remaining: u64) -> u32 {
        // Taking the low bits first does the short steps while the pattern is young and small.
        let first = remaining.ilog2().saturating_sub(DOUBLINGS);
        remaining.trailing_zeros().min(*self.max_exponent.get_or_insert(first))
    }

    /// The work at which the step in hand is too long.
    pub fn max_work(&self, exponent: u32) -> u64 {
        match exponent {
            0 | 1 => u64::MAX,
            _ => self.work_at_start + self.first_step_work + MAX_GROWTH * self.work_finished,
        }
    }

    pub fn give_up_long_step(&mut self, exponent: u32, work: u64) {
        self.shorten_steps(exponent, DOUBLINGS.min(exponent / 2), work);
    }

    pub fn shorten_steps(&mut self, exponent: u32, by: u32, work: u64) {
        self.max_exponent = Some(exponent.saturating_sub(by));
        self.work_at_start = work;
    }

    pub fn finish_step(&mut self, exponent: u32, work: u64) {
        self.collections = 0;
        self.work_finished += work - std::mem::replace(&mut self.work_at_start, work);
        if self.steps_to_hold > 0 {
            self.steps_to_hold -= 1;
        } else {
            self.max_exponent = self.max_exponent.max(Some((exponent + 1).min(MAX_EXPONENT)));
        }
    }

    /// Notes that a step has run out of memory, and says whether collecting may still help.
    pub fn may_collect(&mut self, exponent: u32, work: u64) -> bool {
        self.collections += 1;
        if self.collections > 1 {
            // The step does not fit even in freshly collected memory.
            if exponent == 0 && self.collections > 2 {
                self.collections = 0;
                return false;
            }
            self.shorten_steps(exponent, 2, work);
            self.steps_to_hold = 8;
        }
        true
    }
}
