//! Why a cell is about to do what it does.

use super::stepper::neighbour_mask;
use crate::geometry::{Point, Rect};
use crate::rule::Table;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Born,
    StaysDead,
    Survives,
    /// Fewer neighbours than any cell survives with. Under Generations, to die is to start fading.
    DiesLonely,
    /// More neighbours than any cell survives with.
    DiesCrowded,
    /// Neither too few nor too many: a gap in the list, the wrong arrangement, or no survival at all.
    Dies,
    Fades,
}

/// Under B0 this is about the cells as they are shown: their difference from the background.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub state: u8,
    pub living_neighbours: u32,
    /// The cells that count. On a tiny round world one may be here, and count, more than once.
    pub neighbours: Vec<Point>,
    pub fate: Fate,
}

pub fn explain(world: &World, point: Point) -> Explanation {
    let (mask, table) = (neighbour_mask(world.rule), world.rule.stored_table(world.generation));
    let (mut neighbours, mut square) = (Vec::new(), 0);
    let is_on_grid = world.topology.area().contains(point);
    for offset in
        Rect::centred(3, 3).points().filter(|&p| is_on_grid && Table::weight(p) & mask != 0)
    {
        if let Some(neighbour) = world.topology.resolve(point + offset) {
            neighbours.push(neighbour);
            square |= Table::weight(offset) * usize::from(world.pattern.state(neighbour) == 1);
        }
    }
    let (state, living_neighbours) = (world.pattern.state(point), square.count_ones());
    let survives = |square: usize| table.get(square | Table::CENTRE);
    let survivable = || (0..Table::SIZE).filter(|&s| survives(s)).map(|s| (s & mask).count_ones());
    let fate = match state {
        0 if table.get(square) => Fate::Born,
        0 => Fate::StaysDead,
        1 if survives(square) => Fate::Survives,
        1 if survivable().min().is_some_and(|least| living_neighbours < least) => Fate::DiesLonely,
        1 if survivable().max().is_some_and(|most| living_neighbours > most) => Fate::DiesCrowded,
        1 => Fate::Dies,
        _ => Fate::Fades,
    };
    Explanation { state, living_neighbours, neighbours, fate }
}
