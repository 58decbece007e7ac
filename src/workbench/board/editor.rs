//! What the user is holding and pointing at.

use super::Ghost;
use crate::geometry::{Point, Rect, Topology};
use crate::render::Pixel;
use crate::rule::Rule;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Move,
    Select,
}

#[derive(Clone, Copy)]
pub enum Drag {
    /// `state` is what a drag leaves behind it, whatever the click that began it did.
    Stroke {
        last: Point,
        state: u8,
        has_undo_step: bool,
    },
    Select {
        anchor: Point,
    },
    /// Carries the selection as a ghost, whose middle keeps this offset from the pointer.
    Carry {
        offset: Point,
    },
    Pan {
        last: Pixel,
    },
}

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    /// The state that the user has chosen to draw, if it is not the rule's usual one.
    pub chosen_pen: Option<u8>,
    pub selection: Option<Rect>,
    pub ghost: Option<Ghost>,
    pub drag: Option<Drag>,
    /// The cell under the mouse.
    pub hover: Option<Point>,
    /// The cell that the keyboard acts on, while the keyboard is drawing.
    pub cursor: Option<Point>,
}

impl Editor {
    /// Takes up a tool, and puts down any ghost, which would have had the next click.
    pub fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.ghost = None;
        self.drag = None;
        if matches!(tool, Tool::Draw | Tool::Erase) {
            self.selection = None;
        }
    }

    /// The state that drawing gives a cell.
    pub fn pen(&self, rule: Rule) -> u8 {
        let states = rule.definition().pen_states();
        self.chosen_pen.filter(|chosen| states.contains(chosen)).unwrap_or(states[0])
    }

    /// The cell that the cursor or the mouse is on, if it is in the world.
    pub fn pointed_cell(&self, topology: Topology) -> Option<Point> {
        self.cursor.or(self.hover).filter(|&cell| topology.area().contains(cell))
    }

    /// Whether anything moves with the mouse.
    pub fn is_holding(&self) -> bool {
        self.drag.is_some() || self.ghost.is_some()
    }

    /// Where the selection lies. Moved or turned, it may have come to straddle a seam.
    pub fn selected_pieces(&self, topology: Topology) -> Vec<Rect> {
        let pieces = self.selection.into_iter().flat_map(|area| topology.pieces_of(area));
        pieces.map(|(piece, _)| piece).collect()
    }

    pub fn is_selected(&self, cell: Point, topology: Topology) -> bool {
        self.selected_pieces(topology).iter().any(|piece| piece.contains(cell))
    }

    /// Drops all that belonged to the cells that were on the board.
    pub fn let_go(&mut self) {
        self.selection = None;
        self.ghost = None;
        self.drag = None;
    }

    /// Drops the ghost, or else the selection, or else the cursor. False if there was none.
    pub fn back_out(&mut self) -> bool {
        self.drag = None;
        self.ghost.take().is_some()
            || self.selection.take().is_some()
            || self.cursor.take().is_some()
    }

    pub(super) fn keep_within(&mut self, topology: Topology) {
        let world = topology.area();
        self.selection = self.selection.filter(|selection| world.contains(selection.centre()));
        self.cursor = self.cursor.filter(|&cursor| world.contains(cursor));
    }
}
