//! Accounts for a file: what went into its document, and what is left over.
//!
//! A reader marks the text that it uses. All else is left over, so a reader that overlooks a line
//! can never cause that line to be overwritten.

use crate::prelude::*;
use std::ops::Range;

/// Byte ranges of a text.
#[derive(Default)]
pub struct Coverage(pub Vec<Range<usize>>);

impl Coverage {
    pub fn add(&mut self, range: Range<usize>) -> Result<(), Cause> {
        match self.0.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => memory::push(&mut self.0, range)?,
        }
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
