//! An image that is no pixel art, and the ways to trace it in cells.

use super::ink::{brightness, premultiplied};
use super::{Kind, begin_draft};
use crate::ReadError;
use crate::error::Cause;
use crate::read::draft::{Draft, Reading};
use crate::read::{Contents, memory};
use image::imageops::{self, BiLevel};
use image::{DynamicImage, GenericImageView, GrayImage, Luma};
use lifeforms_core::{Rect, Worded, message};
use std::sync::Arc;

/// The most cells along the longer side of a tracing.
const MAX_TRACED_SIDE: u32 = 1000;

/// An image that is no pixel art. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Photo {
    /// No larger than the largest tracing.
    grey: Arc<GrayImage>,
    kind: Kind,
    /// One cell for each pixel, if it has only two colours.
    exact: Option<Box<Contents>>,
}

/// How to turn a photo into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracing {
    /// How many cells the longer side has.
    pub side: u32,
    /// What is darker than this counts as dark.
    pub threshold: u8,
    /// Whether shades become scatters of cells.
    pub dithers: bool,
    /// Whether the light parts become the living cells.
    pub is_light_alive: bool,
}

impl Photo {
    pub(super) fn of(
        image: &DynamicImage,
        kind: Kind,
        exact: Option<Contents>,
    ) -> Result<Self, Cause> {
        memory::check(image.width() as usize * image.height() as usize)?;
        // What is clear shows as white, unless the rest is so light that it would vanish.
        let colours = image.pixels().map(|(_, _, pixel)| premultiplied(pixel));
        let lightness =
            |colour: [u8; 4]| 4 * i64::from(brightness(colour)) - 3 * i64::from(colour[3]);
        let is_on_white = !image.color().has_alpha() || colours.map(lightness).sum::<i64>() <= 0;
        let grey = GrayImage::from_fn(image.width(), image.height(), |x, y| {
            let colour = premultiplied(image.get_pixel(x, y));
            Luma([brightness(colour) + if is_on_white { 255 - colour[3] } else { 0 }])
        });
        let grey = Arc::new(shrunk(&grey, MAX_TRACED_SIDE));
        Ok(Self { grey, kind, exact: exact.map(Box::new) })
    }

    /// The reading for when there is nobody to ask.
    pub(crate) fn guess(self) -> Result<Reading, ReadError> {
        let photo = message!(
            "a {0} image that is no pixel art; open it in the window, which can trace it",
            self.kind
        );
        self.exact.ok_or(Cause::Unclear(Cause::OtherKind(photo).message()))?.settle()
    }

    /// The most cells that the longer side can have.
    pub fn longest_side(&self) -> u32 {
        self.grey.width().max(self.grey.height())
    }

    /// How many cells across and down a tracing has.
    pub fn size_at(&self, side: u32) -> (u32, u32) {
        size_within(&self.grey, side)
    }

    /// A tracing to start from, no longer than `side`.
    ///
    /// It splits the shades where the two parts differ most, and takes the smaller part for alive.
    pub fn suggested_tracing(&self, side: u32) -> Tracing {
        let mut counts = [0.0; 256];
        for &Luma([shade]) in self.grey.pixels() {
            counts[usize::from(shade)] += 1.0;
        }
        let count_of = |shades: std::ops::Range<usize>| counts[shades].iter().sum::<f64>();
        let mean_of = |shades: std::ops::Range<usize>| {
            let sum: f64 = shades.clone().map(|shade| counts[shade] * shade as f64).sum();
            sum / count_of(shades).max(1.0)
        };
        let contrast = |at: usize| {
            count_of(0..at) * count_of(at..256) * (mean_of(0..at) - mean_of(at..256)).powi(2)
        };
        let split = (1..256).max_by(|&a, &b| contrast(a).total_cmp(&contrast(b))).unwrap_or(128);
        Tracing {
            side: side.min(self.longest_side()),
            threshold: f64::midpoint(mean_of(0..split), mean_of(split..256)).ceil() as u8,
            dithers: false,
            is_light_alive: count_of(0..split) > 2.0 * count_of(split..256),
        }
    }

    /// The photo as cells.
    pub fn trace(&self, tracing: Tracing) -> Result<Reading, ReadError> {
        let mut grey = shrunk(&self.grey, tracing.side);
        // Bends the shades so that the threshold lies midway, and black and white stay as they are.
        let threshold = u32::from(tracing.threshold).max(1);
        for Luma([shade]) in grey.pixels_mut() {
            *shade = match u32::from(*shade).checked_sub(threshold) {
                None => u32::from(*shade) * 128 / threshold,
                Some(above) => 255 - (255 - threshold - above) * 127 / (255 - threshold).max(1),
            } as u8;
        }
        // Dithering needs a neighbour to pass each error on to.
        if tracing.dithers && grey.width().min(grey.height()) > 1 {
            imageops::dither(&mut grey, &BiLevel);
        }
        let mut draft = Draft::default();
        begin_draft(&mut draft, Rect::new(0, 0, grey.width().into(), grey.height().into()));
        let mut canvas = draft.canvas();
        for row in grey.rows() {
            canvas.add_row(row.map(|&Luma([shade])| (shade >= 128) == tracing.is_light_alive))?;
        }
        Ok(draft.finish(&canvas.finish()?)?)
    }
}

fn size_within(image: &GrayImage, side: u32) -> (u32, u32) {
    let longest = image.width().max(image.height());
    let scaled = |length: u32| ((length * side.min(longest) + longest / 2) / longest).max(1);
    (scaled(image.width()), scaled(image.height()))
}

fn shrunk(image: &GrayImage, side: u32) -> GrayImage {
    let (width, height) = size_within(image, side);
    imageops::thumbnail(image, width, height)
}
