//! Why a cell is about to do what it does.

use crate::geometry::Point;
use crate::message::Message;
use crate::world::World;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The cells that count. On a tiny round world one may be here, and count, more than once.
    pub neighbours: Vec<Point>,
    /// Such as "3 living neighbours: a cell is born".
    pub fate: Message,
}

pub fn explain(world: &World, point: Point) -> Explanation {
    let definition = world.rule.definition();
    let phase = world.rule.phase_at(point, world.generation);
    let is_on_grid = world.topology.area().contains(point);
    let cell_at = |offset| if is_on_grid { world.topology.resolve(point + offset) } else { None };
    let cells: Vec<Option<Point>> = definition.neighbours(phase).into_iter().map(cell_at).collect();
    let states: Vec<u8> =
        cells.iter().map(|cell| cell.map_or(0, |cell| world.pattern.state(cell))).collect();
    Explanation {
        neighbours: cells.into_iter().flatten().collect(),
        fate: definition.describe_fate(phase, world.pattern.state(point), &states),
    }
}
