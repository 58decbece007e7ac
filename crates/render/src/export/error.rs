//! The limits of a picture, and why there may be none.

use super::sheet::MAX_STRIP_STEPS;
use lifeforms_core::{FileError, Halt, Message, Stop, Worded, message};
use std::io;

/// The most frames in a GIF.
pub const MAX_FRAMES: u64 = 10_000;
pub const MAX_PICTURE_SIDE: u128 = 16_384;
pub const MAX_PIXELS: u128 = 50_000_000;
pub const MAX_SVG_CELLS: u128 = 250_000;

pub fn check_size([width, height]: [u128; 2]) -> Result<(), ExportError> {
    let fits = width.max(height) <= MAX_PICTURE_SIDE && width * height <= MAX_PIXELS;
    if fits { Ok(()) } else { Err(ExportError::TooManyPixels { width, height }) }
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum ExportError {
    /// It was cancelled.
    Cancelled,
    /// The picture would be too large.
    TooManyPixels {
        /// The width that it would have.
        width: u128,
        /// The height that it would have.
        height: u128,
    },
    /// There are too many cells for an SVG, or they would be under a pixel wide.
    TooLargeForSvg,
    /// A GIF was asked for with no frames, or too many.
    FrameCount,
    /// A filmstrip was asked for as a GIF, or with too many generations.
    NoSuchFilmstrip,
    /// The pattern could not be run far enough.
    Halt(#[from] Halt),
    /// The output failed.
    Io(#[from] io::Error),
    /// The PNG encoder failed.
    Png(#[from] png::EncodingError),
    /// The GIF encoder failed.
    Gif(#[from] gif::EncodingError),
    /// Any of the others but `Cancelled`, met while saving.
    File(FileError),
}

impl From<Stop> for ExportError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Cancelled,
            Stop::Halted(halt) => Self::Halt(halt),
        }
    }
}

impl Worded for ExportError {
    fn message(&self) -> Message {
        match self {
            Self::Cancelled => message!("the export was cancelled"),
            Self::TooManyPixels { width, height } => message!(
                "the picture would be {0} by {1} pixels, but the limit is {2} along a side and \
                 {3} million in all; choose smaller cells",
                width,
                height,
                MAX_PICTURE_SIDE,
                MAX_PIXELS / 1_000_000
            ),
            Self::TooLargeForSvg => {
                message!("the pattern is too large to be useful as SVG; save it as PNG")
            }
            Self::FrameCount => message!("a GIF can have from 1 to {0} frames", MAX_FRAMES),
            Self::NoSuchFilmstrip => {
                message!("a filmstrip is a PNG or an SVG of up to {0} generations", MAX_STRIP_STEPS)
            }
            Self::Halt(halt) => halt.message(),
            Self::Io(error) => error.message(),
            Self::Png(error) => error.to_string().message(),
            Self::Gif(error) => error.to_string().message(),
            Self::File(error) => error.message(),
        }
    }
}
