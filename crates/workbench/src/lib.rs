//! All that the user can do, as commands on plain state. It needs no window.
//!
//! The workbench is a handful of parts, each of which owns its state and its jobs. One thread owns
//! them all and never waits for long: `poll` takes in whatever the jobs have finished. Dropping a
//! job drops its result, which is why stopping is instant whatever runs.

mod activity;
mod board;
mod checker;
mod clipboard;
pub mod commands;
pub mod compare;
pub mod discover;
pub mod history;
mod identifier;
mod lesson_maker;
mod library;
pub mod notes;
mod notice;
mod notices;
pub mod places;
mod presenter;
mod preview;
pub mod quit;
mod saves;
mod session;
mod speed;
pub mod store;
mod tabs;

pub use activity::{Activity, Task};
pub use board::phases::Direction;
pub use board::{
    Board, Choice, Frame, Inventory, ListedMember, Marks, MemberChoice, PasteMode, Purpose,
    ReadingChoice, Tool, TracingChoice,
};
pub use library::{Branch, Library, Listed, Shelf, folder_tree};
pub use notice::{Notice, Offer};
pub use saves::{Saves, table_span};
pub use speed::Speed;

use crate::history::History;
use crate::store::{Lesson, Settings};
use commands::{in_sight, load, start};
use lifeforms_core::job::Jobs;
use lifeforms_core::message::Message;
use lifeforms_render::DETAILED;
use notices::Notices;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The cell size from which Explain's marks can be read across a room.
const LARGE_MARKS: f64 = 3.0 * DETAILED;

pub struct Workbench {
    /// The one on show.
    pub board: Board,
    pub tabs: tabs::Tabs,
    pub compare: compare::Compare,
    pub discover: discover::Discover,
    pub checker: checker::Checker,
    pub identifier: identifier::Identifier,
    pub presenter: presenter::Presenter,
    pub lesson_maker: lesson_maker::LessonMaker,
    pub settings: Settings,
    pub notices: Notices,
    pub library: Library,
    pub saves: Saves,
    pub clipboard: clipboard::Clipboard,
    pub previewer: preview::Previewer,
    session: session::Session,
    jobs: Jobs,
    /// A file that waits for the stored board to be read, or for a save of itself to land.
    to_open: Option<PathBuf>,
    quitting: quit::Stage,
}

impl Workbench {
    /// Opens the workbench as it was left in a config folder.
    ///
    /// Other threads call `wake` when `poll` has something to take in.
    pub fn new(config: &Path, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let jobs = Jobs::new(wake);
        let notices = Notices::default();
        let settings = session::load_settings(config, &notices);
        let board = Board::new(config, &settings, &jobs, &notices);
        let tabs = tabs::Tabs::open(config, &settings, &jobs, &notices);
        Self {
            compare: compare::Compare::new(&board, &settings, &jobs),
            discover: discover::Discover::new(config, &board, &settings, &jobs, &notices),
            checker: checker::Checker::new(&board, &jobs),
            identifier: identifier::Identifier::new(&jobs),
            presenter: presenter::Presenter::new(&jobs),
            lesson_maker: lesson_maker::LessonMaker::new(config, &jobs, &notices),
            board,
            library: Library::open(config, &jobs, &notices),
            saves: Saves::new(&jobs, &notices),
            clipboard: clipboard::Clipboard::new(&jobs),
            previewer: preview::Previewer::new(&jobs),
            session: session::Session::new(config, &settings, tabs.layout(), &jobs),
            tabs,
            settings,
            notices,
            jobs,
            to_open: None,
            quitting: quit::Stage::default(),
        }
    }

