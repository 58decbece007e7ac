//! The tokens that JSON, Python and the languages of the C family have in common.

use crate::read::lines::line_length;
use crate::read::text::{is_space, opening};
use std::borrow::Cow;

pub const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
pub const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];
pub const TRIPLE_QUOTES: [&str; 2] = ["\"\"\"", "'''"];

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Open(char),
    Close,
    /// A string, with its quotes.
    Quoted(&'a str),
    Word(&'a str),
    /// A row like `[ ][X][ ]`.
    Boxes(&'a str),
    Comma,
    Semicolon,
    /// `:` or `=`.
    Is,
    LineBreak,
}

impl<'a> Token<'a> {
    /// What a word or a string says.
    pub fn value(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Word(word) => Some(word.into()),
            Self::Quoted(literal) => Some(unquoted(literal)),
            _ => None,
        }
    }
}

fn unquoted(literal: &str) -> Cow<'_, str> {
    let is_triple = literal.len() >= 6 && TRIPLE_QUOTES.iter().any(|q| literal.starts_with(q));
    let quote = if is_triple { 3 } else { 1 };
    let content = &literal[quote..literal.len() - quote];
    if !content.contains('\\') {
        return content.into();
    }
    let as_json = serde_json::from_str::<String>(literal);
    let text = as_json.unwrap_or_else(|_| content.replace("\\n", "\n"));
    // A program that never sets its dead cells leaves them as the character 0.
    let blanked = ["\0", "\\x00", "\\0"].iter().fold(text, |text, zero| text.replace(zero, " "));
    blanked.trim_start_matches('\\').to_owned().into()
}

/// Each token with its offset. Spaces and comments are left out.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut offset = 0;
    let mut follows_value = false;
    std::iter::from_fn(move || {
        loop {
            let start = offset;
            let (length, token) = first_token(&text[start..], follows_value)?;
            offset += length;
            if let Some(token) = token {
                follows_value = matches!(token, Token::Word(_) | Token::Quoted(_) | Token::Close);
                return Some((start, token));
            }
        }
    })
}

fn first_token(text: &str, follows_value: bool) -> Option<(usize, Option<Token<'_>>)> {
    let first = text.chars().next()?;
    if let Some(length) = comment_length(text, follows_value) {
        return Some((length, None));
    }
    if let Some(length) = string_length(text) {
        return Some((length, Some(Token::Quoted(&text[..length]))));
    }
    if let Some(length) = boxes_length(text) {
        return Some((length, Some(Token::Boxes(&text[..length]))));
    }
    if text.starts_with("=>") || text.starts_with("->") {
        return Some((2, Some(Token::Is)));
    }
    let token = match first {
        '\r' | '\n' => Token::LineBreak,
        ',' => Token::Comma,
        ';' => Token::Semicolon,
        ':' | '=' => Token::Is,
        _ if OPENING_BRACKETS.contains(&first) => Token::Open(first),
        _ if CLOSING_BRACKETS.contains(&first) => Token::Close,
        _ if is_space(first) => return Some((first.len_utf8(), None)),
        _ => {
            let ends_word = |symbol| is_space(symbol) || "[](){},;:=\"".contains(symbol);
            let mut length = end_unescaped(text, first, ends_word).unwrap_or(text.len());
            // A path such as `State::Alive` is one word.
            while let Some(rest) = text[length..].strip_prefix("::") {
                length += 2 + rest.find(ends_word).unwrap_or(rest.len());
            }
            return Some((length, Some(Token::Word(&text[..length]))));
        }
    };
    Some((1, Some(token)))
}

/// Two boxes are more often indices, as in `grid[1][2]`.
fn boxes_length(text: &str) -> Option<usize> {
    let mut boxes = 0;
    let mut rest = text;
    while let Some(inside) = rest.strip_prefix('[')
        && let Some(beyond) = inside.strip_prefix(|mark| !"[]\r\n".contains(mark))
        && let Some(beyond) = beyond.strip_prefix(']')
    {
        boxes += 1;
        rest = beyond.trim_start_matches(' ');
    }
    (boxes >= 3).then_some(text.len() - rest.len())
}

fn comment_length(text: &str, follows_value: bool) -> Option<usize> {
    if let Some(comment) = text.strip_prefix("/*") {
        return Some(comment.find("*/").map_or(text.len(), |end| end + 4));
    }
    // After a value, these are operators.
    let rarer = ["% ", "%[", "-- ", "--{", ";;"].iter().any(|mark| text.starts_with(mark));
    // In a row such as [., #, .] a comma or a closing bracket comes before any word or value.
    let is_mark = || {
        let is_telling = |next: char| next.is_alphanumeric() || "[](){}\"'\r\n".contains(next);
        let telling = opening(text, 200).chars().find(|&next| is_telling(next));
        text[1..].starts_with(',')
            || telling.map_or(text.len() > 200, |next| CLOSING_BRACKETS.contains(&next))
    };
    let is_comment =
        text.starts_with("//") || (text.starts_with('#') || rarer && !follows_value) && !is_mark();
    is_comment.then(|| line_length(text))
}

fn string_length(text: &str) -> Option<usize> {
    if let Some(quotes) = TRIPLE_QUOTES.into_iter().find(|quotes| text.starts_with(quotes)) {
        return text[3..].find(quotes).map(|end| end + 6);
    }
    let quote = text.chars().next().filter(|&first| first == '"' || first == '\'')?;
    let end = end_unescaped(text, quote, |symbol| [quote, '\r', '\n'].contains(&symbol))?;
    text[end..].starts_with(quote).then_some(end + 1)
}

/// Where the next character after `first` is one that `ends` the text, with no backslash before it.
fn end_unescaped(text: &str, first: char, ends: impl Fn(char) -> bool) -> Option<usize> {
    let mut is_escaped = first == '\\';
    for (at, symbol) in text.char_indices().skip(1) {
        if ends(symbol) && (!is_escaped || is_space(symbol)) {
            return Some(at);
        }
        is_escaped = !is_escaped && symbol == '\\';
    }
    None
}
