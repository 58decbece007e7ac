//! What stands around the cells of each row: a border, a frame or the row's number.

use crate::board::account::is_stroke;
use crate::board::marks::{is_usually_dead, is_zero_width};
use crate::read::lines::Lines;
use crate::read::text::{after, is_digit, is_space, trim_end, trim_start};
use std::collections::BTreeSet;

const BARS: [char; 4] = ['|', '│', '║', '┃'];

#[derive(Clone, Copy, PartialEq)]
pub enum Trim {
    Nothing,
    /// A bar on either side.
    Border,
    /// A mark that no cell has, on either side.
    Frame(char),
    /// The row's number before it.
    Label,
}

impl Trim {
    /// The kinds that a text shows signs of, in the order to try them.
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut kinds = Vec::new();
        if has_counting_labels(text) {
            kinds.push(Self::Label);
        }
        let mut barred = Lines::new(text).filter(|line| line.text.contains(BARS)).peekable();
        if barred.peek().is_some() && barred.all(|line| within_bars(line.text).is_some()) {
            kinds.push(Self::Border);
        }
        kinds.extend(frame_in(text).map(Self::Frame));
        kinds.push(Self::Nothing);
        kinds
    }

    /// The part of a line that holds its cells.
    pub fn cells_of(self, line: &str) -> Option<&str> {
        match self {
            Self::Nothing => Some(line),
            Self::Border => within_bars(line).filter(|_| !is_ruled_line(line)),
            Self::Frame(mark) => within_frame(line, mark),
            Self::Label => split_label(line).map(|(_, row)| within_bars(row).unwrap_or(row)),
        }
    }
}

fn within_bars(line: &str) -> Option<&str> {
    trim_end(trim_start(line)).strip_prefix(BARS)?.strip_suffix(BARS)
}

fn within_frame(line: &str, mark: char) -> Option<&str> {
    let is_side = |symbol| symbol == mark || is_zero_width(symbol);
    let line = trim_end(trim_start(line));
    let row = line.strip_prefix(mark)?.trim_start_matches(is_side);
    let inner = row.trim_end_matches(is_side);
    (row[inner.len()..].contains(mark) && !inner.contains(mark)).then_some(inner)
}

/// The mark on both sides of some rows that lie between two strokes, and have two other marks.
fn frame_in(text: &str) -> Option<char> {
    let mut top: Option<&str> = None;
    let mut side = None;
    let mut marks = BTreeSet::new();
    for line in Lines::new(text).map(|line| trim_end(line.text)) {
        // A prompt may stand before the top.
        let stroke = [line, line.rsplit(": ").next()?].into_iter().find(|it| is_stroke(it));
        if let Some(top) = top
            && let Some(mark) = side.or(line.chars().next())
            && let Some(row) = within_frame(line, mark)
            && line.chars().count() == top.chars().count()
            && (!is_usually_dead(mark) || top.starts_with(mark) && mark != '0')
        {
            // Where the top is spaced out, the gaps in a row are no cells.
            let is_spaced = top.chars().nth(1).is_some_and(|gap| " ,;\t".contains(gap));
            let cells =
                row.chars().skip(usize::from(is_spaced)).step_by(1 + usize::from(is_spaced));
            marks.extend(cells.filter(|&cell| !is_zero_width(cell)));
            side = Some(mark);
            continue;
        }
        if let Some(side) = side.filter(|_| stroke.is_some()) {
            let has_live =
                marks.iter().any(|&mark| !is_usually_dead(mark) && !" ,;".contains(mark));
            // Dots around two other marks are the empty part of a circuit.
            if has_live && marks.len() >= 2 && (marks.contains(&' ') || !is_usually_dead(side)) {
                return Some(side);
            }
        }
        (top, side) = (stroke, None);
        marks.clear();
    }
    None
}

/// Whether a line is like `+---+---+` or `|---|---|`, as between the rows of a drawn table.
pub fn is_ruled_line(line: &str) -> bool {
    let is_stroke = |symbol| "+-=:| ".contains(symbol) || ('─'..='╿').contains(&symbol);
    let line = trim_end(trim_start(line));
    let is_one_row = within_bars(line).is_some_and(|row| !row.contains('|'));
    !is_one_row && line.chars().all(is_stroke) && (line.contains("--") || line.contains(['─', '═']))
}

fn split_label(line: &str) -> Option<(u32, &str)> {
    let line = trim_start(line);
    let line = after(line, "row").map_or(line, trim_start);
    let rest = line.trim_start_matches(is_digit);
    let label = line[..line.len() - rest.len()].parse().ok()?;
    let row = match rest.strip_prefix([':', ',', ';']) {
        Some(row) => row,
        None if within_bars(rest).is_some() => rest,
        None => rest.strip_prefix(|next| is_space(next) || BARS.contains(&next))?,
    };
    Some((label, row))
}

/// Whether some lines start with 0, 1, 2… or 1, 2, 3… and count on to their end.
fn has_counting_labels(text: &str) -> bool {
    const ENOUGH: u32 = 3;
    let mut counted = 0;
    let mut next = 0;
    // Only a size and the columns' numbers may look like labelled rows, just above the first.
    let mut in_a_row = 0;
    for line in Lines::new(text) {
        let label = split_label(line.text);
        in_a_row = if label.is_some() { in_a_row + 1 } else { 0 };
        match label {
            Some((label, _)) if counted > 0 && label == next => {
                counted += 1;
                next += 1;
            }
            label if counted >= ENOUGH => return label.is_none(),
            Some((label @ (0 | 1), _)) if in_a_row <= ENOUGH => {
                counted = 1;
                next = label + 1;
            }
            _ => counted = 0,
        }
    }
    counted >= ENOUGH
}
