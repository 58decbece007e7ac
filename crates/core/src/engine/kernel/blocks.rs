//! Margolus rules as logic on whole rows of cells.
//!
//! What a cell becomes is a polynomial in itself and the three other cells of its block. Each of
//! the four places in a block has its own. The two of one row are worked out together, with their
//! coefficients in alternate bits.

use super::{Band, Logic, Simd};
use crate::rule::{BlockTables, Phase};
use std::array::from_fn;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// The coefficients for one row. Those at i are of the product of the cells that i's bits pick:
/// the cell itself, the one beside it, the one above or below it, and the opposite one.
type Terms = [u64; 16];

pub struct Blocks {
    /// By the time, by whether blocks start in odd columns, and for a top and a bottom row.
    terms: [[[Terms; 2]; 2]; 2],
}

impl Blocks {
    pub fn new(tables: &BlockTables) -> Self {
        let terms_of = |table: &[u8; 16], left_cells: u64, row: usize| {
            from_fn(|product| {
                let [left, right] = from_fn(|column| coefficient(table, 2 * row + column, product));
                left & left_cells | right & !left_cells
            })
        };
        let for_table = |table| {
            [EVEN_COLUMNS, !EVEN_COLUMNS].map(|left| from_fn(|row| terms_of(table, left, row)))
        };
        Self { terms: tables.each_ref().map(for_table) }
    }
}

/// All ones if a product is a term of what becomes of the cell at a place in a block.
fn coefficient(table: &[u8; 16], place: usize, product: usize) -> u64 {
    let next = |cells: usize| {
        let block: usize = (0..4).map(|other| (cells >> other & 1) << (place ^ other)).sum();
        table[block] >> place & 1
    };
    let factors = (0..=product).filter(|cells| cells & product == *cells);
    u64::from(factors.map(next).sum::<u8>() % 2).wrapping_neg()
}

impl<S: Simd> Logic<S> for &Blocks {
    #[inline(always)]
    fn next<const N: usize>(
        &mut self,
        simd: S,
        phase: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N] {
        let is_shifted = phase.time == 1;
        let starts_in_odd_column = phase.is_odd_column != is_shifted;
        let left_cells = simd.splat(EVEN_COLUMNS << u32::from(starts_in_odd_column));
        let rows = &self.terms[usize::from(is_shifted)][usize::from(starts_in_odd_column)];
        let mut is_bottom_row = phase.is_odd_row != is_shifted;
        let mut next = [simd.splat(0); N];
        for (next, [above, middle, below]) in next.iter_mut().zip(bands) {
            let [west, cell, east] = middle.cells;
            let other = if is_bottom_row { above.cells } else { below.cells };
            let beside = simd.select(left_cells, east, west);
            let opposite = simd.select(left_cells, other[2], other[0]);
            let mut parts = [cell; 4];
            for (part, terms) in parts.iter_mut().zip(rows[usize::from(is_bottom_row)].chunks(4)) {
                let alone = simd.xor_and(simd.splat(terms[0]), cell, simd.splat(terms[1]));
                let with_beside = simd.xor_and(simd.splat(terms[2]), cell, simd.splat(terms[3]));
                *part = simd.xor_and(alone, beside, with_beside);
            }
            let without_opposite = simd.xor_and(parts[0], other[1], parts[1]);
            let with_opposite = simd.xor_and(parts[2], other[1], parts[3]);
            *next = simd.xor_and(without_opposite, opposite, with_opposite);
            is_bottom_row = !is_bottom_row;
        }
        next
    }
}
