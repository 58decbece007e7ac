//! A pattern boiled down to at most one value for each pixel.
//!
//! Close up, a sample is a cell. Farther out it is a node of the quadtree, which knows its own
//! population, so the work depends on the pixels and never on how many cells there are.

use super::Viewport;
use crate::geometry::{Point, Rect};
use crate::pattern::{Block, Content, Pattern, Tree, quadrant};

/// The squares that cover a viewport, and the pixels that each falls on.
pub struct Lattice {
    /// A square is `1 << level` cells wide.
    pub level: u32,
    /// The cells that the squares cover.
    pub area: Rect,
    /// For each axis, the physical pixel at which each square starts, and one more for the end.
    pub edges: [Vec<i64>; 2],
}

impl Lattice {
    /// Squares that line up with the nodes of a pattern.
    pub fn new(viewport: &Viewport, pattern: &Pattern) -> Self {
        let level = (viewport.cell_size() * viewport.scale).recip().log2().ceil().max(0.0) as u32;
        let visible = viewport.visible();
        let anchor = pattern.frame().corner();
        let snap = |cell: i64, anchor: i64| cell - (cell - anchor).rem_euclid(1 << level);
        let corner = Point::new(snap(visible.x, anchor.x), snap(visible.y, anchor.y));
        let columns = ((visible.right() - 1 - corner.x) >> level) + 1;
        let rows = ((visible.bottom() - 1 - corner.y) >> level) + 1;
        let edges = [(0, corner.x, columns), (1, corner.y, rows)].map(|(axis, first, count)| {
            (0..=count)
                .map(|index| physical_edge(viewport, axis, first + (index << level)))
                .collect()
        });
        Self { level, area: Rect::new(corner.x, corner.y, columns << level, rows << level), edges }
    }

    pub fn columns(&self) -> usize {
        self.edges[0].len() - 1
    }

    /// One value for each square, row by row: a cell's state, or a density from 1 to 255.
    pub fn sample(&self, pattern: &Pattern) -> Vec<u8> {
        let mut samples = vec![0u8; self.columns() * (self.edges[1].len() - 1)];
        if self.level > 0 {
            let mut counts = vec![0.0; samples.len()];
            self.count(pattern.plane(0), pattern.frame(), &mut counts);
            let per_cell = 255.0 / 4f32.powi(self.level as i32);
            for (sample, count) in samples.iter_mut().zip(counts).filter(|(_, count)| *count > 0.0)
            {
                *sample = ((count * per_cell) as u8).max(1);
            }
            return samples;
        }
        for plane in 0..pattern.planes().len() {
            let worth = 1 << plane.saturating_sub(1);
            pattern.for_each_block(plane, self.area, |corner, block| {
                for index in block.points().filter_map(|point| self.index_of(corner + point)) {
                    samples[index] += worth;
                }
            });
        }
        samples
    }

    fn index_of(&self, cell: Point) -> Option<usize> {
        let offset = self.area.contains(cell).then(|| cell - self.area.corner())?;
        Some((offset.y >> self.level) as usize * self.columns() + (offset.x >> self.level) as usize)
    }

    fn count(&self, tree: &Tree, square: Rect, counts: &mut [f32]) {
        let Some(node) = tree.as_ref().filter(|_| square.intersection(self.area).is_some()) else {
            return;
        };
        let mut add = |cell: Point, cells: f32| {
            if let Some(index) = self.index_of(cell) {
                counts[index] += cells;
            }
        };
        match &node.content {
            _ if square.width <= 1 << self.level => add(square.corner(), node.population as f32),
            Content::Leaf(block) => {
                let side = 1 << self.level;
                for (y, rows) in (0..).step_by(side).zip(block.0.chunks_exact(side)) {
                    let band = rows.iter().fold(0, |band: u128, &row| band << 16 | u128::from(row));
                    let columns = u128::MAX / 0xffff * ((1 << side) - 1);
                    for x in (0..Block::SIDE).step_by(side).filter(|x| band >> x & columns != 0) {
                        add(
                            square.corner() + Point::new(x, y),
                            (band >> x & columns).count_ones() as f32,
                        );
                    }
                }
            }
            Content::Branch(quadrants) => {
                for (index, child) in quadrants.iter().enumerate() {
                    self.count(child, quadrant(square, index), counts);
                }
            }
        }
    }
}

/// The first physical pixel whose middle lies in or after a cell, held within a safe range.
pub fn physical_edge(viewport: &Viewport, axis: usize, cell: i64) -> i64 {
    (viewport.edge(axis, cell) * viewport.scale - 0.5).ceil().clamp(-1e6, 1e6) as i64
}
