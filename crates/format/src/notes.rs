//! A pattern's name, author and comments, as comment lines.
//!
//! Text is written as it is wherever that reads back exactly. Otherwise a marker line comes first,
//! and only in a file with that marker does a backslash start an escape.

use crate::Document;
use crate::prelude::*;
use crate::read::coverage::Coverage;
use crate::read::stated_rule;
use crate::read::text::{after, after_word, opening};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::Range;

const MARKER: &str = "Escapes: \\\\ \\n \\u{hex}, and \\ joins lines";

/// How a format begins each kind of line.
pub struct Tags {
    name: &'static str,
    author: &'static str,
    comment: &'static str,
}

pub const HASH_TAGS: Tags = Tags { name: "#N ", author: "#O ", comment: "#C " };
pub const LIFE_TAGS: Tags = Tags { name: "#D Name: ", author: "#D Author: ", comment: "#D " };
pub const PLAINTEXT_TAGS: Tags = Tags { name: "!Name: ", author: "!Author: ", comment: "! " };

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Name,
    Author,
    Comment,
}

/// Where a pattern's notes lie in its text.
#[derive(Default)]
pub struct Layout {
    /// Each line of notes, from the top, without its indentation or line break.
    pub lines: Vec<(Field, Range<usize>)>,
    /// Where new notes go, unless the format cannot take any.
    pub home: Option<Home>,
}

pub struct Home {
    pub offset: usize,
    pub tags: &'static Tags,
}

#[derive(Default)]
pub struct Notes {
    name: Option<String>,
    author: Option<String>,
    comments: Option<String>,
    escaped: bool,
    /// The field whose last line ended in a joining backslash.
    unfinished: Option<Field>,
    /// `None` unless it was asked for.
    pub layout: Option<Layout>,
    /// The text that became notes, cells or settings.
    pub coverage: Coverage,
}

impl Notes {
    /// Says where in the text new notes could go, and how they would be written.
    pub fn set_home(&mut self, offset: usize, tags: &'static Tags) {
        if let Some(layout) = &mut self.layout {
            layout.home = Some(Home { offset, tags });
        }
    }

    /// Takes a line that starts with `#` or `!`.
    pub fn add(&mut self, line: Line<'_>) -> Result<(), Cause> {
        let field = self.add_text(line.text)?;
        self.coverage.add(line.range())?;
        if let Some(layout) = &mut self.layout {
            memory::push(&mut layout.lines, (field, line.offset..line.offset + line.text.len()))?;
        }
        Ok(())
    }

    /// For a format whose notes are no comment lines.
    pub fn set_name_and_comments(&mut self, name: String, comments: String) {
        (self.name, self.comments) = (Some(name), Some(comments));
    }

    /// Takes every comment in the text above a pattern.
    pub fn add_above(&mut self, above: &str) -> Result<(), Cause> {
        Lines::new(above).filter(Line::is_comment).try_for_each(|line| self.add(line))
    }

    /// Takes the comments that start with `#`, from `below` to the end of any code block.
    pub fn add_below(&mut self, below: Lines<'_>) -> Result<(), Cause> {
        let mut comments = below.within_block().filter(|line| line.text.starts_with('#'));
        comments.try_for_each(|line| self.add(line))
    }

    /// Gives the field that the line went into.
    fn add_text(&mut self, line: &str) -> Result<Field, Cause> {
        let (tag, text) = split_tag(line);
        memory::check(text.len())?;
        let text = text.replace('\u{a0}', " ");
        let text = if tag == Field::Comment { text.trim_end() } else { text.trim() };
        if !self.escaped && tag == Field::Comment && text == MARKER {
            self.escaped = true;
            return Ok(Field::Comment);
        }
        let continues = self.unfinished.take() == Some(tag);
        // A second name or author is kept as a comment.
        let (field, slot) = match tag {
            Field::Name if continues || self.name.is_none() => (tag, &mut self.name),
            Field::Author if continues || self.author.is_none() => (tag, &mut self.author),
            _ => (Field::Comment, &mut self.comments),
        };
        let starts_new_line = slot.is_some() && !continues;
        let kept = slot.get_or_insert_default();
        kept.try_reserve(text.len() + 1)?;
        if starts_new_line {
            kept.push('\n');
        }
        if !self.escaped {
            kept.push_str(text);
        } else if unescape(text, kept) {
            self.unfinished = Some(tag);
        }
        Ok(field)
    }

    pub fn fill_in(self, document: &mut Document) {
        document.name = self.name.unwrap_or_default();
        document.author = self.author.unwrap_or_default();
        document.comments = self.comments.unwrap_or_default();
    }
}

fn split_tag(line: &str) -> (Field, &str) {
    if let Some(name) = after_word(line, "#N") {
        return (Field::Name, name);
    }
    if let Some(author) = after_word(line, "#O") {
        return (Field::Author, author);
    }
    if let Some(comment) = after(line, "#C") {
        return (Field::Comment, without_gap(comment));
    }
    let text = without_gap(after(line, "#D").unwrap_or(&line[1..]));
    if let Some(name) = after(text, "Name:") {
        (Field::Name, name)
    } else if let Some(author) = after(text, "Author:") {
        (Field::Author, author)
    } else {
        (Field::Comment, text)
    }
}

/// Drops the one space after a tag, and keeps any indentation beyond it.
fn without_gap(text: &str) -> &str {
    text.strip_prefix([' ', '\t', '\u{a0}']).unwrap_or(text)
}

/// Adds the meaning of `text` to `kept`, and tells whether the next line is joined to it.
fn unescape(mut text: &str, kept: &mut String) -> bool {
    while let Some((plain, escape)) = text.split_once('\\') {
        kept.push_str(plain);
        let (character, length) = match escape.as_bytes() {
            [] => return true,
            [b'n', ..] => ('\n', 1),
            [b'\\', ..] => ('\\', 1),
            _ => code_point(escape).unwrap_or(('\\', 0)),
        };
        kept.push(character);
        text = &escape[length..];
    }
    kept.push_str(text);
    false
}

/// The character that a leading `u{hex}` stands for, and that escape's length.
fn code_point(escape: &str) -> Option<(char, usize)> {
    let digits = escape.strip_prefix("u{")?;
    let length = digits.bytes().take(7).position(|byte| byte == b'}')?;
    Some((char::from_u32(u32::from_str_radix(&digits[..length], 16).ok()?)?, length + 3))
}

/// Golly reads the tail of a very long comment line as cells.
const MAX_LINE_BYTES: usize = 2000;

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
        let is_safe = line.len() <= MAX_LINE_BYTES && !line.contains(is_unprintable);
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
        if line.len() > MAX_LINE_BYTES - 16 {
            lines.push(std::mem::replace(&mut line, tag.to_owned()) + "\\");
        }
        let is_first = line.len() == tag.len();
        let is_at_edge = is_first || at + character.len_utf8() == text.len();
        let ends_label = character == ':'
            && ["Name", "Author"].iter().any(|label| line[tag.len()..].eq_ignore_ascii_case(label));
        let starts_rule = is_first
            && tag.starts_with('!')
            && stated_rule::find(&format!("{tag}{}", opening(&text[at..], MAX_LINE_BYTES)))
                .is_some();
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
