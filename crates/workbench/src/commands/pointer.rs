//! The mouse on the board, and the cell cursor that stands in for it.

use super::paint::{self, DEAD};
use super::{reshape, selection, writing};
use crate::board::{Drag, Tool, cells_between};
use crate::prelude::*;
use crate::store::Mirror;
use lifeforms_render::Pixel;

/// Farther out than this, a click would change a cell that nobody can see.
pub const MIN_DRAWN_CELL_SIZE: f64 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

pub fn press(board: &mut Board, pixel: Pixel, button: Button, shift: bool, mirror: Mirror) {
    if board.editor.drag.is_some() {
        return;
    }
    board.editor.cursor = None;
    point_at(board, pixel, mirror);
    let cell = board.view.viewport().cell_at(pixel);
    let has_ghost = board.editor.ghost.is_some();
    let tool = board.editor.tool;
    match (button, board.editor.selection) {
        (Button::Middle, _) => board.editor.drag = Some(Drag::Pan { last: pixel }),
        (Button::Left, _) if board.sweeper.is_open() => board.move_pinned_ghost(cell),
        (Button::Left, _) if has_ghost => selection::place_ghost(board, shift),
        (Button::Right, _) if has_ghost => {
            board.editor.ghost = None;
            board.notices.clear_passing();
        }
        (Button::Left, _) if tool == Tool::Text => {
            writing::move_to(board, cell);
            board.editor.drag = Some(Drag::Text { last: cell });
        }
        (Button::Left, _) if shift => {
            board.editor.drag = Some(Drag::Select { anchor: cell });
            selection::select(board, Rect::square(cell, 1));
        }
        (Button::Left, Some(area)) if board.editor.is_selected(cell, board.world().topology()) => {
            board.playback.stop();
            let ghost = board.editor.lifted(board.world(), area).ghost;
            board.editor.drag = Some(Drag::Carry { offset: ghost.at - cell });
            board.editor.ghost = Some(ghost);
        }
        (Button::Left, _) if tool == Tool::Move => {
            board.editor.drag = Some(Drag::Pan { last: pixel });
        }
        (Button::Left, _) if tool == Tool::Select => {
            board.editor.selection = None;
            board.editor.drag = Some(Drag::Select { anchor: cell });
        }
        (Button::Left, Some(_)) => board.editor.selection = None,
        _ if !is_close_enough(board) => board.notices.post(too_far_to_draw()),
        (Button::Left, _) if tool == Tool::Draw => {
            let has_undo_step = paint::toggle(board, cell, mirror);
            let state = board.pen();
            board.editor.drag = Some(Drag::Stroke { last: cell, state, has_undo_step });
        }
        (Button::Left, _) if tool == Tool::Line => {
            board.editor.drag = Some(Drag::Line { from: cell, to: cell, mirror });
        }
        (Button::Left, _) if tool == Tool::Fill => paint::fill(board, cell),
        (Button::Left, _) if tool == Tool::Pick => paint::pick(board, cell),
        (Button::Left | Button::Right, _) => {
            let has_undo_step = paint::stroke(board, [cell], DEAD, mirror, false);
            board.editor.drag = Some(Drag::Stroke { last: cell, state: DEAD, has_undo_step });
        }
    }
}

pub fn too_far_to_draw() -> Notice {
    Notice::refusal(message!("Zoom in to draw.")).offering(Offer::LookCloser(None))
}

pub fn is_close_enough(board: &Board) -> bool {
    board.view.viewport().cell_size() >= MIN_DRAWN_CELL_SIZE
}

