//! Showing the board to a class, and turning the pages of a lesson.
//!
//! A page takes the board's place as any opened pattern does, so what it replaces is kept.

use crate::activity::finished;
use crate::board::Tool;
use crate::history::StepId;
use crate::prelude::*;
use crate::store::Lesson;
use lifeforms_render::Framing;

#[derive(Default)]
pub struct Presenter {
    opening: Option<Job<(Result<Lesson, FileError>, PathBuf)>>,
    lesson: Option<OpenLesson>,
}

struct OpenLesson {
    lesson: Lesson,
    page: usize,
    /// The id that the page has as a board.
    board_id: u32,
    before: EarlierBoard,
}

/// The way back to the board that a lesson replaced.
#[derive(Clone, Copy)]
struct EarlierBoard {
    step: StepId,
    framing: Option<Framing>,
}

impl Presenter {
    /// The lesson that is open, and its page from 0.
    pub fn lesson(&self) -> Option<(&Lesson, usize)> {
        self.lesson.as_ref().map(|open| (&open.lesson, open.page))
    }

    pub(super) fn open(&mut self, path: PathBuf, jobs: &Jobs) {
        self.opening = Some(jobs.spawn(move |_| Ok((Lesson::open(&path), path))));
    }

    pub(super) fn cancel_opening(&mut self) -> bool {
        self.opening.take().is_some()
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        self.opening.as_ref().map(|job| Activity::of(Task::Opening, job))
    }

    /// The lesson that was being opened, once it has been read.
    pub(crate) fn poll(&mut self, notices: &Notices, settings: &mut Settings) -> Option<Lesson> {
        let (outcome, path) = finished(&mut self.opening)?;
        let lesson = outcome.map_err(|error| notices.post(Notice::could_not_open(error))).ok()?;
        settings.remember_file(&path);
        Some(lesson)
    }

    /// Puts the first page of a lesson on the board. It must have one.
    pub(crate) fn begin(&mut self, lesson: Lesson, board: &mut Board) {
        let earlier = self.lesson.take().map(|open| open.before);
        let framing = board.view.framing();
        let board_id = show_page(&lesson, 0, board);
        let before = earlier.unwrap_or(EarlierBoard { step: board.history.latest_step(), framing });
        self.lesson = Some(OpenLesson { lesson, page: 0, board_id, before });
    }

    /// Turns so many pages on or back, but not past either end.
    pub(crate) fn turn(&mut self, pages: isize, board: &mut Board) {
        let Some(open) = &mut self.lesson else { return };
        let page = open.page.saturating_add_signed(pages).min(open.lesson.pages.len() - 1);
        if page != open.page {
            open.page = page;
            open.board_id = show_page(&open.lesson, page, board);
        }
    }

    /// Closes any lesson, and leaves the board as it is.
    pub(crate) fn close(&mut self) {
        self.lesson = None;
    }

    /// Closes any lesson. The board from before it comes back, unless the user is at work on this one.
    pub(crate) fn end(&mut self, board: &mut Board) {
        let Some(OpenLesson { board_id, before, .. }) = self.lesson.take() else { return };
        let history = &board.history;
        let is_untouched = history.id() == board_id && history.summary().drawings().is_empty();
        if is_untouched && history.can_undo_step(before.step) {
            board.revisit(|history| history.undo_step(before.step));
            board.view.show(before.framing, board.history.world());
        }
    }
}

impl Board {
    /// The tools will be out of sight, and what is in sight will grow with the window.
    pub(crate) fn prepare_to_present(&mut self) {
        self.editor.take_up(Tool::Draw);
        if let Some(framing) = self.view.framing() {
            self.view.hold(framing);
        }
    }
}

/// Gives the id that the page has as a board.
fn show_page(lesson: &Lesson, index: usize, board: &mut Board) -> u32 {
    let page = &lesson.pages[index];
    board.replace(page.document.clone(), Origin::Given);
    board.view.show(page.framing, board.history.world());
    board.history.id()
}
