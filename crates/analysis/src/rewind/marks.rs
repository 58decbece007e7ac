//! What rewinding does with the marks of History and Super, in which odd states are alive.
//!
//! Marks, labels, walls and trails stay where they lie, and the living cells move over them.

use super::Part;
use crate::objects::{Cell, state_in};
use lifeforms_core::rule::WALL;
use lifeforms_core::{Builder, Pattern, Rect, World};
use rustc_hash::FxHashSet;

/// From this state on, a living cell hands its colour on to its offspring.
const FIRST_COLOUR: u8 = 9;

/// The living cells and the walls, which are all that decide what lives.
pub fn taken_off(world: &World) -> World {
    if !world.rule().has_marks() {
        return world.clone();
    }
    let below = |state: u8| world.pattern().limited_to(state.into());
    let walls = below(WALL + 1).without(&below(WALL));
    if walls.is_empty() {
        world.without_marks()
    } else {
        world.with_pattern(&world.living_cells().overlaid(&walls))
    }
}

/// A world's marks, with other cells alive. Those are what the parts were then.
pub fn put_back(world: &World, then: Pattern, parts: &[Part]) -> Pattern {
    if !world.rule().has_marks() {
        return then;
    }
    let (now, then) = (world.living_cells(), then.odd_cells());
    let (left, entered) = (now.without(&then), then.without(&now));
    let state_of = |cell: &Cell| world.pattern().state(cell.point());
    let mut builder = Builder::default();
    // Machines may share cells.
    let mut seen = FxHashSet::default();
    for part in parts {
        // A ship that has left no trail yet leaves none now. One in a trail tears no hole in it.
        let mut around =
            part.now.iter().flat_map(|it| Rect::square(it.point(), 1).grown(1).points());
        let has_trail = around.any(|point| matches!(state_in(world, point), 2 | 10 | 12));
        let least = part.now.iter().map(state_of).filter(|&state| state != WALL).min();
        let colour = least.filter(|&state| state >= FIRST_COLOUR).unwrap_or(1);
        for cell in part.now.iter().filter(|cell| left.state(cell.point()) != 0) {
            if seen.insert(cell.point()) {
                builder.add_cell(cell.point(), once_left(state_of(cell), has_trail));
            }
        }
        for cell in part.then.iter().filter(|cell| entered.state(cell.point()) != 0) {
            if seen.insert(cell.point()) {
                builder.add_cell(cell.point(), once_entered(state_of(cell), colour));
            }
        }
    }
    world.pattern().without(&left).overlaid(&builder.finish())
}

fn once_left(state: u8, has_trail: bool) -> u8 {
    match state {
        3 | 5 => 4,
        7 => 8,
        1 | 9 | 11 if has_trail => state + 1,
        _ => 0,
    }
}

fn once_entered(state: u8, colour: u8) -> u8 {
    match state {
        4 | 8 => state - 1,
        _ => colour,
    }
}
