//! Spaces, words and numbers, as the readers take them.

use crate::error::Cause;
use lifeforms_core::{Message, message};

/// Whether a character is a space, a line break, or invisible.
pub fn is_space(character: char) -> bool {
    const DOS_END_OF_FILE: char = '\u{1a}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    matches!(character, ' ' | '\t'..='\r' | DOS_END_OF_FILE | BYTE_ORDER_MARK)
        || matches!(character, '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{3000}')
}

pub fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// Also drops the zeros with which some programs pad a text.
pub fn trim_end(text: &str) -> &str {
    text.trim_end_matches(|character| is_space(character) || character == '\0')
}

/// The first word, and all that follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = trim_start(text);
    text.split_at(text.find(is_space).unwrap_or(text.len()))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// The characters that are not spaces.
pub fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| !is_space(character))
}

/// The start of `text`, in whole characters and at most so many bytes.
pub fn opening(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// What follows `prefix`, in any letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What comes before `suffix`, in any letter case.
pub fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// What follows a tag such as `#N` that stands as a word of its own.
pub fn after_word<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    after(text, tag).filter(|rest| rest.is_empty() || rest.starts_with(is_space))
}

/// Whether a character is a digit from 0 to 9.
pub fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Whether a word is a whole number, however large.
pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The two whole numbers that make up `text`, with spaces or a comma between them.
pub fn integer_pair(text: &str) -> Option<[&str; 2]> {
    let is_separator = |character| is_space(character) || character == ',';
    let mut parts = text.split(is_separator).filter(|part| !part.is_empty());
    let pair = [parts.next()?, parts.next()?];
    (parts.next().is_none() && pair.into_iter().all(is_integer)).then_some(pair)
}

/// Whether a word has a web address in it.
pub fn is_address(word: &str) -> bool {
    let word = word.trim_start_matches(['<', '(', '"']);
    let host = word.split_once('/').map_or("", |(host, _)| host);
    let has_known_host =
        [".com", ".org", ".net", ".io", ".edu"].iter().any(|end| host.ends_with(end));
    word.contains("://") || after(word, "www.").is_some() || has_known_host
}

/// Blames the character that starts `text`.
pub fn stray(text: &str, place: Message) -> Cause {
    let quoted = format!("{:?}", text.chars().next().unwrap_or(' '));
    Cause::Malformed(message!("{0} does not belong in {1}", quoted, place))
}

/// Blames `text` for not being what was expected, quoting its start.
pub fn unexpected(text: &str, expected: Message) -> Cause {
    let quoted = format!("{:?}", opening(text, 40).trim());
    Cause::Malformed(message!("expected {0}, but found {1}", expected, quoted))
}
