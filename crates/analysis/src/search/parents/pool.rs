//! The ancestors found so far, and the choice of which to take another step back from.

use lifeforms_core::{Point, Rect};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

/// How many ancestors are kept at each depth.
const MAX_AT_DEPTH: usize = 48;
/// How many are extended at each depth, in one sweep from the target to the deepest.
const PICKS_PER_DEPTH: usize = 4;

/// An ancestor, with what it passes through on its way to the target.
pub struct Lineage {
    pub cells: Vec<Point>,
    /// The shape of each generation, from the target back to this.
    shapes: Vec<u64>,
}

impl Lineage {
    pub fn depth(&self) -> usize {
        self.shapes.len() - 1
    }
}

struct Entry {
    lineage: Arc<Lineage>,
    cost: f32,
    tries: u32,
    /// How many tries in a row have found no parent.
    failures: usize,
}

impl Entry {
    /// The lowest is tried next. Each try counts against it, so that the others get their turn.
    fn rank(&self) -> f32 {
        self.cost + 8.0 * (self.tries as f32).powf(0.7)
    }
}

pub struct Pool {
    /// By depth. The target alone has depth 0.
    levels: Vec<Vec<Entry>>,
    /// Every depth and shape that has been offered.
    seen: FxHashSet<(usize, u64)>,
    /// The depth that the sweep has come to.
    next_depth: usize,
    picks: usize,
}

impl Pool {
    pub fn new(target: &[Point]) -> Self {
        let lineage = Arc::new(Lineage { cells: target.to_vec(), shapes: vec![shape_of(target)] });
        let levels = vec![vec![Entry { lineage, cost: 0.0, tries: 0, failures: 0 }]];
        Self { levels, seen: FxHashSet::default(), next_depth: 0, picks: 0 }
    }

    pub fn target(&self) -> Arc<Lineage> {
        self.levels[0][0].lineage.clone()
    }

    /// The ancestor to extend next, and how often that has just failed.
    pub fn pick(&mut self) -> (Arc<Lineage>, usize) {
        self.picks += 1;
        if self.picks.is_multiple_of(PICKS_PER_DEPTH) {
            self.next_depth = (self.next_depth + 1) % self.levels.len();
        }
        let level = &mut self.levels[self.next_depth];
        let entry = level.iter_mut().min_by(|a, b| a.rank().total_cmp(&b.rank()));
        let entry = entry.expect("no level is empty");
        entry.tries += 1;
        (entry.lineage.clone(), entry.failures)
    }

    /// Records whether a try found a parent of an ancestor, new or not.
    pub fn note_outcome(&mut self, child: &Arc<Lineage>, has_parent: bool) {
        let mut level = self.levels[child.depth()].iter_mut();
        if let Some(entry) = level.find(|entry| Arc::ptr_eq(&entry.lineage, child)) {
            entry.failures = if has_parent { 0 } else { entry.failures + 1 };
        }
    }

    /// Takes in a parent, and tells whether it is new.
    ///
    /// One that has the shape of a descendant is not: a cycle would give any depth for nothing.
    pub fn add(&mut self, child: &Lineage, cells: Vec<Point>, cost: f32) -> bool {
        let depth = child.depth() + 1;
        let shape = shape_of(&cells);
        if child.shapes.contains(&shape) || !self.seen.insert((depth, shape)) {
            return false;
        }
        if depth == self.levels.len() {
            self.levels.push(Vec::new());
        }
        let shapes = [&child.shapes[..], &[shape]].concat();
        let level = &mut self.levels[depth];
        let lineage = Arc::new(Lineage { cells, shapes });
        level.push(Entry { lineage, cost, tries: 0, failures: 0 });
        level.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        level.truncate(MAX_AT_DEPTH);
        true
    }
}

/// A hash of some ordered cells that does not depend on where they lie.
fn shape_of(cells: &[Point]) -> u64 {
    let corner = Rect::around(cells.iter().copied()).map_or(Point::default(), Rect::corner);
    FxBuildHasher.hash_one(cells.iter().map(|&cell| cell - corner).collect::<Vec<_>>())
}
