//! Agars: periodic patterns that fill a round world, and so stand for ones that fill the plane.

use lifeforms_core::geometry::{Point, Topology};
use lifeforms_core::world::World;

pub const AGAR: &str = "Agar";

/// A world is cut into at most so many patches each way, each at least so many cells wide.
const PATCHES: i64 = 4;
const LEAST_PATCH: i64 = 8;

/// Whether cells lie all over a world whose edges are joined.
pub fn fills_world(topology: Topology, cells: impl IntoIterator<Item = Point>) -> bool {
    if !topology.wraps() || !topology.is_finite() {
        return false;
    }
    let area = topology.area();
    let columns = (area.width / LEAST_PATCH).clamp(1, PATCHES);
    let rows = (area.height / LEAST_PATCH).clamp(1, PATCHES);
    let mut has_cells = vec![false; (columns * rows) as usize];
    for cell in cells {
        let Point { x, y } = cell - area.corner();
        has_cells[(y * rows / area.height * columns + x * columns / area.width) as usize] = true;
    }
    !has_cells.contains(&false)
}

/// Whether a round world is filled with copies of one tile, both across and down.
pub fn is_tiled(world: &World) -> bool {
    if !world.topology().is_plain_torus() || !world.topology().is_finite() {
        return false;
    }
    let area = world.topology().area();
    let repeats_after = |shift: Point| {
        let moved = world.pattern().translated(shift).cropped(area);
        moved == world.pattern().cropped(area.translated(shift))
    };
    let tile_sides = |side: i64| (1..=side / 2).rev().filter(move |tile| side % tile == 0);
    tile_sides(area.width).any(|width| repeats_after(Point::new(width, 0)))
        && tile_sides(area.height).any(|height| repeats_after(Point::new(0, height)))
}