    /// For work of the window's own.
    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    /// Takes in what the jobs have finished, and starts what the last commands call for.
    pub fn poll(&mut self) {
        self.tabs.poll_restore(&mut self.board);
        let boards = self.tabs.parked_boards().chain([&mut self.board]).collect();
        if self.saves.poll(boards, &mut self.settings) {
            self.library.refresh_favourites();
        }
        let is_restoring = self.tabs.stored().is_restoring();
        let may_open = |path: &mut PathBuf| !is_restoring && !self.saves.is_saving(path);
        if let Some(path) = self.to_open.take_if(may_open) {
            if Lesson::is_at(&path) {
                self.presenter.open(path);
            } else {
                load::open(&mut self.board, path);
            }
        }
        self.presenter.poll(&mut self.board, &mut self.settings);
        self.identifier.poll();
        self.lesson_maker.poll();
        self.discover.poll();
        self.checker.poll(&self.board);
        self.clipboard.poll(&mut self.board);
        if !is_restoring {
            load::poll(&mut self.board, &mut self.settings);
        }
        self.board.poll(&self.settings);
        self.follow_up_zoom();
        self.compare.poll(&mut self.board, &self.settings);
        let is_leaving = quit::is_underway(self);
        if is_leaving {
            self.compare.put_away(&mut self.board);
            self.lesson_maker.keep_unsaved(&mut self.saves, &mut self.settings);
        }
        self.session.poll(&self.settings, self.tabs.layout(), is_leaving);
        if self.tabs.poll(&mut self.board, &self.settings, is_leaving) {
            self.library.refresh_recent_boards();
        }
        self.library.poll();
        if let Some(cause) = self.jobs.take_panic() {
            self.notices.post(Notice::Bug(cause));
        }
    }

    /// Waits up to so long for the work in hand, so that quick work seems to take no time.
    pub fn settle(&mut self, patience: Duration) {
        let is_waiting = |it: &Self| {
            it.board.playback.is_waiting()
                || it.compare.boards.is_waiting()
                || it.checker.is_working()
        };
        self.poll_while(|it| it.activity().is_some() || is_waiting(it), patience);
    }

    /// Waits for the work that nobody waits for, so that what comes next does not depend on timing.
    pub fn finish_background_work(&mut self, patience: Duration) {
        let started = Instant::now();
        self.settle(patience);
        while self.board.insight.hurry() || self.library.is_scanning_favourites() {
            self.jobs.wait(patience.checked_sub(started.elapsed()).expect("waited in vain"));
            self.poll();
        }
    }

    fn poll_while(&mut self, is_busy: impl Fn(&Self) -> bool, patience: Duration) {
        let started = Instant::now();
        self.poll();
        while is_busy(self)
            && let Some(left) = patience.checked_sub(started.elapsed())
        {
            self.jobs.wait(left);
            self.poll();
        }
    }

    /// The work that the user is most likely waiting for.
    pub fn activity(&self) -> Option<Activity> {
        (self.tabs.stored().restore_activity())
            .or_else(|| self.board.activity())
            .or_else(|| self.compare.boards.activity())
            .or_else(|| self.presenter.activity())
            .or_else(|| self.lesson_maker.activity())
            .or_else(|| self.clipboard.activity())
            .or_else(|| self.saves.activities().next())
    }

    /// Cancels what `activity` gives, and nothing else.
    pub fn cancel_activity(&mut self) {
        match self.activity().map(|activity| activity.task) {
            Some(Task::Opening | Task::Scattering) => {
                if !self.board.incoming.cancel() && !self.presenter.cancel_opening() {
                    self.lesson_maker.cancel_adding();
                }
            }
            Some(Task::GoingTo(_)) => _ = self.stop(),
            Some(Task::Copying) => _ = self.clipboard.cancel(),
            Some(Task::Exporting(_)) => _ = self.saves.cancel_export(),
            Some(Task::Restoring | Task::Saving(_) | Task::SavingBoard | Task::SavingFinds)
            | None => {}
        }
    }

    /// Backs out of one thing, the most passing first. Says whether there was any.
    pub fn escape(&mut self) -> bool {
        let was_running = self.stop();
        if self.board.incoming.cancel() || was_running || self.clipboard.cancel() {
            return true;
        }
        if self.board.editor.back_out() {
            self.notices.clear_passing();
            return true;
        }
        self.saves.cancel_export() || self.notices.dismiss().is_some()
    }

    /// Stops Play, Compare and any search, and says whether one was going.
    pub fn stop(&mut self) -> bool {
        let (play, compare) = (&mut self.board.playback, &mut self.compare.boards);
        let was_playing = play.is_running() || play.is_waiting();
        let was_comparing = compare.is_running() || compare.is_waiting();
        let was_searching = self.discover.is_searching();
        play.stop();
        compare.stop();
        self.discover.stop_searching();
        was_playing || was_comparing || was_searching
    }