/// The pointer has moved, perhaps beyond the board if a button is held.
pub fn point_at(board: &mut Board, pixel: Pixel, mirror: Mirror) {
    let cell = board.view.viewport().cell_at(pixel);
    board.editor.hover = Some(cell);
    match board.editor.drag {
        Some(Drag::Stroke { last, state, mut has_undo_step }) if last != cell => {
            if is_close_enough(board) {
                let cells = cells_between(board.world().rule(), last, cell);
                has_undo_step |= paint::stroke(board, cells, state, mirror, has_undo_step);
            }
            board.editor.drag = Some(Drag::Stroke { last: cell, state, has_undo_step });
        }
        Some(Drag::Text { last }) if last != cell => {
            writing::move_to(board, cell);
            board.editor.drag = Some(Drag::Text { last: cell });
        }
        Some(Drag::Stroke { .. } | Drag::Text { .. } | Drag::Dial) => {}
        Some(Drag::Line { from, mirror, .. }) => {
            board.editor.drag = Some(Drag::Line { from, to: cell, mirror });
        }
        // With the Select tool, a click that stays on its cell only drops the selection.
        Some(Drag::Select { anchor }) if anchor == cell && board.editor.selection.is_none() => {}
        Some(Drag::Select { anchor }) => selection::select(board, Rect::spanning(anchor, cell)),
        Some(Drag::Carry { offset }) => move_ghost(board, cell + offset),
        Some(Drag::Pan { last }) => {
            board.view.pan([pixel[0] - last[0], pixel[1] - last[1]]);
            board.editor.drag = Some(Drag::Pan { last: pixel });
        }
        None if board.sweeper.is_open() => {}
        None => move_ghost(board, cell),
    }
}

pub fn release(board: &mut Board) {
    match board.editor.drag.take() {
        Some(Drag::Carry { .. }) => {
            if let Some(ghost) = board.editor.ghost.take() {
                reshape::drop_carried(board, ghost);
            }
        }
        Some(Drag::Line { from, to, mirror }) => {
            let cells = cells_between(board.world().rule(), from, to);
            paint::stroke(board, cells, board.pen(), mirror, false);
        }
        _ => {}
    }
}

fn move_ghost(board: &mut Board, to: Point) {
    if let Some(ghost) = &mut board.editor.ghost {
        ghost.move_to(to, board.history.world());
    }
}

pub fn show_cursor(board: &mut Board, shown: bool) {
    let cell = board.editor.cursor.unwrap_or(board.view.visible_world().centre());
    board.editor.cursor = shown.then_some(cell);
}

/// An arrow key: moves the first there is of a ghost, the cursor, the selected cells and the view.
///
/// With `shift` the cursor selects. With `far` it goes ten cells.
pub fn arrow(board: &mut Board, direction: Point, shift: bool, far: bool) {
    let editor = &board.editor;
    let moves_cells = editor.ghost.is_some() || editor.cursor.is_none();
    let goes_by_twos = moves_cells && board.world().rule().definition().depends_on_parity();
    let least = if goes_by_twos { 2 } else { 1 };
    let cells_per_pixel = board.view.viewport().cell_size().recip().max(1.0) as i64;
    let distance = cells_per_pixel * if far { 10 } else { least };
    let step = Point::new(direction.x * distance, direction.y * distance);
    let from = match editor.ghost.as_ref().map(|ghost| ghost.at).or(editor.cursor) {
        Some(from) => from,
        None if editor.selection.is_some() => return reshape::nudge(board, step),
        None => return board.view.nudge(direction, far),
    };
    let to = board.world().topology().area().nearest(from + step);
    board.view.reveal(Rect::square(to, 1));
    if let Some(cursor) = &mut board.editor.cursor {
        *cursor = to;
    }
    if board.editor.ghost.is_some() {
        move_ghost(board, to);
    } else if shift {
        // The corner opposite the cursor stays put.
        let held = board.editor.selection.filter(|area| area.contains(from));
        let held = held.unwrap_or(Rect::square(from, 1));
        let opposite =
            Point::new(held.x + held.right() - 1 - from.x, held.y + held.bottom() - 1 - from.y);
        selection::select(board, Rect::spanning(opposite, to));
    }
}

/// Toggles the cell under the cursor.
pub fn toggle_at_cursor(board: &mut Board, mirror: Mirror) {
    let Some(cell) = board.editor.cursor else { return };
    board.view.reveal(Rect::square(cell, 1));
    paint::toggle(board, cell, mirror);
}
