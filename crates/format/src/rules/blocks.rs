//! The `@RULE` blocks in a text, which may be a rule file or a pattern that carries its rule.
//!
//! In RLE a block follows the `!`, as in Golly. Macrocell has no such place, so there each line of
//! the block is a comment that starts with `#@`.

use crate::error::Cause;
use crate::read::lines::CLOSING_FENCES;
use crate::read::lines::{Line, Lines, first_line, line_break, line_length};
use crate::read::text::{
    after, after_word, before, is_integer, is_space, trim_end, trim_start, words,
};
use crate::read::{decode, memory};
use crate::rle::{self, Header};
use lifeforms_core::rule::Icon;
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::rule::table::limits::MAX_BYTES;
use lifeforms_core::{Message, Worded, message};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

/// Those of rule files, in the order in which they are looked for. The last two are Golly's older ones.
pub const RULE_EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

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

/// Whether a file is named as a rule file is.
pub fn is_rule_path(path: &Path) -> bool {
    RULE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The heading that is missing from a `.table` or `.tree` file.
pub fn missing_heading(path: &Path) -> Option<&'static str> {
    ["@TABLE", "@TREE"].into_iter().find(|heading| has_extension(path, &heading[1..]))
}

/// The rule in the bytes of a rule file. A `.table` or `.tree` file gets its name from `path`.
pub fn read_rule_file(path: &Path, bytes: &[u8]) -> Result<RuleFile, Message> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    let text = decode::text_of(bytes).map_err(|_| message!("not a rule file: it is not text"))?;
    let rules = split(&text).map_err(|cause| cause.message())?.rules;
    match (rules.into_iter().next(), missing_heading(path)) {
        (Some(file), _) => Ok(file),
        (None, Some(heading)) => {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            RuleFile::of_section(&name, heading, &tidied(&text))
        }
        (None, None) => Err(message!("not a rule file: no line starts with @RULE")),
    }
}

pub(super) fn too_large() -> Message {
    message!("too large: a rule file may have {0} MiB", MAX_BYTES >> 20)
}

/// Golly refuses a block that has only looks, but skips one that is a comment.
pub fn write_below_rle(rule_text: &str, output: &mut dyn Write) -> io::Result<()> {
    if RuleFile::split(rule_text, 1).is_ok_and(|file| file.has_behaviour()) {
        write!(output, "\n{rule_text}")
    } else {
        write_as_comments(rule_text, output)
    }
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
/// Before that, its free text and its other sections may quote either. Talk at its end is left out.
fn length_of_block(text: &str) -> usize {
    let mut lines = raw_lines(text).skip(1);
    if text.starts_with(COMMENT_TAG) {
        let is_own = |line: &str| line.starts_with(COMMENT_TAG) && !opens_block(line);
        return lines.find(|it| !is_own(trim_start(it.text))).map_or(text.len(), |it| it.start);
    }
    let mut end = None;
    // The last section's heading, and where the next line starts.
    let mut section = None;
    let mut comments_start = None;
    let mut next_block = text.len();
    for RawLine { start, text: whole, .. } in lines.take_while(|line| line.start <= MAX_BYTES) {
        let line = trim_start(trim_end(whole));
        if opens_block(line) {
            next_block = start;
            break;
        }
        if is_heading(line) {
            section = Some((line, start + whole.len()));
            end = None;
        } else if section.is_some() && end.is_none() {
            let fence = CLOSING_FENCES.iter().find_map(|it| before(trim_end(whole), it));
            end = match fence {
                _ if starts_pattern(line) => Some(comments_start.unwrap_or(start)),
                Some(inside) if !line.starts_with('#') => Some(start + inside.len()),
                _ => None,
            };
        }
        comments_start = line.starts_with('#').then(|| comments_start.unwrap_or(start));
    }
    let length = end.unwrap_or(next_block);
    // Remarks do no harm among the looks, so at the end of a file they are the rule's own.
    let may_have_talk = |heading| length < text.len() || matches!(heading, "@TABLE" | "@TREE");
    match section {
        Some((heading, start)) if may_have_talk(heading) && length <= MAX_BYTES => {
            start_of_talk(heading, &text[start..length]).map_or(length, |talk| start + talk)
        }
        _ => length,
    }
}

/// Where the talk starts that follows the last statement in a section's body.
fn start_of_talk(heading: &str, body: &str) -> Option<usize> {
    let mut variables = FxHashSet::default();
    let mut talk = None;
    for line in raw_lines(body) {
        let statement = trim_end(trim_start(line.text.split('#').next().unwrap_or_default()));
        let mut items = statement.split(|it| is_space(it) || ",={".contains(it));
        let mut items = items.by_ref().filter(|item| !item.is_empty());
        let Some(first) = items.next() else { continue };
        let is_statement = match heading {
            "@TABLE" if first.eq_ignore_ascii_case("var") => {
                variables.extend(items.next());
                true
            }
            "@TABLE" | "@TREE" => resembles_table_line(statement, &variables),
            "@COLORS" => is_integer(first) && items.next().is_some_and(is_integer),
            "@NAMES" => is_integer(first),
            "@ICONS" => first.starts_with(['"', '/', '}']) || Icon::stock(first).is_some(),
            _ => return None,
        };
        talk = if is_statement { None } else { talk.or(Some(line.start)) };
    }
    talk
}

/// A damaged line must count too, so that it is refused rather than skipped as talk.
fn resembles_table_line(line: &str, variables: &FxHashSet<&str>) -> bool {
    const SETTINGS: [&str; 4] = ["n_states", "neighbo", "symmetr", "num_"];
    let items = || line.split(|it| is_space(it) || it == ',').filter(|item| !item.is_empty());
    let is_term = |item: &&str| is_integer(item) || variables.contains(item);
    SETTINGS.iter().any(|key| after(line, key).is_some()) && line.contains([':', '='])
        || line.bytes().take_while(u8::is_ascii_digit).count() >= 4
        || words(line).next().is_some_and(|first| first.matches(',').count() >= 2)
        || items().take_while(is_term).count() >= 3
        || 2 * items().filter(is_term).count() > items().count()
}

fn is_heading(line: &str) -> bool {
    let is_title = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_uppercase());
    line.strip_prefix('@').is_some_and(is_title)
}

fn starts_pattern(line: &str) -> bool {
    let line = Lines::new(line.split('#').next().unwrap_or_default()).next();
    line.is_some_and(|Line { text, .. }| {
        after(text, "[M2]").is_some()
            || rle::resembles_runs(text)
            || Header::find(text).is_some_and(|(_, header)| header.is_certain)
    })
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
