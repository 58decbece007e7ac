//! The file that a board was opened from or saved to, and whether Save may replace it unasked.

use flate2::read::GzDecoder;
use lifeforms_core::message::{FileError, message};
use lifeforms_core::rule::Rule;
use lifeforms_core::world::World;
use lifeforms_format::{Format, Reading};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct OpenFile {
    pub path: PathBuf,
    contents: Contents,
    stamp: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Contents {
    /// The user has saved the board here, and so has chosen the format.
    Saved,
    /// It is in the format that its name asks for, and all of it is on the board.
    ReadWhole,
    /// Something in it was dropped or guessed at.
    ReadInPart,
    /// A picture, say, or a letter with a pattern in it.
    OtherForm,
}

/// Tells one version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Stamp {
    bytes: u64,
    modified_nanos: i64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let age = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Self { bytes: metadata.len(), modified_nanos: age.as_nanos().try_into().ok()? })
    }
}

impl OpenFile {
    /// A file that has just been read.
    pub fn opened(path: &Path, reading: &Reading) -> Self {
        let bounds = reading.document.world.pattern().bounds();
        let has_margin = reading.frame.is_some_and(|frame| Some(frame) != bounds);
        let contents = if !begins_as_named(path) || has_margin {
            Contents::OtherForm
        } else if reading.warnings.is_empty() {
            Contents::ReadWhole
        } else {
            Contents::ReadInPart
        };
        Self::new(path, contents)
    }

    /// A file that has just been written.
    pub fn saved(path: &Path) -> Self {
        Self::new(path, Contents::Saved)
    }

    fn new(path: &Path, contents: Contents) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self { stamp: Stamp::of(&path), path, contents }
    }

    /// Whether the file is in a format that is written, so that its name suits Save As.
    pub fn is_in_written_form(&self) -> bool {
        self.contents != Contents::OtherForm
    }

    /// Refuses if writing this world over the file would lose something, or undo another's work.
    pub fn check_replacing(&self, world: &World) -> Result<(), FileError> {
        let cause = match self.contents {
            Contents::OtherForm => message!("Lifeforms would rewrite it in another form"),
            Contents::ReadInPart => message!("it may hold more than was opened"),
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
