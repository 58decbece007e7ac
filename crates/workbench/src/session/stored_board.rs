//! Restores one tab's board and view, and keeps their files up to date.

use super::autosave::Autosave;
use super::{REST, REST_WHILE_EDITING};
use crate::activity::{finished, lock};
use crate::history::Drawings;
use crate::prelude::*;
use crate::store::{self, BoardFile, LastBoard, LastView, Problem};
use std::sync::Mutex;

/// The version of a board whose tab is closed, and whose files are therefore removed.
const CLOSED: BoardVersion = BoardVersion { revision: u64::MAX, id: 0 };

pub struct StoredBoard {
    context: Context,
    /// The tab's, which names its folder.
    pub number: u32,
    /// Nothing is written over the stored board until this is done.
    restoring: Option<Job<Restored>>,
    board_file: Arc<Mutex<BoardFile>>,
    board: Autosave<BoardVersion>,
    view: Autosave<LastView>,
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

impl StoredBoard {
    /// For a new tab, which has nothing to restore.
    pub fn blank(number: u32, context: &Context) -> Self {
        let Context { config, jobs, .. } = context;
        Self {
            context: context.clone(),
            number,
            restoring: None,
            board_file: Arc::new(Mutex::new(BoardFile::of_tab(config, number))),
            board: Autosave::new(BoardVersion::default(), jobs),
            view: Autosave::new(LastView::default(), jobs),
            replaced: Vec::new(),
        }
    }

    /// Begins to read the stored board.
    pub fn open(number: u32, context: &Context) -> Self {
        let mut stored = Self::blank(number, context);
        let file = stored.board_file.clone();
        let config = context.config.clone();
        stored.restoring = Some(context.jobs.spawn(move |_| {
            store::remove_stale_files(&config, number);
            let board = lock(&file).load();
            Ok(Restored { board, view: LastView::load(&config, number) })
        }));
        stored
    }

    /// Puts the stored board in place once it has been read.
    pub fn poll_restore(&mut self, board: &mut Board) {
        match finished(&mut self.restoring) {
            Some(Restored { board: Ok(Some(last)), view }) => self.resume(board, last, view),
            Some(Restored { board: Err(problem), .. }) => board.notices.post(problem.into()),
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
            board.notices.tell(message!(
                "Your last board is back. What you drew meanwhile is in File > Recent Boards."
            ));
        }
        board.playback.stop();
        board.history.resume(last.into());
        *board.brought_mut() =
            view.as_ref().and_then(|view| view.brought).unwrap_or_default().mended();
        let held = view.as_ref().and_then(|view| view.held).filter(|it| it.is_valid());
        if let Some(file) = view.and_then(|view| view.file) {
            board.set_file(file);
        }
        board.editor.let_go();
        board.after_jump();
        match camera {
            Some(camera) => board.view.look_from(camera.mended()),
            None if board.world().topology().is_finite() => board.view.fit_world(),
            None => board.fit(),
        }
        if let Some(framing) = held {
            board.view.hold(framing);
        }
        let revision = if has_begun { 0 } else { board.history.revision() };
        self.board.saved = BoardVersion { revision, id };
        self.view.saved = self.last_view(board);
    }

    pub fn is_restoring(&self) -> bool {
        self.restoring.is_some()
    }

    fn last_view(&self, board: &Board) -> LastView {
        let stored = &self.board.saved;
        // These must be those of the stored board, which may lag behind the one on show.
        let id = if *stored == version_of(board) { board.history.id() } else { stored.id };
        let brought = board.brought_by_id.get(&id).copied().filter(|it| *it != Default::default());
        // TOML holds only Unicode.
        let file = board.files.get(&id).filter(|file| file.path.to_str().is_some()).cloned();
        LastView {
            board_id: stored.id,
            camera: board.view.camera(),
            file,
            brought,
            held: board.view.held(),
        }
    }

    /// Writes whatever has changed, without the usual rests if the user is leaving.
    ///
    /// Says whether drawings have been added to Recent Boards.
    pub fn poll(&mut self, board: &mut Board, quitting: Quitting) -> bool {
        self.replaced.extend(board.history.take_set_aside());
        let is_running = board.playback.is_running();
        let rest = if is_running { REST } else { REST_WHILE_EDITING };
        let has_added = self.poll_writes(rest, quitting);
        if !self.is_restoring() {
            self.save_board(board);
            self.save_view(board);
        }
        has_added
    }

    /// Takes in a write that has ended, and says whether it added drawings to Recent Boards.
    fn poll_writes(&mut self, rest: Duration, quitting: Quitting) -> bool {
        self.view.poll(REST, quitting);
        if !self.board.poll(rest, quitting) {
            return false;
        }
        let added = lock(&self.board_file).take_added();
        self.replaced.drain(..added.boards);
        if added.left_one_out {
            self.context.notices.post(Notice::failure(message!(
                "The board that was replaced is too large for Recent Boards. Only Undo can bring it back."
            )));
        }
        added.boards > 0
    }

    /// The tab has been closed. From now on it takes `poll_closed` in place of `poll`.
    pub fn close(&mut self, board: &mut Board) {
        board.history.set_aside(board.history.summary().drawings());
        self.replaced.extend(board.history.take_set_aside());
    }

    /// Sends the drawings to Recent Boards, and then removes the files. It answers as `poll` does.
    pub fn poll_closed(&mut self, quitting: Quitting) -> bool {
        // A closed tab waits for no rest either.
        let quitting = if quitting.is_underway() { quitting } else { Quitting::Leaving };
        let has_added = self.poll_writes(Duration::ZERO, quitting);
        if self.board.is_due(&CLOSED) && self.view.writing_for().is_none() {
            let replaced = self.replaced.clone();
            let file = self.board_file.clone();
            self.board.write(CLOSED, move || lock(&file).remove(&replaced));
        }
        has_added
    }

    pub fn is_gone(&self) -> bool {
        self.board.saved == CLOSED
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
            let config = self.context.config.clone();
            let number = self.number;
            self.view.write(view.clone(), move || view.save(&config, number));
        }
    }

    /// Whether everything has been written, or has been tried and has failed.
    pub fn is_settled(&self, board: &Board) -> bool {
        !self.is_restoring()
            && self.board.is_settled(&version_of(board))
            && self.view.is_settled(&self.last_view(board))
    }

    /// What would be lost if the board could never be stored: its cells first, and then drawings.
    pub fn at_risk(&self, board: &Board) -> Vec<Document> {
        let mut documents = board.history.summary().drawings().documents;
        documents.retain(|drawing| !drawing.world.is_copy_of(board.world()));
        if !board.world().pattern().is_empty() {
            documents.insert(0, board.document().clone());
        }
        documents.extend(self.unkept_drawings());
        documents
    }

    pub fn unkept_drawings(&self) -> Vec<Document> {
        let is_current = |&(index, drawings): &(usize, &Drawings)| {
            let supersedes =
                |later: &Drawings| later.is_provisional && later.board_id == drawings.board_id;
            !drawings.is_provisional || !self.replaced[index + 1..].iter().any(supersedes)
        };
        let current = self.replaced.iter().enumerate().filter(is_current);
        current.flat_map(|(_, drawings)| drawings.documents.clone()).collect()
    }

    /// Why the board is not being kept, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        let cause = self.board.failure()?;
        Some(message!("Your work is not being saved: {0}", cause))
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
