//! `Simd` for AVX2 and AVX-512.

use super::Simd;
use bytemuck::cast;
use pulp::x86::{V3, V4};
use std::arch::x86_64::{__m256i, __m512i};

impl Simd for V3 {
    type Vector = __m256i;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }
    #[inline(always)]
    fn splat(self, word: u64) -> __m256i {
        cast([word; 4])
    }
    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_and_si256(a, b)
    }
    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_or_si256(a, b)
    }
    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_xor_si256(a, b)
    }
    #[inline(always)]
    fn and_not(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_andnot_si256(b, a)
    }
    #[inline(always)]
    fn shifted(self, a: __m256i) -> [__m256i; 2] {
        [self.avx2._mm256_add_epi64(a, a), self.avx2._mm256_srli_epi64::<1>(a)]
    }
    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        let (even, odd) =
            (self.avx2._mm256_unpacklo_epi64(a, b), self.avx2._mm256_unpackhi_epi64(a, b));
        [
            self.avx2._mm256_permute2x128_si256::<0x20>(even, odd),
            self.avx2._mm256_permute2x128_si256::<0x31>(even, odd),
        ]
    }
    #[inline(always)]
    fn slid(self, a: __m256i) -> [__m256i; 2] {
        [
            self.avx2._mm256_permutevar8x32_epi32(a, cast([7, 0, 1, 2, 3, 4, 5, 6u32])),
            self.avx2._mm256_permutevar8x32_epi32(a, cast([1, 2, 3, 4, 5, 6, 7, 0u32])),
        ]
    }
    #[inline(always)]
    fn halves_with(self, a: __m256i, bits: u32) -> u32 {
        let lacks = self.avx2._mm256_cmpeq_epi32(self.and(a, cast([bits; 8])), self.splat(0));
        self.avx._mm256_movemask_ps(cast(lacks)) as u32 ^ 0xff
    }
}

/// A ternary-logic instruction takes a truth table. These are the tables of its three operands.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

impl Simd for V4 {
    type Vector = __m512i;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }
    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        cast([word; 8])
    }
    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_and_si512(a, b)
    }
    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_or_si512(a, b)
    }
    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_xor_si512(a, b)
    }
    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_andnot_si512(b, a)
    }
    #[inline(always)]
    fn shifted(self, a: __m512i) -> [__m512i; 2] {
        [self.avx512f._mm512_add_epi64(a, a), self.avx512f._mm512_srli_epi64::<1>(a)]
    }
    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        [
            self.avx512f._mm512_permutex2var_epi64(a, cast([0, 8, 1, 9, 2, 10, 3, 11u64]), b),
            self.avx512f._mm512_permutex2var_epi64(a, cast([4, 12, 5, 13, 6, 14, 7, 15u64]), b),
        ]
    }
    #[inline(always)]
    fn slid(self, a: __m512i) -> [__m512i; 2] {
        [self.avx512f._mm512_alignr_epi32::<15>(a, a), self.avx512f._mm512_alignr_epi32::<1>(a, a)]
    }
    #[inline(always)]
    fn halves_with(self, a: __m512i, bits: u32) -> u32 {
        self.avx512f._mm512_test_epi32_mask(a, cast([bits; 16])).into()
    }
    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i, c: __m512i) -> [__m512i; 2] {
        [
            self.avx512f._mm512_ternarylogic_epi64::<{ A ^ B ^ C }>(a, b, c),
            self.avx512f._mm512_ternarylogic_epi64::<{ A & B | C & (A | B) }>(a, b, c),
        ]
    }
    #[inline(always)]
    fn life_by_ternary_logic(self, total: [__m512i; 4], cell: __m512i) -> Option<__m512i> {
        let [ones, carry, twos, fours] = total;
        // An odd total is 3 with this and no fours. A living cell's even total is 4 without it.
        let one_two =
            self.avx512f._mm512_ternarylogic_epi64::<{ A ^ B | A & B & C }>(carry, twos, fours);
        let other = self.select(ones, fours, cell);
        const ALIVE: i32 = A & !B & C | !A & B & !C;
        Some(self.avx512f._mm512_ternarylogic_epi64::<ALIVE>(ones, other, one_two))
    }
    #[inline(always)]
    fn xor_and(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<{ A ^ (B & C) }>(a, b, c)
    }
    #[inline(always)]
    fn select(self, test: __m512i, yes: __m512i, no: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<{ A & B | !A & C }>(test, yes, no)
    }
}
