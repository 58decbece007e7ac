//! Where cells fall in a picture, in physical pixels.

use crate::tiling::Polygon;
use crate::{DETAILED, Viewport};
use lifeforms_core::{Point, Rect};

#[derive(Clone, Copy)]
pub struct Ruler<'a> {
    pub viewport: &'a Viewport,
    /// The width of the grid line along the right and the bottom of each cell.
    pub gap: i64,
    /// The width of a thin line.
    pub line: i64,
}

impl<'a> Ruler<'a> {
    /// Polygons always have a gap, without which they would run together.
    pub fn new(viewport: &'a Viewport, grid_lines: bool) -> Self {
        let has_grid = grid_lines && viewport.cell_size() >= DETAILED;
        let has_gap = has_grid || viewport.shows_polygons();
        Self {
            viewport,
            gap: if has_gap { viewport.scale.max(1.0) as i64 } else { 0 },
            line: (viewport.scale.round() as i64).max(1),
        }
    }

    /// The bricks of an area, before their rows are shifted.
    pub fn pixels_of(&self, area: Rect) -> Rect {
        let edge = |axis, cell| self.viewport.physical_edge(axis, cell);
        let (x, y) = (edge(0, area.x), edge(1, area.y));
        Rect::new(x, y, (edge(0, area.right()) - x).max(1), (edge(1, area.bottom()) - y).max(1))
    }

    /// How far to the right the bricks in a row of pixels are shifted.
    pub fn shift_at(&self, y: i64) -> i64 {
        let row = self.viewport.row_at((y as f64 + 0.5) / self.viewport.scale);
        self.viewport.shift_of_row(row) as i64
    }

    /// A square cell's pixels, with the lines on all four sides of it.
    pub fn frame_of(&self, cell: Point) -> Rect {
        let pixels = self.pixels_of(Rect::square(cell, 1));
        Rect { width: pixels.width - self.gap, height: pixels.height - self.gap, ..pixels }
            .grown(self.line)
    }

    /// The polygon of each parity, placed so that its upright and level sides fill whole pixels.
    pub fn polygons(&self) -> [Polygon; 2] {
        let Viewport { tiling, scale, .. } = *self.viewport;
        let brick = self.viewport.pitch().map(|pixels| (pixels * scale).round());
        let nudge = (self.gap % 2) as f64 / 2.0;
        [0, 1].map(|x| Polygon::of(tiling, Point::new(x, 0), brick).nudged(nudge))
    }

    /// How many pixels a polygon can reach above or below its brick.
    pub fn overhang(&self) -> i64 {
        if self.viewport.shows_polygons() { 1 - self.polygons()[0].bounds().y } else { 0 }
    }
}

/// The part of a row or column whose places lie from `start` up to `end`.
pub fn part_of<T>(line: &mut [T], start: i64, end: i64) -> &mut [T] {
    let end = end.clamp(0, line.len() as i64);
    &mut line[start.clamp(0, end) as usize..end as usize]
}
