//! A pixel buffer, and the few shapes that are drawn on it.

use super::{Colour, blend};
use crate::geometry::Rect;

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Colour>,
}

impl Picture {
    pub fn new([width, height]: [usize; 2], colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// The picture made small enough by averaging squares of pixels, which keeps lines from shimmering.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub fn shrunk_within(&self, [width, height]: [usize; 2]) -> Self {
        let factor = self.width.div_ceil(width).max(self.height.div_ceil(height));
        let mut small =
            Self::new([self.width, self.height].map(|side| side.div_ceil(factor)), [0; 3]);
        let mut sums = vec![[0u32; 4]; small.pixels.len()];
        for (y, row) in self.pixels.chunks_exact(self.width).enumerate() {
            for (sum, pixels) in sums[y / factor * small.width..].iter_mut().zip(row.chunks(factor))
            {
                for &[red, green, blue] in pixels {
                    for (total, part) in sum.iter_mut().zip([red, green, blue, 1]) {
                        *total += u32::from(part);
                    }
                }
            }
        }
        small.pixels =
            sums.into_iter().map(|sum| [0, 1, 2].map(|part| (sum[part] / sum[3]) as u8)).collect();
        small
    }

    /// The rows of the part of an area that lies in the picture.
    pub(super) fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [Colour]> {
        let whole = Rect::new(0, 0, self.width as i64, self.height as i64);
        let area = area.intersection(whole).unwrap_or(Rect::new(0, 0, 0, 0));
        let rows = self
            .pixels
            .chunks_exact_mut(self.width)
            .skip(area.y as usize)
            .take(area.height as usize);
        rows.map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Colour) {
        for row in self.rows(area) {
            row.fill(colour);
        }
    }

    pub(super) fn tint(&mut self, area: Rect, colour: Colour, strength: f32) {
        for pixel in self.rows(area).flatten() {
            *pixel = blend(*pixel, colour, strength);
        }
    }

    /// Draws a line of some thickness along the inside of an area.
    pub(super) fn outline(&mut self, area: Rect, thickness: i64, colour: Colour) {
        let Rect { x, y, width, height } = area;
        self.fill(Rect::new(x, y, width, thickness), colour);
        self.fill(Rect::new(x, area.bottom() - thickness, width, thickness), colour);
        self.fill(Rect::new(x, y, thickness, height), colour);
        self.fill(Rect::new(area.right() - thickness, y, thickness, height), colour);
    }

    /// Draws a smooth shape, given how far inside it each point of a square from -1 to 1 lies.
    pub(super) fn shape(&mut self, area: Rect, colour: Colour, depth: fn(f32, f32) -> f32) {
        let radius = area.width as f32 / 2.0;
        for point in area.points() {
            let [x, y] =
                [point.x - area.x, point.y - area.y].map(|at| (at as f32 + 0.5) / radius - 1.0);
            self.tint(Rect::square(point, 1), colour, (depth(x, y) * radius + 0.5).clamp(0.0, 1.0));
        }
    }
}
