//! Where a file's cells lie on its board. They are given as they were read, from the origin.

use super::games::Centring;
use crate::prelude::*;
use lifeforms_core::Topology;

/// What `#BOARD` and `#WRAP` say.
#[derive(Clone, Copy)]
pub struct Board {
    pub sides: [u64; 2],
    pub wraps: bool,
}

impl Board {
    /// As a grid such as `P60,40`.
    fn grid(self) -> String {
        let [width, height] = self.sides;
        format!("{}{width},{height}", if self.wraps { 'T' } else { 'P' })
    }

    /// The empty columns and rows that MCell leaves before the cells to centre them.
    fn margins(self, cells: &Pattern) -> [i64; 2] {
        [0, 1].map(|axis| margin(self.sides[axis], extent(cells)[axis]))
    }

    /// Makes this the draft's world, and puts the cells in it. Rows that grow downward go at the top.
    pub fn hold(
        self,
        cells: &Pattern,
        centring: Centring,
        draft: &mut Draft,
    ) -> Result<Pattern, Cause> {
        if centring == Centring::MCell && draft.rule.definition().depends_on_parity() {
            return self.hold_in_blocks(cells, draft);
        }
        draft.set_grid(&self.grid())?;
        if centring == Centring::Golly {
            return Ok(centred_as_in_golly(cells, draft.topology));
        }
        let [left, mut top] = self.margins(cells);
        if draft.rule.row_rule().is_some() {
            top = 0;
        }
        let [half_width, half_height] = self.sides.map(|side| side as i64 / 2);
        Ok(cells.translated(Point::new(left - half_width, top - half_height)))
    }

    /// MCell's first Margolus blocks start at the board's corner, and ours at even coordinates.
    ///
    /// So where our corner is odd, the cells move one place up or left to keep their blocks.
    fn hold_in_blocks(self, cells: &Pattern, draft: &mut Draft) -> Result<Pattern, Cause> {
        let margins = self.margins(cells);
        let sides = [0, 1].map(|axis| {
            let has_room_to_move = self.wraps || margins[axis] > 0;
            let side = self.sides[axis];
            side.checked_next_multiple_of(if has_room_to_move { 2 } else { 4 }).unwrap_or(side)
        });
        draft.set_grid(&Self { sides, ..self }.grid())?;
        if sides != self.sides {
            let [width, height] = sides;
            draft.warn(message!(
                "the board was enlarged to {0} × {1}, to fit its blocks",
                width,
                height
            ));
        }
        let [x, y] = [0, 1].map(|axis| margins[axis] + (-(sides[axis] as i64 / 2) & !1));
        Ok(wrapped(&cells.translated(Point::new(x, y)), draft.topology))
    }
}

/// The width and the height, with any empty columns and rows before the cells.
fn extent(cells: &Pattern) -> [i64; 2] {
    cells.bounds().map_or([0, 0], |bounds| [bounds.right(), bounds.bottom()])
}

/// How many cells MCell leaves empty before a pattern, along a side that has an end.
fn margin(side: u64, length: i64) -> i64 {
    u32::try_from(side)
        .ok()
        .filter(|&side| side > 0)
        .map_or(0, |side| (i64::from(side) - length) >> 1)
}

/// What lies over an edge of a round world comes in at the other, unless the cells do not fit.
fn wrapped(cells: &Pattern, grid: Topology) -> Pattern {
    let fits = |it: &Rect| it.width <= grid.area().width && it.height <= grid.area().height;
    let Some(bounds) = cells.bounds().filter(|it| grid.wraps() && fits(it)) else {
        return cells.clone();
    };
    grid.pieces_of(bounds).into_iter().fold(Pattern::default(), |all, (piece, offset)| {
        all.overlaid(&cells.translated(offset).cropped(piece))
    })
}

/// In the middle of a board, rounding right and down.
pub fn centred_as_in_golly(cells: &Pattern, grid: Topology) -> Pattern {
    let Some(bounds) = cells.bounds() else { return Pattern::default() };
    let along = |side: u32, start: i64, length: i64| {
        let side = i64::from(side);
        // Golly leaves a margin out of the sum, which can push cells off the board.
        let shift = ((side + 1 - length) / 2).min(side - start - length).max(-start);
        if side == 0 { 0 } else { shift - side / 2 }
    };
    let (width, height) = grid.size();
    let x = along(width, bounds.x, bounds.width);
    cells.translated(Point::new(x, along(height, bounds.y, bounds.height)))
}
