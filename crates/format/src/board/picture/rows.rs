//! Tells the rows of a picture from its other lines, and from rows that are damaged.

use super::shape::Shape;
use super::style::{Style, Trim, is_ruled_line};
use crate::board::heading::{Heading, numbers_alone};
use crate::board::marks::BLANK;
use crate::board::split::{Spacing, Splitter, with_blanks};
use crate::error::{Cause, Fault};
use crate::read::lines::{Line, Lines, distinct_letters};
use crate::read::memory::OutOfMemory;
use crate::read::text::{is_digit, stray, unexpected};
use lifeforms_core::message::message;

pub enum Role {
    Row(Shape),
    Blank,
    /// A stroke between the rows of a drawn table.
    Ruling,
    Other,
}

pub struct Rows<'a> {
    text: &'a str,
    style: Style,
    splitter: Splitter,
    /// The marks of the line that was looked at last.
    pub cells: Vec<char>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, style: Style) -> Self {
        Self { text, style, splitter: Splitter::default(), cells: Vec::new() }
    }

    pub fn role_of(&mut self, line: Line<'_>) -> Result<Role, OutOfMemory> {
        let is_trimmed = self.style.trim != Trim::Nothing;
        let Some(row) = self.style.trim.cells_of(with_blanks(self.text, line)) else {
            self.cells.clear();
            let has_rulings = self.style.spacing == Spacing::Delimited(b'|');
            return Ok(match line.text {
                "" => Role::Blank,
                text if has_rulings && is_ruled_line(text) => Role::Ruling,
                _ => Role::Other,
            });
        };
        self.splitter.split(row, self.style.spacing, &mut self.cells)?;
        let is_all_blank = self.cells.iter().all(|&cell| cell == BLANK);
        if is_all_blank && (self.style.has_dead_mark() || self.cells.len() < 2 && !is_trimmed) {
            return Ok(Role::Blank);
        }
        Ok(Shape::of_row(&self.cells, self.style).map_or(Role::Other, Role::Row))
    }

    /// Whether a line such as `10`, though it could be a row, is a number above a wider grid.
    pub fn is_number_above(
        &mut self,
        line: Line<'_>,
        shape: Shape,
        below: Lines<'_>,
    ) -> Result<bool, OutOfMemory> {
        const LINES_TRIED: usize = 8;
        let Some(numbers) = numbers_alone(line.text) else { return Ok(false) };
        let is_packed = self.style.spacing == Spacing::Packed;
        let may_be_short_row = numbers[0] < 10 && (is_packed || !self.style.has_dead_mark());
        if numbers.len() > 1 || may_be_short_row || self.style.trim != Trim::Nothing {
            return Ok(false);
        }
        let mut grid: Option<Shape> = None;
        for line in below.take(LINES_TRIED) {
            match (self.role_of(line)?, grid) {
                (Role::Row(row), Some(above)) => grid = Some(above.with(row)),
                (Role::Row(row), None) if row.width.most > shape.width.most => grid = Some(row),
                (_, Some(_)) => break,
                (Role::Row(_), None) if numbers_alone(line.text).is_none() => break,
                (_, None) => {}
            }
        }
        Ok(grid.is_some_and(|grid| grid.rows >= 2 && grid.is_rectangle()))
    }

    /// The fault in a line that is so nearly a row that skipping it as talk could lose cells.
    ///
    /// `width` is that of the nearest row, which `is_below_row` if it is the very line above.
    pub fn damage_in(
        &mut self,
        line: Line<'_>,
        width: usize,
        is_below_row: bool,
    ) -> Result<Option<Fault>, OutOfMemory> {
        self.role_of(line)?;
        let is_table = matches!(self.style.spacing, Spacing::Delimited(_));
        // A spreadsheet's errors, such as #N/A, start as comments do.
        let may_be_row =
            self.style.uses(|mark| mark == '#') || is_table && !line.text.contains(' ');
        let is_comment = line.is_comment() && !may_be_row;
        let is_heading = Heading::of(line.text).is_explicit() || numbers_columns(&self.cells);
        let is_damaged =
            !is_comment && !is_heading && self.is_nearly_row(line, width, is_below_row);
        Ok(is_damaged.then(|| self.fault_in(line)))
    }

    fn is_nearly_row(&self, line: Line<'_>, width: usize, is_below_row: bool) -> bool {
        let style = self.style;
        let filled: Vec<char> = self.cells.iter().copied().filter(|&cell| cell != BLANK).collect();
        let marks = filled.iter().filter(|&&cell| style.is_mark(cell)).count();
        let is_as_wide =
            width == if style.has_dead_mark() { filled.len() } else { self.cells.len() };
        let is_half_marks = 2 * marks >= filled.len();
        let is_packed = style.spacing == Spacing::Packed;
        if let Some(numbers) = numbers_alone(line.text) {
            let may_be_cells = style.uses(is_digit) && (numbers.len() == 1 || !is_packed);
            return may_be_cells && is_as_wide && (is_below_row || is_half_marks);
        }
        // A remark may follow a whole row, while a banner ends as it starts.
        let starts_with_row = filled.get(..width).is_some_and(|row| {
            row.iter().all(|&cell| style.is_mark(cell))
                && row.iter().any(|&cell| style.is_live(cell))
        });
        if starts_with_row && width >= 3 && filled.first() != filled.last() {
            return true;
        }
        let takes_place_of_row = is_as_wide && is_below_row && marks > 0;
        if distinct_letters(line.text) >= 3 {
            let has_one_word = !is_packed && marks >= 2 && marks + 1 == filled.len();
            return is_as_wide && (4 * marks >= 3 * width || has_one_word)
                || takes_place_of_row && !is_packed;
        }
        takes_place_of_row || is_half_marks && (marks >= 2 || is_as_wide)
    }

    /// Blames the line that was looked at last.
    pub fn fault_in(&self, line: Line<'_>) -> Fault {
        let Style { live, dead, .. } = self.style;
        let row = if self.style.has_dead_mark() {
            message!("a row of cells, which are {0} and {1}", dead, live)
        } else {
            message!("a row of cells, which are {0} or blank", live)
        };
        let is_stray = |symbol| symbol != dead && !self.style.is_live(symbol);
        let is_bare = self.style.spacing == Spacing::Packed && self.style.trim == Trim::Nothing;
        let cause: Cause = match line.text.find(is_stray) {
            Some(at) if is_bare => stray(&line.text[at..], row),
            _ => unexpected(line.text, row),
        };
        cause.at(line.offset)
    }
}

/// Whether cells start like `0 1 2` or `1 2 3`, as the numbers above a table's columns do.
fn numbers_columns(cells: &[char]) -> bool {
    let start: String = cells.iter().filter(|&&cell| cell != BLANK).take(3).collect();
    start == "012" || start == "123"
}
