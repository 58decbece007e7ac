//! Paints hexagons and triangles. Each kind of cell is drawn once, and then pasted.

use crate::band::{Sprite, middle_of_pixel};
use crate::colouring::Colouring;
use crate::ruler::{Ruler, part_of};
use crate::tiling::{Polygon, parity};
use crate::{Layer, Scene, blend};
use lifeforms_core::{Point, Rect};

/// A pixel whose middle is on a side belongs to both polygons, whatever the rounding errors.
const ON_A_SIDE: f64 = 1e-6;

/// Paints every pixel of a band.
pub fn polygons<'a>(scene: &Scene<'a>, ruler: &Ruler) -> Layer<'a> {
    let colouring = Colouring::new(scene, ruler.viewport);
    let (world, palette) = (scene.world.topology().area(), scene.palette);
    let seam = palette.seam(scene.grid_lines);
    let (polygons, overhang) = (ruler.polygons(), ruler.overhang());
    let masks = polygons.map(|polygon| mask_of(&polygon, ruler.gap));
    // For each value and parity, once it has been needed.
    let mut sprites: Vec<[Option<Sprite>; 2]> = (0..=u8::MAX).map(|_| [None, None]).collect();
    Box::new(move |band| {
        let sprite_of = |value: u8, parity: usize| {
            let icon = colouring.icon(value);
            let colour_at = |pixel| match &icon {
                Some(icon) => icon.within(&polygons[parity], pixel),
                None if value == 0 => palette.background,
                None => colouring.colours[usize::from(value)],
            };
            let mask = masks[parity].iter();
            mask.map(|&(pixel, share)| (pixel, blend(seam, colour_at(pixel), share))).collect()
        };
        let area = band.area();
        band.fill(area, palette.outside);
        let lattice = &colouring.lattice;
        let rows = lattice.rows_meeting(area.grown(overhang));
        let samples = colouring.samples(rows.clone());
        for row in rows {
            for square in lattice.columns_in_sight(row, area.width).map(|column| [column, row]) {
                let cell = lattice.cell_of(square);
                if world.contains(cell) {
                    let value = samples.at(square);
                    let sprite = sprites[usize::from(value)][parity(cell)]
                        .get_or_insert_with(|| sprite_of(value, parity(cell)));
                    band.paste(lattice.pixels_of(square, 0).corner(), sprite);
                }
            }
        }
    })
}

/// The pixels of a polygon, and the share of each that is not seam.
fn mask_of(polygon: &Polygon, gap: i64) -> Vec<(Point, f32)> {
    let depths = polygon.bounds().points().map(|at| (at, polygon.depth(middle_of_pixel(at))));
    let share = |depth: f64| (depth - gap as f64 / 2.0 + 0.5).clamp(0.0, 1.0) as f32;
    depths.filter(|&(_, depth)| depth > -ON_A_SIDE).map(|(at, depth)| (at, share(depth))).collect()
}

/// Paints hexagons or triangles that are too small for outlines, as bricks in shifted rows.
pub fn bricks<'a>(scene: &Scene<'a>, ruler: Ruler<'a>) -> Layer<'a> {
    let colouring = Colouring::new(scene, ruler.viewport);
    let palette = scene.palette;
    // In pixels, before its rows are shifted.
    let world = ruler.pixels_of(scene.world.topology().area());
    Box::new(move |band| {
        let area = band.area();
        band.fill(area, palette.outside);
        for y in area.y.max(world.y)..area.bottom().min(world.bottom()) {
            let left = world.x + ruler.shift_at(y);
            part_of(band.row(y), left, left + world.width).fill(palette.background);
        }
        let Colouring { lattice, colours, .. } = &colouring;
        let samples = colouring.samples(lattice.rows_meeting(area.grown(1)));
        for square in samples.occupied() {
            let brick = lattice.pixels_of(square, 0);
            // A row that is thinner than a pixel shows through the gaps of the next.
            let brick = Rect { height: brick.height.max(1), ..brick };
            band.fill(brick, colours[usize::from(samples.at(square))]);
        }
    })
}
