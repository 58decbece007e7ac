//! Brings the board, the view and the settings back at the next start.

mod autosave;

use super::{Activity, Board, Notice, Notices, Task};
use crate::format::Document;
use crate::history::Drawings;
use crate::job::{Job, Jobs};
use crate::message::{Message, message};
use crate::store::{self, BoardFile, LastBoard, LastView, Problem, Settings, VersionedFile};
use autosave::Autosave;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The least time between writes. It is short for a board at rest, where a change is the user's work.
const REST: Duration = Duration::from_millis(700);
const REST_WHILE_DRAWING: Duration = Duration::from_millis(100);

pub struct Session {
    config: PathBuf,
    notices: Notices,
    /// Nothing is written over the stored board until this is done.
    restoring: Option<Job<Restored>>,
    board_file: Arc<Mutex<BoardFile>>,
    board: Autosave<BoardVersion>,
    view: Autosave<LastView>,
    settings: Autosave<Settings>,
    /// Drawings that have left the board, and are not in Recent Boards yet.
    replaced: Vec<Drawings>,
}

#[derive(Clone, Copy, Default)]
struct BoardVersion {
    revision: u64,
    /// The id that the board has in the file.
    id: u32,
}

/// A restored board gets an id of its own, which is no reason to write it again.
impl PartialEq for BoardVersion {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

struct Restored {
    board: Result<Option<LastBoard>, Problem>,
    view: Option<LastView>,
}

fn lock(file: &Mutex<BoardFile>) -> MutexGuard<'_, BoardFile> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The stored settings, or the defaults and a notice of why not.
pub fn load_settings(config: &Path, notices: &Notices) -> Settings {
    match VersionedFile::<Settings>::in_config(config).load() {
        Ok(settings) => settings.unwrap_or_default().mended(),
        Err(problem) => {
            notices.post(Notice::Stored(problem));
            Settings::default()
        }
    }
}

impl Session {
    /// Begins to read the stored board.
    pub fn open(config: &Path, settings: &Settings, jobs: &Jobs, notices: &Notices) -> Self {
        let board_file = Arc::new(Mutex::new(BoardFile::in_config(config)));
        let (file, folder) = (board_file.clone(), config.to_owned());
        let restoring = jobs.spawn(move |_| {
            store::remove_stale_files(&folder);
            let board = lock(&file).load();
            // A view that cannot be read is not worth a word.
            let view = VersionedFile::<LastView>::in_config(&folder).load().ok().flatten();
            Ok(Restored { board, view })
        });
        Self {
            config: config.to_owned(),
            notices: notices.clone(),
            restoring: Some(restoring),
            board_file,
            board: Autosave::new(BoardVersion::default(), jobs),
            view: Autosave::new(LastView { board_id: 0, camera: None, file: None }, jobs),
            settings: Autosave::new(settings.clone(), jobs),
            replaced: Vec::new(),
        }
    }

    /// Puts the stored board in place once it has been read.
    pub fn poll_restore(&mut self, board: &mut Board) {
        let Some(job) = &mut self.restoring else { return };
        let restored = job.latest();
        self.restoring.take_if(|job| job.is_over());
        match restored {
            Some(Restored { board: Ok(Some(last)), view }) => self.resume(board, last, view),
            Some(Restored { board: Err(problem), .. }) => {
                self.notices.post(Notice::Stored(problem))
            }
            _ => {}
        }
    }

    fn resume(&mut self, board: &mut Board, last: LastBoard, view: Option<LastView>) {
        let id = last.id;
        let view = view.filter(|view| view.board_id == id);
        let camera = view.as_ref().map_or(last.camera, |view| view.camera);
        // The user may have begun to draw already. That goes to Recent Boards.
        let has_begun = board.history.can_undo();
        if has_begun {
            self.notices.post(Notice::RestoredOverDrawing);
        }
        board.playback.stop();
        board.history.resume(last.into());
        if let Some(file) = view.and_then(|view| view.file) {
            board.set_file(file);
        }
        board.editor.let_go();
        board.after_jump();
        match camera {
            Some(camera) => board.view.look_from(camera.mended()),
            None if board.world().topology.is_finite() => board.view.fit_world(),
            None => board.fit(),
        }
        let revision = if has_begun { 0 } else { board.history.revision() };
        self.board.mark_saved(BoardVersion { revision, id });
        self.view.mark_saved(self.last_view(board));
    }

