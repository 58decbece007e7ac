//! Picks out and changes cells by their states, for rules of up to 33 states on bit planes.

use super::planes::Sheet;
use super::{Band, Logic, Simd};
use crate::pattern::planes_of_state;
use crate::rule::Phase;
use crate::rule::life::Neighbourhood;
use bytemuck::bytes_of;

const PLANES: usize = 6;

/// One vector of cells, with every plane.
#[derive(Clone, Copy)]
pub struct Cells<S: Simd> {
    simd: S,
    pub planes: [S::Vector; PLANES],
}

impl<S: Simd> Cells<S> {
    #[inline(always)]
    pub fn load<const N: usize>(simd: S, planes: &[[S::Vector; N]], row: usize) -> Self {
        let mut cells = Self { simd, planes: [simd.splat(0); PLANES] };
        for (bits, plane) in cells.planes.iter_mut().zip(&planes[..PLANES]) {
            *bits = plane[row];
        }
        cells
    }

    #[inline(always)]
    pub fn store<const N: usize>(self, planes: &mut [[S::Vector; N]], row: usize) {
        for (bits, plane) in self.planes.into_iter().zip(&mut planes[..PLANES]) {
            plane[row] = bits;
        }
    }

    /// The cells in a state from 1 up.
    #[inline(always)]
    pub fn in_state(&self, state: u8) -> S::Vector {
        let mut found = self.planes[0];
        for plane in 1..PLANES {
            let bits = self.planes[plane];
            let is_set = planes_of_state(state) >> plane & 1 == 1;
            found =
                if is_set { self.simd.and(found, bits) } else { self.simd.and_not(found, bits) };
        }
        found
    }

    /// The cells in any of some states from 1 up.
    #[inline(always)]
    pub fn in_any<const COUNT: usize>(&self, states: [u8; COUNT]) -> S::Vector {
        let mut found = self.simd.splat(0);
        for state in states {
            found = self.simd.or(found, self.in_state(state));
        }
        found
    }

    /// Puts some cells in a state.
    #[inline(always)]
    pub fn set(&mut self, cells: S::Vector, state: u8) {
        for (plane, bits) in self.planes.iter_mut().enumerate() {
            let is_set = planes_of_state(state) >> plane & 1 == 1;
            *bits =
                if is_set { self.simd.or(*bits, cells) } else { self.simd.and_not(*bits, cells) };
        }
    }
}

#[inline(always)]
pub fn is_empty<S: Simd>(cells: S::Vector) -> bool {
    bytes_of(&cells) == bytes_of(&[0u64; 8]).split_at(size_of::<S::Vector>()).0
}

/// Turns each plane into the cells that have one of its cells for a neighbour.
#[inline(always)]
pub fn spread<S: Simd, const N: usize>(
    simd: S,
    sheet: impl Sheet<S, N>,
    neighbourhood: Neighbourhood,
    planes: &mut [[S::Vector; N]],
) {
    for plane in planes {
        let mut all = simd.splat(0);
        for row in sheet.seen() {
            all = simd.or(all, plane[row]);
        }
        if !is_empty::<S>(all) {
            sheet.step(simd, &mut Beside(neighbourhood), plane);
        }
    }
}

/// Finds the cells that have any of the given ones for a neighbour.
pub struct Beside(pub Neighbourhood);

impl<S: Simd> Logic<S> for Beside {
    #[inline(always)]
    fn next<const N: usize>(
        &mut self,
        simd: S,
        _: Phase,
        bands: &[Band<S::Vector>; N],
    ) -> [S::Vector; N] {
        let mask = self.0.mask();
        let mut beside = [simd.splat(0); N];
        for (beside, band) in beside.iter_mut().zip(bands) {
            for place in 0..9 {
                let counts = simd.splat((mask as u64 >> (8 - place) & 1).wrapping_neg());
                *beside = simd.or(*beside, simd.and(band[place / 3].cells[place % 3], counts));
            }
        }
        beside
    }
}
