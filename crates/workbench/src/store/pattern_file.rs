//! The text of a pattern that the program keeps for the user.

use super::file_name::{free_path, title_of};
use lifeforms_core::geometry::Rect;
use lifeforms_core::message::FileError;
use lifeforms_format::atomic_file;
use lifeforms_format::{self as format, Document, Format, WriteError};
use std::path::Path;

/// Above so many cells, RLE can be thousands of times longer than macrocell, and as slow to open.
const MAX_CELLS_AS_RLE: u128 = 250_000;
/// Golly misreads RLE with cells outside this.
const RLE_AREA: Rect = Rect::centred(1 << 30, 1 << 30);

pub struct PatternFile {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

impl PatternFile {
    /// RLE, or macrocell for a vast pattern. It fails only for one that is too large for both.
    pub fn of(document: &Document) -> Result<Self, WriteError> {
        let pattern = document.world.pattern();
        let is_vast = pattern.population() > MAX_CELLS_AS_RLE
            || pattern.bounds().is_some_and(|bounds| !RLE_AREA.encloses(bounds));
        let (format, extension) =
            if is_vast { (Format::Macrocell, "mc") } else { (Format::Rle, "rle") };
        let mut bytes = Vec::new();
        format::write(document, format, &mut bytes)?;
        Ok(Self { bytes, extension })
    }
}

/// Saves a document in the folder of another file, under the nearest free name to that file's.
pub fn save_beside(other: &Path, document: &Document) -> Result<(), FileError> {
    let file = PatternFile::of(document).map_err(FileError::at(other))?;
    let path = free_path(&other.with_file_name("."), &title_of(other), file.extension)
        .map_err(FileError::at(other))?;
    atomic_file::write(&path, |output| output.write_all(&file.bytes)).map_err(FileError::at(&path))
}
