//! Tells rows of `.` and `O` from talk that happens to have a line like `...` or `***`.

use crate::plaintext::{is_cell, is_live, resembles_row};
use crate::read::lines::Line;
use crate::read::text::{is_digit, symbols};

#[derive(Default)]
pub struct PictureClues {
    pub first_row: Option<usize>,
    /// Whether a comment has started with `!`, and whether one has since the last other line.
    pub has_exclamation: bool,
    follows_exclamation: bool,
    has_talk: bool,
    has_live_row: bool,
    /// How many rows have come since the last talk.
    rows_together: usize,
    /// Whether one of those is unlike any prose.
    has_telling_row: bool,
    /// Whether some rows are a pattern even with talk around them.
    has_clear_picture: bool,
    /// Whether some line could be a row of other marks.
    has_other_marks: bool,
}

impl PictureClues {
    pub fn take_comment(&mut self, line: Line<'_>) {
        let is_exclamation = line.text.starts_with('!');
        self.has_exclamation |= is_exclamation;
        self.follows_exclamation |= is_exclamation;
        self.has_other_marks |= line.text.len() > 1 && symbols(line.text).all(|mark| mark == '#');
    }

    /// Takes a line that is not a comment.
    pub fn take(&mut self, line: Line<'_>) {
        let follows_exclamation = std::mem::take(&mut self.follows_exclamation);
        if !resembles_row(line.text, self.has_exclamation) {
            self.has_talk = true;
            self.rows_together = 0;
            self.has_telling_row = false;
            return;
        }
        self.first_row.get_or_insert(line.start);
        let is_live_row = line.text.contains(is_live) && symbols(line.text).all(is_cell);
        self.has_live_row |= is_live_row;
        self.has_telling_row |= is_live_row
            && line.text.len() > 1
            && !line.text.contains(' ')
            && line.text.contains(['.', 'O']);
        self.rows_together += 1;
        self.has_clear_picture |=
            follows_exclamation || self.rows_together >= 2 && self.has_telling_row;
        self.has_other_marks |= has_other_marks(line.text);
    }

    /// Where the rows start, if they are a pattern.
    pub fn best_guess(&self) -> Option<usize> {
        self.first_row.filter(|_| self.has_clear_picture || self.has_live_row && !self.has_talk)
    }

    /// Whether there is nothing but comments and such rows as plaintext has.
    pub fn is_tidy(&self) -> bool {
        !self.has_talk && !self.has_other_marks
    }
}

/// A count comes before a cell, and stars are drawn on dots, not on circles.
fn has_other_marks(row: &str) -> bool {
    !row.chars().all(|symbol| is_cell(symbol) || is_digit(symbol))
        || row.ends_with(is_digit)
        || row.contains('*') && row.contains(['o', 'O']) && !row.contains('.')
}
