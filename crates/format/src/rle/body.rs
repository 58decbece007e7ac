//! Reads the runs of an RLE body.
//!
//! In a soup, whether the next byte is a digit, a dead run or a live one cannot be predicted. So
//! the inner loops treat all three alike, by arithmetic from a table, and branch only when a word
//! of 64 cells is full or a rarer symbol turns up.

use crate::prelude::*;
use crate::read::canvas::MAX_EXTENT;
use crate::read::lines::{indented_from, line_length, starts_with_closing};
use crate::read::text::{is_space, stray, trim_start};
use std::array;

pub struct Body {
    pub pattern: Pattern,
    /// Whether it ended with `!`.
    pub is_closed: bool,
    pub end: usize,
    has_comments: bool,
}

pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Body, Fault> {
    let is_begun = draft.rows_above.is_some();
    let canvas = draft.rows_above.take().unwrap_or_else(|| draft.canvas());
    let body = match RunReader::new(text, start, false, canvas, draft).read() {
        // B and O are states 2 and 15, unless the rule lacks those.
        Err(Fault { cause: Cause::State(..), .. })
            if !is_begun && may_be_in_capitals(&text[start..]) =>
        {
            RunReader::new(text, start, true, draft.canvas(), draft).read()?
        }
        outcome => outcome?,
    };
    if body.has_comments {
        for line in Lines::starting_at(&text[..body.end], start) {
            if line.text.starts_with('#') {
                draft.notes.add(line)?;
            }
        }
    }
    Ok(body)
}

/// Adds whole rows to a canvas, from a text that holds nothing else.
pub fn read_rows(text: &str, canvas: Canvas, draft: &mut Draft) -> Result<Canvas, Cause> {
    let mut reader = RunReader::new(text, 0, false, canvas, draft);
    reader.read_runs()?;
    Ok(reader.canvas)
}

/// Whether a body may be `b` and `o` in capitals: it has an `o`, and neither `.` nor `A`.
fn may_be_in_capitals(body: &str) -> bool {
    let holds = |symbols: [char; 2]| {
        let lines = body.split(['\r', '\n']).filter(|line| !trim_start(line).starts_with('#'));
        let mut cells = lines.flat_map(str::chars).take_while(|&symbol| symbol != '!');
        cells.any(|symbol| symbols.contains(&symbol))
    };
    holds(['O', 'o']) && !holds(['.', 'A'])
}

/// What one byte does in the inner loop.
#[derive(Clone, Copy)]
struct Action {
    /// The count becomes `count * scale + digit`.
    scale: u64,
    digit: u64,
    /// All ones if the byte ends a run.
    run_mask: u64,
    /// All ones if that run is alive.
    live_mask: u64,
    /// 64 if the inner loop cannot handle the byte, which then looks like a full word.
    stop: u64,
}

impl Action {
    fn of(byte: u8, ignores_case: bool) -> Self {
        let nothing = Self { scale: 1, digit: 0, run_mask: 0, live_mask: 0, stop: 0 };
        let run = |live_mask| Self { scale: 0, run_mask: u64::MAX, live_mask, ..nothing };
        match if ignores_case { byte.to_ascii_lowercase() } else { byte } {
            b'0'..=b'9' => Self { scale: 10, digit: u64::from(byte - b'0'), ..nothing },
            b'b' | b'.' => run(0),
            b'o' | b'A' | b'*' => run(u64::MAX),
            b' ' | b'\r' | b'\n' => nothing,
            _ => Self { stop: 64, ..nothing },
        }
    }
}

/// What a byte adds to a row, by that byte and the one before: the cells, shifted up 7 bits, and
/// their number. That is 64 for anything but a short run, its count, or a line break between runs.
static SHORT_RUNS: [u16; 1 << 16] = {
    let mut runs = [64; 1 << 16];
    let mut index = 0;
    while index < runs.len() {
        let [before, byte] = (index as u16).to_le_bytes();
        let length = if before.is_ascii_digit() { (before - b'0') as u16 } else { 1 };
        runs[index] = match byte {
            b'b' => length,
            b'o' => ((1 << length) - 1) << 7 | length,
            b'1'..=b'9' | b'\r' | b'\n' if !before.is_ascii_digit() => 0,
            _ => 64,
        };
        index += 1;
    }
    runs
};

struct RunReader<'a> {
    text: &'a str,
    at: usize,
    ignores_case: bool,
    actions: [Action; 256],
    draft: &'a mut Draft,
    canvas: Canvas,
    x: u64,
    /// The digits read since the last run.
    count: u64,
    has_comments: bool,
}

impl<'a> RunReader<'a> {
    fn new(
        text: &'a str,
        at: usize,
        ignores_case: bool,
        canvas: Canvas,
        draft: &'a mut Draft,
    ) -> Self {
        let actions = array::from_fn(|byte| Action::of(byte as u8, ignores_case));
        Self { text, at, ignores_case, actions, draft, canvas, x: 0, count: 0, has_comments: false }
    }

