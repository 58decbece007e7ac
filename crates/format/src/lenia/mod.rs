//! The animals of Bert Chan's Lenia, as his programs write them and as people copy them.
//!
//! An animal is a JSON `object`, which may be spelt as Python or JavaScript would, or else one line in
//! the `older` notation of his web page.

mod object;
mod older;

use crate::board::tokens::tokens;
use crate::prelude::*;
use crate::read::lines::line_length;
use crate::read::text::{opening, unexpected};
use lifeforms_core::rule::lenia::{MAX_RINGS, parse_fraction};
use std::borrow::Cow;
use std::ops::Range;

/// The first animal's cells must begin within so many bytes, so that other files cost no more to read.
const SEARCHED_BYTES: usize = 1 << 16;

/// What an animal is called.
#[derive(Default)]
pub struct Names {
    /// Such as `O2u`.
    pub code: String,
    pub name: String,
    chinese: String,
}

/// The byte ranges of the animals in a text.
pub fn animals(text: &str) -> Result<Vec<Range<usize>>, Cause> {
    if !may_hold_animals(text) {
        return Ok(Vec::new());
    }
    let lines = older::ranges(text)?;
    if lines.is_empty() { object::ranges(text) } else { Ok(lines) }
}

/// Whether `cells` is given a value, outside any comment of another format.
fn may_hold_animals(text: &str) -> bool {
    let gives_value =
        |after: &str| after.trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']);
    let lines = text[..text.floor_char_boundary(SEARCHED_BYTES)].split(['\n', '\r']);
    let mut lines = lines.filter(|line| !line.trim_start().starts_with(['#', '!']));
    lines.any(|line| line.split("cells").skip(1).any(gives_value))
}

fn is_older(animal: &str) -> bool {
    line_length(animal) == animal.len() && older::start_of_rule(animal).is_some()
}

/// Of an animal whose text is one of the ranges that [`animals`] gives.
pub fn names_of(animal: &str) -> Names {
    if is_older(animal) { older::names(animal) } else { object::names(animal) }
}

/// Reads the first animal of a text, which starts at `start`.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    let animals = animals(text)?;
    let animal = &text[animals.first().ok_or(Cause::NotAPattern)?.clone()];
    if animals.len() > 1 {
        draft.warn_of_second_pattern();
    }
    let Names { code, name, chinese } = names_of(animal);
    let shown = match name.is_empty() {
        true => message!("the animal"),
        false => message!("the animal \"{0}\"", opening(&name, 60)),
    };
    let read = if is_older(animal) { older::read } else { object::read };
    let cells = read(animal, &shown, draft).map_err(|cause| cause.at(start))?;
    let other_names = format!("{code} {chinese}");
    let comments = format!("An animal of Bert Chan's Lenia.\n\n{}", other_names.trim());
    draft.notes.set_name_and_comments(name, comments.trim().to_owned());
    draft.leftover = Some(message!("it is in Lenia's own notation"));
    draft.is_animal = true;
    draft.mark_used(0..text.len())?;
    Ok(cells)
}

fn number(text: &str) -> Result<f64, Cause> {
    parse_fraction(text).ok_or_else(|| unexpected(text, message!("a number")))
}

/// The words and strings of a value.
fn items(value: &str) -> impl Iterator<Item = Cow<'_, str>> {
    tokens(value).filter_map(|(_, token)| token.value())
}

/// From `"1,2/3"` or `[1, 2/3]`. One more than the most is enough for the rule to refuse them.
fn rings_in(value: &str) -> Result<String, Cause> {
    let mut heights = Vec::new();
    for item in items(value).take(MAX_RINGS + 1) {
        for height in item.split(',').take(MAX_RINGS + 1) {
            heights.push(number(height)?.to_string());
        }
    }
    Ok(heights.join(","))
}

/// T, from the time step that older animals give instead. Those have few digits, as in 0.3333.
fn slowness_of(step: f64) -> f64 {
    (100.0 / step).round() / 100.0
}

/// Paints a cell whose value is from 0 to 1, and gives the next column.
fn add_value(canvas: &mut Canvas, x: u64, text: &str) -> Result<u64, Cause> {
    match number(text)? {
        value @ 0.0..=1.0 => canvas.add_run(x, 1, state_of(value)),
        _ => Err(unexpected(text, message!("a cell's value from 0 to 1"))),
    }
}

fn state_of(value: f64) -> u8 {
    (255.0 * value).round() as u8
}

#[cfg(test)]
mod tests;
