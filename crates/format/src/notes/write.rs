//! Spells a name, an author and comments as comment lines.

use super::{MARKER, Notes, Tags};
use crate::Document;
use crate::read::text::opening;
use crate::read::{memory, stated_rule};
use std::fmt::Write as _;
use std::io::{self, Write};

/// Golly reads the tail of a very long comment line as cells.
const LONGEST_LINE: usize = 2000;

/// About what it takes to hold a line as a `String`, besides its text.
const BYTES_PER_LINE: usize = 128;

pub fn write(document: &Document, tags: &Tags, output: &mut dyn Write) -> io::Result<()> {
    let line_count = document.comments.lines().count();
    memory::check(4 * document.comments.len() + BYTES_PER_LINE * line_count)?;
    for line in lines_for(document, tags) {
        writeln!(output, "{line}")?;
    }
    Ok(())
}

/// The lines that read back as a document's notes.
pub fn lines_for(document: &Document, tags: &Tags) -> Vec<String> {
    let texts = tagged_texts(document, tags);
    let mut lines: Vec<_> = texts.iter().map(|(tag, text)| format!("{tag}{text}")).collect();
    if !read_back_as(&lines, document) {
        lines = vec![format!("{}{MARKER}", tags.comment)];
        lines.extend(texts.iter().flat_map(|(tag, text)| escaped_lines(tag, text)));
    }
    for line in &mut lines {
        line.truncate(line.trim_end().len());
    }
    lines
}

/// The name, the author and each line of the comments, with the tag that goes before it.
fn tagged_texts<'a>(document: &'a Document, tags: &Tags) -> Vec<(&'static str, &'a str)> {
    let mut texts = vec![(tags.name, &*document.name), (tags.author, &*document.author)];
    texts.retain(|(_, text)| !text.is_empty());
    if !document.comments.is_empty() {
        texts.extend(document.comments.split('\n').map(|text| (tags.comment, text)));
    }
    texts
}

fn read_back_as(lines: &[String], document: &Document) -> bool {
    let mut notes = Notes::default();
    for line in lines {
        let is_safe = line.len() <= LONGEST_LINE && !line.contains(is_unprintable);
        let states_rule = line.starts_with('!') && stated_rule::find(line).is_some();
        if !is_safe || states_rule || notes.add_text(line).is_err() {
            return false;
        }
    }
    let mut read = Document::default();
    notes.fill_in(&mut read);
    read.name == document.name
        && read.author == document.author
        && read.comments == document.comments
}

fn is_unprintable(character: char) -> bool {
    character != '\t' && character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

fn escaped_lines(tag: &str, text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = tag.to_owned();
    for (at, character) in text.char_indices() {
        if line.len() > LONGEST_LINE - 16 {
            lines.push(std::mem::replace(&mut line, tag.to_owned()) + "\\");
        }
        let is_first = line.len() == tag.len();
        let is_at_edge = is_first || at + character.len_utf8() == text.len();
        let ends_label = character == ':'
            && ["Name", "Author"].iter().any(|label| line[tag.len()..].eq_ignore_ascii_case(label));
        let starts_rule = is_first
            && tag.starts_with('!')
            && stated_rule::find(&format!("{tag}{}", opening(&text[at..], LONGEST_LINE))).is_some();
        let is_misread = is_unprintable(character)
            || starts_rule
            || ends_label
            || character == '\u{a0}'
            || is_at_edge && character.is_whitespace();
        match character {
            '\\' => line.push_str("\\\\"),
            '\n' => line.push_str("\\n"),
            _ if is_misread => _ = write!(line, "{}", character.escape_unicode()),
            _ => line.push(character),
        }
    }
    lines.push(line);
    lines
}
