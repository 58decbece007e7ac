//! Rules as logic on whole rows of cells.

use super::Simd;
use crate::rule::Phase;
use crate::rule::life::Counts;

/// A row of cells, with what the rows above and below it need to know, worked out once.
#[derive(Clone, Copy)]
pub struct Row<V> {
    /// Each cell's western neighbour, the cell itself, and its eastern neighbour.
    pub cells: [V; 3],
    /// The low and the high bit of how many of those three are alive.
    sum: [V; 2],
}

impl<V: Copy> Row<V> {
    /// Works out the neighbours and the sums of a row of cells.
    #[inline(always)]
    pub fn new<S: Simd<Vector = V>>(simd: S, cells: V) -> Self {
        let [west, east] = simd.shifted(cells);
        Self::of(simd, [west, cells, east])
    }

    /// The same, where the neighbours are at hand.
    #[inline(always)]
    pub fn of<S: Simd<Vector = V>>(simd: S, [west, cells, east]: [V; 3]) -> Self {
        Self { cells: [west, cells, east], sum: simd.add(west, east, cells) }
    }

    /// The row with its 32-bit halves moved as `Simd::slid` moves them: 0 for up, 1 for down.
    #[inline(always)]
    pub fn slid<S: Simd<Vector = V>>(mut self, simd: S, way: usize) -> Self {
        for vector in &mut self.cells {
            *vector = simd.slid(*vector)[way];
        }
        for vector in &mut self.sum {
            *vector = simd.slid(*vector)[way];
        }
        self
    }
}

/// A row with the rows above and below it, from the top.
pub type Band<V> = [Row<V>; 3];

/// A two-state rule in which empty space stays empty.
pub trait Logic<S: Simd> {
    /// What the middle row of each band becomes.
    ///
    /// `phase` is that of the lowest bit in the first. Each band lies an odd number of rows below
    /// the one before.
    fn next<const N: usize>(
        &mut self,
        simd: S,
        phase: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N];
}

/// How many of the nine cells are alive, as digits worth 1, 2, 2 and 4.
#[inline(always)]
fn total<S: Simd>(simd: S, [above, middle, below]: &Band<S::Vector>) -> [S::Vector; 4] {
    let [ones, carry] = simd.add(above.sum[0], middle.sum[0], below.sum[0]);
    let [twos, fours] = simd.add(above.sum[1], middle.sum[1], below.sum[1]);
    [ones, carry, twos, fours]
}

/// Conway's rule: alive with three neighbours, or with two if it was alive.
pub struct Life;

impl<S: Simd> Logic<S> for Life {
    #[inline(always)]
    fn next<const N: usize>(
        &mut self,
        simd: S,
        _: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N] {
        let mut next = [simd.splat(0); N];
        for (next, band @ [above, middle, below]) in next.iter_mut().zip(bands) {
            let [west, cell, east] = middle.cells;
            if let Some(alive) = simd.life_by_ternary_logic(total(simd, band), cell) {
                *next = alive;
                continue;
            }
            // `Row::new` has worked these out on the way to its sum, so they cost nothing.
            let beside = [simd.xor(west, east), simd.and(west, east)];
            let [ones, carry] = simd.add(above.sum[0], beside[0], below.sum[0]);
            let [twos, fours] = simd.add(above.sum[1], beside[1], below.sum[1]);
            let has_two_or_three = simd.and_not(simd.xor(carry, twos), fours);
            *next = simd.and(has_two_or_three, simd.or(ones, cell));
        }
        next
    }
}

/// A rule in which nothing survives, and a birth takes exactly so many neighbours, from 1 to 7.
///
/// Seeds is one. So is what Brian's Brain and its kin do before their cells fade.
pub struct SingleBirth(pub u32);

impl<S: Simd> Logic<S> for SingleBirth {
    #[inline(always)]
    fn next<const N: usize>(
        &mut self,
        simd: S,
        _: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N] {
        let mut next = [simd.splat(0); N];
        for (next, band) in next.iter_mut().zip(bands) {
            let [ones, carry, twos, fours] = total(simd, band);
            // A dead cell's total is at most 8, which has none of these three bits.
            let bits = [ones, simd.xor(carry, twos), simd.xor_and(fours, carry, twos)];
            let mut ruled_out = band[1].cells[1];
            for (place, bit) in bits.into_iter().enumerate() {
                let wanted = simd.splat(u64::from(self.0 >> place & 1).wrapping_neg());
                ruled_out = simd.or(ruled_out, simd.xor(bit, wanted));
            }
            *next = simd.xor(ruled_out, simd.splat(u64::MAX));
        }
        next
    }
}

/// Any rule that counts all eight neighbours, as a polynomial over bits.
///
/// Its variables are the cell and the three low bits of the total. A total of 8 or 9 looks to them
/// like 0 or 1, so a last few terms correct that.
#[derive(Clone, Copy)]
pub struct Polynomial {
    /// All ones at i if the product of the variables that i's bits pick is a term.
    coefficients: [u64; 20],
}

impl Polynomial {
    pub fn new(counts: Counts) -> Self {
        let outcome = |index: usize| match (index & 1, index >> 1) {
            (0, total) => counts.birth >> total & 1,
            (_, total) => counts.survival << 1 >> total & 1,
        };
        let coefficient = |product: usize| {
            let factors = (0..=product).filter(|index| index & product == *index);
            u64::from(factors.map(outcome).sum::<u16>() % 2).wrapping_neg()
        };
        Self { coefficients: std::array::from_fn(coefficient) }
    }
}

impl<S: Simd> Logic<S> for &[Polynomial; 2] {
    #[inline(always)]
    fn next<const N: usize>(
        &mut self,
        simd: S,
        phase: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N] {
        let mut next = [simd.splat(0); N];
        for (next, band) in next.iter_mut().zip(bands) {
            let [ones, carry, twos, fours] = total(simd, band);
            let cell = band[1].cells[1];
            let mut parts = [cell; 5];
            for (part, terms) in
                parts.iter_mut().zip(self[phase.time as usize].coefficients.chunks_exact(4))
            {
                let without_ones = simd.xor_and(simd.splat(terms[0]), cell, simd.splat(terms[1]));
                let with_ones = simd.xor_and(simd.splat(terms[2]), cell, simd.splat(terms[3]));
                *part = simd.xor_and(without_ones, ones, with_ones);
            }
            let (bit_1, bit_2) = (simd.xor(carry, twos), simd.xor_and(fours, carry, twos));
            let low = simd.xor_and(parts[0], bit_1, parts[1]);
            let high = simd.xor_and(parts[2], bit_1, parts[3]);
            let correction = simd.and(simd.and_not(fours, bit_2), parts[4]);
            *next = simd.xor(simd.xor_and(low, bit_2, high), correction);
        }
        next
    }
}
