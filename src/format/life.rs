//! Life 1.05, which places blocks of rows, and Life 1.06, which lists cells.

use super::canvas::Canvas;
use super::draft::{Draft, position};
use super::error::{Cause, Fault};
use super::limits::MAX_LISTED_CELLS;
use super::lines::Lines;
use super::plaintext::{is_cell, is_live, resembles_row};
use super::rows::for_each_row;
use super::text::{after, after_word, integer_pair, stray, trim_start, unexpected};
use super::{Document, Reading, notes};
use crate::geometry::Point;
use crate::message::message;
use crate::pattern::Pattern;
use std::io::{self, Write};

/// Reads either version, from the line that begins at `start`.
pub fn read(text: &[u8], start: usize) -> Result<Reading, Fault> {
    let mut reader = Reader::default();
    let is_data = |line: &[u8]| {
        integer_pair(line).is_some() || resembles_row(line, false) && line.iter().any(is_live)
    };
    let mut lines = Lines::starting_at(text, start);
    while let Some(line) = lines.next() {
        let outcome = match line.text {
            [] => Ok(()),
            _ if line.is_comment() => reader.read_comment(line.text),
            _ if lines.is_afterword(line, is_data) && !reader.cells.is_empty() => break,
            _ => reader.read_cells(line.text),
        };
        outcome.map_err(|cause| cause.at(line.offset))?;
        if line.fenced && !reader.cells.is_empty() {
            reader.draft.warn(lines.close(is_data));
            break;
        }
    }
    reader.draft.states_position = true;
    reader.draft.finish(&pattern_of(reader.cells)?)
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    cells: Vec<Point>,
    /// Where the next row of a block starts.
    row_start: Point,
    lists_cells: bool,
}

impl Reader {
    fn read_comment(&mut self, line: &[u8]) -> Result<(), Cause> {
        if let Some(corner) = block_corner(line) {
            self.row_start = match integer_pair(corner) {
                Some(pair) => position(pair)?,
                None if trim_start(corner).is_empty() => Point::default(),
                None => return Err(unexpected(line, message!("a position like #P -3 5"))),
            };
        } else if let Some(rule) = after_word(line, "#R") {
            self.draft.set_rule(rule)?;
        } else if after(line, "#N").is_some_and(|rest| trim_start(rest).is_empty()) {
            self.draft.set_rule(b"Life")?;
        } else if version(line).is_none() {
            self.draft.notes.add(line);
        }
        Ok(())
    }

    fn read_cells(&mut self, line: &[u8]) -> Result<(), Cause> {
        if let Some(pair) = integer_pair(line) {
            self.lists_cells = true;
            return self.add(position(pair)?);
        }
        if self.lists_cells || !is_cell(&line[0]) {
            return Err(unexpected(line, message!("a cell like -3 5, or a row of . and *")));
        }
        for (x, symbol) in line.iter().enumerate() {
            if is_live(symbol) {
                self.add(self.row_start + Point::new(x as i64, 0))?;
            } else if !is_cell(symbol) {
                return Err(stray(&line[x..], message!("a row of cells, which are . and *")));
            }
        }
        self.row_start.y += 1;
        Ok(())
    }

    fn add(&mut self, cell: Point) -> Result<(), Cause> {
        self.cells.push(cell);
        if self.cells.len() > MAX_LISTED_CELLS { Err(Cause::TooManyCells) } else { Ok(()) }
    }
}

/// What follows the `#P` that starts a block.
pub fn block_corner(line: &[u8]) -> Option<&[u8]> {
    after(line, "#P").filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
}

/// The version in a line like `#Life 1.05`, which may be empty.
pub fn version(line: &[u8]) -> Option<&[u8]> {
    let version = trim_start(after(line, "#Life")?);
    version.first().is_none_or(u8::is_ascii_digit).then_some(version)
}

fn pattern_of(mut cells: Vec<Point>) -> Result<Pattern, Cause> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    let Some(left) = cells.iter().map(|cell| cell.x).min() else { return Ok(Pattern::default()) };
    let corner = Point::new(left, cells[0].y);
    let mut canvas = Canvas::new(2);
    let mut y = corner.y;
    for cell in cells {
        canvas.move_down((cell.y - y) as u64)?;
        canvas.add_run((cell.x - left) as u64, 1, 1)?;
        y = cell.y;
    }
    Ok(canvas.finish()?.translated(corner))
}

/// Writes Life 1.06.
pub fn write(document: &Document, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "#Life 1.06")?;
    notes::write(document, &notes::LIFE_TAGS, output)?;
    let pattern = &document.world.pattern;
    let left = pattern.frame().x;
    let mut runs = Vec::new();
    for_each_row(pattern, &mut |row| {
        let mut x = left;
        row.for_each_run(left, |length, state| {
            let start = x;
            x += length as i64;
            runs.extend((state != 0).then_some(start..x));
        });
        runs.drain(..).flatten().try_for_each(|x| writeln!(output, "{x} {}", row.y))
    })
}
