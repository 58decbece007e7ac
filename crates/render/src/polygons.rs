//! Paints hexagons and triangles. Each kind of cell is drawn once, and then pasted.

use crate::band::{Sprite, middle_of_pixel};
use crate::colouring::Colouring;
use crate::ruler::{Ruler, part_of};
use crate::tiling::{Polygon, parity};
use crate::{Band, Colour, Palette, Scene, blend};
use lifeforms_core::{Point, Rect};

/// A pixel whose middle is on a side belongs to both polygons, whatever the rounding errors.
const ON_A_SIDE: f64 = 1e-6;

pub struct PolygonPainter<'a> {
    colouring: Colouring<'a>,
    world: Rect,
    palette: Palette,
    /// The colour between the cells.
    seam: Colour,
    overhang: i64,
    polygons: [Polygon; 2],
    /// For each parity, the pixels of its polygon, and the share of each that is not seam.
    masks: [Vec<(Point, f32)>; 2],
    /// For each value and parity, once it has been needed.
    sprites: Vec<[Option<Sprite>; 2]>,
}

impl<'a> PolygonPainter<'a> {
    pub fn new(scene: &Scene<'a>, ruler: &Ruler) -> Self {
        let palette = &scene.palette;
        let polygons = ruler.polygons();
        Self {
            colouring: Colouring::new(scene, ruler.viewport),
            world: scene.world.topology().area(),
            palette: *palette,
            seam: palette.seam(scene.grid_lines),
            overhang: ruler.overhang(),
            polygons,
            masks: polygons.map(|polygon| mask_of(&polygon, ruler.gap)),
            sprites: (0..=u8::MAX).map(|_| [None, None]).collect(),
        }
    }

    /// Paints every pixel of a band.
    pub fn paint(&mut self, band: &mut Band) {
        let area = band.area();
        band.fill(area, self.palette.outside);
        let lattice = &self.colouring.lattice;
        let rows = lattice.rows_meeting(area.grown(self.overhang));
        let samples = self.colouring.samples(rows.clone());
        for row in rows {
            for square in lattice.columns_in_sight(row, area.width).map(|column| [column, row]) {
                let cell = lattice.cell_of(square);
                if !self.world.contains(cell) {
                    continue;
                }
                let value = samples.at(square);
                if self.sprites[usize::from(value)][parity(cell)].is_none() {
                    let sprite = self.sprite_of(value, parity(cell));
                    self.sprites[usize::from(value)][parity(cell)] = Some(sprite);
                }
                if let Some(sprite) = &self.sprites[usize::from(value)][parity(cell)] {
                    band.paste(lattice.pixels_of(square, 0).corner(), sprite);
                }
            }
        }
    }

    fn sprite_of(&self, value: u8, parity: usize) -> Sprite {
        let icon = self.colouring.icon(value);
        let colour_at = |pixel| match &icon {
            Some(icon) => icon.within(&self.polygons[parity], pixel),
            None if value == 0 => self.palette.background,
            None => self.colouring.colours[usize::from(value)],
        };
        let mask = self.masks[parity].iter();
        mask.map(|&(pixel, share)| (pixel, blend(self.seam, colour_at(pixel), share))).collect()
    }
}

fn mask_of(polygon: &Polygon, gap: i64) -> Vec<(Point, f32)> {
    let depths = polygon.bounds().points().map(|at| (at, polygon.depth(middle_of_pixel(at))));
    let share = |depth: f64| (depth - gap as f64 / 2.0 + 0.5).clamp(0.0, 1.0) as f32;
    depths.filter(|&(_, depth)| depth > -ON_A_SIDE).map(|(at, depth)| (at, share(depth))).collect()
}

/// Paints hexagons or triangles that are too small for outlines, as bricks in shifted rows.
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
