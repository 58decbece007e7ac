//! Pictures of a pattern, and tables of its population.
//!
//! A `Storyboard` settles what each frame shows. The preview and every writer draw from it.

mod error;
mod population;
mod raster;
mod seam;
mod storyboard;
mod svg;

pub use error::ExportError;
pub use population::save_population;
pub use storyboard::MOST_FRAMES;

use crate::atomic_file;
use crate::engine::{Halt, Simulation};
use crate::format::{Document, picture};
use crate::job::Cancel;
use crate::message::{FileError, Message, as_io_error, message};
use crate::render::{Palette, Picture};
use crate::world::World;
use std::io::Write;
use std::path::Path;
use std::time::Duration;
use storyboard::Storyboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Svg,
    Gif,
}

impl Kind {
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
    pub kind: Kind,
    pub palette: Palette,
    /// Drawn only where the cells are large enough.
    pub grid_lines: bool,
    /// A cell's side in pixels, or `None` for a readable one.
    pub cell_size: Option<u32>,
    /// How many a GIF shows, one to a frame. `None` is one period, if there is one.
    pub generations: Option<u64>,
}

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
pub fn save(path: &Path, request: &Request, cancel: &Cancel) -> Result<Vec<Message>, ExportError> {
    let mut warnings = Vec::new();
    write_file(path, cancel, |output| {
        let storyboard = Storyboard::new(request, cancel)?;
        warnings.extend(storyboard.warning.clone());
        let mut packed = || {
            let packed = picture::packed(&request.document);
            let lost =
                message!("the pattern is too large to be kept in the picture; save it as well");
            warnings.extend(packed.is_none().then_some(lost));
            packed
        };
        match request.kind {
            Kind::Png => raster::write_png(&storyboard, packed(), output),
            Kind::Gif => raster::write_gif(&storyboard, packed(), cancel, output),
            Kind::Svg => Ok(svg::write(&storyboard, &request.document, output)?),
        }
    })?;
    Ok(warnings)
}

fn write_file(
    path: &Path,
    cancel: &Cancel,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let written = atomic_file::write(path, |output| {
        fill(output).and_then(|()| check(cancel)).map_err(as_io_error)
    });
    written.map_err(|cause| {
        check(cancel).err().unwrap_or(ExportError::File(FileError::new(path, cause)))
    })
}

fn check(cancel: &Cancel) -> Result<(), ExportError> {
    if cancel.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(()) }
}

/// The world so many generations after `start`, which the simulation must not have passed.
fn run_to(
    simulation: &mut Simulation,
    start: u64,
    generations: u64,
    cancel: &Cancel,
) -> Result<World, ExportError> {
    let target = start.checked_add(generations).ok_or(Halt::GenerationLimit)?;
    loop {
        check(cancel)?;
        if simulation.generation() >= target {
            return Ok(simulation.world());
        }
        simulation.work_toward(target, Duration::from_millis(20))?;
    }
}

#[cfg(test)]
mod tests;
