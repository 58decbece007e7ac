//! Lists: cells as pairs of numbers, perhaps with more columns, below a title, a size or a count.

mod columns;
mod gather;
mod pairs;

pub use columns::is_state_word;
pub use pairs::places_of_axes;

use super::account::{self, Resembles, is_comment};
use super::heading::{Heading, numbers_alone, other_size};
use super::split::Splitter;
use crate::prelude::*;
use crate::read::coverage::Coverage;
use crate::read::figure::{Figure, first_figure};
use crate::read::text::opening;
use crate::{life, notes};
use columns::{Columns, doubts_life, says_dead};
use gather::{Listing, may_end_list};
use lifeforms_core::MAX_SIDE;
use pairs::{Header, mentions_a_cell, split_remark};

/// With prose around them, fewer pairs than this are only numbers.
const MIN_PAIRS_AMID_PROSE: usize = 3;

/// More lines of prose than this, and than there are pairs, make the text prose.
const MAX_PROSE: usize = 8;

#[derive(Default)]
pub struct List {
    /// Never empty in a list that was found.
    listings: Vec<Listing>,
    /// For the cells of all the listings, in order.
    columns: Columns,
    used: Coverage,
    pair_lines: usize,
    /// How many lines are neither pairs, nor blank, nor comments, nor a heading's numbers.
    prose_lines: usize,
    /// Whether a heading shows that the pairs are prices or the like.
    is_other_table: bool,
}

impl List {
    pub fn find(text: &str) -> Result<Option<Self>, Cause> {
        Self::find_with(text, false)
    }

    /// Lines such as `3,4,1` with no header, if they are too unlike the rows of a picture.
    pub fn find_triples(text: &str) -> Result<Option<Self>, Cause> {
        Ok(Self::find_with(text, true)?.filter(|list| {
            let cells = list.first_cells();
            let beyond_bits = cells.iter().filter(|cell| cell.x.max(cell.y) > 1).count();
            let is_list = cells.len() >= 5 && beyond_bits >= 2;
            is_list && list.has_columns() && list.columns.are_yes_or_no() && !list.repeats_a_cell()
        }))
    }

    fn find_with(text: &str, takes_triples: bool) -> Result<Option<Self>, Cause> {
        let found = gather::gather(text, takes_triples)?;
        let Some(first) = found.listings.first() else { return Ok(None) };
        let is_announced = first.is_labelled
            || first.heading.has_size_in_words()
            || first.heading.numbers.last() == Some(&(first.cells.len() as i64));
        let is_list = found.prose_lines == 0
            && first.heading.numbers.len() <= first.cells.len() + 1
            || is_announced
            || found.listings.iter().any(has_several);
        let is_prose = !(first.is_labelled && has_several(first))
            && found.prose_lines > MAX_PROSE.max(found.pair_lines);
        // Above triples, a line of prose may be a header with other names.
        let is_prose = is_prose || takes_triples && found.prose_lines > 0;
        Ok((is_list && !is_prose && !found.is_other_table).then_some(found))
    }

    /// Whether most lines of the text are pairs.
    pub fn fills_text(&self) -> bool {
        self.pair_lines > self.prose_lines
    }

    pub fn has_columns(&self) -> bool {
        !self.columns.is_empty()
    }

    pub fn start(&self) -> usize {
        self.listings[0].span.start
    }

    pub fn first_cells(&self) -> &[Point] {
        &self.listings[0].cells
    }

    pub fn has_several_cells(&self) -> bool {
        self.listings.iter().any(has_several)
    }

    pub fn is_damaged(&self) -> bool {
        self.listings[0].damage.is_some()
    }

    /// Whether it has only the numbers 0 and 1, apart from a first pair that may be a size.
    pub fn may_be_picture(&self) -> bool {
        let mut cells = self.first_cells().iter().skip(1);
        !self.listings[0].is_labelled && cells.all(|&cell| Rect::new(0, 0, 2, 2).contains(cell))
    }

    /// Looks only at the first few cells.
    pub fn repeats_a_cell(&self) -> bool {
        let cells = &self.first_cells()[..self.first_cells().len().min(100)];
        (0..cells.len()).any(|at| cells[..at].contains(&cells[at]))
    }

