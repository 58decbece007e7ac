//! Paints a world's square cells over the backdrop.
//!
//! Most rows of pixels are copies: of the row above within a cell, or else of the backdrop.

use crate::backdrop::Backdrop;
use crate::band::Sprite;
use crate::colouring::Colouring;
use crate::ruler::{Ruler, part_of};
use crate::samples::Samples;
use crate::{Band, Colour, IconPicture, Scene};
use rustc_hash::FxHashMap;
use std::hint::select_unpredictable;

/// Stands for the square of a pixel that shows none, as on a grid line.
const NO_SQUARE: usize = usize::MAX;

pub struct SquarePainter<'a> {
    colouring: Colouring<'a>,
    backdrop: Backdrop,
    gap: i64,
    /// For each axis, the column or the row of squares that each pixel shows.
    square_at: [Vec<usize>; 2],
    icons: FxHashMap<u8, IconPicture>,
    /// By state and size, since cells may differ by a pixel.
    sprites: FxHashMap<(u8, [i64; 2]), Sprite>,
}

impl<'a> SquarePainter<'a> {
    pub fn new(scene: &Scene<'a>, ruler: &Ruler) -> Self {
        let colouring = Colouring::new(scene, ruler.viewport);
        let lattice = &colouring.lattice;
        let size = ruler.viewport.physical_size();
        Self {
            backdrop: Backdrop::new(scene.world.topology(), ruler, lattice, &scene.palette),
            gap: ruler.gap,
            square_at: [0, 1]
                .map(|axis| squares_along(&lattice.edges[axis], ruler.gap, size[axis])),
            icons: (1..=u8::MAX)
                .filter_map(|state| Some((state, colouring.icon(state)?)))
                .collect(),
            sprites: FxHashMap::default(),
            colouring,
        }
    }

    /// Paints every pixel of a band.
    pub fn paint(&mut self, band: &mut Band) {
        let area = band.area();
        let samples = self.colouring.samples(self.colouring.lattice.rows_meeting(area));
        let content =
            |y: i64| (self.square_at[1][y as usize], self.backdrop.kind_of_row(y as usize));
        for y in area.y..area.bottom() {
            if y > area.y && content(y) == content(y - 1) {
                band.repeat_row_above(y);
                continue;
            }
            let pixels = band.row(y);
            pixels.copy_from_slice(self.backdrop.row(y as usize));
            let row = self.square_at[1][y as usize];
            if row != NO_SQUARE {
                self.paint_row(pixels, samples.row(row));
            }
        }
        if !self.icons.is_empty() {
            self.paint_icons(band, &samples);
        }
    }

    fn paint_icons(&mut self, band: &mut Band, samples: &Samples) {
        for square in samples.occupied() {
            let state = samples.at(square);
            let Some(icon) = self.icons.get(&state) else { continue };
            let cell = self.colouring.lattice.pixels_of(square, self.gap);
            let size = [cell.width, cell.height];
            let sprite =
                self.sprites.entry((state, size)).or_insert_with(|| icon.filling(size).collect());
            band.paste(cell.corner(), sprite);
        }
    }

    fn paint_row(&self, pixels: &mut [Colour], values: &[u8]) {
        let Some(first) = values.iter().position(|&value| value != 0) else { return };
        let last = values.iter().rposition(|&value| value != 0).unwrap_or(first);
        let edges = &self.colouring.lattice.edges[0];
        let colours = &self.colouring.colours;
        let columns = self.square_at[0].iter().skip(edges[first].max(0) as usize);
        for (pixel, &column) in
            part_of(pixels, edges[first], edges[last + 1]).iter_mut().zip(columns)
        {
            if let Some(&value) = values.get(column) {
                // In a soup, a branch here would often be guessed wrong.
                *pixel = *select_unpredictable(value == 0, &*pixel, &colours[usize::from(value)]);
            }
        }
    }
}

/// The square that each of so many pixels shows along one axis.
fn squares_along(edges: &[i64], gap: i64, pixels: usize) -> Vec<usize> {
    let mut squares = vec![NO_SQUARE; pixels];
    for (square, ends) in edges.windows(2).enumerate() {
        part_of(&mut squares, ends[0], ends[1] - gap).fill(square);
    }
    squares
}
