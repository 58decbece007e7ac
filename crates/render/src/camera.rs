//! Where a picture looks, and the sizes that its cells may have.

use lifeforms_core::geometry::{COORDINATE_LIMIT, Rect};
use serde::{Deserialize, Serialize};

/// The cell sizes that zooming stops at. Below these it halves.
const STOPS: [f64; 15] = [1., 2., 3., 4., 5., 6., 8., 10., 12., 16., 20., 24., 32., 48., 64.];
const LARGEST: f64 = STOPS[STOPS.len() - 1];
/// Shows the whole plane in 256 pixels.
const SMALLEST: f64 = 128.0 / COORDINATE_LIMIT as f64;

/// A place and a magnification, whatever the size of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Camera {
    /// The cell in the middle of the picture. Floating point could not tell far cells apart.
    pub(super) cell: [i64; 2],
    /// How far across that cell the middle lies, from 0 to 1.
    pub(super) fraction: [f64; 2],
    /// A cell's side in logical pixels: a whole number, or less than 1.
    pub(super) cell_size: f64,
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

    pub(super) fn moved(mut self, cells: [f64; 2]) -> Self {
        for (axis, distance) in cells.into_iter().enumerate() {
            let to = self.fraction[axis] + distance;
            let cell = self.cell[axis].saturating_add(to.floor() as i64);
            self.cell[axis] = cell.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
            self.fraction[axis] = to - to.floor();
        }
        self
    }
}

pub fn valid_cell_size(limit: f64) -> f64 {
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

/// The cell size one stop closer, or farther out.
pub fn next_stop(size: f64, is_closer: bool) -> f64 {
    match is_closer {
        true if size < 1.0 => cell_size_within(size * 2.0),
        true => STOPS.into_iter().find(|&stop| stop > size).unwrap_or(LARGEST),
        false => {
            STOPS.into_iter().rfind(|&stop| stop < size).unwrap_or(cell_size_within(size * 0.7))
        }
    }
}
