//! Tells the rows of a picture from its other lines, and from rows that are damaged.

use super::shape::Shape;
use super::style::{Palette, Style};
use super::trim::{Trim, is_ruled_line};
use crate::board::account::{Resembles, has_words, is_comment, is_stroke};
use crate::board::heading::{Heading, asks_for_number, numbers_alone, prompts};
use crate::board::marks::BLANK;
use crate::board::split::{Spacing, Splitter, with_blanks};
use crate::prelude::*;
use crate::read::lines::{distinct_letters, first_line};
use crate::read::text::{is_digit, stray, symbols, unexpected};

pub enum Role {
    Row(Shape),
    Blank,
    /// A stroke between the rows of a drawn table.
    Ruling,
    /// The top or the bottom of a frame.
    Frame,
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

    pub fn role_of(&mut self, line: Line<'_>) -> Result<Role, Cause> {
        let is_trimmed = self.style.trim != Trim::Nothing;
        let Some(row) = self.style.trim.cells_of(self.row_in(line)) else {
            self.cells.clear();
            let has_rulings = self.style.spacing == Spacing::Delimited(b'|');
            return Ok(match line.text {
                "" => Role::Blank,
                text if has_rulings && is_ruled_line(text) => Role::Ruling,
                text if self.style.trim != Trim::Label && is_stroke(text) => Role::Frame,
                _ => Role::Other,
            });
        };
        self.splitter.split(row, self.style.spacing, &mut self.cells)?;
        match self.style.palette {
            Palette::Circuit if line.start == 0 => self.blank_out_size(),
            Palette::Digits if self.cells.len() > 4 && numbers_columns(line.text) => {
                return Ok(Role::Other);
            }
            _ => {}
        }
        let is_all_blank = self.cells.iter().all(|&cell| cell == BLANK);
        if is_all_blank && (self.style.has_dead_mark() || self.cells.len() < 2 && !is_trimmed) {
            return Ok(Role::Blank);
        }
        Ok(Shape::of_row(&self.cells, self.style).map_or(Role::Other, Role::Row))
    }

    /// Whether three tails side by side were taken for the fence of a code block.
    pub fn has_false_fence(&self, line: Line<'_>) -> bool {
        self.style.palette == Palette::Circuit && {
            let whole = first_line(&self.text[line.start..]);
            whole.contains("~~~") && whole != "~~~"
        }
    }

