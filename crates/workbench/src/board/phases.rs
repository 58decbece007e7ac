//! Runs some cells by themselves, a generation forward or back, as if nothing else were there.

use super::ReshapeError;
use lifeforms_analysis::{self as analysis, previous_phase};
use lifeforms_core::{Cancel, Choice, DEFAULT_MEMORY_MB, Options, Pattern, Simulation, World};

/// This is done while the user waits, so the cells are limited.
pub const MAX_ADVANCED_CELLS: u128 = 1_000_000;
/// Telling objects apart costs more for each cell than stepping does.
const MAX_CELLS_SEPARATED: u128 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// The cells one step on or back.
///
/// A step is the rule's whole period, so that the cells are still in time with the board's.
pub fn stepped(world: &World, direction: Direction) -> Result<Pattern, ReshapeError> {
    if world.pattern().population() > MAX_ADVANCED_CELLS {
        return Err(ReshapeError::TooManyToAdvance);
    }
    match direction {
        Direction::Forward => {
            let later = step(world).ok_or(ReshapeError::TooManyToAdvance)?;
            Ok(later.pattern().clone())
        }
        Direction::Back => previous_phase(world)
            .or_else(|| earlier_objects(world))
            .ok_or(ReshapeError::NoKnownPast),
    }
}

fn step(world: &World) -> Option<World> {
    let options = Options::background(Choice::Direct, DEFAULT_MEMORY_MB);
    let period = world.rule().definition().period();
    Simulation::with_options(world.clone(), options).run_for(period, &Cancel::never()).ok()
}

/// Each object taken back by itself, as for gliders on their way to meet, if that leads here.
fn earlier_objects(world: &World) -> Option<Pattern> {
    if world.pattern().population() > MAX_CELLS_SEPARATED {
        return None;
    }
    let mut earlier = Pattern::default();
    for object in analysis::survey(world, &Cancel::never())?.objects {
        let cells = world.pattern().within(&object.cells.into_iter().collect());
        let alone = world.in_plane().with_pattern(&cells);
        earlier = earlier.overlaid(&previous_phase(&alone)?);
    }
    let earlier = world.with_pattern(&earlier);
    let leads_here = step(&earlier)?.pattern() == world.pattern();
    leads_here.then_some(earlier.pattern().clone())
}
