//! A viewport cut into squares of at least one pixel.
//!
//! Close up, a square is a cell. Farther out it is a node of the quadtree, which knows its own
//! population, so the work depends on the pixels and never on how many cells there are.

use super::Viewport;
use super::ruler::physical_edge;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use std::ops::Range;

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

    pub fn rows(&self) -> usize {
        self.edges[1].len() - 1
    }

    /// The rows of squares that meet an area of pixels.
    pub fn rows_meeting(&self, pixels: Rect) -> Range<usize> {
        let edges = &self.edges[1];
        let first = edges[1..].partition_point(|&bottom| bottom <= pixels.y);
        let end = edges[..self.rows()].partition_point(|&top| top < pixels.bottom());
        first..end
    }

    /// The pixels of a square, less the grid lines along its right and its bottom.
    pub fn pixels_of(&self, [column, row]: [usize; 2], gap: i64) -> Rect {
        let [across, down] = &self.edges;
        let (x, y) = (across[column], down[row]);
        Rect::new(x, y, across[column + 1] - x - gap, down[row + 1] - y - gap)
    }
}
