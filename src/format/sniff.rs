//! Finds the pattern in a text that may have talk around it, and tells its format.
//!
//! A header settles the matter wherever it is. Without one the cells must speak for themselves, and
//! the more talk there is, the more they must look like a pattern. A damaged line still counts as
//! cells, so that its reader refuses it rather than the line being skipped as talk.

use super::error::{Cause, Fault};
use super::lines::{Line, Lines};
use super::plaintext::{self, is_live};
use super::rle::Header;
use super::text::{after, after_word, decoded, integer_pair, split_word, words};
use super::{apgcode, life};

/// A format, with the offset from which to read it.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    Rle(usize),
    Plaintext(usize),
    Life(usize),
    Macrocell(usize),
    Apgcode(Line<'a>),
}

pub fn find(text: &[u8]) -> Result<Found<'_>, Fault> {
    let mut clues = Clues::default();
    for line in Lines::new(text).filter(|line| !line.text.is_empty()) {
        if let Some(found) = clues.take(line).map_err(|cause| cause.at(line.offset))? {
            return Ok(found);
        }
    }
    Ok(clues.best_guess()?)
}

#[derive(Default)]
struct Clues<'a> {
    has_comments: bool,
    has_plaintext_comments: bool,
    follows_plaintext_comment: bool,
    /// The first comment since the last talk.
    comments_start: Option<usize>,
    /// Where to read from, once a line has shown Life 1.05 or 1.06.
    life_start: Option<usize>,
    has_life_header: bool,
    /// How many lines are not comments, and how many of them are of each kind.
    lines: usize,
    cell_lines: usize,
    row_lines: usize,
    first_line: Option<Line<'a>>,
    first_row: Option<usize>,
    has_live_row: bool,
    /// The rows that have come without a break, and whether they have dots and live cells.
    picture: (usize, bool, bool),
    has_clear_picture: bool,
    /// The lines of runs that have come without a break.
    runs: Option<Runs>,
    likely_rle: Option<usize>,
    /// A line with only `rule = ...`, which may be talk above a full header.
    lone_rule: Option<usize>,
}

