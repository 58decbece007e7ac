//! Reads Larger than Life, Evans and HROT spellings.

use super::neighbourhood::LETTERED;
use super::{Grids, Neighbourhood, Shape, Spans, Terms, rule};
use crate::rule::wording;
use crate::{Message, Point, Rule, Tiling, message, shortened};
use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Split;

const MAX_RANGE: u32 = 500;

fn out_of_order(shown: &str) -> Message {
    message!(
        "the rule \"{0}\" must give R, C, S and B in that order, like R5,C0,S33-57,B34-45",
        shown
    )
}

fn bad_range(max: u32, shown: &str) -> Message {
    message!("the rule \"{0}\" must have a range from 1 to {1}", shown, max)
}

/// The parts between the commas.
type Fields<'a> = Peekable<Split<'a, char>>;

/// `None` if the notation is another's.
pub fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let (first, _) = text.split_once(',')?;
    let first = first.trim();
    let range = first.strip_prefix(['R', 'r']).unwrap_or(first).trim_start();
    if !is_number(range) {
        return None;
    }
    let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
    Some(if is_number(first) { parse_evans(&text, shown) } else { parse_fields(&text, shown) })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| is_number(text))
}

fn parse_evans(text: &str, shown: &str) -> Result<Rule, Message> {
    match text.splitn(6, ',').collect::<Vec<_>>()[..] {
        [range, b1, b2, s1, s2] if text.split(',').all(is_number) => {
            parse_fields(&format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"), shown)
        }
        _ => Err(message!(
            "the rule \"{0}\" must have five numbers: the range, then the limits of birth and of survival",
            shown
        )),
    }
}

fn parse_fields(text: &str, shown: &str) -> Result<Rule, Message> {
    let fields = &mut text.split(',').peekable();
    let range = number(take(fields, 'R').ok_or_else(|| out_of_order(shown))?);
    let range = range.filter(|range| (1..=MAX_RANGE).contains(range));
    let range = range.ok_or_else(|| bad_range(MAX_RANGE, shown))?;
    let states = number(take(fields, 'C').ok_or_else(|| out_of_order(shown))?);
    let states = states.filter(|&states| states <= 256);
    let states = states.ok_or_else(|| wording::bad_state_count(shown))?.max(2) as u16;
    let middle = match take(fields, 'M').map(number) {
        None => None,
        Some(digit @ Some(0 | 1)) => digit,
        _ => return Err(message!("the rule \"{0}\" must have 0 or 1 after M", shown)),
    };
    let survival = take_list(fields, 'S', shown)?;
    let birth = take_list(fields, 'B', shown)?;
    let name = take(fields, 'N').unwrap_or("M");
    let neighbourhood = parse_neighbourhood(name, range, shown)?;
    let is_weighted = name.starts_with('W');
    let state_digits = fields.next_if(|_| is_weighted);
    let state_weights =
        state_digits.map(|text| parse_state_weights(text, states, shown)).transpose()?;
    if let Some(surplus) = fields.next() {
        return Err(message!(
            "the rule \"{0}\" has \"{1}\" after its end",
            shown,
            shortened(surplus)
        ));
    }

    let centre = neighbourhood.weight(Point::default());
    let own_weight = match (middle.unwrap_or(0) as i32, &neighbourhood.shape) {
        _ if is_weighted => centre,
        (1, _) if survival.contains(0) => {
            return Err(message!(
                "the rule \"{0}\" survives with 0, but a living cell that counts itself has at least 1",
                shown
            ));
        }
        (middle, Shape::Gaussian) => centre + middle,
        (middle, _) => middle,
    };
    let mut spelling = format!("R{range},C{}", if states == 2 { 0 } else { states });
    spelling += &match middle {
        Some(middle) => {
            format!(",M{middle},S{},B{}", one_span(&survival, shown)?, one_span(&birth, shown)?)
        }
        None => format!(",S{survival},B{birth}"),
    };
    if middle.is_some() || name != "M" {
        spelling += &format!(",N{}", printed_name(name));
    }
    if let Some(digits) = state_digits {
        spelling += &format!(",{}", digits.to_ascii_lowercase());
    }
    let terms = Terms { states, neighbourhood, own_weight, state_weights, birth, survival };
    rule(spelling, terms, Grids::Golly, shown)
}

/// What follows the letter, if the next field starts with it.
fn take<'a>(fields: &mut Fields<'a>, letter: char) -> Option<&'a str> {
    fields.next_if(|field| field.starts_with(letter)).map(|field| &field[1..])
}

/// Reads a list such as `S3-5,9`, which runs up to the next letter.
fn take_list(fields: &mut Fields<'_>, letter: char, shown: &str) -> Result<Spans, Message> {
    let mut items = vec![take(fields, letter).ok_or_else(|| out_of_order(shown))?];
    while let Some(item) = fields.next_if(|field| !field.starts_with(char::is_alphabetic)) {
        items.push(item);
    }
    items.into_iter().filter(|item| !item.is_empty()).map(|item| parse_span(item, shown)).collect()
}

