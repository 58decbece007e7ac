//! Eight numbers at a time: in one AVX2 register where there is one, and otherwise in plain loops.

#[cfg(target_arch = "x86_64")]
use bytemuck::cast;
use std::array::from_fn;

pub const LANES: usize = 8;
pub type Floats = [f32; LANES];
pub type Ints = [i32; LANES];

/// Work that is compiled once for each kind of `Lanes`. All of it must be inlined into `run`.
pub trait Kernel {
    type Output;

    fn run(self, lanes: impl Lanes) -> Self::Output;
}

/// Runs a kernel on the best lanes that this processor has.
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            || kernel.run(avx2),
        );
    }
    kernel.run(Portable)
}

#[derive(Clone, Copy)]
pub struct Portable;

/// Declares each operation with its portable body and its AVX2 body.
macro_rules! operations {
    ($avx2:ident; $(
        $(#[$doc:meta])*
        fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty { $portable:expr, $wide:expr }
    )*) => {
        pub trait Lanes: Copy {$(
            $(#[$doc])*
            #[inline(always)]
            fn $name(self, $($argument: $kind),*) -> $output {
                $portable
            }
        )*}

        #[cfg(target_arch = "x86_64")]
        impl Lanes for pulp::x86::V3 {$(
            #[inline(always)]
            fn $name(self, $($argument: $kind),*) -> $output {
                let $avx2 = self;
                cast($wide)
            }
        )*}
    };
}

impl Lanes for Portable {}

operations! { v3;
    fn plus(a: Floats, b: Floats) -> Floats {
        from_fn(|i| a[i] + b[i]),
        v3.avx._mm256_add_ps(cast(a), cast(b))
    }
    fn times(a: Floats, b: Floats) -> Floats {
        from_fn(|i| a[i] * b[i]),
        v3.avx._mm256_mul_ps(cast(a), cast(b))
    }
    fn times_plus(a: Floats, b: Floats, c: Floats) -> Floats {
        from_fn(|i| a[i] * b[i] + c[i]),
        v3.fma._mm256_fmadd_ps(cast(a), cast(b), cast(c))
    }
    fn add(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i].wrapping_add(b[i])),
        v3.avx2._mm256_add_epi32(cast(a), cast(b))
    }
    fn sub(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i].wrapping_sub(b[i])),
        v3.avx2._mm256_sub_epi32(cast(a), cast(b))
    }
    fn min(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i].min(b[i])),
        v3.avx2._mm256_min_epi32(cast(a), cast(b))
    }
    fn max(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i].max(b[i])),
        v3.avx2._mm256_max_epi32(cast(a), cast(b))
    }
    fn and(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i] & b[i]),
        v3.avx2._mm256_and_si256(cast(a), cast(b))
    }
    fn or(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i] | b[i]),
        v3.avx2._mm256_or_si256(cast(a), cast(b))
    }
    fn xor(a: Ints, b: Ints) -> Ints {
        from_fn(|i| a[i] ^ b[i]),
        v3.avx2._mm256_xor_si256(cast(a), cast(b))
    }
    /// Shifts toward bit 31.
    fn up(a: Ints, bits: u32) -> Ints {
        from_fn(|i| a[i].unbounded_shl(bits)),
        v3.avx2._mm256_sllv_epi32(cast(a), cast([bits; LANES]))
    }
    /// Shifts toward bit 0, bringing in zeros.
    fn down(a: Ints, bits: u32) -> Ints {
        from_fn(|i| (a[i] as u32).unbounded_shr(bits) as i32),
        v3.avx2._mm256_srlv_epi32(cast(a), cast([bits; LANES]))
    }
    /// All ones where `a` is less than `b`, and otherwise zero.
    fn less(a: Ints, b: Ints) -> Ints {
        from_fn(|i| -i32::from(a[i] < b[i])),
        v3.avx2._mm256_cmpgt_epi32(cast(b), cast(a))
    }
    /// All ones where `a` is zero, and otherwise zero.
    fn is_zero(a: Ints) -> Ints {
        from_fn(|i| -i32::from(a[i] == 0)),
        v3.avx2._mm256_cmpeq_epi32(cast(a), cast([0; LANES]))
    }
    /// `a` in the lanes where `test` is negative, and `b` in the others.
    fn select(test: Ints, a: Ints, b: Ints) -> Ints {
        from_fn(|i| if test[i] < 0 { a[i] } else { b[i] }),
        v3.avx._mm256_blendv_ps(cast(b), cast(a), cast(test))
    }
    /// A bit for each lane that is negative.
    fn signs(a: Ints) -> u8 {
        (0..LANES).map(|i| u8::from(a[i] < 0) << i).sum(),
        v3.avx._mm256_movemask_ps(cast(a)) as u8
    }
    /// Fills each lane from the one that `from` names.
    fn pick(a: Ints, from: Ints) -> Ints {
        from_fn(|i| a[from[i] as usize % LANES]),
        v3.avx2._mm256_permutevar8x32_epi32(cast(a), cast(from))
    }
    /// Multiplies whole numbers by a fraction, and rounds toward zero.
    fn scale(a: Ints, factor: f32) -> Ints {
        from_fn(|i| (a[i] as f32 * factor) as i32),
        v3.avx._mm256_cvttps_epi32(
            v3.avx._mm256_mul_ps(v3.avx._mm256_cvtepi32_ps(cast(a)), cast([factor; LANES])),
        )
    }
    fn transposed(rows: [Ints; LANES]) -> [Ints; LANES] {
        from_fn(|i| from_fn(|j| rows[j][i])),
        transposed_in_avx2(v3, cast(rows))
    }
}

