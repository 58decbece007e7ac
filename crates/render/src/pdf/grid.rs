//! A grid of squares, hexagons or triangles on a page, with lines that show beside a pencil's.

use super::{Mark, Pages, TextStyle, path_round};
use crate::palette::brightness;
use crate::tiling::{Polygon, aspect, overhang, slant};
use crate::{Colour, Pixel};
use lifeforms_core::{Point, Rect, Tiling};

const LINE_INK: Colour = [150; 3];
const BLACK: Colour = [0; 3];

/// Where an area of cells lies on the page.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The cells that it has.
    pub area: Rect,
    /// Their shape.
    pub tiling: Tiling,
    /// The width of a cell.
    pub cell: f32,
    /// The top-left corner of the box round it.
    pub corner: [f32; 2],
}

impl Grid {
    /// That of the box round it.
    pub fn size(&self) -> [f32; 2] {
        let [beside, above] = overhang(self.tiling);
        let Rect { width, height, .. } = self.area;
        let across = width as f64 + slant(self.tiling) * (height - 1) as f64 + 2.0 * beside;
        let down = (height as f64 + 2.0 * above) * aspect(self.tiling);
        [across, down].map(|cells| cells as f32 * self.cell)
    }

    fn brick(&self) -> [f64; 2] {
        [1.0, aspect(self.tiling)].map(|side| side * f64::from(self.cell))
    }

    fn polygon(&self, cell: Point) -> Polygon {
        Polygon::of(self.tiling, cell, self.brick())
    }

    /// Where a point of a cell's polygon lies on the page.
    fn placed(&self, cell: Point, point: Pixel) -> [f32; 2] {
        let Point { x, y } = cell - self.area.corner();
        let [beside, above] = overhang(self.tiling);
        let rows_below = (self.area.height - 1 - y) as f64;
        let bricks = [x as f64 + slant(self.tiling) * rows_below + beside, y as f64 + above];
        let brick = self.brick();
        [0, 1].map(|axis| self.corner[axis] + (bricks[axis] * brick[axis] + point[axis]) as f32)
    }

    fn corners(&self, cell: Point) -> Vec<[f32; 2]> {
        Vec::from_iter(self.polygon(cell).sides().map(|side| self.placed(cell, side.from)))
    }

    /// The middle of a cell, and the radius of the largest circle in it.
    fn circle_in(&self, cell: Point) -> ([f32; 2], f32) {
        let polygon = self.polygon(cell);
        (self.placed(cell, polygon.middle()), polygon.radius() as f32)
    }
}

impl Pages {
    /// Colours a cell in, and writes a label in it, which may be empty.
    pub fn fill_cell(&mut self, grid: &Grid, cell: Point, colour: Colour, label: &str) {
        self.page.extend(path_round([grid.corners(cell)]).map(|it| Mark::Filled(it, colour)));
        if !label.is_empty() {
            let ([x, y], radius) = grid.circle_in(cell);
            let ink = if brightness(colour) < 0.5 { [255; 3] } else { BLACK };
            let size = radius * if label.len() > 2 { 0.9 } else { 1.2 };
            let style = TextStyle { size, is_bold: false, ink };
            self.text(label, style, [x - self.width_of(label, style) / 2.0, y + size * 0.36]);
        }
    }

    /// Draws the outline of every cell.
    pub fn grid_lines(&mut self, grid: &Grid) {
        let outlines = path_round(grid.area.points().map(|cell| grid.corners(cell)));
        self.page.extend(outlines.map(|path| Mark::Outlined(path, LINE_INK, 0.5)));
    }

    /// Draws a black line round some of a grid's cells.
    pub fn frame_cells(&mut self, grid: &Grid, area: Rect, width: f32) {
        for cell in area.intersection(grid.area).into_iter().flat_map(Rect::points) {
            for side in grid.polygon(cell).sides() {
                if !area.contains(cell + side.neighbour) {
                    let [from, to] = [side.from, side.to].map(|end| grid.placed(cell, end));
                    self.line(from, to, width, BLACK);
                }
            }
        }
    }

    /// Puts a dot on a cell.
    pub fn dot(&mut self, grid: &Grid, cell: Point) {
        let (middle, radius) = grid.circle_in(cell);
        self.line(middle, [middle[0] + 0.01, middle[1]], radius, BLACK);
    }

    /// Puts a cross on a cell.
    pub fn cross(&mut self, grid: &Grid, cell: Point) {
        let ([x, y], radius) = grid.circle_in(cell);
        let reach = radius * 0.55;
        for rise in [reach, -reach] {
            self.line([x - reach, y - rise], [x + reach, y + rise], radius / 4.0, BLACK);
        }
    }
}
