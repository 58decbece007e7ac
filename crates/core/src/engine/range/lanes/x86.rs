//! `Lanes` for AVX2 and AVX-512.

use super::{Lanes, tiled};
use crate::engine::kernel::Simd;
use bytemuck::cast;
use pulp::x86::{V3, V4};
use std::arch::x86_64::{__m128i, __m256i, __m512i};

/// The byte shuffle for `word_ends`, over two words.
#[inline(always)]
fn ends_shuffle(bytes: usize) -> [u64; 2] {
    let first = tiled(0x0706_0504_0302_0100 >> (64 - 8 * bytes), bytes);
    [first, first + tiled(8, 1)]
}

#[inline(always)]
fn shift_count(bytes: usize) -> __m128i {
    cast([8 * bytes as u64, 0])
}

/// Multiplies bytes, for which there is no instruction, as the two halves of 16-bit counters.
#[inline(always)]
fn bytes_times<L: Lanes>(lanes: L, a: L::Vector, factor: u32) -> L::Vector {
    let low_bytes = lanes.repeated::<2>(0xff);
    let low = lanes.and(lanes.times::<2>(a, factor), low_bytes);
    lanes.or(low, lanes.times::<2>(lanes.and_not(a, low_bytes), factor))
}

impl Lanes for V3 {
    #[inline(always)]
    fn plus<const B: usize>(self, a: __m256i, b: __m256i) -> __m256i {
        match B {
            1 => self.avx2._mm256_add_epi8(a, b),
            2 => self.avx2._mm256_add_epi16(a, b),
            _ => self.avx2._mm256_add_epi32(a, b),
        }
    }
    #[inline(always)]
    fn minus<const B: usize>(self, a: __m256i, b: __m256i) -> __m256i {
        match B {
            1 => self.avx2._mm256_sub_epi8(a, b),
            2 => self.avx2._mm256_sub_epi16(a, b),
            _ => self.avx2._mm256_sub_epi32(a, b),
        }
    }
    #[inline(always)]
    fn times<const B: usize>(self, a: __m256i, factor: u32) -> __m256i {
        match B {
            1 => bytes_times(self, a, factor),
            2 => self.avx2._mm256_mullo_epi16(a, self.repeated::<2>(factor)),
            _ => self.avx2._mm256_mullo_epi32(a, self.repeated::<4>(factor)),
        }
    }
    #[inline(always)]
    fn spread<const B: usize>(self, bits: u64) -> __m256i {
        let avx2 = self.avx2;
        let copies = cast([bits as u32; 8]);
        let one = self.repeated::<B>(1);
        match B {
            1 => {
                let order = cast([0, tiled(1, 1), tiled(2, 1), tiled(3, 1)]);
                let own_bytes = avx2._mm256_shuffle_epi8(copies, order);
                avx2._mm256_min_epu8(self.and(own_bytes, self.splat(0x8040_2010_0804_0201)), one)
            }
            2 => {
                let places = cast(std::array::from_fn::<u16, 16, _>(|place| 1 << place));
                avx2._mm256_min_epu16(self.and(cast([bits as u16; 16]), places), one)
            }
            _ => self.and(avx2._mm256_srlv_epi32(copies, cast([0, 1, 2, 3, 4, 5, 6, 7u32])), one),
        }
    }
    #[inline(always)]
    fn widened<const B: usize>(self, a: __m256i) -> [__m256i; 2] {
        let [low, high]: [__m128i; 2] = cast(a);
        match B {
            1 => [self.avx2._mm256_cvtepi8_epi16(low), self.avx2._mm256_cvtepi8_epi16(high)],
            _ => [self.avx2._mm256_cvtepi16_epi32(low), self.avx2._mm256_cvtepi16_epi32(high)],
        }
    }
    #[inline(always)]
    fn exceeding<const B: usize>(self, counters: &[__m256i], bias: __m256i, limit: __m256i) -> u64 {
        let avx2 = self.avx2;
        let mut bits = 0;
        for half in 0..2 {
            let mut flags = [bias; B];
            for (flag, &counter) in flags.iter_mut().zip(&counters[half * B..]) {
                let biased = self.plus::<B>(counter, bias);
                *flag = match B {
                    1 => avx2._mm256_cmpgt_epi8(biased, limit),
                    2 => avx2._mm256_cmpgt_epi16(biased, limit),
                    _ => avx2._mm256_cmpgt_epi32(biased, limit),
                };
            }
            // Packing works within each half of a vector, so a permutation restores the order.
            let bytes = match flags[..] {
                [a, b] => avx2._mm256_permute4x64_epi64::<0xd8>(avx2._mm256_packs_epi16(a, b)),
                [a, b, c, d] => avx2._mm256_permutevar8x32_epi32(
                    avx2._mm256_packs_epi16(
                        avx2._mm256_packs_epi32(a, b),
                        avx2._mm256_packs_epi32(c, d),
                    ),
                    cast([0, 4, 1, 5, 2, 6, 3, 7u32]),
                ),
                _ => flags[0],
            };
            bits |= u64::from(avx2._mm256_movemask_epi8(bytes) as u32) << (32 * half);
        }
        bits
    }
    #[inline(always)]
    fn words_shifted(self, a: __m256i, bytes: usize) -> __m256i {
        self.avx2._mm256_sll_epi64(a, shift_count(bytes))
    }
    #[inline(always)]
    fn word_ends(self, a: __m256i, bytes: usize) -> __m256i {
        self.avx2._mm256_shuffle_epi8(a, cast([ends_shuffle(bytes); 2]))
    }
    #[inline(always)]
    fn word_totals<const B: usize>(self, a: __m256i) -> __m256i {
        let pairs = self.plus::<B>(a, self.avx2._mm256_bslli_epi128::<8>(a));
        let first_pair = self.avx2._mm256_permute4x64_epi64::<0x55>(pairs);
        self.plus::<B>(pairs, self.and(first_pair, cast([0, 0, u64::MAX, u64::MAX])))
    }
    #[inline(always)]
    fn last_word(self, a: __m256i) -> __m256i {
        self.avx2._mm256_permute4x64_epi64::<0xff>(a)
    }
}

