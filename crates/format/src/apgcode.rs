//! The codes by which Catagolue names still lifes, oscillators and spaceships, like `xq4_153`.
//!
//! The body cuts a pattern into bands of five rows, and gives each column of a band as a digit.
//! Under a Generations rule there is a body for each bit of a cell's `layered` state.

use crate::error::ReadError;
use crate::prelude::*;
use crate::read::sniff::Found;
use crate::read::text::{after, is_digit, stray, words};
use lifeforms_core::Builder;
use rustc_hash::FxHashMap;

const BAND_HEIGHT: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Whether a word has the shape of an apgcode, even one that holds no picture.
pub fn resembles(word: &str) -> bool {
    let counted = ["xs", "xp", "xq", "yl"].iter().find_map(|prefix| after(word, prefix));
    word.contains('_') && counted.is_some_and(|rest| rest.starts_with(is_digit))
        || ["ov_", "zz_"].iter().any(|prefix| after(word, prefix).is_some())
}

/// Recognises a text that has only an apgcode and perhaps comments, or a link to one on Catagolue.
pub(super) fn find(text: &str) -> Option<Found> {
    let mut lines = Lines::new(text).filter(|line| !line.text.is_empty() && !line.is_comment());
    let line = lines.clone().next()?;
    let is_code = resembles(line.text) && lines.clone().nth(1).is_none();
    let line = if is_code { line } else { lines.find(|line| linked_code(line.text).is_some())? };
    Some(Found { reader: read, start: line.start })
}

/// What follows `/object/` in a link to Catagolue: a code, and perhaps a slash and a rule.
fn linked_code(line: &str) -> Option<&str> {
    let link = words(line).find(|word| word.contains("catagolue"))?;
    let (_, path) = link.split_once("/object/")?;
    let is_in_path = |symbol: char| symbol.is_ascii_alphanumeric() || "_/-".contains(symbol);
    path.split(|symbol| !is_in_path(symbol)).next().filter(|path| resembles(path))
}

fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    draft.notes.add_above(&text[..start])?;
    let mut lines = Lines::starting_at(text, start);
    draft.notes.add_below(lines.clone())?;
    let line = lines.next().ok_or(Cause::Empty)?;
    let at_line = |cause: Cause| cause.at(line.offset);
    if linked_code(line.text).is_none() {
        draft.mark_used(line.range())?;
    }
    let mut parts = linked_code(line.text).unwrap_or(line.text).splitn(2, '/');
    let code = parts.next().unwrap_or_default();
    if let Some(rule) =
        parts.next().map(|rule| rule.trim_end_matches('/')).filter(|rule| !rule.is_empty())
    {
        draft.set_rule(rule).map_err(at_line)?;
    }
    draft.warn_of_more(&lines, |line| {
        linked_code(line).is_some_and(|other| !other.starts_with(code))
    });
    let states = draft.rule.states();
    if states > 2 && draft.rule.bit_logic().is_none() && code.matches('_').count() > 1 {
        let cause =
            message!("an apgcode with several states in this rule cannot be read; paste its RLE");
        return Err(at_line(Cause::Malformed(cause)));
    }
    paint(code, states, draft).map_err(at_line)
}

/// The cells of a two-state code with its prefix, from the origin.
pub fn decode(code: &str) -> Result<Pattern, ReadError> {
    decode_states(code, 2)
}

/// The cells of a code with its prefix, from the origin, under a rule with so many states.
pub fn decode_states(code: &str, states: u16) -> Result<Pattern, ReadError> {
    Ok(paint(code.trim(), states, &Draft { is_trusting: true, ..Draft::default() })?)
}

/// A state of a Generations rule as Catagolue numbers it: one bit for alive, one for fading, and
/// above those how many more generations the cell will fade for.
fn layered(state: u8, states: u16) -> u16 {
    if state < 2 { state.into() } else { 2 + 4 * (states - 1 - u16::from(state)) }
}

fn paint(code: &str, states: u16, draft: &Draft) -> Result<Pattern, Cause> {
    memory::check(code.len())?;
    let code = code.to_ascii_lowercase();
    let (prefix, body) = code.split_once('_').unwrap_or((&code, ""));
    let (kind, figure) = prefix.split_at_checked(2).unwrap_or_default();
    if !["xs", "xp", "xq"].contains(&kind) || body.is_empty() {
        return Err(message!("only xs, xp and xq apgcodes with a body hold a picture").into());
    }
    let Ok(figure) = figure.parse::<u128>() else {
        return Err(message!("an apgcode starts like xs4_ or xp2_").into());
    };
    let pattern = if states > 2 && body.contains('_') {
        paint_layers(body, states, draft)?
    } else {
        paint_body(body, draft.canvas())?
    };
    if kind == "xs" && pattern.population() != figure {
        let held = pattern.population();
        return Err(message!("the apgcode promises {0} cells but holds {1}", figure, held).into());
    }
    Ok(pattern)
}

