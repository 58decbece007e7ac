//! Reads a pattern of any format.

pub mod canvas;
pub mod decode;
pub mod doubt;
pub mod draft;
pub mod figure;
pub mod gzip;
pub mod html;
pub mod limits;
pub mod lines;
pub mod memory;
pub mod node_budget;
pub mod options;
pub mod script;
pub mod sniff;
pub mod stated_rule;
pub mod text;
pub mod unpack;

use crate::ReadOptions;
use crate::bundle::{self, Bundle};
use crate::error::{Cause, Fault, ReadError};
use crate::notes::Layout;
use crate::raster::{self, Photo};
use crate::rules::blocks::{self, Split};
use doubt::Doubt;
use draft::{Draft, Reading};
use lifeforms_core::message::message;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::rule::table::RuleFile;
use lines::line_number;
use sniff::Finding;
use std::io::Read;
use unpack::Unpacked;

/// What a file holds, which the user may have to settle.
#[derive(Clone, Debug)]
pub enum Contents {
    Pattern(Box<Reading>),
    Doubt(Box<Doubt>),
    Photo(Photo),
    Bundle(Box<Bundle>),
    /// A rule file with no pattern.
    Rule(Box<RuleFile>),
}

impl Contents {
    /// The reading for when there is nobody to ask: a likely one with a warning, or else an error.
    pub fn settle(self) -> Result<Reading, ReadError> {
        self.guess().map_err(Cause::without_line)
    }

    pub fn guess(self) -> Result<Reading, Cause> {
        match self {
            Self::Pattern(reading) => Ok(*reading),
            Self::Doubt(doubt) => doubt.guess(),
            Self::Photo(photo) => photo.guess(),
            Self::Bundle(bundle) => Err(bundle.unchosen(None)),
            Self::Rule(file) => Err(Cause::OtherKind(message!("the rule file {0}", file.name()))),
        }
    }
}

/// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not,
/// and a zip that holds one pattern.
///
/// It also reads a grid of any two marks, a list of pairs, either of them as source code, and pixel
/// art. A PNG or GIF that Lifeforms exported gives the pattern that it shows. What can be read in two
/// ways gives a warning or an error that names both.
///
/// A pattern under a History rule is read as its living cells under the base rule, with a warning.
/// [`read_with_marks`] keeps it whole.
///
/// ```
/// let glider = lifeforms::read(b"bo$2bo$3o!")?.document.world;
/// assert_eq!(glider.pattern().population(), 5);
/// # Ok::<(), lifeforms::ReadError>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    examine(bytes)?.settle()
}

/// Reads as [`read`] does, but keeps a History rule, and the marks that are its states from 2 up.
///
/// ```
/// let world = lifeforms::read_with_marks(b"x = 2, y = 1, rule = LifeHistory\nAD!")?.document.world;
/// assert_eq!(world.pattern().state(lifeforms::Point::new(1, 0)), 4);
/// # Ok::<(), lifeforms::ReadError>(())
/// ```
pub fn read_with_marks(bytes: &[u8]) -> Result<Reading, ReadError> {
    ReadOptions { keeps_marks: true, ..ReadOptions::default() }.read(bytes)
}

/// Reads as `read` does, but leaves any choice to the caller.
pub fn examine(bytes: &[u8]) -> Result<Contents, ReadError> {
    ReadOptions::default().examine(bytes)
}

impl ReadOptions {
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        self.examine(bytes)?.settle()
    }

    /// Reads a stream to its end, or until it proves too long.
    pub fn read_from(&self, input: impl Read) -> Result<Reading, ReadError> {
        self.read(&unpack::gather(input, 0).map_err(Cause::without_line)?)
    }

    /// Reads as `read` does, but leaves any choice to the caller.
    pub fn examine(&self, bytes: &[u8]) -> Result<Contents, ReadError> {
        let bytes = match unpack::contents(bytes).map_err(Cause::without_line)? {
            Unpacked::Text(bytes) => bytes,
            Unpacked::Zip(bytes) => {
                return bundle::examine(&bytes, self).map_err(Cause::without_line);
            }
            Unpacked::Image(bytes, kind) => {
                return raster::examine(&bytes, kind).map_err(Cause::without_line);
            }
        };
        let text = decode::text_of(&bytes).map_err(Cause::without_line)?;
        let shown = without_tags(&text).map_err(Cause::without_line)?;
        let text = shown.as_deref().unwrap_or(&text);
        let Split { pattern, mut rules } = blocks::split(text).map_err(Cause::without_line)?;
        let options = self.with_rules(&rules);
        match in_every_way(|draft| options.read_cells(&pattern, draft)) {
            Err(Fault { cause: Cause::Empty | Cause::NotAPattern | Cause::Link, .. })
                if !rules.is_empty() =>
            {
                Ok(Contents::Rule(Box::new(rules.remove(0))))
            }
            outcome => outcome.map_err(|fault| with_line(fault, text)),
        }
    }

    /// The first pattern in a text, and where its notes lie.
    pub fn read_with_layout(&self, text: &str) -> Result<(Reading, Layout), ReadError> {
        let read = || {
            let Split { pattern, rules } = blocks::split(text)?;
            let options = self.with_rules(&rules);
            let (mut draft, cells) =
                fill(Draft::recording_layout, |draft| options.read_cells(&pattern, draft))?;
            let layout = draft.notes.take_layout();
            Ok((draft.finish(&cells)?, layout))
        };
        read().map_err(|fault| with_line(fault, text))
    }

    fn with_rules(&self, carried: &[RuleFile]) -> Self {
        let mut options = self.clone();
        for file in carried.iter().rev() {
            options.rules.add(file.clone(), None);
        }
        options
    }

    fn read_cells(&self, text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
        draft.options = self.clone();
        match sniff::find(text)? {
            Finding::Format(found) => (found.reader)(text, found.start, draft),
            Finding::Board(board) => board.read(text, draft),
        }
    }
}

/// The text that a browser would show, if it is HTML. Tags in a rule's free text do not make it so.
pub fn without_tags(text: &str) -> Result<Option<String>, Cause> {
    match blocks::next_start(text, 0) {
        Some(start) if html::shown(&text[..start])?.is_none() => Ok(None),
        _ => Ok(html::shown(text)?),
    }
}

/// Runs a reader, and runs it again for the other answer if it asks a question.
pub fn in_every_way(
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

fn with_line(Fault { offset, cause }: Fault, text: &str) -> ReadError {
    ReadError { line: offset.map(|offset| line_number(text, offset)), cause }
}
