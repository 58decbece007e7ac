//! A rule on a line of its own, in the formats that have no place for one.

use super::draft::MAX_RULE_BYTES;
use super::text::{after, after_word, integer_pair, is_space, split_word, trim_end, trim_start};
use crate::prelude::*;
use lifeforms_core::parse_rule_and_grid;

/// The rule in a line such as `!Rule: B36/S23`, `#R HighLife` or a bare `B36/S23`.
pub fn find(line: &str) -> Option<&str> {
    let line = line.trim_matches(|symbol| is_space(symbol) || ",;\"".contains(symbol));
    if line.len() > MAX_RULE_BYTES {
        return None;
    }
    if let Some(value) = after_word(line, "#R") {
        return (!value.is_empty() && integer_pair(value).is_none()).then_some(value);
    }
    let is_rule = |text: &str| parse_rule_and_grid(text).is_ok();
    let Some(rest) = after(trim_start(line.trim_start_matches(['!', '#', '/'])), "rule") else {
        return (line.starts_with(['B', 'b']) && line.contains('/') && is_rule(line))
            .then_some(line);
    };
    let value = trim_start(trim_start(rest).strip_prefix([':', '=', ',', ';'])?);
    let (first_word, more) = split_word(value);
    let says_nothing = ["", "standard", "classic", "normal", "default"];
    if says_nothing.iter().any(|word| word.eq_ignore_ascii_case(value)) {
        None
    } else if more.is_empty() || is_rule(value) {
        Some(value)
    } else {
        // A sentence about the rule may still start with it.
        (first_word.contains('/') && is_rule(first_word)).then_some(first_word)
    }
}

/// Sets the rule if the line states it, and tells whether it does.
pub fn take(line: Line<'_>, draft: &mut Draft) -> Result<bool, Fault> {
    let Some(rule) = find(line.text) else { return Ok(false) };
    draft.set_rule(rule).map_err(|cause| cause.at(line.offset))?;
    if trim_end(line.text).ends_with(rule) {
        draft.mark_used(line.range())?;
    }
    Ok(true)
}
