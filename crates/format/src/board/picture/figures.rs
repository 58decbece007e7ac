//! Gathers the rows of a text into figures.
//!
//! Talk always ends a figure. A blank line may end one, be an empty row, or mean nothing, which only
//! the blocks of rows around it can tell.

use super::rows::{Role, Rows};
use super::shape::Shape;
use super::style::{Style, Trim};
use crate::board::heading::{Heading, is_lexicon_entry};
use crate::board::split::Spacing;
use crate::error::{Cause, Fault};
use crate::read::limits::MAX_FIGURES;
use crate::read::lines::{Line, Lines};
use crate::read::memory;
use std::mem;
use std::ops::Range;

/// Rows with no talk between them.
#[derive(Clone)]
pub struct Block {
    /// Where its lines lie in the text.
    pub span: Range<usize>,
    pub shape: Shape,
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
    /// How many lines are neither rows, nor blank, nor comments.
    pub talk_lines: usize,
}

pub fn gather(text: &str, style: Style) -> Result<Figures, Cause> {
    let mut gatherer = Gatherer {
        rows: Rows::new(text, style),
        style,
        is_lexicon: is_lexicon_entry(text),
        figures: Figures { drawings: Vec::new(), talk_lines: 0 },
        blocks: Vec::new(),
        heading: Heading::default(),
        damage: None,
        last_talk: None,
        follows_blank: false,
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
    }
    Ok(figures)
}

struct Gatherer<'a> {
    rows: Rows<'a>,
    style: Style,
    is_lexicon: bool,
    figures: Figures,
    /// The blocks since the last talk, with what was said above them and any damage next to them.
    blocks: Vec<Block>,
    heading: Heading,
    damage: Option<Fault>,
    last_talk: Option<Line<'a>>,
    follows_blank: bool,
    /// Whether more than bare talk has come between the last figure and these blocks.
    has_break: bool,
}

impl<'a> Gatherer<'a> {
    fn take(&mut self, line: Line<'a>, below: &Lines<'a>) -> Result<(), Cause> {
        let role = self.rows.role_of(line)?;
        let is_blank = matches!(role, Role::Blank);
        match role {
            Role::Row(shape) if self.is_number_above(line, shape, below)? => {
                self.close_blocks()?;
                self.heading.take(line.text);
            }
            Role::Row(shape) => {
                self.take_row(Block { span: line.start..below.offset(), shape })?;
            }
            Role::Other => self.take_talk(line)?,
            Role::Blank => self.has_break |= self.blocks.is_empty(),
            Role::Ruling => {}
        }
        self.follows_blank = is_blank;
        if line.fenced {
            self.close_blocks()?;
            self.has_break = true;
        }
        Ok(())
    }

    fn is_number_above(
        &mut self,
        line: Line<'a>,
        shape: Shape,
        below: &Lines<'a>,
    ) -> Result<bool, Cause> {
        let starts_block = self.blocks.is_empty() || self.follows_blank;
        Ok(starts_block && self.rows.is_number_above(line, shape, below.clone())?)
    }

    fn take_row(&mut self, row: Block) -> Result<(), Cause> {
        if let Some(talk) = self.last_talk.filter(|_| self.blocks.is_empty()) {
            self.damage = self.rows.damage_in(talk, row.shape.width.most, false)?;
        }
        match self.blocks.last_mut() {
            Some(block) if !self.follows_blank => block.extend(&row),
            _ => memory::push(&mut self.blocks, row)?,
        }
        Ok(())
    }

    fn take_talk(&mut self, line: Line<'a>) -> Result<(), Cause> {
        if let Some(block) = self.blocks.last()
            && self.damage.is_none()
        {
            self.damage = self.rows.damage_in(line, block.shape.width.most, !self.follows_blank)?;
        }
        let is_mere_comment = line.is_comment() && Heading::of(line.text).generation.is_none();
        if !is_mere_comment && !self.blocks.is_empty() {
            self.close_blocks()?;
            self.has_break = self.follows_blank;
        }
        if self.blocks.is_empty() {
            self.heading.take(line.text);
            self.last_talk = Some(line);
            self.has_break |= line.text.ends_with(':') || self.style.trim != Trim::Nothing;
        }
        let is_talk = !line.is_comment() || self.style.uses(|mark| mark == '#');
        self.figures.talk_lines += usize::from(is_talk);
        Ok(())
    }

    /// Makes one figure of the blocks since the last talk, or one of each.
    fn close_blocks(&mut self) -> Result<(), Cause> {
        let mut blocks = mem::take(&mut self.blocks);
        let Some(whole) = blocks.iter().map(|block| block.shape).reduce(Shape::with) else {
            return Ok(());
        };
        let mut heading = mem::take(&mut self.heading);
        let is_announced = self.is_lexicon || heading.generation.is_some();
        if whole.rows == 1 && whole.live_cells > 0 && !is_announced && !self.has_break {
            self.blame_last_talk();
        }
        let blank_lines = self.meaning_of_blank_lines(&blocks, whole, &heading);
        if blank_lines.is_some() {
            let end = blocks[blocks.len() - 1].span.end;
            blocks = vec![Block { span: blocks[0].span.start..end, shape: whole }];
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
            memory::push(drawings, Drawing { block, heading, is_announced, blank_lines, damage })?;
        }
        self.last_talk = None;
        Ok(())
    }

    /// One row below a line of talk is no figure, but the end of the one that the talk broke into.
    fn blame_last_talk(&mut self) {
        if let Some(talk) = self.last_talk
            && let Some(above) = self.figures.drawings.last_mut()
        {
            above.damage.get_or_insert(self.rows.fault_in(talk));
        }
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
