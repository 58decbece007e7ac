//! Pictures of a pattern, and tables of its population.
//!
//! A [`Request`] says what is wanted, and [`preview`], [`play`], [`write()`] and [`save`] all give
//! the same picture for it. A PNG or GIF also carries its pattern, so it opens as a pattern file.

mod error;
mod plan;
mod population;
mod raster;
mod sheet;
mod storyboard;
mod svg;

pub use error::{ExportError, MAX_FRAMES, MAX_SPEED};
pub use population::save_population;
pub use raster::write_pixels;
pub use sheet::{Comparison, Filmstrip, MAX_STRIP_STEPS};
pub use storyboard::FRAMES_WITHOUT_LOOP;

use crate::{Lettering, Palette, PaletteName, Picture};
use lifeforms_analysis::Budget;
use lifeforms_core::{Cancel, FileError, Message, Worded, as_io_error};
use lifeforms_format::{Document, atomic_file};
use plan::Plan;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

/// The file format of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    /// Pixels.
    Png,
    /// Shapes, and captions as text.
    Svg,
    /// An animation.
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

/// All that an exported picture depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// What is drawn, and what the picture carries.
    pub document: Document,
    /// The file format.
    pub kind: PictureKind,
    /// Which boards are shown.
    pub layout: Layout,
    /// The colours.
    pub palette: Palette,
    /// The language and the fonts of any captions.
    pub lettering: Lettering,
    /// Drawn only where the cells are large enough.
    pub grid_lines: bool,
    /// A cell's side in pixels, or `None` for a readable one.
    pub cell_size: Option<u32>,
    /// How many a GIF shows, one to a frame. `None` is one period, if there is one.
    pub generations: Option<u64>,
    /// The most that it shows if there is neither. It ends sooner once nothing changes.
    pub generations_without_loop: u64,
    /// How many generations lie between those that it shows. `None` is 1, if it then loops.
    pub step: Option<u64>,
    /// The same for one that does not.
    pub step_without_loop: u64,
    /// A GIF's frames a second, or `None` for a speed that suits the pattern.
    pub speed: Option<u32>,
    /// For finding the period. Its memory limits every run.
    pub budget: Budget,
}

impl Request {
    /// A picture of the whole pattern, in the default palette and at a readable size.
    pub fn new(document: Document, kind: PictureKind) -> Self {
        Self {
            document,
            kind,
            layout: Layout::Single,
            palette: PaletteName::default().palette(false),
            lettering: Lettering::default(),
            grid_lines: true,
            cell_size: None,
            generations: None,
            generations_without_loop: FRAMES_WITHOUT_LOOP,
            step: None,
            step_without_loop: 1,
            speed: None,
            budget: Budget::STANDARD,
        }
    }

    /// A GIF in which a document turns into what it is so many generations later.
    pub fn reveal(document: Document, generations: usize, palette: Palette) -> Self {
        Self {
            layout: Layout::Reveal,
            palette,
            generations: Some(generations as u64 + 1),
            ..Self::new(document, PictureKind::Gif)
        }
    }
}

/// Which boards a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// The document's.
    Single,
    /// The document's, as a GIF that runs slowly and pauses on the last generation.
    Reveal,
    /// The document's, at several generations.
    Filmstrip(Filmstrip),
    /// Boards of its own. The document is what the picture carries.
    Comparison(Comparison),
}

/// What an export would look like.
pub struct Preview {
    /// A frame, as it will be saved.
    pub picture: Picture,
    /// How many frames it would have.
    pub frames: u64,
    /// How many generations each is after the one before.
    pub step: u64,
    /// How long they would take to play.
    pub duration: Duration,
    /// What the user should know about it.
    pub warning: Option<Message>,
}

/// The first frame that `save` would write. This may run the pattern, and so take seconds.
pub fn preview(request: &Request, cancel: &Cancel) -> Result<Preview, ExportError> {
    let plan = Plan::new(request, cancel)?;
    Ok(plan.preview(plan.first_picture()))
}

/// Gives `show` each frame with how long it stays, round and round until `show` gives false.
///
/// A picture that does not move is given once.
pub fn play(
    request: &Request,
    cancel: &Cancel,
    mut show: impl FnMut(Preview, Duration) -> bool,
) -> Result<(), ExportError> {
    let plan = Plan::new(request, cancel)?;
    if plan.frames == 1 {
        show(plan.preview(plan.first_picture()), Duration::ZERO);
        return Ok(());
    }
    for frame in std::iter::repeat_with(|| plan.animation(cancel)).flatten() {
        let (picture, delay) = frame?;
        if !show(plan.preview(picture), plan::duration_of(delay.into())) {
            break;
        }
    }
    Ok(())
}

/// Writes a picture, and lists what the user should know about it.
///
/// `progress` is told the share that is done, from 0 to 1.
pub fn write(
    output: &mut dyn Write,
    request: &Request,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<Vec<Message>, ExportError> {
    let plan = Plan::new(request, cancel)?;
    let left_out = plan.write(output, cancel, progress)?;
    progress(1.0);
    Ok(plan.warning.into_iter().chain(left_out).collect())
}

/// As [`write()`], but to a file. If this fails or is cancelled, an old file is left as it was.
pub fn save(
    path: &Path,
    request: &Request,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<Vec<Message>, ExportError> {
    write_file(path, cancel, |output| write(output, request, cancel, progress))
}

fn write_file<T: Default>(
    path: &Path,
    cancel: &Cancel,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    let mut result = T::default();
    let written = atomic_file::write(path, |output| {
        result = fill(output).map_err(as_io_error)?;
        cancel.check().map_err(|_| as_io_error(ExportError::Cancelled))
    });
    match written {
        Ok(()) => Ok(result),
        Err(_) if cancel.is_cancelled() => Err(ExportError::Cancelled),
        Err(cause) => Err(FileError::new(path, cause).message().into()),
    }
}

#[cfg(test)]
mod tests;
