//! All that a user of Lifeforms can do, without a window.
//!
//! - **Commands are data.** Keys, menus, dialogs, the pointer and the random tests all give a
//!   [`Command`] to [`Workbench::execute`], and get an [`Outcome`] or a [`Refusal`]. The workbench
//!   owns the [`Screen`] that is shown, and a command says which screens it works in.
//! - **Its parts are plain state** for a front end to read. Each owns its jobs, and dropping a job
//!   drops its result, which is why stopping is instant whatever runs.
//! - **Time comes in through [`Workbench::poll`],** which also takes in what the jobs have finished.
//!   Call it after a command, when a job wakes you, and at [`Workbench::next_poll`].
//!
//! ```
//! use lifeforms_workbench::{Command, Refusal, Screen, Workbench};
//! use std::time::Duration;
//!
//! let config = tempfile::tempdir()?;
//! let mut workbench = Workbench::new(config.path(), || {});
//! for command in [Command::Paste("b2o$2o$bo!".into()), Command::GoTo(1103)] {
//!     assert!(workbench.execute(command).is_ok());
//!     workbench.settle(Duration::MAX);
//! }
//! assert_eq!(workbench.board.world().population(), 116);
//!
//! assert!(workbench.execute(Command::Show(Screen::Library)).is_ok());
//! assert_eq!(workbench.execute(Command::Clear), Err(Refusal::WrongScreen));
//! # Ok::<(), std::io::Error>(())
//! ```

mod activity;
mod board;
pub mod challenge;
mod checker;
pub mod class;
mod clipboard;
mod collection;
mod commands;
pub mod compare;
pub mod discover;
mod films;
pub mod history;
mod lenia;
mod lesson_maker;
mod lesson_shelf;
mod library;
pub mod notes;
mod notice;
mod pace;
pub mod places;
mod presenter;
mod preview;
pub mod quit;
mod saves;
mod screen;
pub mod scripting;
mod session;
mod share;
mod speed;
pub mod store;
mod tabs;
pub mod wording;
mod worksheet;

pub use activity::{Activity, Task};
pub use board::{
    Board, Card, Choice, Chosen, Direction, Frame, Gallery, Inventory, ListedMember, MIN_REACH,
    Marks, MemberChoice, PasteMode, Purpose, ReadingChoice, Sweeper, Tool, TracingChoice,
};
pub use checker::{CheckPage, Checker, Choices, Correction, MAX_COPIED_ANSWERS, Start};
pub use clipboard::TextSource;
pub use collection::Specimen;
pub use commands::load::{Source, file_name, fits_board};
pub use commands::pointer::Button;
pub use commands::start::{Keep, has_left_start};
pub use commands::world::cells_cut_by;
pub use commands::{Command, Outcome, Refusal};
pub use lenia::{Brush, Dial};
pub use library::{Branch, Library, Listed, Recent, Shelf, folder_tree};
pub use notice::{Notice, Offer};
pub use pace::{Brought, Pace, PaceInForce};
pub use preview::{PreviewFrame, TypedRule};
pub use saves::{Saves, Work, table_span};
pub use screen::{LearnSection, Screen};
pub use share::{Medium, Subject};
pub use speed::Speed;
pub use worksheet::Worksheet;

use crate::history::StepId;
use crate::store::{Lesson, Settings};
use commands::load;
use lifeforms_core::{Jobs, Message, message};

use notice::Notices;
use quit::Quitting;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The words that most modules here use.
mod prelude {
    pub(crate) use crate::history::{History, Origin};
    pub(crate) use crate::store::Settings;
    pub(crate) use crate::{
        Activity, Board, Context, Notice, Notices, Offer, Quitting, Task, Workbench,
    };
    pub(crate) use lifeforms_core::{
        Cancelled, FileError, Job, Jobs, Message, Pattern, Point, Rect, Rule, Topology, Worded,
        Worker, World, grouped, message,
    };
    pub(crate) use lifeforms_format::Document;
    pub(crate) use std::path::{Path, PathBuf};
    pub(crate) use std::sync::Arc;
    pub(crate) use std::time::{Duration, Instant};
}

/// What the parts share: where things are stored, and the ways to start work and to tell the user.
#[derive(Clone)]
struct Context {
    config: PathBuf,
    jobs: Jobs,
    notices: Notices,
}