    pub fn is_restoring(&self) -> bool {
        self.restoring.is_some()
    }

    fn last_view(&self, board: &Board) -> LastView {
        let stored = self.board.saved();
        // The file must be that of the stored board, which may lag behind the one on show.
        let is_on_show = *stored == version_of(board);
        let file = if is_on_show { board.open_file() } else { board.files.get(&stored.id) };
        // TOML holds only Unicode.
        let file = file.filter(|file| file.path.to_str().is_some()).cloned();
        LastView { board_id: stored.id, camera: board.view.camera(), file }
    }

    /// Writes whatever has changed, without the usual rests if the user is leaving.
    ///
    /// Says whether drawings have been added to Recent Boards.
    pub fn poll(&mut self, board: &mut Board, settings: &Settings, is_leaving: bool) -> bool {
        self.replaced.extend(board.history.take_set_aside());
        let is_running = board.playback.is_running();
        let mut has_added = false;
        if self.board.poll(if is_running { REST } else { REST_WHILE_DRAWING }) {
            let added = lock(&self.board_file).take_added();
            self.replaced.drain(..added.boards);
            has_added = added.boards > 0;
            if added.left_one_out {
                self.notices.post(Notice::TooLargeForRecent);
            }
        }
        self.view.poll(REST);
        self.settings.poll(REST);
        if is_leaving {
            self.board.end_rest();
            self.view.end_rest();
            self.settings.end_rest();
        }
        self.save_settings(settings);
        if !self.is_restoring() {
            self.save_board(board);
            self.save_view(board);
        }
        has_added
    }

    fn save_settings(&mut self, settings: &Settings) {
        if self.settings.is_due(settings) {
            let before = self.settings.saved().clone();
            let now = settings.clone();
            let config = self.config.clone();
            self.settings.write(now.clone(), move || now.save_changes(&before, &config));
        }
    }

    fn save_board(&mut self, board: &Board) {
        if self.board.is_due(&version_of(board)) {
            let summary = board.history.summary();
            let version = BoardVersion { id: summary.id, ..version_of(board) };
            let replaced = self.replaced.clone();
            let file = self.board_file.clone();
            self.board.write(version, move || lock(&file).save(&replaced, summary));
        }
    }

    fn save_view(&mut self, board: &Board) {
        let view = self.last_view(board);
        if self.view.is_due(&view) {
            let config = self.config.clone();
            self.view.write(view.clone(), move || view.save(&config));
        }
    }

    /// Tries again at once whatever could not be written.
    pub fn retry_now(&mut self) {
        self.board.retry_now();
        self.settings.retry_now();
    }

    /// Whether everything has been written, or has been tried and has failed.
    pub fn is_settled(&self, board: &Board, settings: &Settings) -> bool {
        !self.is_restoring()
            && self.board.is_settled(&version_of(board))
            && self.view.is_settled(&self.last_view(board))
            && self.settings.is_settled(settings)
    }

    /// What would be lost if the board could never be stored: its cells first, and then drawings.
    pub fn at_risk(&self, board: &Board) -> Vec<Document> {
        let mut documents = board.history.summary().drawings();
        documents.retain(|drawing| !drawing.world.is_copy_of(board.world()));
        if !board.world().pattern.is_empty() {
            documents.insert(0, board.document().clone());
        }
        documents.extend(self.replaced.concat());
        documents
    }

    /// Why the board is not being kept, for as long as that lasts.
    pub fn board_warning(&self) -> Option<Message> {
        let cause = self.board.failure()?;
        Some(message!("Your work is not being saved: {0}", cause))
    }

    pub fn warning(&self) -> Option<Message> {
        self.board_warning().or_else(|| {
            Some(message!("Your settings are not being saved: {0}", self.settings.failure()?))
        })
    }

    pub fn restore_activity(&self) -> Option<Activity> {
        self.restoring.as_ref().map(|job| Activity::of(Task::Restoring, job))
    }

    pub fn save_activity(&self) -> Activity {
        let age = self.board.writing_for().unwrap_or_default();
        Activity { task: Task::SavingBoard, progress: None, age }
    }
}

fn version_of(board: &Board) -> BoardVersion {
    BoardVersion { revision: board.history.revision(), id: 0 }
}
