//! How the rows of a picture are written, and the vote among a text's lines that finds it out.

use super::trim::Trim;
use crate::board::heading::numbers_alone;
use crate::board::marks::{self, BLANK, HEADS, NO_MARK, TAILS, WIRES};
use crate::board::split::{DELIMITERS, Spacing, Splitter, with_blanks};
use crate::board::states::{HEAD, TAIL, WIRE};
use crate::plaintext;
use crate::prelude::*;
use crate::read::text::is_digit;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// So many rows with both marks settle the vote.
const ENOUGH_MIXED_ROWS: usize = 200;

/// Prose brings up ever more pairs of marks, of which only so many are counted.
const MAX_PAIRS: usize = 100;

const MAX_STYLES_TRIED: usize = 4;

/// Which marks a picture has besides the style's living and dead ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    TwoMarks,
    /// WireWorld's heads and tails. The living mark is wire.
    Circuit,
    /// The digits from 2 up.
    Digits,
}

impl Palette {
    /// Whether some line has a head or a tail, and nothing that a row of a circuit could not have.
    pub fn may_be_circuit(text: &str) -> bool {
        let is_other =
            |mark: char| mark.is_alphabetic() && !WIRES.contains(mark) && !"HhTtEe".contains(mark);
        text.split(['\r', '\n'])
            .any(|line| (line.contains(HEADS) || line.contains(TAILS)) && !line.contains(is_other))
    }

