//! The extra states of Generations rules, on bit planes laid out as in a pattern.

use super::Simd;

/// Picks out the cells in state 1, the only ones that count as neighbours.
#[inline(always)]
pub fn living<S: Simd, const ROWS: usize>(
    simd: S,
    planes: &[[S::Vector; ROWS]],
    row: usize,
) -> S::Vector {
    let mut living = planes[0][row];
    for plane in &planes[1..] {
        living = simd.and_not(living, plane[row]);
    }
    living
}

/// Advances one row, given the cells that the two-state rule would have alive.
#[inline(always)]
pub fn advance<S: Simd, const ROWS: usize>(
    simd: S,
    states: u16,
    planes: &mut [[S::Vector; ROWS]],
    row: usize,
    wanted: S::Vector,
) {
    let (occupied, ages) = planes.split_at_mut(1);
    let mut alive = wanted;
    let mut oldest = simd.splat(u64::MAX);
    for (bit, plane) in ages.iter().enumerate() {
        alive = simd.and_not(alive, plane[row]);
        // Ages stop at the last one, so a cell that has every bit of the last age is at that age.
        if (states - 2) >> bit & 1 == 1 {
            oldest = simd.and(oldest, plane[row]);
        }
    }
    let remaining = simd.and_not(occupied[0][row], oldest);
    occupied[0][row] = simd.or(alive, remaining);
    let mut carry = simd.and_not(remaining, alive);
    for plane in ages {
        let age = simd.and(plane[row], remaining);
        plane[row] = simd.xor(age, carry);
        carry = simd.and(age, carry);
    }
}
