//! Tells rows of `.` and `O` from talk that happens to have a line like `...` or `***`.

use crate::format::lines::Line;
use crate::format::plaintext::{is_cell, is_live, resembles_row};
use crate::format::text::symbols;

#[derive(Default)]
pub struct PictureClues {
    pub first_row: Option<usize>,
    /// Whether a comment has started with `!`, and whether one has since the last other line.
    has_exclamation: bool,
    follows_exclamation: bool,
    has_talk: bool,
    has_live_row: bool,
    /// How many rows have come since the last talk.
    rows_together: usize,
    /// Whether one of those is unlike any prose.
    has_telling_row: bool,
    /// Whether some rows are a pattern even with talk around them.
    has_clear_picture: bool,
}

impl PictureClues {
    pub fn take_exclamation(&mut self) {
        self.has_exclamation = true;
        self.follows_exclamation = true;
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
    }

    /// Where the rows start, if they are a pattern.
    pub fn best_guess(&self) -> Option<usize> {
        self.first_row.filter(|_| self.has_clear_picture || self.has_live_row && !self.has_talk)
    }
}
