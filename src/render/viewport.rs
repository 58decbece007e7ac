//! Which cells a picture shows, and how large.

use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use serde::{Deserialize, Serialize};

/// The cell sizes that zooming stops at. Below these it halves.
const STOPS: [f64; 15] = [1., 2., 3., 4., 5., 6., 8., 10., 12., 16., 20., 24., 32., 48., 64.];
const LARGEST: f64 = STOPS[STOPS.len() - 1];
/// Shows the whole plane in 256 pixels.
const SMALLEST: f64 = 128.0 / COORDINATE_LIMIT as f64;

/// A position in a picture, in logical pixels from its top-left corner.
pub type Pixel = [f64; 2];

/// A place and a magnification, whatever the size of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Camera {
    /// The cell in the middle of the picture. Floating point could not tell far cells apart.
    cell: [i64; 2],
    /// How far across that cell the middle lies, from 0 to 1.
    fraction: [f64; 2],
    /// A cell's side in logical pixels: a whole number, or less than 1.
    cell_size: f64,
}

impl Camera {
    /// Looks at the middle of an area.
    pub fn over(area: Rect, cell_size: f64) -> Self {
        let fraction = [area.width, area.height].map(|side| (side % 2) as f64 / 2.0);
        Self { cell: [area.centre().x, area.centre().y], fraction, cell_size }
    }

    /// The nearest camera that is valid, for one that was read from a file.
    pub fn mended(self) -> Self {
        let finite = |value: f64| if value.is_finite() { value } else { 0.0 };
        let cell_size = valid_cell_size(finite(self.cell_size));
        Self { fraction: self.fraction.map(finite), cell_size, ..self }.moved([0.0; 2])
    }

    fn moved(mut self, cells: [f64; 2]) -> Self {
        for (axis, distance) in cells.into_iter().enumerate() {
            let to = self.fraction[axis] + distance;
            let cell = self.cell[axis].saturating_add(to.floor() as i64);
            self.cell[axis] = cell.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
            self.fraction[axis] = to - to.floor();
        }
        self
    }
}

fn valid_cell_size(limit: f64) -> f64 {
    if limit >= 1.0 { cell_size_within(limit) } else { limit.max(SMALLEST) }
}

/// The largest cell size up to `limit` that gives every cell an equal share of the pixels.
pub fn cell_size_within(limit: f64) -> f64 {
    if limit >= 1.0 {
        limit.floor().min(LARGEST)
    } else {
        limit.max(SMALLEST).log2().floor().exp2()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub camera: Camera,
    /// Width and height in logical pixels.
    pub size: [f64; 2],
    /// Physical pixels to a logical one.
    pub scale: f64,
}

impl Viewport {
    /// Shows exactly an area, at so many pixels to a cell.
    pub fn of(area: Rect, cell_size: f64) -> Self {
        let size = [area.width, area.height].map(|side| (side as f64 * cell_size).ceil());
        Self { camera: Camera::over(area, cell_size), size, scale: 1.0 }
    }

    pub fn cell_size(&self) -> f64 {
        self.camera.cell_size
    }

    /// Width and height in physical pixels.
    pub fn physical_size(&self) -> [usize; 2] {
        self.size.map(|side| ((side * self.scale).round() as usize).max(1))
    }

    fn cells_from_middle(&self, pixel: Pixel) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.size[axis] / 2.0) / self.cell_size())
    }

    /// The cell under a pixel, or the nearest that can exist.
    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let [x, y] = self.camera.moved(self.cells_from_middle(pixel)).cell;
        Point::new(x, y)
    }

    /// Where a cell starts along one axis, in logical pixels.
    pub fn edge(&self, axis: usize, cell: i64) -> f64 {
        let cells = (cell - self.camera.cell[axis]) as f64 - self.camera.fraction[axis];
        self.size[axis] / 2.0 + cells * self.cell_size()
    }

    /// The cells that show, wholly or partly.
    pub fn visible(&self) -> Rect {
        Rect::spanning(self.cell_at([0.0; 2]), self.cell_at(self.size.map(|side| side - 0.001)))
    }

    /// Moves the picture by so many pixels.
    pub fn pan(&mut self, pixels: Pixel) {
        self.camera = self.camera.moved(pixels.map(|distance| -distance / self.cell_size()));
    }

    /// Zooms in by some stops, or out if negative, keeping what is under a pixel there.
    pub fn zoom(&mut self, stops: i32, about: Pixel) {
        self.camera = self.camera.moved(self.cells_from_middle(about));
        for _ in 0..stops.unsigned_abs().min(100) {
            let size = self.cell_size();
            self.camera.cell_size = match stops {
                1.. if size < 1.0 => cell_size_within(size * 2.0),
                1.. => STOPS.into_iter().find(|&stop| stop > size).unwrap_or(LARGEST),
                _ => STOPS
                    .into_iter()
                    .rfind(|&stop| stop < size)
                    .unwrap_or(cell_size_within(size * 0.7)),
            };
        }
        self.camera = self.camera.moved(self.cells_from_middle(about).map(|cells| -cells));
    }

    /// Shows all of an area, as large as fits but with cells no larger than `largest`.
    pub fn fit(&mut self, area: Rect, largest: f64) {
        let room = (self.size[0] / area.width as f64).min(self.size[1] / area.height as f64);
        // Layout can leave a side a hair short of a whole number of cells.
        let room = if room >= 0.999 { room * 1.001 } else { room };
        self.camera = Camera::over(area, valid_cell_size(room.min(largest)));
    }

    /// Brings the middle of the picture back into an area, so that the area is never lost.
    pub fn keep_near(&mut self, area: Rect) {
        let nearest = area.nearest(Point::new(self.camera.cell[0], self.camera.cell[1]));
        self.camera.cell = [nearest.x, nearest.y];
    }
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
            assert!(
                viewport.cell_size() == 64.0 || area.width as f64 * viewport.cell_size() > 490.0
            );
        }
    }
}