    fn read(mut self) -> Result<Body, Fault> {
        let is_closed = self.read_runs().map_err(|cause| cause.at(self.at))?;
        let pattern = self.canvas.finish()?;
        Ok(Body { pattern, is_closed, end: self.at, has_comments: self.has_comments })
    }

    /// Tells whether the runs ended with `!`.
    fn read_runs(&mut self) -> Result<bool, Cause> {
        let has_two_states = self.draft.rule.states() == 2;
        loop {
            if has_two_states && self.count == 0 {
                self.read_short_runs()?;
            }
            self.read_within_word()?;
            let rest = &self.text[self.at..];
            self.at += match rest.as_bytes() {
                _ if self.count > MAX_EXTENT => return Err(Cause::TooFar),
                [] => return Ok(false),
                [b'!', ..] => {
                    self.at += 1;
                    return Ok(true);
                }
                [b'[' | b'`' | b'~', ..] if starts_with_closing(rest) => return Ok(false),
                _ => self.read_item(rest)?,
            };
        }
    }

    /// Reads eight bytes at a time, for as long as they are runs of fewer than ten cells.
    fn read_short_runs(&mut self) -> Result<(), Cause> {
        let bytes = self.text.as_bytes();
        let (mut at, mut x, mut word) = (self.at, self.x, 0);
        let Some(mut before) = at.checked_sub(1).and_then(|at| bytes.get(at..)) else {
            return Ok(());
        };
        if before[0].is_ascii_digit() {
            return Ok(());
        }
        while let Some(group) = before.first_chunk::<9>() {
            let (mut cells, mut length) = (0u64, 0);
            for pair in group.windows(2) {
                let run = SHORT_RUNS[usize::from(u16::from_le_bytes([pair[0], pair[1]]))];
                cells |= u64::from(run >> 7).wrapping_shl(length);
                length += u32::from(run & 127);
            }
            if length >= 64 {
                break;
            }
            let filled = (x % 64) as u32;
            word |= cells << filled;
            if filled + length >= 64 {
                self.canvas.add_word(x / 64, word)?;
                word = cells >> (64 - filled);
            }
            x += u64::from(length);
            at += 8;
            before = &before[8..];
        }
        // A count that ended the last group has not met its symbol yet.
        self.at = at - usize::from(before[0].is_ascii_digit());
        self.x = x;
        self.canvas.add_word(x / 64, word)
    }

    fn read_within_word(&mut self) -> Result<(), Cause> {
        let mut count = self.count;
        let mut filled = self.x % 64;
        let mut cells = 0u64;
        let stops = |&byte: &u8| {
            let action = &self.actions[usize::from(byte)];
            let run = count.max(1) & action.run_mask;
            if (filled + run) | action.stop >= 64 || count > MAX_EXTENT {
                return true;
            }
            cells |= (((1 << run) - 1) & action.live_mask) << filled;
            filled += run;
            count = count * action.scale + action.digit;
            false
        };
        // Every byte beyond ASCII stops it, so it never stops inside a character.
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(stops).unwrap_or(rest.len());
        self.count = count;
        self.x = self.x & !63 | filled;
        self.canvas.add_word(self.x / 64, cells)
    }

    /// Reads what the inner loop stopped at, and gives its length.
    fn read_item(&mut self, item: &str) -> Result<usize, Cause> {
        let first = item.as_bytes()[0];
        let action = self.actions[usize::from(first)];
        let symbol = if self.ignores_case { first.to_ascii_lowercase() } else { first };
        let letter_value = |letter: u8| u64::from(letter - b'A' + 1);
        let (state, length) = match symbol {
            _ if action.run_mask != 0 => (action.live_mask & 1, 1),
            b'$' => {
                self.canvas.move_down(std::mem::take(&mut self.count).max(1))?;
                self.x = 0;
                return Ok(1);
            }
            b'B'..=b'X' => (letter_value(symbol), 1),
            b'p'..=b'z' => match trim_start(&item[1..]).as_bytes() {
                [letter @ b'A'..=b'X', rest @ ..] if !self.ignores_case && symbol != b'z' => {
                    (24 * u64::from(symbol - b'o') + letter_value(*letter), item.len() - rest.len())
                }
                _ => {
                    self.draft.warn(message!("letters from p to z were read as live cells"));
                    (1, 1)
                }
            },
            b'#' if indented_from(self.text, self.at).is_some() => {
                self.has_comments = true;
                return Ok(line_length(item));
            }
            _ => {
                return match item.chars().next() {
                    Some(space) if is_space(space) => Ok(space.len_utf8()),
                    _ => Err(stray(item, message!("the cells of an RLE pattern"))),
                };
            }
        };
        let state = self.draft.checked_state(state)?;
        self.x = self.canvas.add_run(self.x, std::mem::take(&mut self.count).max(1), state)?;
        Ok(length)
    }
}
