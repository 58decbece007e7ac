//! The ancestors found so far, and the choice of which to take another step back from.

use crate::geometry::{Point, Rect};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

/// How many ancestors are kept at each depth.
const KEPT: usize = 48;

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
}

impl Entry {
    /// The lowest is tried next.
    fn rank(&self) -> f32 {
        self.cost + tune!("lam", 4.0) * (self.tries as f32).powf(tune!("pow", 0.7))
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
        let levels = vec![vec![Entry { lineage, cost: 0.0, tries: 0 }]];
        Self { levels, seen: FxHashSet::default(), next_depth: 0, picks: 0 }
    }

    pub fn target(&self) -> Arc<Lineage> {
        self.levels[0][0].lineage.clone()
    }

    /// The ancestor to extend next, and how wide a beam to give it.
    pub fn pick(&mut self) -> (Arc<Lineage>, usize) {
        self.picks += 1;
        if self.picks % tune!("per", 3.0) as usize == 0 {
            self.next_depth = (self.next_depth + 1) % self.levels.len();
        }
        let level = &mut self.levels[self.next_depth];
        let entry = level.iter_mut().min_by(|a, b| a.rank().total_cmp(&b.rank()));
        let entry = entry.expect("no level is empty");
        entry.tries += 1;
        (entry.lineage.clone(), tune!("w", 500.0) as usize)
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
        level.push(Entry { lineage: Arc::new(Lineage { cells, shapes }), cost, tries: 0 });
        level.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        level.truncate(KEPT);
        true
    }
}

/// A hash of some ordered cells that does not depend on where they lie.
fn shape_of(cells: &[Point]) -> u64 {
    let corner = Rect::around(cells.iter().copied()).map_or(Point::default(), Rect::corner);
    FxBuildHasher.hash_one(cells.iter().map(|&cell| cell - corner).collect::<Vec<_>>())
}
