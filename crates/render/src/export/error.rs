//! Why there is no picture.

use super::sheet::LONGEST_STRIP;
use super::storyboard::{LONGEST_SIDE, MAX_FRAMES, MAX_PIXELS};
use lifeforms_core::engine::{Halt, Stop};
use lifeforms_core::message::{FileError, Message, Worded, message};
use std::io;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum ExportError {
    Cancelled,
    TooManyPixels {
        width: u128,
        height: u128,
    },
    TooLargeForSvg,
    FrameCount,
    NoSuchFilmstrip,
    Halt(#[from] Halt),
    Io(#[from] io::Error),
    Png(#[from] png::EncodingError),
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
                LONGEST_SIDE,
                MAX_PIXELS / 1_000_000
            ),
            Self::TooLargeForSvg => {
                message!("the pattern is too large to be useful as SVG; save it as PNG")
            }
            Self::FrameCount => message!("a GIF can have from 1 to {0} frames", MAX_FRAMES),
            Self::NoSuchFilmstrip => {
                message!("a filmstrip is a PNG or an SVG of up to {0} generations", LONGEST_STRIP)
            }
            Self::Halt(halt) => halt.message(),
            Self::Io(error) => error.message(),
            Self::Png(error) => error.to_string().message(),
            Self::Gif(error) => error.to_string().message(),
            Self::File(error) => error.message(),
        }
    }
}
