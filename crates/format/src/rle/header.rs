//! The line `x = 3, y = 3, rule = B3/S23`, which the body may follow without a line break.

use crate::read::lines::{first_line, starts_with_closing};
use crate::read::text::{after, is_digit, is_integer, opening, split_word, trim_end, trim_start};
use lifeforms_core::parse_rule_and_grid;

/// A header is looked for no further, so that searching a long line takes time in line with its
/// length. A rule that reaches so far takes the rest of the line.
const MAX_HEADER_BYTES: usize = 1000;

/// How many keys in a line are tried as the start of a header, for the same reason.
const MAX_TRIES: usize = 8;

/// Some programs add an offset as `h` and `v`, which is ignored.
const KEYS: [&str; 5] = ["x", "y", "rule", "h", "v"];

const SEPARATORS: [char; 2] = [',', ';'];

#[derive(Clone, Copy)]
pub struct Header<'a> {
    /// Width and height, if both are sensible.
    pub size: Option<(i64, i64)>,
    pub rule: Option<&'a str>,
    /// In bytes.
    pub length: usize,
    /// False if it may be talk, such as `x = 3, y = 4 is the corner` or a lone `rule = B2/S`.
    pub is_certain: bool,
    /// Whether it has keys that other programs add, which are skipped.
    pub has_other_keys: bool,
}

impl<'a> Header<'a> {
    /// The header that starts `text`. It needs a rule or both sizes.
    pub fn parse(whole: &'a str) -> Option<Self> {
        let mut text = opening(whole, MAX_HEADER_BYTES);
        let mut width = None;
        let mut height = None;
        let mut rule = None;
        let mut other = None;
        let mut rest = text;
        while let Some((key, mut value)) = split_key(rest).or_else(|| {
            let has_size = width.is_some() && height.is_some();
            split_other_key(rest).filter(|_| has_size)
        }) {
            let mut length = match key {
                "x" | "y" | "h" | "v" => size_length(value),
                _ => phrase_length(value),
            };
            let is_cut = text.len() < whole.len()
                && value[length..].chars().all(|next| next == ' ' || SEPARATORS.contains(&next));
            if key == "rule" && is_cut {
                let start = text.len() - value.len();
                value = trim_end(first_line(&whole[start..]));
                length = value.len();
                text = &whole[..start + length];
            }
            let slot = match key {
                "x" => &mut width,
                "y" => &mut height,
                "rule" => &mut rule,
                _ => &mut other,
            };
            if slot.replace(&value[..length]).is_some() && matches!(key, "x" | "y" | "rule") {
                break;
            }
            rest = &value[length..];
        }
        let is_sized = width.is_some_and(is_integer) && height.is_some_and(is_integer);
        if rule.is_none() && !is_sized {
            return None;
        }
        let rest = rest.strip_prefix(',').unwrap_or(rest);
        let (next_word, _) = split_word(first_line(rest));
        let is_certain = match rule {
            Some(_) => width.is_some() || next_word.contains('$'),
            None => next_word.is_empty() || ends_header(next_word),
        };
        let side = |text: Option<&str>| text?.parse::<u32>().ok().map(i64::from);
        let size = side(width).zip(side(height));
        let length = text.len() - rest.len();
        Some(Self { size, rule, length, is_certain, has_other_keys: other.is_some() })
    }

    /// The first header in a line that may have talk before it, and where it starts.
    pub fn find(line: &'a str) -> Option<(usize, Self)> {
        let searched = opening(line, MAX_HEADER_BYTES);
        if !searched.contains('=') {
            return None;
        }
        let starts_word =
            |at: usize| !searched[..at].ends_with(|last: char| last.is_ascii_alphanumeric());
        let letters = searched.match_indices(|symbol: char| symbol.is_ascii_alphabetic());
        letters
            .filter(|&(at, _)| starts_word(at) && split_key(&searched[at..]).is_some())
            .take(MAX_TRIES)
            .find_map(|(at, _)| Some((at, Self::parse(&line[at..])?)))
    }
}

/// The next of the `KEYS`, and the text from its value on.
fn split_key(text: &str) -> Option<(&'static str, &str)> {
    let text = trim_start(text);
    let text = trim_start(text.strip_prefix(SEPARATORS).unwrap_or(text));
    let (key, rest) = KEYS.into_iter().find_map(|key| Some((key, after(text, key)?)))?;
    let rest = trim_start(rest).strip_prefix('=')?;
    let line = first_line(rest);
    let spaces = line.len() - trim_start(line).len();
    Some((key, &rest[spaces..]))
}

/// A key that some other program added to the line, such as `color`, and the text from its value on.
fn split_other_key(text: &str) -> Option<(&'static str, &str)> {
    let line = first_line(text);
    let key = trim_start(trim_start(line).trim_start_matches(SEPARATORS));
    let rest = key.trim_start_matches(|next: char| next.is_ascii_alphabetic() || next == '_');
    let value = trim_start(trim_start(rest).strip_prefix('=').filter(|_| rest.len() < key.len())?);
    // A misspelt "rule" must not be skipped.
    let (first_word, _) = split_word(value);
    let is_rule = first_word.contains('/') && parse_rule_and_grid(first_word).is_ok();
    (!is_rule).then(|| ("", &text[line.len() - value.len()..]))
}

fn size_length(text: &str) -> usize {
    let (word, _) = split_word(first_line(text));
    word.find(SEPARATORS).unwrap_or(word.len())
}

/// A rule may hold commas and spaces, so it runs to the end of the line, a key or the first cells.
fn phrase_length(text: &str) -> usize {
    let starts_key = |text| split_key(text).or_else(|| split_other_key(text)).is_some();
    let line = first_line(text);
    let mut separators = line.match_indices(SEPARATORS).map(|(at, _)| at);
    let line = &line[..separators.find(|&at| starts_key(&line[at..])).unwrap_or(line.len())];
    let (_, mut rest) = split_word(line);
    loop {
        let (word, beyond) = split_word(rest);
        if word.is_empty() || ends_header(word) || starts_key(rest) {
            break;
        }
        rest = beyond;
    }
    let phrase = trim_end(&line[..line.len() - rest.len()]);
    phrase.strip_suffix(SEPARATORS).unwrap_or(phrase).len()
}

fn ends_header(word: &str) -> bool {
    let is_runs = word.chars().all(|symbol| is_digit(symbol) || "boBO.A".contains(symbol));
    is_runs && (word.contains(['o', 'O', '.', 'A']) || word.ends_with('b'))
        || word.contains(['$', '!'])
        || word.starts_with('#')
        || starts_with_closing(word)
}
