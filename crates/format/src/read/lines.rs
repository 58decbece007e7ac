//! Lines as people save and paste them: any line break, indented, and wrapped in forum markup.

use super::text::{after, before, is_digit, split_word, trim_end, trim_start};
use std::ops::Range;

/// The characters with which markup starts.
const MARKUP: [u8; 3] = *b"[`~";

/// What ends a code block.
pub const CLOSING_FENCES: [&str; 3] = ["[/code]", "```", "~~~"];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without indentation or markup. Only a comment keeps its trailing spaces.
    pub text: &'a str,
    /// Where `text` starts in the whole text.
    pub offset: usize,
    /// Where the line starts in the whole text.
    pub start: usize,
    /// Whether a code block may end here, after `text`.
    pub fenced: bool,
    /// Where the next line starts, unless markup was taken off this one.
    end: Option<usize>,
}

impl<'a> Line<'a> {
    /// The same line, with only a part of its text.
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text, end: None, ..self }
    }

    /// The bytes that `text` stands for. Those of consecutive plain lines adjoin.
    pub fn range(&self) -> Range<usize> {
        self.end.map_or(self.offset..self.offset + self.text.len(), |end| self.start..end)
    }

    pub fn is_comment(&self) -> bool {
        starts_comment(self.text)
    }

    /// Takes a fence at the end of a comment for markup, as it is in a post's last line.
    pub fn without_final_fence(self) -> Self {
        match CLOSING_FENCES.iter().find_map(|fence| before(trim_end(self.text), fence)) {
            Some(text) => Self { text, fenced: true, end: None, ..self },
            None => self,
        }
    }
}

fn starts_comment(text: &str) -> bool {
    text.starts_with(['#', '!'])
}

#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::starting_at(text, 0)
    }

    pub fn starting_at(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    /// Where the next line starts.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether any line still to come passes a test.
    pub fn has_ahead(&self, test: impl Fn(&str) -> bool) -> bool {
        self.clone().any(|line| test(line.text))
    }

    /// The lines to the end of any code block.
    pub fn within_block(self) -> impl Iterator<Item = Line<'a>> {
        let mut has_ended = false;
        let lines = self.map(Line::without_final_fence);
        lines.take_while(move |line| !std::mem::replace(&mut has_ended, line.fenced))
    }

    /// Whether `line`, the last one taken, is talk below the pattern and not a damaged part of it.
    pub fn is_afterword(&self, line: Line<'_>, is_data: impl Fn(&str) -> bool) -> bool {
        let (first_word, _) = split_word(line.text);
        let is_number = first_word.strip_prefix('-').unwrap_or(first_word).starts_with(is_digit);
        distinct_letters(line.text) >= 3
            && !is_data(first_word)
            && !is_number
            && !first_word.starts_with(['.', '$'])
            && !self.has_ahead(is_data)
    }
}

pub fn distinct_letters(text: &str) -> u32 {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic);
    letters.fold(0u32, |seen, letter| seen | 1 << (letter.to_ascii_lowercase() - b'a')).count_ones()
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.offset;
        let rest = &self.text[start..];
        if rest.is_empty() {
            return None;
        }
        let (whole, ending) = rest.split_at(line_length(rest));
        self.offset += whole.len() + line_break(ending).len();

        let mut text = trim_start(whole);
        let mut fenced = false;
        let has_markup = !starts_comment(text) && text.bytes().any(|byte| MARKUP.contains(&byte));
        if has_markup && let Some(inside) = inside_opening(text) {
            text = inside;
            fenced = inside.is_empty();
        }
        let offset = start + whole.len() - text.len();
        if !starts_comment(text) {
            if has_markup && let Some(end) = closing(text) {
                text = &text[..end];
                fenced = true;
            }
            text = trim_end(text);
        }
        Some(Line { text, offset, start, fenced, end: (!has_markup).then_some(self.offset) })
    }
}

/// The length of the first line, without its line break.
pub fn line_length(text: &str) -> usize {
    text.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len())
}

pub fn first_line(text: &str) -> &str {
    &text[..line_length(text)]
}

/// The line break that starts `text`, which is empty if there is none.
pub fn line_break(text: &str) -> &'static str {
    // Two returns come of converting a file to Windows line breaks twice.
    let breaks = ["\n", "\r\n", "\r\r\n", "\r"];
    breaks.into_iter().find(|line_break| text.starts_with(line_break)).unwrap_or("")
}

/// Where the line that holds `offset` starts, if only indentation comes before `offset`.
pub fn indented_from(text: &str, offset: usize) -> Option<usize> {
    let start = text[..offset].rfind(['\r', '\n']).map_or(0, |line_break| line_break + 1);
    trim_start(&text[start..offset]).is_empty().then_some(start)
}

/// The number, from 1, of the line that holds a byte.
pub fn line_number(text: &str, offset: usize) -> usize {
    Lines::new(text).take_while(|line| line.start <= offset).count().max(1)
}

/// The rest of a line after the markup that opens a code block or span.
fn inside_opening(line: &str) -> Option<&str> {
    let inside = line.char_indices().find_map(|(at, _)| inside_opening_at(line, at))?;
    let inside = trim_start(inside);
    // A fence at the end of a line closes a block instead.
    let is_closing = inside.is_empty() && !line.starts_with(MARKUP.map(char::from));
    if is_closing { None } else { Some(inside) }
}

fn inside_opening_at(line: &str, at: usize) -> Option<&str> {
    let (earlier, rest) = line.split_at(at);
    if let Some(tag) = after(rest, "[code") {
        let tag_end = tag.bytes().take(20).position(|byte| byte == b']')?;
        return Some(&tag[tag_end + 1..]);
    }
    if at > 0 && !earlier.ends_with(' ') {
        return None;
    }
    let inside = rest.trim_start_matches(['`', '~']);
    let names_language =
        || trim_end(trim_start(inside)).bytes().all(|byte| byte.is_ascii_alphanumeric());
    match rest.len() - inside.len() {
        3.. if at == 0 && names_language() => Some(""),
        3.. => Some(inside),
        1.. if rest.starts_with('`') && inside.contains('`') => Some(inside),
        _ => None,
    }
}

/// Where the markup that closes a code block or span starts.
fn closing(line: &str) -> Option<usize> {
    line.char_indices().map(|(at, _)| at).find(|&at| starts_with_closing(&line[at..]))
}

pub fn starts_with_closing(text: &str) -> bool {
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\r', '\n']);
    CLOSING_FENCES.iter().any(|fence| after(text, fence).is_some())
        || text.strip_prefix('`').is_some_and(ends_word)
}
