//! Moves a pattern on a round world off the seam.

use lifeforms_core::geometry::{Point, Rect};
use lifeforms_core::pattern::Builder;
use lifeforms_core::world::World;

/// More cells than this are a board full of things, not an object.
const MAX_CELLS: u128 = 100_000;

/// The world slid round so that its cells lie together in the middle, if it is a plain torus.
pub fn centred_on_torus(world: &World) -> World {
    let (pattern, topology, rule) = (world.pattern(), world.topology(), world.rule());
    let can_slide =
        topology.is_finite() && topology.is_plain_torus() && !rule.definition().depends_on_parity();
    if !can_slide || pattern.population() > MAX_CELLS {
        return world.clone();
    }
    let cells = pattern.points();
    let unfolded = topology.unfold(cells.clone());
    let (Some(before), Some(after)) = (pattern.bounds(), Rect::around(unfolded.clone())) else {
        return world.clone();
    };
    // A small gain is not worth showing things in another order than the board does.
    let slides_across = after.width + topology.area().width / 8 < before.width;
    let slides_down = after.height + topology.area().height / 8 < before.height;
    let mut builder = Builder::default();
    for (cell, moved) in cells.into_iter().zip(unfolded) {
        let x = if slides_across { moved.x } else { cell.x };
        let y = if slides_down { moved.y } else { cell.y };
        builder.add_cell(Point::new(x, y), pattern.state(cell));
    }
    world.with_pattern(&builder.finish().centred())
}
