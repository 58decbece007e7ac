//! The measurements of a row, or of several together.

use super::style::Style;
use crate::board::marks::BLANK;
use crate::board::split::Spacing;
use num_integer::gcd;

/// The least and the most of a measure.
#[derive(Clone, Copy, PartialEq)]
pub struct Spread {
    pub least: usize,
    pub most: usize,
}

impl Spread {
    /// That of no rows at all.
    const NONE: Self = Self { least: usize::MAX, most: 0 };

    fn of(value: usize) -> Self {
        Self { least: value, most: value }
    }

    fn with(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn is_even(self) -> bool {
        self.least >= self.most
    }
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    /// How many cells the rows have.
    pub width: Spread,
    /// The column of each row's first mark.
    pub indentation: Spread,
    /// The column after the last mark of all.
    pub reach: usize,
    pub live_cells: usize,
    /// One bit for each state that some cell has.
    pub states: u16,
    /// Whether some row ends with a dead cell, and so does not leave them out.
    pub ends_dead: bool,
    /// Whether some row has both marks.
    pub is_mixed: bool,
    /// Whether some row has blanks between its marks, and whether one has blanks after them.
    pub has_gaps: bool,
    pub has_padding: bool,
    /// Whether the characters come only in like pairs, one below another.
    pub is_paired: bool,
    /// The columns of any two living cells differ by a multiple of this.
    pub pitch: u64,
}

impl Shape {
    /// The shape of one line's cells, if they are a row in this style.
    pub fn of_row(cells: &[char], style: Style) -> Option<Self> {
        let start = cells.iter().position(|&cell| cell != BLANK);
        let reach = cells.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1);
        let marked = &cells[start.unwrap_or(0)..reach];
        let is_table = matches!(style.spacing, Spacing::Delimited(_));
        let mut shape = Self {
            rows: 1,
            width: Spread::of(match style.has_dead_mark() {
                true if is_table => reach,
                true => marked.len(),
                false => cells.len(),
            }),
            indentation: start.map_or(Spread::NONE, Spread::of),
            reach,
            live_cells: 0,
            states: 0,
            ends_dead: if style.has_dead_mark() { marked.last() } else { cells.last() }
                == Some(&style.dead),
            is_mixed: false,
            has_gaps: false,
            has_padding: reach < cells.len(),
            is_paired: marked.chunks(2).all(|pair| pair == [pair[0]; 2]),
            pitch: 0,
        };
        let mut has_dead_mark = false;
        for (column, &cell) in marked.iter().enumerate() {
            if cell == BLANK {
                shape.has_gaps = true;
            } else if cell == style.dead {
                has_dead_mark = true;
            } else if let state @ 1.. = style.state_of(cell) {
                shape.states |= 1 << state;
                shape.live_cells += 1;
                if shape.pitch != 1 {
                    shape.pitch = gcd(shape.pitch, column as u64);
                }
            } else {
                return None;
            }
        }
        shape.is_mixed = has_dead_mark && shape.live_cells > 0;
        (is_table || !(shape.has_gaps && style.has_dead_mark())).then_some(shape)
    }

    pub fn with(self, other: Self) -> Self {
        let have_marks = self.reach > 0 && other.reach > 0;
        let shift =
            if have_marks { self.indentation.least.abs_diff(other.indentation.least) } else { 0 };
        Self {
            rows: self.rows + other.rows,
            width: self.width.with(other.width),
            indentation: self.indentation.with(other.indentation),
            reach: self.reach.max(other.reach),
            live_cells: self.live_cells + other.live_cells,
            states: self.states | other.states,
            ends_dead: self.ends_dead || other.ends_dead,
            is_mixed: self.is_mixed || other.is_mixed,
            has_gaps: self.has_gaps || other.has_gaps,
            has_padding: self.has_padding || other.has_padding,
            is_paired: self.is_paired && other.is_paired && shift.is_multiple_of(2),
            pitch: gcd(gcd(self.pitch, other.pitch), shift as u64),
        }
    }

    pub fn has_state(self, state: u8) -> bool {
        self.states >> state & 1 == 1
    }

    pub fn is_rectangle(self) -> bool {
        self.width.is_even()
    }

    /// Whether blanks place some of the marks.
    pub fn relies_on_blanks(self) -> bool {
        self.has_gaps || !self.indentation.is_even()
    }
}
