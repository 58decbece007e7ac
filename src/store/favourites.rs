//! Favourites: one standard RLE file each, in a folder that the user may also fill by other means.

use super::file_name;
use super::versioned::VERSION;
use crate::atomic_file;
use crate::format::{self, Document, Format, Reading};
use crate::message::{FileError, as_io_error, message};
use std::io;
use std::path::{Path, PathBuf};

/// The last comment of a favourite, before its version.
const STAMP: &str = "Lifeforms favourite, format ";

/// A pattern file, with the stamp taken out of its comments.
pub struct Favourite {
    pub reading: Reading,
    /// The format's version, if Lifeforms wrote the file. Then its position is meant exactly.
    pub version: Option<i64>,
}

impl Favourite {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut reading = format::open(path)?;
        let document = &mut reading.document;
        let (comments, last) =
            document.comments.rsplit_once('\n').unwrap_or(("", &document.comments));
        let version = last.strip_prefix(STAMP).and_then(|version| version.parse().ok());
        if version.is_some() {
            document.comments.truncate(comments.len());
        }
        if document.name.is_empty() {
            document.name = title_of(path);
        }
        Ok(Self { reading, version })
    }
}

/// A file's name without its extensions.
pub fn title_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned()
}

#[derive(Clone)]
pub struct Favourites {
    pub folder: PathBuf,
    /// Where deleted favourites go.
    bin: PathBuf,
}

impl Favourites {
    pub fn in_config(config: &Path) -> Self {
        Self { folder: config.join("patterns"), bin: config.join("deleted") }
    }

    /// Adds a favourite. Its name is kept inside the file, so any name will do and none clashes.
    pub fn add(&self, document: &Document) -> Result<PathBuf, FileError> {
        let mut stamped = document.clone();
        let line_break = if document.comments.is_empty() { "" } else { "\n" };
        stamped.comments += &format!("{line_break}{STAMP}{VERSION}");
        let write = |output: &mut dyn io::Write| {
            format::write(&stamped, Format::Rle, output).map(drop).map_err(as_io_error)
        };
        let stem = file_name::stem_for(&document.name);
        file_name::claim_free(&self.folder, &stem, "rle", |path| atomic_file::create(path, write))
            .map_err(FileError::at(&self.folder))
    }

    /// Gives a favourite another name and notes. The old file goes to the bin.
    pub fn describe(&self, path: &Path, name: &str, notes: &str) -> Result<PathBuf, FileError> {
        let favourite = Favourite::open(path)?;
        if favourite.version > Some(VERSION) {
            return Err(FileError::new(
                path,
                message!("a newer version of Lifeforms saved this, so it is left as it is"),
            ));
        }
        let mut document = favourite.reading.document;
        (document.name, document.comments) = (name.to_owned(), notes.to_owned());
        let new = self.add(&document)?;
        self.delete(path).inspect_err(|_| drop(std::fs::remove_file(&new)))?;
        Ok(new)
    }

    /// Moves a favourite to the bin, and says where it lies there.
    pub fn delete(&self, path: &Path) -> Result<PathBuf, FileError> {
        file_name::move_into(&self.bin, path).map_err(FileError::at(path))
    }

    pub fn restore(&self, in_bin: &Path) -> Result<PathBuf, FileError> {
        file_name::move_into(&self.folder, in_bin).map_err(FileError::at(in_bin))
    }
}
