//! Favourites: one standard pattern file each, in a folder that the user may also fill by other means.

use super::{Lock, file_name, read_options, write_file};
use crate::prelude::*;
use lifeforms_format::{self as format, Format, ReadOptions, Reading, WriteError};
use lifeforms_render::Framing;
use std::fs;

/// The last comment of a favourite, before its version.
const STAMP: &str = "Lifeforms favourite, format ";
/// Every version is a standard pattern file, and opens as one. Only changing a newer one is refused.
const VERSION: i64 = 2;
/// From version 2 on, the comment before the stamp may give the view after this.
const VIEW: &str = "Lifeforms view: ";

/// A pattern file, with the stamp taken out of its comments.
pub struct Favourite {
    pub reading: Reading,
    /// How it was seen when it was saved, unless the board was fitted.
    pub framing: Option<Framing>,
    /// The format's version, if Lifeforms wrote the file.
    version: Option<i64>,
}

impl Favourite {
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, FileError> {
        Ok(Self::of(options.open(path)?, path))
    }

    pub fn of(mut reading: Reading, path: &Path) -> Self {
        let document = &mut reading.document;
        let comments = &mut document.comments;
        let version = take_last_line(comments, |line| line.strip_prefix(STAMP)?.parse().ok());
        let mut framing = None;
        if version >= Some(2) {
            framing = take_last_line(comments, |line| Framing::parse(line.strip_prefix(VIEW)?));
        }
        if document.name.is_empty() {
            document.name = file_name::title_of(path);
        }
        Self { reading, framing, version }
    }
}

/// Removes the last line if `read` makes something of it.
fn take_last_line<T>(text: &mut String, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let (rest, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let value = read(last)?;
    text.truncate(rest.len());
    Some(value)
}

fn stamped(comments: &str, framing: Option<Framing>) -> String {
    let line_break = if comments.is_empty() { "" } else { "\n" };
    let view = framing.map(|framing| format!("{VIEW}{framing}\n")).unwrap_or_default();
    format!("{comments}{line_break}{view}{STAMP}{VERSION}")
}

#[derive(Clone)]
pub struct Favourites {
    config: PathBuf,
    pub folder: PathBuf,
    /// Where deleted favourites go.
    bin: PathBuf,
}

impl Favourites {
    pub(crate) fn in_config(config: &Path) -> Self {
        let (folder, bin) = (config.join("patterns"), config.join("deleted"));
        Self { config: config.to_owned(), folder, bin }
    }

    /// Adds a favourite. Its name is kept inside the file, so any name will do and none clashes.
    pub(crate) fn add(
        &self,
        document: &Document,
        framing: Option<Framing>,
    ) -> Result<PathBuf, FileError> {
        let document =
            Document { comments: stamped(&document.comments, framing), ..document.clone() };
        let file = PatternFile::of(&document).map_err(FileError::at(&self.folder))?;
        let _lock = Lock::Favourites.wait_for(&self.config);
        create(&self.folder, &document.name, file.extension, &file.bytes)
    }

    /// Gives a favourite another name, and perhaps other notes, and changes nothing else in its file.
    ///
    /// The old file goes to the bin.
    pub(crate) fn describe(
        &self,
        path: &Path,
        name: &str,
        notes: Option<&str>,
    ) -> Result<PathBuf, FileError> {
        let _lock = Lock::Favourites.wait_for(&self.config);
        let bytes = described(path, name, notes, &read_options(&self.config).beside(path))?;
        let new = create(&path.with_file_name(""), name, &file_name::extensions_of(path), &bytes)?;
        if let Err(error) = file_name::move_into(&self.bin, path) {
            _ = fs::remove_file(&new);
            return Err(FileError::new(path, error));
        }
        Ok(new)
    }

    /// Moves a favourite to the bin, and says where it lies there.
    pub(crate) fn delete(&self, path: &Path) -> Result<PathBuf, FileError> {
        let _lock = Lock::Favourites.wait_for(&self.config);
        file_name::move_into(&self.bin, path).map_err(FileError::at(path))
    }

    pub(crate) fn restore(&self, in_bin: &Path) -> Result<PathBuf, FileError> {
        let _lock = Lock::Favourites.wait_for(&self.config);
        file_name::move_into(&self.folder, in_bin).map_err(FileError::at(in_bin))
    }
}

fn create(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let path = file_name::free_path(folder, &file_name::stem_for(name), extension)
        .map_err(FileError::at(folder))?;
    write_file(&path, bytes)?;
    Ok(path)
}

/// The bytes of a favourite's file with another name and notes in them.
fn described(
    path: &Path,
    name: &str,
    notes: Option<&str>,
    options: &ReadOptions,
) -> Result<Vec<u8>, FileError> {
    let favourite = Favourite::open(path, options)?;
    if favourite.version > Some(VERSION) {
        let cause = message!("a newer version of Lifeforms saved this, so it is left as it is");
        return Err(FileError::new(path, cause));
    }
    let comments = match favourite.version {
        Some(_) => notes.map(|notes| stamped(notes, favourite.framing)),
        None => notes.map(str::to_owned),
    };
    let bytes = fs::read(path).map_err(FileError::at(path))?;
    let changed = format::with_notes(&bytes, name, comments.as_deref(), options)
        .map_err(FileError::at(path))?;
    changed.ok_or_else(|| {
        let cause = message!("this kind of file cannot take a name; open it and save it again");
        FileError::new(path, cause)
    })
}

/// Above so many cells, RLE can be thousands of times longer than macrocell, and as slow to open.
const MAX_CELLS_AS_RLE: u128 = 250_000;
/// Golly misreads RLE with cells outside this.
const RLE_AREA: Rect = Rect::centred(1 << 30, 1 << 30);

/// The text of a pattern that the program keeps for the user.
pub struct PatternFile {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

impl PatternFile {
    /// RLE, or macrocell for a vast pattern, with its extension.
    pub(crate) fn format_for(document: &Document) -> (Format, &'static str) {
        let pattern = document.world.pattern();
        let is_vast = pattern.population() > MAX_CELLS_AS_RLE
            || pattern.bounds().is_some_and(|bounds| !RLE_AREA.encloses(bounds));
        if is_vast { (Format::Macrocell, "mc") } else { (Format::Rle, "rle") }
    }

    /// It fails only for a pattern that is too large for both formats.
    pub fn of(document: &Document) -> Result<Self, WriteError> {
        let (format, extension) = Self::format_for(document);
        let mut bytes = Vec::new();
        format::write(document, format, &mut bytes)?;
        Ok(Self { bytes, extension })
    }
}
