//! Finds the pairs of numbers in a line, by its punctuation or by the columns of a table.

use crate::board::heading::{is_among, names_generation, without_empty_fields};
use crate::board::marks;
use crate::board::split::{DELIMITERS, Splitter};
use crate::read::memory::{self, OutOfMemory};
use crate::read::text::{after, is_digit, is_integer, is_space, opening, trim_start, words};
use lifeforms_core::geometry::Point;

const X_WORDS: &str = "x col column c j spalte colonne columna";
const Y_WORDS: &str = "y row r i line zeile ligne fila";
const STATE_WORDS: &str = "alive live living state status value";

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    /// The axis that a name such as `x`, `Row` or `pos_y` stands for.
    pub fn named(name: &str) -> Option<Self> {
        name.split(|symbol: char| !symbol.is_alphabetic()).find_map(|word| {
            let word = word.strip_suffix("coord").or(word.strip_suffix("pos")).unwrap_or(word);
            if is_among(word, X_WORDS) {
                Some(Self::X)
            } else {
                is_among(word, Y_WORDS).then_some(Self::Y)
            }
        })
    }
}

/// Whether a name is that of a field which says if a cell is alive.
pub fn names_state(name: &str) -> bool {
    is_among(name.trim(), STATE_WORDS)
}

/// Whether the value of such a field says that it is not.
pub fn says_dead(value: &str) -> bool {
    let mark = marks::of_word(value);
    mark == marks::BLANK || marks::is_usually_dead(mark)
}

/// Adds a line's pairs to `cells`, if it has nothing else. Tells whether it names their axes.
///
/// Several pairs must be parted otherwise than their numbers are, as in `1,2 3,4`.
pub fn read_pairs(line: &str, cells: &mut Vec<Point>) -> Result<Option<bool>, OutOfMemory> {
    let known = cells.len();
    let line = [" #", "\t#", "//"]
        .iter()
        .fold(line, |line, remark| line.split_once(remark).map_or(line, |(before, _)| before));
    let mut rest = line;
    let mut inner_gap = None;
    let mut is_labelled = false;
    while let Some((before, first, after_first)) = next_number(rest)
        && let Some((between, second, after_second)) = next_number(without_dash(after_first, first))
        && *inner_gap.get_or_insert(between) == between
        && (cells.len() == known || before != between)
        && (cells.len() == known || !between.is_empty())
        // "10 x 10" is a size.
        && Axis::named(before).is_some() == Axis::named(between).is_some()
    {
        let axis = Axis::named(before);
        is_labelled |= axis.is_some();
        let is_swapped = axis == Some(Axis::Y);
        let cell = if is_swapped { Point::new(second, first) } else { Point::new(first, second) };
        memory::push(cells, cell)?;
        rest = after_second;
    }
    if cells.len() > known && rest.chars().all(is_punctuation) {
        return Ok(Some(is_labelled));
    }
    cells.truncate(known);
    Ok(None)
}

/// The dash in `3-4` is no minus. After a longer number it is part of a date or a phone number.
fn without_dash(text: &str, number_before: i64) -> &str {
    match text.strip_prefix('-') {
        Some(rest) if (0..100).contains(&number_before) => rest,
        Some(_) => "",
        None => text,
    }
}

fn is_punctuation(symbol: char) -> bool {
    is_space(symbol) || ",;:|/=\"-".contains(symbol)
}

/// The next whole number, with the punctuation or label before it and all the text after it.
fn next_number(text: &str) -> Option<(&str, i64, &str)> {
    const LONGEST_GAP: usize = 200;
    let digits = opening(text, LONGEST_GAP).find(is_digit)?;
    let mut gap = &text[..digits];
    let mut sign = 1;
    if let Some(unsigned) = gap.strip_suffix(['-', '−']) {
        gap = unsigned;
        sign = -1;
    }
    gap = gap.strip_suffix('+').unwrap_or(gap);
    let label = gap.trim_matches(is_punctuation);
    if !label.is_empty() && !is_among(label, X_WORDS) && !is_among(label, Y_WORDS) {
        return None;
    }
    let (number, rest) = split_number(&text[digits..])?;
    Some((gap, sign * number, rest))
}

/// Reads a number such as `3`, `3.0` or `3.000e+00`. One that is too large becomes the largest.
fn split_number(text: &str) -> Option<(i64, &str)> {
    let mut rest = text.trim_start_matches(is_digit);
    let digits = &text[..text.len() - rest.len()];
    if let Some(fraction) = rest.strip_prefix('.').filter(|rest| rest.starts_with(is_digit)) {
        rest = fraction.trim_start_matches(is_digit);
    }
    if let Some(exponent) = after(rest, "e+") {
        rest = exponent.trim_start_matches(is_digit);
    }
    if digits.len() + rest.len() == text.len() {
        return Some((digits.parse().unwrap_or(i64::MAX), rest));
    }
    let number: f64 = text[..text.len() - rest.len()].parse().ok()?;
    (number.fract() == 0.0 && number < 1e15).then_some((number as i64, rest))
}

