//! Pictures: rows of two marks, whichever they are, or of one mark and blanks.
//!
//! The lines vote on a `style`. Its `rows` are gathered into `figures`, which must give `evidence`
//! that they are no prose, and are then painted.

mod evidence;
mod figures;
mod paint;
mod rows;
mod shape;
mod style;

use super::marks::{self, BLANK, HALF_BOX};
use super::split::Spacing;
use crate::error::{Cause, Fault};
use crate::notes;
use crate::read::doubt::Question;
use crate::read::draft::Draft;
use crate::read::figure::{Figure, hand_over};
use crate::read::lines::Lines;
use crate::read::stated_rule;
use crate::read::text::is_digit;
use crate::warning::Concern;
use figures::{BlankLines, Drawing};
use lifeforms_core::message::message;
use lifeforms_core::pattern::Pattern;
use paint::{Painter, Painting};
use rows::{Role, Rows};
use shape::Shape;
use style::{Style, Trim};

pub struct Picture {
    style: Style,
    /// Never empty.
    drawings: Vec<Drawing>,
    /// The shape of all the rows together.
    whole: Shape,
}

impl Picture {
    pub fn find(text: &str) -> Result<Option<Self>, Cause> {
        for trim in Trim::all_in(text) {
            for style in Style::vote(text, trim)? {
                let found = figures::gather(text, style)?;
                let drawings = found.drawings;
                let convinces = |drawing| evidence::is_convincing(drawing, style, found.talk_lines);
                let whole = drawings.iter().map(|drawing| drawing.block.shape).reduce(Shape::with);
                if let Some(whole) = whole.filter(|_| drawings.iter().any(convinces)) {
                    let picture = Self { style, drawings, whole };
                    if picture.has_meaning() {
                        return Ok(Some(picture));
                    }
                }
            }
        }
        Ok(None)
    }

    fn first(&self) -> &Drawing {
        &self.drawings[0]
    }

    pub fn start(&self) -> usize {
        self.first().block.span.start
    }

    pub fn height(&self) -> usize {
        self.first().block.shape.rows
    }

    fn width(&self) -> usize {
        self.first().block.shape.width.most.div_ceil(self.stride())
    }

    pub fn has_stated_size(&self) -> bool {
        let size = (self.width() as i64, self.height() as i64);
        self.first().heading.sizes().any(|stated| stated == size)
    }

    pub fn is_damaged(&self) -> bool {
        self.first().damage.is_some()
    }

    pub fn is_plaintext(&self) -> bool {
        self.style.has_plaintext_marks() && self.stride() == 1
    }

    /// Whether its rows are two numbers each.
    pub fn may_be_list(&self) -> bool {
        let is_packed = self.style.spacing == Spacing::Packed && !self.whole.has_gaps;
        self.style.uses(is_digit) && !is_packed && self.width() <= 2
    }

    /// How many columns of text make one cell, which is more than one in `o o o`.
    fn stride(&self) -> usize {
        let Shape { pitch, live_cells, width, .. } = self.whole;
        let is_sized_as_packed =
            self.first().heading.sizes().any(|size| size.0 == width.most as i64);
        let may_be_spaced = self.style.spacing == Spacing::Packed && !self.style.has_dead_mark();
        match pitch {
            _ if !may_be_spaced || live_cells < 3 || is_sized_as_packed => 1,
            2 | 4 => 2,
            3 => 3,
            _ => 1,
        }
    }

    /// Whether its only mark is one for dead cells, and fills the rows.
    fn is_all_dead(&self) -> bool {
        let is_filled = |Drawing { block, .. }: &Drawing| {
            let shape = block.shape;
            let columns =
                shape.reach.saturating_sub(shape.indentation.least).div_ceil(self.stride());
            shape.live_cells == shape.rows * columns || !shape.relies_on_blanks()
        };
        self.style.dead == BLANK
            && marks::is_usually_dead(self.style.live)
            && self.drawings.iter().all(is_filled)
    }

    /// Zeros among blanks are alive, but dots among blanks are nothing, and nor is a stray `[]`.
    fn has_meaning(&self) -> bool {
        let Style { live, dead, .. } = self.style;
        if live == HALF_BOX {
            return self.may_be_doubled();
        }
        dead != BLANK || live == '0' || !marks::is_usually_dead(live) || self.is_all_dead()
    }