/// The whole state of the program. It belongs to one thread, and never waits for long.
pub struct Workbench {
    /// The one on show.
    pub board: Board,
    pub tabs: tabs::Tabs,
    pub compare: compare::Compare,
    pub discover: discover::Discover,
    pub checker: checker::Checker,
    pub identifier: preview::Identifier,
    pub presenter: presenter::Presenter,
    pub lesson_maker: lesson_maker::LessonMaker,
    pub lesson_shelf: lesson_shelf::LessonShelf,
    pub collection: collection::Collection,
    pub settings: Settings,
    pub progress: store::Progress,
    pub notices: Notices,
    pub library: Library,
    pub saves: Saves,
    pub clipboard: clipboard::Clipboard,
    pub previewer: preview::Previewer,
    pub rule_survey: discover::RuleSurvey,
    pub scripting: scripting::Scripting,
    session: session::Session,
    jobs: Jobs,
    /// A file that waits for the stored board to be read, or for a save of itself to land.
    to_open: Option<PathBuf>,
    quitting: Quitting,
    screen: Screen,
    /// The screen to go back to after presenting.
    before_stage: Screen,
    after_check: Screen,
    learn_section: LearnSection,
    /// The board's latest undo step when the screen was last changed.
    seen_step: StepId,
    /// The id of the board whose hidden forecast has been asked for.
    revealed_board: Option<u32>,
}

impl Workbench {
    /// Opens the workbench as it was left in a config folder.
    ///
    /// Other threads call `wake` when `poll` has something to take in.
    pub fn new(config: &Path, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let jobs = Jobs::new(wake);
        let notices = Notices::default();
        let context =
            &Context { config: config.into(), jobs: jobs.clone(), notices: notices.clone() };
        let stored_settings = session::KeptFile::<Settings>::open(session::REST, context);
        let settings = stored_settings.saved().clone();
        let board = Board::new(&settings, context);
        let budget = board.analyst.budget();
        let tabs = tabs::Tabs::open(&settings, context);
        let session = session::Session::new(stored_settings, tabs.layout(), context);
        Self {
            compare: compare::Compare::new(&board, &settings, context),
            discover: discover::Discover::new(&board, &settings, context),
            checker: checker::Checker::new(config, &board, &jobs),
            identifier: preview::Identifier::default(),
            presenter: presenter::Presenter::default(),
            lesson_maker: lesson_maker::LessonMaker::new(context),
            lesson_shelf: lesson_shelf::LessonShelf::new(context),
            collection: collection::Collection::open(context),
            screen: Screen::Play,
            before_stage: Screen::Play,
            after_check: Screen::Learn,
            learn_section: LearnSection::default(),
            seen_step: board.history.latest_step(),
            revealed_board: None,
            board,
            library: Library::open(settings.engine_memory_mb, context),
            saves: Saves::new(budget, context),
            clipboard: clipboard::Clipboard::new(&jobs),
            previewer: preview::Previewer::new(config, budget, &jobs),
            rule_survey: discover::RuleSurvey::new(&settings, context),
            progress: session.saved_progress().clone(),
            session,
            scripting: scripting::Scripting::new(context),
            tabs,
            settings,
            notices,
            jobs,
            to_open: None,
            quitting: Quitting::default(),
        }
    }

    /// For work of the window's own.
    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    /// Takes in what the jobs have finished, and starts what the commands or the time call for.
    pub fn poll(&mut self, now: Instant) {
        self.jobs.clone().pass_time(now, || self.update());
    }

    /// When to `poll` even if no job wakes the caller. At rest there is no such time.
    pub fn next_poll(&self) -> Option<Instant> {
        self.jobs.next_deadline()
    }

