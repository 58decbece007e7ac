//! A small likeness of a pattern, for lists.

use super::lattice::Lattice;
use super::samples::Samples;
use super::{Palette, Picture, Scene, Viewport};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::world::World;

/// The most cells along a side that are kept.
const DETAIL: f64 = 128.0;

/// A pattern shrunk until it is cheap to keep by the thousand, yet can be drawn in any palette.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thumbnail(Pattern);

impl Thumbnail {
    pub fn of(pattern: &Pattern) -> Self {
        let Some(bounds) = pattern.bounds() else { return Self::default() };
        let mut viewport = Viewport::of(Rect::centred(1, 1), DETAIL);
        viewport.fit(bounds, 1.0);
        let lattice = Lattice::new(&viewport, pattern);
        let samples = Samples::of(pattern, &lattice, 0..lattice.rows());
        let places = samples.occupied().map(|[column, row]| Point::new(column as i64, row as i64));
        Self(places.collect())
    }

    /// A square picture, so many physical pixels wide.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub fn draw(&self, side: usize, palette: Palette) -> Picture {
        let mut viewport = Viewport::of(Rect::centred(side as i64, side as i64), 1.0);
        viewport.fit(self.0.bounds().unwrap_or(Rect::centred(1, 1)).grown(1), side as f64 / 6.0);
        let world = World::default().with_pattern(&self.0);
        Scene::new(
            &world,
            Palette { grid: palette.background, edge: palette.background, ..palette },
        )
        .draw(&viewport)
    }
}
