//! The extra states of History rules, on bit planes laid out as in a pattern.
//!
//! The first plane has every cell that is not empty, and the other three spell its state less one:
//!
//! | State | `DEAD` | `MARKED` | `SPECIAL` |
//! |---|---|---|---|
//! | 1 alive, 2 once alive | 0, 1 | 0 | 0 |
//! | 3 and 4, marked | 0, 1 | 1 | 0 |
//! | 5 alive from the start, 6 wall | 0, 1 | 0 | 1 |

use super::Simd;

const OCCUPIED: usize = 0;
const DEAD: usize = 1;
const MARKED: usize = 2;
const SPECIAL: usize = 3;

#[inline(always)]
pub fn living<S: Simd, const ROWS: usize>(
    simd: S,
    planes: &[[S::Vector; ROWS]],
    row: usize,
) -> S::Vector {
    simd.and_not(planes[OCCUPIED][row], planes[DEAD][row])
}

#[inline(always)]
pub fn walls<S: Simd, const ROWS: usize>(
    simd: S,
    planes: &[[S::Vector; ROWS]],
    row: usize,
) -> S::Vector {
    simd.and(planes[SPECIAL][row], planes[DEAD][row])
}

/// Advances one row, given the cells that the base rule would have alive and those beside a wall.
#[inline(always)]
pub fn advance<S: Simd, const ROWS: usize>(
    simd: S,
    planes: &mut [[S::Vector; ROWS]],
    row: usize,
    wanted: S::Vector,
    beside_wall: S::Vector,
) {
    let was_alive = living(simd, planes, row);
    let barred = simd.select(was_alive, beside_wall, planes[SPECIAL][row]);
    let alive = simd.and_not(wanted, barred);
    // A cell that was alive from the start becomes a marked one when it dies.
    let newly_marked = simd.and_not(simd.and(planes[SPECIAL][row], was_alive), alive);
    planes[OCCUPIED][row] = simd.or(planes[OCCUPIED][row], alive);
    planes[DEAD][row] = simd.and_not(planes[OCCUPIED][row], alive);
    planes[MARKED][row] = simd.or(planes[MARKED][row], newly_marked);
    planes[SPECIAL][row] = simd.xor(planes[SPECIAL][row], newly_marked);
}