    fn update(&mut self) {
        self.tabs.poll_restore(&mut self.board);
        self.poll_script();
        let boards = self.tabs.parked_boards().chain([&mut self.board]).collect();
        if self.saves.poll(boards, &mut self.settings) {
            self.library.favourites.refresh();
            self.lesson_shelf.refresh();
        }
        let is_restoring = self.tabs.stored().is_restoring();
        let may_open = |path: &mut PathBuf| !is_restoring && !self.saves.is_saving(path);
        if let Some(path) = self.to_open.take_if(may_open) {
            if Lesson::is_at(&path) {
                self.presenter.open(path, &self.jobs);
            } else {
                if self.screen == Screen::Challenge {
                    self.show(Screen::Play);
                }
                load::open(&mut self.board, path);
            }
        }
        if let Some(lesson) = self.presenter.poll(&self.notices, &mut self.settings) {
            self.lesson_shelf.keep_copy(lesson.clone(), &mut self.saves);
            self.present(lesson);
        }
        self.identifier.study.iter_mut().for_each(activity::Study::poll);
        self.previewer.rule.poll();
        self.rule_survey.poll();
        self.discover.poll();
        self.checker.poll();
        self.clipboard.poll(&mut self.board);
        if !is_restoring {
            load::poll(&mut self.board, &mut self.settings, &mut self.saves);
        }
        self.board.poll(&self.settings);
        if let Some(attempt) = &mut self.presenter.attempt {
            attempt.poll(&mut self.board, &self.settings, &mut self.progress);
        }
        self.follow_up_zoom();
        self.reveal_changes();
        match self.screen {
            Screen::Compare => self.compare.follow_play(&mut self.board, &self.settings),
            Screen::Library => self.library.read_folders(&self.settings),
            _ => {}
        }
        self.compare.poll(self.pace());
        if self.screen == Screen::Compare {
            self.compare.study();
        }
        let quitting = self.quitting;
        if quitting == Quitting::JustAsked {
            self.quitting = Quitting::Leaving;
        }
        if quitting.is_underway() {
            self.compare.put_away(&mut self.board);
        }
        self.poll_learn(quitting);
        self.session.poll(&self.settings, &self.progress, self.tabs.layout(), quitting);
        if self.tabs.poll(&mut self.board, &self.settings, quitting) {
            self.library.recent_boards.refresh();
        }
        self.library.poll();
        if let Some(cause) = self.jobs.take_panic() {
            self.notices.post(Notice::failure(message!(
                "Something went wrong inside Lifeforms, and that work was stopped. Your board is unchanged. Cause: {0}",
                cause
            )));
        }
    }

    fn poll_learn(&mut self, quitting: Quitting) {
        let is_making = self.screen == Screen::LessonMaker;
        if self.lesson_maker.poll(is_making, &self.board.analyst, quitting) {
            self.lesson_shelf.refresh();
        }
        let section = Some(self.learn_section).filter(|_| self.screen == Screen::Learn);
        // A lesson on stage may be edited next, and must then be known as the user's own.
        self.lesson_shelf.poll(section.is_some() || self.presenter.lesson().is_some());
        self.collection.watch(&self.board);
        self.collection.poll(section == Some(LearnSection::Collection), quitting);
    }

    /// Waits up to so long for the work in hand, so that quick work seems to take no time.
    ///
    /// No time passes for the workbench, so a run does not go on and no delayed job starts.
    pub fn settle(&mut self, timeout: Duration) {
        self.poll_while(
            |it| {
                let is_asked = it.checker.is_working() || it.previewer.rule.is_working();
                let is_listing = it.lesson_shelf.is_reading() || it.scripting.folder.is_listing();
                let is_judging = it.presenter.attempt().is_some_and(|it| it.is_judging());
                it.activity().is_some() || it.is_waiting() || is_asked || is_listing || is_judging
            },
            timeout,
        );
    }

    fn poll_while(&mut self, is_busy: impl Fn(&Self) -> bool, timeout: Duration) {
        let started = Instant::now();
        self.update();
        while is_busy(self)
            && let Some(left) = timeout.checked_sub(started.elapsed())
        {
            self.jobs.wait(left);
            self.update();
        }
    }

    /// The work that the user is most likely waiting for.
    pub fn activity(&self) -> Option<Activity> {
        (self.tabs.stored().restore_activity())
            .or_else(|| self.board.activity())
            .or_else(|| self.compare.playback.activity())
            .or_else(|| self.presenter.activity())
            .or_else(|| self.lesson_maker.activity())
            .or_else(|| self.clipboard.activity())
            .or_else(|| self.checker.gradebook.activity())
            .or_else(|| self.saves.activities().next())
    }

    /// What is not being saved, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        (self.tabs.warning())
            .or_else(|| self.lesson_maker.warning())
            .or_else(|| self.discover.hunt.unsaved_finds.warning())
            .or_else(|| self.session.warning())
            .or_else(|| self.collection.warning())
    }

    /// Whether a run or a search is going.
    pub fn is_running(&self) -> bool {
        self.board.playback.is_running()
            || self.compare.playback.is_running()
            || self.discover.is_searching()
    }

    /// Whether an engine is working out a generation, and will wake the caller with it.
    pub fn is_waiting(&self) -> bool {
        self.board.playback.is_waiting() || self.compare.playback.is_waiting()
    }

    /// What the notice on show offers to do.
    pub fn offer(&self) -> Option<Offer> {
        match self.notices.current()?.offer? {
            Offer::Undo(step) if !self.board.history.can_undo_step(step) => None,
            Offer::Undo(step) if !self.presenter.allows_undo(step) => None,
            offer => Some(offer),
        }
    }
}

#[cfg(test)]
mod tests;
