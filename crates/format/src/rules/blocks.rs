//! The `@RULE` blocks in a text, which may be a rule file or a pattern that carries its rule.
//!
//! In RLE a block follows the `!`, as in Golly. Macrocell has no such place, so there each line of
//! the block is a comment that starts with `#@`.

use crate::error::Cause;
use crate::read::lines::{Lines, first_line, line_break, line_length};
use crate::read::text::{after, after_word, before, is_space, trim_end, trim_start};
use crate::read::{decode, memory};
use crate::rle::Header;
use lifeforms_core::message::{Message, Worded, message};
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::rule::table::limits::MAX_BYTES;
use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

const COMMENT_TAG: &str = "#@";
const MAX_BLOCKS: usize = 100;

pub struct Split<'a> {
    /// The text without its blocks. All else keeps its offset and its line.
    pub pattern: Cow<'a, str>,
    pub rules: Vec<RuleFile>,
}

pub fn split(text: &str) -> Result<Split<'_>, Cause> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut rules = Vec::new();
    let mut line = 1;
    while let Some(start) = next_start(text, ranges.last().map_or(0, |last| last.end)) {
        let counted = ranges.last().map_or(0, |last| last.start);
        line += raw_lines(&text[counted..start]).filter(|line| !line.ending.is_empty()).count();
        let block = &text[start..start + length_of_block(&text[start..])];
        ranges.push(start..start + block.len());
        if ranges.iter().map(Range::len).sum::<usize>() > MAX_BYTES {
            return Err(Cause::Malformed(too_large()));
        }
        if ranges.len() > MAX_BLOCKS {
            let cause = message!("too large: a text may hold {0} rules", MAX_BLOCKS);
            return Err(Cause::Malformed(cause));
        }
        rules.push(RuleFile::split(&tidied(block), line).map_err(Cause::Malformed)?);
    }
    Ok(Split { pattern: without(text, &ranges)?, rules })
}

/// The rule in the bytes of a `.rule` file.
pub fn read_rule_file(bytes: &[u8]) -> Result<RuleFile, Message> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    let text = decode::text_of(bytes).map_err(|_| message!("not a rule file: it is not text"))?;
    let rules = split(&text).map_err(|cause| cause.message())?.rules;
    rules.into_iter().next().ok_or(message!("not a rule file: no line starts with @RULE"))
}

pub(super) fn too_large() -> Message {
    message!("too large: a rule file may have {0} MiB", MAX_BYTES >> 20)
}

pub fn write_below_rle(rule_text: &str, output: &mut dyn Write) -> io::Result<()> {
    write!(output, "\n{rule_text}")
}

pub fn write_as_comments(rule_text: &str, output: &mut dyn Write) -> io::Result<()> {
    for line in rule_text.lines() {
        let gap = if line.is_empty() { "" } else { " " };
        writeln!(output, "{COMMENT_TAG}{gap}{line}")?;
    }
    Ok(())
}

/// Where the first block at or after an offset starts.
pub fn next_start(text: &str, mut from: usize) -> Option<usize> {
    // Searching for one character is far quicker than walking the lines of a large pattern.
    while let Some(at) = text[from..].find('@').map(|at| from + at) {
        let line_start = text[from..at].rfind(['\r', '\n']).map_or(from, |end| from + end + 1);
        let line = Lines::starting_at(text, line_start).next()?;
        if opens_block(line.text) {
            return Some(line.offset);
        }
        from = at + line_length(&text[at..]);
    }
    None
}

fn opens_block(line: &str) -> bool {
    after_word(trim_start(line.strip_prefix(COMMENT_TAG).unwrap_or(line)), "@RULE").is_some()
}

/// A line with any markup left in, since icons are drawn with all kinds of characters.
struct RawLine<'a> {
    start: usize,
    text: &'a str,
    ending: &'static str,
}

fn raw_lines(text: &str) -> impl Iterator<Item = RawLine<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let whole = first_line(rest);
        let line = RawLine { start, text: whole, ending: line_break(&rest[whole.len()..]) };
        start += whole.len() + line.ending.len();
        Some(line)
    })
}

/// A block ends at the next one, or where its last section meets a pattern or a code block's end.
///
/// Before that, its free text and its other sections may quote either.
fn length_of_block(text: &str) -> usize {
    let mut lines = raw_lines(text).skip(1);
    if text.starts_with(COMMENT_TAG) {
        let is_own = |line: &str| line.starts_with(COMMENT_TAG) && !opens_block(line);
        return lines.find(|it| !is_own(trim_start(it.text))).map_or(text.len(), |it| it.start);
    }
    let mut end = None;
    let mut is_free_text = true;
    let mut comments_start = None;
    for RawLine { start, text: whole, .. } in lines.take_while(|line| line.start <= MAX_BYTES) {
        let line = trim_start(trim_end(whole));
        if opens_block(line) {
            return end.unwrap_or(start);
        }
        if is_heading(line) {
            is_free_text = false;
            end = None;
        } else if !is_free_text && end.is_none() {
            let fence = ["[/code]", "```", "~~~"].iter().find_map(|it| before(trim_end(whole), it));
            end = match fence {
                Some(inside) if !line.starts_with('#') => Some(start + inside.len()),
                _ if starts_pattern(line) => Some(comments_start.unwrap_or(start)),
                _ => None,
            };
        }
        comments_start = line.starts_with('#').then(|| comments_start.unwrap_or(start));
    }
    end.unwrap_or(text.len())
}

fn is_heading(line: &str) -> bool {
    let is_title = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_uppercase());
    line.strip_prefix('@').is_some_and(is_title)
}

fn starts_pattern(line: &str) -> bool {
    after(line, "[M2]").is_some() || Header::parse(line).is_some_and(|header| header.is_certain)
}

/// A block with its lines trimmed, and only plain spaces and line feeds.
fn tidied(block: &str) -> String {
    let tag = if block.starts_with(COMMENT_TAG) { COMMENT_TAG } else { "" };
    let is_blank = |character: char| is_space(character) || character.is_control();
    let mut tidy = String::with_capacity(block.len() + 1);
    for line in raw_lines(block) {
        let line = trim_start(line.text);
        let line = line.strip_prefix(tag).unwrap_or(line).trim_matches(is_blank);
        tidy.extend(
            line.chars().map(|character| if is_blank(character) { ' ' } else { character }),
        );
        tidy.push('\n');
    }
    tidy
}

fn without<'a>(text: &'a str, blocks: &[Range<usize>]) -> Result<Cow<'a, str>, Cause> {
    match blocks {
        [] => return Ok(text.into()),
        [only] if only.end == text.len() => return Ok(text[..only.start].into()),
        _ => memory::check(text.len())?,
    }
    let mut blanked = String::with_capacity(text.len());
    for block in blocks {
        blanked.push_str(&text[blanked.len()..block.start]);
        let blank = |byte| if matches!(byte, b'\r' | b'\n') { char::from(byte) } else { ' ' };
        blanked.extend(text[block.clone()].bytes().map(blank));
    }
    blanked.push_str(&text[blanked.len()..]);
    Ok(blanked.into())
}
