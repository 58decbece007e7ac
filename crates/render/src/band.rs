//! Pictures, bands of their rows, and the few shapes that are drawn on them.

use crate::{Colour, Pixel, blend};
use lifeforms_core::{Point, Rect};
use std::array;
use std::ops::Range;

/// A pixel buffer.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// In physical pixels.
    pub width: usize,
    /// In physical pixels.
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Colour>,
}

impl Picture {
    /// A picture of this width and height in one colour.
    pub(crate) fn new([width, height]: [usize; 2], colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// The picture made small enough by averaging squares of pixels, which keeps lines from shimmering.
    pub fn shrunk_within(&self, [width, height]: [usize; 2]) -> Self {
        let factor = self.width.div_ceil(width).max(self.height.div_ceil(height));
        let [width, height] = [self.width, self.height].map(|side| side.div_ceil(factor));
        let mut sums = vec![[0u32; 4]; width * height];
        for (y, row) in self.pixels.chunks_exact(self.width).enumerate() {
            for (sum, pixels) in sums[y / factor * width..].iter_mut().zip(row.chunks(factor)) {
                for &[red, green, blue] in pixels {
                    for (total, part) in sum.iter_mut().zip([red, green, blue, 1]) {
                        *total += u32::from(part);
                    }
                }
            }
        }
        let mean = |sum: [u32; 4]| [0, 1, 2].map(|part| (sum[part] / sum[3]) as u8);
        Self { width, height, pixels: sums.into_iter().map(mean).collect() }
    }

    /// Copies in another picture, which must fit.
    pub(crate) fn paste(&mut self, corner: Point, part: &Self) {
        for (y, row) in (corner.y as usize..).zip(part.pixels.chunks_exact(part.width)) {
            self.pixels[y * self.width + corner.x as usize..][..row.len()].copy_from_slice(row);
        }
    }
}

/// Some rows of a picture. Shapes are placed in the whole picture, and cut to the band.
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

    pub(super) fn fill(&mut self, area: Rect, colour: Colour) {
        self.paint(area, |_| colour);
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
            self.fill(side, colour);
        }
    }

    pub(super) fn stamp(&mut self, corner: Point, stamp: &Stamp, colour: Colour) {
        let bounds = stamp.bounds.translated(corner);
        let Some(shown) = bounds.intersection(self.area) else { return };
        let start = self.place_of(shown.corner()) as i64;
        let offset = corner - shown.corner();
        for &(at, weight) in &stamp.weights {
            if shown == bounds || shown.contains(corner + at) {
                let place = start + (at.y + offset.y) * self.area.width + at.x + offset.x;
                let pixel = &mut self.pixels[place as usize];
                let part = |i: usize| {
                    u16::from(pixel[i]) * (256 - weight) + u16::from(colour[i]) * weight + 128
                };
                *pixel = [part(0), part(1), part(2)].map(|sum| (sum >> 8) as u8);
            }
        }
    }

    pub(super) fn paste(&mut self, corner: Point, sprite: &Sprite) {
        for (start, colours) in &sprite.runs {
            let Point { x, y } = corner + *start;
            let (left, right) = (x.max(0), (x + colours.len() as i64).min(self.area.width));
            if left < right && (self.area.y..self.area.bottom()).contains(&y) {
                let shown = &colours[(left - x) as usize..(right - x) as usize];
                self.row(y)[left as usize..right as usize].copy_from_slice(shown);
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

pub fn middle_of_pixel(pixel: Point) -> Pixel {
    [pixel.x as f64 + 0.5, pixel.y as f64 + 0.5]
}

/// A shape with soft edges, in no particular colour.
pub struct Stamp {
    bounds: Rect,
    /// The pixels that it touches, and how strongly, out of 256.
    weights: Vec<(Point, u16)>,
}

impl Stamp {
    /// `depth` tells how many pixels inside the shape a point lies. `strength` is from 0 to 1.
    pub fn new(bounds: Rect, strength: f64, depth: impl Fn(Pixel) -> f64) -> Self {
        let weighed = bounds.points().map(|pixel| {
            let covered = (depth(middle_of_pixel(pixel)) + 0.5).clamp(0.0, 1.0);
            (pixel, (256.0 * strength * covered + 0.5) as u16)
        });
        Self { bounds, weights: weighed.filter(|&(_, weight)| weight > 0).collect() }
    }
}

/// A small opaque picture of any outline.
pub struct Sprite {
    /// Where each run of pixels starts, and its colours from left to right.
    runs: Vec<(Point, Vec<Colour>)>,
}

/// The pixels come in reading order.
impl FromIterator<(Point, Colour)> for Sprite {
    fn from_iter<I: IntoIterator<Item = (Point, Colour)>>(pixels: I) -> Self {
        let mut runs: Vec<(Point, Vec<Colour>)> = Vec::new();
        for (at, colour) in pixels {
            match runs.last_mut() {
                Some((start, run)) if at - *start == Point::new(run.len() as i64, 0) => {
                    run.push(colour);
                }
                _ => runs.push((at, vec![colour])),
            }
        }
        Self { runs }
    }
}