/// Which fields of a table hold what, as its first line names them.
#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    /// `None` if spaces part the fields.
    delimiter: Option<u8>,
    x: usize,
    y: usize,
    state: Option<usize>,
    generation: Option<usize>,
    count: usize,
}

/// A line of a table.
pub struct Entry {
    pub cell: Point,
    pub is_alive: bool,
    pub generation: Option<u64>,
}

impl Columns {
    pub fn named_by(line: &str, splitter: &mut Splitter) -> Result<Option<Self>, OutOfMemory> {
        const LONGEST: usize = 200;
        if without_empty_fields(line).len() > LONGEST || line.contains(is_digit) {
            return Ok(None);
        }
        let line = trim_start(line.trim_start_matches(['#', '!']));
        let delimiter = delimiter_of(line);
        let names = fields(line, delimiter, splitter)?;
        let place = |axis| names.iter().position(|name| Axis::named(name) == Some(axis));
        let count = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        Ok(place(Axis::X).zip(place(Axis::Y)).map(|(x, y)| Self {
            delimiter,
            x,
            y,
            state: names.iter().position(|name| names_state(name)),
            generation: names.iter().position(|name| names_generation(name.trim())),
            count,
        }))
    }

    pub fn y_comes_first(self) -> bool {
        self.y < self.x
    }

    /// `None` for a plain pair too, which may be punctuated in any way.
    pub fn entry(self, line: &str, splitter: &mut Splitter) -> Result<Option<Entry>, OutOfMemory> {
        if self.count <= 2 {
            return Ok(None);
        }
        let values = fields(line, self.delimiter, splitter)?;
        let number = |at: usize| match next_number(values.get(at)?.trim())? {
            ("", number, "") => Some(number),
            _ => None,
        };
        let value = |at: Option<usize>| values.get(at?);
        Ok(number(self.x).zip(number(self.y)).map(|(x, y)| Entry {
            cell: Point::new(x, y),
            is_alive: !value(self.state).is_some_and(|state| says_dead(state)),
            generation: value(self.generation).and_then(|number| number.trim().parse().ok()),
        }))
    }
}

fn delimiter_of(line: &str) -> Option<u8> {
    DELIMITERS.into_iter().find(|delimiter| line.as_bytes().contains(delimiter))
}

fn fields<'a>(
    line: &'a str,
    delimiter: Option<u8>,
    splitter: &'a mut Splitter,
) -> Result<Vec<&'a str>, OutOfMemory> {
    const MAX_FIELDS: usize = 100;
    Ok(match delimiter {
        Some(delimiter) => splitter.fields(line, delimiter)?.iter().take(MAX_FIELDS).collect(),
        None => words(line).take(MAX_FIELDS).collect(),
    })
}

/// Whether a line is a pair in which one number has been lost, such as `NaN,3` or `#REF!,3`.
pub fn is_spoiled_pair(line: &str) -> bool {
    let fields: Vec<&str> = match delimiter_of(line) {
        Some(delimiter) => line.splitn(3, char::from(delimiter)).map(str::trim).collect(),
        None => words(line).take(3).collect(),
    };
    let is_spoiled = |field: &str| {
        let is_label = field.chars().all(|symbol| symbol.is_alphabetic() || " :=".contains(symbol));
        // A comment's mark is followed by a space, or by a letter and a space.
        let is_comment = field.starts_with(['#', '!']) && (field.len() <= 2 || field.contains(' '));
        !is_integer(field) && !is_label && !is_comment
            || field.is_empty()
            || is_among(field, "nan inf infinity na null none")
    };
    matches!(fields[..], [x, y] if is_spoiled(x) && is_integer(y) || is_integer(x) && is_spoiled(y))
}

/// Whether the line above some pairs says that they are something other than cells.
pub fn names_other_things(line: &str, first_pair: &str) -> bool {
    const MONEY: &str = "price prices cost costs total amount qty quantity sales preis prix precio";
    let line = without_empty_fields(line);
    let is_about_money =
        line.split(|symbol: char| !symbol.is_alphabetic()).any(|word| is_among(word, MONEY));
    let heads_columns = delimiter_of(first_pair).is_some_and(|delimiter| {
        let names: Vec<&str> = line.splitn(3, char::from(delimiter)).collect();
        let is_name = |name: &&str| name.len() > 1 && !name.contains(is_digit);
        names.len() == 2
            && names.iter().all(is_name)
            && names[1].starts_with(' ') == first_pair.contains(' ')
    });
    is_about_money || heads_columns
}
