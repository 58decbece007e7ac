//! Reads a pattern of any format.

pub mod canvas;
pub mod coverage;
pub mod decode;
pub mod draft;
pub mod figure;
pub mod gzip;
pub mod html;
pub mod limits;
pub mod lines;
pub mod memory;
pub mod placing;
pub mod sniff;
pub mod stated_rule;
pub mod terminal;
pub mod text;
pub mod unpack;

use crate::bundle::Bundle;
use crate::error::{Cause, Fault, ReadError};
use crate::notes::Layout;
use crate::raster::{Kind, Photo};
use crate::rules::blocks::{self, Split};
use crate::{RulePlaces, bundle, lenia, picture, raster};
use draft::{Doubt, Draft, Reading};
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::{Message, Pattern, Rule, message};
use lines::line_number;
use sniff::Finding;
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

/// What a file holds, which the user may have to settle.
#[derive(Clone, Debug)]
pub enum Contents {
    /// A pattern that needs no choice.
    Pattern(Box<Reading>),
    /// A pattern that can be read in two ways.
    Doubt(Box<Doubt>),
    /// An image that is no pixel art.
    Photo(Photo),
    /// A zip with several patterns, or such a text if the options ask for that.
    Bundle(Box<Bundle>),
    /// A rule file with no pattern.
    Rule(Box<RuleFile>),
}

impl Contents {
    /// The reading for when there is nobody to ask: a likely one with a warning, or else an error.
    pub fn settle(self) -> Result<Reading, ReadError> {
        match self {
            Self::Pattern(reading) => Ok(*reading),
            Self::Doubt(doubt) => Ok(doubt.guess()?),
            Self::Photo(photo) => photo.guess(),
            Self::Bundle(bundle) => Err(bundle.unchosen(None).into()),
            Self::Rule(it) => {
                Err(Cause::OtherKind(message!("the rule file {0}", it.name())).into())
            }
        }
    }
}

/// Reads a pattern file of any format, a board as people write one, or pixel art.
///
/// What can be read in two ways gives a warning or an error that names both.
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    ReadOptions::default().read(bytes)
}

impl ReadOptions {
    /// As [`read`], with these options.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        self.examine(bytes)?.settle()
    }

    /// Reads a stream to its end, or until it proves too long.
    pub fn read_from(&self, input: impl Read) -> Result<Reading, ReadError> {
        self.examine_from(input)?.settle()
    }

    /// Reads as `read_from` does, but leaves any choice to the caller.
    pub fn examine_from(&self, input: impl Read) -> Result<Contents, ReadError> {
        self.examine(&unpack::gather(input, 0)?)
    }

    /// Reads as `read` does, but leaves any choice to the caller.
    pub fn examine(&self, bytes: &[u8]) -> Result<Contents, ReadError> {
        self.examine_part(bytes, None)
    }

    /// Examines bytes that came from a file which also holds what is `outside` them.
    pub(crate) fn examine_part(
        &self,
        bytes: &[u8],
        mut outside: Option<Message>,
    ) -> Result<Contents, ReadError> {
        let mut bytes = unpack::without_gzip(bytes)?;
        if infer::archive::is_zip(&bytes) {
            return Ok(bundle::examine(&bytes, self)?);
        }
        if let Some(kind) = Kind::of(&bytes) {
            let Some(carried) = picture::unpacked(&bytes, kind)? else {
                return Ok(raster::examine(&bytes, kind, self)?);
            };
            bytes = carried.into();
            outside = Some(message!("it is an image"));
        }
        let text = text_of(&bytes)?;
        let shown = without_markup(&text)?;
        if shown.is_some() {
            outside = Some(message!("it is a web page or a terminal's output"));
        }
        let text = shown.as_deref().unwrap_or(&text);
        let mut split = blocks::split(text)?;
        // Nobody means the first of a collection of animals, so that is a choice as a zip is.
        let is_collection = outside.is_none() && lenia::animals(text)?.len() > 1;
        if (self.offers_all || self.member.is_some() || is_collection)
            && let Some(contents) = bundle::text::examine(&split, self)?
        {
            return Ok(contents);
        }
        match read_both_ways(|draft| self.read_text(&split, outside.clone(), draft)) {
            Err(Fault { cause: Cause::Empty | Cause::NotAPattern | Cause::Link, .. })
                if !split.rules.is_empty() =>
            {
                Ok(Contents::Rule(Box::new(split.rules.remove(0))))
            }
            outcome => outcome.map_err(|fault| with_line(fault, text)),
        }
    }

    /// The first pattern in a text, and where its notes lie.
    pub(crate) fn read_with_layout(&self, text: &str) -> Result<(Reading, Layout), ReadError> {
        let read = || {
            let split = blocks::split(text)?;
            let (mut draft, cells) = fill(|draft| {
                draft.notes.layout = Some(Layout::default());
                self.read_text(&split, None, draft)
            })?;
            let layout = draft.notes.layout.take().unwrap_or_default();
            Ok((draft.finish(&cells)?, layout))
        };
        read().map_err(|fault| with_line(fault, text))
    }

    /// Finds the pattern in a text, runs its reader, and accounts for what that left unused.
    pub(crate) fn read_text(
        &self,
        Split { pattern: text, rules }: &Split<'_>,
        outside: Option<Message>,
        draft: &mut Draft,
    ) -> Result<Pattern, Fault> {
        draft.options = self.clone();
        for file in rules.iter().rev() {
            draft.options.rules.add(file.clone(), None);
        }
        let finding = sniff::find(text, self)?;
        // A board has its own marks, so only its reader can tell cells from talk.
        let is_published = matches!(finding, Finding::Format(_));
        let cells = match finding {
            Finding::Format(found) => (found.reader)(text, found.start, draft)?,
            Finding::Board(board) => board.read(text, draft)?,
        };
        if draft.is_source_code {
            draft.leftover = Some(message!("it is source code"));
            return Ok(cells);
        }
        let saved_rule = draft.rule.definition().file_text();
        let unsaved_rule = (rules.iter().any(|it| Some(&*it.text()) != saved_rule))
            .then(|| message!("it holds a rule's text that would not be saved"));
        draft.leftover = outside.or(unsaved_rule).or(draft.leftover.take());
        draft.account_for(text, |line| is_published && sniff::resembles_cells(line));
        Ok(cells)
    }
}

