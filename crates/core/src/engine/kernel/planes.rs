//! Steps cells of more than two states, on bit planes laid out as in a pattern.
//!
//! Each generation picks out the living cells, puts them through the rule's two-state logic, and
//! then works the answer into the planes.

use super::states::Beside;
use super::{Kernel, Logic, Simd, fading, labels, marks, probes};
use crate::rule::Marks;
use crate::rule::life::Neighbourhood;
use std::ops::Range;

/// How an engine lays out the `N` vectors of a plane, and which of them it wants.
pub trait Sheet<S: Simd, const N: usize>: Copy {
    /// The vectors whose next generation is wanted.
    fn wanted(self) -> Range<usize>;
    /// The vectors on which those depend.
    fn seen(self) -> Range<usize>;
    /// Puts a plane through some logic, in place.
    fn step(self, simd: S, logic: &mut impl Logic<S>, cells: &mut [S::Vector; N]);
}

/// What the states from 2 up do.
#[derive(Clone, Copy)]
enum HigherStates {
    Fade { states: u16 },
    History,
    Super(Neighbourhood),
    Investigator(Neighbourhood),
}

/// Some planes in the course of a few generations.
pub struct Planes<'a, S: Simd, const N: usize> {
    higher_states: HigherStates,
    planes: &'a mut [[S::Vector; N]],
    /// The living cells. Then, in History, the cells beside a wall, and in Investigator the living
    /// cells as they look to the living.
    work: &'a mut [[S::Vector; N]; 2],
}

impl<'a, S: Simd, const N: usize> Planes<'a, S, N> {
    /// The sheet must want all that any of the generations will.
    #[inline(always)]
    pub fn new(
        simd: S,
        kernel: &Kernel,
        sheet: impl Sheet<S, N>,
        planes: &'a mut [[S::Vector; N]],
        work: &'a mut [[S::Vector; N]; 2],
    ) -> Self {
        let Some((marks, neighbourhood)) = kernel.marks else {
            let higher_states = HigherStates::Fade { states: kernel.states };
            return Self { higher_states, planes, work };
        };
        // Labels and probes never arise from other states, and most places have none.
        let higher_states = match marks {
            Marks::Super if labels::has_any(simd, planes, sheet.seen()) => {
                return Self { higher_states: HigherStates::Super(neighbourhood), planes, work };
            }
            Marks::Investigator if probes::has_any(simd, planes, sheet.seen()) => {
                HigherStates::Investigator(neighbourhood)
            }
            Marks::Investigator => {
                let higher_states = HigherStates::Fade { states: 2 };
                return Self { higher_states, planes: &mut planes[..1], work };
            }
            Marks::History | Marks::Super => {
                // Walls never move, so what lies beside them is worked out only once.
                for row in sheet.seen() {
                    work[1][row] = marks::walls(simd, planes, row);
                }
                sheet.step(simd, &mut Beside(neighbourhood), &mut work[1]);
                HigherStates::History
            }
        };
        Self { higher_states, planes, work }
    }

    /// Runs one generation.
    #[inline(always)]
    pub fn advance(&mut self, simd: S, logic: &mut impl Logic<S>, sheet: impl Sheet<S, N>) {
        let Self { higher_states, planes, work } = self;
        let mut views = 1;
        match higher_states {
            HigherStates::Fade { .. } => {
                for row in sheet.seen() {
                    work[0][row] = fading::living(simd, planes, row);
                }
            }
            HigherStates::History | HigherStates::Super(_) => {
                for row in sheet.seen() {
                    work[0][row] = marks::living(simd, planes, row);
                }
            }
            HigherStates::Investigator(_) => {
                probes::find_living(simd, planes, sheet.seen(), work);
                views = 2;
            }
        }
        for living in &mut work[..views] {
            sheet.step(simd, logic, living);
        }
        match *higher_states {
            HigherStates::Fade { states } => {
                for row in sheet.wanted() {
                    fading::advance(simd, states, planes, row, work[0][row]);
                }
            }
            HigherStates::History => {
                for row in sheet.wanted() {
                    marks::advance(simd, planes, row, work[0][row], work[1][row]);
                }
            }
            HigherStates::Super(neighbourhood) => {
                labels::advance(simd, sheet, neighbourhood, planes, &work[0]);
            }
            HigherStates::Investigator(neighbourhood) => {
                probes::advance(simd, sheet, neighbourhood, planes, work);
            }
        }
    }

    /// Empties the cells of some rows that a mask does not have.
    #[inline(always)]
    pub fn clip(&mut self, simd: S, mask: &[S::Vector; N], rows: Range<usize>) {
        for plane in &mut *self.planes {
            for row in rows.clone() {
                plane[row] = simd.and(plane[row], mask[row]);
            }
        }
    }
}
