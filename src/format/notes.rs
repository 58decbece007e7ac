//! A pattern's name, author and comments, as comment lines.
//!
//! Text is written as it is wherever that reads back exactly. Otherwise a marker line comes first,
//! and only in a file with that marker does a backslash start an escape.

use super::Document;
use super::text::{after, after_word, decoded};
use std::fmt::Write as _;
use std::io::{self, Write};

/// Golly reads the tail of a very long comment line as cells.
const LONGEST_LINE: usize = 2000;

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
enum Field {
    Name,
    Author,
    Comment,
}

#[derive(Default)]
pub struct Notes {
    name: Option<String>,
    author: Option<String>,
    comments: Option<String>,
    escaped: bool,
    /// The field whose last line ended in a joining backslash.
    unfinished: Option<Field>,
}

impl Notes {
    /// Takes a line that starts with `#` or `!`.
    pub fn add(&mut self, line: &[u8]) {
        let (field, text) = split_tag(line);
        let text = decoded(text).replace('\u{a0}', " ");
        let text = if field == Field::Comment { text.trim_end() } else { text.trim() };
        if !self.escaped && field == Field::Comment && text == MARKER {
            self.escaped = true;
            return;
        }
        let continues = self.unfinished.take() == Some(field);
        let kept = match field {
            Field::Name if continues || self.name.is_none() => self.name.get_or_insert_default(),
            Field::Author if continues || self.author.is_none() => {
                self.author.get_or_insert_default()
            }
            _ => {
                self.comments.iter_mut().filter(|_| !continues).for_each(|kept| kept.push('\n'));
                self.comments.get_or_insert_default()
            }
        };
        if !self.escaped {
            kept.push_str(text);
        } else if unescape(text, kept) {
            self.unfinished = Some(field);
        }
    }

    pub fn fill_in(self, document: &mut Document) {
        document.name = self.name.unwrap_or_default();
        document.author = self.author.unwrap_or_default();
        document.comments = self.comments.unwrap_or_default();
    }
}

fn split_tag(line: &[u8]) -> (Field, &[u8]) {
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
    match (after(text, "Name:"), after(text, "Author:")) {
        (Some(name), _) => (Field::Name, name),
        (_, Some(author)) => (Field::Author, author),
        _ => (Field::Comment, text),
    }
}

/// Drops the one space after a tag, and keeps any indentation beyond it.
fn without_gap(text: &[u8]) -> &[u8] {
    match text {
        [b' ' | b'\t' | 0xa0, rest @ ..] | [0xc2, 0xa0, rest @ ..] => rest,
        _ => text,
    }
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

pub fn write(document: &Document, tags: &Tags, output: &mut dyn Write) -> io::Result<()> {
    let mut lines = lines_of(document, tags, |tag, text| vec![format!("{tag}{text}")]);
    if !read_back_as(&lines, document) {
        lines = lines_of(document, tags, escaped_lines);
        lines.insert(0, format!("{}{MARKER}", tags.comment));
    }
    lines.iter().try_for_each(|line| writeln!(output, "{}", line.trim_end()))
}

fn lines_of(
    document: &Document,
    tags: &Tags,
    spell: impl Fn(&str, &str) -> Vec<String>,
) -> Vec<String> {
    let credits = [(tags.name, &*document.name), (tags.author, &*document.author)];
    let comments = document.comments.split('\n').filter(|_| !document.comments.is_empty());
    (credits.into_iter().filter(|(_, text)| !text.is_empty()))
        .chain(comments.map(|text| (tags.comment, text)))
        .flat_map(|(tag, text)| spell(tag, text))
        .collect()
}

fn read_back_as(lines: &[String], document: &Document) -> bool {
    let (mut notes, mut read) = (Notes::default(), Document::new(document.world.clone()));
    lines.iter().for_each(|line| notes.add(line.as_bytes()));
    notes.fill_in(&mut read);
    let is_safe = |line: &String| line.len() <= LONGEST_LINE && !line.contains(is_unprintable);
    lines.iter().all(is_safe) && read == *document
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
        let is_misread = is_unprintable(character)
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
