//! Gathers the rows of a text into figures.
//!
//! Prose always ends a figure. A blank line may end one, be an empty row, or mean nothing, which only
//! the blocks of rows around it can tell.

use super::rows::{Role, Rows};
use super::shape::Shape;
use super::style::Style;
use super::trim::Trim;
use crate::board::account::is_comment;
use crate::board::heading::{Heading, is_lexicon_entry};
use crate::board::split::{Spacing, starts_screen};
use crate::prelude::*;
use crate::read::coverage::Coverage;
use crate::read::limits::MAX_FIGURES;
use crate::read::text::is_digit;
use std::mem;
use std::ops::Range;

/// Rows with no prose between them.
#[derive(Clone)]
pub struct Block {
    /// Where its lines lie in the text.
    pub span: Range<usize>,
    pub shape: Shape,
    /// How many blank lines stand just above it.
    pub blanks_above: usize,
}

impl Block {
    fn extend(&mut self, below: &Self) {
        self.span.end = below.span.end;
        self.shape = self.shape.with(below.shape);
    }
}

/// The rows of one figure, with what was said of them.
pub struct Drawing {
    pub block: Block,
    pub heading: Heading,
    /// Whether the text announces a figure here, so that even a single row is one.
    pub is_announced: bool,
    pub blank_lines: BlankLines,
    /// How many lines it has, with the blank ones above and below it.
    pub lines: usize,
    /// Whether the rows leave out dead cells, which the heading's size supplies.
    pub relies_on_size: bool,
    pub damage: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BlankLines {
    AreRows,
    /// There are none, or one follows every row.
    MeanNothing,
    /// A full grid has no use for them, but they may have been meant as rows.
    AreStray,
}

pub struct Figures {
    pub drawings: Vec<Drawing>,
    pub used: Coverage,
    /// How many lines are neither rows, nor blank, nor comments.
    pub prose_lines: usize,
}

pub fn gather(text: &str, style: Style) -> Result<Figures, Cause> {
    let mut gatherer = Gatherer {
        text,
        rows: Rows::new(text, style),
        style,
        is_lexicon: is_lexicon_entry(text),
        figures: Figures { drawings: Vec::new(), used: Coverage::default(), prose_lines: 0 },
        blocks: Vec::new(),
        heading: Heading::default(),
        damage: None,
        last_prose: None,
        blank_lines: 0,
        has_break: true,
    };
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next() {
        gatherer.take(line, &lines)?;
    }
    gatherer.close_blocks()?;
    let mut figures = gatherer.figures;
    // A lone line of one mark, such as *****, only divides the text.
    let is_divider = |drawing: &Drawing| {
        let shape = drawing.block.shape;
        let is_bare = shape.rows == 1 && !shape.is_mixed || shape.reach == 0;
        is_bare && !drawing.is_announced
    };
    if !figures.drawings.iter().all(is_divider) {
        figures.drawings.retain(|drawing| !is_divider(drawing));
        let mut spans = figures.drawings.iter().map(|drawing| &drawing.block.span).peekable();
        figures.used.0.retain(|rows| {
            while spans.next_if(|span| span.end <= rows.start).is_some() {}
            spans.peek().is_some_and(|span| span.start < rows.end)
        });
    }
    Ok(figures)
}

struct Gatherer<'a> {
    text: &'a str,
    rows: Rows<'a>,
    style: Style,
    is_lexicon: bool,
    figures: Figures,
    /// The blocks since the last prose, with what was said above them and any damage next to them.
    blocks: Vec<Block>,
    heading: Heading,
    damage: Option<Fault>,
    last_prose: Option<Line<'a>>,
    /// How many have come since the last other line.
    blank_lines: usize,
    /// Whether more than bare prose has come between the last figure and these blocks.
    has_break: bool,
}

