//! Where cells fall in a picture, in physical pixels.

use super::{DETAILED, Viewport};
use crate::geometry::{Point, Rect};

pub struct Ruler<'a> {
    pub viewport: &'a Viewport,
    /// The width of the grid line along the right and the bottom of each cell.
    pub gap: i64,
    /// The width of a thin line.
    pub line: i64,
}

impl<'a> Ruler<'a> {
    pub fn new(viewport: &'a Viewport, grid_lines: bool) -> Self {
        let has_grid = grid_lines && viewport.cell_size() >= DETAILED;
        Self {
            viewport,
            gap: if has_grid { viewport.scale.max(1.0) as i64 } else { 0 },
            line: (viewport.scale.round() as i64).max(1),
        }
    }

    pub fn pixels_of(&self, area: Rect) -> Rect {
        let edge = |axis, cell| physical_edge(self.viewport, axis, cell);
        let (x, y) = (edge(0, area.x), edge(1, area.y));
        Rect::new(x, y, (edge(0, area.right()) - x).max(1), (edge(1, area.bottom()) - y).max(1))
    }

    /// A cell's pixels, with the lines on all four sides of it.
    pub fn frame_of(&self, cell: Point) -> Rect {
        let pixels = self.pixels_of(Rect::square(cell, 1));
        Rect { width: pixels.width - self.gap, height: pixels.height - self.gap, ..pixels }
            .grown(self.line)
    }
}

/// The first physical pixel whose middle lies in or after a cell, held within a safe range.
pub fn physical_edge(viewport: &Viewport, axis: usize, cell: i64) -> i64 {
    (viewport.edge(axis, cell) * viewport.scale - 0.5).ceil().clamp(-1e6, 1e6) as i64
}

/// The part of a row or column whose places lie from `start` up to `end`.
pub fn part_of<T>(line: &mut [T], start: i64, end: i64) -> &mut [T] {
    let end = end.clamp(0, line.len() as i64);
    &mut line[start.clamp(0, end) as usize..end as usize]
}
