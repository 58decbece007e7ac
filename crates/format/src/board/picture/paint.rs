//! Turns the rows of a figure into cells, and finds the rectangle that they fill.

use super::figures::{BlankLines, Drawing};
use super::rows::{Role, Rows};
use super::style::{Palette, Style};
use crate::board::split::Spacing;
use crate::prelude::*;
use crate::read::figure::Density;

pub struct Painting {
    pub cells: Pattern,
    pub frame: Option<Rect>,
}

impl Painting {
    pub fn live_is_background(&self) -> bool {
        self.frame.is_some_and(|frame| Density::of(&self.cells, frame).is_background())
    }

    pub fn dead_is_background(&self) -> bool {
        self.frame.is_some_and(|frame| Density::of(&self.cells, frame).of_rest().is_background())
    }
}

pub struct Painter<'a> {
    pub text: &'a str,
    pub rows: Rows<'a>,
    pub style: Style,
    pub stride: usize,
    pub is_all_dead: bool,
    /// Whether the mark that the style takes for dead is the living one.
    pub is_reversed: bool,
    /// The state for each of the palette's numbers, if they are not the states themselves.
    pub numbering: Option<[u8; 256]>,
}

impl Painter<'_> {
    pub fn paint(&mut self, drawing: &Drawing, draft: &Draft) -> Result<Painting, Cause> {
        let margin = self.margin(drawing);
        let span = &drawing.block.span;
        let mut canvas = draft.canvas();
        let mut height = 0;
        for line in Lines::starting_at(&self.text[..span.end], span.start) {
            match self.rows.role_of(line)? {
                Role::Row(row) => {
                    let start = margin.unwrap_or(row.indentation.least);
                    let cells = self.rows.cells.get(start..).unwrap_or_default();
                    let cells = cells.iter().step_by(self.stride);
                    if self.style.palette == Palette::TwoMarks {
                        canvas.add_row(cells.map(|&cell| self.is_alive(cell)))?;
                    } else {
                        for (x, &cell) in (0..).zip(cells) {
                            let number = self.style.state_of(cell);
                            let state = self.numbering.as_ref().map(|all| all[usize::from(number)]);
                            canvas.add_run(x, 1, state.unwrap_or(number))?;
                        }
                        canvas.move_down(1)?;
                    }
                }
                Role::Blank if drawing.blank_lines == BlankLines::AreRows => canvas.move_down(1)?,
                _ => continue,
            }
            height += 1;
        }
        let frame = self.frame(drawing, margin, height);
        let room =
            frame.filter(|_| drawing.relies_on_size).map_or(0, |frame| frame.height - height);
        let top = room.min(drawing.block.blanks_above as i64);
        Ok(Painting { cells: canvas.finish()?.translated(Point::new(0, top)), frame })
    }

    fn is_alive(&self, cell: char) -> bool {
        if self.is_reversed {
            cell == self.style.dead
        } else {
            !self.is_all_dead && self.style.is_live(cell)
        }
    }

    /// How many blanks before each row are no cells. `None` if none of them is.
    fn margin(&self, drawing: &Drawing) -> Option<usize> {
        let shape = drawing.block.shape;
        let shared = shape.indentation.least.min(shape.reach);
        let is_table = matches!(self.style.spacing, Spacing::Delimited(_));
        if self.style.has_dead_mark() || self.is_all_dead {
            return is_table.then_some(shared);
        }
        let is_whole_grid = is_table
            || shape.has_padding && shape.is_rectangle()
            || drawing.heading.sizes().next().is_some();
        Some(if is_whole_grid { shared % self.stride } else { shared })
    }

    fn frame(&self, drawing: &Drawing, margin: Option<usize>, height: i64) -> Option<Rect> {
        let shape = drawing.block.shape;
        let cells_up_to =
            |end: usize, start| end.saturating_sub(start).div_ceil(self.stride) as i64;
        let width = if self.is_all_dead {
            cells_up_to(shape.reach, shape.indentation.least)
        } else {
            cells_up_to(shape.width.most, margin.unwrap_or(0))
        };
        let is_padded = self.style.has_dead_mark() || self.is_all_dead || shape.has_padding;
        if shape.is_rectangle() && is_padded && !drawing.relies_on_size {
            return Some(Rect::new(0, 0, width, height));
        }
        // Rows that leave out their last dead cells take their size from the heading.
        let needed = match margin {
            Some(margin) => cells_up_to(shape.reach, margin),
            None => width,
        };
        let sizes = drawing.heading.sizes().filter(|size| size.0 >= needed && size.1 >= height);
        let stated = sizes.min_by_key(|size| (size.1 != height, size.1 != drawing.lines as i64));
        let (width, height) = stated.or(shape.is_rectangle().then_some((width, height)))?;
        Some(Rect::new(0, 0, width, height))
    }
}
