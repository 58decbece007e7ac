//! A pixel buffer.

use crate::Colour;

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
    pub fn new([width, height]: [usize; 2], colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// The picture made small enough by averaging squares of pixels, which keeps lines from shimmering.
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
}
