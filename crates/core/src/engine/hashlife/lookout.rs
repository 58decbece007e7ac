//! Watches HashLife's work for signs that keeping streams apart would pay.
//!
//! A trial cannot tell. It costs more for each square, and has to learn the pattern anew before it
//! saves anything.

use super::base::Leaf;
use super::index::{Id, mix};
use super::motion::{Gliding, are_opposed};
use super::store::{EMPTY, Store};
use std::ops::RangeInclusive;

const SAMPLES: usize = 48;
/// How many of them must be two-way. Of a self-constructor's it is about half, and of others' a few.
const MIN_TWO_WAY: usize = 13;
/// The squares between samples. Within these limits, they span a tenth of all the work so far.
const GAPS: RangeInclusive<u64> = 128..=16_384;
/// Streams are kept apart for so much work at a time, for as long as they pass once in so much.
/// A self-constructor's pass once in 6 to 12, and those of other patterns in 40 or more.
const SPELL: u64 = 500_000;
const MAX_WORK_FOR_PASSING: u64 = 25;

#[derive(Default)]
pub struct Lookout {
    /// Squares that have been worked out, with their levels.
    samples: Vec<(u32, Id)>,
    /// The work at which the next is taken.
    sample_at: u64,
    /// How often streams have passed each other, and the work before those were counted.
    pub passings: u64,
    counting_from: u64,
}

impl Lookout {
    /// Forgets what it has seen.
    pub fn restart(&mut self, work: u64) {
        *self = Self { sample_at: work, counting_from: work, ..Self::default() };
    }

    /// Is shown each batch, with the work up to its end.
    #[inline(always)]
    pub fn watch(&mut self, level: u32, batch: &[Id], work: u64) {
        while self.sample_at < work && self.samples.len() < SAMPLES {
            self.samples.push((level, batch[(work - self.sample_at) as usize % batch.len()]));
            self.sample_at += (work / (10 * SAMPLES as u64)).clamp(*GAPS.start(), *GAPS.end());
        }
    }

    /// Whether much of the work on one tree goes to streams that pass, once that can be told.
    pub fn sees_streams<L: Leaf>(
        &mut self,
        store: &Store<L>,
        rule: &dyn Gliding<L>,
        work: u64,
    ) -> Option<bool> {
        if self.samples.len() < SAMPLES {
            return None;
        }
        let is_two_way = |&&(level, id): &&(u32, Id)| seems_two_way(store, rule, level, id);
        let count = self.samples.iter().filter(is_two_way).count();
        self.restart(work);
        Some(count >= MIN_TWO_WAY)
    }

    /// Whether streams that are kept apart still pass each other, once that can be told.
    pub fn still_sees_streams(&mut self, work: u64) -> Option<bool> {
        let (spell, passings) = (work - self.counting_from, self.passings);
        if spell < SPELL {
            return None;
        }
        self.restart(work);
        Some(passings * MAX_WORK_FOR_PASSING >= spell)
    }
}

/// Whether a few looks into a square find little but streams that go both ways along one axis.
fn seems_two_way<L: Leaf>(store: &Store<L>, rule: &dyn Gliding<L>, level: u32, square: Id) -> bool {
    const LOOKS: u64 = 12;
    const MAX_STILL: u32 = 3;
    let (mut seen, mut still) = (0u8, 0);
    for look in 0..LOOKS {
        let (mut id, mut dice) = (square, u64::from(square));
        for level in (Store::<L>::FIRST_LEVEL + 1..=level).rev() {
            dice = mix(dice, look);
            let mut quadrants = store.branch(level, id).quadrants;
            quadrants.rotate_left(dice as usize % 4);
            id = quadrants.into_iter().find(|&id| id != EMPTY).unwrap_or(EMPTY);
        }
        let leaves = store.branch(Store::<L>::FIRST_LEVEL, id).quadrants;
        let directions = rule.motion(leaves.map(|id| &store.leaves.get(id)[0])).directions;
        still += u32::from(directions == 0);
        if still > MAX_STILL {
            return false;
        }
        if directions.is_power_of_two() {
            seen |= directions;
        }
    }
    are_opposed(seen, seen)
}
