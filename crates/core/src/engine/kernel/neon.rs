//! `Simd` for NEON.

use super::Simd;
use bytemuck::cast;
use pulp::{aarch64::Neon, u64x2};

/// Runs one intrinsic on vectors that `bytemuck` can handle.
macro_rules! neon {
    ($simd:ident.$intrinsic:ident($($vector:expr),+)) => {
        pulp::cast!($simd.neon.$intrinsic($(pulp::cast!($vector)),+))
    };
}

impl Simd for Neon {
    type Vector = u64x2;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }
    #[inline(always)]
    fn splat(self, word: u64) -> u64x2 {
        cast([word; 2])
    }
    #[inline(always)]
    fn and(self, a: u64x2, b: u64x2) -> u64x2 {
        neon!(self.vandq_u64(a, b))
    }
    #[inline(always)]
    fn or(self, a: u64x2, b: u64x2) -> u64x2 {
        neon!(self.vorrq_u64(a, b))
    }
    #[inline(always)]
    fn xor(self, a: u64x2, b: u64x2) -> u64x2 {
        neon!(self.veorq_u64(a, b))
    }
    #[inline(always)]
    fn and_not(self, a: u64x2, b: u64x2) -> u64x2 {
        neon!(self.vbicq_u64(a, b))
    }
    #[inline(always)]
    fn shifted(self, a: u64x2) -> [u64x2; 2] {
        [self.shl_const_u64x2::<1>(a), self.shr_const_u64x2::<1>(a)]
    }
    #[inline(always)]
    fn interleave(self, a: u64x2, b: u64x2) -> [u64x2; 2] {
        [u64x2(a.0, b.0), u64x2(a.1, b.1)]
    }
    #[inline(always)]
    fn slid(self, a: u64x2) -> [u64x2; 2] {
        let [a, b, c, d]: [u32; 4] = cast(a);
        cast([[d, a, b, c], [b, c, d, a]])
    }
    #[inline(always)]
    fn select(self, test: u64x2, yes: u64x2, no: u64x2) -> u64x2 {
        neon!(self.vbslq_u64(test, yes, no))
    }
}
