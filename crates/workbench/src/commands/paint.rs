//! What the drawing tools do to the cells: a click, a stroke, a line, a fill and the eyedropper.

use crate::board::Tool;
use crate::prelude::*;
use crate::store::Mirror;
use lifeforms_core::{Builder, Symmetry, Tiling};

pub const DEAD: u8 = 0;

/// Gives a cell the pen's state, or empties it if it has that state. Says whether anything changed.
pub fn toggle(board: &mut Board, cell: Point, mirror: Mirror) -> bool {
    let pen = board.pen();
    let state = if board.world().pattern().state(cell) == pen { DEAD } else { pen };
    stroke(board, [cell], state, mirror, false)
}

/// Paints those of some cells that are in sight.
///
/// Says whether anything changed. If so, an undo step is begun unless there is one.
pub fn stroke(
    board: &mut Board,
    cells: impl IntoIterator<Item = Point>,
    state: u8,
    mirror: Mirror,
    has_undo_step: bool,
) -> bool {
    let world = board.world();
    let visible = board.view.viewport().visible();
    // Where the world has no middle, the mirrors cross in the middle of the view.
    let frame = if world.topology().is_finite() {
        world.topology().area()
    } else {
        Rect::square(visible.centre(), 1)
    };
    let mirror = if can_mirror(board) { mirror } else { Mirror::Off };
    let in_sight =
        |cell: &Point| visible.contains(*cell) && world.topology().area().contains(*cell);
    let cells = mirrored(&in_state(cells.into_iter().filter(in_sight), state), frame, mirror);
    lay(board, &cells, state, has_undo_step)
}

/// The cells with their mirror images about the middle of an area.
pub fn mirrored(cells: &Pattern, area: Rect, mirror: Mirror) -> Pattern {
    let images = match mirror {
        Mirror::Off => 1,
        Mirror::LeftRight => 2,
        Mirror::FourWay => 4,
        Mirror::EightWay => 8,
    };
    let mut all = cells.clone();
    for &symmetry in &Symmetry::ALL[1..images] {
        all = all.overlaid(&cells.transformed_in(area, symmetry));
    }
    all
}

/// The mirrors are those of a square.
pub fn can_mirror(board: &Board) -> bool {
    board.world().rule().definition().tiling() == Tiling::Square
}

/// Gives the pen's state to the patch of like cells around one.
pub fn fill(board: &mut Board, cell: Point) {
    let state = board.pen();
    let world = board.world();
    if !world.topology().area().contains(cell) || world.pattern().state(cell) == state {
        return;
    }
    match super::flood::patch_around(world, cell, board.view.visible_world()) {
        Some(patch) => _ = lay(board, &in_state(patch, state), state, false),
        None => board.notices.refuse(message!(
            "Nothing was filled, because that patch goes on too far. Close it with a line first."
        )),
    }
}

/// Loads the pen with a cell's state. An empty cell gives the eraser.
pub fn pick(board: &mut Board, cell: Point) {
    match board.world().pattern().state(cell) {
        DEAD => board.editor.take_up(Tool::Erase),
        state => choose_state(board, state),
    }
}

pub fn choose_state(board: &mut Board, state: u8) {
    let rule = board.history.world().rule();
    board.editor.load_pen(rule, state);
    super::writing::redraw(board);
}

/// Moves the pen so many places along the game's states, and round at the ends.
pub fn step_through_states(board: &mut Board, places: isize) {
    let states = board.pen_states();
    let now = states.iter().position(|&state| state == board.pen()).unwrap_or(0);
    let next = (now as isize + places).rem_euclid(states.len() as isize);
    choose_state(board, states[next as usize]);
}

fn lay(board: &mut Board, cells: &Pattern, state: u8, has_undo_step: bool) -> bool {
    let before = board.world().pattern();
    let painted = with_stroke(before, cells, state);
    if painted == *before {
        return false;
    }
    if !has_undo_step {
        board.begin_step();
    }
    board.retouch(&painted);
    true
}

/// A pattern after a stroke that `in_state` made.
pub fn with_stroke(pattern: &Pattern, stroke: &Pattern, state: u8) -> Pattern {
    if state == DEAD { pattern.without(stroke) } else { pattern.overlaid(stroke) }
}

/// The cells in a state. Those to be erased are given as alive, since a pattern holds no dead ones.
pub fn in_state(cells: impl IntoIterator<Item = Point>, state: u8) -> Pattern {
    let mut builder = Builder::default();
    for cell in cells {
        builder.add_cell(cell, state.max(1));
    }
    builder.finish()
}
