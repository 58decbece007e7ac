//! Pictures of a pattern, and tables of its population.
//!
//! A `Storyboard` settles what each frame shows. The preview and every writer draw from it.

mod centring;
mod error;
mod population;
mod raster;
mod storyboard;
mod svg;

pub use error::ExportError;
pub use population::save_population;
pub use storyboard::MOST_FRAMES;

use crate::atomic_file;
use crate::format::{Document, picture};
use crate::job::Cancel;
use crate::message::{FileError, Message, as_io_error, message};
use crate::render::{Palette, Picture};
use std::io::Write;
use std::path::Path;
use storyboard::Storyboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Png,
    Svg,
    Gif,
}

impl PictureKind {
    /// The kind that a file's extension asks for, in any letter case.
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let is_named = |kind: &Self| extension.eq_ignore_ascii_case(kind.extension());
        [Self::Png, Self::Svg, Self::Gif].into_iter().find(is_named)
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub document: Document,
    pub kind: PictureKind,
    pub palette: Palette,
    /// Drawn only where the cells are large enough.
    pub grid_lines: bool,
    /// A cell's side in pixels, or `None` for a readable one.
    pub cell_size: Option<u32>,
    /// How many a GIF shows, one to a frame. `None` is one period, if there is one.
    pub generations: Option<u64>,
}

#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub struct Preview {
    /// The first frame, as it will be saved.
    pub picture: Picture,
    pub frames: u64,
}

/// What `save` would write. This may run the pattern, and so take seconds.
pub fn preview(request: &Request, cancel: &Cancel) -> Result<Preview, ExportError> {
    let storyboard = Storyboard::new(request, cancel)?;
    let picture = storyboard.draw(&storyboard.first, 0);
    Ok(Preview { picture, frames: storyboard.frames })
}

/// Replaces a file, all at once, and lists what the user should know about it.
///
/// `progress` is told the share that is done, from 0 to 1.
pub fn save(
    path: &Path,
    request: &Request,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<Vec<Message>, ExportError> {
    let mut warnings = Vec::new();
    write_file(path, cancel, |output| {
        let storyboard = Storyboard::new(request, cancel)?;
        warnings.extend(storyboard.warning.clone());
        let mut packed = || {
            let packed = picture::packed(&request.document);
            if packed.is_none() {
                warnings.push(message!(
                    "the pattern is too large to be kept in the picture; save it as well"
                ));
            }
            packed
        };
        match request.kind {
            PictureKind::Png => raster::write_png(&storyboard, packed(), output),
            PictureKind::Gif => raster::write_gif(&storyboard, packed(), cancel, progress, output),
            PictureKind::Svg => Ok(svg::write(&storyboard, &request.document, output)?),
        }
    })?;
    progress(1.0);
    Ok(warnings)
}

fn write_file(
    path: &Path,
    cancel: &Cancel,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let written = atomic_file::write(path, |output| {
        fill(output).map_err(as_io_error)?;
        if cancel.is_cancelled() { Err(as_io_error(ExportError::Cancelled)) } else { Ok(()) }
    });
    match written {
        Ok(()) => Ok(()),
        Err(_) if cancel.is_cancelled() => Err(ExportError::Cancelled),
        Err(cause) => Err(ExportError::File(FileError::new(path, cause))),
    }
}

#[cfg(test)]
mod tests;
