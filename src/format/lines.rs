//! Lines as people save and paste them: any line break, indented, and wrapped in forum markup.

use super::text::{after, split_word, trim_end, trim_start};
use super::warning::Concern;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without indentation or markup. Only a comment keeps its trailing spaces.
    pub text: &'a [u8],
    /// Where `text` starts in the whole text.
    pub offset: usize,
    /// Where the line starts in the whole text.
    pub start: usize,
    /// Whether a code block may end here, after `text`.
    pub fenced: bool,
}

impl Line<'_> {
    pub fn is_comment(&self) -> bool {
        starts_comment(self.text)
    }
}

fn starts_comment(text: &[u8]) -> bool {
    matches!(text, [b'#' | b'!', ..])
}

#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self::starting_at(text, 0)
    }

    pub fn starting_at(text: &'a [u8], offset: usize) -> Self {
        Self { text, offset }
    }

    /// Ends a pattern at a fence, with a concern if more of what `is_data` follows.
    pub fn close(mut self, is_data: impl Fn(&[u8]) -> bool) -> Option<Concern> {
        self.any(|line| is_data(line.text)).then_some(Concern::MorePatterns)
    }

    /// Whether `line`, the last one taken, is talk below the pattern and not a damaged part of it.
    pub fn is_afterword(&self, line: Line<'_>, is_data: impl Fn(&[u8]) -> bool) -> bool {
        let (first_word, _) = split_word(line.text);
        let letters = line.text.iter().filter(|byte| byte.is_ascii_alphabetic());
        let alphabet = letters.fold(0u32, |seen, letter| seen | 1 << (letter & 31));
        alphabet.count_ones() >= 3
            && !is_data(first_word)
            && !matches!(first_word, [b'.' | b'$' | b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
            && self.clone().close(is_data).is_none()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.offset;
        let rest = self.text.get(start..).filter(|rest| !rest.is_empty())?;
        let (whole, ending) = rest.split_at(line_length(rest));
        // Two returns come of converting a file to Windows line breaks twice.
        let breaks: [&[u8]; 2] = [b"\r\r\n", b"\r\n"];
        let line_break = breaks.into_iter().find(|line_break| ending.starts_with(line_break));
        self.offset += whole.len() + line_break.map_or(1, <[u8]>::len);

        let mut text = trim_start(whole);
        let mut fenced = false;
        let has_markup = !starts_comment(text) && text.iter().any(|byte| b"[`~".contains(byte));
        if let Some(inside) = has_markup.then(|| inside_opening(text)).flatten() {
            (text, fenced) = (inside, inside.is_empty());
        }
        let offset = start + whole.len() - text.len();
        if !starts_comment(text) {
            if let Some(end) = has_markup.then(|| closing(text)).flatten() {
                (text, fenced) = (&text[..end], true);
            }
            text = trim_end(text);
        }
        Some(Line { text, offset, start, fenced })
    }
}

pub fn line_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len())
}

/// The number, from 1, of the line that holds a byte.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    Lines::new(text).take_while(|line| line.start <= offset).count().max(1)
}

/// The rest of a line after the markup that opens a code block or span.
fn inside_opening(line: &[u8]) -> Option<&[u8]> {
    let inside = (0..line.len()).find_map(|at| {
        let rest = &line[at..];
        if let Some(tag) = after(rest, "[code") {
            return Some(&tag[tag.iter().take(20).position(|&byte| byte == b']')? + 1..]);
        }
        if at > 0 && line[at - 1] != b' ' {
            return None;
        }
        let marks = rest.iter().take_while(|&&byte| byte == b'`' || byte == b'~').count();
        let inside = &rest[marks..];
        let names_language = || trim_end(trim_start(inside)).iter().all(u8::is_ascii_alphanumeric);
        match marks {
            3.. if at == 0 && names_language() => Some(&line[line.len()..]),
            3.. => Some(inside),
            1.. if rest[0] == b'`' && inside.contains(&b'`') => Some(inside),
            _ => None,
        }
    });
    // A fence at the end of a line closes a block instead.
    inside.map(trim_start).filter(|inside| !inside.is_empty() || b"[`~".contains(&line[0]))
}

/// Where the markup that closes a code block or span starts.
fn closing(line: &[u8]) -> Option<usize> {
    (0..line.len()).find(|&at| starts_with_closing(&line[at..]))
}

pub fn starts_with_closing(text: &[u8]) -> bool {
    ["[/code]", "```", "~~~"].iter().any(|fence| after(text, fence).is_some())
        || matches!(text, [b'`'] | [b'`', b' ' | b'\r' | b'\n', ..])
}
