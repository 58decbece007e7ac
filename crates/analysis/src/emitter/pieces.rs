//! Takes apart what an emitter makes, and whatever else lies around it.

use crate::catalogue::Catalogue;
use crate::cell::{Cell, cells_of, pattern_of};
use crate::cost::TRACKING_COST;
use crate::cycle::shift_between;
use crate::groups::{Groups, Label};
use crate::identity::Identity;
use crate::orbit::Motion;
use crate::runner::Runner;
use crate::tracker::{TrackLimits, track};
use lifeforms_core::geometry::{Point, Rect};
use lifeforms_core::pattern::Pattern;
use lifeforms_core::world::World;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// No world with more cells than this is taken apart.
const MAX_CELLS: u128 = 500_000;
/// How many generations are enough to recognise the commonest objects.
pub const BRIEF: u64 = 12;
/// An object within this distance of other cells may be a part of something larger.
const NEAR: i64 = 32;

/// A periodic object in the plane.
pub struct Piece {
    pub cells: Vec<Cell>,
    pub identity: Arc<Identity>,
    /// Holds it throughout a period.
    pub envelope: Rect,
}

impl Piece {
    pub fn motion(&self) -> Motion {
        Motion { period: self.identity.period, displacement: self.identity.displacement }
    }
}

/// Recognises objects: by the tracker if the rule allows, and otherwise by running each cluster.
pub struct Sorter {
    catalogue: Option<Catalogue>,
}

impl Sorter {
    pub fn new(world: &World) -> Self {
        Self { catalogue: Catalogue::new(world.rule()) }
    }

    /// The objects that show within so many generations, and the other cells in clusters.
    pub fn sort(
        &mut self,
        world: &World,
        generations: u64,
        runner: &mut Runner,
    ) -> Option<(Vec<Piece>, Vec<Vec<Cell>>)> {
        if world.pattern().population() > MAX_CELLS {
            return None;
        }
        let Some(catalogue) = &mut self.catalogue else {
            return sort_clusters(world, generations, runner);
        };
        let cells = (runner.work_left() / TRACKING_COST) as usize;
        let limits = TrackLimits { generations, cells, population: MAX_CELLS };
        let parts = track(catalogue, world, limits, runner.cancel)?;
        runner.spend(TRACKING_COST * parts.cells_stepped as u64)?;
        let mut pieces = Vec::new();
        for body in &parts.bodies {
            let envelope = body.place_rect(body.shape.orbit.envelope);
            for (part, identity) in &body.shape.parts {
                let cells = body.place(part, world.topology()).collect();
                pieces.push(Piece { cells, identity: identity.clone(), envelope });
            }
        }
        Some((pieces, clusters(&parts.loose, world)))
    }

    /// The objects of a world, if it is nothing else and they show within so many generations.
    pub fn all_objects(
        &mut self,
        world: &World,
        longest: u64,
        runner: &mut Runner,
    ) -> Option<Vec<Piece>> {
        let (common, others) = self.sort(world, BRIEF, runner)?;
        if others.is_empty() {
            return Some(common);
        }
        // The longer looks leave out streams and trails, if those are most of the cells. A few
        // distant objects are kept in, since they may be parts of a large ship.
        let mut pieces = far_from(common, others.iter().flatten());
        let far_cells: usize = pieces.iter().map(|piece| piece.cells.len()).sum();
        if 2 * far_cells as u128 <= world.pattern().population() {
            pieces.clear();
        }
        let far = pattern_of(pieces.iter().flat_map(|piece| &piece.cells));
        let near = world.with_pattern(&world.pattern().without(&far));
        let mut generations = BRIEF;
        while generations < longest {
            generations *= 3;
            let (slower, others) = self.sort(&near, generations, runner)?;
            if others.is_empty() {
                pieces.extend(slower);
                return Some(pieces);
            }
        }
        None
    }
}

