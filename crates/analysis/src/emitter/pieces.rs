//! Parts a world in the plane into objects under any rule, out of a `Runner`'s work.
//!
//! The tracker does that wherever it can. It needs logic on bits, so under any other rule each
//! cluster of cells is analysed alone. Without that, no gun would be found under such a rule.

use crate::objects::{
    Catalogue, Cell, Groups, Identity, Label, Piece, TrackLimits, cells_of, pattern_of, track,
};
use crate::run::{Budget, Runner, TRACKING_COST};
use crate::settle::close_run;
use lifeforms_core::{Point, Rect, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// No world with more cells than this is taken apart.
const MAX_CELLS: u128 = 500_000;
/// How many generations are enough to recognise the commonest objects.
pub const BRIEF_GENERATIONS: u64 = 12;
/// An object within this distance of other cells may be a part of something larger.
const NEAR: i64 = 32;

pub struct Splitter(pub Option<Catalogue>);

impl Splitter {
    /// The objects that show within so many generations, and the other cells in clusters.
    pub fn split(
        &mut self,
        world: &World,
        generations: u64,
        runner: &mut Runner,
    ) -> Option<(Vec<Piece>, Vec<Vec<Cell>>)> {
        if world.pattern().population() > MAX_CELLS {
            return None;
        }
        let Some(catalogue) = &mut self.0 else {
            return split_clusters(world, generations, runner);
        };
        let cells = (runner.budget.work / TRACKING_COST) as usize;
        let limits = TrackLimits { generations, cells, population: MAX_CELLS };
        let parts = track(catalogue, world, limits, runner.cancel)?;
        runner.spend(TRACKING_COST * parts.cells_stepped as u64)?;
        Some((parts.pieces(world.topology()).collect(), clusters(&parts.loose, world)))
    }

    /// The objects of a world, if it is nothing else and they show within so many generations.
    pub fn all_objects(
        &mut self,
        world: &World,
        max_generations: u64,
        runner: &mut Runner,
    ) -> Option<Vec<Piece>> {
        let (common, others) = self.split(world, BRIEF_GENERATIONS, runner)?;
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
        let mut generations = BRIEF_GENERATIONS;
        while generations < max_generations {
            generations *= 3;
            let (slower, others) = self.split(&near, generations, runner)?;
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

fn split_clusters(
    world: &World,
    generations: u64,
    runner: &mut Runner,
) -> Option<(Vec<Piece>, Vec<Vec<Cell>>)> {
    let (mut pieces, mut others) = (Vec::new(), Vec::new());
    for cells in clusters(&cells_of(world.pattern()), world) {
        let start = world.with_pattern(&pattern_of(&cells));
        let bounds = start.pattern().bounds()?;
        let run = close_run(&start, Budget { generations, ..runner.budget }, runner.cancel);
        runner.spend(run.work)?;
        match run.motion() {
            Some(motion) => {
                let identity = Arc::new(Identity::uncoded(world.rule(), motion));
                let envelope = runner.envelope(&start, motion.period, 1)?;
                pieces.push(Piece { cells, identity, bounds, envelope });
            }
            None => others.push(cells),
        }
    }
    Some((pieces, others))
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
