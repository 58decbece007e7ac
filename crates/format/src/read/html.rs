//! Takes the tags off a pattern that was copied from the source of a web page, as LifeViewer's are.

use super::lines::{Lines, line_break};
use super::memory::{self, OutOfMemory};
use super::text::opening;

/// The tags that show a text to be HTML. All but `br` start a line, if it has not just started.
const BREAKING_TAGS: [&str; 7] = ["br", "code", "div", "p", "pre", "textarea", "xmp"];

/// No longer text is taken for one tag or entity.
const LONGEST_TAG: usize = 500;
const LONGEST_ENTITY: usize = 10;

struct Tag<'a> {
    name: &'a str,
    length: usize,
}

impl<'a> Tag<'a> {
    fn starting(text: &'a str) -> Option<Self> {
        let inside = opening(text, LONGEST_TAG).strip_prefix('<')?;
        let end = inside.find(['<', '>']).filter(|&end| inside[end..].starts_with('>'))?;
        let name =
            inside[..end].trim_start_matches(['/', '!']).split([' ', '/', '\r', '\n']).next()?;
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_name.then_some(Self { name, length: end + 2 })
    }

    fn breaks_line(&self) -> bool {
        BREAKING_TAGS.iter().any(|name| name.eq_ignore_ascii_case(self.name))
    }
}

/// The text that a browser would show, or `None` if it has tags only in its comments, or none.
pub fn shown(text: &str) -> Result<Option<String>, OutOfMemory> {
    let has_tag = |line: &str| {
        let mut tags = line.match_indices('<').filter_map(|(at, _)| Tag::starting(&line[at..]));
        tags.any(|tag| tag.breaks_line())
    };
    let lines = || Lines::new(text).filter(|line| !line.text.is_empty());
    // A page's whole source may be one line, which starts with the pattern's first comment.
    let is_html = || match lines().nth(1) {
        Some(_) => lines().any(|line| !line.is_comment() && has_tag(line.text)),
        None => has_tag(text),
    };
    if !text.contains('<') || !is_html() {
        return Ok(None);
    }
    memory::check(text.len())?;
    let mut shown = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find(['<', '&']) {
        shown.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(tag) = Tag::starting(rest) {
            rest = &rest[tag.length..];
            if tag.breaks_line() {
                if tag.name.eq_ignore_ascii_case("br") || !shown.ends_with('\n') {
                    shown.push('\n');
                }
                rest = &rest[line_break(rest).len()..];
            }
        } else if let Some((character, length)) = entity_starting(rest) {
            shown.push(character);
            rest = &rest[length..];
        } else {
            shown.push_str(&rest[..1]);
            rest = &rest[1..];
        }
    }
    Ok(Some(shown + rest))
}

/// The character that an entity such as `&amp;` stands for, and the entity's length.
fn entity_starting(text: &str) -> Option<(char, usize)> {
    let (name, _) = opening(text, LONGEST_ENTITY).strip_prefix('&')?.split_once(';')?;
    let character = match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => ' ',
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })?,
    };
    Some((character, name.len() + 2))
}
