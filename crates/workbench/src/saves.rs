//! Files that the user has asked for: patterns, favourites and exports.
//!
//! Each is a job that runs to its end unless it is cancelled by name. Jobs that could write to the
//! same path share a queue, so they land in the order they were asked for.

use crate::commands::load::file_name;
use crate::history::Timeline;
use crate::store::{self, OpenFile, Settings};
use crate::{Activity, Board, Notice, Notices, Task};
use lifeforms_core::job::{Cancelled, Job, Jobs, Queue, Worker};
use lifeforms_core::message::{FileError, Message, Worded, messages};
use lifeforms_core::world::World;
use lifeforms_format::{self as format, Document};
use lifeforms_render::export::{self, ExportError, Request};
use std::path::{Path, PathBuf};

pub struct Saves {
    jobs: Jobs,
    notices: Notices,
    patterns: Queue,
    exports: Queue,
    unfinished: Vec<(Task, Job<Outcome>)>,
    /// What Save As last wrote, which therefore needs no other saving.
    last_saved: Vec<World>,
    failure: Option<Notice>,
}

#[derive(Default)]
struct Outcome {
    notice: Option<Notice>,
    file: Option<Written>,
}

/// A pattern file that was written.
struct Written {
    file: OpenFile,
    /// What it and any beside it hold.
    worlds: Vec<World>,
    /// The id of the history whose file it now is.
    owner: Option<u32>,
}

impl Outcome {
    fn of(notice: Notice) -> Self {
        Self { notice: Some(notice), file: None }
    }

    fn failed(name: String, cause: impl Worded) -> Self {
        Self::of(Notice::CouldNotSave { name, cause: cause.message() })
    }
}

impl Saves {
    pub(super) fn new(jobs: &Jobs, notices: &Notices) -> Self {
        Self {
            jobs: jobs.clone(),
            notices: notices.clone(),
            patterns: Queue::default(),
            exports: Queue::default(),
            unfinished: Vec::new(),
            last_saved: Vec::new(),
            failure: None,
        }
    }

    /// Saves a board back to its file. If it has none, or the user is told why not, it gives false.
    pub fn save(&mut self, board: &Board) -> bool {
        let Some(file) = board.open_file() else { return false };
        // A save that is under way is what changes the file, and was allowed to.
        if !self.is_saving(&file.path)
            && let Err(error) = file.check_replacing(board.world())
        {
            let name = file_name(&file.path);
            self.notices.post(Notice::CouldNotSave { name, cause: error.message() });
            return false;
        }
        self.save_as(file.path.clone(), board);
        true
    }

    /// Saves a board to a file, which becomes its own once it is written.
    pub fn save_as(&mut self, path: PathBuf, board: &Board) {
        let owner = Some(board.history.id());
        self.save_with_others(path, board.document().clone(), Vec::new(), owner);
    }

    /// Saves a document, and others beside it under names like `name (2).rle`.
    pub(super) fn save_with_others(
        &mut self,
        path: PathBuf,
        first: Document,
        others: Vec<Document>,
        owner: Option<u32>,
    ) {
        let name = file_name(&path);
        let task = Task::Saving(name.clone());
        let job = self.jobs.spawn_in(&mut self.patterns, move |_| {
            let saved = format::save(&path, &first).and_then(|warnings| {
                others.iter().try_for_each(|other| store::save_beside(&path, other))?;
                Ok(messages(&warnings))
            });
            Ok(match saved {
                Ok(warnings) => {
                    let worlds = others.into_iter().chain([first]).map(|it| it.world).collect();
                    let notice = Notice::Saved { name, warnings };
                    let written = Written { file: OpenFile::saved(&path), worlds, owner };
                    Outcome { notice: Some(notice), file: Some(written) }
                }
                Err(error) => Outcome::failed(name, error),
            })
        });
        self.unfinished.push((task, job));
    }

