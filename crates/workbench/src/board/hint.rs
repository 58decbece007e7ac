//! A word for the beginner whose drawing has just vanished.

use crate::Notice;
use crate::history::{History, Origin};
use lifeforms_core::{Pattern, Rect, Simulation, Topology, World};

/// A drawing that is gone by this generation has died at once.
const AT_ONCE: u64 = 3;

/// The hint, if the board was alive as `before`, and is a drawing that has now died at once.
pub fn for_quick_death(before: &World, history: &History) -> Option<Notice> {
    let now = history.world();
    if !now.pattern().is_empty() || before.pattern().is_empty() || now.generation() > AT_ONCE {
        return None;
    }
    if history.timeline().start().origin != Origin::Drawn || now.generation() < before.generation()
    {
        return None;
    }
    let row =
        World::new(&Pattern::filled(Rect::centred(3, 1)), now.rule().clone(), Topology::CLASSIC);
    let mut simulation = Simulation::new(row);
    let would_row_live =
        simulation.advance(2 * AT_ONCE).is_ok() && !simulation.world().pattern().is_empty();
    Some(Notice::DiedAtOnce { would_row_live })
}
