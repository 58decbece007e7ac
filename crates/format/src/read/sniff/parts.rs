//! Cuts a text of several patterns, such as a forum post or a list of apgcodes, into its parts.
//!
//! A part is one pattern with its comments. The talk between patterns is in no part.

use super::Clues;
use crate::prelude::*;
use crate::read::limits::MAX_PARTS;
use crate::read::text::{after, after_word, before, trim_end, trim_start, words};
use crate::rle::{self, Header};
use crate::{apgcode, mcell, plaintext};
use lifeforms_core::grouped;
use std::ops::Range;

/// The byte ranges of the patterns in a text. Boards in no published format are not looked for.
pub fn parts(text: &str) -> Result<Vec<Range<usize>>, Cause> {
    let mut parts = Vec::new();
    let mut from = 0;
    while let Some(start) = next_start(text, from) {
        // The patterns that a script quotes are only pieces of what it builds.
        if start.kind == Kind::Refused && parts.is_empty() {
            break;
        }
        from = end_of(text, &start);
        add_part(&mut parts, start.offset..from)?;
    }
    Ok(parts)
}

pub fn add_part(parts: &mut Vec<Range<usize>>, part: Range<usize>) -> Result<(), Cause> {
    if parts.len() == MAX_PARTS {
        let most = grouped(MAX_PARTS as u64);
        return Err(message!("too large: a text may hold {0} patterns", most).into());
    }
    memory::push(parts, part)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// RLE, or a format with a header.
    Marked,
    Plaintext,
    Apgcode,
    /// A line that shows a script, or a format that is not read.
    Refused,
}

struct Start<'a> {
    kind: Kind,
    /// Of the comments above the pattern, if it has any.
    offset: usize,
    /// The line that left no doubt, without any talk before the pattern.
    line: Line<'a>,
    below: Lines<'a>,
}

fn next_start(text: &str, from: usize) -> Option<Start<'_>> {
    let mut clues = Clues::default();
    let mut lines = Lines::starting_at(text, from);
    // Where the comments or the code block begin that no talk has followed yet.
    let mut lead = None;
    let mut expects_rows = false;
    // The same, for the lines that may turn out to be a pattern's first.
    let mut leads = Vec::new();
    while let Some(mut line) = lines.next() {
        let opens_block = !trim_start(&text[line.start..line.offset]).is_empty();
        if opens_block {
            (lead, expects_rows) = (None, true);
        }
        let mut offset = lead.unwrap_or(line.start);
        let is_row = line.text.chars().all(plaintext::is_cell);
        let kind = if line.text.is_empty() {
            None
        } else if expects_rows && is_row {
            line.text.contains(plaintext::is_live).then_some(Kind::Plaintext)
        } else if !line.is_comment() && is_apgcode(line.text) {
            Some(Kind::Apgcode)
        } else {
            leads.extend(lead.filter(|_| !line.is_comment()).map(|lead| (line.offset, lead)));
            match clues.take(line, &lines) {
                Ok(found) => found.or_else(|| clues.single_row()).map(|found| {
                    if found.start < offset {
                        let above = leads.iter().rfind(|(first, _)| *first == found.start);
                        offset = above.map_or(found.start, |(_, lead)| *lead);
                    }
                    line = line.with_text(&line.text[found.start.saturating_sub(line.offset)..]);
                    Kind::Marked
                }),
                Err(_) => Some(Kind::Refused),
            }
        };
        if let Some(kind) = kind {
            return Some(Start { kind, offset, line, below: lines });
        }
        if line.fenced {
            (lead, expects_rows, clues) = (None, true, Clues::default());
        } else if line.is_comment() || expects_rows && is_row && !line.text.is_empty() {
            lead.get_or_insert(line.start);
            expects_rows |= line.text.starts_with('!');
        } else if !line.text.is_empty() {
            (lead, expects_rows) = (None, false);
        }
    }
    None
}

/// Whether a line is nothing but an apgcode, or a link to one.
fn is_apgcode(line: &str) -> bool {
    words(line).nth(1).is_none() && apgcode::find(line).is_some()
}

fn end_of(text: &str, start: &Start<'_>) -> usize {
    let is_last = |line: &Line<'_>| {
        let closes_runs = !line.text.starts_with('#') && line.text.contains('!');
        line.fenced || start.kind == Kind::Marked && closes_runs && !opens_plaintext(line.text)
    };
    let mut lines = start.below.clone();
    if matches!(start.kind, Kind::Apgcode | Kind::Refused) {
        return lines.offset();
    }
    let mut line = start.line;
    // Where the latest notes begin, which are the next pattern's if its header follows them.
    let mut notes = None;
    while !is_last(&line) {
        let Some(next) = lines.next() else { return text.len() };
        line = next.without_final_fence();
        if Header::parse(line.text).is_some_and(|header| header.is_certain) {
            return notes.unwrap_or(line.start);
        }
        if opens_file(line.text) {
            return line.start;
        }
        if ["#C", "#N", "#O"].iter().any(|tag| after(line.text, tag).is_some()) {
            notes.get_or_insert(line.start);
        } else if !line.text.is_empty() {
            notes = None;
        }
    }
    if line.fenced { lines.offset() } else { end_of_comments_below(text, lines) }
}

/// Comments right below a pattern are its own, unless they lead straight to the next.
fn end_of_comments_below(text: &str, mut below: Lines<'_>) -> usize {
    let end_of_cells = below.offset();
    while let Some(line) = below.next().map(Line::without_final_fence) {
        let is_heading =
            ["#N", "#O", "#CXRLE"].iter().any(|tag| after_word(line.text, tag).is_some());
        if is_heading || opens_file(line.text) {
            return line.start;
        }
        if !line.text.starts_with('#') {
            let is_pattern = line.text.contains('$')
                || Header::find(line.text).is_some()
                || rle::resembles_runs(line.text)
                || is_apgcode(line.text);
            return if is_pattern { end_of_cells } else { line.start };
        }
        if line.fenced {
            return below.offset();
        }
    }
    text.len()
}

fn opens_file(line: &str) -> bool {
    rle::starts_other_format(line) || mcell::is_header(line) || opens_plaintext(line)
}

/// LifeWiki's files start with the pattern's name or with their own.
fn opens_plaintext(line: &str) -> bool {
    line.strip_prefix('!').is_some_and(|comment| {
        after(trim_start(comment), "Name:").is_some()
            || words(comment).nth(1).is_none() && before(trim_end(comment), ".cells").is_some()
    })
}

/// What a part's comments call it, or else its apgcode.
pub fn name_of(part: &str) -> Option<&str> {
    let mut lines = Lines::new(part).map(|line| line.text).filter(|line| !line.is_empty());
    let name = lines.find_map(|line| match line.strip_prefix(['#', '!']) {
        Some(comment) => {
            let tagged = after(trim_start(comment.trim_start_matches('D')), "Name:");
            after_word(line, "#N").or(tagged).map(Some)
        }
        None => Some(is_apgcode(line).then_some(line)),
    });
    name.flatten().map(|name| trim_end(trim_start(name))).filter(|name| !name.is_empty())
}