    /// Adds, renames, deletes or restores a favourite, or saves a lesson, that has this name.
    pub(super) fn change_kept_file(
        &mut self,
        name: String,
        change: impl FnOnce() -> Result<Option<Notice>, FileError> + Send + 'static,
    ) {
        let task = Task::Saving(name.clone());
        let job = self.jobs.spawn_in(&mut self.patterns, move |_| {
            Ok(match change() {
                Ok(notice) => Outcome { notice, file: None },
                Err(error) => Outcome::failed(name, error),
            })
        });
        self.unfinished.push((task, job));
    }

    pub fn export_picture(&mut self, path: PathBuf, request: Request) {
        self.export(path, move |path, worker| {
            export::save(path, &request, &worker.cancel, &|share| worker.set_progress(share))
        });
    }

    pub fn export_table(&mut self, path: PathBuf, timeline: &Timeline, settings: &Settings) {
        let edits: Vec<World> = timeline.edits().map(|edit| edit.world).collect();
        let (_, last) = table_span(timeline, settings);
        self.export(path, move |path, worker| {
            let progress = |share| worker.set_progress(share);
            export::save_population(path, &edits[0], last, &edits[1..], &worker.cancel, &progress)?;
            Ok(Vec::new())
        });
    }

    fn export(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path, &Worker<Outcome>) -> Result<Vec<Message>, ExportError>
        + Send
        + 'static,
    ) {
        let name = file_name(&path);
        let task = Task::Exporting(name.clone());
        let job = self.jobs.spawn_in(&mut self.exports, move |worker| match write(&path, worker) {
            Ok(warnings) => Ok(Outcome::of(Notice::Saved { name, warnings })),
            Err(ExportError::Cancelled) => Err(Cancelled),
            Err(error) => Ok(Outcome::failed(name, error)),
        });
        self.unfinished.push((task, job));
    }

    /// Cancels the oldest export, and says whether there was one.
    pub(super) fn cancel_export(&mut self) -> bool {
        let mut exports = self.unfinished.extract_if(.., |(task, _)| task.can_be_cancelled());
        let Some((Task::Exporting(name), _)) = exports.next() else { return false };
        self.notices.post(Notice::ExportCancelled(name));
        true
    }

    /// Tells the user what has finished, and says whether anything has.
    pub(super) fn poll(&mut self, mut boards: Vec<&mut Board>, settings: &mut Settings) -> bool {
        for (_, job) in &mut self.unfinished {
            let Outcome { notice, file } = job.latest().unwrap_or_default();
            if let Some(Written { file, worlds, owner }) = file {
                settings.remember_file(&file.path);
                self.last_saved = worlds;
                if let Some(id) = owner {
                    // That history may by now be an undo step of any of them.
                    for board in &mut boards {
                        board.files.insert(id, file.clone());
                    }
                }
            }
            if let Some(notice) = notice {
                if notice.is_error() {
                    self.failure = Some(notice.clone());
                }
                self.notices.post(notice);
            }
        }
        let before = self.unfinished.len();
        self.unfinished.retain(|(_, job)| !job.is_over());
        self.unfinished.len() < before
    }

    pub(super) fn activities(&self) -> impl Iterator<Item = Activity> {
        self.unfinished.iter().map(|(task, job)| Activity::of(task.clone(), job))
    }

    /// Whether a pattern file of this name is waiting to be written.
    pub(super) fn is_saving(&self, path: &Path) -> bool {
        let task = Task::Saving(file_name(path));
        self.unfinished.iter().any(|(unfinished, _)| *unfinished == task)
    }

    pub(super) fn has_saved(&self, world: &World) -> bool {
        self.last_saved.iter().any(|saved| saved.is_copy_of(world))
    }

    /// The latest save that failed since `forget_failure`.
    pub(super) fn failure(&self) -> Option<&Notice> {
        self.failure.as_ref()
    }

    pub(super) fn forget_failure(&mut self) {
        self.failure = None;
    }
}

/// The generations that a table covers: those seen, or else those that Start would run.
pub fn table_span(timeline: &Timeline, settings: &Settings) -> (u64, u64) {
    let first = timeline.first();
    if timeline.last() > first {
        (first, timeline.last())
    } else {
        (first, first.saturating_add(settings.generations.into()))
    }
}