/// The pieces that are not near any of some cells.
fn far_from<'a>(mut pieces: Vec<Piece>, cells: impl Iterator<Item = &'a Cell>) -> Vec<Piece> {
    let square_of = |cell: &Cell| Point::new(cell.x.div_euclid(NEAR), cell.y.div_euclid(NEAR));
    let squares: FxHashSet<Point> = cells.map(square_of).collect();
    let near: FxHashSet<Point> =
        squares.into_iter().flat_map(|square| Rect::square(square, 1).grown(1).points()).collect();
    pieces.retain(|piece| !piece.cells.iter().any(|cell| near.contains(&square_of(cell))));
    pieces
}

fn sort_clusters(
    world: &World,
    generations: u64,
    runner: &mut Runner,
) -> Option<(Vec<Piece>, Vec<Vec<Cell>>)> {
    let (mut pieces, mut others) = (Vec::new(), Vec::new());
    for cells in clusters(&cells_of(world.pattern()), world) {
        match cycle_of(&world.with_pattern(&pattern_of(&cells)), generations, runner) {
            Some((motion, envelope)) => {
                let identity = Arc::new(Identity::uncoded(world.rule(), motion));
                pieces.push(Piece { cells, identity, envelope });
            }
            None if runner.is_spent() => return None,
            None => others.push(cells),
        }
    }
    Some((pieces, others))
}

/// The motion and the envelope of a world that comes back within so many generations.
fn cycle_of(start: &World, generations: u64, runner: &mut Runner) -> Option<(Motion, Rect)> {
    let mut envelope = start.pattern().bounds()?;
    let mut world = start.clone();
    for period in 1..=generations {
        world = runner.advance(&world, 1)?;
        envelope = envelope.union(world.pattern().bounds()?);
        if let Some(displacement) = shift_between(start, &world) {
            return Some((Motion { period, displacement }, envelope));
        }
    }
    None
}

/// Cells gathered so that any two which have a neighbour in common are together.
fn clusters(cells: &[Cell], world: &World) -> Vec<Vec<Cell>> {
    let side = 2 * i64::from(world.rule().definition().range());
    let square_of = |cell: &Cell| Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
    let mut groups = Groups::new(cells.len());
    let mut first_in_square = FxHashMap::<Point, Label>::default();
    for (label, cell) in (0..).zip(cells) {
        groups.join(label, *first_in_square.entry(square_of(cell)).or_insert(label));
    }
    for (&square, &label) in &first_in_square {
        let around = Rect::square(square, 1).grown(1).points();
        for &other in around.filter_map(|square| first_in_square.get(&square)) {
            groups.join(label, other);
        }
    }
    let cluster = |root| groups.members(root).map(|label| cells[label as usize]).collect();
    groups.roots().map(cluster).collect()
}

/// Objects that share a motion, and so can be had at any generation for little work.
pub struct Fleet {
    start: World,
    motion: Motion,
    /// By the generations since the start, which are fewer than a period.
    phases: FxHashMap<u64, Pattern>,
}

impl Fleet {
    /// Some cells of a world.
    pub fn new(world: &World, cells: &[Cell], motion: Motion) -> Self {
        Self { start: world.with_pattern(&pattern_of(cells)), motion, phases: FxHashMap::default() }
    }

    /// One for each motion among some pieces of a world.
    pub fn all_of(world: &World, pieces: &[Piece]) -> Vec<Self> {
        let mut by_motion = FxHashMap::<Motion, Vec<Cell>>::default();
        for piece in pieces {
            by_motion.entry(piece.motion()).or_default().extend(&piece.cells);
        }
        by_motion.into_iter().map(|(motion, cells)| Self::new(world, &cells, motion)).collect()
    }

    /// The cells so many generations after the start, or before it.
    pub fn at(&mut self, age: i64, runner: &mut Runner) -> Option<Pattern> {
        let Motion { period, displacement } = self.motion;
        let periods = age.div_euclid(period as i64);
        let phase = age.rem_euclid(period as i64) as u64;
        if !self.phases.contains_key(&phase) {
            let cells = runner.advance(&self.start, phase)?.pattern().clone();
            self.phases.insert(phase, cells.clone());
        }
        let travel = Point::new(displacement.x * periods, displacement.y * periods);
        Some(self.phases[&phase].translated(travel))
    }
}
