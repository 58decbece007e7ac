//! Paints a world's cells over the backdrop.
//!
//! Most rows of pixels are copies: of the row above within a cell, or else of the backdrop.

use super::backdrop::Backdrop;
use super::lattice::Lattice;
use super::ruler::{Ruler, part_of};
use super::samples::Samples;
use super::{Band, Colour, Palette, REMEMBERED_FRAMES, Scene, blend};
use crate::pattern::Pattern;
use std::array;
use std::hint::select_unpredictable;

/// Stands for the square of a pixel that shows none, as on a grid line.
const NO_SQUARE: usize = usize::MAX;

pub struct CellPainter<'a> {
    pattern: &'a Pattern,
    /// The frames that ages are told from, latest first.
    earlier: &'a [Pattern],
    lattice: Lattice,
    backdrop: Backdrop,
    /// For each axis, the column or the row of squares that each pixel shows.
    square_at: [Vec<usize>; 2],
    /// The colour of each value but 0.
    colours: [Colour; 256],
}

impl<'a> CellPainter<'a> {
    pub fn new(scene: &Scene<'a>, ruler: &Ruler) -> Self {
        let Scene { world, palette, .. } = scene;
        let lattice = Lattice::new(ruler.viewport, &world.pattern);
        let earlier = scene.earlier.filter(|_| lattice.level == 0 && world.rule.states() == 2);
        let colours = array::from_fn(|value| match earlier {
            Some(earlier) => aged(palette, value as u8, earlier.len()),
            None if lattice.level > 0 => palette.density(value as u8),
            None => palette.state(value as u8, world.rule),
        });
        let size = ruler.viewport.physical_size();
        Self {
            pattern: &world.pattern,
            earlier: earlier.unwrap_or_default(),
            backdrop: Backdrop::new(world.topology, ruler, &lattice, palette),
            square_at: [0, 1]
                .map(|axis| squares_along(&lattice.edges[axis], ruler.gap, size[axis])),
            lattice,
            colours,
        }
    }

    /// Paints every pixel of a band.
    pub fn paint(&self, band: &mut Band) {
        let area = band.area();
        let mut samples = Samples::of(self.pattern, &self.lattice, self.lattice.rows_meeting(area));
        // Each value becomes a cell's history: bit n is set if it lived n frames ago.
        for (age, frame) in (1..=REMEMBERED_FRAMES).zip(self.earlier) {
            samples.add_cells(frame, 0, 1 << age);
        }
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
    }

    fn paint_row(&self, pixels: &mut [Colour], values: &[u8]) {
        let Some(first) = values.iter().position(|&value| value != 0) else { return };
        let last = values.iter().rposition(|&value| value != 0).unwrap_or(first);
        let edges = &self.lattice.edges[0];
        let columns = self.square_at[0].iter().skip(edges[first].max(0) as usize);
        for (pixel, &column) in
            part_of(pixels, edges[first], edges[last + 1]).iter_mut().zip(columns)
        {
            if let Some(&value) = values.get(column) {
                // In a soup, a branch here would often be guessed wrong.
                *pixel =
                    *select_unpredictable(value == 0, &*pixel, &self.colours[usize::from(value)]);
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

fn aged(palette: &Palette, history: u8, frames_known: usize) -> Colour {
    let share = |frames: u32| frames as f32 / REMEMBERED_FRAMES as f32;
    match history.trailing_ones() {
        0 => blend(
            palette.young,
            palette.background,
            0.62 + 0.34 * share(history.trailing_zeros() - 1),
        ),
        lived if lived as usize > frames_known => palette.alive,
        lived => blend(palette.young, palette.alive, share(lived - 1)),
    }
}
