//! Vectors of counters, for each instruction set.
//!
//! A counter has `B` bytes: 1, 2 or 4. All arithmetic wraps. As in `kernel`, code that uses these
//! is inlined whole into `Simd::enter`.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::engine::kernel::Simd;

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
