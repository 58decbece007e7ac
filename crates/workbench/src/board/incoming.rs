//! Cells that are on their way to a board, from a file, the clipboard or Random.

use super::choice::{Choice, ReadingChoice, TracingChoice};
use super::member_choice::MemberChoice;
use crate::commands::install::Installed;
use crate::history::Origin;
use crate::{Activity, Notice, Task};
use lifeforms_core::{Job, Jobs, Pattern, Rect};
use lifeforms_format::{Bundle, Doubt, Photo, Reading};
use lifeforms_render::Framing;
use std::path::{Path, PathBuf};

/// What a pattern is being read for.
#[derive(Clone, Debug)]
pub enum Purpose {
    /// To open a file that the user named.
    File(PathBuf),
    /// To open a pattern from a list, which is a file unless it is built in.
    Listed {
        path: Option<PathBuf>,
        origin: Origin,
        /// How a favourite was seen when it was saved, once its file has been read.
        framing: Option<Framing>,
    },
    /// To add a pattern from a list to the board.
    Stamp {
        path: Option<PathBuf>,
    },
    Pasted {
        was_copied_here: bool,
    },
}

impl Purpose {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Listed { path, .. } | Self::Stamp { path } => path.as_deref(),
            Self::Pasted { .. } => None,
        }
    }
}

pub enum Loaded {
    Read {
        reading: Box<Reading>,
        purpose: Purpose,
    },
    Doubt {
        doubt: Box<Doubt>,
        purpose: Purpose,
    },
    Photo {
        photo: Photo,
        purpose: Purpose,
    },
    Bundle {
        bundle: Box<Bundle>,
        purpose: Purpose,
    },
    Rule(Installed),
    /// Random cells for a new board.
    Soup {
        cells: Pattern,
        area: Rect,
    },
    /// Random cells for an area of this board.
    Fill {
        cells: Pattern,
        area: Rect,
    },
    Failed(Notice),
}

/// Only the cells that were asked for last arrive.
pub struct Incoming {
    /// Where rules are looked for, and installed.
    pub config: PathBuf,
    jobs: Jobs,
    loading: Option<(Task, Job<Loaded>)>,
    choice: Option<Choice>,
}

impl Incoming {
    pub(super) fn new(config: &Path, jobs: &Jobs) -> Self {
        Self { config: config.to_owned(), jobs: jobs.clone(), loading: None, choice: None }
    }

    pub fn start(&mut self, task: Task, load: impl FnOnce() -> Loaded + Send + 'static) {
        self.choice = None;
        self.loading = Some((task, self.jobs.spawn(move |_| Ok(load()))));
    }

    /// Says whether anything was on its way.
    pub fn cancel(&mut self) -> bool {
        let was_loading = self.loading.take().is_some();
        self.choice.take().is_some() || was_loading
    }

    pub fn ask_which(&mut self, doubt: Box<Doubt>, purpose: Purpose) {
        self.choice = Some(Choice::Reading(ReadingChoice { doubt, purpose }));
    }

    pub fn ask_how_to_trace(&mut self, photo: Photo, purpose: Purpose) {
        self.choice =
            Some(Choice::Tracing(Box::new(TracingChoice::new(photo, purpose, &self.jobs))));
    }

    pub fn ask_which_member(&mut self, bundle: Bundle, purpose: Purpose) {
        self.choice =
            Some(Choice::Member(Box::new(MemberChoice::new(bundle, purpose, &self.jobs))));
    }

    /// What the latest file or text waits for, which the caller must put to the user.
    pub fn take_choice(&mut self) -> Option<Choice> {
        self.choice.take()
    }

    pub fn poll(&mut self) -> Option<Loaded> {
        let (_, job) = self.loading.as_mut()?;
        let loaded = job.latest();
        if job.is_over() {
            self.loading = None;
        }
        loaded
    }

    pub fn activity(&self) -> Option<Activity> {
        self.loading.as_ref().map(|(task, job)| Activity::of(task.clone(), job))
    }
}
