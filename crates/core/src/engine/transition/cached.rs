//! Steps any rule of range 1 by its own `next_state`, asking about each 3×3 square only once.
//!
//! Each thread keeps the latest answers in a table of fixed size. A pattern shows few of the squares
//! that its states could make, so nearly every cell is found there.

use super::{PhaseBits, Stepper, Task, Window, place_in_window};
use crate::rule::Phase;
use crate::{Point, Rule};
use std::cell::RefCell;
use std::marker::PhantomData;

const PHASES: usize = 8;
const ANSWERS: usize = 1 << 16;

/// The cells that matter in a square, a byte each.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key {
    top_and_bottom: u64,
    /// With the phase in the highest byte.
    middle: u32,
}

/// The default one is true of every rule: empty space stays empty.
#[derive(Clone, Copy, Default)]
struct Answer {
    key: Key,
    next: u8,
}

struct Answers {
    rule: Rule,
    table: Vec<Answer>,
}

thread_local! {
    static LATEST: RefCell<Answers> = RefCell::new(Answers { rule: Rule::life(), table: Vec::new() });
}

/// What a cell looks at in one phase.
struct View {
    phase: Phase,
    neighbours: Vec<Point>,
    /// For each row of the square, all ones in the bytes that matter.
    masks: [u32; 3],
    /// The same for phases that the rule cannot tell apart, so that they share answers.
    tag: u32,
}

pub struct Cached {
    rule: Rule,
    /// By `PhaseBits`.
    views: Box<[View; PHASES]>,
}

impl Cached {
    pub fn new(rule: &Rule) -> Self {
        let view = |bits: usize| {
            let cell = Point::new(bits as i64 % 2, bits as i64 / 2 % 2);
            let phase = rule.phase_at(cell, bits as u64 / 4);
            let neighbours = rule.definition().neighbours(phase);
            let mut masks = [0; 3];
            for offset in neighbours.iter().chain([&Point::default()]) {
                masks[(offset.y + 1) as usize] |= 0xff << (8 * (offset.x + 1));
            }
            View { phase, neighbours, masks, tag: u32::from(PhaseBits::of(phase).0) << 24 }
        };
        Self { rule: rule.clone(), views: Box::new(std::array::from_fn(view)) }
    }

    pub fn all_neighbours(&self) -> impl Iterator<Item = &Point> {
        self.views.iter().flat_map(|view| &view.neighbours)
    }

    pub fn run<T: Task>(&self, task: T) -> T::Output {
        LATEST.with_borrow_mut(|answers| {
            if answers.rule != self.rule {
                answers.rule = self.rule.clone();
                answers.table.clear();
            }
            answers.table.resize(ANSWERS, Answer::default());
            let table = answers.table.first_chunk_mut().expect("it was just given this length");
            task.run(CachedStepper::<T> { cached: self, table, task: PhantomData })
        })
    }

    #[cold]
    fn work_out(&self, view: &View, window: &Window, stride: usize) -> u8 {
        let state_at = |offset| window[usize::from(place_in_window(offset, stride))];
        let mut states = [0; 8];
        for (state, &offset) in states.iter_mut().zip(&view.neighbours) {
            *state = state_at(offset);
        }
        let neighbours = &states[..view.neighbours.len()];
        self.rule.definition().next_state(view.phase, state_at(Point::default()), neighbours)
    }
}

struct CachedStepper<'a, T> {
    cached: &'a Cached,
    table: &'a mut [Answer; ANSWERS],
    /// The task says how far apart a window's rows are.
    task: PhantomData<T>,
}

impl<T: Task> Stepper for CachedStepper<'_, T> {
    #[inline(always)]
    fn next_state(&mut self, window: &Window, phase: PhaseBits) -> u8 {
        let view = &self.cached.views[usize::from(phase.0) % PHASES];
        let row = |y: usize| {
            let cells = &window[y * T::STRIDE..];
            u32::from_le_bytes([cells[0], cells[1], cells[2], cells[3]]) & view.masks[y]
        };
        let key = Key {
            top_and_bottom: u64::from(row(0)) << 32 | u64::from(row(2)),
            middle: row(1) | view.tag,
        };
        let hash = (key.top_and_bottom.wrapping_mul(0x9e37_79b9_7f4a_7c15))
            .wrapping_add(u64::from(key.middle).wrapping_mul(0xd6e8_feb8_6659_fd93));
        let answer = &mut self.table[(hash >> (64 - ANSWERS.ilog2())) as usize];
        if answer.key != key {
            *answer = Answer { key, next: self.cached.work_out(view, window, T::STRIDE) };
        }
        answer.next
    }
}
