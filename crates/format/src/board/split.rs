//! Splits a line into cells, in each of the ways that rows are written.

use super::marks::{self, BLANK, HALF_BOX};
use crate::prelude::*;
use crate::read::terminal::FORM_FEED;
use crate::read::text::{is_space, words};
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::collections::HashMap;
use std::io::{Cursor, SeekFrom};

/// What parts the fields of a table. A tab may also be mere indentation, so it comes last.
pub const DELIMITERS: [u8; 4] = *b",;|\t";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    /// Each character is a cell.
    Packed,
    /// Each field of a table is.
    Delimited(u8),
    /// Each word is.
    Spaced,
}

/// A line with the spaces around it, which may be dead cells, but with no markup.
pub fn with_blanks<'a>(text: &'a str, line: Line<'_>) -> &'a str {
    let is_indented = text[line.start..line.offset].chars().all(is_space);
    let start = if is_indented { line.start } else { line.offset };
    let rest = &text[line.offset + line.text.len()..];
    let beyond = rest.trim_start_matches(|next| is_space(next) && !matches!(next, '\r' | '\n'));
    &text[start..text.len() - beyond.len()]
}

/// Whether the screen was cleared before a line.
pub fn starts_screen(text: &str, line: Line<'_>) -> bool {
    text[line.start..line.offset].contains(FORM_FEED)
}

/// Keeps its readers and buffers from line to line.
#[derive(Default)]
pub struct Splitter {
    tables: HashMap<u8, Reader<Cursor<Vec<u8>>>>,
    record: StringRecord,
}

impl Splitter {
    /// The fields of one line of a table, without their quotes.
    pub fn fields(&mut self, line: &str, delimiter: u8) -> Result<&StringRecord, Cause> {
        memory::check(line.len().saturating_mul(20))?;
        let table = self.tables.entry(delimiter).or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        line.as_bytes().clone_into(table.get_mut().get_mut());
        let outcome = (table.seek_raw(SeekFrom::Start(0), Position::new()))
            .and_then(|()| table.read_record(&mut self.record));
        if outcome.is_err() {
            self.record.clear();
        }
        Ok(&self.record)
    }

    /// Replaces `cells` with the marks in a line.
    pub fn split(
        &mut self,
        line: &str,
        spacing: Spacing,
        cells: &mut Vec<char>,
    ) -> Result<(), Cause> {
        cells.clear();
        cells.try_reserve(line.len() + 1)?;
        match spacing {
            Spacing::Packed => {
                let unindented = line.trim_start_matches(is_space);
                let indentation = seen(&line[..line.len() - unindented.len()]);
                cells.extend(indentation.map(|_| BLANK));
                for (index, part) in unindented.trim_end_matches('\t').split("[]").enumerate() {
                    if index > 0 {
                        cells.extend([HALF_BOX; 2]);
                    }
                    cells.extend(seen(part).map(marks::of_symbol));
                }
            }
            Spacing::Spaced => cells.extend(words(line).map(marks::of_word)),
            Spacing::Delimited(delimiter) => {
                let line = line.trim_start_matches([' ', '\u{feff}', FORM_FEED]);
                cells.extend(self.fields(line, delimiter)?.iter().map(marks::of_word));
            }
        }
        Ok(())
    }
}

fn seen(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !marks::is_zero_width(symbol))
}
