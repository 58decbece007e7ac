//! The 26 states of Super rules, on bit planes. `rule::history::marks` says the same cell by cell.

use super::Simd;
use super::planes::Sheet;
use super::states::{Cells, is_empty, spread};
use crate::rule::WALL;
use crate::rule::life::Neighbourhood;
use std::ops::Range;

/// The plane that tells a dead state from the living one below it.
const DEAD: usize = 1;
/// The planes that tell the living states apart.
const KIND: Range<usize> = 2..6;

/// Whether any cell is in a state that History lacks.
#[inline(always)]
pub fn has_any<S: Simd, const N: usize>(
    simd: S,
    planes: &[[S::Vector; N]],
    rows: Range<usize>,
) -> bool {
    let mut found = simd.splat(0);
    for row in rows {
        let [.., twos, fours, eights, sixteens] = Cells::load(simd, planes, row).planes;
        found = simd.or(simd.or(found, simd.and(twos, fours)), simd.or(eights, sixteens));
    }
    !is_empty::<S>(found)
}

/// Advances the planes, given the cells that the base rule would have alive.
#[inline(never)]
pub fn advance<S: Simd, const N: usize>(
    simd: S,
    sheet: impl Sheet<S, N>,
    neighbourhood: Neighbourhood,
    planes: &mut [[S::Vector; N]],
    wanted: &[S::Vector; N],
) {
    simd.enter(
        #[inline(always)]
        || {
            let mut beside = [[simd.splat(0); N]; INFLUENCES];
            for row in sheet.seen() {
                let influences = influences(simd, &Cells::load(simd, planes, row));
                for (plane, cells) in beside.iter_mut().zip(influences) {
                    plane[row] = cells;
                }
            }
            spread(simd, sheet, neighbourhood, &mut beside);
            for row in sheet.wanted() {
                let mut around = [simd.splat(0); INFLUENCES];
                for (cells, plane) in around.iter_mut().zip(&beside) {
                    *cells = plane[row];
                }
                next(simd, Cells::load(simd, planes, row), wanted[row], around).store(planes, row);
            }
        },
    );
}

const INFLUENCES: usize = 18;

/// The kinds of cell that matter to their neighbours, in the order in which `next` takes them.
#[inline(always)]
fn influences<S: Simd>(simd: S, cells: &Cells<S>) -> [S::Vector; INFLUENCES] {
    let alive = simd.and_not(cells.planes[0], cells.planes[DEAD]);
    let [.., twos, fours, eights, sixteens] = cells.planes;
    // The living states from 9 up are passed on.
    let heritable = simd.and(alive, simd.or(eights, sixteens));
    [
        cells.in_state(WALL),
        simd.or(alive, cells.in_state(14)),
        cells.in_state(18),
        cells.in_state(20),
        cells.in_state(22),
        cells.in_any([1, 5]),
        cells.in_state(3),
        cells.in_state(7),
        cells.in_any([9, 11]),
        heritable,
        simd.and(heritable, twos),
        simd.and(heritable, fours),
        simd.and(heritable, eights),
        simd.and(heritable, sixteens),
        simd.and_not(heritable, twos),
        simd.and_not(heritable, fours),
        simd.and_not(heritable, eights),
        simd.and_not(heritable, sixteens),
    ]
}

#[inline(always)]
fn next<S: Simd>(
    simd: S,
    now: Cells<S>,
    wanted: S::Vector,
    beside: [S::Vector; INFLUENCES],
) -> Cells<S> {
    let [by_wall, by_life_or_14, by_18, by_20, by_22, parents @ ..] = beside;
    let [occupied, is_dead, _, fours, eights, sixteens] = now.planes;
    let alive = simd.and_not(occupied, is_dead);
    let from_13 = simd.or(sixteens, simd.and(fours, eights));
    let mut next = now;

    let dying = simd.and_not(alive, simd.and_not(wanted, by_wall));
    next.planes[DEAD] = simd.or(is_dead, dying);
    next.set(simd.and(dying, now.in_state(5)), 4);
    let wiped = simd.and(by_wall, simd.or(from_13, now.in_any([7, 8])));
    next.set(simd.or(wiped, simd.and(dying, from_13)), 0);

    let settled = simd.or(simd.or(alive, wiped), now.in_state(WALL));
    let born = simd.and_not(wanted, settled);
    let marked = now.in_any([4, 8]);
    next.planes[DEAD] = simd.and_not(next.planes[DEAD], simd.and(born, marked));
    inherit(simd, &mut next, simd.and_not(born, marked), parents);

    let acted_on = simd.or(settled, wanted);
    next.set(simd.and_not(now.in_state(14), acted_on), 0);
    next.set(simd.and_not(simd.and(now.in_state(16), by_life_or_14), acted_on), 14);
    next.set(simd.and_not(simd.and(now.in_state(18), by_22), acted_on), 22);
    next.set(simd.and_not(simd.and(now.in_state(20), by_18), acted_on), 18);
    next.set(simd.and_not(simd.and(now.in_state(22), by_20), acted_on), 20);
    let is_uncovered = simd.or(by_life_or_14, by_18);
    next.set(simd.and_not(simd.and(now.in_state(24), is_uncovered), acted_on), 18);
    next
}

/// Gives newborn cells the states that their parents pass on.
#[inline(always)]
fn inherit<S: Simd>(simd: S, next: &mut Cells<S>, born: S::Vector, parents: [S::Vector; 13]) {
    let [by_1_or_5, by_3, by_7, by_9_or_11, by_heritable, bits @ ..] = parents;
    let (ones, zeros) = bits.split_at(KIND.len());
    let mut is_mixed = simd.or(by_1_or_5, simd.select(by_9_or_11, by_3, by_7));
    for (&one, &zero) in ones.iter().zip(zeros) {
        is_mixed = simd.or(is_mixed, simd.and(one, zero));
    }
    let heirs = simd.and_not(simd.and(born, by_heritable), is_mixed);
    let leave_a_trail = simd.or(by_1_or_5, simd.or(by_3, by_9_or_11));
    next.set(born, 1);
    next.set(simd.and_not(born, simd.or(heirs, leave_a_trail)), 13);
    for (plane, &one) in next.planes[KIND].iter_mut().zip(ones) {
        *plane = simd.or(*plane, simd.and(heirs, one));
    }
}
