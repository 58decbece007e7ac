//! What the commands do in a challenge, where the pen, Undo and Enter belong to the answer.

use super::Command::{self, *};
use super::{pointer, start};
use crate::challenge::{ChallengePath, NextMove};
use crate::prelude::*;
use crate::wording;
use crate::{Button, Screen};

impl Command {
    /// Those that work there besides the ones that work everywhere. None of them changes a cell of
    /// the page, or its game.
    pub(super) fn works_in_challenge(&self) -> bool {
        matches!(self, Proceed | ShowHint | TakeAnswerToPlay | TurnPage(_) | StopPresenting)
            || matches!(self, EditPresentedLesson | Clear | Redo | PlaceOrStart | StartOrStop)
            || matches!(self, Press { .. } | PointAt(_) | Release | Arrow { .. })
            || matches!(self, ShowCursor | ToggleCursor | ToggleCell)
            || matches!(
                self,
                Step | Back | GoToFirst | GoToLast | Reset | SetSpeed(_) | ChangeSpeed(_)
            )
            || matches!(self, Zoom(..) | Pan(_) | Fit | ZoomToPattern | ToggleFollow)
            || matches!(self, ToggleExplain | ToggleGridLines | ToggleColourByAge)
    }
}

impl Workbench {
    /// Whether a command can be given now, if it is for a challenge to say.
    pub(super) fn is_available_in_challenge(&self, command: &Command) -> Option<bool> {
        let attempt = self.presenter.attempt.as_ref();
        Some(match command {
            Show(Screen::Challenge) | Proceed | TakeAnswerToPlay => attempt.is_some(),
            ShowHint => attempt.is_some_and(|it| it.has_hint()),
            RecallAnswer => attempt.is_some_and(|it| it.can_recall(&self.progress)),
            Undo => attempt?.can_undo(),
            Redo => attempt?.can_redo(),
            Clear => attempt?.has_answer(),
            Step | StartOrStop | ToggleExplain => !attempt?.hides_future(),
            _ => return None,
        })
    }

    /// Carries out a command if it is the challenge's to, and says whether it was.
    pub(super) fn dispatch_in_challenge(&mut self, command: &Command) -> bool {
        let Self { board, settings, presenter, progress, .. } = self;
        let Some(attempt) = &mut presenter.attempt else { return false };
        match *command {
            Press { button: Button::Middle, .. } => return false,
            Press { .. } if !pointer::is_close_enough(board) => {
                board.notices.post(pointer::too_far_to_draw());
            }
            Press { pixel, button, .. } => {
                let cell = board.view.viewport().cell_at(pixel);
                (board.editor.cursor, board.editor.hover) = (None, Some(cell));
                attempt.press(cell, button == Button::Right, board);
            }
            PointAt(pixel) => {
                pointer::point_at(board, pixel, settings.mirror);
                attempt.drag_to(board.view.viewport().cell_at(pixel), board);
            }
            Release => {
                pointer::release(board);
                attempt.release();
            }
            ToggleCell => {
                board.editor.cursor.into_iter().for_each(|cell| attempt.press(cell, false, board));
                attempt.release();
            }
            // Shift would select, and a selection could be carried off.
            Arrow { direction, far, .. } if board.editor.cursor.is_some() => {
                pointer::arrow(board, direction, false, far);
            }
            Fit => board.view.show(board.brought().framing, board.history.world()),
            Clear => attempt.clear(board),
            Undo => attempt.undo(board),
            Redo => attempt.redo(board),
            ShowHint => attempt.show_hint(board),
            RecallAnswer => attempt.recall(progress, board),
            Proceed | PlaceOrStart => match attempt.next_move(board) {
                NextMove::Check => attempt.check(board),
                NextMove::Skip => attempt.skip(board, settings),
                NextMove::TryAgain => start::reset(board),
                NextMove::Next if presenter.is_on_last_page() => self.stop_presenting(),
                NextMove::Next => self.turn_page(1),
            },
            TakeAnswerToPlay => {
                let (world, comments) = (attempt.world(), wording::ANSWER.into());
                let document = Document { world, comments, ..board.document().clone() };
                let brought = board.brought();
                self.show(Screen::Play);
                if self.make_room_in_play() {
                    self.board.replace(document, Origin::Drawn);
                    self.board.bring_all(brought);
                }
            }
            // These are for the user's own board.
            OpenListed(_) | StampListed(_) | OpenChosen(..) => {
                self.show(Screen::Play);
                return false;
            }
            _ => return false,
        }
        true
    }

    /// Adds a tab, unless the user's board is empty. Says whether there was room.
    pub(crate) fn make_room_in_play(&mut self) -> bool {
        let worlds = [self.board.timeline().start().world, self.board.world().clone()];
        if worlds.iter().all(|world| world.pattern().is_empty()) {
            return true;
        }
        let count = self.tabs.count();
        self.tabs.add(&mut self.board, &self.settings);
        self.tabs.count() > count
    }

    pub(super) fn has_progress_to_forget(&self) -> bool {
        ChallengePath::get().keys().any(|key| self.progress.record(&key).is_some())
    }

    /// Starts the built-in challenges again, for the next child at this computer.
    pub(super) fn forget_progress(&mut self) {
        let records = ChallengePath::get().keys().filter_map(|key| self.progress.take(&key));
        let offer = Offer::RestoreProgress(records.collect());
        self.notices.offer(offer, message!("The challenges start again from the first."));
    }
}