    pub fn read(mut self, text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
        if let Some(fault) = self.listings[0].damage.take() {
            return Err(fault);
        }
        self.read_unused_lines(text, draft)?;
        draft.notes.set_home(0, &notes::LIFE_TAGS);
        draft.states_position = true;
        let mut states = Vec::new();
        if self.has_columns() {
            let cells = self.listings.iter().map(|listing| listing.cells.len()).sum();
            states = self.columns.states(cells, draft)?;
        } else {
            drop_end_mark(&mut self.listings[0], draft);
        }
        let first = &mut self.listings[0];
        take_size_from_first_pair(first, draft);
        drop_count(first, draft);
        let frame = stated_frame(first);
        let size = first.heading.numbers.first_chunk().copied().filter(|_| frame.is_none());
        let mut figures = Vec::new();
        let mut later_states = &states[..];
        for Listing { cells, dead, heading, damage, .. } in self.listings {
            if cells.iter().chain(&dead).any(|&cell| !Rect::EVERYWHERE.contains(cell)) {
                return Err(Cause::TooFar.into());
            }
            let states = later_states.split_off(..cells.len()).unwrap_or_default();
            figures.push(match damage {
                Some(fault) => Figure::damaged(heading.generation, fault),
                None => {
                    let mut cells = pattern_of(cells, states, draft)?;
                    if !dead.is_empty() {
                        cells = cells.without(&life::pattern_of(dead, draft.canvas())?);
                    }
                    Figure { generation: heading.generation, frame, cells: Ok(cells) }
                }
            });
        }
        let cells = first_figure(figures, draft)?;
        if let Some(([width, height], bounds)) = size.zip(cells.bounds()) {
            let is_too_small = bounds.width.max(bounds.height) > width.max(height)
                || bounds.width.min(bounds.height) > width.min(height);
            // Cells with negative coordinates lie around the middle of the board.
            if is_too_small || bounds.x.min(bounds.y) >= 0 {
                let found = (bounds.right() - bounds.x.min(0), bounds.bottom() - bounds.y.min(0));
                draft.warn(other_size((width, height), found));
            }
        }
        Ok(cells)
    }

    fn read_unused_lines(&self, text: &str, draft: &mut Draft) -> Result<(), Fault> {
        let mut spans = self.listings.iter().map(|listing| listing.span.clone());
        let first = spans.next().unwrap_or_default();
        // A generation that has died out has no lines.
        let last = spans.next_back().map(|last| if last.is_empty() { 0..text.len() } else { last });
        let figures = [&first, last.as_ref().unwrap_or(&first)];
        let mut splitter = Splitter::default();
        account::read_unused_lines(text, &self.used, figures, draft, |line| {
            let heading = Heading::of(line.text);
            let is_heading = heading.is_explicit()
                || heading.sizes().next().is_some()
                || numbers_alone(line.text).is_some();
            Ok(if is_comment(line) || is_heading {
                Resembles::Nothing
            } else if Header::named_by(line.text, &mut splitter)?.is_some() {
                Resembles::Decoration
            } else if mentions_a_cell(line.text) {
                Resembles::Cells
            } else {
                Resembles::Nothing
            })
        })
    }
}

/// Reports a remark beside a cell that may give its state, but is too wordy to be acted on.
///
/// In source code no remark is acted on.
pub fn warn_of_remarks(text: &str, is_code: bool, draft: &mut Draft) {
    if !text.contains(['#', '/']) {
        return;
    }
    let lines = Lines::new(text).filter(|&line| !is_comment(line));
    let unheeded = lines.map(|line| split_remark(line.text)).find(|&(cells, remark)| {
        doubts_life(remark) && (is_code || !says_dead(remark)) && mentions_a_cell(cells)
    });
    if let Some((_, remark)) = unheeded {
        let remark = opening(remark.trim(), 40);
        draft.warn(message!("\"{0}\" was skipped, though it may give a cell's state", remark));
    }
}

/// With no `states`, every cell is alive. A cell that is listed twice takes its last state.
fn pattern_of(cells: Vec<Point>, states: &[u8], draft: &Draft) -> Result<Pattern, Cause> {
    if states.is_empty() {
        return life::pattern_of(cells, draft.canvas());
    }
    memory::check(3 * size_of_val(&cells[..]))?;
    let mut cells: Vec<_> = cells.into_iter().zip(states.iter().copied()).rev().collect();
    cells.sort_by_key(|&(cell, _)| (cell.y, cell.x));
    cells.dedup_by_key(|&mut (cell, _)| cell);
    cells.sort_by_key(|&(_, state)| state);
    let mut pattern = Pattern::default();
    for alike in cells.chunk_by(|one, other| one.1 == other.1).filter(|alike| alike[0].1 > 0) {
        let layer =
            life::pattern_of(alike.iter().map(|&(cell, _)| cell).collect(), draft.canvas())?;
        pattern = pattern.overlaid(&layer.in_state(alike[0].1));
    }
    Ok(pattern)
}

