//! Cells that are on their way to a board, from a file, the clipboard or Random.

use crate::format::Reading;
use crate::geometry::Rect;
use crate::history::Origin;
use crate::job::{Job, Jobs};
use crate::pattern::Pattern;
use crate::workbench::{Activity, Notice, Task};
use std::path::PathBuf;

pub enum Loaded {
    /// A file that the user named.
    File {
        reading: Reading,
        path: PathBuf,
    },
    /// A pattern from a list, to be opened.
    Listed {
        reading: Reading,
        origin: Origin,
    },
    /// A pattern from a list, to be added to the board.
    Stamp(Reading),
    Pasted {
        reading: Reading,
        was_copied_here: bool,
    },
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
    jobs: Jobs,
    loading: Option<(Task, Job<Loaded>)>,
}

impl Incoming {
    pub(super) fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), loading: None }
    }

    pub fn start(&mut self, task: Task, load: impl FnOnce() -> Loaded + Send + 'static) {
        self.loading = Some((task, self.jobs.spawn(move |_| Ok(load()))));
    }

    /// Says whether anything was on its way.
    pub fn cancel(&mut self) -> bool {
        self.loading.take().is_some()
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
