//! Takes the tags off a pattern that was copied from the source of a web page, as LifeViewer's are.

use super::lines::line_break;
use super::text::opening;
use crate::prelude::*;
use html_escape::decode_html_entities_to_string;

/// The tags that show a text to be HTML. All but `br` start a line, if it has not just started.
const BREAKING_TAGS: [&str; 7] = ["br", "code", "div", "p", "pre", "textarea", "xmp"];

/// No longer text is taken for one tag.
const MAX_TAG_BYTES: usize = 500;

struct Tag<'a> {
    name: &'a str,
    length: usize,
}

impl<'a> Tag<'a> {
    fn starting(text: &'a str) -> Option<Self> {
        let inside = opening(text, MAX_TAG_BYTES).strip_prefix('<')?;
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
pub fn shown(text: &str) -> Result<Option<String>, Cause> {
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
    while let Some(at) = rest.find('<') {
        decode_html_entities_to_string(&rest[..at], &mut shown);
        rest = &rest[at..];
        if let Some(tag) = Tag::starting(rest) {
            rest = &rest[tag.length..];
            if tag.breaks_line() {
                if tag.name.eq_ignore_ascii_case("br") || !shown.ends_with('\n') {
                    shown.push('\n');
                }
                rest = &rest[line_break(rest).len()..];
            }
        } else {
            shown.push('<');
            rest = &rest[1..];
        }
    }
    decode_html_entities_to_string(rest, &mut shown);
    Ok(Some(shown))
}
