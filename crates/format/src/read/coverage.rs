//! Accounts for a file: what went into its document, and what is left over.
//!
//! A reader marks the text that it uses. All else is left over, so a reader that overlooks a line
//! can never cause that line to be overwritten.

use super::lines::{Line, Lines};
use super::memory::{self, OutOfMemory};
use lifeforms_core::{Message, message};
use std::ops::Range;

/// What a file holds besides its document.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Leftover {
    Nothing,
    /// The number of the first line that was not wholly used.
    Line(usize),
    RuleText,
    Column,
    SourceCode,
    Markup,
    Zip,
    /// The default, since an image is the only input that has no text to account for.
    #[default]
    Image,
}

impl Leftover {
    pub fn message(self) -> Option<Message> {
        Some(match self {
            Self::Nothing => return None,
            Self::Line(number) => message!("line {0} holds more than the pattern", number),
            Self::RuleText => message!("it holds a rule's text that would not be saved"),
            Self::Column => message!("it has columns that are no part of the pattern"),
            Self::SourceCode => message!("it is source code"),
            Self::Markup => message!("it is a web page or a terminal's output"),
            Self::Zip => message!("it is a zip archive"),
            Self::Image => message!("it is an image"),
        })
    }
}

/// Byte ranges of a text.
#[derive(Default)]
pub struct Coverage(pub Vec<Range<usize>>);

impl Coverage {
    pub fn add(&mut self, range: Range<usize>) -> Result<(), OutOfMemory> {
        match self.0.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => memory::push(&mut self.0, range)?,
        }
        Ok(())
    }

    /// Adds another's ranges, and puts them all in order.
    pub fn merge(&mut self, other: Self) -> Result<(), OutOfMemory> {
        other.0.into_iter().try_for_each(|range| self.add(range))?;
        self.0.sort_unstable_by_key(|range| range.start);
        Ok(())
    }

    /// The lines, and parts of lines, that are neither covered nor blank. The ranges must be in order.
    pub fn uncovered_lines<'a>(&self, text: &'a str) -> impl Iterator<Item = Line<'a>> {
        let mut covered = 0;
        let ranges = self.0.iter().cloned().chain(std::iter::once(text.len()..text.len()));
        let gaps = ranges.filter_map(move |range| {
            let start = covered;
            covered = covered.max(range.end);
            text.get(start..range.start).map(|_| Lines::starting_at(&text[..range.start], start))
        });
        gaps.flatten().filter(|line| !line.text.is_empty() || line.fenced)
    }
}
