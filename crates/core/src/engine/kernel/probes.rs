//! The 21 states of Investigator rules, on bit planes. `rule::history::investigator` says the same
//! cell by cell.

use super::Simd;
use super::planes::Sheet;
use super::states::{Cells, is_empty, spread};
use crate::rule::life::Neighbourhood;
use std::ops::Range;

/// Whether any cell is in a state from 2 up.
#[inline(always)]
pub fn has_any<S: Simd, const N: usize>(
    simd: S,
    planes: &[[S::Vector; N]],
    rows: Range<usize>,
) -> bool {
    let mut found = simd.splat(0);
    for plane in &planes[1..] {
        for &cells in &plane[rows.clone()] {
            found = simd.or(found, cells);
        }
    }
    !is_empty::<S>(found)
}

/// Picks out the cells that count as alive to an empty cell, and those that do to a living one.
#[inline(never)]
pub fn find_living<S: Simd, const N: usize>(
    simd: S,
    planes: &[[S::Vector; N]],
    rows: Range<usize>,
    [to_the_dead, to_the_living]: &mut [[S::Vector; N]; 2],
) {
    simd.enter(
        #[inline(always)]
        || {
            for row in rows {
                let cells = Cells::load(simd, planes, row);
                let to_all = simd.or(cells.in_any([1, 2, 4, 6, 8]), cells.in_any([10, 12, 15, 16]));
                to_the_dead[row] = simd.or(to_all, cells.in_any([17, 19]));
                to_the_living[row] = simd.or(to_all, cells.in_any([18, 20]));
            }
        },
    );
}

/// Advances the planes, given what the base rule makes of the two answers of `find_living`.
#[inline(never)]
pub fn advance<S: Simd, const N: usize>(
    simd: S,
    sheet: impl Sheet<S, N>,
    neighbourhood: Neighbourhood,
    planes: &mut [[S::Vector; N]],
    [born, surviving]: &[[S::Vector; N]; 2],
) {
    simd.enter(
        #[inline(always)]
        || {
            let mut beside = [[simd.splat(0); N]; 4];
            for row in sheet.seen() {
                let cells = Cells::load(simd, planes, row);
                beside[0][row] = cells.in_any([2, 3, 6, 7, 14, 16]);
                beside[1][row] = cells.in_any([8, 9, 12, 13, 14]);
                beside[2][row] = cells.in_any([15, 16]);
                beside[3][row] = cells.in_state(1);
            }
            spread(simd, sheet, neighbourhood, &mut beside);
            let [by_killer, by_breeder, by_barrier, by_life] = &beside;
            for row in sheet.wanted() {
                let now = Cells::load(simd, planes, row);
                let mut next = now;
                let stays = simd.and_not(surviving[row], by_killer[row]);
                next.set(simd.and_not(now.in_state(1), stays), 0);
                let is_barred = simd.and_not(by_barrier[row], by_life[row]);
                let wanted = simd.or(by_breeder[row], simd.and_not(born[row], is_barred));
                next.set(simd.and_not(wanted, now.planes[0]), 1);
                for blinking in [6, 10, 12, 19] {
                    next.set(now.in_state(blinking), blinking + 1);
                    next.set(now.in_state(blinking + 1), blinking);
                }
                next.store(planes, row);
            }
        },
    );
}
