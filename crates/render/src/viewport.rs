//! Which cells a picture shows, and where.
//!
//! In every tiling, cells lie like bricks: in rows, each of which may be shifted from the one above.
//! Close up, a hexagon or a triangle reaches a little beyond its brick.

use crate::camera::{next_stop, valid_cell_size};
use crate::tiling::{Polygon, aspect, overhang, slant, upright};
use crate::{Camera, DETAILED};
use lifeforms_core::{Point, Rect, Tiling};

/// Keeps rounding errors from sending two positions that lie halfway between pixels different ways.
const TIE_BREAKER: f64 = 1e-7;
/// The logical pixels that fitting leaves for the edge of a world of hexagons or triangles.
const EDGE_ROOM: f64 = 4.0;

/// A position in a picture, in logical pixels from its top-left corner.
pub type Pixel = [f64; 2];

/// Which cells a picture shows, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The middle of the picture, and the zoom.
    pub camera: Camera,
    /// Width and height in logical pixels.
    pub size: [f64; 2],
    /// Physical pixels to a logical one.
    pub scale: f64,
    /// The shape of the cells.
    pub tiling: Tiling,
}

impl Viewport {
    /// Shows exactly an area of square cells, at so many pixels to a cell.
    pub fn of(area: Rect, cell_size: f64) -> Self {
        Self::of_upright(Tiling::Square, area, cell_size)
    }

    /// Shows exactly an [`upright`] box.
    pub(crate) fn of_upright(tiling: Tiling, area: Rect, cell_size: f64) -> Self {
        let camera = camera_over(tiling, area, cell_size);
        let unsized_view = Self { camera, size: [0.0; 2], scale: 1.0, tiling };
        Self { size: unsized_view.extent_of(area).map(f64::ceil), ..unsized_view }
    }

    /// A cell's side in logical pixels.
    pub fn cell_size(&self) -> f64 {
        self.camera.cell_size
    }

    /// Whether cells are drawn as hexagons or triangles, rather than as bricks.
    pub(crate) fn shows_polygons(&self) -> bool {
        self.tiling != Tiling::Square && self.cell_size() >= DETAILED
    }

    /// The logical pixels from one column to the next, and from one row to the next.
    pub(crate) fn pitch(&self) -> [f64; 2] {
        if !self.shows_polygons() {
            return [self.cell_size(), self.cell_size() * aspect(self.tiling)];
        }
        // On whole physical pixels all polygons look alike. Hexagons are shifted by half their width.
        let step = if self.tiling == Tiling::Hexagonal { 2.0 } else { 1.0 };
        let across = (self.cell_size() * self.scale / step).floor().max(1.0) * step;
        [across, (across * aspect(self.tiling)).round()].map(|pixels| pixels / self.scale)
    }

    /// Width and height in physical pixels.
    pub fn physical_size(&self) -> [usize; 2] {
        self.size.map(|side| ((side * self.scale).round() as usize).max(1))
    }

    /// The logical width and height of an upright box.
    fn extent_of(&self, area: Rect) -> [f64; 2] {
        let cells = cells_spanned(self.tiling, area);
        [0, 1].map(|axis| cells[axis] * self.pitch()[axis])
    }

    /// The columns and rows that lie along a distance in pixels.
    fn cells_along(&self, pixels: Pixel) -> [f64; 2] {
        let [across, down] = [0, 1].map(|axis| pixels[axis] / self.pitch()[axis]);
        [across + slant(self.tiling) * down, down]
    }

    fn cells_from_middle(&self, pixel: Pixel) -> [f64; 2] {
        self.cells_along([0, 1].map(|axis| pixel[axis] - self.size[axis] / 2.0))
    }

    /// The row that is not shifted. It is an even one, so that shifts round alike during a pan.
    fn unshifted_row(&self) -> i64 {
        self.camera.cell[1] & !1
    }

    /// How many cells the unshifted row lies to the left of the picture's very middle.
    fn lean(&self) -> f64 {
        let rows = (self.unshifted_row() - self.camera.cell[1]) as f64;
        slant(self.tiling) * (rows + 0.5 - self.camera.fraction[1])
    }

