//! Showing the board to a class, and turning the pages of a lesson.
//!
//! A page takes the board's place as any opened pattern does, so what it replaces is kept.

use crate::board::{Board, Tool};
use crate::history::{Origin, StepId};
use crate::store::{Lesson, Settings};
use crate::{Activity, Notice, Task};
use lifeforms_core::job::{Job, Jobs};
use lifeforms_core::message::{FileError, Worded};
use lifeforms_render::Framing;
use std::path::PathBuf;

pub struct Presenter {
    jobs: Jobs,
    opening: Option<(PathBuf, Job<Result<Lesson, FileError>>)>,
    is_presenting: bool,
    lesson: Option<OpenLesson>,
    /// The id of the board whose forecast has been asked for.
    revealed: Option<u32>,
}

struct OpenLesson {
    lesson: Lesson,
    page: usize,
    /// The id that the page has as a board.
    board_id: u32,
    before: Before,
}

/// The way back to the board that a lesson replaced.
#[derive(Clone, Copy)]
struct Before {
    step: StepId,
    framing: Option<Framing>,
}

impl Presenter {
    pub(super) fn new(jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            opening: None,
            is_presenting: false,
            lesson: None,
            revealed: None,
        }
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    /// The lesson that is open, and its page from 0.
    pub fn lesson(&self) -> Option<(&Lesson, usize)> {
        self.lesson.as_ref().map(|open| (&open.lesson, open.page))
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        let copy = path.clone();
        self.opening = Some((path, self.jobs.spawn(move |_| Ok(Lesson::open(&copy)))));
    }

    pub(super) fn cancel_opening(&mut self) -> bool {
        self.opening.take().is_some()
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        self.opening.as_ref().map(|(_, job)| Activity::of(Task::Opening, job))
    }

    pub(super) fn poll(&mut self, board: &mut Board, settings: &mut Settings) {
        let Some((_, job)) = &mut self.opening else { return };
        let outcome = job.latest();
        let Some((path, _)) = self.opening.take_if(|(_, job)| job.is_over()) else { return };
        match outcome {
            Some(Ok(lesson)) => {
                settings.remember_file(&path);
                self.begin(lesson, board);
            }
            Some(Err(error)) => board.notices.post(Notice::CouldNotOpen(error.message())),
            None => {}
        }
    }

    /// Presents the board as it is. What is in sight grows with the window.
    pub fn present(&mut self, board: &mut Board) {
        self.is_presenting = true;
        // The tools are out of sight.
        board.editor.take_up(Tool::Draw);
        if let Some(framing) = board.view.framing() {
            board.view.hold(framing);
        }
    }

    /// Presents a lesson from its first page.
    pub fn begin(&mut self, lesson: Lesson, board: &mut Board) {
        if lesson.pages.is_empty() {
            return;
        }
        let earlier = self.lesson.take().map(|open| open.before);
        let framing = board.view.framing();
        let board_id = show_page(&lesson, 0, board);
        let before = earlier.unwrap_or(Before { step: board.history.latest_step(), framing });
        self.lesson = Some(OpenLesson { lesson, page: 0, board_id, before });
        self.present(board);
    }

    /// Turns so many pages on or back, but not past either end.
    pub fn turn(&mut self, pages: isize, board: &mut Board) {
        let Some(open) = &mut self.lesson else { return };
        let page = open.page.saturating_add_signed(pages).min(open.lesson.pages.len() - 1);
        if page != open.page {
            open.page = page;
            open.board_id = show_page(&open.lesson, page, board);
        }
    }

    /// Stops presenting, and leaves the board as it is.
    pub fn leave(&mut self) {
        self.is_presenting = false;
        self.lesson = None;
    }

    /// Stops presenting. The board from before a lesson comes back, unless the user is at work on this one.
    pub fn end(&mut self, board: &mut Board) {
        self.is_presenting = false;
        let Some(OpenLesson { board_id, before, .. }) = self.lesson.take() else { return };
        let history = &board.history;
        let is_untouched = history.id() == board_id && history.summary().drawings().is_empty();
        if is_untouched && history.can_undo_step(before.step) {
            board.revisit(|history| history.undo_step(before.step));
            board.view.show(before.framing, board.history.world());
        }
    }

    /// A forecast would spoil "what do you think will happen?", so a class always has to ask.
    pub fn hides_forecast(&self, board: &Board, settings: &Settings) -> bool {
        (self.is_presenting || settings.hide_forecast) && self.revealed != Some(board.history.id())
    }

    /// Shows the forecast until another pattern takes the board.
    pub fn reveal_forecast(&mut self, board: &Board) {
        self.revealed = Some(board.history.id());
    }

    pub fn toggle_hiding(&mut self, settings: &mut Settings) {
        settings.hide_forecast = !settings.hide_forecast;
        self.revealed = None;
    }
}

/// Gives the id that the page has as a board.
fn show_page(lesson: &Lesson, index: usize, board: &mut Board) -> u32 {
    let page = &lesson.pages[index];
    board.replace(page.document.clone(), Origin::Given);
    board.view.show(page.framing, board.history.world());
    board.history.id()
}
