//! All that the user can do, as commands on plain state. It needs no window.
//!
//! One thread owns the workbench. Anything slow goes to another thread with a copy of what it
//! needs, and the result comes back as a letter that `poll` delivers. A result that is no longer
//! wanted is simply not opened, which is why stopping is instant whatever runs.

mod autosave;
mod curve;
mod edge;
mod edit;
mod exports;
mod files;
mod ghost;
mod insight;
mod mail;
mod notice;
mod pointer;
mod runner;
mod selection;
mod session;
mod shelves;
mod speed;
mod study;
mod tasks;
mod time;
mod view;

pub use files::file_name;
pub use insight::Inventory;
pub use notice::Notice;
pub use pointer::Button;
pub use shelves::{Listing, Source};
pub use speed::Speed;
pub use tasks::Chore;

use crate::engine::Options;
use crate::format::Document;
use crate::geometry::{Point, Rect, Topology};
use crate::history::{History, Timeline};
use crate::store::Settings;
use crate::world::World;
use mail::{Inbox, Mailbox};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Workbench {
    history: History,
    pub settings: Settings,
    pub notice: Option<Notice>,
    view: view::View,
    selection: Option<Rect>,
    ghost: Option<ghost::Ghost>,
    drag: Option<pointer::Drag>,
    /// The cell under the mouse.
    hover: Option<Point>,
    /// The cell that the keyboard acts on, while the keyboard is drawing.
    cursor: Option<Point>,
    /// What was last put on the clipboard, to know it when it comes back.
    copied: Arc<str>,
    /// Text that the front end should put on the system's clipboard.
    pub for_clipboard: Option<String>,
    insight: insight::Insight,
    previewing: Option<exports::Previewing>,
    filling: Option<curve::Filling>,
    edge_watch: edge::EdgeWatch,
    clock: time::Clock,
    runner: runner::Runner,
    tasks: tasks::Tasks,
    shelves: shelves::Shelves,
    session: session::Session,
    mailbox: Mailbox,
    inbox: Inbox,
}

impl Workbench {
    /// Opens the workbench as it was left in a config folder, and then a file if one is given.
    ///
    /// Other threads call `wake` when `poll` has something to deliver.
    pub fn new(
        config: &Path,
        file: Option<PathBuf>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (mailbox, inbox) = mail::channel(Arc::new(wake));
        let (session, settings, problem) = session::Session::open(config, &mailbox);
        let world = World::default().with_topology(Topology::CLASSIC);
        let options = Options { memory_mb: settings.engine_memory_mb, ..Options::default() };
        let mut workbench = Self {
            view: view::View::new(world.topology),
            history: History::new(Document::new(world), settings.history_memory_mb),
            settings,
            notice: problem.map(Notice::Stored),
            selection: None,
            ghost: None,
            drag: None,
            hover: None,
            cursor: None,
            copied: Arc::default(),
            for_clipboard: None,
            insight: insight::Insight::default(),
            previewing: None,
            filling: None,
            edge_watch: edge::EdgeWatch::default(),
            clock: time::Clock::default(),
            runner: runner::Runner::start(options, mailbox.clone()),
            tasks: tasks::Tasks::default(),
            shelves: shelves::Shelves::open(config, &mailbox),
            session,
            mailbox,
            inbox,
        };
        workbench.restore_board(file);
        workbench
    }

    pub fn document(&self) -> &Document {
        &self.history.board().document
    }

    pub fn world(&self) -> &World {
        &self.document().world
    }

    pub fn timeline(&self) -> &Timeline {
        &self.history.board().timeline
    }

    /// Takes in what other threads have finished, and starts what the last commands call for.
    pub fn poll(&mut self) {
        while let Some(letter) = self.inbox.next(Duration::ZERO) {
            letter(self);
        }
        self.study_board();
        self.fill_curve();
        self.watch_edge();
        self.save_session();
    }

    /// Waits up to so long for the work in hand, so that quick work seems to take no time.
    pub fn settle(&mut self, patience: Duration) {
        let deadline = Instant::now() + patience;
        while self.chore().is_some() || self.clock.is_travelling() {
            match deadline
                .checked_duration_since(Instant::now())
                .and_then(|left| self.inbox.next(left))
            {
                Some(letter) => letter(self),
                None => break,
            }
        }
        self.poll();
    }

    /// Backs out of the work in hand, or else of a ghost, a selection, the cursor or a notice.
    ///
    /// Says whether there was anything to back out of.
    pub fn escape(&mut self) -> bool {
        let was_busy = self.tasks.cancel() | self.is_running() | self.clock.is_travelling();
        self.stop();
        if was_busy {
            return true;
        }
        self.drag = None;
        let had_notice = self.notice.take().is_some();
        self.ghost.take().is_some()
            || self.selection.take().is_some()
            || self.cursor.take().is_some()
            || had_notice
    }
}

#[cfg(test)]
mod tests;
