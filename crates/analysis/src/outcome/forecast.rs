//! The endings that the window foretells: a board's, and that of a ghost among its neighbours.

use super::solo::Solo;
use super::{Analyser, Ending};
use crate::emitter::Emitter;
use crate::objects::{ObjectKind, Tally, alone_in_plane, cells_of, listed, living, survey};
use crate::run::{Budget, Runner};
use lifeforms_core::{Cancel, Message, Point, Rect, Topology, Worded, World, grouped, message};

/// A forecast claims to have looked no further ahead than this, the last strides being too few to
/// show an ending.
const MAX_LOOK_AHEAD: u64 = 50_000;
/// With more cells than this, no reaction could be found while the pointer waits.
const MAX_REACTING_CELLS: u128 = 10_000;
/// For how long after it has settled a reaction must be the same on the grid as in the plane.
const AFTERMATH: u64 = 4;

/// What will become of a world, and exactly when. Only emitters get names.
pub fn forecast(world: &World, budget: Budget, cancel: &Cancel) -> Option<Ending> {
    let world = &living(world);
    let mut ending = Analyser::new(world, budget).ending(world, cancel);
    if let Ending::Unknown { after } = &mut ending {
        *after = world.generation().saturating_add(MAX_LOOK_AHEAD).min(*after);
    }
    let ending = breakdown(world, &ending, budget, cancel).unwrap_or(ending);
    cancel.check().ok()?;
    Some(ending)
}

/// The ending of an emitter on a grid, which is wrecked when its output comes back.
fn breakdown(world: &World, ending: &Ending, budget: Budget, cancel: &Cancel) -> Option<Ending> {
    let end = match *ending {
        Ending::DiesOut { generation } | Ending::Settles { generation, .. } => generation,
        Ending::Unknown { after } => after,
        _ => return None,
    };
    let emitter = Emitter::on_grid(world, budget, cancel)?;
    let until = end.saturating_add(emitter.identity.period);
    let after = emitter.last_working(world, until, budget, cancel)?;
    Some(Ending::BreaksDown { identity: emitter.identity, after, ending: Box::new(ending.clone()) })
}

/// What a few objects make of each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reaction {
    /// How it ends.
    pub ending: Ending,
    /// What it settles into, if it changes and the objects can be told apart.
    pub objects: Vec<Tally>,
    /// Whether the piece goes on as it would by itself. `None` if that cannot be told.
    pub piece_survives: Option<bool>,
    /// The generation at which it begins.
    start: u64,
}

/// On a grid, a ship that flies off would come round again or hit an edge. So the cells are laid
/// out in the plane, and what happens there is the answer if it happens on the grid too.
///
/// `piece` is some of the cells, with the offset at which they lie.
pub fn reaction(
    world: &World,
    piece: Option<(&Solo, Point)>,
    budget: Budget,
    cancel: &Cancel,
) -> Option<Reaction> {
    let world = &living(world);
    let start = world.generation();
    let reaction = if world.pattern().population() > MAX_REACTING_CELLS {
        let ending = Ending::Unknown { after: start };
        Reaction { ending, objects: Vec::new(), piece_survives: None, start }
    } else {
        let (mut reaction, layout) = Reaction::in_plane(world, budget, cancel)
            .unwrap_or_else(|| (Reaction::of(world, budget, cancel), world.clone()));
        reaction.piece_survives = piece.and_then(|(piece, offset)| {
            let offset = offset_in(&layout, world.topology(), piece, offset)?;
            reaction.spares(piece, offset, &layout, budget, cancel)
        });
        reaction
    };
    cancel.check().ok()?;
    Some(reaction)
}

/// Where a piece lies once a grid's cells have been laid out, unless that has cut it.
fn offset_in(layout: &World, grid: Topology, piece: &Solo, offset: Point) -> Option<Point> {
    let (width, height) = grid.size();
    let lap = |Point { x, y }| offset + Point::new(x * i64::from(width), y * i64::from(height));
    let cells = piece.phases.first()?;
    let mut offsets = std::iter::once(offset).chain(Rect::centred(3, 3).points().map(lap));
    offsets.find(|&offset| cells.iter().all(|cell| cell.is_in(layout, offset)))
}

impl Reaction {
    fn of(world: &World, budget: Budget, cancel: &Cancel) -> Self {
        let start = world.generation();
        let ending = Analyser::new(world, budget).ending(world, cancel);
        let objects = match ending {
            Ending::Settles { generation, .. } if generation > start => {
                let settled = replayer(world, budget, cancel).advance(world, generation - start);
                let found = settled.and_then(|settled| survey(&settled, cancel));
                found.filter(|it| it.active.is_empty()).map(|it| it.census())
            }
            _ => None,
        };
        Self { ending, objects: objects.unwrap_or_default(), piece_survives: None, start }
    }

