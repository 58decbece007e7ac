//! Paints Lenia's cells as one smooth field, by interpolating between them.
//!
//! Each pixel blends three cells along each axis, by a quadratic B-spline. Unlike straight lines
//! between cells, that shows no creases at any zoom, and it never leaves the range of the states.

use crate::backdrop::Backdrop;
use crate::lattice::Lattice;
use crate::layers::Layer;
use crate::ruler::Ruler;
use crate::samples::Samples;
use crate::{Band, Colour, Scene, Viewport};
use lifeforms_core::{Pattern, Rect};
use std::array;
use std::ops::Range;

/// What paints every pixel of a band with a world and its cells.
pub fn cells<'a>(scene: &Scene, ruler: &Ruler) -> Layer<'a> {
    let topology = scene.world.topology();
    let mut field = Field::new(scene.world.pattern(), topology.area(), ruler);
    let backdrop = Backdrop::new(topology, ruler, &field.lattice, &scene.palette);
    let colours: [Colour; 256] = array::from_fn(|state| scene.palette.shade(state as u8));
    Box::new(move |band| {
        for y in band.area().y..band.area().bottom() {
            band.row(y).copy_from_slice(backdrop.row(y as usize));
        }
        field.paint(band, |pixel, state| *pixel = colours[usize::from(state)]);
    })
}

/// What lays cells over a picture. `ink` gives a state's colour, and how opaque it is from 0 to 1.
pub fn wash<'a>(cells: &Pattern, ruler: &Ruler, ink: impl Fn(u8) -> (Colour, f32)) -> Layer<'a> {
    let mut field = Field::new(cells, Rect::EVERYWHERE, ruler);
    let inks: [(Colour, f32); 256] = array::from_fn(|state| ink(state as u8));
    Box::new(move |band| {
        field.paint(band, |pixel, state| {
            let (colour, opacity) = inks[usize::from(state)];
            *pixel = crate::blend(*pixel, colour, opacity);
        })
    })
}

/// The squares that one pixel blends along an axis, and their weights, which add up to 256.
#[derive(Clone, Copy)]
struct Taps {
    squares: [u32; 3],
    weights: [u16; 3],
}

/// A pattern's state at every pixel of an area.
struct Field {
    pattern: Pattern,
    lattice: Lattice,
    /// The pixels that are in the picture and in the area.
    pixels: Rect,
    /// For each axis, those of each of these pixels.
    taps: [Vec<Taps>; 2],
    /// Some rows of squares, each stretched to the width of `pixels`.
    stretched: Vec<u8>,
    states: Vec<u8>,
}

impl Field {
    fn new(pattern: &Pattern, area: Rect, ruler: &Ruler) -> Self {
        let viewport = ruler.viewport;
        // The pixels at the picture's rim blend cells that lie beyond it.
        let size = viewport.size.map(|side| side + 4.0 * viewport.cell_size());
        let lattice = Lattice::over(viewport, Viewport { size, ..*viewport }.visible(), pattern);
        let [width, height] = viewport.physical_size().map(|side| side as i64);
        let shown = ruler.pixels_of(area).intersection(Rect::new(0, 0, width, height));
        let pixels = shown.unwrap_or(Rect::new(0, 0, 0, 0));
        let along = |axis, pixels: Range<i64>, cells: Range<i64>| {
            pixels.map(|pixel| Taps::at(pixel, axis, cells.clone(), &lattice, viewport)).collect()
        };
        let taps = [
            along(0, pixels.x..pixels.right(), area.x..area.right()),
            along(1, pixels.y..pixels.bottom(), area.y..area.bottom()),
        ];
        let (stretched, states) = (Vec::new(), vec![0; pixels.width as usize]);
        Self { pattern: pattern.clone(), lattice, pixels, taps, stretched, states }
    }

