//! Draws worlds into pixel buffers.
//!
//! A picture is painted from top to bottom, in bands that stay in the processor's cache. A band gets
//! its cells from one of three painters, and then each layer of the overlays.

mod backdrop;
mod band;
mod border;
mod bricks;
mod camera;
mod colouring;
pub mod export;
mod framing;
mod icons;
mod lattice;
mod layers;
mod palette;
mod picture;
mod polygons;
mod ruler;
mod samples;
mod squares;
mod thumbnail;
mod tiling;
mod typical;
mod viewport;

pub use band::Band;
pub use camera::{Camera, cell_size_within};
pub use colouring::distant_colour;
pub use framing::Framing;
pub use icons::IconPicture;
pub use palette::{Colour, Palette, PaletteName, blend};
pub use picture::Picture;
pub use thumbnail::{Thumbnail, ThumbnailLook};
pub use tiling::{Polygon, aspect, parity, rim_cells, slant, upright, upright_bounds};
pub use viewport::{Pixel, Viewport};

use border::Border;
use bricks::BrickPainter;
use layers::{Layer, LayerMaker};
use lifeforms_core::geometry::{Point, Rect};
use lifeforms_core::pattern::Pattern;
use lifeforms_core::rule::Tiling;
use lifeforms_core::world::World;
use polygons::PolygonPainter;
use ruler::Ruler;
use squares::SquarePainter;

/// The rows of pixels in every band but the last.
pub const BAND_HEIGHT: usize = 64;
/// How many earlier frames age and trails are told from.
pub const REMEMBERED_FRAMES: usize = 7;
/// The cell size, in logical pixels, from which there is room for grid lines and marks.
pub const DETAILED: f64 = 4.0;

/// Something drawn over the cells.
pub enum Overlay {
    /// Cells that are not on the board yet.
    Ghost(Pattern),
    Highlight(Pattern),
    /// A dot on each cell.
    Born(Pattern),
    /// A cross on each cell.
    Dying(Pattern),
    /// A wash and a thin frame on each cell.
    Neighbours(Vec<Point>),
    Selection(Rect),
    /// A frame around one cell.
    Cursor(Point),
}

/// All that goes into a picture.
pub struct Scene<'a> {
    pub world: &'a World,
    pub palette: Palette,
    pub grid_lines: bool,
    /// To colour by age, the frames shown before this one, latest first.
    pub earlier: Option<&'a [Pattern]>,
    pub overlays: Vec<Overlay>,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a World, palette: Palette) -> Self {
        Self { world, palette, grid_lines: true, earlier: None, overlays: Vec::new() }
    }

    pub fn draw(&self, viewport: &Viewport) -> Picture {
        let [width, height] = viewport.physical_size();
        let mut pixels = Vec::with_capacity(width * height);
        self.draw_in_bands(viewport, |band| pixels.extend_from_slice(band.pixels()));
        Picture { width, height, pixels }
    }

    /// Gives `take` each band of the picture, from the top down, and keeps none of them.
    pub fn draw_in_bands(&self, viewport: &Viewport, mut take: impl FnMut(&Band)) {
        let ruler = Ruler::new(viewport, self.grid_lines);
        let mut cells = self.cell_painter(&ruler);
        let mut layers = Vec::new();
        // Among squares, the edge is part of the backdrop.
        if viewport.tiling != Tiling::Square && !self.world.topology().is_infinite() {
            layers.push(Layer::Border(Border::of_world(self, &ruler)));
        }
        let maker = LayerMaker { ruler, palette: self.palette };
        layers.extend(self.overlays.iter().flat_map(|overlay| maker.layers_of(overlay)));
        let [width, height] = viewport.physical_size();
        let mut band = Band::new(width);
        for top in (0..height).step_by(BAND_HEIGHT) {
            band.move_to(top..height.min(top + BAND_HEIGHT));
            cells(&mut band);
            for layer in &mut layers {
                layer.paint(&mut band);
            }
            take(&band);
        }
    }

    /// What paints every pixel of a band with the world and its cells.
    fn cell_painter<'b>(&'b self, ruler: &Ruler<'b>) -> Box<dyn FnMut(&mut Band) + 'b> {
        if ruler.viewport.tiling == Tiling::Square {
            let mut painter = SquarePainter::new(self, ruler);
            Box::new(move |band| painter.paint(band))
        } else if ruler.viewport.shows_polygons() {
            let mut painter = PolygonPainter::new(self, ruler);
            Box::new(move |band| painter.paint(band))
        } else {
            let painter = BrickPainter::new(self, ruler);
            Box::new(move |band| painter.paint(band))
        }
    }
}

#[cfg(test)]
mod tests;
