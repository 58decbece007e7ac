//! Any rule at all, as a binary decision diagram over the nine cells.
//!
//! Each decision is one bitwise select between two earlier results. The decisions on one cell are
//! made together, on several rows at once, so interpreting them costs little beside their loads.

use super::{Band, Logic, Simd};
use crate::rule::Phase;
use crate::rule::life::Table;

/// No diagram over nine variables has more than 141 decisions, so a byte names any result.
pub const SLOTS: usize = 256;
const DEAD: u8 = 0;
const ALIVE: u8 = 1;

#[derive(Clone)]
pub struct Diagram {
    /// The cells in the order they are decided on, by their place in reading order.
    order: [usize; 9],
    /// For each of those, the slots to take when it is dead and when it is alive.
    /// Results fill the slots after `ALIVE` in turn.
    decisions: [Vec<[u8; 2]>; 9],
    answer: u8,
}

impl Diagram {
    /// The smallest diagram found by moving one cell at a time within the order.
    pub fn new(table: Table) -> Self {
        let mut best = Self::in_order(table, [4, 0, 1, 2, 5, 8, 7, 6, 3]);
        loop {
            let moves = (0..9).flat_map(|from| (from + 1..9).map(move |to| (from, to)));
            let orders = moves.flat_map(|(from, to)| {
                let mut both = [best.order; 2];
                both[0][from..=to].rotate_left(1);
                both[1][from..=to].rotate_right(1);
                both
            });
            match orders.map(|order| Self::in_order(table, order)).min_by_key(Self::size) {
                Some(smaller) if smaller.size() < best.size() => best = smaller,
                _ => return best,
            }
        }
    }

    fn in_order(table: Table, order: [usize; 9]) -> Self {
        let mut squares = vec![0];
        for cell in order {
            squares.extend_from_within(..);
            let half = squares.len() / 2;
            for square in &mut squares[half..] {
                *square |= 256 >> cell;
            }
        }
        let mut slots: Vec<_> = squares.iter().map(|&square| u8::from(table.get(square))).collect();
        let mut used = ALIVE + 1;
        let decisions = order.map(|_| {
            let mut made = Vec::new();
            let mut decide = |choice: [u8; 2]| {
                if choice[0] == choice[1] {
                    return choice[0];
                }
                used + made.iter().position(|&known| known == choice).unwrap_or_else(|| {
                    made.push(choice);
                    made.len() - 1
                }) as u8
            };
            slots = slots.chunks_exact(2).map(|pair| decide([pair[0], pair[1]])).collect();
            used += made.len() as u8;
            made
        });
        Self { order, decisions, answer: slots[0] }
    }

    fn size(&self) -> usize {
        self.decisions.iter().map(Vec::len).sum()
    }
}

/// The diagrams for even and odd generations, with `SLOTS` vectors for each row given at once.
pub struct Interpreter<'a, V> {
    pub diagrams: &'a [Diagram; 2],
    pub results: &'a mut [V],
}

impl<S: Simd> Logic<S> for Interpreter<'_, S::Vector> {
    #[inline(always)]
    fn next<const N: usize>(
        &mut self,
        simd: S,
        phase: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N] {
        let diagram = &self.diagrams[phase.time as usize];
        let mut inputs = [[simd.splat(0); N]; 9];
        for (place, input) in inputs.iter_mut().enumerate() {
            for (input, band) in input.iter_mut().zip(bands) {
                *input = band[place / 3].cells[place % 3];
            }
        }
        let slots = &mut self.results.as_chunks_mut::<N>().0[..SLOTS];
        slots[usize::from(DEAD)] = [simd.splat(0); N];
        slots[usize::from(ALIVE)] = [simd.splat(u64::MAX); N];
        let mut filled = ALIVE;
        for (&cell, decisions) in diagram.order.iter().zip(&diagram.decisions) {
            let tests = inputs[cell];
            for &[if_dead, if_alive] in decisions {
                let mut result = slots[usize::from(if_dead)];
                for row in 0..N {
                    result[row] =
                        simd.select(tests[row], slots[usize::from(if_alive)][row], result[row]);
                }
                filled = filled.wrapping_add(1);
                slots[usize::from(filled)] = result;
            }
        }
        slots[usize::from(diagram.answer)]
    }
}
