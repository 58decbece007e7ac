//! Where a picture looks, and the sizes that its cells may have.

use super::Viewport;
use lifeforms_core::{COORDINATE_LIMIT, Point, Rect};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The cell sizes that zooming stops at. Below these it halves.
const ZOOM_STOPS: [f64; 15] = [1., 2., 3., 4., 5., 6., 8., 10., 12., 16., 20., 24., 32., 48., 64.];
const MAX_CELL_SIZE: f64 = ZOOM_STOPS[ZOOM_STOPS.len() - 1];
/// Shows the whole plane in 256 pixels.
const MIN_CELL_SIZE: f64 = 128.0 / COORDINATE_LIMIT as f64;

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
    if limit >= 1.0 { cell_size_within(limit) } else { limit.max(MIN_CELL_SIZE) }
}

/// The largest cell size up to `limit` that gives every cell an equal share of the pixels.
pub fn cell_size_within(limit: f64) -> f64 {
    if limit >= 1.0 {
        limit.floor().min(MAX_CELL_SIZE)
    } else {
        limit.max(MIN_CELL_SIZE).log2().floor().exp2()
    }
}

/// The cell size one stop closer, or farther out.
pub fn next_stop(size: f64, is_closer: bool) -> f64 {
    match is_closer {
        true if size < 1.0 => cell_size_within(size * 2.0),
        true => ZOOM_STOPS.into_iter().find(|&stop| stop > size).unwrap_or(MAX_CELL_SIZE),
        false if size <= 1.0 => cell_size_within(size * 0.7),
        false => ZOOM_STOPS.into_iter().rfind(|&stop| stop < size).unwrap_or(1.0),
    }
}

/// The cell in the middle of a picture, and how many cells show across it and down it.
///
/// Unlike a camera, it fills a larger picture with larger cells rather than with more of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framing {
    x: i64,
    y: i64,
    width: f64,
    height: f64,
}

impl Framing {
    /// What a viewport shows.
    pub fn of(viewport: &Viewport) -> Self {
        let Point { x, y } = viewport.cell_at(viewport.size.map(|side| side / 2.0));
        // Rounding down keeps the figures short, and gives the same cell size back.
        let cells = |side: f64| (side / viewport.cell_size() * 100.0).floor().max(1.0) / 100.0;
        let [width, height] = viewport.size.map(cells);
        Self { x, y, width, height }
    }

    /// Shows an area of square cells.
    pub fn of_area(area: Rect) -> Self {
        let Point { x, y } = area.centre();
        Self { x, y, width: area.width as f64, height: area.height as f64 }
    }

    /// The square cells that it shows. It must be valid.
    pub fn area(self) -> Rect {
        let side = |cells: f64| (cells.ceil() as i64).min(COORDINATE_LIMIT);
        Rect::centred(side(self.width), side(self.height)).translated(Point::new(self.x, self.y))
    }

    /// Whether it describes a view at all, as one from a file may not.
    pub fn is_valid(self) -> bool {
        let has_size = [self.width, self.height].iter().all(|side| side.is_finite() && *side > 0.0);
        has_size && Rect::EVERYWHERE.contains(Point::new(self.x, self.y))
    }

    /// The closest camera that shows all of it in a picture of this size.
    pub fn camera(self, size: [f64; 2]) -> Camera {
        let room = (size[0] / self.width).min(size[1] / self.height);
        let cell_size = if room < 1.0 { room } else { cell_size_within(room * (1.0 + 1e-9)) };
        Camera::over(Rect::square(Point::new(self.x, self.y), 1), cell_size).mended()
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (size, middle) = text.split_once(" around ")?;
        let (width, height) = size.split_once(" x ")?;
        let (x, y) = middle.split_once(',')?;
        let (x, y) = (x.parse().ok()?, y.parse().ok()?);
        let framing = Self { x, y, width: width.parse().ok()?, height: height.parse().ok()? };
        framing.is_valid().then_some(framing)
    }
}

impl fmt::Display for Framing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} around {},{}", self.width, self.height, self.x, self.y)
    }
}