fn has_several(listing: &Listing) -> bool {
    listing.cells.len() >= MIN_PAIRS_AMID_PROSE
}

fn drop_end_mark(listing: &mut Listing, draft: &mut Draft) {
    let [others @ .., last] = &listing.cells[..] else { return };
    let count = listing.heading.numbers.last().copied();
    let is_counted =
        count == Some(listing.cells.len() as i64) && listing.heading.numbers.len() != 2;
    let is_beyond = |cell: &Point| match last.x {
        ..=0 => cell.x.min(cell.y) > last.x && cell.x.max(cell.y) > 0,
        end => cell.x.max(cell.y) < end / 2,
    };
    let is_far = |cell: &Point| cell.x.min(cell.y) >= 0 && cell.x.max(cell.y) > 2;
    if !may_end_list(last) || is_counted || others.len() < MIN_PAIRS_AMID_PROSE {
        return;
    }
    let may_be_origin = *last == Point::default() && listing.is_labelled;
    let favourite = match others.iter().all(is_beyond) {
        true => usize::from(may_be_origin),
        false if last.x <= 0 && !may_be_origin && others.iter().all(is_far) => 1,
        false => return,
    };
    let pair = format!("{},{}", last.x, last.y);
    let question =
        Question::new(message!("{0} ends the list", &pair), message!("{0} is a cell", &pair));
    if draft.takes_first_answer(question.favouring(favourite)) {
        listing.cells.pop();
    }
}

fn take_size_from_first_pair(listing: &mut Listing, draft: &mut Draft) {
    let [size, others @ ..] = &listing.cells[..] else { return };
    let size = *size;
    let count = listing.heading.numbers.last().copied();
    let is_counted = count == Some(listing.cells.len() as i64);
    let is_sized = listing.heading.sizes().next().is_some();
    let is_side = |side: i64| (2..=i64::from(MAX_SIDE)).contains(&side);
    let may_be_size = is_side(size.x) && is_side(size.y) && others.len() >= 2;
    if listing.is_labelled || is_counted || is_sized || !may_be_size {
        return;
    }
    let reach = |coordinate: fn(&Point) -> i64| {
        others.iter().map(|cell| coordinate(cell).saturating_abs()).max().unwrap_or(0)
    };
    let reach = Point::new(reach(|cell| cell.x), reach(|cell| cell.y));
    let is_round = size.x % 5 == 0 && size.y % 5 == 0;
    // Counting from 1, a cell may lie on the size itself, and rows may be given before columns.
    let holds_others = size.x > reach.x && size.y > reach.y
        || is_round && size.x >= reach.x && size.y >= reach.y && size.x.min(size.y) >= 10
        || is_round && size.y > reach.x && size.x > reach.y;
    if !holds_others {
        return;
    }
    let pair = format!("{},{}", size.x, size.y);
    let question = Question::new(
        message!("{0} is the size of the board", pair),
        message!("{0} is a cell", pair),
    );
    let is_near = |cell: &Point| cell.x.abs_diff(size.x).max(cell.y.abs_diff(size.y)) <= 2;
    let is_size = count == Some(others.len() as i64)
        || draft.takes_first_answer(if others.iter().any(is_near) {
            let size = format!("{}x{}", size.x, size.y);
            question.settled_by(message!("write a size as {0}, or put \"x,y\" above a cell", size))
        } else {
            question.favouring(0)
        });
    if is_size {
        listing.cells.remove(0);
        listing.heading.numbers.splice(..0, [size.x, size.y]);
    }
}

/// Takes the number of cells out of the heading, so that it is not mistaken for a side.
fn drop_count(listing: &mut Listing, draft: &mut Draft) {
    let found = listing.cells.len() as i64;
    match listing.heading.numbers[..] {
        [] | [_, _] => {}
        [.., count] if count == found => _ = listing.heading.numbers.pop(),
        [.., stated] => draft.warn(message!(
            "the number {0} above the list was skipped; if it is a count, it should be {1}",
            stated.to_string(),
            found.to_string()
        )),
    }
}

/// The board of the size that the heading gives, counted from 0 or, if it must be, from 1.
fn stated_frame(listing: &Listing) -> Option<Rect> {
    let holds_cells = |frame: &Rect| listing.cells.iter().all(|&cell| frame.contains(cell));
    let frames = |(width, height)| [0, 1].map(|first| Rect::new(first, first, width, height));
    listing.heading.sizes().flat_map(frames).find(holds_cells)
}
