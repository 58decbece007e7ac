//! A board's generation 0: going back to it, moving it, and keeping it as a favourite.

use crate::prelude::*;

/// The drawing that Compare runs and that answers are checked against.
pub fn drawing(board: &Board) -> World {
    Keep::usual(board).unwrap_or(Keep::AsNow).world(board)
}

/// Brings the board back to its `drawing`, if it has run on from there.
pub fn return_to_drawing(board: &mut Board) {
    if Keep::usual(board) == Some(Keep::AsDrawn) && has_left_start(board) {
        reset(board);
    }
}

pub fn has_left_start(board: &Board) -> bool {
    board.world().generation() > board.timeline().start().world.generation()
}

pub fn can_reset(board: &Board) -> bool {
    has_left_start(board) || board.timeline().has_later_edits()
}

/// Goes back to the start. Later edits would break into the next run, so they are set aside.
pub fn reset(board: &mut Board) {
    board.playback.stop();
    if !can_reset(board) {
        return;
    }
    let start = board.timeline().start().world;
    let has_later_drawing = board.timeline().is_drawn_after(start.generation());
    let topology = board.world().topology();
    board.begin_step();
    board.history.restart();
    board.after_jump();
    board.keep_show_in_view();
    if board.world().topology() != topology {
        board.fit();
    }
    if board.world().pattern() != start.pattern() {
        board.report_cut_cells();
    }
    if has_later_drawing {
        board.offer_undo(message!(
            "Back at the start. What you drew during the run is in File > Recent Boards."
        ));
    }
}

pub fn can_start_from_here(board: &Board) -> bool {
    board.world().generation() > board.world().first_generation_alike()
}

/// Makes the present cells the start.
pub fn start_from_here(board: &mut Board) {
    let mut document = board.document().clone();
    document.world = document.world.clone().at_generation(document.world.first_generation_alike());
    let file = board.open_file().cloned();
    let brought = board.brought();
    // The user picked this moment, so it is their own work.
    board.replace(document, Origin::Drawn);
    *board.brought_mut() = brought;
    if let Some(file) = file {
        board.set_file(file);
    }
    board.offer_undo(message!("This is the start now. Reset will come back here."));
}

/// A version of the board that can be kept as a favourite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The cells that the board began with, in the present game, and in the present world if they fit.
    AsDrawn,
    AsNow,
}

impl Keep {
    /// The versions that have cells and differ. Before a run there is only one.
    pub fn choices(board: &Board) -> Vec<Self> {
        let all: &[Self] =
            if has_left_start(board) { &[Self::AsDrawn, Self::AsNow] } else { &[Self::AsDrawn] };
        all.iter().copied().filter(|keep| !keep.world(board).pattern().is_empty()).collect()
    }

    /// The drawing, unless the user has added to it during the run. `None` if all is empty.
    pub fn usual(board: &Board) -> Option<Self> {
        let start = board.timeline().start().world.generation();
        let so_far = start.saturating_add(1)..=board.world().generation();
        let drew_during_run = board
            .timeline()
            .edits()
            .any(|edit| edit.origin == Origin::Drawn && so_far.contains(&edit.world.generation()));
        let choices = Self::choices(board);
        if drew_during_run { choices.last().copied() } else { choices.first().copied() }
    }

    pub fn world(self, board: &Board) -> World {
        match self {
            Self::AsDrawn => board.history.start_in_present_game().world,
            Self::AsNow => board.world().clone(),
        }
    }

    pub fn document(self, board: &Board, name: String, comments: String) -> Document {
        Document { world: self.world(board), name, comments, ..board.document().clone() }
    }
}
