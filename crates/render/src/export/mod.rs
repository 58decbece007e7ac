//! Pictures of a pattern, and tables of its population.
//!
//! A `Plan` settles what each frame shows, and the preview and every writer draw from it. It is a
//! `Storyboard` for one board, and a `Sheet` for several.

mod centring;
mod error;
mod plan;
mod population;
mod raster;
mod sheet;
mod storyboard;
mod svg;

pub use error::ExportError;
pub use population::save_population;
pub use sheet::{Comparison, Filmstrip, LONGEST_STRIP};
pub use storyboard::MAX_FRAMES;

use crate::{Palette, Picture};
use lifeforms_core::job::Cancel;
use lifeforms_core::message::{FileError, Message, as_io_error, message};
use lifeforms_format::atomic_file;
use lifeforms_format::{Document, picture};
use plan::Plan;
use raster::Extras;
use std::io::Write;
use std::path::Path;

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
    pub layout: Layout,
    pub palette: Palette,
    /// Drawn only where the cells are large enough.
    pub grid_lines: bool,
    /// A cell's side in pixels, or `None` for a readable one.
    pub cell_size: Option<u32>,
    /// How many a GIF shows, one to a frame. `None` is one period, if there is one.
    pub generations: Option<u64>,
}

impl Request {
    /// A GIF in which a document turns into what it is so many generations later.
    pub fn reveal(document: Document, generations: usize, palette: Palette) -> Self {
        Self {
            document,
            kind: PictureKind::Gif,
            layout: Layout::Reveal,
            palette,
            grid_lines: true,
            cell_size: None,
            generations: Some(generations as u64 + 1),
        }
    }
}

/// Which boards a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// The document's.
    Single,
    /// The document's, as a GIF that takes its time and rests on the last generation.
    Reveal,
    Filmstrip(Filmstrip),
    /// Boards of its own. The document is what the picture carries.
    Comparison(Comparison),
}

pub struct Preview {
    /// The first frame, as it will be saved.
    pub picture: Picture,
    pub frames: u64,
    pub warning: Option<Message>,
}

/// What `save` would write. This may run the pattern, and so take seconds.
pub fn preview(request: &Request, cancel: &Cancel) -> Result<Preview, ExportError> {
    let plan = Plan::new(request, cancel)?;
    Ok(Preview { picture: plan.first_picture(), frames: plan.frames, warning: plan.warning })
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
        let plan = Plan::new(request, cancel)?;
        warnings.extend(plan.warning.clone());
        if request.kind == PictureKind::Svg {
            return Ok(plan.write_svg(&request.document, output)?);
        }
        let packed_pattern = picture::packed(&request.document);
        if packed_pattern.is_none() {
            warnings.push(message!(
                "the pattern is too large to be kept in the picture; save it as well"
            ));
        }
        let extras = Extras { packed_pattern, captions: plan.captions() };
        if request.kind == PictureKind::Png {
            return raster::write_png(&plan.first_picture(), extras, output);
        }
        let pictures = (0..).zip(plan.pictures(cancel)).map(|(frame, picture)| {
            progress(frame as f32 / plan.frames as f32);
            picture
        });
        raster::write_gif(plan.animation(), pictures, extras, output)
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
