//! Collects comment lines into a name, an author and comments.

use super::{Field, Home, Layout, MARKER, Tags};
use crate::Document;
use crate::error::Cause;
use crate::read::coverage::Coverage;
use crate::read::lines::{Line, Lines};
use crate::read::memory;
use crate::read::text::{after, after_word};

#[derive(Default)]
pub struct Notes {
    name: Option<String>,
    author: Option<String>,
    comments: Option<String>,
    escaped: bool,
    /// The field whose last line ended in a joining backslash.
    unfinished: Option<Field>,
    /// `None` unless it was asked for.
    layout: Option<Layout>,
    /// The lines that were taken.
    pub coverage: Coverage,
}

impl Notes {
    pub fn recording_layout() -> Self {
        Self { layout: Some(Layout::default()), ..Self::default() }
    }

    pub fn take_layout(&mut self) -> Layout {
        self.layout.take().unwrap_or_default()
    }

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

    /// Takes every comment in the text above a pattern.
    pub fn add_above(&mut self, above: &str) -> Result<(), Cause> {
        for line in Lines::new(above).filter(Line::is_comment) {
            self.add(line)?;
        }
        Ok(())
    }

    /// Takes the comments that start with `mark`, from `below` to the end of any code block.
    pub fn add_below(&mut self, below: Lines<'_>, mark: char) -> Result<(), Cause> {
        for line in below.map(Line::without_final_fence) {
            if line.text.starts_with(mark) {
                self.add(line)?;
            }
            if line.fenced {
                break;
            }
        }
        Ok(())
    }

    /// Gives the field that the line went into.
    pub(super) fn add_text(&mut self, line: &str) -> Result<Field, Cause> {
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
