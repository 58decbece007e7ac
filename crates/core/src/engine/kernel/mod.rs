//! A rule compiled to vector logic, which the direct engine and HashLife step their cells with.
//!
//! One bit is one cell, so an operation on a vector updates up to 512 of them. Life and the rules
//! like Seeds have circuits of their own, Margolus rules and others that count neighbours a
//! polynomial, and all the rest a decision diagram.

mod blocks;
mod diagram;
mod fading;
mod labels;
mod logic;
mod marks;
#[cfg(target_arch = "aarch64")]
mod neon;
mod planes;
mod probes;
mod simd;
mod states;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use logic::{Band, Logic, Row};
pub(super) use planes::{Planes, Sheet};
pub(super) use simd::prefetch;
pub use simd::{Level, Portable, Simd};

use crate::Pattern;
use crate::rule::life::{BitLogic, Counts, Neighbourhood};
use crate::rule::{BlockTables, Marks};
use blocks::Blocks;
use bytemuck::{Pod, Zeroable, cast_slice_mut};
use diagram::{Diagram, Interpreter};
use logic::{Life, Polynomial, SingleBirth};
use std::cell::RefCell;

/// Something to do with a kernel, once its instruction set and its kind of logic are known.
pub trait Task {
    /// What the task gives.
    type Output;

    /// `ROWS`, 2 or 4, is how many rows the logic is best given at once.
    /// `scratch` has at least 1,024 vectors, holding anything.
    fn run<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        logic: impl Logic<S>,
        scratch: &mut [S::Vector],
    ) -> Self::Output;
}

struct CountLanes;

impl Task for CountLanes {
    type Output = usize;

    fn run<S: Simd, const ROWS: usize>(self, _: S, _: impl Logic<S>, _: &mut [S::Vector]) -> usize {
        S::LANES
    }
}

/// A compiled rule, for one instruction set.
pub struct Kernel {
    /// Those from 2 up are fading, unless they are marks.
    states: u16,
    /// Which marks there are, and the cells that they act on.
    marks: Option<(Marks, Neighbourhood)>,
    /// How many bit planes the rule's states take.
    pub planes: usize,
    level: Level,
    form: Form,
}

/// Pairs are for even and odd generations, which differ under B0.
enum Form {
    Life,
    SingleBirth(u32),
    Polynomial(Box<[Polynomial; 2]>),
    Diagram(Box<[Diagram; 2]>),
    Blocks(Box<Blocks>),
}

/// Room for the widest vector, aligned for it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CacheLine([u64; 8]);

const TASK_SCRATCH: usize = 1024;

thread_local! {
    static SCRATCH: RefCell<Vec<CacheLine>> =
        RefCell::new(vec![CacheLine::zeroed(); TASK_SCRATCH + 4 * diagram::SLOTS]);
}

impl Kernel {
    /// Picks the fastest form of logic that can express the rule.
    pub fn new(logic: &BitLogic, level: Level) -> Self {
        let tables = [0, 1].map(|generation| logic.table(generation));
        let counts_all_eight = |counts: &Counts| counts.neighbourhood == Neighbourhood::Moore;
        let form = match tables.map(|table| Counts::of(table).filter(counts_all_eight)) {
            [Some(Counts::LIFE), Some(Counts::LIFE)] => Form::Life,
            [Some(even @ Counts { survival: 0, birth: birth @ ..256, .. }), Some(odd)]
                if even == odd && birth.is_power_of_two() =>
            {
                Form::SingleBirth(birth.ilog2())
            }
            [Some(even), Some(odd)] => Form::Polynomial(Box::new([even, odd].map(Polynomial::new))),
            _ => {
                let even = Diagram::new(tables[0]);
                let odd = if logic.alternates { Diagram::new(tables[1]) } else { even.clone() };
                Form::Diagram(Box::new([even, odd]))
            }
        };
        let states = logic.states;
        Self { states, marks: None, planes: Pattern::planes_for(states), level, form }
    }

    /// The kernel of a Margolus rule.
    pub(super) fn for_blocks(tables: &BlockTables, level: Level) -> Self {
        let form = Form::Blocks(Box::new(Blocks::new(tables)));
        Self { states: 2, marks: None, planes: 1, level, form }
    }

    /// The kernel for a two-state rule with marks, which make so many states in all.
    pub(super) fn with_marks(
        self,
        marks: Marks,
        neighbourhood: Neighbourhood,
        states: u16,
    ) -> Self {
        let planes = Pattern::planes_for(states);
        Self { states, marks: Some((marks, neighbourhood)), planes, ..self }
    }

    /// Whether the rule has two states, and goes only by how many of the eight neighbours are alive.
    pub(super) fn only_counts_neighbours(&self) -> bool {
        let counts = matches!(self.form, Form::Life | Form::SingleBirth(_) | Form::Polynomial(_));
        counts && self.planes == 1
    }

    /// How many 64-bit words its vectors have.
    pub(super) fn lanes(&self) -> usize {
        self.run(CountLanes)
    }

    /// Runs a task, compiled for this kernel's instruction set and logic.
    pub fn run<T: Task>(&self, task: T) -> T::Output {
        SCRATCH.with_borrow_mut(|scratch| match self.level {
            Level::Portable => self.run_with(Portable, task, scratch),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => self.run_with(simd, task, scratch),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => self.run_with(simd, task, scratch),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => self.run_with(simd, task, scratch),
        })
    }

    fn run_with<S: Simd, T: Task>(&self, simd: S, task: T, scratch: &mut [CacheLine]) -> T::Output {
        let (scratch, results) = cast_slice_mut(scratch).split_at_mut(TASK_SCRATCH);
        match &self.form {
            Form::Life => simd.enter(
                #[inline(always)]
                || task.run::<S, 2>(simd, Life, scratch),
            ),
            Form::SingleBirth(neighbours) => simd.enter(
                #[inline(always)]
                || task.run::<S, 2>(simd, SingleBirth(*neighbours), scratch),
            ),
            Form::Polynomial(polynomials) => simd.enter(
                #[inline(always)]
                || task.run::<S, 2>(simd, &**polynomials, scratch),
            ),
            Form::Diagram(diagrams) => simd.enter(
                #[inline(always)]
                || task.run::<S, 4>(simd, Interpreter { diagrams, results }, scratch),
            ),
            Form::Blocks(blocks) => simd.enter(
                #[inline(always)]
                || task.run::<S, 2>(simd, &**blocks, scratch),
            ),
        }
    }
}
