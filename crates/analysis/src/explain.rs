//! Which cells are about to change.

use crate::differing_cells;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::world::World;

/// The cells that Explain marks.
pub struct Changes {
    /// Those that come alive. In a game without life, those that take another state than empty.
    pub born: Pattern,
    /// Those that die. In a game without life, those that become empty.
    pub dying: Pattern,
}

pub fn changes(now: &World, next: &World) -> Changes {
    if now.rule().has_life() {
        let [now, next] = [now, next].map(World::living_cells);
        Changes { born: next.without(&now), dying: now.without(&next) }
    } else {
        let changed = differing_cells(now.pattern(), next.pattern());
        Changes { born: changed.within(next.pattern()), dying: changed.without(next.pattern()) }
    }
}