impl<'a> Clues<'a> {
    fn take(&mut self, line: Line<'a>) -> Result<Option<Found<'a>>, Cause> {
        if line.is_comment() && !plaintext::is_drawn_with_hashes(line.text) {
            self.take_comment(line)?;
            // The `!` that closes an RLE body may have a line to itself.
            if let Some(runs) = self.runs.as_mut().filter(|_| self.row_lines < self.lines) {
                runs.is_closed |= line.text[0] == b'!';
            }
            return Ok(None);
        }
        if after(line.text, "[M2]").is_some() {
            return Ok(Some(Found::Macrocell(line.start)));
        }
        if after_word(line.text, "@RULE").is_some() {
            return Err(Cause::UnsupportedFormat("Golly rule table".to_owned()));
        }
        if let Some(at) = Header::find(line.text) {
            if at > 0 || after(line.text, "rule").is_none() || line.text.contains(&b'!') {
                return Ok(Some(Found::Rle(line.offset + at)));
            }
            self.lone_rule = Some(line.offset);
        }
        if self.has_life_header {
            return Ok(self.life_start.map(Found::Life));
        }
        self.lines += 1;
        self.first_line.get_or_insert(line);
        self.take_row(line);
        Ok(self.take_runs(line).map(|start| Found::Rle(self.lone_rule.unwrap_or(start))))
    }

    fn take_comment(&mut self, line: Line<'_>) -> Result<(), Cause> {
        if after_word(line.text, "#MCell").is_some() {
            return Err(Cause::UnsupportedFormat("MCell".to_owned()));
        }
        let start = *self.comments_start.get_or_insert(line.start);
        if let Some(version) = life::version(line.text) {
            let (version, _) = split_word(version);
            if !matches!(version, b"" | b"1.05" | b"1.06") {
                let version = decoded(&version[..version.len().min(20)]);
                return Err(Cause::UnsupportedFormat(format!("Life {version}")));
            }
            (self.life_start, self.has_life_header) = (Some(start), true);
        } else if life::block_corner(line.text).or(after_word(line.text, "#R")).is_some() {
            // Rows above the first block belong to the pattern too.
            self.life_start.get_or_insert(self.first_row.unwrap_or(start).min(start));
        }
        self.has_comments = true;
        self.follows_plaintext_comment = line.text[0] == b'!';
        self.has_plaintext_comments |= self.follows_plaintext_comment;
        Ok(())
    }

    fn take_row(&mut self, line: Line<'_>) {
        if plaintext::is_command(line.text) {
            self.lines -= 1;
            return;
        }
        if plaintext::resembles_row(line.text, self.has_plaintext_comments) {
            self.row_lines += 1;
            self.first_row.get_or_insert(line.start);
            let has_live = line.text.iter().any(is_live);
            let is_exact = line.text.iter().all(plaintext::is_cell);
            let (rows, dots, live) = self.picture;
            self.picture =
                (rows + 1, dots || line.text.contains(&b'.'), live || has_live && is_exact);
            self.has_live_row |= has_live && words(line.text).flatten().all(plaintext::is_cell);
            self.has_clear_picture |=
                self.follows_plaintext_comment || matches!(self.picture, (2.., true, true));
        } else {
            self.cell_lines += usize::from(integer_pair(line.text).is_some());
            self.picture = Default::default();
            self.comments_start = None;
        }
        self.follows_plaintext_comment = false;
    }

    /// Gives the start of an RLE body once there is no doubt of it.
    fn take_runs(&mut self, line: Line<'_>) -> Option<usize> {
        let earlier = self.runs.take().filter(|runs| !runs.is_closed);
        let mut runs = Runs::of(line)?;
        let may_be_talk =
            !(runs.has_row_end || runs.has_count && runs.has_live) && line.text.len() < 20;
        if let Some(earlier) = earlier {
            runs = earlier.followed_by(runs);
        } else if self.lines > 1 && may_be_talk {
            return None;
        }
        self.runs = Some(runs);
        if runs.has_live && runs.has_count && runs.is_closed && runs.is_exact {
            self.likely_rle.get_or_insert(runs.start);
        }
        (runs.has_live && runs.has_row_end).then_some(runs.start)
    }

    fn best_guess(self) -> Result<Found<'a>, Cause> {
        let Some(first_line) = self.first_line else {
            let nothing = if self.has_comments { Cause::NotAPattern } else { Cause::Empty };
            return self
                .life_start
                .filter(|_| self.has_life_header)
                .map(Found::Life)
                .ok_or(nothing);
        };
        let only_runs = self
            .runs
            .filter(|runs| runs.start == first_line.offset && runs.has_live && runs.is_exact);
        let only_runs = only_runs
            .filter(|runs| runs.is_closed || runs.has_count && !self.has_plaintext_comments);
        let is_picture =
            self.has_clear_picture || self.has_live_row && self.row_lines == self.lines;
        if let Some(start) = self.likely_rle.or(only_runs.map(|runs| runs.start)) {
            Ok(Found::Rle(self.lone_rule.unwrap_or(start)))
        } else if let Some(start) = self.first_row.filter(|_| is_picture) {
            Ok(self.life_start.map_or(Found::Plaintext(start), Found::Life))
        } else if self.cell_lines == self.lines {
            Ok(Found::Life(0))
        } else if self.lines == 1 && apgcode::resembles(first_line.text) {
            Ok(Found::Apgcode(first_line))
        } else {
            Err(Cause::NotAPattern)
        }
    }
}

/// What some lines that resemble an RLE body hold.
#[derive(Clone, Copy)]
struct Runs {
    start: usize,
    has_live: bool,
    has_count: bool,
    has_row_end: bool,
    is_closed: bool,
    /// Whether they hold nothing that a word such as "Bob!" would.
    is_exact: bool,
}

impl Runs {
    fn of(line: Line<'_>) -> Option<Self> {
        let end = line.text.iter().position(|&byte| byte == b'!');
        let body = &line.text[..end.unwrap_or(line.text.len())];
        let holds = |symbols: &[u8]| body.iter().any(|byte| symbols.contains(byte));
        let is_usual = |byte: &&u8| byte.is_ascii_digit() || b"boBO$.A".contains(byte);
        let usual = body.iter().filter(is_usual).count();
        let has_count = body.iter().any(u8::is_ascii_digit);
        let is_word = !has_count && (holds(b"BO.A") || body.len() + 1 < line.text.len());
        (4 * usual >= 3 * words(body).flatten().count()).then(|| Self {
            start: line.offset,
            has_live: holds(b"oOA"),
            has_count,
            has_row_end: holds(b"$"),
            is_closed: end.is_some(),
            is_exact: usual == body.len() && !is_word,
        })
    }

    fn followed_by(self, next: Self) -> Self {
        Self {
            start: self.start,
            has_live: self.has_live || next.has_live,
            has_count: self.has_count || next.has_count,
            has_row_end: self.has_row_end || next.has_row_end,
            is_closed: next.is_closed,
            is_exact: self.is_exact && next.is_exact,
        }
    }
}
