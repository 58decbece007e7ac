//! Paints hexagons or triangles that are too small for outlines, as bricks in shifted rows.

use crate::colouring::Colouring;
use crate::ruler::{Ruler, part_of};
use crate::{Band, Palette, Scene};
use lifeforms_core::geometry::Rect;

pub struct BrickPainter<'a> {
    colouring: Colouring<'a>,
    ruler: Ruler<'a>,
    palette: Palette,
    /// In pixels, before its rows are shifted.
    world: Rect,
}

impl<'a> BrickPainter<'a> {
    pub fn new(scene: &Scene<'a>, ruler: &Ruler<'a>) -> Self {
        Self {
            colouring: Colouring::new(scene, ruler.viewport),
            ruler: *ruler,
            palette: scene.palette,
            world: ruler.pixels_of(scene.world.topology().area()),
        }
    }

    /// Paints every pixel of a band.
    pub fn paint(&self, band: &mut Band) {
        let area = band.area();
        band.fill(area, self.palette.outside);
        for y in area.y.max(self.world.y)..area.bottom().min(self.world.bottom()) {
            let left = self.world.x + self.ruler.shift_at(y);
            part_of(band.row(y), left, left + self.world.width).fill(self.palette.background);
        }
        let Colouring { lattice, colours, .. } = &self.colouring;
        let samples = self.colouring.samples(lattice.rows_meeting(area.grown(1)));
        for square in samples.occupied() {
            let brick = lattice.pixels_of(square, 0);
            // A row that is thinner than a pixel shows through the gaps of the next.
            let brick = Rect { height: brick.height.max(1), ..brick };
            band.fill(brick, colours[usize::from(samples.at(square))]);
        }
    }
}
