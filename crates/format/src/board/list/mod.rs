//! Lists: the living cells as pairs of numbers, perhaps below a title, a size or a count.

mod gather;
mod pairs;

pub use pairs::{Axis, names_state, says_dead};

use crate::error::{Cause, Fault};
use crate::read::doubt::Question;
use crate::read::draft::Draft;
use crate::read::figure::{Figure, hand_over};
use crate::read::lines::Lines;
use crate::read::stated_rule;
use crate::warning::Concern;
use crate::{life, notes};
use gather::Listing;
use lifeforms_core::geometry::{MAX_SIDE, Point, Rect};
use lifeforms_core::message::message;
use lifeforms_core::pattern::Pattern;

/// With talk around them, fewer pairs than this are only numbers.
const FEWEST_AMID_TALK: usize = 3;

/// More lines of talk than this, and than there are pairs, make the text prose.
const MAX_TALK: usize = 8;

pub struct List {
    /// Never empty.
    listings: Vec<Listing>,
    /// Whether most lines of the text are pairs.
    pub fills_text: bool,
}

impl List {
    pub fn find(text: &str) -> Result<Option<Self>, Cause> {
        let found = gather::gather(text)?;
        let Some(first) = found.listings.first() else { return Ok(None) };
        let is_announced = first.is_labelled
            || first.heading.has_size_in_words()
            || first.heading.numbers.last() == Some(&(first.cells.len() as i64));
        let is_list = found.talk_lines == 0 && first.heading.numbers.len() <= first.cells.len() + 1
            || is_announced
            || found.listings.iter().any(has_several);
        let is_prose = !(first.is_labelled && has_several(first))
            && found.talk_lines > MAX_TALK.max(found.pair_lines);
        let fills_text = found.pair_lines > found.talk_lines;
        let is_found = is_list && !is_prose && !found.is_other_table;
        Ok(is_found.then_some(Self { listings: found.listings, fills_text }))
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

    /// Only for a list that may be a picture, which has at most five different cells.
    pub fn repeats_a_cell(&self) -> bool {
        let cells = self.first_cells();
        (0..cells.len()).any(|at| cells[..at].contains(&cells[at]))
    }

    pub fn read(mut self, text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
        if let Some(fault) = self.listings[0].damage.take() {
            return Err(fault);
        }
        self.read_remarks(text, draft)?;
        draft.states_position = true;
        let first = &mut self.listings[0];
        drop_end_mark(first, draft);
        take_size_from_first_pair(first, draft);
        drop_count(first, draft);
        let frame = stated_frame(first);
        let mut figures = Vec::new();
        for Listing { cells, heading, damage, .. } in self.listings {
            if cells.iter().any(|&cell| !Rect::EVERYWHERE.contains(cell)) {
                return Err(Cause::TooFar.into());
            }
            figures.push(match damage {
                Some(fault) => Figure::damaged(heading.generation, fault),
                None => {
                    let cells = Ok(life::pattern_of(cells, draft.canvas())?);
                    Figure { generation: heading.generation, frame, cells }
                }
            });
        }
        hand_over(figures, draft)
    }

    /// Reads the rule and the comments, of which those below several figures are not the first's.
    fn read_remarks(&self, text: &str, draft: &mut Draft) -> Result<(), Fault> {
        let end = self.listings[0].span.end;
        for line in Lines::new(&text[..end]) {
            if !stated_rule::take(line, draft)? && line.is_comment() {
                draft.notes.add(line)?;
            }
        }
        draft.notes.set_home(0, &notes::LIFE_TAGS);
        if self.listings.len() == 1 {
            stated_rule::take_below(Lines::starting_at(text, end), '#', draft)?;
        }
        Ok(())
    }
}

fn has_several(listing: &Listing) -> bool {
    listing.cells.len() >= FEWEST_AMID_TALK
}

/// Many programs read pairs until they meet `-1 -1`.
fn drop_end_mark(listing: &mut Listing, draft: &mut Draft) {
    let [others @ .., Point { x: -1, y: -1 }] = &listing.cells[..] else { return };
    let stands_apart = others.iter().all(|cell| cell.x.min(cell.y) >= 0 && cell.x.max(cell.y) > 0);
    if others.len() >= FEWEST_AMID_TALK && stands_apart {
        let question = Question::new(message!("-1,-1 ends the list"), message!("-1,-1 is a cell"));
        if draft.is_first_so(question.favouring(0)) {
            listing.cells.pop();
        }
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
        || draft.is_first_so(if others.iter().any(is_near) {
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
        [.., stated] => draft.warn(Concern::OtherCount { stated, found }),
    }
}

/// The board of the size that the heading gives, counted from 0 or, if it must be, from 1.
fn stated_frame(listing: &Listing) -> Option<Rect> {
    let holds_cells = |frame: &Rect| listing.cells.iter().all(|&cell| frame.contains(cell));
    let frames = |(width, height)| [0, 1].map(|first| Rect::new(first, first, width, height));
    listing.heading.sizes().flat_map(frames).find(holds_cells)
}