/// The text of a file, in any encoding that patterns are read in.
pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    Ok(decode::text_of(bytes)?)
}

/// The text that a terminal or a browser would show, if it has escape codes or is HTML.
///
/// Tags in a rule's free text do not make it so.
pub fn without_markup(text: &str) -> Result<Option<String>, Cause> {
    if let Some(shown) = terminal::shown(text)? {
        return Ok(Some(shown));
    }
    match blocks::next_start(text, 0) {
        Some(start) if html::shown(&text[..start])?.is_none() => Ok(None),
        _ => html::shown(text),
    }
}

/// Runs a reader, and runs it again for the other answer if it asks a question.
pub fn read_both_ways(
    reader: impl Fn(&mut Draft) -> Result<Pattern, Fault>,
) -> Result<Contents, Fault> {
    let (mut draft, cells) = fill(&reader)?;
    let question = draft.question.take();
    let first = draft.finish(&cells)?;
    let Some(question) = question else { return Ok(Contents::Pattern(Box::new(first))) };
    let (draft, cells) = fill(|draft| {
        draft.takes_second_answer = true;
        reader(draft)
    })?;
    Ok(Contents::Doubt(Box::new(Doubt { question, readings: [first, draft.finish(&cells)?] })))
}

/// Runs a reader on a new draft, and on another if the first run only counted its nodes.
fn fill(reader: impl Fn(&mut Draft) -> Result<Pattern, Fault>) -> Result<(Draft, Pattern), Fault> {
    let run = |mut draft: Draft| reader(&mut draft).map(|cells| (draft, cells));
    match run(Draft::default()) {
        Err(Fault { cause: Cause::OnlyCounted, .. }) => {
            run(Draft { is_trusting: true, ..Draft::default() })
        }
        outcome => outcome,
    }
}

pub fn with_line(Fault { offset, cause }: Fault, text: &str) -> ReadError {
    ReadError { line: offset.map(|offset| line_number(text, offset)), cause }
}

/// The default looks for rules only in the text itself and beside its file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Where rule files are looked for.
    pub rules: RulePlaces,
    /// Whether a game's name always means that game, whatever it means to other programs.
    pub is_own_text: bool,
    /// The number, name or path that picks one of the patterns of a zip or a text.
    pub member: Option<String>,
    /// Whether a text of several patterns is a [`Bundle`]. Otherwise its first is read, with a warning.
    pub offers_all: bool,
    /// Which pixels of an image are alive, whatever its margin suggests.
    pub alive: Option<Shade>,
    /// The game that the cells are meant for. It gives marks and digits their states in a text
    /// that names no rule.
    pub game: Option<Rule>,
    /// A lower limit than the usual one on the quadtree nodes that the cells may take, at about 80
    /// bytes each.
    pub max_nodes: Option<usize>,
}

/// One of the two colours of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// The lighter one.
    Light,
    /// The darker one.
    Dark,
}

impl ReadOptions {
    /// For text that Lifeforms wrote, or that is part of one of its own files.
    pub fn for_own_text() -> Self {
        Self { is_own_text: true, ..Self::default() }
    }

    /// The same, for cells that go with a rule that is in use. See `RulePlaces::knowing`.
    pub fn knowing(self, rule: &Rule) -> Self {
        let game = self.game.or_else(|| Some(rule.clone()));
        Self { rules: self.rules.knowing(rule), game, ..self }
    }

    pub(crate) fn node_limit(&self) -> usize {
        self.max_nodes.unwrap_or(usize::MAX).min(limits::MAX_NODES)
    }

    /// The same, but also looking for rules in the folder of a file.
    pub fn beside(&self, path: &Path) -> Self {
        Self { rules: self.rules.clone().beside(path), ..self.clone() }
    }
}
