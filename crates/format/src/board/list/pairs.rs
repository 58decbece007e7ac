//! Finds the cells in a line: as pairs of numbers, as a row of a table, or as named fields.

use super::columns::{MAX_COLUMNS, is_state_word};
use crate::board::account::is_comment;
use crate::board::heading::{is_among, name_parts, names_generation, without_empty_fields};
use crate::board::split::{DELIMITERS, Splitter};
use crate::prelude::*;
use crate::read::text::{after, is_digit, is_integer, is_space, opening, trim_start, words};

/// The plainest names come first.
const X_WORDS: &str = "x col column spalte colonne columna c j";
const Y_WORDS: &str = "y row line zeile ligne fila r i";

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    X,
    Y,
}

impl Axis {
    /// The axis that a name such as `x`, `Row` or `pos_y` stands for, and the word's rank.
    fn ranked(name: &str) -> Option<(Self, usize)> {
        name_parts(name).into_iter().find_map(|word| {
            let word = word.strip_suffix("coord").or(word.strip_suffix("pos")).unwrap_or(word);
            let rank = |words: &str| words.split(' ').position(|known| is_among(word, known));
            let x = rank(X_WORDS).map(|rank| (Self::X, rank));
            x.or_else(|| Some((Self::Y, rank(Y_WORDS)?)))
        })
    }

    fn named(name: &str) -> Option<Self> {
        Some(Self::ranked(name)?.0)
    }
}

/// Which of some names are those of x and y.
pub fn places_of_axes(names: &[&str]) -> Option<[usize; 2]> {
    let place = |wanted| {
        let ranks = names.iter().enumerate().filter_map(|(place, name)| {
            let (_, rank) = Axis::ranked(name).filter(|&(axis, _)| axis == wanted)?;
            Some((rank, name.len(), place))
        });
        Some(ranks.min()?.2)
    };
    Some([place(Axis::X)?, place(Axis::Y)?])
}

/// Adds a line's pairs to `cells`, if it has nothing else. Tells whether it names their axes.
///
/// Several pairs must be parted otherwise than their numbers are, as in `1,2 3,4`.
pub fn read_pairs(line: &str, cells: &mut Vec<Point>) -> Result<Option<bool>, Cause> {
    let known = cells.len();
    let (mut rest, _) = split_remark(line);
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

/// A line up to any comment at its end, and that comment.
pub fn split_remark(line: &str) -> (&str, &str) {
    let start = [" #", "\t#", "//"].iter().filter_map(|mark| line.find(mark)).min();
    line.split_at(start.unwrap_or(line.len()))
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
    const MAX_GAP_BYTES: usize = 200;
    let digits = opening(text, MAX_GAP_BYTES).find(is_digit)?;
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

fn whole_number(text: &str) -> Option<i64> {
    match next_number(text.trim())? {
        ("", number, "") => Some(number),
        _ => None,
    }
}

/// A cell with all that its line says of it.
pub struct Entry<'a> {
    pub cell: Point,
    pub generation: Option<u64>,
    /// The names and values of its other fields.
    pub fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Entry<'a> {
    fn of(mut fields: Vec<(&'a str, &'a str)>, [x, y]: [usize; 2]) -> Option<Self> {
        let cell = Point::new(whole_number(fields.get(x)?.1)?, whole_number(fields.get(y)?.1)?);
        fields.remove(x.max(y));
        fields.remove(x.min(y));
        let generation = fields.iter().position(|(name, value)| {
            names_generation(name) && whole_number(value).is_some_and(|number| number >= 0)
        });
        let generation = generation.and_then(|place| whole_number(fields.remove(place).1));
        Some(Self { cell, generation: generation.map(|number| number as u64), fields })
    }
}

/// Reads a line such as `x=1, y=0, alive=no`, `Cell (1, 0) is dead` or `1,0: 1`.
///
/// With `takes_triples`, the third of three values need not look like a state.
pub fn record(line: &str, takes_triples: bool) -> Option<Entry<'_>> {
    let described = line.split(|symbol| is_space(symbol) || ",;|\"()".contains(symbol));
    let described = described.filter(|term| !term.is_empty() && !is_among(term, "cell at is"));
    match Vec::from_iter(described.take(4))[..] {
        [x, y, state] | [state, x, y] if is_state_word(state) && is_integer(x) && is_integer(y) => {
            return Entry::of(vec![("x", x), ("y", y), ("state", state)], [0, 1]);
        }
        _ => {}
    }
    let terms = terms_of(line);
    if let [x, y, state] = terms[..] {
        let gap = line[..line.rfind(state)?].trim_end_matches([' ', '"']);
        let is_assigned = gap.ends_with([':', '=', '>']) && line.matches([':', '=']).count() <= 1;
        let entry = Entry::of(vec![("x", x), ("y", y), ("state", state)], [0, 1]);
        return entry.filter(|_| takes_triples || is_assigned || is_state_word(state));
    }
    let (fields, []) = terms.as_chunks() else { return None };
    let names: Vec<&str> = fields.iter().map(|&[name, _]| name).collect();
    let is_named = line.matches([':', '=']).count() == names.len();
    let has_repeats = || (1..names.len()).any(|at| names[..at].contains(&names[at]));
    if !is_named || line.contains(['(', '[', '{']) || names.contains(&"rule") || has_repeats() {
        return None;
    }
    Entry::of(fields.iter().map(|&[name, value]| (name, value)).collect(), places_of_axes(&names)?)
}

