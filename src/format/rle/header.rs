//! The line `x = 3, y = 3, rule = B3/S23`, which the body may follow without a line break.

use crate::format::lines::{line_length, starts_with_closing};
use crate::format::text::{after, is_integer, number, split_word, trim_end, trim_start};

/// No header is longer, so that searching a long line for one takes time in line with its length.
const LONGEST: usize = 1000;

/// How many keys in a line are tried as the start of a header, for the same reason.
const MOST_TRIES: usize = 8;

#[derive(Clone, Copy)]
pub struct Header<'a> {
    /// Width and height, if both are sensible.
    pub size: Option<(i64, i64)>,
    pub rule: Option<&'a [u8]>,
    /// In bytes.
    pub length: usize,
    /// False if it may be talk, such as `x = 3, y = 4 is the corner` or a lone `rule = B2/S`.
    pub is_certain: bool,
}

impl<'a> Header<'a> {
    /// The header that starts `text`. It needs a rule or both sizes.
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let text = &text[..text.len().min(LONGEST)];
        let (mut width, mut height, mut rule) = (None, None, None);
        let mut rest = text;
        while let Some((key, value)) = split_key(rest) {
            let length = if key == b'r' { rule_length(value) } else { size_length(value) };
            let slot = match key {
                b'x' => &mut width,
                b'y' => &mut height,
                b'r' => &mut rule,
                _ => &mut None,
            };
            if slot.replace(&value[..length]).is_some() {
                break;
            }
            rest = &value[length..];
        }
        let rest = rest.strip_prefix(b",").unwrap_or(rest);
        let (next_word, _) = split_word(&rest[..line_length(rest)]);
        let is_sized = width.is_some_and(is_integer) && height.is_some_and(is_integer);
        let is_certain = match rule {
            Some(_) => width.is_some() || next_word.contains(&b'$'),
            None => next_word.is_empty() || ends_header(next_word),
        };
        let side = |text: Option<&[u8]>| number::<u32>(text?).map(i64::from);
        let (size, length) = (side(width).zip(side(height)), text.len() - rest.len());
        (rule.is_some() || is_sized).then_some(Self { size, rule, length, is_certain })
    }

    /// The first header in a line that may have talk before it, and where it starts.
    pub fn find(line: &'a [u8]) -> Option<(usize, Self)> {
        let opening = &line[..line.len().min(LONGEST)];
        let starts_word = |&at: &usize| {
            line[at].is_ascii_alphabetic() && (at == 0 || !line[at - 1].is_ascii_alphanumeric())
        };
        let is_key = |&at: &usize| split_key(&opening[at..]).is_some();
        let starts = (0..opening.len()).filter(starts_word).filter(is_key).take(MOST_TRIES);
        let mut headers = starts.filter_map(|at| Some((at, Self::parse(&line[at..])?)));
        opening.contains(&b'=').then(|| headers.next())?
    }
}

/// The first letter of the next key, in lower case, and the text from its value on.
fn split_key(text: &[u8]) -> Option<(u8, &[u8])> {
    let text = trim_start(text);
    let text = trim_start(if let [b',' | b';', rest @ ..] = text { rest } else { text });
    // Some programs add an offset as h and v.
    let (key, rest) =
        ["x", "y", "rule", "h", "v"].iter().find_map(|key| Some((key, after(text, key)?)))?;
    let rest = trim_start(rest).strip_prefix(b"=")?;
    let line = &rest[..line_length(rest)];
    Some((key.as_bytes()[0], &rest[line.len() - trim_start(line).len()..]))
}

fn size_length(text: &[u8]) -> usize {
    let (word, _) = split_word(&text[..line_length(text)]);
    word.iter().take_while(|byte| !b",;".contains(byte)).count()
}

/// A rule may hold commas and spaces, so it runs to the end of the line or the first cells.
fn rule_length(text: &[u8]) -> usize {
    let line = &text[..line_length(text)];
    let (_, mut rest) = split_word(line);
    while let (word @ [_, ..], beyond) = split_word(rest)
        && !ends_header(word)
        && split_key(rest).is_none()
    {
        rest = beyond;
    }
    let rule = trim_end(&line[..line.len() - rest.len()]);
    rule.strip_suffix(b",").or(rule.strip_suffix(b";")).unwrap_or(rule).len()
}

fn ends_header(word: &[u8]) -> bool {
    let is_runs = word.iter().all(|byte| byte.is_ascii_digit() || b"boBO.A".contains(byte));
    is_runs && (word.iter().any(|byte| b"oO.A".contains(byte)) || word.ends_with(b"b"))
        || word.iter().any(|byte| b"$!".contains(byte))
        || word.starts_with(b"#")
        || starts_with_closing(word)
}