fn paint_body(mut bands: &str, mut canvas: Canvas) -> Result<Pattern, Cause> {
    while !bands.is_empty() {
        bands = paint_band(bands, &mut canvas)?;
    }
    canvas.finish()
}

fn paint_layers(bodies: &str, states: u16, draft: &Draft) -> Result<Pattern, Cause> {
    let misfit = || Cause::Malformed(message!("the apgcode has a state that its rule lacks"));
    let mut numbers = FxHashMap::<Point, u16>::default();
    for (layer, body) in (0..).zip(bodies.split('_')) {
        let bit = 1u16.checked_shl(layer).ok_or_else(misfit)?;
        let cells = paint_body(body, draft.canvas())?;
        memory::check(64 * cells.population() as usize)?;
        for cell in cells.points() {
            *numbers.entry(cell).or_default() |= bit;
        }
    }
    let all_states = (1..states).map(|state| state as u8);
    let by_number: FxHashMap<u16, u8> = all_states.map(|it| (layered(it, states), it)).collect();
    let mut builder = Builder::default();
    for (cell, number) in numbers {
        builder.add_cell(cell, *by_number.get(&number).ok_or_else(misfit)?);
    }
    Ok(builder.finish())
}

/// Paints the first band, with one pass over its text for each row, and gives the other bands.
fn paint_band<'a>(bands: &'a str, canvas: &mut Canvas) -> Result<&'a str, Cause> {
    let value = |digit: char| {
        digit.to_digit(36).ok_or_else(|| stray(&digit.to_string(), message!("an apgcode")))
    };
    let mut symbols = bands.chars();
    for row in 0..BAND_HEIGHT {
        let mut x = 0;
        symbols = bands.chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                'z' => break,
                'w' => x += 2,
                'x' => x += 3,
                'y' => match symbols.next() {
                    Some(digit) => x += 4 + u64::from(value(digit)?),
                    None => return Err(message!("the apgcode is cut short").into()),
                },
                digit => x = canvas.add_run(x, 1, (value(digit)? >> row & 1) as u8)?,
            }
        }
        canvas.move_down(1)?;
    }
    Ok(symbols.as_str())
}

/// The part after the prefix for cells of a rule with so many states, as they lie.
pub fn encode_states(cells: impl Iterator<Item = (Point, u8)> + Clone, states: u16) -> String {
    let points = cells.clone().map(|(point, _)| point);
    let corner = points.reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
    let numbered = cells.map(|(point, state)| (point - corner, layered(state, states)));
    let highest = numbered.clone().map(|(_, number)| number).max().unwrap_or(0);
    let body_of_layer = |layer: u32| {
        let cells = numbered.clone().filter(|(_, number)| number >> layer & 1 == 1);
        encode_layer(cells.map(|(point, _)| point))
    };
    let mut code = body_of_layer(0);
    for layer in 1..=highest.max(1).ilog2() {
        code.push('_');
        code.push_str(&body_of_layer(layer));
    }
    code
}

/// One body, for cells that are measured from the code's top-left corner.
fn encode_layer(points: impl Iterator<Item = Point>) -> String {
    let mut cells: Vec<(i64, i64, u8)> =
        points.map(|Point { x, y }| (y / BAND_HEIGHT, x, 1 << (y % BAND_HEIGHT))).collect();
    if cells.is_empty() {
        return "0".to_owned();
    }
    cells.sort_unstable();
    let mut body = String::with_capacity(cells.len());
    let mut current_band = 0;
    let mut next_x = 0;
    for column in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (band, x, _) = column[0];
        while current_band < band {
            body.push('z');
            current_band += 1;
            next_x = 0;
        }
        push_gap(&mut body, x - next_x);
        body.push(DIGITS[usize::from(column.iter().fold(0, |all, cell| all | cell.2))].into());
        next_x = x + 1;
    }
    body
}

fn push_gap(body: &mut String, mut columns: i64) {
    while columns >= 4 {
        let taken = columns.min(39);
        body.extend(['y', DIGITS[taken as usize - 4].into()]);
        columns -= taken;
    }
    body.push_str(["", "0", "w", "x"][columns as usize]);
}
