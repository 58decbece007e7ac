//! A view that means the same on a board of any size.

use crate::{Camera, Viewport, cell_size_within};
use lifeforms_core::geometry::{Point, Rect};
use serde::{Deserialize, Serialize};
use std::fmt;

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
    pub fn of(viewport: &Viewport) -> Self {
        let Point { x, y } = viewport.cell_at(viewport.size.map(|side| side / 2.0));
        // Rounding down keeps the figures short, and gives the same cell size back.
        let [width, height] = viewport
            .size
            .map(|side| (side / viewport.cell_size() * 100.0).floor().max(1.0) / 100.0);
        Self { x, y, width, height }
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
        let framing = Self {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
            width: width.parse().ok()?,
            height: height.parse().ok()?,
        };
        framing.is_valid().then_some(framing)
    }
}

impl fmt::Display for Framing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} around {},{}", self.width, self.height, self.x, self.y)
    }
}