    fn row_in(&self, line: Line<'_>) -> &'a str {
        if self.has_false_fence(line) {
            first_line(&self.text[line.start..])
        } else {
            with_blanks(self.text, line)
        }
    }

    /// Some WireWorld programs write the size over the first cells of the first row.
    fn blank_out_size(&mut self) {
        let length = self.cells.iter().take_while(|&&cell| is_digit(cell) || cell == BLANK).count();
        let size = String::from_iter(&self.cells[..length]);
        if length < self.cells.len() && numbers_alone(&size).is_some_and(|sides| sides.len() == 2) {
            self.cells[..length].fill(BLANK);
        }
    }

    /// The row that follows a prompt such as `Board: `, with its offset in the text.
    pub fn row_after_prompt(&mut self, line: Line<'_>) -> Result<Option<(usize, Shape)>, Cause> {
        for (prompt, rest) in prompts(line.text).filter(|(_, rest)| !rest.is_empty()) {
            let start = line.offset + prompt.len();
            let is_value = numbers_alone(rest).is_some_and(|numbers| numbers.len() <= 2)
                && asks_for_number(prompt)
                || Heading::of(line.text).alive.is_some();
            if let Some(row) = Lines::starting_at(self.text, start).next().filter(|_| !is_value)
                && let Role::Row(shape) = self.role_of(row)?
            {
                return Ok(Some((start, shape)));
            }
        }
        Ok(None)
    }

    /// What a line outside every figure looks like, beside rows of this width.
    pub fn resemblance(&mut self, line: Line<'_>, width: usize) -> Result<Resembles, Cause> {
        let style = self.style;
        let is_short_number = numbers_alone(line.text).is_some_and(|numbers| numbers.len() <= 2);
        let is_sparse_table =
            matches!(style.spacing, Spacing::Delimited(_)) && !style.has_dead_mark();
        let ends_as_row = !is_comment(line)
            && self.row_after_prompt(line)?.is_some_and(|(_, row)| row.live_cells > 0);
        let is_cells = match self.role_of(line)? {
            Role::Blank | Role::Ruling | Role::Frame => return Ok(Resembles::Decoration),
            _ if numbers_columns(line.text) => return Ok(Resembles::Decoration),
            Role::Row(row) if is_sparse_table && row.width.most == width => true,
            _ if is_short_number => false,
            Role::Row(row) if row.live_cells > 0 || row.width.most == width => true,
            Role::Row(_) => return Ok(Resembles::Decoration),
            Role::Other if has_words(line.text) => {
                ends_as_row || self.has_run_of_marks() || self.ends_in_marks(line, width)
            }
            Role::Other if Heading::of(line.text).is_explicit() => ends_as_row,
            Role::Other => {
                let marks = symbols(line.text).filter(|&symbol| style.is_mark(symbol)).count();
                ends_as_row || marks >= 2 && !is_stroke(line.text) || marks + 1 >= width.max(2)
            }
        };
        Ok(if is_cells { Resembles::Cells } else { Resembles::Nothing })
    }

    /// Whether the prose that was looked at last may be a row whose first cells are spoiled.
    fn ends_in_marks(&self, line: Line<'_>, width: usize) -> bool {
        let style = self.style;
        let marks = self.cells.iter().rev().take_while(|&&cell| style.is_mark(cell)).count();
        let is_enough = match style.spacing {
            Spacing::Packed => {
                marks > 0
                    && !style.uses(char::is_alphanumeric)
                    && !style.has_dead_mark()
                    && !line.text.contains(' ')
            }
            _ => marks >= 2 && marks + 1 >= width,
        };
        is_enough && !is_comment(line) && !Heading::of(line.text).is_explicit()
    }

    /// Whether the prose that was looked at last has a row in it, and no mere word or number.
    fn has_run_of_marks(&self) -> bool {
        const MAX_LOOKED_AT: usize = 1000;
        let style = self.style;
        let is_packed = style.spacing == Spacing::Packed;
        let is_in_word = |at: usize| {
            let mut near = self.cells[at.saturating_sub(1)..].iter().take(2 + usize::from(at > 0));
            is_packed
                && self.cells[at].is_alphanumeric()
                && near.any(|&cell| cell.is_alphanumeric() && !style.is_mark(cell))
        };
        let marks = self
            .cells
            .iter()
            .enumerate()
            .map(|(at, &cell)| if is_in_word(at) { BLANK } else { cell });
        let marks = Vec::from_iter(marks.take(MAX_LOOKED_AT));
        let least = if is_packed && style.uses(is_digit) { 5 } else { 3 };
        let is_banner = self.cells.first() == self.cells.last() && !style.has_dead_mark();
        let mut runs = marks.split(|&cell| !style.is_mark(cell)).filter(|run| run.len() >= least);
        !is_banner
            && runs.any(|run| {
                Shape::of_row(run, style).is_some_and(|row| row.is_mixed || !style.has_dead_mark())
            })
    }

    /// Whether a line such as `10`, though it could be a row, is a number above a wider grid.
    pub fn is_number_above(
        &mut self,
        line: Line<'_>,
        shape: Shape,
        below: Lines<'_>,
    ) -> Result<bool, Cause> {
        const LINES_TRIED: usize = 8;
        let Some(numbers) = numbers_alone(line.text) else { return Ok(false) };
        let is_packed = self.style.spacing == Spacing::Packed;
        let may_be_short_row = numbers[0] < 10 && (is_packed || !self.style.has_dead_mark());
        let may_be_row = numbers.len() > 1 || may_be_short_row;
        if may_be_row && self.style.palette != Palette::Digits || self.style.trim != Trim::Nothing {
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

    /// The fault in a line that is so nearly a row that skipping it as prose could lose cells.
    ///
    /// `width` is that of the nearest row, which `is_below_row` if it is the very line above.
    pub fn damage_in(
        &mut self,
        line: Line<'_>,
        width: usize,
        is_below_row: bool,
    ) -> Result<Option<Fault>, Cause> {
        self.role_of(line)?;
        let is_table = matches!(self.style.spacing, Spacing::Delimited(_));
        // A spreadsheet's errors, such as #N/A, start as comments do.
        let may_be_row =
            self.style.uses(|mark| mark == '#') || is_table && !line.text.contains(' ');
        let is_comment = is_comment(line) && !(may_be_row && line.is_comment());
        let is_heading = Heading::of(line.text).is_explicit() || numbers_columns(line.text);
        let is_framed = matches!(self.style.trim, Trim::Border | Trim::Frame(_))
            && self.cells.len() == width
            && distinct_letters(line.text) < 3;
        let is_damaged = !is_heading
            && (is_framed || !is_comment && self.is_nearly_row(line, width, is_below_row));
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
        if is_as_wide && style.uses(is_digit) && filled.iter().all(|&cell| is_digit(cell)) {
            return true;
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
        takes_place_of_row
            || is_half_marks && (marks >= 2 || is_as_wide || marks == 1 && is_below_row)
    }

    /// Blames the line that was looked at last.
    pub fn fault_in(&self, line: Line<'_>) -> Fault {
        let Style { live, dead, .. } = self.style;
        let row = if self.style.palette == Palette::Circuit {
            message!("a row of a WireWorld circuit, whose wire is {0}", live)
        } else if self.style.palette == Palette::Digits {
            message!("a row of cells, which are digits")
        } else if self.style.has_dead_mark() {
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

/// Whether a line counts on from 0 or 1, as the numbers above a table's columns do.
fn numbers_columns(line: &str) -> bool {
    let numbers = || line.split(|symbol| !is_digit(symbol)).filter(|number| !number.is_empty());
    // Above packed cells there is room only for each number's last digit.
    let is_packed = numbers().nth(1).is_none();
    let mut digits = numbers()
        .flat_map(|number| number.bytes().skip(if is_packed { 0 } else { number.len() - 1 }))
        .map(|digit| usize::from(digit - b'0'));
    let Some(first @ (0 | 1)) = digits.next() else { return false };
    let counted =
        digits.try_fold(1, |count, digit| (digit == (first + count) % 10).then_some(count + 1));
    counted >= Some(3)
}
