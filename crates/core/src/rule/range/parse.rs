//! Reads Larger than Life, Evans and HROT spellings.

use super::neighbourhood::LETTERED;
use super::{Neighbourhood, Shape, Spans, Terms, listed};
use crate::{Message, Point, message, shortened};
use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Split;

const WIDEST_RANGE: u32 = 500;

pub enum Cause {
    Order,
    Evans,
    Range { widest: u32 },
    States,
    Middle,
    Count(String),
    Backwards(String),
    ListWithMiddle,
    SurvivalWithoutItself,
    Letter(String),
    NotHexadecimal(char),
    MaskLength { wanted: usize, found: usize },
    WeightsLength { cells: usize, found: usize },
    StateWeightsLength { states: usize, found: usize },
    WeightOfEmptySpace,
    Surplus(String),
}

impl Cause {
    pub fn message(self, text: &str) -> Message {
        match self {
            Self::Order => message!(
                "the rule \"{0}\" must give R, C, S and B in that order, like R5,C0,S33-57,B34-45",
                text
            ),
            Self::Evans => message!(
                "the rule \"{0}\" must have five numbers: the range, then the limits of birth and of survival",
                text
            ),
            Self::Range { widest } => {
                message!("the rule \"{0}\" must have a range from 1 to {1}", text, widest)
            }
            Self::States => message!("the rule \"{0}\" must have from 2 to 256 states", text),
            Self::Middle => message!("the rule \"{0}\" must have 0 or 1 after M", text),
            Self::Count(item) => message!(
                "the rule \"{0}\" has \"{1}\" where a count such as 3 or 3-5 should be",
                text,
                shortened(&item)
            ),
            Self::Backwards(item) => message!(
                "the rule \"{0}\" has {1}, whose lower count must come first",
                text,
                shortened(&item)
            ),
            Self::ListWithMiddle => message!(
                "the rule \"{0}\" has M, so S and B must be one span each, like S34..58",
                text
            ),
            Self::SurvivalWithoutItself => message!(
                "the rule \"{0}\" survives with 0, but a living cell that counts itself has at least 1",
                text
            ),
            Self::Letter(letter) => message!(
                "the rule \"{0}\" has N{1}, but a neighbourhood is one of M N C 2 B D + X * # H A 3 L G @ W",
                text,
                shortened(&letter)
            ),
            Self::NotHexadecimal(symbol) => message!(
                "the rule \"{0}\" has {1} where a hexadecimal digit should be",
                text,
                symbol
            ),
            Self::MaskLength { wanted, found } => message!(
                "the rule \"{0}\" needs {1} digits after N@, but has {2}",
                text,
                wanted,
                found
            ),
            Self::WeightsLength { cells, found } => message!(
                "the rule \"{0}\" needs {1} or {2} digits after NW, but has {3}",
                text,
                cells,
                2 * cells,
                found
            ),
            Self::StateWeightsLength { states, found } => message!(
                "the rule \"{0}\" needs a weight for each of its {1} states, but has {2}",
                text,
                states,
                found
            ),
            Self::WeightOfEmptySpace => {
                message!("the rule \"{0}\" gives state 0 a weight, which must be 0", text)
            }
            Self::Surplus(rest) => {
                message!("the rule \"{0}\" has \"{1}\" after its end", text, shortened(&rest))
            }
        }
    }
}

/// The parts between the commas.
type Fields<'a> = Peekable<Split<'a, char>>;

/// The canonical spelling and what it states. `None` if the notation is another's.
pub fn parse(text: &str) -> Option<Result<(String, Terms), Cause>> {
    let (first, _) = text.split_once(',')?;
    let first = first.trim();
    let range = first.strip_prefix(['R', 'r']).unwrap_or(first).trim_start();
    if !is_number(range) {
        return None;
    }
    let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
    Some(if is_number(first) { parse_evans(&text) } else { parse_fields(&text) })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| is_number(text))
}

