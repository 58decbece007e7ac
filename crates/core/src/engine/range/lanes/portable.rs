//! `Lanes` in plain arithmetic on small arrays, which a compiler turns into SSE2 or Neon.

use super::{Lanes, tiled};
use crate::engine::kernel::Portable;
use bytemuck::cast;
use std::array::from_fn;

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
