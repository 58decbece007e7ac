//! Plaintext (`.cells`), and dblife, which is the same with counts and editor commands.

use crate::prelude::*;
use crate::read::stated_rule;
use crate::read::text::{is_digit, is_space, stray, symbols, words};
use crate::write::rows::for_each_row;
use crate::{Document, notes};
use std::io::{self, Write};

pub fn is_live(symbol: char) -> bool {
    matches!(symbol, 'O' | 'o' | '*')
}

pub fn is_cell(symbol: char) -> bool {
    symbol == '.' || is_live(symbol)
}

/// Whether a line is a row, or is so nearly one that skipping it as talk could lose cells.
///
/// Nearly means that at least half of it is cells, and all the rest is one other symbol.
pub fn resembles_row(line: &str, allows_counts: bool) -> bool {
    let mut cells = 0;
    let mut others = 0;
    let mut other_symbol = None;
    for symbol in symbols(line) {
        if is_cell(symbol) {
            cells += 1;
        } else if !(allows_counts && is_digit(symbol)) {
            // All the characters beyond ASCII count as one symbol.
            let symbol = symbol.min('\u{80}');
            if *other_symbol.get_or_insert(symbol) != symbol {
                return false;
            }
            others += 1;
        }
    }
    cells > 0 && cells >= others
}

/// Whether a line moves dblife's cursor, like `1k28h@!`.
pub fn is_command(line: &str) -> bool {
    let is_move = |symbol| is_digit(symbol) || "hjkl".contains(symbol);
    line.strip_suffix("@!").is_some_and(|moves| moves.chars().all(is_move))
}

/// Whether a line like `#.#` is a row with `#` for a live cell, and so no comment.
pub fn is_drawn_with_hashes(line: &str) -> bool {
    line.starts_with('#') && line.contains('.') && line.chars().all(|symbol| "#.".contains(symbol))
}

/// Reads the pattern whose first row is on the line that begins at `start`.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    draft.has_one_mark = true;
    let above = &text[..start];
    for line in Lines::new(above).filter(Line::is_comment) {
        read_comment(line, draft)?;
    }
    draft.notes.set_home(start, &notes::PLAINTEXT_TAGS);
    let allows_counts = Lines::new(above).has_ahead(|line| line.starts_with('!'));
    let is_row = |line: &str| resembles_row(line, allows_counts) && line.contains(is_live);
    let mut lines = Lines::starting_at(text, start);
    let margin = margin_of_spaces(text, lines.clone().filter(|line| is_row(line.text)));
    if margin.is_some() {
        draft.warn(message!("spaces were read as dead cells"));
    }
    let mut canvas = draft.canvas();
    let mut extent = Extent::default();
    while let Some(line) = lines.next() {
        if line.is_comment() && !is_drawn_with_hashes(line.text) {
            read_comment(line, draft)?;
        } else if !is_command(line.text) {
            if !resembles_row(line.text, allows_counts) && lines.is_afterword(line, is_row) {
                for line in Lines::starting_at(text, line.start).within_block() {
                    if !stated_rule::take(line, draft)? && line.text.starts_with('!') {
                        draft.notes.add(line)?;
                    }
                }
                break;
            }
            let x = margin.map(|margin| indentation(text, line).saturating_sub(margin));
            let width = read_row(line.text, x, allows_counts, &mut canvas)
                .map_err(|cause| cause.at(line.offset))?;
            extent.add_row(width);
            draft.mark_used(line.range())?;
        }
        if line.fenced {
            draft.warn_of_more(&lines, is_row);
            break;
        }
    }
    let pattern = canvas.finish()?;
    draft.frame = extent.board_around(&pattern);
    Ok(pattern)
}

fn read_comment(line: Line<'_>, draft: &mut Draft) -> Result<(), Fault> {
    if !stated_rule::take(line, draft)? {
        draft.notes.add(line)?;
    }
    Ok(())
}

/// How far the rows reach.
#[derive(Default)]
struct Extent {
    lines: i64,
    /// Empty lines at the end are no rows.
    height: i64,
    width: Option<u64>,
    is_ragged: bool,
}

