//! Finds the pattern in a text that may have talk around it, and tells its format.
//!
//! A header settles the matter wherever it is. Without one the cells must speak for themselves, and
//! the more talk there is, the more they must look like a pattern. A damaged line still counts as
//! cells, so that its reader refuses it rather than the line being skipped as talk.

mod pictures;
mod runs;

use super::error::{Cause, Fault};
use super::lines::{Line, Lines};
use super::rle::Header;
use super::text::{after, after_word, decoded, integer_pair, split_word};
use super::{apgcode, life, plaintext};
use pictures::PictureClues;
use runs::RunClues;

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
    /// The first comment since the last line of anything else.
    comments_start: Option<usize>,
    /// Where to read from, once a comment has shown Life 1.05 or 1.06.
    life_start: Option<usize>,
    has_life_header: bool,
    /// How many lines are not comments, and how many of those are a pair of coordinates.
    lines: usize,
    pairs: usize,
    first_line: Option<Line<'a>>,
    /// What may be talk or a damaged header, with its offset and its place among the lines.
    doubtful_header: Option<(Header<'a>, usize, usize)>,
    pictures: PictureClues,
    runs: RunClues,
}

impl<'a> Clues<'a> {
    fn take(&mut self, line: Line<'a>) -> Result<Option<Found<'a>>, Cause> {
        if line.is_comment() && !plaintext::is_drawn_with_hashes(line.text) {
            return self.take_comment(line).map(|()| None);
        }
        if after(line.text, "[M2]").is_some() {
            return Ok(Some(Found::Macrocell(line.start)));
        }
        if after_word(line.text, "@RULE").is_some() {
            return Err(Cause::UnsupportedFormat("Golly rule table".to_owned()));
        }
        if let Some(start) = self.take_header(line) {
            return Ok(Some(Found::Rle(start)));
        }
        if self.has_life_header {
            return Ok(self.life_start.map(Found::Life));
        }
        if plaintext::is_command(line.text) {
            return Ok(None);
        }
        let body = self.runs.take(line, self.lines);
        self.pictures.take(line);
        self.pairs += usize::from(integer_pair(line.text).is_some());
        self.lines += 1;
        self.first_line.get_or_insert(line);
        self.comments_start = None;
        Ok(body.map(|body| self.rle_from(body)))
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
            self.life_start.get_or_insert(self.pictures.first_row.unwrap_or(start));
        }
        if line.text[0] == b'!' {
            self.runs.take_exclamation();
            self.pictures.take_exclamation();
        }
        Ok(())
    }

    /// Gives the start of an RLE header once there is no doubt of it.
    fn take_header(&mut self, line: Line<'a>) -> Option<usize> {
        let (at, header) = Header::find(line.text)?;
        // Talk such as "let x = 3, y = 4" ends as a header does.
        if !header.is_certain || at > 0 && header.rule.is_none() && !line.text.contains(&b'$') {
            self.doubtful_header = Some((header, line.offset + at, self.lines));
            return None;
        }
        let rule_above = self.doubtful_header.filter(|&(above, _, place)| {
            above.size.is_none() && header.rule.is_none() && place + 1 == self.lines
        });
        Some(rule_above.map_or(line.offset + at, |(_, offset, _)| offset))
    }

    /// A doubtful header is read with the body if skipping it could lose the rule.
    fn rle_from(&self, body: runs::Start) -> Found<'a> {
        let header = (self.doubtful_header)
            .filter(|&(_, _, place)| place < body.place)
            .filter(|&(header, _, place)| header.rule.is_some() || place + 1 == body.place);
        Found::Rle(header.map_or(body.offset, |(_, offset, _)| offset))
    }

    fn best_guess(self) -> Result<Found<'a>, Cause> {
        if let Some(start) = self.life_start.filter(|_| self.has_life_header) {
            return Ok(Found::Life(start));
        }
        let nothing = if self.comments_start.is_some() { Cause::NotAPattern } else { Cause::Empty };
        let first_line = self.first_line.ok_or(nothing)?;
        if let Some(body) = self.runs.best_guess() {
            Ok(self.rle_from(body))
        } else if let Some(start) = self.pictures.best_guess() {
            Ok(self.life_start.map_or(Found::Plaintext(start), Found::Life))
        } else if self.pairs == self.lines {
            Ok(Found::Life(0))
        } else if self.lines == 1 && apgcode::resembles(first_line.text) {
            Ok(Found::Apgcode(first_line))
        } else {
            Err(Cause::NotAPattern)
        }
    }
}
