//! Some rows of a picture, and the few shapes that are drawn on them.

use super::{Colour, blend};
use crate::geometry::{Point, Rect};
use std::array;
use std::ops::Range;

/// Shapes are placed in the whole picture, and whatever falls outside the band is left out.
pub struct Band {
    area: Rect,
    /// Row by row.
    pixels: Vec<Colour>,
}

impl Band {
    pub(super) fn new(width: usize) -> Self {
        Self { area: Rect::new(0, 0, width as i64, 0), pixels: Vec::new() }
    }

    /// Makes this the band of other rows, all of which must then be painted.
    pub(super) fn move_to(&mut self, rows: Range<usize>) {
        self.area.y = rows.start as i64;
        self.area.height = rows.len() as i64;
        self.pixels.resize(self.area.width as usize * rows.len(), Colour::default());
    }

    /// Where the band lies in the picture.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Row by row.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    fn place_of(&self, pixel: Point) -> usize {
        ((pixel.y - self.area.y) * self.area.width + pixel.x) as usize
    }

    pub(super) fn row(&mut self, y: i64) -> &mut [Colour] {
        let start = self.place_of(Point::new(0, y));
        &mut self.pixels[start..][..self.area.width as usize]
    }

    pub(super) fn repeat_row_above(&mut self, y: i64) {
        let start = self.place_of(Point::new(0, y));
        self.pixels.copy_within(start - self.area.width as usize..start, start);
    }

    fn paint(&mut self, area: Rect, paint: impl Fn(Colour) -> Colour) {
        let Some(area) = area.intersection(self.area) else { return };
        for y in area.y..area.bottom() {
            for pixel in &mut self.row(y)[area.x as usize..area.right() as usize] {
                *pixel = paint(*pixel);
            }
        }
    }

    pub(super) fn tint(&mut self, area: Rect, tint: &Tint) {
        let tinted = |colour: Colour, part: usize| tint.0[usize::from(colour[part])][part];
        self.paint(area, |colour| [tinted(colour, 0), tinted(colour, 1), tinted(colour, 2)]);
    }

    /// Draws a line of some thickness along the inside of an area.
    pub(super) fn outline(&mut self, area: Rect, thickness: i64, colour: Colour) {
        for side in [
            Rect { height: thickness, ..area },
            Rect { y: area.bottom() - thickness, height: thickness, ..area },
            Rect { width: thickness, ..area },
            Rect { x: area.right() - thickness, width: thickness, ..area },
        ] {
            self.paint(side, |_| colour);
        }
    }

    pub(super) fn stamp(&mut self, corner: Point, stamp: &Stamp, colour: Colour) {
        for &(offset, strength) in &stamp.0 {
            if self.area.contains(corner + offset) {
                let place = self.place_of(corner + offset);
                self.pixels[place] = blend(self.pixels[place], colour, strength);
            }
        }
    }
}

/// A see-through colour, as what it makes of each grey. That tells what it makes of any colour.
pub struct Tint(Box<[Colour; 256]>);

impl Tint {
    pub fn new(colour: Colour, strength: f32) -> Self {
        Self(Box::new(array::from_fn(|grey| blend([grey as u8; 3], colour, strength))))
    }
}

/// A smooth shape, as how far inside it each point of a square from -1 to 1 lies.
pub type Shape = fn(f32, f32) -> f32;

/// The pixels that a shape of one size touches, and how much of each it covers.
pub struct Stamp(Vec<(Point, f32)>);

impl Stamp {
    pub fn new(shape: Shape, [width, height]: [i64; 2]) -> Self {
        let radius = width as f32 / 2.0;
        let covered = Rect::new(0, 0, width, height).points().map(|pixel| {
            let [x, y] = [pixel.x, pixel.y].map(|at| (at as f32 + 0.5) / radius - 1.0);
            (pixel, (shape(x, y) * radius + 0.5).clamp(0.0, 1.0))
        });
        Self(covered.filter(|&(_, share)| share > 0.0).collect())
    }
}
