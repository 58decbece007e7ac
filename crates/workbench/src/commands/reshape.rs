//! Moving, turning and advancing the ghost, or else the selected cells.
//!
//! Selected cells that have just been moved still float: what they cover comes back as they move on.

use super::selection;
use crate::board::{Direction, Floating, Ghost, PasteMode};
use crate::prelude::*;

/// Moves the selected cells.
pub fn nudge(board: &mut Board, offset: Point) {
    change(board, |ghost, world| {
        ghost.move_to(ghost.at + offset, world);
        Ok(())
    });
}

/// Takes the ghost, or else the selection, a step on or back.
pub fn advance(board: &mut Board, direction: Direction, step: u64) {
    let generations = direction.generations(step, board.world().rule());
    let budget = board.analyst.budget();
    let mut remark = None;
    change(board, |ghost, world| ghost.advance(generations, world, budget).map(|it| remark = it));
    if let Some(remark) = remark {
        board.notices.tell(remark);
    }
}

/// Takes all but the selection a step on or back.
pub fn advance_rest(board: &mut Board, area: Rect, direction: Direction, step: u64) {
    board.playback.stop();
    let world = board.world();
    let Floating { ghost, beneath, rest } = board.editor.lifted(world, area);
    let mut rest = rest.unwrap_or_else(|| Ghost::lifted(&beneath, world.topology().area()));
    match rest.advance(direction.generations(step, world.rule()), world, board.analyst.budget()) {
        Ok(remark) => {
            put_down(board, Floating { ghost, beneath: rest.cells(), rest: Some(rest) });
            if let Some(remark) = remark {
                board.notices.tell(remark);
            }
        }
        Err(refusal) => board.notices.refuse(refusal),
    }
}

/// Changes the ghost, or else the selection.
pub fn change(board: &mut Board, change: impl FnOnce(&mut Ghost, &World) -> Result<(), Message>) {
    let world = board.world().clone();
    let outcome = if let Some(ghost) = &mut board.editor.ghost {
        change(ghost, &world)
    } else {
        let Some(area) = board.editor.selection else { return };
        board.playback.stop();
        let mut floating = board.editor.lifted(board.world(), area);
        change(&mut floating.ghost, &world).map(|()| put_down(board, floating))
    };
    if let Err(refusal) = outcome {
        board.notices.refuse(refusal);
    }
}

/// Puts the selected cells down where a ghost of them has been carried.
pub fn drop_carried(board: &mut Board, ghost: Ghost) {
    let Some(area) = board.editor.selection else { return };
    let lifted = board.editor.lifted(board.world(), area);
    if ghost.area() != area || ghost.cells() != lifted.ghost.cells() {
        put_down(board, Floating { ghost, ..lifted });
    }
}

fn put_down(board: &mut Board, floating: Floating) {
    let beneath = board.world().with_pattern(&floating.beneath);
    selection::lay(board, &floating.ghost, &floating.ghost.placed_on(&beneath, PasteMode::Or));
    board.editor.selection = Some(floating.ghost.area());
    board.editor.floating = Some((floating, board.world().clone()));
}
