//! The one vector operation that the convolution needs, for each instruction set.
//!
//! As with the kernels' `Simd`, code that uses it is inlined whole into `Lanes::enter`.

use crate::engine::kernel::Portable;
use bytemuck::{Pod, cast};

/// Proof that the processor has an instruction set, and that set's multiplication.
pub trait Lanes: Copy {
    /// Lanes of 32 bits, each of which holds four cells or one sum.
    type Vector: Pod;
    /// What `cells` takes from each state.
    const BIAS: i32 = 0;

    /// Runs code that is compiled for this instruction set.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;
    /// A vector with this in every lane.
    fn splat(self, lane: i32) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds to each sum its lane's four cells, each times its weight.
    fn weigh(self, sums: Self::Vector, cells: Self::Vector, weights: Self::Vector) -> Self::Vector;

    /// States, as `weigh` takes them.
    #[inline(always)]
    fn cells(self, states: Self::Vector) -> Self::Vector {
        states
    }
}

impl Lanes for Portable {
    type Vector = [i32; 4];

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
    #[inline(always)]
    fn splat(self, lane: i32) -> [i32; 4] {
        [lane; 4]
    }
    #[inline(always)]
    fn add(self, a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
        [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
    }
    #[inline(always)]
    fn weigh(self, mut sums: [i32; 4], cells: [i32; 4], weights: [i32; 4]) -> [i32; 4] {
        // Two products of 15 bits have a sum of 16, and every processor multiplies such vectors.
        let (cells, weights): ([u16; 8], [u16; 8]) = (cast(cells), cast(weights));
        let mut pairs = [0; 8];
        for i in 0..8 {
            pairs[i] = (cells[i] & 255) * (weights[i] & 255) + (cells[i] >> 8) * (weights[i] >> 8);
        }
        let pairs: [u32; 4] = cast(pairs);
        for i in 0..4 {
            sums[i] += ((pairs[i] & 0xffff) + (pairs[i] >> 16)) as i32;
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::Vnni;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::Lanes;
    use bytemuck::cast;
    use pulp::x86::{V3, V4};
    use std::arch::x86_64::{__m256i, __m512i, _mm512_dpbusd_epi32};

    /// Without VNNI, two products are added in 16 signed bits. They fit if states run from −128.
    macro_rules! lanes_by_pairs {
        ($level:ty, $vector:ty, $lanes:literal, $set:ident, $bytes:ident, $add:ident, $xor:ident, $by_bytes:ident, $by_pairs:ident) => {
            impl Lanes for $level {
                type Vector = $vector;
                const BIAS: i32 = 128;

                #[inline(always)]
                fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
                    self.vectorize(kernel)
                }
                #[inline(always)]
                fn splat(self, lane: i32) -> $vector {
                    cast([lane; $lanes])
                }
                #[inline(always)]
                fn add(self, a: $vector, b: $vector) -> $vector {
                    self.$set.$add(a, b)
                }
                #[inline(always)]
                fn weigh(self, sums: $vector, cells: $vector, weights: $vector) -> $vector {
                    let pairs = self.$bytes.$by_bytes(weights, cells);
                    self.$set.$add(sums, self.$bytes.$by_pairs(pairs, cast([1i16; 2 * $lanes])))
                }
                #[inline(always)]
                fn cells(self, states: $vector) -> $vector {
                    self.$set.$xor(states, cast([128u8; 4 * $lanes]))
                }
            }
        };
    }

    lanes_by_pairs! {
        V3, __m256i, 8, avx2, avx2,
        _mm256_add_epi32, _mm256_xor_si256, _mm256_maddubs_epi16, _mm256_madd_epi16
    }
    lanes_by_pairs! {
        V4, __m512i, 16, avx512f, avx512bw,
        _mm512_add_epi32, _mm512_xor_si512, _mm512_maddubs_epi16, _mm512_madd_epi16
    }

    pulp::simd_type! {
        /// AVX-512 with the instruction that does all of `weigh`.
        pub struct Vnni {
            pub avx512f: "avx512f",
            pub avx512bw: "avx512bw",
            pub avx512vl: "avx512vl",
            pub avx512vnni: "avx512vnni",
        }
    }

    impl Lanes for Vnni {
        type Vector = __m512i;

        #[inline(always)]
        fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
            self.vectorize(kernel)
        }
        #[inline(always)]
        fn splat(self, lane: i32) -> __m512i {
            cast([lane; 16])
        }
        #[inline(always)]
        fn add(self, a: __m512i, b: __m512i) -> __m512i {
            self.avx512f._mm512_add_epi32(a, b)
        }
        #[inline(always)]
        #[expect(
            unsafe_code,
            reason = "pulp does not wrap this instruction, which halves the time"
        )]
        fn weigh(self, sums: __m512i, cells: __m512i, weights: __m512i) -> __m512i {
            // SAFETY: it touches no memory, and `self` proves that the processor has it.
            unsafe { _mm512_dpbusd_epi32(sums, cells, weights) }
        }
    }
}
