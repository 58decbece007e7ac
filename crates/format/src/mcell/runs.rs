//! The cells of an MCell file: RLE over many `#L` lines, with `a` to `j` before the higher states.

use super::cells_in;
use crate::prelude::*;
use crate::read::canvas::MAX_EXTENT;
use crate::read::text::{is_digit, is_space, stray, unexpected};

pub enum Run {
    Cells { count: u64, state: u8 },
    Rows(u64),
}

/// What has been read of a run. A line may end in the middle of one.
#[derive(Default)]
struct Unfinished {
    count: u64,
    /// What a prefix adds to the state.
    page: u16,
}

pub fn for_each<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    mut visit: impl FnMut(Run) -> Result<(), Cause>,
) -> Result<(), Fault> {
    let mut unfinished = Unfinished::default();
    let mut last_offset = 0;
    for line in lines {
        let outcome = match cells_in(line.text) {
            Some(cells) => {
                last_offset = line.offset;
                unfinished.read_on(cells, &mut visit)
            }
            // Mail breaks long lines, and skipping the second half would lose cells.
            None if resembles_cells(line.text) => {
                Err(unexpected(line.text, message!("#L before a line of cells")))
            }
            None => Ok(()),
        };
        outcome.map_err(|cause| cause.at(line.offset))?;
    }
    if unfinished.count > 0 || unfinished.page > 0 {
        let cause = message!("the cells end in the middle of a run, so the file is cut short");
        return Err(Cause::Malformed(cause).at(last_offset));
    }
    Ok(())
}

/// Whether a line is nothing but runs, and no mere word such as "Each" or "END".
fn resembles_cells(line: &str) -> bool {
    let is_mark = |symbol: char| is_digit(symbol) || symbol == '.' || symbol == '$';
    let is_letter = |symbol: char| matches!(symbol, 'A'..='X' | 'a'..='j');
    let is_word = line.len() > 1 && !line.trim_end_matches('.').contains(is_mark);
    line.contains(|symbol: char| symbol.is_ascii_uppercase())
        && line.chars().all(|symbol| is_mark(symbol) || is_letter(symbol))
        && !is_word
}

impl Unfinished {
    fn read_on(
        &mut self,
        cells: &str,
        visit: &mut impl FnMut(Run) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        for (at, symbol) in cells.char_indices().filter(|&(_, symbol)| !is_space(symbol)) {
            let count = self.count.max(1);
            let run = match (symbol, self.page) {
                ('A'..='X', page) => {
                    let state = u64::from(page) + u64::from(symbol) - u64::from('A') + 1;
                    let state = state.try_into().map_err(|_| Cause::State(state, 255))?;
                    Run::Cells { count, state }
                }
                ('.', 0) => Run::Cells { count, state: 0 },
                ('$', 0) => Run::Rows(count),
                ('0'..='9', 0) => {
                    self.count = 10 * self.count + u64::from(symbol) - u64::from('0');
                    if self.count > MAX_EXTENT {
                        return Err(Cause::TooFar);
                    }
                    continue;
                }
                ('a'..='j', 0) => {
                    self.page = 24 * (symbol as u16 - u16::from(b'a') + 1);
                    continue;
                }
                // People who know RLE add its closing mark.
                ('!', 0) => continue,
                _ => return Err(stray(&cells[at..], message!("the cells of an MCell pattern"))),
            };
            *self = Self::default();
            visit(run)?;
        }
        Ok(())
    }
}
