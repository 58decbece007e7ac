//! Why a pattern could not be read or written, and what was lost when it could.

use super::Format;
use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_EMBEDDED_BYTES, MAX_LISTED_CELLS, MAX_NODES};
use crate::geometry::TopologyError;
use crate::rule::RuleError;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a pattern could not be read. The message gives the line and the cause.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    pub(super) line: Option<usize>,
    pub(super) cause: Cause,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl Cause {
    pub fn at(self, offset: usize) -> Fault {
        Fault { offset: Some(offset), cause: self }
    }

    pub fn without_line(self) -> ReadError {
        ReadError { line: None, cause: self }
    }
}

/// A cause with its place in bytes, so that lines are only counted once something is wrong.
#[derive(Debug)]
pub struct Fault {
    pub offset: Option<usize>,
    pub cause: Cause,
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { offset: None, cause }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("not a pattern: it is empty")]
    Empty,
    #[error("not a pattern: found no RLE, plaintext, Life 1.05 or 1.06, macrocell or apgcode")]
    NotAPattern,
    #[error("not a pattern: it is {0}")]
    OtherKind(&'static str),
    #[error("the {0} format is not supported")]
    UnsupportedFormat(String),
    #[error("{0}")]
    Io(io::Error),
    #[error("the gzip data is damaged or cut short ({0})")]
    Gzip(io::Error),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Grid(#[from] TopologyError),
    #[error("{found:?} does not belong in {place}")]
    Stray { found: char, place: &'static str },
    #[error("expected {expected}, but found {found:?}")]
    Expected { expected: &'static str, found: String },
    #[error("a cell has state {state}, but the rule's states end at {highest}")]
    State { state: u64, highest: u64 },
    #[error("{0}")]
    Malformed(&'static str),
    #[error("the apgcode promises {promised} cells but holds {held}")]
    Population { promised: u128, held: u128 },
    #[error("too large: the limit is {} MiB of text", MAX_BYTES >> 20)]
    TooLong,
    #[error("too large: a picture may hold {} MiB of pattern text", MAX_EMBEDDED_BYTES >> 20)]
    TooLongForPicture,
    #[error("too large: cells must lie within 2^58 of the origin")]
    TooFar,
    #[error("too large: the cells need more than {MAX_NODES} quadtree nodes")]
    TooManyNodes,
    #[error("too large: a Life 1.05 or 1.06 file may list {MAX_LISTED_CELLS} cells")]
    TooManyCells,
    #[error("too deep: a macrocell file may have {MAX_DEPTH} levels")]
    TooDeep,
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct WriteError(pub(super) WriteCause);

#[derive(Debug, thiserror::Error)]
pub enum WriteCause {
    #[error("the pattern is too large for {}; save it as macrocell (.mc)", .0.name())]
    TooLarge(Format),
    #[error("as macrocell the pattern would take more than the 512 MiB that can be read again")]
    TooIntricate,
    #[error(transparent)]
    Io(io::Error),
}

/// Why a file could not be opened or saved. The message names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

impl FileError {
    pub(super) fn new(
        path: &Path,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }

    /// The message without the file's name.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }
}
