//! Spaces, words and numbers in text of unknown encoding.

use super::error::Cause;
use crate::message::{Message, message};
use std::borrow::Cow;
use std::str::FromStr;

/// The length of the space, line break or invisible character that starts `text`, or zero.
pub fn space_length(text: &[u8]) -> usize {
    match text {
        // 0x1a ends a DOS file, and 0xa0 is Latin-1's non-breaking space.
        [b' ' | b'\t'..=b'\r' | 0x1a | 0xa0, ..] | [0] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8f | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = space_length(text) {
        text = &text[length..];
    }
    text
}

pub fn trim_end(mut text: &[u8]) -> &[u8] {
    let ends_in_space = |text: &[u8], length: usize| {
        text.len() >= length && space_length(&text[text.len() - length..]) == length
    };
    while let Some(length) = (1..=3).rev().find(|&length| ends_in_space(text, length)) {
        text = &text[..text.len() - length];
    }
    text
}

/// The first word, and all that follows it.
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = trim_start(text);
    text.split_at((0..text.len()).find(|&at| space_length(&text[at..]) > 0).unwrap_or(text.len()))
}

pub fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let word;
        (word, text) = split_word(text);
        (!word.is_empty()).then_some(word)
    })
}

/// What follows `prefix`, in any letter case.
pub fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// What follows a tag such as `#N` that stands as a word of its own.
pub fn after_word<'a>(text: &'a [u8], tag: &str) -> Option<&'a [u8]> {
    after(text, tag).filter(|rest| rest.is_empty() || space_length(rest) > 0)
}

pub fn number<T: FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// Whether a word is a whole number, however large.
pub fn is_integer(word: &[u8]) -> bool {
    let digits = if let [b'-' | b'+', digits @ ..] = word { digits } else { word };
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// The two whole numbers that make up `text`, with spaces or a comma between them.
pub fn integer_pair(text: &[u8]) -> Option<[&[u8]; 2]> {
    let parts = words(text).flat_map(|word| word.split(|&byte| byte == b','));
    let mut parts = parts.filter(|part| !part.is_empty());
    let pair = [parts.next()?, parts.next()?];
    (parts.next().is_none() && pair.into_iter().all(is_integer)).then_some(pair)
}

/// UTF-8 if it is valid, and otherwise Latin-1 as Windows extends it.
pub fn decoded(text: &[u8]) -> Cow<'_, str> {
    const WINDOWS: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    let character = |&byte: &u8| match byte {
        0x80..0xa0 => WINDOWS.chars().nth(usize::from(byte - 0x80)),
        _ => Some(char::from(byte)),
    };
    str::from_utf8(text).map_or_else(|_| text.iter().filter_map(character).collect(), Cow::from)
}

/// Blames the character that starts `text`.
pub fn stray(text: &[u8], place: Message) -> Cause {
    let found = String::from_utf8_lossy(&text[..text.len().min(4)]).chars().next();
    let quoted = format!("{:?}", found.unwrap_or(' '));
    Cause::Malformed(message!("{0} does not belong in {1}", quoted, place))
}

/// Blames `text` for not being what was expected, quoting its start.
pub fn unexpected(text: &[u8], expected: Message) -> Cause {
    let found = String::from_utf8_lossy(&text[..text.len().min(40)]);
    let quoted = format!("{:?}", found.trim());
    Cause::Malformed(message!("expected {0}, but found {1}", expected, quoted))
}
