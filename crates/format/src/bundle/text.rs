//! A text of several patterns, as a bundle.

use super::archive::label;
use super::{Bundle, Member, Source};
use crate::error::{Cause, ReadError};
use crate::read::lines::Lines;
use crate::read::sniff::parts;
use crate::read::{memory, read_both_ways, with_line};
use crate::rules::blocks::Split;
use crate::{Contents, ReadOptions, lenia};
use lifeforms_core::message;
use std::ops::Range;
use std::sync::Arc;

/// A copy shares the text.
#[derive(Clone, Debug)]
pub struct Parts {
    text: Arc<str>,
    ranges: Arc<[Range<usize>]>,
}

/// The choice among a text's patterns, or the one that the options pick. `None` if it has just one.
pub fn examine(split: &Split<'_>, options: &ReadOptions) -> Result<Option<Contents>, Cause> {
    let text = &*split.pattern;
    let animals = lenia::animals(text)?;
    let has_animals = !animals.is_empty();
    let ranges = if has_animals { animals } else { parts::parts(text)? };
    if ranges.len() < 2 {
        return Ok(None);
    }
    memory::check(text.len() + 128 * ranges.len())?;
    let mut lines = Lines::new(text);
    let mut line = 0;
    let members = ranges.iter().enumerate().map(|(index, range)| {
        while lines.offset() <= range.start && lines.next().is_some() {
            line += 1;
        }
        let numbered = || message!("Pattern {0}", index + 1).to_string();
        let part = &text[range.clone()];
        let (name, code) = if has_animals {
            let lenia::Names { name, code, .. } = lenia::names_of(part);
            (label(if name.is_empty() { &code } else { &name }), label(&code))
        } else {
            (label(parts::name_of(part).unwrap_or_default()), String::new())
        };
        let path = if name.is_empty() { numbered() } else { name };
        Member { path, code, size: range.len() as u64, line: Some(line), index }
    });
    let members = members.collect();
    let source = Source::Text(Parts { text: text.into(), ranges: ranges.into() });
    let mut bundle = Bundle::new(source, members, options);
    for file in split.rules.iter().rev() {
        bundle.options.rules.add(file.clone(), None);
    }
    let Some(wanted) = &options.member else { return Ok(Some(Contents::Bundle(Box::new(bundle)))) };
    let member = bundle.find(wanted)?;
    bundle.examine_member(member).map(Some).map_err(|error| super::blame(member, error))
}

impl Parts {
    /// Lines are numbered as in the whole text.
    pub fn examine(&self, member: &Member, options: &ReadOptions) -> Result<Contents, ReadError> {
        let text = &self.text[self.ranges[member.index].clone()];
        let lines_above = member.line.unwrap_or(1) - 1;
        let split = Split { pattern: text.into(), rules: Vec::new() };
        let outcome = read_both_ways(|draft| {
            draft.lines_above = lines_above;
            options.read_text(&split, Some(message!("it holds several patterns")), draft)
        });
        outcome.map_err(|fault| {
            let error = with_line(fault, text);
            ReadError { line: error.line.map(|line| lines_above + line), ..error }
        })
    }
}
