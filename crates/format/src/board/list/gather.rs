//! Gathers the pairs of a text into figures.

use super::pairs::{Columns, is_spoiled_pair, names_other_things, read_pairs};
use crate::board::heading::{Heading, numbers_alone, without_empty_fields};
use crate::board::split::Splitter;
use crate::error::{Cause, Fault};
use crate::read::limits::{MAX_FIGURES, MAX_LISTED_CELLS};
use crate::read::lines::{Line, Lines, distinct_letters};
use crate::read::memory;
use crate::read::text::{is_digit, unexpected};
use lifeforms_core::geometry::Point;
use lifeforms_core::message::message;
use std::mem;
use std::ops::Range;

/// The pairs of one figure, with what was said of them.
#[derive(Default)]
pub struct Listing {
    pub cells: Vec<Point>,
    /// Where its lines lie in the text.
    pub span: Range<usize>,
    pub heading: Heading,
    /// Whether the text names the axes, so that even the first pair is surely a cell.
    pub is_labelled: bool,
    pub damage: Option<Fault>,
}

#[derive(Default)]
pub struct Gathering {
    pub listings: Vec<Listing>,
    pub pair_lines: usize,
    /// How many lines are neither pairs, nor blank, nor comments, nor a heading's numbers.
    pub talk_lines: usize,
    /// Whether a heading shows that the pairs are prices or the like.
    pub is_other_table: bool,
}

pub fn gather(text: &str) -> Result<Gathering, Cause> {
    let mut gatherer = Gatherer::default();
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next() {
        if !without_empty_fields(line.text).is_empty() {
            gatherer.take(line, lines.offset())?;
        }
        if line.fenced && !gatherer.open.cells.is_empty() {
            gatherer.close()?;
        }
    }
    if gatherer.has_content() {
        gatherer.close()?;
    } else if let [only] = &mut gatherer.done.listings[..] {
        only.heading.complete_from(&gatherer.open.heading);
    }
    Ok(gatherer.done)
}

#[derive(Default)]
struct Gatherer<'a> {
    done: Gathering,
    open: Listing,
    splitter: Splitter,
    columns: Option<Columns>,
    last_talk: Option<Line<'a>>,
    closed_cells: usize,
}

impl<'a> Gatherer<'a> {
    fn take(&mut self, line: Line<'a>, end: usize) -> Result<(), Cause> {
        let known = self.open.cells.len();
        if line.is_comment() || !self.take_pairs(line)? {
            return self.take_talk(line);
        }
        if self.open.span.is_empty() {
            self.open.span.start = line.start;
            if let Some(talk) = self.last_talk.take() {
                let is_named = self.columns.is_some() || talk.is_comment();
                self.done.is_other_table |= !is_named && names_other_things(talk.text, line.text);
                self.open.damage = is_nearly_pair(talk.text).then(|| fault_in(talk));
            }
        }
        self.open.span.end = end;
        self.done.pair_lines += 1;
        if self.closed_cells + known > MAX_LISTED_CELLS {
            return Err(Cause::TooManyCells);
        }
        Ok(())
    }

    fn take_pairs(&mut self, line: Line<'a>) -> Result<bool, Cause> {
        if let Some(columns) = self.columns
            && let Some(entry) = columns.entry(line.text, &mut self.splitter)?
        {
            if entry.generation.is_some() && entry.generation != self.open.heading.generation {
                if self.has_content() {
                    self.close()?;
                }
                self.open.heading.generation = entry.generation;
            }
            self.open.is_labelled = true;
            if entry.is_alive {
                memory::push(&mut self.open.cells, entry.cell)?;
            }
            return Ok(true);
        }
        let known = self.open.cells.len();
        let Some(is_labelled) = read_pairs(line.text, &mut self.open.cells)? else {
            return Ok(false);
        };
        self.open.is_labelled |= is_labelled || self.columns.is_some();
        if !is_labelled && self.columns.is_some_and(Columns::y_comes_first) {
            for cell in &mut self.open.cells[known..] {
                mem::swap(&mut cell.x, &mut cell.y);
            }
        }
        Ok(true)
    }

    fn take_talk(&mut self, line: Line<'a>) -> Result<(), Cause> {
        let columns = Columns::named_by(line.text, &mut self.splitter)?;
        let is_caption = Heading::of(line.text).generation.is_some();
        let has_pairs = !self.open.span.is_empty();
        let repeats_names = columns.is_some() && columns == self.columns;
        if has_pairs
            && !is_caption
            && (line.is_comment() && !is_spoiled_pair(line.text) || repeats_names)
        {
            return Ok(());
        }
        let is_numbers = numbers_alone(line.text).is_some();
        if let [size] = self.open.cells[..]
            && !is_caption
            && !is_nearly_pair(line.text)
        {
            // One pair above a count or the columns' names is a size.
            self.open.heading.take_numbers(&[size.x, size.y]);
            self.open =
                Listing { heading: mem::take(&mut self.open.heading), ..Listing::default() };
        } else if has_pairs || is_caption && self.has_content() {
            let is_numeric = line.text.starts_with(starts_number) && line.text.contains(is_digit);
            if has_pairs && !is_caption && (is_numeric || is_spoiled_pair(line.text)) {
                self.open.damage.get_or_insert_with(|| fault_in(line));
            }
            self.close()?;
        }
        self.columns = columns.or(self.columns);
        self.open.heading.take(line.text);
        self.last_talk = Some(line);
        self.done.talk_lines += usize::from(!line.is_comment() && !is_numbers && !is_caption);
        Ok(())
    }

    /// A generation with no pairs below it has died out.
    fn has_content(&self) -> bool {
        let follows_generation =
            self.done.listings.last().is_some_and(|last| last.heading.generation.is_some());
        !self.open.span.is_empty() || self.open.heading.generation.is_some() && follows_generation
    }

    fn close(&mut self) -> Result<(), Cause> {
        if self.done.listings.len() == MAX_FIGURES {
            return Err(Cause::TooManyFigures);
        }
        self.closed_cells += self.open.cells.len();
        Ok(memory::push(&mut self.done.listings, mem::take(&mut self.open))?)
    }
}

fn starts_number(symbol: char) -> bool {
    is_digit(symbol) || symbol == '-'
}

/// Whether a line like `1.5 2` is a damaged pair, and no heading.
fn is_nearly_pair(line: &str) -> bool {
    let is_numeric =
        line.starts_with(starts_number) && line.contains(is_digit) && distinct_letters(line) < 3;
    (is_numeric && numbers_alone(line).is_none() || is_spoiled_pair(line))
        && !Heading::of(line).is_explicit()
}

fn fault_in(line: Line<'_>) -> Fault {
    unexpected(line.text, message!("a cell like 3,5")).at(line.offset)
}