impl Lanes for V4 {
    #[inline(always)]
    fn plus<const B: usize>(self, a: __m512i, b: __m512i) -> __m512i {
        match B {
            1 => self.avx512bw._mm512_add_epi8(a, b),
            2 => self.avx512bw._mm512_add_epi16(a, b),
            _ => self.avx512f._mm512_add_epi32(a, b),
        }
    }
    #[inline(always)]
    fn minus<const B: usize>(self, a: __m512i, b: __m512i) -> __m512i {
        match B {
            1 => self.avx512bw._mm512_sub_epi8(a, b),
            2 => self.avx512bw._mm512_sub_epi16(a, b),
            _ => self.avx512f._mm512_sub_epi32(a, b),
        }
    }
    #[inline(always)]
    fn times<const B: usize>(self, a: __m512i, factor: u32) -> __m512i {
        match B {
            1 => bytes_times(self, a, factor),
            2 => self.avx512bw._mm512_mullo_epi16(a, self.repeated::<2>(factor)),
            _ => self.avx512f._mm512_mullo_epi32(a, self.repeated::<4>(factor)),
        }
    }
    #[inline(always)]
    fn spread<const B: usize>(self, bits: u64) -> __m512i {
        let ones = self.repeated::<B>(1);
        match B {
            1 => self.avx512bw._mm512_maskz_mov_epi8(bits, ones),
            2 => self.avx512bw._mm512_maskz_mov_epi16(bits as u32, ones),
            _ => self.avx512f._mm512_maskz_mov_epi32(bits as u16, ones),
        }
    }
    #[inline(always)]
    fn widened<const B: usize>(self, a: __m512i) -> [__m512i; 2] {
        let [low, high]: [__m256i; 2] = cast(a);
        match B {
            1 => {
                [self.avx512bw._mm512_cvtepi8_epi16(low), self.avx512bw._mm512_cvtepi8_epi16(high)]
            }
            _ => {
                [self.avx512f._mm512_cvtepi16_epi32(low), self.avx512f._mm512_cvtepi16_epi32(high)]
            }
        }
    }
    #[inline(always)]
    fn exceeding<const B: usize>(self, counters: &[__m512i], bias: __m512i, limit: __m512i) -> u64 {
        let mut bits = 0;
        for (index, &counter) in counters.iter().enumerate() {
            let biased = self.plus::<B>(counter, bias);
            let flags: u64 = match B {
                1 => self.avx512bw._mm512_cmpgt_epi8_mask(biased, limit),
                2 => self.avx512bw._mm512_cmpgt_epi16_mask(biased, limit).into(),
                _ => self.avx512f._mm512_cmpgt_epi32_mask(biased, limit).into(),
            };
            bits |= flags << (64 / B * index);
        }
        bits
    }
    #[inline(always)]
    fn words_shifted(self, a: __m512i, bytes: usize) -> __m512i {
        self.avx512f._mm512_sll_epi64(a, shift_count(bytes))
    }
    #[inline(always)]
    fn word_ends(self, a: __m512i, bytes: usize) -> __m512i {
        self.avx512bw._mm512_shuffle_epi8(a, cast([ends_shuffle(bytes); 4]))
    }
    #[inline(always)]
    fn word_totals<const B: usize>(self, a: __m512i) -> __m512i {
        let zero = self.splat(0);
        let a = self.plus::<B>(a, self.avx512f._mm512_alignr_epi64::<7>(a, zero));
        let a = self.plus::<B>(a, self.avx512f._mm512_alignr_epi64::<6>(a, zero));
        self.plus::<B>(a, self.avx512f._mm512_alignr_epi64::<4>(a, zero))
    }
    #[inline(always)]
    fn last_word(self, a: __m512i) -> __m512i {
        self.avx512f._mm512_permutexvar_epi64(self.splat(7), a)
    }
    /// For bytes, the counts before each word are worked out beside the vectors, which halves their work.
    #[inline(always)]
    fn running_counts<const B: usize>(self, bits: u64, carry: &mut __m512i) -> __m512i {
        if B > 1 {
            return self.running_totals::<B, 1>(self.spread::<B>(bits), carry);
        }
        let in_pairs = bits - (bits >> 1 & tiled(0x55, 1));
        let in_fours = (in_pairs & tiled(0x33, 1)) + (in_pairs >> 2 & tiled(0x33, 1));
        let totals = ((in_fours + (in_fours >> 4)) & tiled(0x0f, 1)).wrapping_mul(tiled(1, 1));
        let own_byte = cast([0, 1, 2, 3, 4, 5, 6, 7].map(|word| tiled(word, 1)));
        let before = self.avx512bw._mm512_shuffle_epi8(self.splat(totals << 8), own_byte);
        let within =
            self.avx512dq._mm512_mullo_epi64(self.spread::<1>(bits), self.repeated::<1>(1));
        let counts = self.plus::<1>(self.plus::<1>(within, before), *carry);
        *carry = self.plus::<1>(*carry, self.avx512f._mm512_set1_epi8((totals >> 56) as i8));
        counts
    }
}