fn parse_evans(text: &str) -> Result<(String, Terms), Cause> {
    match text.splitn(6, ',').collect::<Vec<_>>()[..] {
        [range, b1, b2, s1, s2] if text.split(',').all(is_number) => {
            parse_fields(&format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"))
        }
        _ => Err(Cause::Evans),
    }
}

fn parse_fields(text: &str) -> Result<(String, Terms), Cause> {
    let fields = &mut text.split(',').peekable();
    let range = number(take(fields, 'R').ok_or(Cause::Order)?);
    let range = range.filter(|range| (1..=WIDEST_RANGE).contains(range));
    let range = range.ok_or(Cause::Range { widest: WIDEST_RANGE })?;
    let states = number(take(fields, 'C').ok_or(Cause::Order)?);
    let states = states.filter(|&states| states <= 256).ok_or(Cause::States)?.max(2) as u16;
    let middle = take(fields, 'M').map(|digit| number(digit).filter(|&middle| middle <= 1));
    let middle = middle.map(|middle| middle.ok_or(Cause::Middle)).transpose()?;
    let survival = take_list(fields, 'S')?;
    let birth = take_list(fields, 'B')?;
    let name = take(fields, 'N').unwrap_or("M");
    let neighbourhood = parse_neighbourhood(name, range)?;
    let is_weighted = name.starts_with('W');
    let state_digits = fields.next_if(|_| is_weighted);
    let state_weights = state_digits.map(|text| listed::state_weights(text, states)).transpose()?;
    if let Some(surplus) = fields.next() {
        return Err(Cause::Surplus(surplus.to_owned()));
    }

    let centre = neighbourhood.weight(Point::default());
    let own_weight = match (middle.unwrap_or(0) as i32, &neighbourhood.shape) {
        _ if is_weighted => centre,
        (1, _) if survival.contains(0) => return Err(Cause::SurvivalWithoutItself),
        (middle, Shape::Gaussian) => centre + middle,
        (middle, _) => middle,
    };
    let mut spelling = format!("R{range},C{}", if states == 2 { 0 } else { states });
    spelling += &match middle {
        Some(middle) => format!(",M{middle},S{},B{}", one_span(&survival)?, one_span(&birth)?),
        None => format!(",S{survival},B{birth}"),
    };
    if middle.is_some() || name != "M" {
        spelling += &format!(",N{}", listed::spelling(name));
    }
    if let Some(digits) = state_digits {
        spelling += &format!(",{}", digits.to_ascii_lowercase());
    }
    Ok((spelling, Terms { states, neighbourhood, own_weight, state_weights, birth, survival }))
}

/// What follows the letter, if the next field starts with it.
fn take<'a>(fields: &mut Fields<'a>, letter: char) -> Option<&'a str> {
    fields.next_if(|field| field.starts_with(letter)).map(|field| &field[1..])
}

/// Reads a list such as `S3-5,9`, which runs up to the next letter.
fn take_list(fields: &mut Fields<'_>, letter: char) -> Result<Spans, Cause> {
    let mut items = vec![take(fields, letter).ok_or(Cause::Order)?];
    while let Some(item) = fields.next_if(|field| !field.starts_with(char::is_alphabetic)) {
        items.push(item);
    }
    items.into_iter().filter(|item| !item.is_empty()).map(parse_span).collect()
}

fn parse_span(item: &str) -> Result<RangeInclusive<i64>, Cause> {
    // A word processor turns the dots into an ellipsis, and the hyphen into a dash.
    let ends = item.split_once("..").or_else(|| item.split_once(['-', '–', '…']));
    let (low, high) = ends.unwrap_or((item, item));
    match (number(low), number(high)) {
        (Some(low), Some(high)) if low <= high => Ok(low.into()..=high.into()),
        (Some(_), Some(_)) => Err(Cause::Backwards(item.to_owned())),
        _ => Err(Cause::Count(item.to_owned())),
    }
}

fn one_span(spans: &Spans) -> Result<String, Cause> {
    match spans.as_slice() {
        [span] => Ok(format!("{}..{}", span.start(), span.end())),
        _ => Err(Cause::ListWithMiddle),
    }
}

/// Reads what follows the N.
fn parse_neighbourhood(name: &str, range: u32) -> Result<Neighbourhood, Cause> {
    if let Some(digits) = name.strip_prefix('@') {
        return listed::mask(digits, range);
    }
    if let Some(digits) = name.strip_prefix('W') {
        return listed::weights(digits, range);
    }
    let lettered = LETTERED.into_iter().find(|&(letter, _)| name.chars().eq([letter]));
    let (_, shape) = lettered.ok_or_else(|| Cause::Letter(name.to_owned()))?;
    let widest = match shape {
        Shape::Triangle => WIDEST_RANGE / 2,
        Shape::Gaussian => 50,
        _ => WIDEST_RANGE,
    };
    if range > widest { Err(Cause::Range { widest }) } else { Ok(Neighbourhood::of(shape, range)) }
}
