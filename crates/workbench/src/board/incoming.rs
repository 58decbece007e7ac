//! Cells that are on their way to a board, from a file, the clipboard or Random.

use super::Choice;
use crate::Brought;
use crate::commands::install::Installed;
use crate::prelude::*;
use lifeforms_core::Cancel;
use lifeforms_format::Reading;

/// What a pattern is being read for.
#[derive(Clone, Debug)]
pub enum Purpose {
    /// To open a file that the user named.
    File(PathBuf),
    /// To open a pattern from a list, which is a file unless it is built in.
    Listed {
        path: Option<PathBuf>,
        origin: Origin,
        brought: Brought,
    },
    /// To add a pattern from a list to the board.
    Stamp {
        path: Option<PathBuf>,
        origin: Origin,
    },
    Pasted {
        was_copied_here: bool,
    },
}

impl Purpose {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Listed { path, .. } | Self::Stamp { path, .. } => path.as_deref(),
            Self::Pasted { .. } => None,
        }
    }
}

pub enum Loaded {
    Read(Box<Reading>, Purpose),
    Choice(Choice),
    Rule(Installed),
    Example(Box<Document>, Brought),
    /// Random cells for a new board.
    Soup(Pattern, Rect),
    /// Random cells for an area of this board.
    Fill(Pattern, Rect),
    Failed(Notice),
}

/// What a job needs in order to load a file or a text.
#[derive(Clone)]
pub struct Loader {
    /// Where rules are looked for, and installed.
    pub config: PathBuf,
    pub jobs: Jobs,
}

/// Only the cells that were asked for last arrive.
pub struct Incoming {
    loader: Loader,
    loading: Option<(Task, Job<Loaded>)>,
    pub(crate) choice: Option<Choice>,
}

impl Incoming {
    pub(super) fn new(context: &Context) -> Self {
        let loader = Loader { config: context.config.clone(), jobs: context.jobs.clone() };
        Self { loader, loading: None, choice: None }
    }

    pub fn start(&mut self, task: Task, load: impl FnOnce(&Loader) -> Loaded + Send + 'static) {
        self.start_with_cancel(task, |loader, _| load(loader));
    }

    pub fn start_with_cancel(
        &mut self,
        task: Task,
        load: impl FnOnce(&Loader, &Cancel) -> Loaded + Send + 'static,
    ) {
        self.choice = None;
        let loader = self.loader.clone();
        let job = self.loader.jobs.spawn(move |worker| Ok(load(&loader, &worker.cancel)));
        self.loading = Some((task, job));
    }

    /// Says whether anything was on its way.
    pub fn cancel(&mut self) -> bool {
        let was_loading = self.loading.take().is_some();
        self.choice.take().is_some() || was_loading
    }

    /// What the latest file or text waits for, which the caller must put to the user.
    pub fn take_choice(&mut self) -> Option<Choice> {
        self.choice.take()
    }

    pub fn poll(&mut self) -> Option<Loaded> {
        let loaded = self.loading.as_mut()?.1.latest();
        self.loading.take_if(|(_, job)| job.is_over());
        loaded
    }

    pub fn activity(&self) -> Option<Activity> {
        self.loading.as_ref().map(|(task, job)| Activity::of(task.clone(), job))
    }
}
