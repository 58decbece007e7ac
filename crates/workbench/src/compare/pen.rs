//! The mouse on Compare's boards. Whichever it is on, it draws on all, with Play's pen.

use super::Compare;
use crate::board::cells_between;
use crate::commands::paint::{DEAD, in_state, load_brush, with_stroke};
use crate::commands::pointer::{Button, MIN_DRAWN_CELL_SIZE, too_far_to_draw};
use crate::commands::start;
use crate::prelude::*;
use lifeforms_core::Symmetry;
use lifeforms_render::Pixel;

#[derive(Clone, Copy)]
pub(crate) enum Drag {
    Stroke { board: usize, last: Point, state: u8, has_undo_step: bool },
    Pan { last: Pixel },
}

/// A left click toggles a cell by what it is on the board that was clicked.
pub fn press(compare: &mut Compare, play: &mut Board, index: usize, pixel: Pixel, button: Button) {
    if compare.drag.is_some() {
        return;
    }
    let viewport = compare.viewport_of(index);
    if button == Button::Middle {
        compare.drag = Some(Drag::Pan { last: pixel });
    } else if viewport.cell_size() < MIN_DRAWN_CELL_SIZE {
        play.notices.post(too_far_to_draw());
    } else {
        let cell = viewport.cell_at(pixel);
        let state = if button == Button::Left { play.pen() } else { DEAD };
        let world = compare.lanes[index].world();
        let has_state = world.pattern().state(cell) == state_on(world, play.world().rule(), state)
            && world.rule().lenia().is_none();
        let toggled = if has_state { DEAD } else { state };
        let has_undo_step = paint(compare, play, index, [cell], toggled, false);
        compare.drag = Some(Drag::Stroke { board: index, last: cell, state, has_undo_step });
    }
}

pub fn drag_to(compare: &mut Compare, play: &mut Board, pixel: Pixel) {
    match compare.drag {
        Some(Drag::Stroke { board, last, state, mut has_undo_step }) => {
            let cell = compare.viewport_of(board).cell_at(pixel);
            if cell == last {
                return;
            }
            let line = cells_between(play.world().rule(), last, cell);
            has_undo_step |= paint(compare, play, board, line, state, has_undo_step);
            compare.drag = Some(Drag::Stroke { board, last: cell, state, has_undo_step });
        }
        Some(Drag::Pan { last }) => {
            compare.view.pan([pixel[0] - last[0], pixel[1] - last[1]]);
            compare.drag = Some(Drag::Pan { last: pixel });
        }
        None => {}
    }
}

/// A state of Play's game as a board numbers it, since an ant's number depends on its colours.
fn state_on(board: &World, game: &Rule, state: u8) -> u8 {
    game.ants().zip(board.rule().ants()).map_or(state, |(own, other)| own.state_in(other, state))
}

/// Says whether anything changed. If so, an undo step is begun unless there is one.
fn paint(
    compare: &mut Compare,
    play: &mut Board,
    board: usize,
    cells: impl IntoIterator<Item = Point>,
    state: u8,
    has_undo_step: bool,
) -> bool {
    let (visible, world) =
        (compare.viewport_of(board).visible(), compare.drawing.topology().area());
    let is_in_sight = |cell: &Point| visible.contains(*cell) && world.contains(*cell);
    let cells: Vec<Point> = cells.into_iter().filter(is_in_sight).collect();
    let brush = load_brush(play, has_undo_step);
    let path = Vec::from_iter(cells.iter().map(|&cell| (cell, Symmetry::IDENTITY)));
    // What is full in Lenia is alive in any other game.
    let plain_state = if play.is_lenia() { state.min(1) } else { state };
    let game = play.world().rule().clone();
    let painted = |world: &World| match world.rule().lenia() {
        Some(_) => brush.stroke(world, &path, state == DEAD),
        None => {
            let state = state_on(world, &game, plain_state);
            with_stroke(world.pattern(), &in_state(cells.iter().copied(), state), state)
        }
    };
    if compare.lanes.iter().all(|lane| painted(lane.world()) == *lane.world().pattern()) {
        return false;
    }
    if compare.generation() == compare.drawing.generation() {
        start::return_to_drawing(play);
        if !has_undo_step {
            play.begin_step();
        }
        play.retouch(&painted(play.world()));
        return true;
    }
    compare.playback.drop_request();
    compare.has_unkept_drawing = true;
    for lane in &mut compare.lanes {
        if !has_undo_step {
            lane.history.begin_step();
        }
        let world = lane.world().with_pattern(&painted(lane.world()));
        lane.history.retouch(world);
    }
    true
}
