//! Why there is no picture.

use super::storyboard::{LONGEST_SIDE, MOST_FRAMES, MOST_PIXELS};
use crate::engine::Halt;
use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the export was cancelled")]
    Cancelled,
    #[error(
        "the picture would be {width} by {height} pixels, but the limit is {LONGEST_SIDE} along a \
         side and {} million in all; choose smaller cells",
        MOST_PIXELS / 1_000_000
    )]
    TooManyPixels { width: u128, height: u128 },
    #[error("the pattern is too large to be useful as SVG; save it as PNG")]
    TooLargeForSvg,
    #[error("a GIF can have from 1 to {MOST_FRAMES} frames")]
    FrameCount,
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
    /// Any of the others but `Cancelled`, met while saving.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
}
