//! The file that a board was opened from or saved to, and whether Save may replace it unasked.

use super::file_name::{free_path, is_same_file, title_of};
use crate::prelude::*;
use flate2::read::GzDecoder;
use lifeforms_format::{Format, ReadOptions, Reading};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct OpenFile {
    pub path: PathBuf,
    contents: Contents,
    stamp: Option<Stamp>,
    /// What was left out. It is not stored, so after a restart the message is a general one.
    #[serde(skip)]
    unread: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Contents {
    /// The user has saved the board here, and so has chosen the format.
    Saved,
    /// It is in the format that its name asks for, and all of it is on the board.
    ReadWhole,
    /// Something in it is not on the board.
    ReadInPart,
    /// An earlier release opened it, which could not always tell that it had left something out.
    Unchecked,
    /// A picture, say, or a letter with a pattern in it.
    OtherForm,
}

/// Tells one version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Stamp {
    bytes: u64,
    modified_nanos: i64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let age = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Self { bytes: metadata.len(), modified_nanos: age.as_nanos().try_into().ok()? })
    }
}

impl OpenFile {
    /// A file that has just been read.
    pub(crate) fn opened(path: &Path, reading: &Reading) -> Self {
        let unread = Format::for_path(path).ok().and_then(|it| reading.loss_if_overwritten(it));
        let contents = match unread {
            Some(_) => Contents::ReadInPart,
            None if begins_as_named(path) => Contents::ReadWhole,
            None => Contents::OtherForm,
        };
        Self { unread, ..Self::new(path, contents) }
    }

    /// Reads the file again if an earlier release opened it.
    pub(super) fn check_contents(&mut self, options: &ReadOptions) {
        if self.contents == Contents::Unchecked && self.path.is_file() {
            let reading = options.open(&self.path);
            self.contents =
                reading.map_or(Contents::OtherForm, |it| Self::opened(&self.path, &it).contents);
        }
    }

    /// A file that has just been written.
    pub(crate) fn saved(path: &Path) -> Self {
        Self::new(path, Contents::Saved)
    }

    fn new(path: &Path, contents: Contents) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self { stamp: Stamp::of(&path), path, contents, unread: None }
    }

    /// A name for Save As: the file's own if that would lose nothing, or else a free one like it.
    pub fn name_for_saving(&self) -> String {
        let path = match self.contents {
            Contents::Saved | Contents::ReadWhole => None,
            _ => free_path_beside(&self.path),
        };
        let path = path.as_ref().unwrap_or(&self.path);
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn is_read_in_part(&self) -> bool {
        self.contents == Contents::ReadInPart
    }

    fn why_read_in_part(&self) -> Message {
        let cause =
            self.unread.clone().unwrap_or_else(|| message!("it holds more than was opened"));
        message!("{0}, so choose another name", cause)
    }

    /// Refuses a path that leads to this file, unless it has been changed since it was read.
    pub(crate) fn check_not_at(&self, path: &Path) -> Result<(), FileError> {
        if is_same_file(path, &self.path) && Stamp::of(path) == self.stamp {
            return Err(FileError::new(path, self.why_read_in_part()));
        }
        Ok(())
    }

    /// Refuses if writing this world over the file would lose something, or undo another's work.
    pub(crate) fn check_replacing(&self, world: &World) -> Result<(), FileError> {
        let cause = match self.contents {
            Contents::OtherForm => message!("Lifeforms would rewrite it in another form"),
            Contents::ReadInPart => self.why_read_in_part(),
            Contents::Unchecked => message!("it may hold more than was opened"),
            Contents::ReadWhole if !self.can_hold(world) => {
                message!("its format cannot hold the game, the world's size or the generation")
            }
            _ if !self.path.exists() => message!("it has been moved or deleted"),
            _ if Stamp::of(&self.path) != self.stamp => {
                message!("it has changed since this board was opened or saved")
            }
            _ => return Ok(()),
        };
        Err(FileError::new(&self.path, cause))
    }

    fn can_hold(&self, world: &World) -> bool {
        let is_only_cells = world.rule() == &Rule::life()
            && world.topology().is_infinite()
            && world.generation() == 0;
        is_only_cells || matches!(Format::for_path(&self.path), Ok(Format::Rle | Format::Macrocell))
    }
}

fn free_path_beside(path: &Path) -> Option<PathBuf> {
    free_path(path.parent().filter(|folder| folder.is_dir())?, &title_of(path), "rle").ok()
}

/// Whether a file begins like the format that its name asks for. Reading goes by content alone.
fn begins_as_named(path: &Path) -> bool {
    let (Ok(format), Ok(head)) = (Format::for_path(path), head_of(path)) else { return false };
    let head = head.trim_start_matches('\u{feff}').trim_start();
    let begins_with = |marks: &[&str]| marks.iter().any(|mark| head.starts_with(mark));
    match format {
        Format::Rle => begins_with(&["#", "x =", "x="]) && !begins_with(&["#Life", "#MCell"]),
        Format::Plaintext => {
            begins_with(&["!"])
                || !head.is_empty() && head.chars().all(|symbol| ".O\r\n".contains(symbol))
        }
        Format::Life106 => begins_with(&["#Life 1.06"]),
        Format::Macrocell => begins_with(&["[M2]"]),
        // A table may have any marks, delimiters and headings.
        _ => false,
    }
}

fn head_of(path: &Path) -> io::Result<String> {
    // A pipe cannot be read twice.
    if !path.is_file() {
        return Ok(String::new());
    }
    let file = File::open(path)?;
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let text: Box<dyn Read> =
        if is_packed { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
    let mut head = Vec::new();
    text.take(256).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}
