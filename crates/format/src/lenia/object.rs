//! An animal as `{"name": …, "params": {"R": 13, …}, "cells": "7.MD6.qL$…!"}`.
//!
//! In Chan's tutorial the numbers stand beside the name, and the cells are rows of values.

use super::{Names, add_value, items, number, rings_in, slowness_of};
use crate::board::tokens::{Token, tokens};
use crate::prelude::*;
use crate::read::sniff::parts::add_part;
use crate::read::text::opening;
use crate::rle;
use lifeforms_core::Message;
use std::borrow::Cow;
use std::ops::Range;

/// Braces that are nested more deeply hold no animal.
const MAX_DEPTH: usize = 16;
/// An animal has about a dozen.
const MAX_ENTRIES: usize = 100;
/// Together with `cells`, these keys tell an animal from a board of Life.
const TELLING_KEYS: [&str; 3] = ["R", "m", "s"];
const KNOWN_KEYS: [&str; 13] =
    ["code", "name", "cname", "params", "cells", "R", "T", "dt", "b", "m", "s", "kn", "gn"];

/// An object that is still open. The whole text is one too, since braces are easily left behind.
#[derive(Default)]
struct Frame {
    start: usize,
    has_cells: bool,
    /// Which of the telling keys it has, at any depth.
    has_keys: [bool; TELLING_KEYS.len()],
}

impl Frame {
    fn is_animal(&self) -> bool {
        self.has_cells && !self.has_keys.contains(&false)
    }
}

pub fn ranges(text: &str) -> Result<Vec<Range<usize>>, Cause> {
    let mut ranges = Vec::new();
    let (mut frame, mut outer) = (Frame::default(), Vec::new());
    let mut previous = Token::Comma;
    for (offset, token) in tokens(text) {
        match token {
            Token::Open('{') if outer.len() == MAX_DEPTH => return Ok(ranges),
            Token::Open('{') => {
                outer.push(std::mem::replace(
                    &mut frame,
                    Frame { start: offset, ..Frame::default() },
                ));
            }
            Token::Close if text[offset..].starts_with('}') => {
                let closed = std::mem::replace(&mut frame, outer.pop().unwrap_or_default());
                if closed.is_animal() {
                    let start =
                        closed.start.max(ranges.last().map_or(0, |last: &Range<_>| last.end));
                    add_part(&mut ranges, start..offset + 1)?;
                } else {
                    frame.has_keys =
                        std::array::from_fn(|key| frame.has_keys[key] || closed.has_keys[key]);
                }
            }
            Token::Is => {
                let key = previous.value().unwrap_or_default();
                frame.has_cells |= key == "cells";
                for (has_key, telling) in frame.has_keys.iter_mut().zip(TELLING_KEYS) {
                    *has_key |= key == telling;
                }
            }
            _ => {}
        }
        previous = token;
    }
    let start = frame.start.max(ranges.last().map_or(0, |last| last.end));
    if frame.is_animal() {
        add_part(&mut ranges, start..text.len())?;
    }
    Ok(ranges)
}

/// Each key of an object, with the text of its value.
fn entries(object: &str) -> Vec<(Cow<'_, str>, &str)> {
    let inside = object.strip_prefix('{').unwrap_or(object);
    let mut entries = Vec::new();
    let (mut depth, mut previous) = (0, Token::Comma);
    let (mut key, mut start) = (None, None);
    let end_of_text = [(inside.len(), Token::Comma)];
    for (offset, token) in tokens(inside).chain(end_of_text) {
        let ends_value = match token {
            Token::Comma | Token::Semicolon | Token::Close => depth == 0 || offset == inside.len(),
            Token::LineBreak => depth == 0 && start.is_some(),
            _ => false,
        };
        if ends_value {
            entries.extend(key.take().zip(start.take().map(|start| inside[start..offset].trim())));
        } else if token == Token::Is && depth == 0 {
            (key, start) = (previous.value(), None);
        } else if key.is_some() && token != Token::LineBreak {
            start.get_or_insert(offset);
        }
        match token {
            _ if entries.len() == MAX_ENTRIES => break,
            Token::Open(_) => depth += 1,
            Token::Close => depth -= usize::from(depth > 0),
            _ => {}
        }
        previous = token;
    }
    entries
}

fn value_of<'a>(entries: &[(Cow<'_, str>, &'a str)], key: &str) -> Option<&'a str> {
    entries.iter().find(|(known, _)| known == key).map(|&(_, value)| value)
}

