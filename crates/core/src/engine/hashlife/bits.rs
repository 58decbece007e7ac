//! The base case for rules that are logic on bits: leaves of 16×16 cells, a block for each plane.

use super::base::{Base, Leaf};
use super::index::{Id, mix};
use super::lookup::Lookup;
use super::motion::{Gliding, Rows};
use super::store::{Leaves, Store};
use crate::Point;
use crate::engine::kernel::{Kernel, Logic, Planes, Row, Sheet, Simd, Task};
use crate::pattern::Block;
use crate::rule::Phase;
use bytemuck::{cast_slice, cast_slice_mut};
use std::ops::Range;

const SIDE: usize = 32;

impl Leaf for Block {
    const LEVEL: u32 = Block::LEVEL;
    const EMPTY: Self = Block::EMPTY;

    #[inline]
    fn is_empty(&self) -> bool {
        Block::is_empty(self)
    }

    #[inline]
    fn hash(&self, earlier_parts: u64) -> u64 {
        let [a, b, c, d] = self.words();
        mix(mix(a, b) ^ earlier_parts, mix(c, d))
    }

    #[inline]
    fn straddling(four: [&Self; 4], offset: Point) -> Self {
        Block::straddling(four, offset)
    }

    fn united(&self, other: &Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }

    fn import(store: &mut Store<Self>, planes: &[Block]) -> Id {
        store.leaves.intern(&planes[..store.leaves.parts])
    }

    fn export(store: &Store<Self>, id: Id, plane: usize) -> Block {
        store.leaves.get(id)[plane]
    }
}

impl Base for Kernel {
    type Leaf = Block;

    fn planes(&self) -> usize {
        self.planes
    }

    fn parts(&self) -> usize {
        self.planes
    }

    fn gliding(&self) -> Option<&dyn Gliding<Block>> {
        (self.planes == 1).then_some(self)
    }

    fn futures(
        &self,
        leaves: &Leaves<Block>,
        squares: &[[Id; 4]],
        phase: Phase,
        generations: u32,
        middles: &mut [Block],
    ) {
        self.run(BaseCases { leaves, squares, kernel: self, phase, generations, middles });
    }
}

/// A `BaseCase` for each of some squares.
struct BaseCases<'a> {
    leaves: &'a Leaves<Block>,
    squares: &'a [[Id; 4]],
    kernel: &'a Kernel,
    phase: Phase,
    generations: u32,
    middles: &'a mut [Block],
}

/// Finds the middle of four leaves, up to eight generations on.
struct BaseCase<'a> {
    /// The planes of each leaf, in reading order.
    leaves: [&'a [Block]; 4],
    kernel: &'a Kernel,
    /// That of the top-left cell, at the start.
    phase: Phase,
    generations: u32,
    middle: &'a mut [Block],
}

impl Task for BaseCases<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        mut logic: impl Logic<S>,
        scratch: &mut [S::Vector],
    ) {
        let Self { leaves, squares, kernel, phase, generations, middles } = self;
        for (&[nw, ne, sw, se], middle) in squares.iter().zip(middles.chunks_mut(kernel.planes)) {
            let leaves = [leaves.get(nw), leaves.get(ne), leaves.get(sw), leaves.get(se)];
            let case = BaseCase { leaves, kernel, phase, generations, middle };
            match S::LANES {
                8 => case.run_in_vectors::<S, 2>(simd, &mut logic, scratch),
                4 => case.run_in_vectors::<S, 4>(simd, &mut logic, scratch),
                _ => case.run_in_vectors::<S, 8>(simd, &mut logic, scratch),
            }
        }
    }
}

impl BaseCase<'_> {
    /// Steps the square of 32×32 cells in `N` vectors, which is as many as it takes to hold it.
    ///
    /// Row `y` goes in vector `y % N`, at position `y / N`. The row below any row is then at the
    /// same position in the next vector, so neighbours line up without being moved. The exception
    /// is the last vector, whose rows below are in the first, one position on.
    ///
    /// A 64-bit word holds two rows, so shifting it sideways leaks a cell from the end of one into
    /// the start of the other. Such errors spread inward by one cell a generation, and in eight
    /// generations do not reach the middle 16×16 cells, which are all that is kept.
    #[inline(always)]
    fn run_in_vectors<S: Simd, const N: usize>(
        self,
        simd: S,
        logic: &mut impl Logic<S>,
        scratch: &mut [S::Vector],
    ) {
        if let [middle] = self.middle {
            let mut cells = interleave_rows::<S, N>(simd, self.leaves, 0);
            for done in 0..self.generations {
                let phase = Phase { time: (self.phase.time + u64::from(done)) % 2, ..self.phase };
                cells = step(simd, logic, phase, cells);
            }
            *middle = middle_of::<S, N>(&cells);
            return;
        }
        let planes = &mut scratch.as_chunks_mut::<N>().0[..self.middle.len()];
        for (index, plane) in planes.iter_mut().enumerate() {
            *plane = interleave_rows::<S, N>(simd, self.leaves, index);
        }
        let work = &mut [[simd.splat(0); N]; 2];
        let mut cells = Planes::new(simd, self.kernel, Square, planes, work);
        for _ in 0..self.generations {
            cells.advance(simd, logic, Square);
        }
        for (middle, plane) in self.middle.iter_mut().zip(planes) {
            *middle = middle_of::<S, N>(plane);
        }
    }
}

