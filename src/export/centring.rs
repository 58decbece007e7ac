//! Moves a pattern on a round world off the seam.

use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::world::World;

/// How many places along each axis are tried for a new seam.
const CUTS: i64 = 16;
/// More cells than this are a board full of things, not an object.
const MOST_CELLS: u128 = 100_000;

/// The world slid round so that its cells lie together in the middle, if it is a plain torus.
pub fn slid_clear(world: &World) -> World {
    let topology = world.topology;
    let is_plain_torus = topology.is_finite() && topology.is_plain_torus();
    if !is_plain_torus || world.pattern.population() > MOST_CELLS {
        return world.clone();
    }
    let area = topology.area();
    let across = tightest(&world.pattern, area, Point::new(1, 0)).centred();
    world.with_pattern(&tightest(&across, area, Point::new(0, 1)).centred())
}

/// The cells before the best cut along an axis, carried a lap onward.
///
/// A small gain is not worth showing things in another order than the board does.
fn tightest(pattern: &Pattern, area: Rect, axis: Point) -> Pattern {
    let length = |rect: Rect| rect.width * axis.x + rect.height * axis.y;
    let extent = |pattern: &Pattern| pattern.bounds().map_or(0, length);
    let along = |cells: i64| Point::new(axis.x * cells, axis.y * cells);
    let lap = length(area);
    let carried = (1..CUTS).map(|cut| {
        let window = area.translated(along(lap * cut / CUTS));
        pattern.cropped(window).overlaid(&pattern.translated(along(lap)).cropped(window))
    });
    let best = carried.min_by_key(extent).filter(|best| extent(best) + lap / 8 < extent(pattern));
    best.unwrap_or_else(|| pattern.clone())
}
