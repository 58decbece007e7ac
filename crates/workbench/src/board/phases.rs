//! Runs some cells by themselves, a generation forward or back, as if nothing else were there.

use super::ReshapeError;
use lifeforms_analysis::{self as analysis, shift_between, simulation_of};
use lifeforms_core::engine::Simulation;
use lifeforms_core::job::Cancel;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::world::World;

/// This is done while the user waits, so both the cells and the search for a period are limited.
pub const MAX_ADVANCED_CELLS: u128 = 1_000_000;
const MAX_CELLS_STEPPED: u128 = 5_000_000;
const LONGEST_PERIOD: u128 = 4096;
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
            let later =
                step(&mut simulation_of(world), world).ok_or(ReshapeError::TooManyToAdvance)?;
            Ok(later.pattern().clone())
        }
        Direction::Back => {
            earlier_phase(world).or_else(|| earlier_objects(world)).ok_or(ReshapeError::NoKnownPast)
        }
    }
}

fn step(simulation: &mut Simulation, start: &World) -> Option<World> {
    simulation.run_for(start.rule().definition().period(), &Cancel::never()).ok()
}

/// The last phase before a world comes round, moved back by as far as it goes in a period.
fn earlier_phase(world: &World) -> Option<Pattern> {
    let mut simulation = simulation_of(world);
    let mut before = world.clone();
    let mut cells_stepped = 0;
    for _ in 0..LONGEST_PERIOD {
        let next = step(&mut simulation, world)?;
        if let Some(shift) = shift_between(world, &next) {
            return Some(before.pattern().translated(-shift));
        }
        cells_stepped +=
            next.pattern().population() * u128::from(world.rule().definition().range());
        if cells_stepped > MAX_CELLS_STEPPED || next.pattern().is_empty() {
            break;
        }
        before = next;
    }
    None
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
        earlier = earlier.overlaid(&earlier_phase(&alone)?);
    }
    let earlier = world.with_pattern(&earlier);
    let leads_here = step(&mut simulation_of(&earlier), world)?.pattern() == world.pattern();
    leads_here.then_some(earlier.pattern().clone())
}
