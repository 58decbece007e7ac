//! Reads a pattern of any format.

use super::doubt::Doubt;
use super::draft::{Draft, Reading};
use super::error::{Cause, Fault, ReadError};
use super::lines::line_number;
use super::notes::Layout;
use super::raster::{self, Photo};
use super::sniff::Finding;
use super::unpack::Unpacked;
use super::{decode, html, sniff, unpack};
use crate::pattern::Pattern;
use std::io::Read;

/// What a file holds, which the user may have to settle.
#[derive(Clone, Debug)]
pub enum Contents {
    Pattern(Box<Reading>),
    Doubt(Box<Doubt>),
    Photo(Photo),
}

impl Contents {
    /// The reading for when there is nobody to ask: a likely one with a warning, or else an error.
    pub fn settle(self) -> Result<Reading, ReadError> {
        self.guess().map_err(Cause::without_line)
    }

    pub(super) fn guess(self) -> Result<Reading, Cause> {
        match self {
            Self::Pattern(reading) => Ok(*reading),
            Self::Doubt(doubt) => doubt.guess(),
            Self::Photo(photo) => photo.guess(),
        }
    }
}

/// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, macrocell or an apgcode, gzipped or not.
///
/// It also reads a grid of any two marks, a list of pairs, either of them as source code, and pixel
/// art. A PNG or GIF that Lifeforms exported gives the pattern that it shows. What can be read in two
/// ways gives a warning or an error that names both.
///
/// ```
/// let glider = lifeforms::read(b"bo$2bo$3o!")?.document.world;
/// assert_eq!(glider.pattern().population(), 5);
/// # Ok::<(), lifeforms::ReadError>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    examine(bytes)?.settle()
}

/// Reads a stream to its end, or until it proves too long.
pub fn read_from(input: impl Read) -> Result<Reading, ReadError> {
    read(&unpack::gather(input, 0).map_err(Cause::without_line)?)
}

/// Reads as `read` does, but leaves any choice to the caller.
pub fn examine(bytes: &[u8]) -> Result<Contents, ReadError> {
    let bytes = match unpack::contents(bytes).map_err(Cause::without_line)? {
        Unpacked::Text(bytes) => bytes,
        Unpacked::Image(bytes, kind) => {
            return raster::examine(&bytes, kind).map_err(Cause::without_line);
        }
    };
    let text = decode::text_of(&bytes).map_err(Cause::without_line)?;
    let shown = html::shown(&text).map_err(|error| Cause::from(error).without_line())?;
    let text = shown.as_deref().unwrap_or(&text);
    in_every_way(|draft| read_cells(text, draft)).map_err(|fault| with_line(fault, text))
}

/// The first pattern in a text, and where its notes lie.
pub fn read_with_layout(text: &str) -> Result<(Reading, Layout), ReadError> {
    let read = || {
        let (mut draft, cells) = fill(Draft::recording_layout, |draft| read_cells(text, draft))?;
        let layout = draft.notes.take_layout();
        Ok((draft.finish(&cells)?, layout))
    };
    read().map_err(|fault| with_line(fault, text))
}

/// Runs a reader, and runs it again for the other answer if it asks a question.
pub(super) fn in_every_way(
    reader: impl Fn(&mut Draft) -> Result<Pattern, Fault>,
) -> Result<Contents, Fault> {
    let (mut draft, cells) = fill(Draft::default, &reader)?;
    let question = draft.take_question();
    let first = draft.finish(&cells)?;
    let Some(question) = question else { return Ok(Contents::Pattern(Box::new(first))) };
    let (draft, cells) = fill(Draft::taking_second_answer, &reader)?;
    Ok(Contents::Doubt(Box::new(Doubt { question, readings: [first, draft.finish(&cells)?] })))
}

/// Runs a reader on a new draft, and on another if the first run only counted its nodes.
fn fill(
    new_draft: fn() -> Draft,
    reader: impl Fn(&mut Draft) -> Result<Pattern, Fault>,
) -> Result<(Draft, Pattern), Fault> {
    let run = |mut draft: Draft| reader(&mut draft).map(|cells| (draft, cells));
    match run(new_draft()) {
        Err(Fault { cause: Cause::OnlyCounted, .. }) => run(new_draft().trusting()),
        outcome => outcome,
    }
}

fn read_cells(text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
    match sniff::find(text)? {
        Finding::Format(found) => (found.reader)(text, found.start, draft),
        Finding::Board(board) => board.read(text, draft),
    }
}

fn with_line(Fault { offset, cause }: Fault, text: &str) -> ReadError {
    ReadError { line: offset.map(|offset| line_number(text, offset)), cause }
}
