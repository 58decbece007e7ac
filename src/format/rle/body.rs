//! Reads the runs of an RLE body.
//!
//! In a soup, whether the next byte is a digit, a dead run or a live one cannot be predicted. So
//! the inner loop treats all three alike, by arithmetic from a table, and branches only when a word
//! of 64 cells is full or a rarer symbol turns up.

use crate::format::canvas::{Canvas, MAX_EXTENT};
use crate::format::draft::Draft;
use crate::format::error::{Cause, Fault};
use crate::format::lines::{line_length, starts_with_closing};
use crate::format::text::{space_length, stray, trim_start};
use crate::format::warning::Concern;
use crate::message::message;
use crate::pattern::Pattern;
use std::array;

pub struct Body {
    pub pattern: Pattern,
    /// Whether it ended with `!`.
    pub is_closed: bool,
    pub end: usize,
}

pub fn read(text: &[u8], start: usize, draft: &mut Draft) -> Result<Body, Fault> {
    let body = &text[start..];
    // B and O are states 2 and 15, unless the rule lacks those and this is `b` and `o` in capitals.
    let holds = |symbols: &[u8]| {
        let lines = body.split(|byte| b"\r\n".contains(byte));
        let cells = lines.filter(|line| !trim_start(line).starts_with(b"#")).flatten();
        cells.take_while(|&&byte| byte != b'!').any(|byte| symbols.contains(byte))
    };
    let outcome = Reader::new(text, start, false, draft).read();
    let lacks_state = matches!(outcome, Err(Fault { cause: Cause::State { .. }, .. }));
    if lacks_state && holds(b"Oo") && !holds(b".A") {
        return Reader::new(text, start, true, draft).read();
    }
    outcome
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

struct Reader<'a> {
    text: &'a [u8],
    at: usize,
    ignores_case: bool,
    actions: [Action; 256],
    draft: &'a mut Draft,
    canvas: Canvas,
    x: u64,
    /// The digits read since the last run.
    count: u64,
}

impl<'a> Reader<'a> {
    fn new(text: &'a [u8], at: usize, ignores_case: bool, draft: &'a mut Draft) -> Self {
        let actions = array::from_fn(|byte| Action::of(byte as u8, ignores_case));
        let canvas = Canvas::new(draft.rule.states());
        Self { text, at, ignores_case, actions, draft, canvas, x: 0, count: 0 }
    }

    fn read(mut self) -> Result<Body, Fault> {
        let is_closed = self.read_runs().map_err(|cause| cause.at(self.at))?;
        Ok(Body { pattern: self.canvas.finish()?, is_closed, end: self.at })
    }

    fn read_runs(&mut self) -> Result<bool, Cause> {
        loop {
            self.read_within_word()?;
            let rest = &self.text[self.at..];
            self.at += match rest {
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

    fn read_within_word(&mut self) -> Result<(), Cause> {
        let (mut count, mut filled, mut cells) = (self.count, self.x % 64, 0u64);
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
        let rest = &self.text[self.at..];
        self.at += rest.iter().position(stops).unwrap_or(rest.len());
        (self.count, self.x) = (count, self.x & !63 | filled);
        self.canvas.add_word(self.x / 64, cells)
    }

    /// Reads what the inner loop stopped at, and gives its length.
    fn read_item(&mut self, item: &[u8]) -> Result<usize, Cause> {
        let action = self.actions[usize::from(item[0])];
        let symbol = if self.ignores_case { item[0].to_ascii_lowercase() } else { item[0] };
        let letter_value = |letter: u8| u64::from(letter - b'A' + 1);
        let (state, length) = match symbol {
            _ if action.run_mask != 0 => (action.live_mask & 1, 1),
            b'$' => {
                self.canvas.move_down(std::mem::take(&mut self.count).max(1))?;
                self.x = 0;
                return Ok(1);
            }
            b'B'..=b'X' => (letter_value(symbol), 1),
            b'p'..=b'y' => match trim_start(&item[1..]) {
                [letter @ b'A'..=b'X', rest @ ..] if !self.ignores_case => {
                    (24 * u64::from(symbol - b'o') + letter_value(*letter), item.len() - rest.len())
                }
                _ => {
                    self.draft.warn(Concern::LettersAsCells);
                    (1, 1)
                }
            },
            b'#' if self.starts_line() => {
                let length = line_length(item);
                self.draft.notes.add(&item[..length]);
                return Ok(length);
            }
            _ if space_length(item) > 0 => return Ok(space_length(item)),
            _ => return Err(stray(item, message!("the cells of an RLE pattern"))),
        };
        let state = self.draft.kept_state(state)?;
        self.x = self.canvas.add_run(self.x, std::mem::take(&mut self.count).max(1), state)?;
        Ok(length)
    }

    /// Whether only indentation comes before this byte on its line.
    fn starts_line(&self) -> bool {
        let before = self.text[..self.at].rsplit(|byte| b"\r\n".contains(byte)).next();
        before.is_none_or(|before| trim_start(before).is_empty())
    }
}
