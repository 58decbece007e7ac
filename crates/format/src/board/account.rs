//! Accounts for the lines that gave no cells.
//!
//! A reader only records which lines it `used`. Every other line passes through here, where it is
//! taken as a rule or a note, skipped for one of a few reasons, or else reported.

use super::heading::{Heading, numbers_alone, without_empty_fields};
use crate::prelude::*;
use crate::read::coverage::Coverage;
use crate::read::stated_rule;
use crate::read::text::{opening, symbols};
use lifeforms_core::Message;
use std::ops::Range;

/// What an unused line looks like to the reader of one kind of board.
#[derive(PartialEq)]
pub enum Resembles {
    Cells,
    /// A frame, or the names or numbers of columns.
    Decoration,
    Nothing,
}

/// `first` and `last` are where the first and the last figure lie in the text.
pub fn read_unused_lines(
    text: &str,
    used: &Coverage,
    [first, last]: [&Range<usize>; 2],
    draft: &mut Draft,
    mut resembles: impl FnMut(Line<'_>) -> Result<Resembles, Cause>,
) -> Result<(), Fault> {
    // The lines below a figure are its own only if it has no successor, and up to a code fence.
    let mut owns_lines_below = first == last;
    let mut first_reported = None;
    let mut reported = 0;
    used.0.iter().try_for_each(|rows| draft.mark_used(rows.clone()))?;
    for line in used.uncovered_lines(text) {
        let is_below = line.start >= first.end;
        let line = if is_below { line.without_final_fence() } else { line };
        let is_own = !is_below || owns_lines_below;
        owns_lines_below &= !(is_below && line.fenced);
        if without_empty_fields(line.text).is_empty() || is_own && stated_rule::take(line, draft)? {
            continue;
        }
        let look = resembles(line)?;
        if look == Resembles::Nothing && is_own && line.is_comment() {
            draft.notes.add(line)?;
            continue;
        }
        let may_be_heading = line.start < last.end;
        if look == Resembles::Cells
            || look == Resembles::Nothing && !is_plainly_no_cells(line, may_be_heading)
        {
            first_reported.get_or_insert(line.text);
            reported += 1;
        }
    }
    if let Some(first) = first_reported {
        draft.warn(skipped_lines(first, reported));
    }
    Ok(())
}

pub fn skipped_lines(first: &str, count: usize) -> Message {
    message!(
        "\"{0}\" was skipped, though it may hold cells"
            | "\"{0}\" was skipped, the first of {n} lines that may hold cells" % count,
        opening(first, 40)
    )
}

fn is_plainly_no_cells(line: Line<'_>, may_be_heading: bool) -> bool {
    let text = without_empty_fields(line.text);
    is_comment(line)
        || has_words(text)
        || Heading::of(text).is_explicit()
        || may_be_heading && numbers_alone(text).is_some()
        || is_stroke(text)
        || symbols(text).all(|symbol| "[](){},;'\"".contains(symbol))
}

/// Whether a line starts as a comment does in a pattern file or in source code.
pub fn is_comment(line: Line<'_>) -> bool {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    let starts_with = |marks: &[&str]| marks.iter().any(|mark| line.text.starts_with(mark));
    // A table's row may start with semicolons too, but then has more of them.
    let rest = line.text.trim_start_matches(';');
    starts_with(&["#", "!", "//", "% ", "-- "]) && !starts_with(&SPREADSHEET_ERRORS)
        || starts_with(&[";"]) && rest.contains([' ', ',']) && !rest.contains(';')
}

/// Whether a text has two different letters.
pub fn has_words(text: &str) -> bool {
    let mut letters = text.chars().filter(|symbol| symbol.is_alphabetic());
    letters.next().is_some_and(|first| letters.any(|other| !other.eq_ignore_ascii_case(&first)))
}

/// Whether a line is one symbol over and over, apart from its corners, as `+----+` is.
pub fn is_stroke(text: &str) -> bool {
    let is_corner = |symbol| {
        "+/\\".contains(symbol) || ('┌'..='╋').contains(&symbol) || ('╒'..='╰').contains(&symbol)
    };
    let inner = text.strip_prefix(is_corner).and_then(|rest| rest.strip_suffix(is_corner));
    let mut marks = symbols(inner.unwrap_or(text)).filter(|symbol| !",;".contains(*symbol));
    let first = marks.next();
    symbols(text).nth(2).is_some() && !text.contains("  ") && marks.all(|mark| Some(mark) == first)
}
