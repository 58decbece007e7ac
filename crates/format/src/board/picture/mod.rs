//! Pictures: rows of any two marks, of one mark and blanks, or of a mark for each state.
//!
//! The lines vote on a `style`. Its `rows` are gathered into `figures`, which must give `evidence`
//! that they are no prose, and are then painted.

mod evidence;
mod figures;
mod paint;
mod rows;
mod shape;
mod style;
mod trim;

use super::account;
use super::heading::other_size;
use super::marks::{self, BLANK, HALF_BOX};
use super::split::Spacing;
use super::states::{self, HEAD, TAIL};
use crate::notes;
use crate::prelude::*;
use crate::read::coverage::Coverage;
use crate::read::figure::{Figure, first_figure};
use crate::read::text::is_digit;
use figures::{BlankLines, Block, Drawing};
use paint::{Painter, Painting};
use rows::Rows;
use shape::{Shape, Spread};
use style::{Palette, Style};
use trim::Trim;

pub struct Picture {
    style: Style,
    /// Never empty.
    drawings: Vec<Drawing>,
    /// The shape of all the rows together.
    whole: Shape,
    used: Coverage,
}

impl Picture {
    pub fn find(text: &str, expects_circuit: bool) -> Result<Option<Self>, Cause> {
        let may_be_circuit = expects_circuit || Palette::may_be_circuit(text);
        for trim in Trim::all_in(text) {
            let find = |palette| Self::find_in(text, trim, palette, expects_circuit);
            if may_be_circuit && let Some(circuit) = find(Palette::Circuit)? {
                return Ok(Some(circuit));
            }
            let two_marks = find(Palette::TwoMarks)?;
            if two_marks.as_ref().is_none_or(Self::is_damaged)
                && let Some(digits) = find(Palette::Digits)?
                && (two_marks.is_none() || !digits.is_damaged())
            {
                return Ok(Some(digits));
            }
            if two_marks.is_some() {
                return Ok(two_marks);
            }
        }
        Ok(None)
    }

    fn find_in(
        text: &str,
        trim: Trim,
        palette: Palette,
        expects_circuit: bool,
    ) -> Result<Option<Self>, Cause> {
        for style in Style::vote(text, trim, palette)? {
            let figures::Figures { drawings, used, prose_lines } = figures::gather(text, style)?;
            let convinces =
                |drawing| evidence::is_convincing(drawing, style, prose_lines, expects_circuit);
            let whole = drawings.iter().map(|drawing| drawing.block.shape).reduce(Shape::with);
            if let Some(whole) = whole.filter(|_| drawings.iter().any(convinces)) {
                let picture = Self { style, drawings, whole, used };
                if palette != Palette::TwoMarks || picture.has_meaning() {
                    return Ok(Some(picture));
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

    /// Whether its rows may be a list's x, y and state, whose numbers it cannot all take for marks.
    pub fn may_be_triples(&self) -> bool {
        self.width() <= 3
            && (self.is_damaged()
                || self.style.palette == Palette::Digits
                || self.drawings.len() > 1)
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
        self.style.palette == Palette::TwoMarks
            && self.style.dead == BLANK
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
        self.read_unused_lines(text, draft)?;
        let numbering = self.choose_states(text, draft)?;
        let stride = if self.is_doubled(draft) { 2 } else { self.stride() };
        let (style, is_all_dead) = (self.style, self.is_all_dead());
        let rows = Rows::new(text, style);
        let mut painter =
            Painter { text, rows, style, stride, is_all_dead, is_reversed: false, numbering };
        let mut first = painter.paint(self.first(), draft)?;
        if self.is_reversed(&first, draft) {
            painter.is_reversed = true;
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
        first_figure(figures, draft)
    }

    fn read_unused_lines(&self, text: &str, draft: &mut Draft) -> Result<(), Fault> {
        let Block { span, shape, .. } = &self.first().block;
        let last = &self.drawings[self.drawings.len() - 1].block.span;
        if self.is_plaintext() {
            draft.notes.set_home(span.start, &notes::PLAINTEXT_TAGS);
        }
        if self.style.trim != Trim::Nothing {
            draft.skip_column();
        }
        let mut rows = Rows::new(text, self.style);
        account::read_unused_lines(text, &self.used, [span, last], draft, |line| {
            rows.resemblance(line, shape.width.most)
        })
    }

    /// Settles the rule of a picture with several states, and gives the numbering of its digits.
    fn choose_states(&mut self, text: &str, draft: &mut Draft) -> Result<Option<[u8; 256]>, Fault> {
        let digit = self.style.live.to_digit(10).filter(|_| self.style.is_customary());
        if digit.is_some_and(|state| state > 1 && state < draft.game().states().into()) {
            self.style.palette = Palette::Digits;
        }
        draft.has_one_mark = self.style.palette == Palette::TwoMarks;
        if self.style.palette == Palette::Circuit {
            let is_known = states::is_wireworld(draft.game());
            let has_electron = self.whole.has_state(HEAD) && self.whole.has_state(TAIL);
            if !is_known && !has_electron {
                draft.warn(message!("the cells were read as a WireWorld circuit"));
            }
            states::choose_wireworld(draft)?;
        }
        if self.style.palette != Palette::Digits {
            return Ok(None);
        }
        let mut counts = [0; 256];
        let mut first_high_state = None;
        let mut rows = Rows::new(text, self.style);
        for used in &self.used.0 {
            for line in Lines::starting_at(&text[..used.end], used.start) {
                rows.role_of(line)?;
                for state in rows.cells.iter().map(|&cell| self.style.state_of(cell)) {
                    counts[usize::from(state)] += 1;
                    first_high_state = first_high_state.or((state > 1).then_some(line.offset));
                }
            }
        }
        let numbering = states::numbering(&counts, draft);
        numbering.map(Some).map_err(|cause| Fault { offset: first_high_state, cause })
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
        draft.takes_first_answer(
            question.favouring(usize::from(!marks::is_half_square(self.style.live))),
        )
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
        !draft.takes_first_answer(if first.live_is_background() {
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
        let is_circuit = self.style.palette == Palette::Circuit;
        if uses_spaces && block.shape.relies_on_blanks() && !self.is_all_dead() && !is_circuit {
            let is_spaced = self.stride() > 1;
            draft.warn(if is_spaced {
                message!("the rows were read as having spaces between their cells")
            } else {
                message!("spaces were read as dead cells")
            });
        }
        // Plaintext may leave out any number of dots.
        let writes_all_cells =
            self.style.has_dead_mark() && self.style.dead != '.' && block.shape.ends_dead;
        if writes_all_cells && !block.shape.is_rectangle() {
            let Spread { least, most } = block.shape.width;
            draft.warn(message!("the rows have from {0} to {1} cells", least, most));
        }
        if *blank_lines == BlankLines::AreStray {
            draft.warn(message!("blank lines between the rows were skipped"));
        }
        if let Some(frame) = first.frame
            && let Some(stated) = heading.sizes().next()
            && heading.sizes().all(|size| size != (frame.width, frame.height))
        {
            draft.warn(other_size(stated, (frame.width, frame.height)));
        }
    }
}
