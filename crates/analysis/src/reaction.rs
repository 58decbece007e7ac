//! What a few objects make of each other, found quickly enough to follow the pointer.
//!
//! On a grid, a ship that flies off would come round again or hit an edge. So the cells are laid
//! out in the plane, and what happens there is the answer if it happens on the grid too.

use crate::cell::{cells_of, pattern_of, unfolded};
use crate::forecast::{Forecast, forecast_within};
use crate::identity::Identity;
use crate::living::living;
use crate::runner::Runner;
use crate::settle::Limits;
use crate::survey::survey;
use crate::tally::Tally;
use crate::words::listed;
use lifeforms_core::geometry::{Point, Topology};
use lifeforms_core::job::Cancel;
use lifeforms_core::message::{Message, Worded, message};
use lifeforms_core::number::grouped;
use lifeforms_core::world::World;

const LIMITS: Limits =
    Limits { generations: 2_400, nodes: 1_000, tracked: 30_000, work: 3_000_000 };
/// With more cells than this, nothing can be found within the limits.
const MAX_CELLS: u128 = 10_000;
/// For how long after it has settled a reaction must be the same on the grid as in the plane.
const AFTERMATH: u64 = 4;

/// Every generation here is on the world's own count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// There are only still lifes and oscillators, if anything.
    Stays,
    /// There are ships, and they hit nothing.
    NothingMeets,
    DiesOut {
        generation: u64,
    },
    /// From `generation` on there are these objects. None are listed if they cannot be told apart.
    Gives {
        objects: Vec<Tally>,
        generation: u64,
    },
    /// It is a gun, a rake or a puffer, or turns into one.
    Emits(Identity),
    /// No ending was seen up to generation `after`. It is `None` if there are too many cells.
    Unknown {
        after: Option<u64>,
    },
}

impl Worded for Reaction {
    fn message(&self) -> Message {
        match *self {
            Self::Stays => message!("stays as it is"),
            Self::NothingMeets => message!("nothing meets"),
            Self::DiesOut { generation } => {
                message!("dies out at generation {0}", grouped(generation))
            }
            Self::Gives { ref objects, generation } if objects.is_empty() => {
                message!("settles at generation {0}", grouped(generation))
            }
            Self::Gives { ref objects, generation } => {
                message!("gives {0}, at generation {1}", listed(objects), grouped(generation))
            }
            Self::Emits(ref identity) => message!("gives: {0}", identity.summary()),
            Self::Unknown { after: Some(after) } => {
                message!("has no known ending by generation {0}", grouped(after))
            }
            Self::Unknown { after: None } => message!("is too large to foresee"),
        }
    }
}

pub fn reaction(world: &World, cancel: &Cancel) -> Option<Reaction> {
    let world = &living(world);
    let reaction = if world.pattern().population() > MAX_CELLS {
        Some(Reaction::Unknown { after: None })
    } else if world.topology().is_infinite() {
        in_own_world(world, cancel)
    } else {
        on_grid(world, cancel)
    };
    cancel.check().ok()?;
    reaction
}

fn on_grid(world: &World, cancel: &Cancel) -> Option<Reaction> {
    let as_they_lie = world.with_topology(Topology::INFINITE);
    let closest = pattern_of(&unfolded(world.topology(), cells_of(world.pattern())));
    let mut layouts = vec![as_they_lie.with_pattern(&closest)];
    if closest != *as_they_lie.pattern() {
        // Ships that are closest across a seam may yet be heading for the middle.
        layouts.push(as_they_lie);
    }
    let mut without_meeting = None;
    for layout in layouts {
        let reaction = in_own_world(&layout, cancel)?;
        let end = match reaction {
            Reaction::DiesOut { generation } | Reaction::Gives { generation, .. } => generation,
            Reaction::Unknown { .. } => break,
            _ => world.generation(),
        };
        if !stays_alike(world, &layout, end - world.generation() + AFTERMATH, cancel) {
            continue;
        }
        if reaction != Reaction::NothingMeets {
            return Some(reaction);
        }
        without_meeting = Some(reaction);
    }
    without_meeting.or_else(|| in_own_world(world, cancel))
}

/// Whether cells on a grid and their layout in the plane are the same so many generations on.
fn stays_alike(world: &World, layout: &World, generations: u64, cancel: &Cancel) -> bool {
    let mut runner = Runner::new(world, 2 * LIMITS.work, cancel);
    let Some(on_grid) = runner.advance(world, generations) else { return false };
    let Some(in_plane) = runner.advance(layout, generations) else { return false };
    in_plane.pattern().population() == on_grid.pattern().population()
        && cells_of(in_plane.pattern()).iter().all(|cell| cell.is_in(&on_grid, Point::default()))
}

fn in_own_world(world: &World, cancel: &Cancel) -> Option<Reaction> {
    Some(match forecast_within(world, LIMITS, cancel)? {
        Forecast::Repeats { displacement, .. } if displacement != Point::default() => {
            Reaction::NothingMeets
        }
        Forecast::Empty | Forecast::Repeats { .. } => Reaction::Stays,
        Forecast::DiesOut { generation } => Reaction::DiesOut { generation },
        Forecast::Settles { generation, escaping, .. } if generation == world.generation() => {
            if escaping.is_empty() {
                Reaction::Stays
            } else {
                Reaction::NothingMeets
            }
        }
        Forecast::Settles { generation, .. } => {
            let objects = objects_at(world, generation, cancel).unwrap_or_default();
            Reaction::Gives { objects, generation }
        }
        Forecast::Emits { identity, .. } | Forecast::BreaksDown { identity, .. } => {
            Reaction::Emits(identity)
        }
        Forecast::Unknown { after } if after == world.generation() => {
            Reaction::Unknown { after: None }
        }
        Forecast::Unknown { after } => Reaction::Unknown { after: Some(after) },
    })
}

/// The objects at a generation, if they are all that there is.
fn objects_at(world: &World, generation: u64, cancel: &Cancel) -> Option<Vec<Tally>> {
    let mut runner = Runner::new(world, 2 * LIMITS.work, cancel);
    let survey = survey(&runner.advance(world, generation - world.generation())?, cancel)?;
    survey.active.is_empty().then(|| survey.census())
}
