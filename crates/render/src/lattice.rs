//! A viewport cut into squares of at least one pixel.
//!
//! Close up, a square is a cell. Farther out it is a node of the quadtree, which knows its own
//! population, so the work depends on the pixels and never on how many cells there are.

use crate::Viewport;
use lifeforms_core::{Pattern, Point, Rect};
use std::ops::Range;

/// The squares that cover a viewport, and the pixels that each falls on.
pub struct Lattice {
    /// A square is `1 << level` cells wide.
    pub level: u32,
    /// The cells that the squares cover.
    pub area: Rect,
    /// For each axis, the physical pixel at which each square starts, and one more for the end.
    pub edges: [Vec<i64>; 2],
    /// How many pixels each row is shifted to the right of those edges.
    shifts: Vec<i64>,
}

impl Lattice {
    /// Squares that line up with the nodes of a pattern.
    pub fn new(viewport: &Viewport, pattern: &Pattern) -> Self {
        Self::over(viewport, viewport.visible(), pattern)
    }

    /// The same, but they cover these cells.
    pub fn over(viewport: &Viewport, visible: Rect, pattern: &Pattern) -> Self {
        let level = (viewport.cell_size() * viewport.scale).recip().log2().ceil().max(0.0) as u32;
        let anchor = pattern.frame().corner();
        let snap = |cell: i64, anchor: i64| cell - (cell - anchor).rem_euclid(1 << level);
        let corner = Point::new(snap(visible.x, anchor.x), snap(visible.y, anchor.y));
        let columns = ((visible.right() - 1 - corner.x) >> level) + 1;
        let rows = ((visible.bottom() - 1 - corner.y) >> level) + 1;
        let edges = [(0, corner.x, columns), (1, corner.y, rows)].map(|(axis, first, count)| {
            (0..=count)
                .map(|index| viewport.physical_edge(axis, first + (index << level)))
                .collect()
        });
        let middle_of_row = |row: i64| corner.y + (row << level) + (1 << level) / 2;
        let shifts =
            (0..rows).map(|row| viewport.shift_of_row(middle_of_row(row)) as i64).collect();
        let area = Rect::new(corner.x, corner.y, columns << level, rows << level);
        Self { level, area, edges, shifts }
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
        Rect::new(x + self.shifts[row], y, across[column + 1] - x - gap, down[row + 1] - y - gap)
    }

    /// The columns of one row that are in a picture of some width, and one more on each side.
    pub fn columns_in_sight(&self, row: usize, width: i64) -> Range<usize> {
        let columns_before =
            |x: i64| self.edges[0].partition_point(|&edge| edge + self.shifts[row] < x);
        columns_before(0).saturating_sub(2)..(columns_before(width) + 1).min(self.columns())
    }

    /// The cell that a square is, if squares are single cells.
    pub fn cell_of(&self, [column, row]: [usize; 2]) -> Point {
        self.area.corner() + Point::new(column as i64, row as i64)
    }
}
