//! What the commands do in a challenge, where the pen, Undo and Enter belong to the answer.

use super::Command::{self, *};
use super::{pointer, start};
use crate::challenge::{ChallengePath, NextMove};
use crate::prelude::*;
use crate::{Brought, Button, Screen};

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
            Undo => attempt?.can_undo(),
            Redo => attempt?.can_redo(),
            Clear => attempt?.has_answer(),
            Step | StartOrStop | ToggleExplain => !attempt?.hides_future(),
            _ => return None,
        })
    }

    /// Carries out a command if it is the challenge's to, and says whether it was.
    pub(super) fn dispatch_in_challenge(&mut self, command: &Command) -> bool {
        let Self { board, settings, presenter, .. } = self;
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
            Proceed | PlaceOrStart => match attempt.next_move(board) {
                NextMove::Check => attempt.check(board),
                NextMove::Skip => attempt.skip(board, settings),
                NextMove::TryAgain => start::reset(board),
                NextMove::Next if presenter.is_on_last_page() => self.stop_presenting(),
                NextMove::Next => self.turn_page(1),
            },
            TakeAnswerToPlay => {
                let document = Document { world: attempt.world(), ..board.document().clone() };
                let brought = board.brought();
                self.take_to_play(document, brought);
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

    /// Lets a teacher draw the answer to a page of the lesson that is being made.
    pub(super) fn solve_in_play(&mut self, index: usize) {
        let Some(page) = self.lesson_maker.draft().pages.get(index).cloned() else { return };
        let Some(challenge) = &page.challenge else { return };
        let start = challenge.start(&page.document.world);
        let cells = start.pattern().overlaid(&challenge.solution.clone().unwrap_or_default());
        let (world, brought) = (start.with_pattern(&cells), page.brought());
        let is_there = start::drawing(&self.board) == world;
        if is_there {
            self.show(Screen::Play);
            start::return_to_drawing(&mut self.board);
        } else if !self.take_to_play(Document { world, ..page.document }, brought) {
            return;
        }
        let words = message!(
            "Draw the answer to page {0}. Then go back to your lesson in Learn, and take it from Play.",
            index + 1
        );
        self.notices.post(Notice::lasting(words));
    }

    /// It gets a tab of its own, unless the user's board is empty. Says whether there was room.
    fn take_to_play(&mut self, document: Document, brought: Brought) -> bool {
        self.show(Screen::Play);
        let worlds = [self.board.timeline().start().world, self.board.world().clone()];
        if worlds.iter().any(|world| !world.pattern().is_empty()) {
            let count = self.tabs.count();
            self.tabs.add(&mut self.board, &self.settings);
            if self.tabs.count() == count {
                return false;
            }
        }
        self.board.replace(Document { comments: String::new(), ..document }, Origin::Drawn);
        self.board.bring_all(brought);
        true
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
