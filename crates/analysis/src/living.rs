//! Looks past the marks of History and Super, which record what has happened and change nothing.

use lifeforms_core::rule::WALL;
use lifeforms_core::world::World;

/// The living cells under their base rule, if there are marks and none is a wall. Otherwise a copy.
pub fn living(world: &World) -> World {
    let cells_below = |state: u8| world.pattern().limited_to(state.into()).population();
    if !world.rule().has_marks() || cells_below(WALL + 1) > cells_below(WALL) {
        return world.clone();
    }
    world.without_marks()
}
