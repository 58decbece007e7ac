//! The objects on a board as it is now.

use super::catalogue::{Catalogue, Piece};
use super::cell::{Cell, living};
use super::identity::{Identity, Tally, tally};
use super::orientation::has_apgcodes;
use super::tracker::{Decomposition, TrackLimits, track};
use lifeforms_core::{Cancel, Pattern, Point, Rect, Topology, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The limits of a quick look. An object shows itself within two periods, so they bound those too.
const MAX_GENERATIONS: u64 = 2048;
const MAX_CELLS_STEPPED: usize = 100_000;
/// However many cells that steps.
const MIN_GENERATIONS: usize = 20;

/// Whether a survey could look for objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// It looked at every cell.
    #[default]
    Whole,
    /// There are too many cells.
    TooLarge,
    /// Objects cannot be told apart under the rule.
    UnsupportedRule,
    /// The rule would do, but a History world has walls.
    Walls,
}

/// One object on a board.
#[derive(Clone, Debug)]
pub struct Object {
    /// Where its cells are on the board, which may be on both sides of a seam.
    pub cells: Vec<Point>,
    /// What it is.
    pub identity: Arc<Identity>,
    /// Reaches past the right or bottom edge if the object straddles a seam.
    bounds: Rect,
}

/// The objects on a board as it is now.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// In no set order.
    pub objects: Vec<Object>,
    /// The cells that belong to no periodic object: all of them unless the coverage is whole.
    pub active: Pattern,
    /// Whether objects could be looked for.
    pub coverage: Coverage,
    /// Whether the board is certain to be these objects and nothing else for ever.
    pub is_settled: bool,
    topology: Topology,
    /// The object that each cell is in.
    index: FxHashMap<Point, u32>,
}

/// A gun, a rake or a puffer on the board.
pub struct PlacedEmitter {
    pub identity: Arc<Identity>,
    pub cells: FxHashSet<Point>,
}

/// A quick look, for the objects that show within a few periods.
pub fn survey(world: &World, cancel: &Cancel) -> Option<Survey> {
    cancel.check().ok()?;
    let world = &living(world);
    let Some(mut catalogue) = catalogue_for(world) else {
        let has_walls = world.rule().has_marks();
        let coverage = if has_walls { Coverage::Walls } else { Coverage::UnsupportedRule };
        return Some(Survey::all_active(world, coverage));
    };
    let parts = track(&mut catalogue, world, first_look(world), cancel);
    cancel.check().ok()?;
    match parts {
        Some(parts) => Survey::of(world, &parts, &[], cancel),
        None => Some(Survey::all_active(world, Coverage::TooLarge)),
    }
}

/// `None` under a rule whose objects are not recognised.
pub fn catalogue_for(world: &World) -> Option<Catalogue> {
    Catalogue::new(world.rule()).filter(|_| has_apgcodes(world.rule()))
}

pub fn first_look(world: &World) -> TrackLimits {
    let cells = MIN_GENERATIONS.saturating_mul(world.pattern().population() as usize);
    TrackLimits::new(MAX_GENERATIONS, cells.max(MAX_CELLS_STEPPED))
}

impl Survey {
    fn all_active(world: &World, coverage: Coverage) -> Self {
        let (active, topology) = (world.pattern().clone(), world.topology());
        Self { active, coverage, topology, ..Self::default() }
    }

    /// An emitter takes the place of the objects that are wholly within it, such as a gun's blocks.
    pub(crate) fn of(
        world: &World,
        parts: &Decomposition,
        emitters: &[PlacedEmitter],
        cancel: &Cancel,
    ) -> Option<Self> {
        let topology = world.topology();
        let mut survey = Self { is_settled: parts.is_final, topology, ..Self::default() };
        let in_emitters: FxHashSet<Point> =
            emitters.iter().flat_map(|found| &found.cells).copied().collect();
        let loose = parts.loose.iter().map(|cell| cell.point());
        survey.active = loose.filter(|cell| !in_emitters.contains(cell)).collect();
        for Piece { cells, identity, bounds, .. } in parts.pieces(topology) {
            cancel.check().ok()?;
            let cells: Vec<Point> = cells.into_iter().map(Cell::point).collect();
            if !cells.iter().all(|cell| in_emitters.contains(cell)) {
                survey.add(Object { cells, identity, bounds });
            }
        }
        for PlacedEmitter { identity, cells } in emitters {
            let own = cells.iter().filter(|cell| !survey.index.contains_key(cell));
            let cells: Vec<Point> = own.copied().collect();
            if let Some(bounds) = Rect::around(topology.unfold(cells.clone())) {
                survey.add(Object { cells, identity: identity.clone(), bounds });
            }
        }
        cancel.check().ok()?;
        Some(survey)
    }

    fn add(&mut self, object: Object) {
        self.index.extend(object.cells.iter().map(|&cell| (cell, self.objects.len() as u32)));
        self.objects.push(object);
    }

    /// The object that has this cell, or else one right beside it, or else one around it.
    pub fn object_at(&self, point: Point) -> Option<&Object> {
        const NEAREST_FIRST: [(i64, i64); 9] =
            [(0, 0), (0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let area = self.topology.area();
        if !area.contains(point) || self.active.state(point) != 0 {
            return None;
        }
        let owner = |(x, y)| self.index.get(&self.topology.resolve(point + Point::new(x, y))?);
        if let Some(&index) = NEAREST_FIRST.into_iter().find_map(owner) {
            return Some(&self.objects[index as usize]);
        }
        let laps = [(0, 0), (area.width, 0), (0, area.height), (area.width, area.height)];
        let images = laps.map(|(x, y)| point + Point::new(x, y)).into_iter();
        let images: Vec<Point> =
            images.filter(|&p| self.topology.resolve(p) == Some(point)).collect();
        // An object that depends on a seam cannot be laid out flat, so it has no inside.
        let surrounds = |object: &&Object| {
            let is_flat = !object.identity.apgcode.is_empty() || !object.identity.output.is_empty();
            is_flat && images.iter().any(|&p| object.bounds.contains(p))
        };
        self.objects.iter().filter(surrounds).min_by_key(|object| object.bounds.area())
    }

    /// How many there are of each object, commonest first.
    pub fn census(&self) -> Vec<Tally> {
        tally(self.objects.iter().map(|object| &*object.identity))
    }
}