fn parse_span(item: &str, shown: &str) -> Result<RangeInclusive<i64>, Message> {
    // A word processor turns the dots into an ellipsis, and the hyphen into a dash.
    let ends = item.split_once("..").or_else(|| item.split_once(['-', '–', '…']));
    let (low, high) = ends.unwrap_or((item, item));
    match (number(low), number(high)) {
        (Some(low), Some(high)) if low <= high => Ok(low.into()..=high.into()),
        (Some(_), Some(_)) => Err(message!(
            "the rule \"{0}\" has {1}, whose lower count must come first",
            shown,
            shortened(item)
        )),
        _ => Err(message!(
            "the rule \"{0}\" has \"{1}\" where a count such as 3 or 3-5 should be",
            shown,
            shortened(item)
        )),
    }
}

fn one_span(spans: &Spans, shown: &str) -> Result<String, Message> {
    match spans.as_slice() {
        [span] => Ok(format!("{}..{}", span.start(), span.end())),
        _ => Err(message!(
            "the rule \"{0}\" has M, so S and B must be one span each, like S34..58",
            shown
        )),
    }
}

/// Reads what follows the N.
fn parse_neighbourhood(name: &str, range: u32, shown: &str) -> Result<Neighbourhood, Message> {
    if let Some(digits) = name.strip_prefix('@') {
        return parse_mask(digits, range, shown);
    }
    if let Some(digits) = name.strip_prefix('W') {
        return parse_weights(digits, range, shown);
    }
    let lettered = LETTERED.into_iter().find(|&(letter, _)| name.chars().eq([letter]));
    let Some((_, shape)) = lettered else {
        return Err(message!(
            "the rule \"{0}\" has N{1}, but a neighbourhood is one of M N C 2 B D + X * # H A 3 L G @ W",
            shown,
            shortened(name)
        ));
    };
    let max_range = match shape {
        Shape::Triangle => MAX_RANGE / 2,
        Shape::Gaussian => 50,
        _ => MAX_RANGE,
    };
    if range > max_range {
        Err(bad_range(max_range, shown))
    } else {
        Ok(Neighbourhood::of(shape, range))
    }
}

/// Reads what follows `N@`: a bit for each cell but the centre.
fn parse_mask(text: &str, range: u32, shown: &str) -> Result<Neighbourhood, Message> {
    let (text, tiling) = split_tiling(text);
    let digits = digits(text, shown)?;
    let wanted = cells_within(range) / 4;
    if digits.len() != wanted {
        return Err(message!(
            "the rule \"{0}\" needs {1} digits after N@, but has {2}",
            shown,
            wanted,
            digits.len()
        ));
    }
    let bits = digits.into_iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit as i8 >> bit & 1));
    let mut weights: Vec<i8> = bits.collect();
    weights.insert(weights.len() / 2, 1);
    Ok(Neighbourhood { shape: Shape::Listed(weights), range, tiling })
}

/// Reads what follows `NW`: one digit for each cell, or two. The top bit is a sign.
fn parse_weights(text: &str, range: u32, shown: &str) -> Result<Neighbourhood, Message> {
    let (text, tiling) = split_tiling(text);
    let digits = digits(text, shown)?;
    let signed =
        |value: u8, sign: u8| if value < sign { value as i8 } else { -((value - sign) as i8) };
    let cells = cells_within(range);
    let weights = if digits.len() == cells {
        digits.into_iter().map(|digit| signed(digit, 0x8)).collect()
    } else if digits.len() == 2 * cells {
        digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 0x80)).collect()
    } else {
        return Err(message!(
            "the rule \"{0}\" needs {1} or {2} digits after NW, but has {3}",
            shown,
            cells,
            2 * cells,
            digits.len()
        ));
    };
    Ok(Neighbourhood { shape: Shape::Listed(weights), range, tiling })
}

/// Reads one digit for each state.
fn parse_state_weights(text: &str, states: u16, shown: &str) -> Result<Vec<u8>, Message> {
    let weights = digits(text, shown)?;
    if weights.len() != usize::from(states) {
        Err(message!(
            "the rule \"{0}\" needs a weight for each of its {1} states, but has {2}",
            shown,
            u32::from(states),
            weights.len()
        ))
    } else if weights[0] != 0 {
        Err(message!("the rule \"{0}\" gives state 0 a weight, which must be 0", shown))
    } else {
        Ok(weights)
    }
}

/// What follows the N, with any digits in lower case, so that they stand apart from the letters.
fn printed_name(name: &str) -> String {
    let (letter, rest) = name.split_at(1);
    let (digits, _) = split_tiling(rest);
    format!("{letter}{}{}", digits.to_ascii_lowercase(), &rest[digits.len()..])
}

fn cells_within(range: u32) -> usize {
    (2 * range as usize + 1).pow(2)
}

fn split_tiling(text: &str) -> (&str, Tiling) {
    match (text.strip_suffix('H'), text.strip_suffix('L')) {
        (Some(digits), _) => (digits, Tiling::Hexagonal),
        (_, Some(digits)) => (digits, Tiling::Triangular),
        _ => (text, Tiling::Square),
    }
}

fn digits(text: &str, shown: &str) -> Result<Vec<u8>, Message> {
    let faulty = |symbol| {
        message!("the rule \"{0}\" has {1} where a hexadecimal digit should be", shown, symbol)
    };
    let digit = |symbol: char| symbol.to_digit(16).ok_or_else(|| faulty(symbol));
    text.chars().map(|symbol| Ok(digit(symbol)? as u8)).collect()
}
