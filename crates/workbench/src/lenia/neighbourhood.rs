//! What Explain shows of a cell.

use lifeforms_core::rule::Phase;
use lifeforms_core::{Builder, Pattern, Point, World};
use std::collections::BTreeMap;

/// The offset of each neighbour, and the cell that it is unless it lies beyond a flat edge.
fn neighbours(world: &World, cell: Point) -> impl Iterator<Item = (Point, Option<Point>)> {
    let offsets = world.rule().definition().neighbours(Phase::default());
    offsets.into_iter().map(move |offset| (offset, world.topology().resolve(cell + offset)))
}

/// A cell's neighbours, each in a state that tells its weight. `None` outside Lenia.
pub fn weights_around(world: &World, cell: Point) -> Option<Pattern> {
    let lenia = world.rule().lenia()?;
    // In a small round world, a cell can be a neighbour twice over.
    let mut weights = BTreeMap::<Point, u8>::new();
    for (offset, neighbour) in neighbours(world, cell) {
        if let Some(neighbour) = neighbour {
            let weight = weights.entry(neighbour).or_default();
            *weight = weight.saturating_add(2 * lenia.weight(offset));
        }
    }
    let mut builder = Builder::default();
    weights.into_iter().for_each(|(neighbour, weight)| builder.add_cell(neighbour, weight));
    Some(builder.finish())
}

/// Where a cell lies on the growth curve. `None` outside Lenia.
pub fn mean_around(world: &World, cell: Point) -> Option<f64> {
    let lenia = world.rule().lenia()?;
    let state = |neighbour: Option<Point>| neighbour.map_or(0, |it| world.pattern().state(it));
    let states: Vec<u8> = neighbours(world, cell).map(|(_, neighbour)| state(neighbour)).collect();
    Some(lenia.mean(world.pattern().state(cell), &states))
}
