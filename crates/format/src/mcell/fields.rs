//! The parts of a rule such as `NW1,NN-2,HI0,RS3`, each of which is a tag and a value.

use crate::prelude::*;
use crate::read::text::{after, symbols, unexpected};
use lifeforms_core::rule::life::Table;
use std::ops::RangeInclusive;

/// Visits each field with its tag, as that is spelt in `tags`. Spaces and letter case do not matter.
pub fn for_each(
    rule: &str,
    tags: &[&str],
    mut visit: impl FnMut(&str, &str) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let stray = |field| unexpected(field, message!("one of {0} in the rule", tags.join(" ")));
    let text: String = symbols(rule).collect();
    if text.is_empty() {
        return Err(stray(""));
    }
    for field in text.split(',').filter(|field| !field.is_empty()) {
        let tagged = tags.iter().find_map(|tag| Some((tag, after(field, tag)?)));
        let (tag, value) = tagged.ok_or_else(|| stray(field))?;
        visit(tag, value)?;
    }
    Ok(())
}

pub fn number(tag: &str, text: &str, allowed: RangeInclusive<i32>) -> Result<i32, Cause> {
    text.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
        let [low, high] = [allowed.start(), allowed.end()].map(i32::to_string);
        unexpected(text, message!("a number from {0} to {1} after {2}", low, high, tag))
    })
}

/// Reads MCell's "history": the number of states, where 0 and 1 mean 2.
pub fn states(tag: &str, text: &str) -> Result<u16, Cause> {
    Ok(number(tag, text, 0..=256)?.max(2) as u16)
}

pub fn fills_empty_space() -> Cause {
    message!("this rule fills empty space, which only a rule of two states may").into()
}

/// Spells the rule of Life's family in which `lives` says whether a cell is alive next.
///
/// That is given the sum of the `weights` of the living cells, and whether the cell itself lives.
pub fn by_weights(
    weights: &[(Point, i32)],
    lives: impl Fn(i32, bool) -> bool,
    states: u16,
    draft: &mut Draft,
) -> Result<String, Cause> {
    let table = Table::from_fn(|square| {
        let living = weights.iter().filter(|&&(offset, _)| square & Table::weight(offset) != 0);
        lives(living.map(|(_, weight)| weight).sum(), square & Table::CENTRE != 0)
    });
    if table.get(0) && states > 2 {
        return Err(fills_empty_space());
    }
    if table.get(0) {
        draft.warn(message!(
            "this rule fills empty space, so the cells were taken as their difference from it"
        ));
    }
    Ok(table.spelling(states))
}
