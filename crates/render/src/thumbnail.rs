//! A small likeness of a pattern, for lists.

use crate::lattice::Lattice;
use crate::samples::Samples;
use crate::{Palette, Picture, Scene, Viewport, upright_bounds};
use lifeforms_core::{Builder, Pattern, Point, Rect, Rule, World};

/// The most cells along a side that are kept.
const MAX_THUMBNAIL_SIDE: f64 = 128.0;

/// A pattern shrunk until it is cheap to keep by the thousand, yet can be drawn in any palette.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thumbnail(World);

impl Thumbnail {
    /// Shrinks a pattern to at most 128 cells along a side.
    pub fn of(pattern: &Pattern, rule: &Rule) -> Self {
        let Some(bounds) = pattern.bounds() else { return Self::default() };
        let mut viewport = Viewport::of(Rect::centred(1, 1), MAX_THUMBNAIL_SIDE);
        viewport.fit(bounds, 1.0);
        let lattice = Lattice::new(&viewport, pattern);
        let sample = if rule.lenia().is_some() { Samples::means_of } else { Samples::states_of };
        let samples = sample(pattern, &lattice, 0..lattice.rows());
        // Triangles keep the way they point.
        let corner = rule.parity_of(lattice.area.corner());
        let last_state = (rule.states() - 1) as u8;
        let mut builder = Builder::default();
        for square @ [column, row] in samples.occupied() {
            let cell = corner + Point::new(column as i64, row as i64);
            builder.add_cell(cell, samples.at(square).min(last_state));
        }
        Self(World::plane_in(rule.clone()).with_pattern(&builder.finish()))
    }

    /// Draws all of it.
    pub fn draw(&self, look: &ThumbnailLook) -> Picture {
        look.draw(&self.0)
    }
}

/// The size and the colours of a thumbnail. It has no grid, and no edge of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThumbnailLook {
    /// In logical pixels.
    pub size: [f64; 2],
    /// Physical pixels to a logical one.
    pub scale: f64,
    /// The colours.
    pub palette: Palette,
}

impl ThumbnailLook {
    /// Draws all of a world's pattern.
    pub fn draw(&self, world: &World) -> Picture {
        self.draw_through(&self.viewport_on(world), world)
    }

    /// Shows all of a pattern, and leaves a small one room to move.
    pub fn viewport_on(&self, world: &World) -> Viewport {
        let tiling = world.rule().definition().tiling();
        let bounds = upright_bounds(tiling, world.pattern()).unwrap_or(Rect::centred(1, 1));
        let mut viewport =
            Viewport { size: self.size, scale: self.scale, tiling, ..Viewport::of(bounds, 1.0) };
        viewport.fit_upright(bounds.grown(1), 4.5 + self.size[1] / 16.0);
        viewport
    }

    /// Shows an area as large as it can. Rather than leave much of the picture bare, it crops a little.
    pub fn viewport_filled_by(&self, world: &World, area: Rect) -> Viewport {
        /// The most of the area that may be cut off, as a share of what is kept.
        const OVERHANG: f64 = 0.3;
        let tiling = world.rule().definition().tiling();
        let size = self.size.map(|side| side * (1.0 + OVERHANG));
        let mut viewport = Viewport { size, scale: self.scale, tiling, ..Viewport::of(area, 1.0) };
        viewport.fit(area, self.size[1] / 14.0);
        let mut whole = Viewport { size: self.size, ..viewport };
        whole.fit(area, self.size[1] / 14.0);
        // From three pixels on, the next whole size gains little.
        if whole.cell_size() >= 3.0 { whole } else { Viewport { size: self.size, ..viewport } }
    }

    /// Draws a world through a given viewport, such as one that stays still during a run.
    pub fn draw_through(&self, viewport: &Viewport, world: &World) -> Picture {
        let blank = self.palette.background;
        let palette = Palette { grid: blank, edge: blank, ..self.palette };
        let in_plane = world.in_plane();
        Scene::new(&in_plane, palette).draw(viewport)
    }
}
