//! Finds the patch of cells that a fill spreads over.

use lifeforms_core::{Point, Rect, Tiling, World};

/// A world with more cells than this is filled only within the view, which keeps a fill instant.
const MAX_CELLS: u128 = 1 << 20;

/// The cells that are joined to `start` and in its state. `None` if the patch has no end in sight.
///
/// Empty space does not leak between two cells that touch at a corner, since a slanting line is
/// such cells. For the same reason a patch of any other state does go on across a corner.
pub fn patch_around(world: &World, start: Point, visible: Rect) -> Option<Vec<Point>> {
    let whole = world.topology().area();
    let limit = if whole.area() <= MAX_CELLS { whole } else { within_reach(start, visible)? };
    let state = world.pattern().state(start);
    let tiling = world.rule().definition().tiling();
    let index_of = |cell: Point| ((cell.y - limit.y) * limit.width + cell.x - limit.x) as usize;
    let mut is_seen = vec![false; limit.area() as usize];
    is_seen[index_of(start)] = true;
    let mut patch = vec![start];
    let mut next = 0;
    while let Some(&cell) = patch.get(next) {
        next += 1;
        for &(x, y) in touching(tiling, cell, state != 0) {
            let Some(neighbour) = world.topology().resolve(cell + Point::new(x, y)) else {
                continue;
            };
            if limit.contains(neighbour) && is_seen[index_of(neighbour)] {
                continue;
            }
            if world.pattern().state(neighbour) == state {
                if !limit.contains(neighbour) {
                    return None;
                }
                is_seen[index_of(neighbour)] = true;
                patch.push(neighbour);
            }
        }
    }
    Some(patch)
}

/// The part of the view around a cell that is small enough to be filled.
fn within_reach(cell: Point, visible: Rect) -> Option<Rect> {
    let reach = MAX_CELLS.isqrt() as i64 / 2;
    Rect::square(cell, 1).grown(reach).intersection(visible).filter(|area| area.contains(cell))
}

/// Where the cells lie that share a side with one, and perhaps those that share only a corner.
fn touching(tiling: Tiling, cell: Point, with_corners: bool) -> &'static [(i64, i64)] {
    const AROUND: [(i64, i64); 8] =
        [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
    match tiling {
        Tiling::Hexagonal => &AROUND[..6],
        _ if with_corners => &AROUND,
        Tiling::Square => &AROUND[..4],
        _ if tiling.points_down(cell) => &[(1, 0), (-1, 0), (0, -1)],
        _ => &[(1, 0), (-1, 0), (0, 1)],
    }
}