/// The names and values in a line, or one more than a record may have.
fn terms_of(line: &str) -> Vec<&str> {
    let terms = line.split(|symbol| is_space(symbol) || ",;:=|\"".contains(symbol));
    terms.filter(|term| !matches!(*term, "" | ">" | "->")).take(2 * MAX_COLUMNS + 1).collect()
}

/// Whether a line has two numbers side by side, gives an x and a y, or is a table's row with a number.
pub fn mentions_a_cell(line: &str) -> bool {
    let terms = terms_of(line);
    let is_number = |term: &str| is_integer(term.trim_matches(['(', ')', '[', ']']));
    let valued = terms.windows(2).filter(|pair| pair[1].contains(is_digit)).map(|pair| pair[0]);
    let is_row = terms.len() >= 3 && !without_empty_fields(line).contains(' ')
        || terms.len() == 3 && is_state_word(terms[2]);
    terms.windows(2).any(|pair| is_number(pair[0]) && is_number(pair[1]))
        || is_row && terms.iter().any(|term| is_number(term))
        || places_of_axes(&Vec::from_iter(valued)).is_some()
}

/// The line that names the columns of a table.
#[derive(PartialEq)]
pub struct Header {
    /// `None` if spaces part the fields.
    delimiter: Option<u8>,
    names: Vec<String>,
    axes: [usize; 2],
}

impl Header {
    pub fn named_by(line: &str, splitter: &mut Splitter) -> Result<Option<Self>, Cause> {
        const MAX_LENGTH: usize = 200;
        if without_empty_fields(line).len() > MAX_LENGTH {
            return Ok(None);
        }
        let line = trim_start(line.trim_start_matches(['#', '!']));
        let delimiter = delimiter_of(line);
        let mut names = fields(line, delimiter, splitter)?;
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        // Those of a spreadsheet's grid run through C, I, X and Y too.
        let are_letters = names.concat().to_ascii_lowercase().starts_with("abc");
        let Some(axes) = places_of_axes(&names).filter(|_| !are_letters) else { return Ok(None) };
        let has_number = |name: &&str| terms_of(name).into_iter().any(is_integer);
        if axes.iter().any(|&axis| has_number(&names[axis]))
            || delimiter.is_none() && names.iter().any(has_number)
        {
            return Ok(None);
        }
        Ok(Some(Self { delimiter, names: names.into_iter().map(str::to_owned).collect(), axes }))
    }

    pub fn has_only_axes(&self) -> bool {
        self.names.len() == 2
    }

    pub fn y_comes_first(&self) -> bool {
        self.axes[1] < self.axes[0]
    }

    /// `None` for a plain pair too, which may be punctuated in any way.
    pub fn entry<'a>(
        &'a self,
        line: &'a str,
        splitter: &'a mut Splitter,
    ) -> Result<Option<Entry<'a>>, Cause> {
        if self.has_only_axes() {
            return Ok(None);
        }
        let values = fields(line, self.delimiter, splitter)?;
        if values.iter().skip(self.names.len()).any(|value| !value.is_empty()) {
            return Ok(None);
        }
        Ok(Entry::of(self.names.iter().map(String::as_str).zip(values).collect(), self.axes))
    }
}

fn delimiter_of(line: &str) -> Option<u8> {
    DELIMITERS.into_iter().find(|delimiter| line.as_bytes().contains(delimiter))
}

fn fields<'a>(
    line: &'a str,
    delimiter: Option<u8>,
    splitter: &'a mut Splitter,
) -> Result<Vec<&'a str>, Cause> {
    let most = MAX_COLUMNS + 1;
    Ok(match delimiter {
        Some(delimiter) => {
            splitter.fields(line, delimiter)?.iter().take(most).map(str::trim).collect()
        }
        None => words(line).take(most).collect(),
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
        let is_comment = Lines::new(field).next().is_some_and(is_comment)
            || field.starts_with(['%', '/'])
            || field.starts_with("--");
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
