//! Gathers the pairs of a text into figures.

use super::List;
use super::columns::says_dead;
use super::pairs::split_remark;
use super::pairs::{Entry, Header, is_spoiled_pair, names_other_things, read_pairs, record};
use crate::board::account::is_comment;
use crate::board::heading::{
    Heading, is_among, name_parts, numbers_alone, prompts, without_empty_fields,
};
use crate::board::split::{Splitter, starts_screen};
use crate::prelude::*;
use crate::read::limits::{MAX_FIGURES, MAX_LISTED_CELLS};
use crate::read::lines::distinct_letters;
use crate::read::stated_rule;
use crate::read::text::{is_digit, unexpected};
use std::mem;
use std::ops::Range;

/// The pairs of one figure, with what was said of them.
#[derive(Default)]
pub struct Listing {
    /// Dead ones too, if a column tells them apart.
    pub cells: Vec<Point>,
    /// Those of the cells that a remark calls dead.
    pub dead: Vec<Point>,
    /// Where its lines lie in the text.
    pub span: Range<usize>,
    pub heading: Heading,
    /// Whether the text names the axes, so that even the first pair is surely a cell.
    pub is_labelled: bool,
    pub damage: Option<Fault>,
}

/// With `takes_triples`, any third value after a pair is the cell's state.
pub fn gather(text: &str, takes_triples: bool) -> Result<List, Cause> {
    let mut gatherer = Gatherer { takes_triples, ..Gatherer::default() };
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next() {
        if starts_screen(text, line) && !gatherer.open.cells.is_empty() {
            gatherer.close()?;
        }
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
    takes_triples: bool,
    done: List,
    open: Listing,
    splitter: Splitter,
    header: Option<Header>,
    last_prose: Option<Line<'a>>,
    /// Whether the last line of prose announced dead cells.
    lists_dead_cells: bool,
    closed_cells: usize,
}

impl<'a> Gatherer<'a> {
    fn take(&mut self, line: Line<'a>, end: usize) -> Result<(), Cause> {
        if is_comment(line) || !(self.take_cells(line)? || self.take_cells_after_prompt(line)?) {
            return self.take_prose(line);
        }
        let (cells, remark) = split_remark(line.text);
        let has_remark = !remark.is_empty() && self.done.columns.is_empty();
        self.done.used.add(line.start..if has_remark { line.offset + cells.len() } else { end })?;
        if self.lists_dead_cells {
            self.open.cells.clear();
            return Ok(());
        }
        if self.open.span.is_empty() {
            self.open.span.start = line.start;
            if let Some(above) = self.last_prose.take() {
                let is_named = self.header.is_some() || is_comment(above);
                self.done.is_other_table |= !is_named && names_other_things(above.text, line.text);
                self.open.damage = is_nearly_pair(above.text).then(|| fault_in(above));
            }
        }
        self.open.span.end = end;
        self.done.pair_lines += 1;
        if self.closed_cells + self.open.cells.len() > MAX_LISTED_CELLS {
            return Err(Cause::TooManyCells);
        }
        Ok(())
    }

    /// Tells whether the line has cells and nothing else.
    fn take_cells(&mut self, line: Line<'a>) -> Result<bool, Cause> {
        let mut splitter = mem::take(&mut self.splitter);
        let header = self.header.take();
        let entry = match &header {
            Some(header) => header.entry(line.text, &mut splitter)?,
            None => None,
        };
        let has_cells = match entry {
            Some(entry) => self.take_entry(entry, line)?,
            None if self.take_pairs(line, header.as_ref())? => true,
            None => match record(line.text, self.takes_triples) {
                Some(entry) => self.take_entry(entry, line)?,
                None => false,
            },
        };
        self.splitter = splitter;
        self.header = header;
        Ok(has_cells)
    }

    fn take_pairs(&mut self, line: Line<'a>, header: Option<&Header>) -> Result<bool, Cause> {
        let known = self.open.cells.len();
        let Some(is_labelled) = read_pairs(line.text, &mut self.open.cells)? else {
            return Ok(false);
        };
        self.open.is_labelled |= is_labelled || header.is_some();
        if !is_labelled && header.is_some_and(Header::y_comes_first) {
            for cell in &mut self.open.cells[known..] {
                mem::swap(&mut cell.x, &mut cell.y);
            }
        }
        if line.text.contains(['#', '/']) && says_dead(split_remark(line.text).1) {
            for &cell in &self.open.cells[known..] {
                memory::push(&mut self.open.dead, cell)?;
            }
        }
        Ok(true)
    }

    fn take_entry(&mut self, entry: Entry<'_>, line: Line<'a>) -> Result<bool, Cause> {
        if self.lists_dead_cells {
            return Ok(true);
        }
        if !self.open.is_labelled {
            self.take_lone_pair_as_size();
        }
        if entry.generation.is_some() && entry.generation != self.open.heading.generation {
            if self.has_content() {
                self.close()?;
            }
            self.open.heading.generation = entry.generation;
        }
        self.open.is_labelled = true;
        for (name, value) in entry.fields {
            let cell = self.closed_cells + self.open.cells.len();
            self.done.columns.add(cell, name, value, line.offset)?;
        }
        memory::push(&mut self.open.cells, entry.cell)?;
        Ok(true)
    }

    /// Takes a line such as `Live cells: 3,4` or `Step 2: 3,4 4,4`.
    fn take_cells_after_prompt(&mut self, line: Line<'a>) -> Result<bool, Cause> {
        const CELL_WORDS: &str = "cell cells alive live living coordinates point points pair pairs";
        for (prompt, rest) in prompts(line.text) {
            let heading = Heading::of(prompt);
            let words = name_parts(prompt);
            let names_cells = words.iter().any(|word| is_among(word, CELL_WORDS))
                && !words.iter().any(|word| is_among(word, "dead size"));
            let is_caption = heading.generation.is_some();
            let is_sign = prompt.chars().all(|symbol| ">$ ".contains(symbol));
            let has_cells = read_pairs(rest, &mut Vec::new())?.is_some();
            if (names_cells || is_caption || is_sign) && has_cells {
                if is_caption {
                    self.take_prose(line.with_text(prompt))?;
                }
                return self.take_cells(line.with_text(rest));
            }
        }
        Ok(false)
    }

    fn take_prose(&mut self, line: Line<'a>) -> Result<(), Cause> {
        let header = Header::named_by(line.text, &mut self.splitter)?;
        if header.as_ref().is_some_and(Header::has_only_axes) && !is_comment(line) {
            self.done.used.add(line.range())?;
        }
        let is_caption = Heading::of(line.text).generation.is_some();
        let has_pairs = !self.open.span.is_empty();
        let repeats_header = header.is_some() && header == self.header;
        let is_mere_comment = is_comment(line) && !is_spoiled_pair(line.text);
        if has_pairs && !is_caption && (is_mere_comment || repeats_header) {
            return Ok(());
        }
        let is_numbers = numbers_alone(line.text).is_some();
        let words = name_parts(line.text);
        let names_dead_cells = !is_comment(line)
            && matches!(words[..], [first] | [first, _] if is_among(first, "dead"));
        let may_follow_size = self.open.cells.len() == 1
            && self.done.listings.is_empty()
            && self.done.columns.is_empty()
            && !(is_caption || names_dead_cells || is_nearly_pair(line.text));
        if may_follow_size {
            // Under a title, the pair is left to be judged as any first pair is.
            let is_heading = is_numbers || header.is_some() || line.text.contains(':');
            if is_heading || stated_rule::find(line.text).is_some() {
                self.take_lone_pair_as_size();
            } else {
                self.open.span = 0..0;
            }
        } else if has_pairs || is_caption && self.has_content() {
            let is_numeric = line.text.starts_with(starts_number) && line.text.contains(is_digit);
            let follows_end = is_numbers && self.open.cells.last().is_some_and(may_end_list);
            let is_expected = is_caption || follows_end || line.text == "-1";
            if has_pairs && !is_expected && (is_numeric || is_spoiled_pair(line.text)) {
                self.open.damage.get_or_insert_with(|| fault_in(line));
            }
            self.close()?;
        }
        self.lists_dead_cells = names_dead_cells && self.open.cells.is_empty()
            || self.lists_dead_cells && is_mere_comment;
        self.header = header.or(self.header.take());
        self.open.heading.take(line.text);
        self.last_prose = Some(line);
        // A spreadsheet's error, such as #REF!, is no comment but no prose either.
        let is_prose = !(is_comment(line) || line.is_comment() || is_numbers || is_caption);
        self.done.prose_lines += usize::from(is_prose);
        Ok(())
    }

    fn take_lone_pair_as_size(&mut self) {
        if let [size] = self.open.cells[..] {
            let mut heading = mem::take(&mut self.open.heading);
            heading.take_numbers(&[size.x, size.y]);
            self.open = Listing { heading, ..Listing::default() };
        }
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
        memory::push(&mut self.done.listings, mem::take(&mut self.open))
    }
}

/// Many programs read pairs until they meet `-1 -1`, `999 999` or, if they count from 1, `0 0`.
pub fn may_end_list(cell: &Point) -> bool {
    cell.x == cell.y && matches!(cell.x, -1 | 0 | -99 | -999 | 999 | 9999)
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
