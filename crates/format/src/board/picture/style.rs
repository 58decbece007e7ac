//! How the rows of a picture are written, and the vote among a text's lines that finds it out.

use crate::board::heading::numbers_alone;
use crate::board::marks::{self, BLANK, NO_MARK};
use crate::board::split::{DELIMITERS, Spacing, Splitter, with_blanks};
use crate::plaintext;
use crate::read::lines::Lines;
use crate::read::memory::OutOfMemory;
use crate::read::text::{is_digit, is_space, trim_end, trim_start};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// So many rows with both marks settle the vote.
const ENOUGH_MIXED_ROWS: usize = 200;

/// Prose brings up ever more pairs of marks, of which only so many are counted.
const MAX_PAIRS: usize = 100;

const MAX_STYLES_TRIED: usize = 4;

const BARS: [char; 4] = ['|', '│', '║', '┃'];

/// What stands around the cells of each row.
#[derive(Clone, Copy, PartialEq)]
pub enum Trim {
    Nothing,
    /// A bar on either side.
    Border,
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
        kinds.push(Self::Nothing);
        kinds
    }

    /// The part of a line that holds its cells.
    pub fn cells_of(self, line: &str) -> Option<&str> {
        match self {
            Self::Nothing => Some(line),
            Self::Border => within_bars(line).filter(|_| !is_ruled_line(line)),
            Self::Label => split_label(line).map(|(_, row)| within_bars(row).unwrap_or(row)),
        }
    }
}

fn within_bars(line: &str) -> Option<&str> {
    trim_end(trim_start(line)).strip_prefix(BARS)?.strip_suffix(BARS)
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
    for line in Lines::new(text) {
        match split_label(line.text) {
            Some((label, _)) if counted > 0 && label == next => {
                counted += 1;
                next += 1;
            }
            label if counted >= ENOUGH => return label.is_none(),
            Some((label @ (0 | 1), _)) => {
                counted = 1;
                next = label + 1;
            }
            _ => counted = 0,
        }
    }
    counted >= ENOUGH
}

#[derive(Clone, Copy)]
pub struct Style {
    pub trim: Trim,
    pub spacing: Spacing,
    /// The mark that is alive by custom. It is the only one if `dead` is blank.
    pub live: char,
    pub dead: char,
}

impl Style {
    /// The likeliest styles of a text, best first.
    pub fn vote(text: &str, trim: Trim) -> Result<Vec<Self>, OutOfMemory> {
        let votes = count_votes(text, trim)?;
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
            let is_first_alive = first != BLANK && marks::is_alive_beside(first, second);
            let [dead, live] = if is_first_alive { [second, first] } else { [first, second] };
            Self { trim, spacing, live, dead }
        });
        Ok(styles.take(MAX_STYLES_TRIED).collect())
    }

    pub fn has_dead_mark(self) -> bool {
        self.dead != BLANK
    }

    /// Whether custom says which of the marks is alive.
    pub fn is_customary(self) -> bool {
        !self.has_dead_mark() || marks::is_alive_beside(self.live, self.dead)
    }

    pub fn has_plaintext_marks(self) -> bool {
        let is_bare = self.trim == Trim::Nothing && self.spacing == Spacing::Packed;
        is_bare && matches!(self.dead, '.' | BLANK) && plaintext::is_live(self.live)
    }

    pub fn uses(self, is_wanted: impl Fn(char) -> bool) -> bool {
        is_wanted(self.live) || is_wanted(self.dead)
    }

    /// Whether a mark is the living one, or a slip for it such as `x` for `X`.
    pub fn is_live(self, mark: char) -> bool {
        mark == self.live
            || mark != self.dead && mark.eq_ignore_ascii_case(&self.live)
            || self.dead == '.' && plaintext::is_live(self.live) && plaintext::is_live(mark)
    }

    pub fn is_mark(self, mark: char) -> bool {
        mark != BLANK && (mark == self.dead || self.is_live(mark))
    }
}

/// For each spacing, the votes for each pair of marks. A lone mark is paired with itself.
type Votes = BTreeMap<(Spacing, [char; 2]), u64>;

fn count_votes(text: &str, trim: Trim) -> Result<Votes, OutOfMemory> {
    let mut votes = Votes::new();
    let mut splitter = Splitter::default();
    let mut cells = Vec::new();
    let mut mixed_rows = 0;
    for line in Lines::new(text).filter(|line| !line.text.is_empty()) {
        let Some(row) = trim.cells_of(with_blanks(text, line)) else { continue };
        let tables = DELIMITERS.into_iter().filter(|delimiter| row.as_bytes().contains(delimiter));
        for spacing in tables.map(Spacing::Delimited).chain([Spacing::Packed, Spacing::Spaced]) {
            splitter.split(row, spacing, &mut cells)?;
            let is_table = matches!(spacing, Spacing::Delimited(delimiter) if delimiter != b'\t');
            if is_table && cells.iter().all(|&cell| cell == BLANK) {
                break;
            }
            let Some(pair) = marks_in(&cells, spacing) else { continue };
            let is_mixed = pair[0] != pair[1] && pair[0] != BLANK;
            let weight = match is_mixed {
                // A size such as 100 looks like a row too.
                _ if spacing == Spacing::Packed && numbers_alone(row).is_some() => 1,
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
