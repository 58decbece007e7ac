//! Life 1.05, which places blocks of rows, and Life 1.06, which lists cells.
//!
//! Earlier versions and Xlife's files do one or the other, so one reader takes them all.

use crate::plaintext::{is_cell, is_live, resembles_row};
use crate::prelude::*;
use crate::read::draft::position;
use crate::read::limits::MAX_LISTED_CELLS;
use crate::read::text::{
    after, after_word, integer_pair, is_digit, is_integer, stray, trim_start, unexpected, words,
};
use crate::write::rows::for_each_row;
use crate::{Document, notes};
use std::io::{self, Write};

/// A header may also give none.
pub const VERSIONS: [&str; 8] = ["", "1.01", "1.02", "1.03", "1.04", "1.05", "1.05b", "1.06"];

/// Reads any version, from the line that begins at `start`.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    draft.states_position = true;
    draft.notes.add_above(&text[..start])?;
    draft.notes.set_home(start, &notes::LIFE_TAGS);
    let mut reader =
        CellReader { draft, cells: Vec::new(), row_start: Point::default(), lists_cells: false };
    let mut lines = Lines::starting_at(text, start);
    while let Some(line) = lines.next() {
        let at_line = |cause: Cause| cause.at(line.offset);
        if let Some(version) = version(line.text) {
            if !reader.cells.is_empty() {
                reader.draft.warn_of_second_pattern();
                break;
            }
            reader.draft.notes.set_home(lines.offset(), &notes::LIFE_TAGS);
            if words(version).nth(1).is_some() {
                continue;
            }
        } else if line.is_comment() {
            reader.read_comment(line).map_err(at_line)?;
        } else if !reader.cells.is_empty() && lines.is_afterword(line, is_data) {
            reader.draft.notes.add_below(Lines::starting_at(text, line.start))?;
            break;
        } else if !line.text.is_empty() {
            reader.read_cells(line.text).map_err(at_line)?;
        }
        reader.draft.mark_used(line.range())?;
        if line.fenced && !reader.cells.is_empty() {
            reader.draft.warn_of_more(&lines, is_data);
            break;
        }
    }
    Ok(pattern_of(reader.cells, reader.draft.canvas())?)
}

fn is_data(line: &str) -> bool {
    integer_pair(line).is_some() || resembles_row(line, false) && line.contains(is_live)
}

struct CellReader<'a> {
    draft: &'a mut Draft,
    cells: Vec<Point>,
    /// Where the next row of a block starts, or what the cells of a list are measured from.
    row_start: Point,
    lists_cells: bool,
}

impl CellReader<'_> {
    fn read_comment(&mut self, line: Line<'_>) -> Result<(), Cause> {
        if let Some(corner) = block_corner(line.text).or(list_origin(line.text)) {
            self.lists_cells = false;
            self.row_start = match integer_pair(corner) {
                Some(pair) => position(pair)?,
                None if trim_start(corner).is_empty() => Point::default(),
                None => return Err(unexpected(line.text, message!("a position like #P -3 5"))),
            };
            Ok(())
        } else if is_include(line.text) {
            Err(message!("Xlife's #I, which includes another pattern, is not supported").into())
        } else if let Some(rule) = after_word(line.text, "#R") {
            self.draft.set_rule(rule)
        } else if after(line.text, "#N").is_some_and(|rest| trim_start(rest).is_empty()) {
            self.draft.set_rule("Life")
        } else {
            self.draft.notes.add(line)
        }
    }

    fn read_cells(&mut self, line: &str) -> Result<(), Cause> {
        if let Some(pair) = integer_pair(line) {
            self.lists_cells = true;
            return self.add(self.row_start + position(pair)?);
        }
        if self.lists_cells || !line.starts_with(is_cell) {
            return Err(unexpected(line, message!("a cell like -3 5, or a row of . and *")));
        }
        for (x, symbol) in line.char_indices() {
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
        if self.cells.len() == MAX_LISTED_CELLS {
            return Err(Cause::TooManyCells);
        }
        memory::push(&mut self.cells, cell)
    }
}

/// What follows the `#P` that starts a block.
pub fn block_corner(line: &str) -> Option<&str> {
    after(line, "#P").filter(|rest| !rest.starts_with(|next: char| next.is_ascii_alphabetic()))
}

/// What follows the `#A` or `#R` that starts one of Xlife's lists: nothing, or an offset.
pub fn list_origin(line: &str) -> Option<&str> {
    let origin = after_word(line, "#R").or(after_word(line, "#A"))?;
    (trim_start(origin).is_empty() || integer_pair(origin).is_some()).then_some(origin)
}

/// Whether a line is like `#I gun 10 -4`: a name, and then only numbers.
fn is_include(line: &str) -> bool {
    let mut fields = words(after_word(line, "#I").unwrap_or_default());
    fields.next().is_some() && fields.all(is_integer)
}

/// The version in a line like `#Life 1.05`, which may be empty.
pub fn version(line: &str) -> Option<&str> {
    let version = trim_start(after(line, "#Life")?);
    (version.is_empty() || version.starts_with(is_digit)).then_some(version)
}

/// Paints living cells that come in any order.
pub fn pattern_of(mut cells: Vec<Point>, mut canvas: Canvas) -> Result<Pattern, Cause> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    let Some(left) = cells.iter().map(|cell| cell.x).min() else { return Ok(Pattern::default()) };
    let corner = Point::new(left, cells[0].y);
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
    let pattern = document.world.pattern();
    let left = pattern.frame().x;
    for_each_row(pattern, &mut |row| {
        let mut end = left;
        row.for_each_run(left, |length, state| {
            let start = end;
            end += length as i64;
            if state != 0 {
                for x in start..end {
                    writeln!(output, "{x} {}", row.y)?;
                }
            }
            Ok(())
        })
    })
}
