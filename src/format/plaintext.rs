//! Plaintext (`.cells`), and dblife, which is the same with counts and editor commands.

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::{Cause, Fault};
use super::lines::{Line, Lines};
use super::rows::for_each_row;
use super::text::{number, space_length, stray, words};
use super::warning::Concern;
use super::{Document, Reading, notes};
use crate::message::message;
use std::io::{self, Write};

pub fn is_live(symbol: &u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*')
}

pub fn is_cell(symbol: &u8) -> bool {
    *symbol == b'.' || is_live(symbol)
}

/// Whether a line is a row, or is so nearly one that skipping it as talk could lose cells.
pub fn resembles_row(line: &[u8], allows_counts: bool) -> bool {
    let (mut cells, mut others, mut kind) = (0, 0, None);
    for symbol in words(line).flatten() {
        if is_cell(symbol) {
            cells += 1;
        } else if !(allows_counts && symbol.is_ascii_digit()) {
            // The bytes of one character beyond ASCII count as one kind.
            if *kind.get_or_insert(symbol.min(&0x80)) != symbol.min(&0x80) {
                return false;
            }
            others += usize::from(!(0x80..0xc0).contains(symbol));
        }
    }
    cells > 0 && cells >= others
}

/// Whether a line moves dblife's cursor, like `1k28h@!`.
pub fn is_command(line: &[u8]) -> bool {
    let is_move = |byte: &u8| byte.is_ascii_digit() || b"hjkl".contains(byte);
    line.strip_suffix(b"@!").is_some_and(|moves| moves.iter().all(is_move))
}

/// Whether a line like `#.#` is a row with `#` for a live cell, and so no comment.
pub fn is_drawn_with_hashes(line: &[u8]) -> bool {
    line.starts_with(b"#") && line.contains(&b'.') && line.iter().all(|byte| b"#.".contains(byte))
}

/// Reads the pattern whose first row is on the line that begins at `start`.
pub fn read(text: &[u8], start: usize) -> Result<Reading, Fault> {
    let mut draft = Draft::default();
    let mut allows_counts = false;
    for line in Lines::new(&text[..start]).filter(|line| line.is_comment()) {
        allows_counts |= line.text[0] == b'!';
        draft.notes.add(line.text);
    }
    let is_row = |line: &[u8]| resembles_row(line, allows_counts) && line.iter().any(is_live);
    let mut lines = Lines::starting_at(text, start);
    let margin = margin_of_spaces(text, lines.clone().filter(|line| is_row(line.text)));
    draft.warn(margin.map(|_| Concern::SpacesAsCells));
    let mut canvas = Canvas::new(2);
    while let Some(line) = lines.next() {
        if line.is_comment() && !is_drawn_with_hashes(line.text) {
            draft.notes.add(line.text);
        } else if !is_command(line.text) {
            if !resembles_row(line.text, allows_counts) && lines.is_afterword(line, is_row) {
                break;
            }
            let x = margin.map(|margin| indentation(text, line).saturating_sub(margin));
            read_row(line.text, x, allows_counts, &mut canvas).map_err(|c| c.at(line.offset))?;
        }
        if line.fenced {
            draft.warn(lines.close(is_row));
            break;
        }
    }
    draft.finish(&canvas.finish()?)
}

/// The indentation that all rows share, if they are drawn with spaces in place of dots.
fn margin_of_spaces<'a>(text: &[u8], rows: impl Iterator<Item = Line<'a>>) -> Option<u64> {
    let (mut least, mut most, mut has_gaps) = (u64::MAX, 0, false);
    for row in rows {
        if row.text.contains(&b'.') {
            return None;
        }
        let indentation = indentation(text, row);
        (least, most) = (least.min(indentation), most.max(indentation));
        has_gaps |= words(row.text).nth(1).is_some();
    }
    (has_gaps || least < most).then_some(least)
}

fn indentation(text: &[u8], line: Line<'_>) -> u64 {
    let before = &text[line.start..line.offset];
    before.iter().filter(|byte| matches!(byte, b' ' | b'\t' | 0xa0)).count() as u64
}

/// `indentation` is given if spaces are dead cells.
fn read_row(
    mut row: &[u8],
    indentation: Option<u64>,
    allows_counts: bool,
    canvas: &mut Canvas,
) -> Result<(), Cause> {
    let mut x = indentation.unwrap_or(0);
    // Some dblife files end with a lone zero.
    if allows_counts && row == b"0" {
        row = b"";
    }
    while !row.is_empty() {
        let digits = row.iter().take_while(|byte| allows_counts && byte.is_ascii_digit()).count();
        let (count, rest) = row.split_at(digits);
        let (cells, length) = match rest {
            [symbol, ..] if is_cell(symbol) && digits == 0 => {
                let repeats = rest.iter().take_while(|&next| next == symbol).count();
                (repeats as u64, repeats)
            }
            [symbol, ..] if is_cell(symbol) && count[0] != b'0' => {
                (number(count).ok_or(Cause::TooFar)?, 1)
            }
            _ if digits == 0 && indentation.is_some() && space_length(rest) > 0 => {
                (1, space_length(rest))
            }
            _ => return Err(stray(row, message!("a row of cells, which are . and O"))),
        };
        x = canvas.add_run(x, cells, is_live(&rest[0]).into())?;
        row = &rest[length..];
    }
    canvas.move_down(1)
}

pub fn write(document: &Document, output: &mut dyn Write) -> io::Result<()> {
    // A first line that starts with `!` is how programs know the format.
    if [&document.name, &document.author, &document.comments].iter().all(|text| text.is_empty()) {
        writeln!(output, "!")?;
    }
    notes::write(document, &notes::PLAINTEXT_TAGS, output)?;
    let pattern = &document.world.pattern;
    let Some(bounds) = pattern.bounds() else { return writeln!(output, ".") };
    let mut next_y = bounds.y;
    let mut line = Vec::new();
    for_each_row(pattern, &mut |row| {
        (next_y..row.y).try_for_each(|_| output.write_all(b".\n"))?;
        next_y = row.y + 1;
        line.clear();
        row.for_each_run(bounds.x, |length, state| {
            line.resize(line.len() + length as usize, if state == 0 { b'.' } else { b'O' });
        });
        line.push(b'\n');
        output.write_all(&line)
    })
}