/// Interleaves rows twice within each half of a register, and then exchanges the halves.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn transposed_in_avx2(
    v3: pulp::x86::V3,
    mut rows: [std::arch::x86_64::__m256i; LANES],
) -> [std::arch::x86_64::__m256i; LANES] {
    for _ in 0..2 {
        let before = rows;
        for (from, to) in [(0, 0), (1, 2), (4, 4), (5, 6)] {
            rows[to] = v3.avx2._mm256_unpacklo_epi32(before[from], before[from + 2]);
            rows[to + 1] = v3.avx2._mm256_unpackhi_epi32(before[from], before[from + 2]);
        }
    }
    for low in 0..4 {
        let (a, b) = (rows[low], rows[low + 4]);
        rows[low] = v3.avx2._mm256_permute2x128_si256::<0x20>(a, b);
        rows[low + 4] = v3.avx2._mm256_permute2x128_si256::<0x31>(a, b);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_core::testing::seeded;
    use proptest::prelude::*;

    /// Every operation, on some rows of numbers.
    struct Everything([Ints; LANES], u32);

    impl Kernel for Everything {
        type Output = (Vec<Ints>, [Floats; 3], u8);

        fn run(self, lanes: impl Lanes) -> Self::Output {
            let Self(rows @ [a, b, c, ..], bits) = self;
            let few = lanes.and(c, [1; LANES]);
            let mut ints = lanes.transposed(rows).to_vec();
            ints.extend([lanes.add(a, b), lanes.sub(a, b), lanes.min(a, b), lanes.max(a, b)]);
            ints.extend([few, lanes.or(a, b), lanes.xor(a, b), lanes.is_zero(few)]);
            ints.extend([lanes.up(a, bits), lanes.down(a, bits), lanes.scale(a, 0.3)]);
            ints.extend([lanes.less(a, b), lanes.select(a, b, c), lanes.pick(a, b)]);
            // Small whole numbers are exact, however they are rounded.
            let [x, y, z] = [a, b, c].map(|row| row.map(|it| (it % 1000) as f32));
            (ints, [lanes.plus(x, y), lanes.times(x, y), lanes.times_plus(x, y, z)], lanes.signs(a))
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_best_lanes_agree_with_plain_loops(rows: [Ints; LANES], bits in 0..=32_u32) {
            prop_assert_eq!(dispatch(Everything(rows, bits)), Everything(rows, bits).run(Portable));
        }
    }
}