pub fn names(animal: &str) -> Names {
    let entries = entries(animal);
    let text_of = |key| value_of(&entries, key).and_then(|value| items(value).next());
    let [code, name, chinese] =
        ["code", "name", "cname"].map(|key| text_of(key).unwrap_or_default().into());
    Names { code, name, chinese }
}

pub fn read(animal: &str, shown: &Message, draft: &mut Draft) -> Result<Pattern, Cause> {
    let mut entries = entries(animal);
    let params = value_of(&entries, "params");
    if params.is_some_and(|params| params.starts_with('['))
        || value_of(&entries, "kernels").is_some()
    {
        return Err(too_rich(shown));
    }
    entries.extend(params.map(self::entries).unwrap_or_default());
    let required = |key: &str| {
        value_of(&entries, key)
            .ok_or_else(|| Cause::from(message!("{0} has no \"{1}\"", shown, key)))
    };
    let number_in = |value| number(&items(value).collect::<String>());
    let shape = |key| value_of(&entries, key).map_or(Ok(1.0), number_in);
    let slowness = match value_of(&entries, "dt") {
        Some(step) => slowness_of(number_in(step)?),
        None => number_in(required("T")?)?,
    };
    let [radius, centre, width] = TELLING_KEYS.map(|key| number_in(required(key)?));
    let (radius, centre, width) = (radius?, centre?, width?);
    let (rings, core, growth) =
        (rings_in(value_of(&entries, "b").unwrap_or("1"))?, shape("kn")?, shape("gn")?);
    draft.set_rule(&format!(
        "Lenia,R{radius},T{slowness},M{centre},S{width},B{rings},K{core},G{growth}"
    ))?;
    for (key, _) in entries.iter().filter(|(key, _)| !KNOWN_KEYS.contains(&&**key)) {
        draft.warn(message!("{0} has \"{1}\", which was not used", shown, opening(key, 20)));
    }
    if params.is_none() && value_of(&entries, "kn").is_none() {
        draft.warn(message!(
            "{0} does not name its two curves, so Chan's usual polynomials were taken",
            shown
        ));
    }
    let cells = required("cells")?;
    match tokens(cells).map(|(_, token)| token).find(|token| token.value().is_some()) {
        Some(Token::Word(word)) if word.starts_with(['"', '\'']) => Err(cut_short(shown)),
        Some(Token::Quoted(_)) => read_runs(cells, shown, draft),
        _ => read_rows(cells, shown, draft),
    }
}

fn too_rich(shown: &Message) -> Cause {
    message!("{0} has several kernels or channels; Lifeforms runs Lenia with one of each", shown)
        .into()
}

fn cut_short(shown: &Message) -> Cause {
    message!("{0} is cut short before the end of its cells", shown).into()
}

/// From a string of RLE, or a list of strings to join.
fn read_runs(cells: &str, shown: &Message, draft: &mut Draft) -> Result<Pattern, Cause> {
    memory::check(3 * cells.len())?;
    // To Chan, `o` is a full cell, and not state 1.
    let runs = items(cells).collect::<String>().replace('o', "yO");
    match runs.split_once('!') {
        _ if runs.contains(['%', '#', '@']) => {
            Err(message!("{0} has more than two dimensions", shown).into())
        }
        None => Err(cut_short(shown)),
        Some((_, rest)) if !rest.trim().is_empty() => Err(too_rich(shown)),
        Some(_) => Ok(rle::body::read(&runs, 0, draft).map_err(|fault| fault.cause)?.pattern),
    }
}

/// From a list of rows of values.
fn read_rows(cells: &str, shown: &Message, draft: &mut Draft) -> Result<Pattern, Cause> {
    let mut canvas = draft.canvas();
    let (mut depth, mut x) = (0, 0);
    // The list may be inside a call, such as `np.array(…)`.
    for (_, token) in tokens(&cells[cells.find('[').unwrap_or(0)..]) {
        match (token, depth) {
            (Token::Open(_), 2) => return Err(too_rich(shown)),
            (Token::Open(_), _) => depth += 1,
            (Token::Close, 1) => return canvas.finish(),
            (Token::Close, 2) => {
                canvas.move_down(1)?;
                (depth, x) = (1, 0);
            }
            (Token::Word(value), 2) => x = add_value(&mut canvas, x, value)?,
            (Token::Comma | Token::LineBreak, _) => {}
            _ => {
                return Err(
                    message!("the cells of {0} are neither RLE nor rows of values", shown).into()
                );
            }
        }
    }
    Err(cut_short(shown))
}
