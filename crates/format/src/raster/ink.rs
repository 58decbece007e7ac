//! Tells what is drawn in an image from what it is drawn on, whatever their colours.

use crate::error::Cause;
use image::{DynamicImage, GenericImageView, Rgba};

/// Colours that differ by less than this are one colour with some noise.
const MIN_CONTRAST: u8 = 24;

pub struct Ink {
    pub width: usize,
    pub height: usize,
    /// How far each pixel is from the commonest colour.
    strengths: Vec<u8>,
    strongest: u8,
    /// The commonest colour, and the commonest that stands out from it.
    colours: [[u8; 4]; 2],
    /// Whether the ink is darker than the rest.
    pub is_dark: bool,
    /// Whether the ink is the opaque part, if one part is clear.
    pub is_opaque_part: Option<bool>,
}

/// The mean of some colours.
#[derive(Clone, Copy, Default)]
struct Blend {
    count: u64,
    sums: [u64; 4],
}

impl Blend {
    fn add(&mut self, colour: [u8; 4]) {
        self.count += 1;
        for (sum, channel) in self.sums.iter_mut().zip(colour) {
            *sum += u64::from(channel);
        }
    }

    fn mean(self) -> [u8; 4] {
        self.sums.map(|sum| (sum / self.count.max(1)) as u8)
    }
}

/// A colour times its opacity, so that all clear pixels are alike.
pub fn premultiplied(Rgba([red, green, blue, alpha]): Rgba<u8>) -> [u8; 4] {
    let scaled = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

pub fn brightness([red, green, blue, _]: [u8; 4]) -> u8 {
    ((2 * u16::from(red) + 7 * u16::from(green) + u16::from(blue)) / 10) as u8
}

fn distance(one: [u8; 4], other: [u8; 4]) -> u8 {
    (0..4).map(|channel| one[channel].abs_diff(other[channel])).max().unwrap_or(0)
}

impl Ink {
    pub fn of(image: &DynamicImage) -> Result<Self, Cause> {
        let colours = || image.pixels().map(|(_, _, pixel)| premultiplied(pixel));
        let mut shades = vec![Blend::default(); 1 << 12];
        for colour in colours() {
            let shade =
                colour.iter().fold(0, |shade, channel| shade << 3 | usize::from(channel >> 5));
            shades[shade].add(colour);
        }
        let paper =
            shades.iter().max_by_key(|shade| shade.count).copied().unwrap_or_default().mean();
        let strength_of = |colour| distance(colour, paper);
        let mut strengths = Vec::new();
        strengths.try_reserve_exact(image.width() as usize * image.height() as usize)?;
        strengths.extend(colours().map(strength_of));
        let strongest = strengths.iter().copied().max().unwrap_or(0);
        let used = shades.iter().filter(|shade| shade.count > 0);
        let inks = used.filter(|shade| strength_of(shade.mean()) > strongest / 2);
        // An image of one colour is all paper, and its ink would be the opposite.
        let opposite = [255 - paper[0], 255 - paper[1], 255 - paper[2], paper[3]];
        let ink = inks.max_by_key(|shade| shade.count).map_or(opposite, |shade| shade.mean());
        let is_opaque = |colour: [u8; 4]| colour[3] >= 128;
        Ok(Self {
            width: image.width() as usize,
            height: image.height() as usize,
            strengths,
            strongest: strongest.max(MIN_CONTRAST - 1),
            colours: [paper, ink],
            is_dark: brightness(ink) < brightness(paper),
            is_opaque_part: (is_opaque(ink) != is_opaque(paper)).then_some(is_opaque(ink)),
        })
    }

    pub fn is_absent(&self) -> bool {
        self.strongest < MIN_CONTRAST
    }

    /// Whether a colour is far from both the ink's and the paper's.
    pub fn is_third_colour(&self, pixel: Rgba<u8>) -> bool {
        self.colours.iter().all(|&colour| distance(colour, premultiplied(pixel)) > 4 * MIN_CONTRAST)
    }

    pub fn covers(&self, x: usize, y: usize) -> bool {
        self.strengths[y * self.width + x] > self.strongest / 2
    }

    /// Whether a pixel is neither plainly ink nor plainly paper.
    pub fn is_halftone(&self, x: usize, y: usize) -> bool {
        let percent =
            100 * u32::from(self.strengths[y * self.width + x]) / u32::from(self.strongest);
        (30..60).contains(&percent)
    }

    /// Whether the image's outermost pixels are all ink or all paper.
    pub fn has_margin(&self) -> bool {
        let corner = self.covers(0, 0);
        let across = (0..self.width).flat_map(|x| [(x, 0), (x, self.height - 1)]);
        let down = (0..self.height).flat_map(|y| [(0, y), (self.width - 1, y)]);
        across.chain(down).all(|(x, y)| self.covers(x, y) == corner)
    }

    /// For each column and for each row, how many of its pixels differ from the one before.
    pub fn edges(&self) -> [Vec<u32>; 2] {
        let mut columns = vec![0; self.width];
        let mut rows = vec![0; self.height];
        for (y, row) in rows.iter_mut().enumerate() {
            for (x, column) in columns.iter_mut().enumerate() {
                let is_ink = self.covers(x, y);
                *column += u32::from(is_ink != self.covers(x.saturating_sub(1), y));
                *row += u32::from(is_ink != self.covers(x, y.saturating_sub(1)));
            }
        }
        [columns, rows]
    }

    /// Whether it is large and drawn in broad strokes, as no pattern is.
    pub fn is_like_logo(&self) -> bool {
        const LARGE: usize = 128;
        const BROAD: usize = 6;
        let [columns, _] = self.edges();
        let strokes = columns.iter().map(|&edges| edges as usize).sum::<usize>() / 2;
        let area = self.strengths.iter().filter(|&&strength| strength > self.strongest / 2).count();
        self.width.max(self.height) > LARGE && area > BROAD * strokes
    }
}