    /// How far to the right a row is shifted, in physical pixels. It is a whole number.
    pub(crate) fn shift_of_row(&self, row: i64) -> f64 {
        let cells = slant(self.tiling) * (self.unshifted_row() - row) as f64;
        (cells * self.pitch()[0] * self.scale + 0.5 + TIE_BREAKER).floor()
    }

    /// Where a row starts, or a column before its row's shift, in logical pixels.
    pub fn edge(&self, axis: usize, cell: i64) -> f64 {
        let cells = (cell - self.camera.cell[axis]) as f64 - self.camera.fraction[axis];
        let lean = if axis == 0 { self.lean() } else { 0.0 };
        self.size[axis] / 2.0 + (cells - lean) * self.pitch()[axis]
    }

    /// The first physical pixel whose middle lies at or after an `edge`, held within a safe range.
    pub(crate) fn physical_edge(&self, axis: usize, cell: i64) -> i64 {
        (self.edge(axis, cell) * self.scale - 0.5 - TIE_BREAKER).ceil().clamp(-1e6, 1e6) as i64
    }

    /// The top-left physical pixel of the brick of a cell that is in sight, or nearly.
    pub(crate) fn physical_corner(&self, cell: Point) -> Point {
        let shift = self.shift_of_row(cell.y).clamp(-1e6, 1e6) as i64;
        Point::new(self.physical_edge(0, cell.x) + shift, self.physical_edge(1, cell.y))
    }

    /// The top-left corner of a cell's brick.
    pub(crate) fn corner_of(&self, cell: Point) -> Pixel {
        [self.edge(0, cell.x) + self.shift_of_row(cell.y) / self.scale, self.edge(1, cell.y)]
    }

    /// The middle of a cell.
    pub fn middle_of(&self, cell: Point) -> Pixel {
        let middle = Polygon::of(self.tiling, cell, self.pitch()).middle();
        [0, 1].map(|axis| self.corner_of(cell)[axis] + middle[axis])
    }

    /// How far an area's cells reach: left, top, right and bottom, in logical pixels.
    pub fn sides_of(&self, area: Rect) -> [f64; 4] {
        let [across, down] = [0, 1].map(|axis| overhang(self.tiling)[axis] * self.pitch()[axis]);
        let [left, _] = self.corner_of(Point::new(area.x, area.bottom() - 1));
        let [right, top] = self.corner_of(Point::new(area.right(), area.y));
        [left - across, top - down, right + across, self.edge(1, area.bottom()) + down]
    }

    /// The row of bricks at some height in the picture.
    pub(crate) fn row_at(&self, y: f64) -> i64 {
        self.camera.moved([0.0, (y - self.size[1] / 2.0) / self.pitch()[1]]).cell[1]
    }

    fn brick_at(&self, [x, y]: Pixel) -> Point {
        let row = self.row_at(y);
        let unshifted = x - self.shift_of_row(row) / self.scale;
        let columns = (unshifted - self.size[0] / 2.0) / self.pitch()[0] + self.lean();
        Point::new(self.camera.moved([columns, 0.0]).cell[0], row)
    }

