//! The few vector operations that the kernels need, for each instruction set.
//!
//! Kernels are generic over `Simd` and inlined whole into `Simd::enter`, which compiles them for
//! that instruction set. They use `for` loops rather than closures: a closure that the compiler
//! chose not to inline would lose the instruction set.

use bytemuck::{Pod, cast, cast_slice};

/// Proof that the processor has an instruction set, and that set's operations.
pub trait Simd: Copy {
    /// `LANES` words of 64 cells.
    type Vector: Pod;
    /// How many 64-bit words a vector has.
    const LANES: usize = size_of::<Self::Vector>() / 8;

    /// Runs code that is compiled for this instruction set.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;
    /// A vector with this word in every lane.
    fn splat(self, word: u64) -> Self::Vector;
    /// `a & b`
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a | b`
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a ^ b`
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each word shifted up a bit, then down a bit.
    fn shifted(self, a: Self::Vector) -> [Self::Vector; 2];
    /// The words of `a` and `b` in turn.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// The 32-bit halves moved one place up, then one place down. What enters is unspecified.
    fn slid(self, a: Self::Vector) -> [Self::Vector; 2];

    /// The low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let differ = self.xor(a, b);
        [self.xor(differ, c), self.or(self.and(a, b), self.and(differ, c))]
    }

    /// A bit for each 32-bit half, from the lowest, which is set if the half has any of `bits`.
    #[inline(always)]
    fn halves_with(self, a: Self::Vector, bits: u32) -> u32 {
        let mut found = 0;
        for (place, half) in cast_slice::<_, u32>(&[a]).iter().enumerate() {
            found |= u32::from(half & bits != 0) << place;
        }
        found
    }

    /// What cells become in Life, if the set can tell in three operations from the total of the
    /// nine cells, given as digits worth 1, 2, 2 and 4.
    #[inline(always)]
    fn life_by_ternary_logic(self, _: [Self::Vector; 4], _: Self::Vector) -> Option<Self::Vector> {
        None
    }

    /// `a ^ (b & c)`
    #[inline(always)]
    fn xor_and(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.xor(a, self.and(b, c))
    }

    /// Bit by bit, `if test { yes } else { no }`.
    #[inline(always)]
    fn select(self, test: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector {
        self.or(self.and(test, yes), self.and_not(no, test))
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    /// Plain integer arithmetic.
    Portable,
    /// Vectors of 256 bits, on x86-64.
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    /// Vectors of 512 bits, on x86-64.
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    /// Vectors of 128 bits, on ARM.
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
}

impl Level {
    /// Every level that can run here, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
        ];
        levels.into_iter().flatten()
    }

    /// The best that this processor has.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

/// Asks for an element to be brought into the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        let address = items.as_ptr().wrapping_add(index).cast();
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
}

/// Plain integer arithmetic, on two words at a time so that a compiler may still vectorise it.
#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Vector = [u64; 2];

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
    #[inline(always)]
    fn splat(self, word: u64) -> [u64; 2] {
        [word; 2]
    }
    #[inline(always)]
    fn and(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & b[0], a[1] & b[1]]
    }
    #[inline(always)]
    fn or(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] | b[0], a[1] | b[1]]
    }
    #[inline(always)]
    fn xor(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }
    #[inline(always)]
    fn and_not(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & !b[0], a[1] & !b[1]]
    }
    #[inline(always)]
    fn shifted(self, a: [u64; 2]) -> [[u64; 2]; 2] {
        [[a[0] << 1, a[1] << 1], [a[0] >> 1, a[1] >> 1]]
    }
    #[inline(always)]
    fn interleave(self, a: [u64; 2], b: [u64; 2]) -> [[u64; 2]; 2] {
        [[a[0], b[0]], [a[1], b[1]]]
    }
    #[inline(always)]
    fn slid(self, a: [u64; 2]) -> [[u64; 2]; 2] {
        let [a, b, c, d]: [u32; 4] = cast(a);
        cast([[0, a, b, c], [b, c, d, 0]])
    }
}