impl Extent {
    fn add_row(&mut self, width: u64) {
        self.lines += 1;
        if width > 0 {
            // An empty line above a row stands for a row whose dead cells were left out.
            self.is_ragged |= self.lines > self.height + 1;
            self.height = self.lines;
            self.is_ragged |= *self.width.get_or_insert(width) != width;
        }
    }

    /// The rectangle of the rows, if it has a dead margin. Published patterns are cropped tightly.
    ///
    /// One row alone is no evidence of a rectangle.
    fn board_around(&self, pattern: &Pattern) -> Option<Rect> {
        let frame = Rect::new(0, 0, self.width? as i64, self.height);
        (!self.is_ragged && self.height > 1 && pattern.bounds() != Some(frame)).then_some(frame)
    }
}

/// The indentation that all rows share, if they are drawn with spaces in place of dots.
fn margin_of_spaces<'a>(text: &str, rows: impl Iterator<Item = Line<'a>>) -> Option<u64> {
    let mut least = u64::MAX;
    let mut most = 0;
    let mut has_gaps = false;
    for row in rows {
        if row.text.contains('.') {
            return None;
        }
        let indentation = indentation(text, row);
        least = least.min(indentation);
        most = most.max(indentation);
        has_gaps |= words(row.text).nth(1).is_some();
    }
    (has_gaps || least < most).then_some(least)
}

fn indentation(text: &str, line: Line<'_>) -> u64 {
    text[line.start..line.offset].matches([' ', '\t', '\u{a0}']).count() as u64
}

/// Gives the row's width. `indentation` is given if spaces are dead cells.
fn read_row(
    mut row: &str,
    indentation: Option<u64>,
    allows_counts: bool,
    canvas: &mut Canvas,
) -> Result<u64, Cause> {
    let mut x = indentation.unwrap_or(0);
    // Some dblife files end with a lone zero.
    if allows_counts && row == "0" {
        row = "";
    }
    while !row.is_empty() {
        let uncounted = if allows_counts { row.trim_start_matches(is_digit) } else { row };
        let count = &row[..row.len() - uncounted.len()];
        let (symbol, cells, rest) = match uncounted.chars().next() {
            Some(symbol) if is_cell(symbol) && count.is_empty() => {
                let repeats = row.bytes().take_while(|&next| char::from(next) == symbol).count();
                (symbol, repeats as u64, &row[repeats..])
            }
            Some(symbol) if is_cell(symbol) && !count.starts_with('0') => {
                (symbol, count.parse().map_err(|_| Cause::TooFar)?, &uncounted[1..])
            }
            Some(space) if is_space(space) && count.is_empty() && indentation.is_some() => {
                (space, 1, &row[space.len_utf8()..])
            }
            _ => return Err(stray(row, message!("a row of cells, which are . and O"))),
        };
        x = canvas.add_run(x, cells, is_live(symbol).into())?;
        row = rest;
    }
    canvas.move_down(1)?;
    Ok(x)
}

pub fn write(document: &Document, output: &mut dyn Write) -> io::Result<()> {
    // A first line that starts with `!` is how programs know the format.
    if !document.has_notes() {
        writeln!(output, "!")?;
    }
    notes::write(document, &notes::PLAINTEXT_TAGS, output)?;
    let pattern = document.world.pattern();
    let Some(bounds) = pattern.bounds() else { return writeln!(output, ".") };
    let mut next_y = bounds.y;
    let mut line = Vec::new();
    line.try_reserve_exact(bounds.width as usize + 1).map_err(Cause::from)?;
    for_each_row(pattern, &mut |row| {
        for _ in next_y..row.y {
            output.write_all(b".\n")?;
        }
        next_y = row.y + 1;
        line.clear();
        row.for_each_run(bounds.x, |length, state| {
            line.resize(line.len() + length as usize, if state == 0 { b'.' } else { b'O' });
            Ok(())
        })?;
        line.push(b'\n');
        output.write_all(&line)
    })
}