    /// What is not being saved, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        self.tabs.warning().or_else(|| self.session.warning())
    }

    pub fn open(&mut self, path: PathBuf) {
        self.to_open = Some(path);
    }

    /// How often `tick` should be called, if at all.
    pub fn frame_time(&self) -> Option<Duration> {
        let wants_ticks = self.board.playback.wants_ticks() || self.compare.boards.is_running();
        wants_ticks.then(|| Speed::of(&self.settings).frame_time())
    }

    pub fn tick(&mut self) {
        self.board.playback.tick(&self.board.history, &self.settings);
        self.compare.boards.tick(&self.settings);
    }

    pub fn start_or_stop(&mut self) {
        if in_sight::is_running(self) {
            self.stop();
        } else if self.discover.is_shown() {
            self.discover.start();
        } else if self.compare.is_shown() {
            self.compare.boards.start(&self.settings);
        } else {
            self.board.playback.start(self.board.history.world(), &self.settings);
        }
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.settings.generations_per_second = speed.per_second();
        // A frame of a billion generations would otherwise outlast the wish to slow down.
        if self.board.playback.wants_ticks() {
            self.board.playback.drop_request();
        }
        if self.compare.boards.is_running() {
            self.compare.boards.drop_request();
        }
    }

    pub fn set_keep_running(&mut self, keep_running: bool) {
        self.settings.keep_running = keep_running;
        if self.board.playback.wants_ticks() {
            self.board.playback.start(self.board.history.world(), &self.settings);
        }
        if self.compare.boards.is_running() {
            self.compare.boards.start(&self.settings);
        }
    }

    pub fn toggle_explain(&mut self) {
        self.settings.explain ^= true;
        let cell_size = self.board.view.viewport().cell_size();
        if !self.settings.explain {
            self.notices.clear_passing();
        } else if cell_size < DETAILED {
            self.notices.post(Notice::ZoomInToExplain);
        } else {
            let has_cells = !self.board.world().pattern().is_empty();
            let are_marks_small = has_cells && cell_size < LARGE_MARKS;
            self.post_explain_key(are_marks_small);
        }
    }

    /// Takes back the advice to zoom in, once the user has.
    fn follow_up_zoom(&self) {
        let cell_size = self.board.view.viewport().cell_size();
        let is_taken = match self.notices.current() {
            Some(Notice::ZoomInToExplain) => cell_size >= DETAILED,
            Some(Notice::ExplainKey { are_marks_small: true, .. }) => cell_size >= LARGE_MARKS,
            _ => false,
        };
        if is_taken {
            self.post_explain_key(false);
        }
    }

    fn post_explain_key(&self, are_marks_small: bool) {
        let has_life = self.board.world().rule().has_life();
        self.notices.post(Notice::ExplainKey { are_marks_small, has_life });
    }

    pub fn can_undo(&self) -> bool {
        self.board.history.can_undo()
            || self.compare.can_revisit(History::can_undo)
            || self.offer() == Some(Offer::Restore)
    }

    /// Brings back a favourite that was just deleted, or else the board as it was.
    pub fn undo(&mut self) {
        if self.offer() == Some(Offer::Restore) {
            self.accept_offer();
        } else if self.compare.can_revisit(History::can_undo) {
            self.compare.revisit(History::undo);
        } else {
            self.board.revisit(History::undo);
        }
    }

    pub fn can_redo(&self) -> bool {
        self.board.history.can_redo() || self.compare.can_revisit(History::can_redo)
    }

    pub fn redo(&mut self) {
        if self.compare.can_revisit(History::can_redo) {
            self.compare.revisit(History::redo);
        } else {
            self.board.revisit(History::redo);
        }
    }

    /// What the notice on show offers to do.
    pub fn offer(&self) -> Option<Offer> {
        match self.notices.current()?.offer()? {
            Offer::Undo(step) if !self.board.history.can_undo_step(step) => None,
            offer => Some(offer),
        }
    }

    pub fn accept_offer(&mut self) {
        let Some(offer) = self.offer() else { return };
        match (offer, self.notices.dismiss()) {
            (Offer::Undo(step), _) => self.board.revisit(|history| history.undo_step(step)),
            (Offer::Reopen, _) => self.tabs.reopen(&mut self.board),
            (Offer::Reset, _) => start::reset(&mut self.board),
            (Offer::LookCloser, _) => {
                self.board.view.zoom_to_pattern(self.board.history.world());
                if self.settings.explain {
                    self.post_explain_key(false);
                }
            }
            (_, Some(Notice::Deleted { name, in_bin })) => {
                self.library.restore_favourite(name, in_bin, &mut self.saves);
            }
            (_, Some(Notice::Placing { misfit: Some(misfit), .. })) => {
                load::open_instead(&mut self.board, misfit);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