    pub fn read(mut self, text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
        if let Some(fault) = self.drawings[0].damage.take() {
            return Err(fault);
        }
        self.read_remarks(text, draft)?;
        let stride = if self.is_doubled(draft) { 2 } else { self.stride() };
        let mut painter = Painter::new(text, self.style, stride, self.is_all_dead());
        let mut first = painter.paint(self.first(), draft)?;
        if self.is_reversed(&first, draft) {
            painter.reverse();
            first = painter.paint(self.first(), draft)?;
        }
        self.warn(&first, draft);
        let figure = |drawing: &Drawing, painting: Painting| Figure {
            generation: drawing.heading.generation,
            frame: painting.frame,
            cells: Ok(painting.cells),
        };
        let mut figures = vec![figure(self.first(), first)];
        for drawing in &mut self.drawings[1..] {
            figures.push(match drawing.damage.take() {
                Some(fault) => Figure::damaged(drawing.heading.generation, fault),
                None => figure(drawing, painter.paint(drawing, draft)?),
            });
        }
        hand_over(figures, draft)
    }

    /// Reads the rule and the comments, of which those below several figures are not the first's.
    fn read_remarks(&self, text: &str, draft: &mut Draft) -> Result<(), Fault> {
        let span = self.first().block.span.clone();
        let mut rows = Rows::new(text, self.style);
        for line in Lines::new(&text[..span.end]) {
            let is_note = !stated_rule::take(line, draft)? && line.is_comment();
            if is_note && !matches!(rows.role_of(line).map_err(Cause::from)?, Role::Row(_)) {
                draft.notes.add(line)?;
            }
        }
        if self.is_plaintext() {
            draft.notes.set_home(span.start, &notes::PLAINTEXT_TAGS);
        }
        if self.drawings.len() == 1 {
            stated_rule::take_below(Lines::starting_at(text, span.end), '!', draft)?;
        }
        Ok(())
    }

    /// Whether each cell may be printed twice, as programs do to make it square.
    fn may_be_doubled(&self) -> bool {
        let Style { live, spacing, .. } = self.style;
        let Shape { is_paired, live_cells, rows, .. } = self.whole;
        let is_telling = if marks::is_half_square(live) {
            live_cells >= 6
        } else {
            live == '#' && live_cells >= 10 && rows >= 3
        };
        spacing == Spacing::Packed && is_paired && is_telling
    }

    fn is_doubled(&self, draft: &mut Draft) -> bool {
        if !self.may_be_doubled() || self.style.live == HALF_BOX {
            return self.may_be_doubled();
        }
        let question = Question::new(
            message!("each cell is two characters wide"),
            message!("each character is a cell"),
        );
        draft.is_first_so(question.favouring(usize::from(!marks::is_half_square(self.style.live))))
    }

    /// Whether the mark that the style takes for dead is the living one.
    fn is_reversed(&self, first: &Painting, draft: &mut Draft) -> bool {
        let Style { live, dead, .. } = self.style;
        let is_doubtful = !self.style.is_customary()
            || marks::are_black_and_white(live, dead) && first.live_is_background();
        if !is_doubtful {
            return false;
        }
        if let Some(named) = self.first().heading.alive.filter(|&mark| mark == live || mark == dead)
        {
            return named == dead;
        }
        let question =
            Question::new(message!("\"{0}\" is alive", live), message!("\"{0}\" is alive", dead));
        !draft.is_first_so(if first.live_is_background() {
            question.favouring(1)
        } else if first.dead_is_background() {
            question.favouring(0)
        } else {
            question.settled_by(message!("put a line such as \"alive = {0}\" above the rows", live))
        })
    }

    fn warn(&self, first: &Painting, draft: &mut Draft) {
        let Drawing { block, heading, blank_lines, .. } = self.first();
        let uses_spaces = self.style.spacing == Spacing::Packed && self.style.dead == BLANK;
        if uses_spaces && block.shape.relies_on_blanks() && !self.is_all_dead() {
            let is_spaced = self.stride() > 1;
            draft.warn(if is_spaced { Concern::SpacedCells } else { Concern::SpacesAsCells });
        }
        if *blank_lines == BlankLines::AreStray {
            draft.warn(Concern::BlankLinesSkipped);
        }
        if let Some(frame) = first.frame
            && let Some(stated) = heading.sizes().next()
            && heading.sizes().all(|size| size != (frame.width, frame.height))
        {
            draft.warn(Concern::OtherSize { stated, found: (frame.width, frame.height) });
        }
    }
}