impl<'a> Gatherer<'a> {
    fn take(&mut self, line: Line<'a>, below: &Lines<'a>) -> Result<(), Cause> {
        if starts_screen(self.text, line) {
            self.end_figure()?;
        }
        let role = self.rows.role_of(line)?;
        let is_blank = matches!(role, Role::Blank);
        match role {
            Role::Row(shape) if self.is_number_above(line, shape, below)? => {
                self.close_blocks()?;
                self.heading.take(line.text);
            }
            Role::Row(shape) => {
                let span = line.start..below.offset();
                self.take_row(Block { span, shape, blanks_above: self.blank_lines })?;
            }
            Role::Other => self.take_prose(line)?,
            Role::Blank => self.has_break |= self.blocks.is_empty(),
            Role::Ruling => {}
            Role::Frame => self.end_figure()?,
        }
        self.blank_lines = if is_blank { self.blank_lines + 1 } else { 0 };
        if line.fenced && !self.rows.has_false_fence(line) {
            self.end_figure()?;
        }
        Ok(())
    }

    fn follows_blank(&self) -> bool {
        self.blank_lines > 0
    }

    fn end_figure(&mut self) -> Result<(), Cause> {
        self.close_blocks()?;
        self.has_break = true;
        Ok(())
    }

    fn is_number_above(
        &mut self,
        line: Line<'a>,
        shape: Shape,
        below: &Lines<'a>,
    ) -> Result<bool, Cause> {
        let starts_block = self.blocks.is_empty() || self.follows_blank();
        Ok(starts_block && self.rows.is_number_above(line, shape, below.clone())?)
    }

    fn take_row(&mut self, mut row: Block) -> Result<(), Cause> {
        if let Some(prose) = self.last_prose.filter(|_| self.blocks.is_empty()) {
            let width = row.shape.width.most;
            let next_line = Lines::starting_at(self.text, prose.start).nth(1);
            let is_just_above = next_line.is_some_and(|next| next.start == row.span.start);
            let is_first_row = |shape: Shape| {
                let may_be_ragged = shape.is_mixed && !self.style.uses(is_digit);
                is_just_above && (shape.width.most == width && width >= 3 || may_be_ragged)
            };
            match self.rows.row_after_prompt(prose)? {
                Some((start, shape)) if !is_comment(prose) && is_first_row(shape) => {
                    row.span.start = start;
                    row.shape = shape.with(row.shape);
                }
                _ => self.damage = self.rows.damage_in(prose, width, false)?,
            }
        }
        self.figures.used.add(row.span.clone())?;
        let follows_blank = self.follows_blank();
        match self.blocks.last_mut() {
            Some(block) if !follows_blank => block.extend(&row),
            _ => memory::push(&mut self.blocks, row)?,
        }
        Ok(())
    }

    fn take_prose(&mut self, line: Line<'a>) -> Result<(), Cause> {
        if let Some(block) = self.blocks.last()
            && self.damage.is_none()
        {
            self.damage =
                self.rows.damage_in(line, block.shape.width.most, self.blank_lines == 0)?;
        }
        let is_mere_comment = is_comment(line) && Heading::of(line.text).generation.is_none();
        if !is_mere_comment && !self.blocks.is_empty() {
            self.close_blocks()?;
            self.has_break = self.follows_blank();
        }
        if self.blocks.is_empty() {
            self.heading.take(line.text);
            self.last_prose = Some(line);
            self.has_break |= line.text.ends_with(':') || self.style.trim != Trim::Nothing;
        }
        let is_prose = !line.is_comment() || self.style.uses(|mark| mark == '#');
        self.figures.prose_lines += usize::from(is_prose);
        Ok(())
    }

