//! Moving, turning and advancing the ghost, or else the selected cells.
//!
//! Selected cells that have just been moved still float: what they cover comes back as they move on.

use super::selection;
use crate::board::reshaping::{self, Direction};
use crate::board::{Floating, Ghost, PasteMode};
use crate::prelude::*;

/// Moves the selected cells.
pub fn nudge(board: &mut Board, offset: Point) {
    change(board, |ghost, world| {
        ghost.move_to(ghost.at + offset, world);
        Ok(())
    });
}

/// Takes all but the selection to its next or its last phase.
pub fn advance_rest(board: &mut Board, area: Rect, direction: Direction) {
    board.playback.stop();
    let Floating { ghost, beneath } = board.editor.lifted(board.world(), area);
    let rest = board.world().with_pattern(&beneath);
    match reshaping::stepped(&rest, direction, board.analyst.budget()) {
        Ok(beneath) => put_down(board, Floating { ghost, beneath }),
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
