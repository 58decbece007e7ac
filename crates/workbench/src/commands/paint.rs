//! What the drawing tools do to the cells: a click, a stroke, a line, a fill and the eyedropper.

use crate::Brush;
use crate::board::Tool;
use crate::lenia::LoadedBrush;
use crate::prelude::*;
use crate::store::Mirror;
use lifeforms_core::{Builder, Symmetry, Tiling};
use rand::RngExt;

pub const DEAD: u8 = 0;

/// Gives a cell the pen's state, or empties it if it has that state. Says whether anything changed.
pub fn toggle(board: &mut Board, cell: Point, mirror: Mirror) -> bool {
    let pen = board.pen();
    let has_state = board.world().pattern().state(cell) == pen && !board.is_lenia();
    let state = if has_state { DEAD } else { pen };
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
    let brush = load_brush(board, has_undo_step);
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
    let cells: Vec<Point> = cells.into_iter().filter(in_sight).collect();
    let painted = if board.is_lenia() {
        let image =
            |&it: &Symmetry| cells.iter().map(move |&cell| (it.apply_within(frame, cell), it));
        brush.stroke(world, &Vec::from_iter(images(mirror).iter().flat_map(image)), state == DEAD)
    } else {
        with_stroke(world.pattern(), &mirrored(&in_state(cells, state), frame, mirror), state)
    };
    lay(board, &painted, has_undo_step)
}

/// Lenia's brush, with a new heading unless a stroke is under way.
pub(crate) fn load_brush(board: &mut Board, has_undo_step: bool) -> LoadedBrush {
    if board.is_lenia() && !has_undo_step {
        board.editor.brush.heading = board.rng.random_range(0.0..360.0);
    }
    board.editor.brush
}

/// The cells with their mirror images about the middle of an area.
pub fn mirrored(cells: &Pattern, area: Rect, mirror: Mirror) -> Pattern {
    let mut all = cells.clone();
    for &symmetry in &images(mirror)[1..] {
        all = all.overlaid(&cells.transformed_in(area, symmetry));
    }
    all
}

/// The first leaves cells as they are.
fn images(mirror: Mirror) -> &'static [Symmetry] {
    let count = match mirror {
        Mirror::Off => 1,
        Mirror::LeftRight => 2,
        Mirror::FourWay => 4,
        Mirror::EightWay => 8,
    };
    &Symmetry::ALL[..count]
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
        Some(patch) => _ = lay(board, &world.pattern().overlaid(&in_state(patch, state)), false),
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

/// Moves the pen so many places along the game's states or brushes, and round at the ends.
pub fn step_through_states(board: &mut Board, places: isize) {
    if board.is_lenia() {
        board.editor.choose_brush(farther_along(&Brush::ALL, board.editor.brush(), places));
    } else {
        choose_state(board, farther_along(&board.pen_states(), board.pen(), places));
    }
}

fn farther_along<T: Copy + PartialEq>(choices: &[T], chosen: T, places: isize) -> T {
    let now = choices.iter().position(|&choice| choice == chosen).unwrap_or(0);
    choices[(now as isize + places).rem_euclid(choices.len() as isize) as usize]
}

fn lay(board: &mut Board, painted: &Pattern, has_undo_step: bool) -> bool {
    if painted == board.world().pattern() {
        return false;
    }
    if !has_undo_step {
        board.begin_step();
    }
    board.retouch(painted);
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