/// The square of 32×32 cells, of which every vector is needed.
#[derive(Clone, Copy)]
struct Square;

impl<S: Simd, const N: usize> Sheet<S, N> for Square {
    #[inline(always)]
    fn wanted(self) -> Range<usize> {
        0..N
    }

    #[inline(always)]
    fn seen(self) -> Range<usize> {
        0..N
    }

    #[inline(always)]
    fn step(self, simd: S, logic: &mut impl Logic<S>, cells: &mut [S::Vector; N]) {
        *cells = step(simd, logic, Phase::default(), *cells);
    }
}

/// Steps 32×32 cells of two states. Each generation spoils one more cell all round the rim.
pub struct StepRows<'a> {
    pub rows: &'a Rows,
    pub generations: u32,
}

impl Task for StepRows<'_> {
    type Output = Rows;

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        logic: impl Logic<S>,
        _: &mut [S::Vector],
    ) -> Rows {
        match S::LANES {
            8 => self.run_in_vectors::<S, 2>(simd, logic),
            4 => self.run_in_vectors::<S, 4>(simd, logic),
            _ => self.run_in_vectors::<S, 8>(simd, logic),
        }
    }
}

impl StepRows<'_> {
    #[inline(always)]
    fn run_in_vectors<S: Simd, const N: usize>(self, simd: S, mut logic: impl Logic<S>) -> Rows {
        let (mut cells, mut rows) = ([simd.splat(0); N], *self.rows);
        for (y, row) in rows.iter().enumerate() {
            cast_slice_mut(&mut cells)[place_of_row(y, N)] = *row;
        }
        for _ in 0..self.generations {
            cells = step(simd, &mut logic, Phase::default(), cells);
        }
        for (y, row) in rows.iter_mut().enumerate() {
            *row = cast_slice(&cells)[place_of_row(y, N)];
        }
        rows
    }
}

const fn place_of_row(y: usize, vectors: usize) -> usize {
    y % vectors * (SIDE / vectors) + y / vectors
}

#[inline(always)]
fn interleave_rows<S: Simd, const N: usize>(
    simd: S,
    leaves: [&[Block]; 4],
    plane: usize,
) -> [S::Vector; N] {
    let blocks = [&leaves[0][plane], &leaves[1][plane], &leaves[2][plane], &leaves[3][plane]];
    let mut cells = [simd.splat(0); N];
    let rows: &mut [u32] = cast_slice_mut(&mut cells);
    for y in 0..SIDE {
        let (left, right) = (blocks[y / 16 * 2].0[y % 16], blocks[y / 16 * 2 + 1].0[y % 16]);
        rows[place_of_row(y, N)] = u32::from(right) << 16 | u32::from(left);
    }
    cells
}

#[inline(always)]
fn middle_of<S: Simd, const N: usize>(cells: &[S::Vector; N]) -> Block {
    let rows: &[u32] = cast_slice(cells);
    let mut middle = Block::EMPTY;
    for (y, row) in middle.0.iter_mut().enumerate() {
        *row = (rows[place_of_row(y + 8, N)] >> 8) as u16;
    }
    middle
}

#[inline(always)]
fn step<S: Simd, const N: usize>(
    simd: S,
    logic: &mut impl Logic<S>,
    phase: Phase,
    cells: [S::Vector; N],
) -> [S::Vector; N] {
    let mut above = Row::new(simd, simd.slid(cells[N - 1])[0]);
    let mut middle = Row::new(simd, cells[0]);
    let mut bands = [[above; 3]; N];
    for (index, band) in bands.iter_mut().enumerate() {
        let below = if index + 1 < N { cells[index + 1] } else { simd.slid(cells[0])[1] };
        *band = [above, middle, Row::new(simd, below)];
        [above, middle] = [band[1], band[2]];
    }
    logic.next(simd, phase, &bands)
}
