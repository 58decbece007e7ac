//! The mouse on the board, and the cell cursor that stands in for it.

use super::mirror::mirrored;
use super::selection;
use crate::geometry::{Point, Rect};
use crate::pattern::{Builder, Pattern};
use crate::render::Pixel;
use crate::store::Mirror;
use crate::workbench::Notice;
use crate::workbench::board::{Board, Drag, Ghost, Tool};

/// Farther out than this, a click would change a cell that nobody can see.
pub const SMALLEST_DRAWN_CELL: f64 = 0.125;
const DEAD: u8 = 0;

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
        (Button::Left, _) if has_ghost => selection::place_ghost(board, shift),
        (Button::Right, _) if has_ghost => {
            board.editor.ghost = None;
            board.notices.clear_passing();
        }
        (Button::Left, _) if shift => {
            board.editor.drag = Some(Drag::Select { anchor: cell });
            selection::select(board, Rect::square(cell, 1));
        }
        (Button::Left, Some(area)) if board.editor.is_selected(cell, board.world().topology) => {
            board.playback.stop();
            board.editor.ghost =
                Some(Ghost::lifted(&selection::cells_in(board.world(), area), area));
            board.editor.drag = Some(Drag::Carry { offset: area.centre() - cell });
        }
        (Button::Left, _) if tool == Tool::Move => {
            board.editor.drag = Some(Drag::Pan { last: pixel });
        }
        (Button::Left, _) if tool == Tool::Select => {
            board.editor.selection = None;
            board.editor.drag = Some(Drag::Select { anchor: cell });
        }
        (Button::Left, Some(_)) => board.editor.selection = None,
        _ if !is_close_enough(board) => board.notices.post(Notice::ZoomInToDraw),
        (Button::Left, _) if tool == Tool::Draw => {
            let has_undo_step = toggle(board, cell, mirror);
            let state = board.editor.pen(board.world().rule);
            board.editor.drag = Some(Drag::Stroke { last: cell, state, has_undo_step });
        }
        (Button::Left | Button::Right, _) => {
            let has_undo_step = paint(board, [cell], DEAD, mirror, false);
            board.editor.drag = Some(Drag::Stroke { last: cell, state: DEAD, has_undo_step });
        }
    }
}

fn is_close_enough(board: &Board) -> bool {
    board.view.viewport().cell_size() >= SMALLEST_DRAWN_CELL
}

/// The pointer has moved, perhaps beyond the board if a button is held.
pub fn point_at(board: &mut Board, pixel: Pixel, mirror: Mirror) {
    let cell = board.view.viewport().cell_at(pixel);
    board.editor.hover = Some(cell);
    match board.editor.drag {
        Some(Drag::Stroke { last, state, mut has_undo_step }) if last != cell => {
            // Zooming far out in mid-stroke would make the line endless.
            if is_close_enough(board) && Rect::spanning(last, cell).area() < 1 << 32 {
                let line = last.line_to(cell).take(1 << 16);
                has_undo_step |= paint(board, line, state, mirror, has_undo_step);
            }
            board.editor.drag = Some(Drag::Stroke { last: cell, state, has_undo_step });
        }
        Some(Drag::Stroke { .. }) => {}
        // With the Select tool, a click that stays on its cell only drops the selection.
        Some(Drag::Select { anchor }) if anchor == cell && board.editor.selection.is_none() => {}
        Some(Drag::Select { anchor }) => selection::select(board, Rect::spanning(anchor, cell)),
        Some(Drag::Carry { offset }) => move_ghost(board, cell + offset),
        Some(Drag::Pan { last }) => {
            board.view.pan([pixel[0] - last[0], pixel[1] - last[1]]);
            board.editor.drag = Some(Drag::Pan { last: pixel });
        }
        None => move_ghost(board, cell),
    }
}

pub fn release(board: &mut Board) {
    if let Some(Drag::Carry { .. }) = board.editor.drag.take()
        && let Some(ghost) = board.editor.ghost.take()
    {
        selection::move_to(board, &ghost);
    }
}

fn move_ghost(board: &mut Board, to: Point) {
    let topology = board.world().topology;
    if let Some(ghost) = &mut board.editor.ghost {
        ghost.move_to(to, topology);
    }
}

fn toggle(board: &mut Board, cell: Point, mirror: Mirror) -> bool {
    let pen = board.editor.pen(board.world().rule);
    let state = if board.world().pattern.state(cell) == pen { DEAD } else { pen };
    paint(board, [cell], state, mirror, false)
}

/// Says whether anything changed. If so, an undo step is begun unless there is one.
fn paint(
    board: &mut Board,
    cells: impl IntoIterator<Item = Point>,
    state: u8,
    mirror: Mirror,
    has_undo_step: bool,
) -> bool {
    let world = board.world();
    let visible = board.view.viewport().visible();
    // Where the world has no middle, the mirrors cross in the middle of the view.
    let frame = if world.topology.is_finite() {
        world.topology.area()
    } else {
        Rect::square(visible.centre(), 1)
    };
    let in_sight = |cell: &Point| visible.contains(*cell) && world.topology.area().contains(*cell);
    let stroke = mirrored(&in_state(cells.into_iter().filter(in_sight), state), frame, mirror);
    let painted = match state {
        DEAD => world.pattern.without(&stroke),
        _ => world.pattern.overlaid(&stroke),
    };
    if painted == world.pattern {
        return false;
    }
    if !has_undo_step {
        board.begin_step();
    }
    board.draw(&painted);
    true
}

/// The cells in a state. Those to be erased are given as alive, since a pattern holds no dead ones.
fn in_state(cells: impl Iterator<Item = Point>, state: u8) -> Pattern {
    let mut builder = Builder::default();
    for cell in cells {
        builder.add_cell(cell, state.max(1));
    }
    builder.finish()
}

pub fn show_cursor(board: &mut Board, shown: bool) {
    let cell = board.editor.cursor.unwrap_or(board.view.visible_world().centre());
    board.editor.cursor = shown.then_some(cell);
}

/// An arrow key: moves the ghost or the cursor if there is one, and otherwise the view.
///
/// With `shift` the cursor selects. With `far` it goes ten cells.
pub fn arrow(board: &mut Board, direction: Point, shift: bool, far: bool) {
    let viewport = *board.view.viewport();
    let editor = &board.editor;
    let Some(from) = editor.ghost.as_ref().map(|ghost| ghost.at).or(editor.cursor) else {
        return board.view.nudge(direction, far);
    };
    let cells_per_pixel = viewport.cell_size().recip().max(1.0) as i64;
    let distance = cells_per_pixel * if far { 10 } else { 1 };
    let step = Point::new(direction.x * distance, direction.y * distance);
    let to = board.world().topology.area().nearest(from + step);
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

/// Toggles the cell under the cursor, or shows the cursor if it is hidden.
pub fn toggle_at_cursor(board: &mut Board, mirror: Mirror) {
    let Some(cell) = board.editor.cursor else { return show_cursor(board, true) };
    board.view.reveal(Rect::square(cell, 1));
    toggle(board, cell, mirror);
}