    /// Makes one figure of the blocks since the last prose, or one of each.
    fn close_blocks(&mut self) -> Result<(), Cause> {
        let mut blocks = mem::take(&mut self.blocks);
        let Some(whole) = blocks.iter().map(|block| block.shape).reduce(Shape::with) else {
            return Ok(());
        };
        let mut heading = mem::take(&mut self.heading);
        let is_announced = self.is_lexicon || heading.generation.is_some();
        if whole.rows == 1 && whole.live_cells > 0 && !is_announced && !self.has_break {
            self.blame_last_prose();
        }
        let lines = blocks.iter().map(|block| block.blanks_above).sum::<usize>()
            + whole.rows
            + self.blank_lines;
        let relies_on_size = self.relies_on_size(&blocks, whole, &heading, lines);
        let blank_lines = match relies_on_size {
            true => Some(BlankLines::AreRows),
            false => self.meaning_of_blank_lines(&blocks, whole, &heading),
        };
        if blank_lines.is_some() {
            let end = blocks[blocks.len() - 1].span.end;
            blocks = vec![Block { span: blocks[0].span.start..end, shape: whole, ..blocks[0] }];
        }
        let blank_lines = blank_lines.unwrap_or(BlankLines::MeanNothing);
        let drawings = &mut self.figures.drawings;
        for block in blocks {
            if drawings.len() == MAX_FIGURES {
                return Err(Cause::TooManyFigures);
            }
            let heading = mem::take(&mut heading);
            // The damaged line lies next to the first or the last block, and may belong to either.
            let damage = self.damage.take();
            let drawing = Drawing {
                block,
                heading,
                is_announced,
                blank_lines,
                lines,
                relies_on_size,
                damage,
            };
            memory::push(drawings, drawing)?;
        }
        self.last_prose = None;
        Ok(())
    }

    /// One row below a line of prose is no figure, but the end of the one that the prose broke into.
    fn blame_last_prose(&mut self) {
        if let Some(prose) = self.last_prose
            && let Some(above) = self.figures.drawings.last_mut()
        {
            above.damage.get_or_insert(self.rows.fault_in(prose));
        }
    }

    /// Whether the rows lie in a larger board, whose empty rows are blank lines.
    fn relies_on_size(
        &self,
        blocks: &[Block],
        whole: Shape,
        heading: &Heading,
        lines: usize,
    ) -> bool {
        let rows = whole.rows as i64;
        let height = (lines - blocks[0].blanks_above - self.blank_lines) as i64;
        let has_blank_rows = lines - self.blank_lines > whole.rows;
        let has_dead_mark = self.style.has_dead_mark();
        let holds_rows = |size: (i64, i64)| {
            let omits_cells =
                !whole.ends_dead || size.1 > rows && (has_blank_rows || size.1 == lines as i64);
            size.1 >= height && (size.0 >= whole.width.most as i64 || !has_dead_mark) && omits_cells
        };
        // A grid of numbers is written out in full.
        !(has_dead_mark && self.style.uses(is_digit))
            && heading.sizes().all(|size| size != (whole.width.most as i64, rows))
            && heading.sizes().any(holds_rows)
    }

    /// `None` if they part one figure from the next.
    fn meaning_of_blank_lines(
        &self,
        blocks: &[Block],
        whole: Shape,
        heading: &Heading,
    ) -> Option<BlankLines> {
        let is_table = matches!(self.style.spacing, Spacing::Delimited(_));
        let writes_dead_cells = self.style.has_dead_mark() || is_table || whole.has_padding;
        let is_plaintext = self.style.has_plaintext_marks();
        let first = blocks[0].shape;
        let are_grids =
            blocks.iter().all(|Block { shape, .. }| shape.rows > 1 && shape.is_rectangle());
        let are_alike = whole.is_rectangle() && blocks.iter().all(|b| b.shape.rows == first.rows);
        let is_one_grid =
            heading.sizes().any(|size| size == (whole.width.most as i64, whole.rows as i64));
        if blocks.len() == 1 {
            Some(BlankLines::MeanNothing)
        } else if !writes_dead_cells {
            Some(BlankLines::AreRows)
        } else if are_grids && !is_one_grid && (are_alike || !is_plaintext && !whole.is_rectangle())
        {
            None
        } else if is_plaintext || !whole.is_rectangle() {
            Some(BlankLines::AreRows)
        } else if is_one_grid || are_alike && blocks.len() > 2 {
            Some(BlankLines::MeanNothing)
        } else if self.style.has_dead_mark() || is_table {
            Some(BlankLines::AreStray)
        } else {
            Some(BlankLines::AreRows)
        }
    }
}
