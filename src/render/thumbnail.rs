//! A small likeness of a pattern, for lists.

use super::samples::Lattice;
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
        let places = Rect::new(0, 0, lattice.columns() as i64, i64::MAX).points();
        let occupied =
            lattice.sample(pattern).into_iter().zip(places).filter(|(value, _)| *value != 0);
        Self(occupied.map(|(_, place): (u8, Point)| place).collect())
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
