//! The commands that take more than one part of the workbench.

use super::{Command, load, start, writing};
use crate::Screen;
use crate::discover::SearchKind;
use crate::prelude::*;
use lifeforms_render::DETAILED;

/// The cell size from which Explain's marks can be read across a room.
const LARGE_MARKS: f64 = 3.0 * DETAILED;

impl Workbench {
    pub(crate) fn cancel_activity(&mut self) {
        match self.activity().map(|activity| activity.task) {
            Some(Task::Opening | Task::Scattering) => {
                if !self.board.incoming.cancel() && !self.presenter.cancel_opening() {
                    self.lesson_maker.cancel_adding();
                }
            }
            Some(Task::GoingTo(_)) => _ = self.stop(),
            Some(Task::Copying) => _ = self.clipboard.cancel(),
            Some(Task::Marking) => _ = self.checker.gradebook.stop(),
            Some(Task::Exporting(_)) => _ = self.saves.cancel_export(),
            Some(Task::Restoring | Task::Saving(_) | Task::SavingBoard | Task::SavingFinds)
            | Some(Task::StoppingScript)
            | None => {}
        }
    }

    /// Backs out of one thing, the shortest-lived first. Says whether there was any.
    pub(crate) fn escape(&mut self) -> bool {
        let was_running = self.stop();
        if self.board.incoming.cancel() || was_running || self.clipboard.cancel() {
            return true;
        }
        if self.board.sweeper.close(&mut self.board.editor) {
            return true;
        }
        if writing::cancel(&mut self.board) || self.board.editor.back_out() {
            self.notices.clear_passing();
            return true;
        }
        if self.screen == Screen::Check
            && self.checker.is_showing_table()
            && self.checker.gradebook.stop()
        {
            return true;
        }
        self.saves.cancel_export() || self.notices.dismiss().is_some()
    }

    /// Stops Play, Compare and any search or script, and says whether one was going.
    pub(super) fn stop(&mut self) -> bool {
        let mut was_going = self.stop_script() || self.is_running() || self.is_waiting();
        if let Some(attempt) = &mut self.presenter.attempt {
            was_going |= attempt.cancel(&mut self.board);
        }
        was_going |= self.board.sweeper.stop();
        self.board.playback.stop();
        self.compare.playback.stop();
        self.discover.stop_searching();
        was_going
    }

    pub(crate) fn start_or_stop(&mut self) {
        if self.is_running() {
            self.stop();
        } else if self.screen == Screen::Discover {
            self.discover.start();
        } else {
            self.playback().start();
            if self.screen == Screen::Play
                && let Some((state, advice)) = self.board.missing_spark()
            {
                self.board.playback.stop();
                self.notices.offer(Offer::TakePen(state), message!("{0}.", advice));
            }
        }
    }

    /// From another screen, it is the game in Play that is surveyed.
    pub(super) fn survey(&mut self) {
        if self.screen != Screen::Discover {
            self.show(Screen::Discover);
            self.discover.choose_game(&self.discover.rule_in_play(), &self.board);
        }
        self.discover.choose_search(SearchKind::Soups);
        self.discover.hunt.survey();
    }

    pub(crate) fn toggle_explain(&mut self) {
        self.set_explain(!self.pace().explain);
        let cell_size = self.board.view.viewport().cell_size();
        if !self.pace().explain {
            self.notices.clear_passing();
        } else if self.board.is_lenia() {
            self.notices.tell(message!(
                "Point at a cell to see the neighbours that count for it, and where it lies on the growth curve."
            ));
        } else if self.board.world().rule().changes_most_cells() {
            self.notices.tell(message!(
                "Point at a cell to see the neighbours that count for it, and what it will become."
            ));
        } else if cell_size < DETAILED {
            self.notices.offer(
                Offer::LookCloser(Some(DETAILED)),
                message!("Zoom in to see which cells are about to change."),
            );
        } else {
            let has_cells = !self.board.world().pattern().is_empty();
            self.post_explain_key(has_cells && cell_size < LARGE_MARKS);
        }
    }