    /// The cell under a pixel, or the nearest that can exist.
    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let brick = self.brick_at(pixel);
        if !self.shows_polygons() {
            return brick;
        }
        let pitch = self.pitch().map(|pixels| pixels * self.scale);
        let with_depth = |cell: Point| {
            let Point { x, y } = self.physical_corner(cell);
            let within = [pixel[0] * self.scale - x as f64, pixel[1] * self.scale - y as f64];
            (cell, Polygon::of(self.tiling, cell, pitch).depth(within))
        };
        let candidates = Rect::square(brick, 1).grown(1).points().map(with_depth);
        let deepest = candidates.max_by(|a, b| a.1.total_cmp(&b.1));
        Rect::EVERYWHERE.nearest(deepest.map_or(brick, |(cell, _)| cell))
    }

    /// The cells that show, wholly or partly. Among hexagons and triangles it takes in more.
    pub fn visible(&self) -> Rect {
        let last = self.size.map(|side| side - 0.001);
        let bricks = Rect::spanning(self.brick_at([0.0; 2]), self.brick_at(last));
        let margin = i64::from(self.tiling != Tiling::Square);
        bricks.grown(margin).intersection(Rect::EVERYWHERE).unwrap_or(bricks)
    }

    /// Moves the picture by so many pixels.
    pub fn pan(&mut self, pixels: Pixel) {
        self.camera = self.camera.moved(self.cells_along(pixels).map(|cells| -cells));
    }

    /// Zooms in by some stops, or out if negative, keeping what is under a pixel there.
    pub fn zoom(&mut self, stops: i32, about: Pixel) {
        self.camera = self.camera.moved(self.cells_from_middle(about));
        for _ in 0..stops.unsigned_abs().min(100) {
            let pitch = self.pitch();
            self.camera.cell_size = next_stop(self.cell_size(), stops > 0);
            // Two stops can give hexagons of one size.
            if self.pitch() == pitch {
                self.camera.cell_size = next_stop(self.cell_size(), stops > 0);
            }
        }
        self.camera = self.camera.moved(self.cells_from_middle(about).map(|cells| -cells));
    }

    /// Shows all of an area, as large as fits but with cells no larger than `largest`.
    pub fn fit(&mut self, area: Rect, largest: f64) {
        self.fit_upright(upright(self.tiling, area), largest);
    }

    /// The same, for an [`upright`] box.
    pub fn fit_upright(&mut self, area: Rect, largest: f64) {
        let margin = if self.tiling == Tiling::Square { 0.0 } else { EDGE_ROOM };
        let [width, height] = self.size.map(|side| (side - margin).max(side / 2.0));
        let [columns, rows] = cells_spanned(self.tiling, area);
        let room = (width / columns).min(height / rows / aspect(self.tiling));
        // Layout can leave a side a hair short of a whole number of cells.
        let room = if room >= 0.999 { room * 1.001 } else { room };
        self.camera = camera_over(self.tiling, area, valid_cell_size(room.min(largest)));
        // The rows of polygons may have been rounded up.
        while self.shows_polygons() && self.extent_of(area)[1] > height {
            self.camera.cell_size -= 1.0;
        }
    }

    /// Brings the middle of the picture back into an area, so that the area is never lost.
    pub fn keep_near(&mut self, area: Rect) {
        let nearest = area.nearest(Point::new(self.camera.cell[0], self.camera.cell[1]));
        self.camera.cell = [nearest.x, nearest.y];
    }
}

/// The width and height of an upright box in bricks, with what its cells overhang.
fn cells_spanned(tiling: Tiling, area: Rect) -> [f64; 2] {
    let [across, down] = overhang(tiling);
    [area.width as f64 + 2.0 * across, area.height as f64 + 2.0 * down]
}

/// Looks at the middle of an upright box.
fn camera_over(tiling: Tiling, area: Rect, cell_size: f64) -> Camera {
    let mut camera = Camera::over(area, cell_size);
    if tiling != Tiling::Hexagonal {
        return camera;
    }
    let row = camera.cell[1];
    camera.cell[0] += row.div_euclid(2);
    let rows_left = row.rem_euclid(2) as f64 + camera.fraction[1] - 0.5;
    camera.moved([rows_left / 2.0, 0.0])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classic() -> Viewport {
        Viewport::of(Rect::centred(100, 100), 5.0)
    }

    #[test]
    fn the_classic_board_has_cells_of_five_pixels() {
        let cells =
            [[0.0, 4.9], [5.0, 250.0], [499.9, 499.9]].map(|pixel| classic().cell_at(pixel));
        assert_eq!(cells, [Point::new(-50, -50), Point::new(-49, 0), Point::new(49, 49)]);
        assert_eq!(classic().visible(), Rect::centred(100, 100));
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_even_far_out() {
        let mut viewport = Viewport::of(Rect::new(1 << 57, -(1 << 57), 100, 100), 5.0);
        let pointer = [37.0, 412.0];
        let cell = viewport.cell_at(pointer);
        for stops in [3, 20, -30, 16] {
            viewport.zoom(stops, pointer);
            assert_eq!(viewport.cell_at(pointer), cell);
        }
    }

    #[test]
    fn anything_can_be_fitted() {
        for area in [Rect::new(7, -3, 1, 1), Rect::new(0, 0, 501, 33), Rect::EVERYWHERE] {
            let mut viewport = classic();
            viewport.fit(area, 64.0);
            assert!(viewport.visible().grown(area.width >> 16).encloses(area), "{area:?}");
            let size = viewport.cell_size();
            assert!(size == 64.0 || area.width as f64 * size > 490.0);
        }
    }
}