    /// Calls `paint` with each pixel of a band that is near any cell, and the state there.
    fn paint(&mut self, band: &mut Band, paint: impl Fn(&mut Colour, u8)) {
        let Some(area) = self.pixels.intersection(band.area()) else { return };
        let down = (area.y - self.pixels.y) as usize..(area.bottom() - self.pixels.y) as usize;
        let first_row = self.taps[1][down.start].squares[0] as usize;
        let spans = self.stretch(first_row..self.taps[1][down.end - 1].squares[2] as usize + 1);
        for (y, taps) in (area.y..).zip(&self.taps[1][down]) {
            let rows = taps.squares.map(|row| row as usize - first_row);
            let occupied = rows.iter().filter_map(|&row| spans[row].clone());
            let Some(span) = occupied.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
                continue;
            };
            let [above, level, below] =
                rows.map(|row| &self.stretched[row * area.width as usize..][span.clone()]);
            let states = &mut self.states[span.clone()];
            for (((state, &a), &b), &c) in states.iter_mut().zip(above).zip(level).zip(below) {
                *state = taps.blend([a, b, c]);
            }
            for (pixel, &state) in band.row(y)[area.x as usize..][span].iter_mut().zip(&*states) {
                paint(pixel, state);
            }
        }
    }

    /// Fills `stretched` with some rows. Gives the pixels of each that are near any cell.
    fn stretch(&mut self, rows: Range<usize>) -> Vec<Option<Range<usize>>> {
        let samples = Samples::means_of(&self.pattern, &self.lattice, rows.clone());
        let across = &self.taps[0];
        self.stretched.clear();
        self.stretched.resize(rows.len() * across.len(), 0);
        let stretch_row = |(row, stretched): (usize, &mut [u8])| {
            let values = samples.row(row);
            let first = values.iter().position(|&value| value != 0)? as u32;
            let last = values.iter().rposition(|&value| value != 0)? as u32;
            let span = across.partition_point(|taps| taps.squares[2] < first)
                ..across.partition_point(|taps| taps.squares[0] <= last);
            for (state, taps) in stretched[span.clone()].iter_mut().zip(&across[span.clone()]) {
                let [a, b, c] = taps.squares;
                *state = taps.blend([values[a as usize], values[b as usize], values[c as usize]]);
            }
            Some(span)
        };
        rows.zip(self.stretched.chunks_exact_mut(across.len())).map(stretch_row).collect()
    }
}

impl Taps {
    /// Beyond `cells` the nearest of them stands in, so that a world does not fade at its edge.
    fn at(
        pixel: i64,
        axis: usize,
        cells: Range<i64>,
        lattice: &Lattice,
        viewport: &Viewport,
    ) -> Self {
        let first_cell = [lattice.area.x, lattice.area.y][axis];
        let pixels_a_square =
            viewport.cell_size() * viewport.scale * f64::from(lattice.level).exp2();
        let place = (pixel as f64 + 0.5 - viewport.edge(axis, first_cell) * viewport.scale)
            / pixels_a_square;
        let last_square = lattice.edges[axis].len() as i64 - 2;
        let square_of = |cell: i64| ((cell - first_cell) >> lattice.level).clamp(0, last_square);
        let (low, high) = (square_of(cells.start), square_of(cells.end - 1));
        let squares = [-1, 0, 1].map(|step| (place.floor() as i64 + step).clamp(low, high) as u32);
        // With a square to each pixel there is nothing to fill in, and blending would only blur.
        if pixels_a_square <= 1.0 {
            return Self { squares, weights: [0, 256, 0] };
        }
        let past = place - place.floor();
        let [before, after] = [1.0 - past, past].map(|part| (128.0 * part * part + 0.5) as u16);
        Self { squares, weights: [before, 256 - before - after, after] }
    }

    #[inline]
    fn blend(&self, [a, b, c]: [u8; 3]) -> u8 {
        let [x, y, z] = self.weights;
        ((u16::from(a) * x + u16::from(b) * y + u16::from(c) * z + 128) >> 8) as u8
    }
}