    /// Leaves only the living and the dead mark in a row.
    fn reduce(self, cells: &mut Vec<char>) {
        match self {
            Self::TwoMarks => {}
            Self::Circuit => cells.retain(|mark| !HEADS.contains(mark) && !TAILS.contains(mark)),
            Self::Digits => {
                cells
                    .iter_mut()
                    .filter(|mark| ('2'..='9').contains(mark))
                    .for_each(|mark| *mark = '1');
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub palette: Palette,
    pub trim: Trim,
    pub spacing: Spacing,
    /// The mark that is alive by custom. It is the only one if `dead` is blank.
    pub live: char,
    pub dead: char,
}

impl Style {
    /// The likeliest styles of a text, best first.
    pub fn vote(text: &str, trim: Trim, palette: Palette) -> Result<Vec<Self>, Cause> {
        let votes = count_votes(text, trim, palette)?;
        let of = |spacing, pair| votes.get(&(spacing, pair)).copied().unwrap_or(0);
        let mut scores = BTreeMap::new();
        let mut nominate = |spacing, [first, second]: [char; 2]| {
            let alone = of(spacing, [first; 2]) + of(spacing, [second; 2]);
            scores.insert((spacing, [first, second]), alone + of(spacing, [first, second]));
        };
        for &(spacing, [first, second]) in votes.keys() {
            nominate(spacing, if first == second { [BLANK, first] } else { [first, second] });
            // Each row may have only one of the marks, as those of a blinker do.
            for &(other_spacing, [live, other]) in votes.keys() {
                let are_alone = first == second && live == other && spacing == other_spacing;
                if are_alone && marks::is_usually_dead(first) && marks::is_usually_alive(live) {
                    nominate(spacing, [first.min(live), first.max(live)]);
                }
            }
        }
        let mut ranked = Vec::from_iter(scores);
        ranked.sort_by_key(|&(_, score)| Reverse(score));
        let styles = ranked.into_iter().map(|((spacing, [first, second]), _)| {
            let is_first_alive = match palette {
                Palette::Circuit if first == '.' => !WIRES.contains(second),
                Palette::Circuit => WIRES.contains(first),
                _ => first != BLANK && marks::is_alive_beside(first, second),
            };
            let [dead, live] = if is_first_alive { [second, first] } else { [first, second] };
            Self { palette, trim, spacing, live, dead }
        });
        Ok(styles.filter(|style| style.suits_palette()).take(MAX_STYLES_TRIED).collect())
    }

    fn suits_palette(self) -> bool {
        let is_empty = self.dead == BLANK || marks::is_usually_dead(self.dead);
        match self.palette {
            // Tildes make the fences of code blocks.
            Palette::TwoMarks => !self.uses(|mark| mark == '~'),
            Palette::Circuit => WIRES.contains(self.live) && (is_empty || "Ee".contains(self.dead)),
            Palette::Digits => self.live == '1' && is_empty,
        }
    }

    pub fn has_dead_mark(self) -> bool {
        self.dead != BLANK
    }

    /// Whether custom says which of the marks is alive.
    pub fn is_customary(self) -> bool {
        self.palette != Palette::TwoMarks
            || !self.has_dead_mark()
            || marks::is_alive_beside(self.live, self.dead)
    }

    pub fn has_plaintext_marks(self) -> bool {
        let is_bare = self.trim == Trim::Nothing && self.spacing == Spacing::Packed;
        is_bare
            && self.palette == Palette::TwoMarks
            && matches!(self.dead, '.' | BLANK)
            && plaintext::is_live(self.live)
    }

    pub fn uses(self, is_wanted: impl Fn(char) -> bool) -> bool {
        is_wanted(self.live) || is_wanted(self.dead)
    }

    /// The state that a mark stands for, or 0. A slip such as `x` for `X` is forgiven.
    pub fn state_of(self, mark: char) -> u8 {
        let is_live = mark == self.live
            || mark != self.dead && mark.eq_ignore_ascii_case(&self.live)
            || self.dead == '.' && plaintext::is_live(self.live) && plaintext::is_live(mark);
        match self.palette {
            Palette::TwoMarks => is_live.into(),
            Palette::Circuit if HEADS.contains(&mark) => HEAD,
            Palette::Circuit if TAILS.contains(&mark) => TAIL,
            Palette::Circuit => u8::from(is_live) * WIRE,
            Palette::Digits if is_digit(mark) => mark as u8 - b'0',
            Palette::Digits => 0,
        }
    }

    pub fn is_live(self, mark: char) -> bool {
        self.state_of(mark) > 0
    }

    pub fn is_mark(self, mark: char) -> bool {
        mark != BLANK && (mark == self.dead || self.is_live(mark))
    }
}

/// For each spacing, the votes for each pair of marks. A lone mark is paired with itself.
type Votes = BTreeMap<(Spacing, [char; 2]), u64>;

fn count_votes(text: &str, trim: Trim, palette: Palette) -> Result<Votes, Cause> {
    let mut votes = Votes::new();
    let mut splitter = Splitter::default();
    let mut cells = Vec::new();
    let mut mixed_rows = 0;
    for line in Lines::new(text).filter(|line| !line.text.is_empty()) {
        let Some(row) = trim.cells_of(with_blanks(text, line)) else { continue };
        let tables = DELIMITERS.into_iter().filter(|delimiter| row.as_bytes().contains(delimiter));
        for spacing in tables.map(Spacing::Delimited).chain([Spacing::Packed, Spacing::Spaced]) {
            splitter.split(row, spacing, &mut cells)?;
            palette.reduce(&mut cells);
            let is_table = matches!(spacing, Spacing::Delimited(delimiter) if delimiter != b'\t');
            if is_table && cells.iter().all(|&cell| cell == BLANK) {
                break;
            }
            let Some(pair) = marks_in(&cells, spacing) else { continue };
            let is_mixed = pair[0] != pair[1] && pair[0] != BLANK;
            let weight = match is_mixed {
                // A size such as 100 looks like a row too.
                _ if spacing == Spacing::Packed
                    && !row.contains("  ")
                    && numbers_alone(row).is_some() =>
                {
                    1
                }
                false => 3,
                true => 4,
            };
            mixed_rows += usize::from(weight == 4);
            if votes.len() < MAX_PAIRS || votes.contains_key(&(spacing, pair)) {
                *votes.entry((spacing, pair)).or_default() += weight;
            }
            if is_table {
                break;
            }
        }
        if mixed_rows >= ENOUGH_MIXED_ROWS {
            break;
        }
    }
    Ok(votes)
}

/// The one or two marks of a row, in order. Among packed cells, a gap is one of them.
fn marks_in(cells: &[char], spacing: Spacing) -> Option<[char; 2]> {
    let start = cells.iter().position(|&cell| cell != BLANK)?;
    let end = cells.iter().rposition(|&cell| cell != BLANK)?;
    let counts = |cell: &char| *cell != BLANK || spacing == Spacing::Packed;
    let mut marks = cells[start..=end].iter().copied().filter(counts);
    let first = marks.next()?;
    let second = marks.find(|&mark| mark != first).unwrap_or(first);
    let is_row = marks.all(|mark| mark == first || mark == second);
    (is_row && first != NO_MARK && second != NO_MARK)
        .then_some([first.min(second), first.max(second)])
}
