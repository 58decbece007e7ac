//! Draws worlds as pixels, and exports them as pictures.
//!
//! - A [`Scene`] is what to draw: a world, a [`Palette`] and any [`Overlay`]s. A [`Viewport`] says
//!   which cells show, and how large.
//! - The work depends on the pixels, never on how many cells there are: from afar, a pixel is shaded
//!   by the population of a node of the quadtree.
//! - A [`Picture`] is painted from top to bottom, in [`Band`]s that stay in the processor's cache.
//! - [`export`] chooses the view by itself, and writes PNG, SVG and animated GIF files.
//! - [`pdf`] sets text and grids of cells on pages for paper.
//!
//! ```
//! use lifeforms_core::Rect;
//! use lifeforms_render::{PaletteName, Scene, Viewport};
//!
//! let glider = lifeforms_format::read(b"bo$2bo$3o!")?.document.world;
//! let palette = PaletteName::Ocean.palette(false);
//! let scene = Scene { grid_lines: false, ..Scene::new(&glider, palette) };
//! let picture = scene.draw(&Viewport::of(Rect::centred(10, 10), 4.0));
//! assert_eq!((picture.width, picture.height), (40, 40));
//! assert_eq!(picture.pixels.iter().filter(|&&pixel| pixel == palette.alive).count(), 5 * 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod backdrop;
mod band;
mod border;
mod camera;
mod colouring;
pub mod export;
mod fonts;
mod icons;
mod lattice;
mod layers;
mod lettering;
mod palette;
pub mod pdf;
mod polygons;
mod ruler;
mod samples;
mod smooth;
mod squares;
mod thumbnail;
mod tiling;
mod viewport;

pub use band::{Band, Picture};
pub use camera::{Camera, Framing};
pub use fonts::{FindFont, has_letters};
pub use lettering::Lettering;
pub use palette::{Colour, Palette, PaletteName, blend, brightness};
pub use thumbnail::{Thumbnail, ThumbnailLook};
pub use tiling::{upright, upright_bounds};
pub use viewport::{Pixel, Viewport};

use border::Border;
use camera::cell_size_within;
use colouring::distant_colour;
use icons::IconPicture;
use layers::{Layer, LayerMaker};
use lifeforms_core::{Pattern, Point, Rect, Tiling, World};
use ruler::Ruler;
use squares::SquarePainter;
use tiling::{Polygon, aspect, parity, rim_cells, slant};

/// The rows of pixels in every band but the last.
pub const BAND_HEIGHT: usize = 64;
/// How many earlier frames are used to colour cells by age.
pub const REMEMBERED_FRAMES: usize = 7;
/// The cell size, in logical pixels, from which there is room for grid lines and marks.
pub const DETAILED: f64 = 4.0;

/// Something drawn over the cells.
#[derive(Clone)]
pub enum Overlay {
    /// Cells that are not on the board yet.
    Ghost(Pattern),
    /// The same for Lenia's, which keep their shades.
    SmoothGhost(Pattern),
    /// A wash that is stronger on cells in higher states.
    Weights(Pattern),
    /// Cells to draw attention to.
    Highlight(Pattern),
    /// A pale wash on each cell, in another colour than a ghost's.
    Places(Pattern),
    /// A dashed line between the middles of two cells that are in sight.
    Lane([Point; 2]),
    /// A dot on each cell.
    Born(Pattern),
    /// A cross on each cell.
    Dying(Pattern),
    /// A wash and a thin frame on each cell.
    Neighbours(Vec<Point>),
    /// A wash over an area, and a line round it.
    Selection(Rect),
    /// A frame around one cell.
    Cursor(Point),
}

/// All that goes into a picture.
pub struct Scene<'a> {
    /// The cells, and the grid whose edge is drawn.
    pub world: &'a World,
    /// The colours.
    pub palette: Palette,
    /// Drawn only where the cells are large enough, and never in Lenia.
    pub grid_lines: bool,
    /// To colour by age, the frames shown before this one, latest first.
    pub earlier: Option<&'a [Pattern]>,
    /// The lowest first.
    pub overlays: Vec<Overlay>,
}

impl<'a> Scene<'a> {
    /// A world with grid lines and no overlays.
    pub fn new(world: &'a World, palette: Palette) -> Self {
        Self { world, palette, grid_lines: true, earlier: None, overlays: Vec::new() }
    }

    /// The whole picture.
    pub fn draw(&self, viewport: &Viewport) -> Picture {
        let [width, height] = viewport.physical_size();
        let mut pixels = Vec::with_capacity(width * height);
        self.draw_in_bands(viewport, |band| pixels.extend_from_slice(band.pixels()));
        Picture { width, height, pixels }
    }

    /// Gives `take` each band of the picture, from the top down, and keeps none of them.
    pub fn draw_in_bands(&self, viewport: &Viewport, mut take: impl FnMut(&Band)) {
        let ruler = Ruler::new(viewport, self.grid_lines && self.world.rule().lenia().is_none());
        let mut layers = vec![self.cells(ruler)];
        // Among squares, the edge is part of the backdrop.
        if viewport.tiling != Tiling::Square && !self.world.topology().is_infinite() {
            layers.push(Border::of_world(self, &ruler));
        }
        let maker = LayerMaker { ruler, palette: self.palette };
        layers.extend(self.overlays.iter().flat_map(|overlay| maker.layers_of(overlay)));
        let [width, height] = viewport.physical_size();
        let mut band = Band::new(width);
        for top in (0..height).step_by(BAND_HEIGHT) {
            band.move_to(top..height.min(top + BAND_HEIGHT));
            for paint in &mut layers {
                paint(&mut band);
            }
            take(&band);
        }
    }

    /// What paints every pixel of a band with the world and its cells.
    fn cells<'b>(&'b self, ruler: Ruler<'b>) -> Layer<'b> {
        if self.world.rule().lenia().is_some() {
            smooth::cells(self, &ruler)
        } else if ruler.viewport.tiling == Tiling::Square {
            let mut painter = SquarePainter::new(self, &ruler);
            Box::new(move |band| painter.paint(band))
        } else if ruler.viewport.shows_polygons() {
            polygons::polygons(self, &ruler)
        } else {
            polygons::bricks(self, ruler)
        }
    }
}

#[cfg(test)]
mod tests;