    /// Takes back the advice to zoom in, once the user has.
    pub(crate) fn follow_up_zoom(&self) {
        let cell_size = self.board.view.viewport().cell_size();
        if let Some(Offer::LookCloser(Some(enough))) = self.offer()
            && cell_size >= enough
        {
            self.post_explain_key(false);
        }
    }

    fn post_explain_key(&self, are_marks_small: bool) {
        let mut key = Notice::brief(if self.board.world().rule().has_life() {
            message!(
                "A dot is a cell about to be born, and a cross one about to die. Point at a cell to see why."
            )
        } else {
            message!(
                "A dot is a cell about to change, and a cross one about to be emptied. Point at a cell to see why."
            )
        });
        key.offer = are_marks_small.then_some(Offer::LookCloser(Some(LARGE_MARKS)));
        self.notices.post(key);
    }

    /// Whether Compare is shown, and has a step of its own to go to. If not, Undo is Play's.
    fn revisits_compare(&self, can_go: fn(&History) -> bool) -> bool {
        self.screen == Screen::Compare && self.histories().into_iter().all(can_go)
    }

    pub(crate) fn can_undo(&self) -> bool {
        if self.screen == Screen::LessonMaker {
            return self.lesson_maker.can_restore_page();
        }
        self.board.history.next_undo().is_some_and(|step| self.presenter.allows_undo(step))
            || self.revisits_compare(History::can_undo)
            || self.offer().is_some_and(|offer| offer.undoes_removal())
    }

    /// Brings back a removed page, a favourite or a lesson that was just deleted, or else the board as it was.
    pub(crate) fn undo(&mut self) {
        if self.screen == Screen::LessonMaker {
            self.lesson_maker.restore_page();
        } else if self.offer().is_some_and(|offer| offer.undoes_removal()) {
            self.accept_offer();
        } else if self.revisits_compare(History::can_undo) {
            self.compare.revisit(History::undo);
        } else {
            // The board is not changed out of sight.
            if matches!(
                self.screen,
                Screen::Learn | Screen::Library | Screen::Discover | Screen::Check
            ) {
                self.show(Screen::Play);
            }
            self.revisit(History::next_undo, History::undo);
        }
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.board.history.can_redo() || self.revisits_compare(History::can_redo)
    }

    pub(crate) fn redo(&mut self) {
        if self.revisits_compare(History::can_redo) {
            self.compare.revisit(History::redo);
        } else {
            self.revisit(History::next_redo, History::redo);
        }
    }

    pub(crate) fn accept_offer(&mut self) {
        let Some(offer) = self.offer() else { return };
        self.notices.dismiss();
        match offer {
            Offer::Undo(step) => self.board.revisit(|history| history.undo_step(step)),
            Offer::RestorePage => self.lesson_maker.restore_page(),
            Offer::RestoreProgress(records) => {
                records.into_iter().for_each(|record| self.progress.set(record));
            }
            Offer::Reopen => self.tabs.reopen(&mut self.board),
            Offer::TakePen(state) => _ = self.execute(Command::ChooseState(state)),
            Offer::Reset => start::reset(&mut self.board),
            Offer::LookCloser(_) => {
                self.board.view.zoom_to_pattern(self.board.history.world());
                if self.pace().explain {
                    self.post_explain_key(false);
                }
            }
            Offer::Restore { name, in_bin } => {
                self.library.restore_favourite(name, in_bin, &mut self.saves);
            }
            Offer::Reshelve { removed, is_own } => {
                self.lesson_shelf.restore(removed, is_own, &mut self.saves);
            }
            Offer::ShowInFolder(path) => self.saves.to_show = Some(path),
            Offer::OpenInstead(reading, origin) => load::show(&mut self.board, *reading, origin),
        }
    }
}
