//! Vectors of counters, for each instruction set.
//!
//! A counter has `B` bytes: 1, 2 or 4. All arithmetic wraps. As in `kernel`, code that uses these
//! is inlined whole into `Simd::enter`.

#[cfg(target_arch = "x86_64")]
mod x86;

use crate::engine::kernel::{Portable, Simd};
use bytemuck::cast;
use std::array::from_fn;

pub trait Lanes: Simd {
    /// How many bytes a vector has.
    const BYTES: usize = size_of::<Self::Vector>();

    fn plus<const B: usize>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn minus<const B: usize>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn times<const B: usize>(self, a: Self::Vector, factor: u32) -> Self::Vector;
    /// A 0 or a 1 in each counter, from the lowest bits.
    fn spread<const B: usize>(self, bits: u64) -> Self::Vector;
    /// Signed counters at twice their width.
    fn widened<const B: usize>(self, a: Self::Vector) -> [Self::Vector; 2];
    /// A bit for each of 64 counters: whether, with `bias` added, it exceeds `limit`. Both signed.
    fn exceeding<const B: usize>(
        self,
        counters: &[Self::Vector],
        bias: Self::Vector,
        limit: Self::Vector,
    ) -> u64;

    /// Each 64-bit word shifted up by some bytes.
    fn words_shifted(self, a: Self::Vector, bytes: usize) -> Self::Vector;
    /// Each word filled with copies of its top 1, 2, 4 or 8 bytes.
    fn word_ends(self, a: Self::Vector, bytes: usize) -> Self::Vector;
    /// Each word with all the words before it added in.
    fn word_totals<const B: usize>(self, a: Self::Vector) -> Self::Vector;
    /// The last word, in every word.
    fn last_word(self, a: Self::Vector) -> Self::Vector;

    /// A value, cut to size, in every counter.
    #[inline(always)]
    fn repeated<const B: usize>(self, value: u32) -> Self::Vector {
        self.splat(tiled(value.into(), B))
    }

    /// How many of the lowest bits are set, up to each counter's own. `carry` links a row's vectors.
    #[inline(always)]
    fn running_counts<const B: usize>(self, bits: u64, carry: &mut Self::Vector) -> Self::Vector {
        self.running_totals::<B, 1>(self.spread::<B>(bits), carry)
    }

    /// Adds to each counter every `STRIDE`th one before it. `carry` links a row's vectors.
    #[inline(always)]
    fn running_totals<const B: usize, const STRIDE: usize>(
        self,
        mut a: Self::Vector,
        carry: &mut Self::Vector,
    ) -> Self::Vector {
        for bytes in [1, 2, 4] {
            if bytes >= B * STRIDE {
                a = self.plus::<B>(a, self.words_shifted(a, bytes));
            }
        }
        let ends = self.word_ends(a, B * STRIDE);
        let totals = self.word_totals::<B>(ends);
        let before = self.plus::<B>(self.minus::<B>(totals, ends), *carry);
        *carry = self.plus::<B>(*carry, self.last_word(totals));
        self.plus::<B>(a, before)
    }
}

/// A word filled with copies of a value's lowest 1, 2, 4 or 8 bytes.
#[inline(always)]
fn tiled(value: u64, bytes: usize) -> u64 {
    let mask = u64::MAX >> (64 - 8 * bytes);
    (value & mask) * (u64::MAX / mask)
}

type Vector = [u64; 2];

/// Combines two vectors, counter by counter.
#[inline(always)]
fn zip<const B: usize>(a: Vector, b: Vector, combine: impl Fn(u32, u32) -> u32) -> Vector {
    match B {
        1 => {
            let [a, b]: [[u8; 16]; 2] = cast([a, b]);
            cast::<[u8; 16], _>(from_fn(|i| combine(a[i].into(), b[i].into()) as u8))
        }
        2 => {
            let [a, b]: [[u16; 8]; 2] = cast([a, b]);
            cast::<[u16; 8], _>(from_fn(|i| combine(a[i].into(), b[i].into()) as u16))
        }
        _ => {
            let [a, b]: [[u32; 4]; 2] = cast([a, b]);
            cast::<[u32; 4], _>(from_fn(|i| combine(a[i], b[i])))
        }
    }
}

/// For each counter of a word, a bit that lies so many places from its lowest, times its index.
#[inline(always)]
fn staggered<const B: usize>(stagger: isize) -> u64 {
    (0..8 / B as isize).map(|index| 1 << (index * (8 * B as isize + stagger))).sum()
}

/// Plain arithmetic on small arrays, which a compiler turns into SSE2 or Neon.
impl Lanes for Portable {
    #[inline(always)]
    fn plus<const B: usize>(self, a: Vector, b: Vector) -> Vector {
        zip::<B>(a, b, u32::wrapping_add)
    }
    #[inline(always)]
    fn minus<const B: usize>(self, a: Vector, b: Vector) -> Vector {
        zip::<B>(a, b, u32::wrapping_sub)
    }
    #[inline(always)]
    fn times<const B: usize>(self, a: Vector, factor: u32) -> Vector {
        zip::<B>(a, self.repeated::<B>(factor), u32::wrapping_mul)
    }
    #[inline(always)]
    fn spread<const B: usize>(self, bits: u64) -> Vector {
        let own_bits = [bits, bits >> (8 / B)].map(|bits| tiled(bits, B) & staggered::<B>(1));
        zip::<B>(own_bits, own_bits, |bit, _| (bit != 0).into())
    }
    #[inline(always)]
    fn widened<const B: usize>(self, a: Vector) -> [Vector; 2] {
        match B {
            1 => cast(cast::<_, [i8; 16]>(a).map(i16::from)),
            _ => cast(cast::<_, [i16; 8]>(a).map(i32::from)),
        }
    }
    #[inline(always)]
    fn exceeding<const B: usize>(self, counters: &[Vector], bias: Vector, limit: Vector) -> u64 {
        let signed = |counter: u32| (counter << (32 - 8 * B)) as i32;
        let count = 8 / B;
        let mut bits = 0;
        for (index, &vector) in counters.iter().enumerate() {
            let biased = self.plus::<B>(vector, bias);
            let flags = zip::<B>(biased, limit, |a, b| (signed(a) > signed(b)).into());
            // The multiplication moves each counter's flag to the top of the word.
            let gather = staggered::<B>(-1) << (8 * B - 1);
            let [low, high] = flags.map(|word| word.wrapping_mul(gather) >> (64 - count));
            bits |= (high << count | low) << (2 * count * index);
        }
        bits
    }
    #[inline(always)]
    fn words_shifted(self, a: Vector, bytes: usize) -> Vector {
        a.map(|word| word << (8 * bytes))
    }
    #[inline(always)]
    fn word_ends(self, a: Vector, bytes: usize) -> Vector {
        a.map(|word| tiled(word >> (64 - 8 * bytes), bytes))
    }
    #[inline(always)]
    fn word_totals<const B: usize>(self, a: Vector) -> Vector {
        self.plus::<B>(a, [0, a[0]])
    }
    #[inline(always)]
    fn last_word(self, a: Vector) -> Vector {
        [a[1]; 2]
    }
}
