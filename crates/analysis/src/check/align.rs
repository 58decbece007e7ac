//! Lays cells that have no position of their own over the right ones.

use lifeforms_core::{Pattern, Point, Rect};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Larger patterns are aligned by their corners alone.
const MAX_CELLS_VOTED_ON: u128 = 20_000;
const VOTERS: usize = 48;
const FINALISTS: usize = 8;

/// The move that turns some cells into the target, if they have its shape.
pub fn exactly(cells: &Pattern, target: &Pattern) -> Option<Point> {
    let (Some(from), Some(to)) = (cells.bounds(), target.bounds()) else {
        return (cells == target).then(Point::default);
    };
    let offset = to.corner() - from.corner();
    let is_same_size = from.translated(offset) == to;
    (is_same_size && cells.translated(offset) == *target).then_some(offset)
}

/// The moves that are most likely to lay some cells over a target that is much like them.
pub fn likely_moves(cells: &Pattern, target: &Pattern) -> Vec<Point> {
    let (Some(from), Some(to)) = (cells.bounds(), target.bounds()) else { return Vec::new() };
    // Where several fit equally well, the first is taken.
    let mut moves = vec![to.centre() - from.centre()];
    for y in [to.y - from.y, to.bottom() - from.bottom()] {
        for x in [to.x - from.x, to.right() - from.right()] {
            moves.push(Point::new(x, y));
        }
    }
    if cells.population().max(target.population()) <= MAX_CELLS_VOTED_ON {
        moves.extend(most_voted(&cells.points(), &target.points()));
    }
    moves.retain(|&offset| Rect::EVERYWHERE.encloses(from.translated(offset)));
    moves
}

/// A sample of the cells votes for every move that would put each on a target.
fn most_voted(cells: &[Point], targets: &[Point]) -> impl Iterator<Item = Point> {
    let mut votes = FxHashMap::<Point, u32>::default();
    for &voter in cells.iter().step_by(cells.len().div_ceil(VOTERS)) {
        for &target in targets {
            *votes.entry(target - voter).or_default() += 1;
        }
    }
    let mut ranking: Vec<_> = votes.into_iter().collect();
    ranking.sort_unstable_by_key(|&(offset, count)| (Reverse(count), offset));
    ranking.into_iter().take(FINALISTS).map(|(offset, _)| offset)
}
