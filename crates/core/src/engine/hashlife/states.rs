//! The base case for rules of many states: leaves of 4×4 cells, with a byte for each.
//!
//! Stepping a cell costs several loads here, not a fraction of an instruction. So the leaves are
//! small, and it is left to the levels above to remember all that they can.

use super::base::{Base, Leaf};
use super::index::{Id, mix};
use super::lookup::Lookup;
use super::store::{Leaves, Store};
use crate::engine::transition::{
    ByteRow, PhaseBits, Stepper, Task, Transition, WINDOW_LENGTH, add_plane_to_row, row_in_plane,
};
use crate::pattern::Block;
use crate::rule::Phase;
use crate::{Pattern, Point};
use std::array;

const SIDE: usize = 4;
/// The width of four leaves together.
const STRIDE: usize = 2 * SIDE;

/// The states of a leaf's cells, row by row.
#[derive(Clone, Copy, PartialEq)]
pub struct Patch([[u8; SIDE]; SIDE]);

/// The states of four leaves together, with room for the last cell's window.
type Square = [u8; STRIDE * STRIDE + WINDOW_LENGTH];

type BlockOfStates = [ByteRow; Block::SIDE as usize];

#[inline(always)]
fn joined(four: [&Patch; 4]) -> Square {
    let mut square = [0; _];
    for (index, patch) in four.into_iter().enumerate() {
        for (y, row) in (index / 2 * SIDE..).zip(&patch.0) {
            square[y * STRIDE + index % 2 * SIDE..][..SIDE].copy_from_slice(row);
        }
    }
    square
}

#[inline(always)]
fn patch_at(square: &Square, left: usize, top: usize) -> Patch {
    Patch(array::from_fn(|y| array::from_fn(|x| square[(top + y) * STRIDE + left + x])))
}

impl Leaf for Patch {
    const LEVEL: u32 = SIDE.ilog2();
    const EMPTY: Self = Self([[0; SIDE]; SIDE]);

    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline]
    fn hash(&self, earlier_parts: u64) -> u64 {
        let [top, bottom]: [u64; 2] = bytemuck::cast(self.0);
        mix(top ^ earlier_parts, bottom)
    }

    #[inline]
    fn straddling(four: [&Self; 4], offset: Point) -> Self {
        patch_at(&joined(four), offset.x as usize, offset.y as usize)
    }

    fn united(&self, other: &Self) -> Self {
        Self(array::from_fn(|y| array::from_fn(|x| self.0[y][x] | other.0[y][x])))
    }

    fn import(store: &mut Store<Self>, planes: &[Block]) -> Id {
        let mut states = BlockOfStates::default();
        for (plane, block) in planes.iter().enumerate().filter(|(_, block)| !block.is_empty()) {
            for (row, &bits) in states.iter_mut().zip(&block.0) {
                add_plane_to_row(row, plane, bits);
            }
        }
        intern_square(store, &states, Block::LEVEL, 0, 0)
    }

    fn export(store: &Store<Self>, id: Id, plane: usize) -> Block {
        let mut states = BlockOfStates::default();
        copy_square(store, id, &mut states, Block::LEVEL, 0, 0);
        Block(states.map(|row| row_in_plane(row, plane)))
    }
}

/// Interns the square of a block that has this level and this top-left cell.
fn intern_square(
    store: &mut Store<Patch>,
    states: &BlockOfStates,
    level: u32,
    x: usize,
    y: usize,
) -> Id {
    if level == Patch::LEVEL {
        let rows = array::from_fn(|row| array::from_fn(|column| states[y + row][x + column]));
        return store.leaves.intern(&[Patch(rows)]);
    }
    let half = 1 << (level - 1);
    let quadrants = array::from_fn(|i| {
        intern_square(store, states, level - 1, x + i % 2 * half, y + i / 2 * half)
    });
    store.layer(level).intern(&quadrants)
}

/// The reverse of `intern_square`.
fn copy_square(
    store: &Store<Patch>,
    id: Id,
    states: &mut BlockOfStates,
    level: u32,
    x: usize,
    y: usize,
) {
    if level == Patch::LEVEL {
        for (row, cells) in states[y..].iter_mut().zip(&store.leaves.get(id)[0].0) {
            row[x..x + SIDE].copy_from_slice(cells);
        }
        return;
    }
    let half = 1 << (level - 1);
    for (i, id) in store.branch(level, id).quadrants.into_iter().enumerate() {
        copy_square(store, id, states, level - 1, x + i % 2 * half, y + i / 2 * half);
    }
}

impl Base for Transition {
    type Leaf = Patch;

    fn planes(&self) -> usize {
        Pattern::planes_for(self.rule.states())
    }

    fn parts(&self) -> usize {
        1
    }

    fn futures(
        &self,
        leaves: &Leaves<Patch>,
        squares: &[[Id; 4]],
        phase: Phase,
        generations: u32,
        middles: &mut [Patch],
    ) {
        self.run(BaseCases { leaves, squares, phase: PhaseBits::of(phase), generations, middles });
    }
}

struct BaseCases<'a> {
    leaves: &'a Leaves<Patch>,
    squares: &'a [[Id; 4]],
    phase: PhaseBits,
    /// One or two.
    generations: u32,
    middles: &'a mut [Patch],
}

impl Task for BaseCases<'_> {
    const STRIDE: usize = STRIDE;
    type Output = ();

    #[inline(always)]
    fn run(self, mut stepper: impl Stepper) {
        for (four, middle) in self.squares.iter().zip(self.middles) {
            let mut square = joined(four.map(|id| &self.leaves.get(id)[0]));
            let mut phase = self.phase;
            if self.generations == 2 {
                square = stepped::<1>(&mut stepper, &square, phase);
                phase = phase.later();
            }
            *middle = patch_at(&stepped::<2>(&mut stepper, &square, phase), SIDE / 2, SIDE / 2);
        }
    }
}

/// The next generation of all the cells but a margin, which is left empty.
#[inline(always)]
fn stepped<const MARGIN: usize>(
    stepper: &mut impl Stepper,
    square: &Square,
    phase: PhaseBits,
) -> Square {
    let mut next = [0; _];
    for y in MARGIN..STRIDE - MARGIN {
        for x in MARGIN..STRIDE - MARGIN {
            let window = square[(y - 1) * STRIDE + x - 1..].first_chunk().expect("it has room");
            next[y * STRIDE + x] = stepper.next_state(window, phase.moved(x, y));
        }
    }
    next
}