    /// Whether a piece of the world that this is the reaction of survives it.
    fn spares(
        &self,
        piece: &Solo,
        offset: Point,
        world: &World,
        budget: Budget,
        cancel: &Cancel,
    ) -> Option<bool> {
        piece.period()?;
        let (steady_by, whole) = match &self.ending {
            Ending::Emits(emitter) => (emitter.steady_by, Some(&emitter.identity)),
            Ending::Settles { generation, remainder, .. } => (*generation, remainder.as_ref()),
            other => (other.lifespan(self.start)?, other.identity()),
        };
        let (age, period) = (steady_by - self.start, whole.map_or(1, |whole| whole.period));
        let mut simulation = budget.simulation(world);
        let steady = simulation.run_for(age, cancel).ok()?;
        Some(piece.survives_in(&steady, period, age, |it| it + offset, &mut simulation, cancel))
    }

    /// The reaction of a grid's cells in the plane, if the grid has the same, and how they lie there.
    fn in_plane(world: &World, budget: Budget, cancel: &Cancel) -> Option<(Self, World)> {
        if world.topology().is_infinite() {
            return None;
        }
        let as_they_lie = world.with_topology(Topology::INFINITE);
        let mut layouts = vec![alone_in_plane(world, cells_of(world.pattern()))];
        if layouts[0] != as_they_lie {
            // Ships that are closest across a seam may yet be heading for the middle.
            layouts.push(as_they_lie);
        }
        let mut without_meeting = None;
        for layout in layouts {
            let reaction = Self::of(&layout, budget, cancel);
            if matches!(reaction.ending, Ending::Unknown { .. }) {
                break;
            }
            let start = reaction.start;
            let length = reaction.ending.lifespan(start).map_or(0, |end| end - start) + AFTERMATH;
            if stays_alike(world, &layout, length, &mut replayer(world, budget, cancel)) {
                if !reaction.has_free_ships() {
                    return Some((reaction, layout));
                }
                without_meeting = Some((reaction, layout));
            }
        }
        without_meeting
    }

    /// Whether there are ships, and they hit nothing.
    fn has_free_ships(&self) -> bool {
        match &self.ending {
            Ending::Repeats(whole) => whole.is_moving(),
            Ending::Settles { generation, escaping, .. } => {
                *generation == self.start && !escaping.is_empty()
            }
            _ => false,
        }
    }
}

/// For running a reaction again, perhaps in two worlds.
fn replayer<'a>(world: &World, budget: Budget, cancel: &'a Cancel) -> Runner<'a> {
    Runner::new(world, budget.with_work(budget.work.saturating_mul(2)), cancel)
}

/// Whether cells on a grid and their layout in the plane are the same so many generations on.
fn stays_alike(world: &World, layout: &World, generations: u64, runner: &mut Runner) -> bool {
    let Some(on_grid) = runner.advance(world, generations) else { return false };
    let Some(in_plane) = runner.advance(layout, generations) else { return false };
    in_plane.pattern().population() == on_grid.pattern().population()
        && cells_of(in_plane.pattern()).iter().all(|cell| cell.is_in(&on_grid, Point::default()))
}

impl Worded for Reaction {
    fn message(&self) -> Message {
        let is_uneventful = self.ending.lifespan(self.start) == Some(self.start);
        match self.piece_survives {
            _ if is_uneventful || matches!(self.ending, Ending::DiesOut { .. }) => {
                self.ending_words()
            }
            Some(true) => message!("{0}; the piece survives", self.ending_words()),
            Some(false) => message!("{0}; the piece does not survive", self.ending_words()),
            None => self.ending_words(),
        }
    }
}

impl Reaction {
    fn ending_words(&self) -> Message {
        let remainder = match &self.ending {
            Ending::Repeats(whole) => Some(whole),
            Ending::Settles { remainder, .. } => remainder.as_ref(),
            _ => None,
        };
        let oscillator = remainder.filter(|it| it.kind == ObjectKind::Oscillator);
        let with_period = |words: Message| match oscillator {
            Some(oscillator) => message!("{0} (period {1})", words, grouped(oscillator.period)),
            None => words,
        };
        if let Some(emitter) = self.ending.identity().filter(|it| !it.output.is_empty()) {
            return emitter.summary();
        }
        match self.ending {
            Ending::DiesOut { generation } => {
                message!("dies out at generation {0}", grouped(generation))
            }
            Ending::Settles { generation, .. } if !self.objects.is_empty() => {
                let objects = with_period(listed(&self.objects));
                message!("gives {0}, at generation {1}", objects, grouped(generation))
            }
            Ending::Settles { generation, .. } if generation > self.start => {
                with_period(message!("settles at generation {0}", grouped(generation)))
            }
            Ending::Unknown { after } if after > self.start => message!("has no end in sight"),
            Ending::Unknown { .. } => message!("is too large to foresee"),
            _ if self.has_free_ships() => message!("nothing meets"),
            _ => with_period(message!("stays as it is")),
        }
    }
}
