//! Showing the board to a class, and turning the pages of a lesson.
//!
//! A page takes the board's place as any opened pattern does, so what it replaces is kept. A page
//! with a challenge is played on a board of its own, and leaves the user's alone.

use crate::Screen;
use crate::activity::finished;
use crate::board::Tool;
use crate::challenge::{Attempt, ChallengePath};
use crate::history::StepId;
use crate::prelude::*;
use crate::store::{Lesson, RecordKey};
use lifeforms_render::Framing;

#[derive(Default)]
pub struct Presenter {
    opening: Option<Job<(Result<Lesson, FileError>, PathBuf)>>,
    lesson: Option<OpenLesson>,
    /// There is one exactly while the screen is [`Screen::Challenge`].
    pub(crate) attempt: Option<Attempt>,
    /// There is one while a page is on the user's board.
    before: Option<EarlierBoard>,
}

struct OpenLesson {
    lesson: Lesson,
    page: usize,
    /// Whether it is the built-in challenges.
    is_path: bool,
}

/// The way back to the board that a lesson replaced.
struct EarlierBoard {
    step: StepId,
    framing: Option<Framing>,
    /// The id that the page in its place has as a board.
    page_id: u32,
    /// The step that put that page there.
    page_step: StepId,
}

impl Presenter {
    /// The lesson that is open, and its page from 0.
    pub fn lesson(&self) -> Option<(&Lesson, usize)> {
        self.lesson.as_ref().map(|open| (&open.lesson, open.page))
    }

    /// Whether that lesson is the built-in challenges.
    pub fn is_on_path(&self) -> bool {
        self.lesson.as_ref().is_some_and(|open| open.is_path)
    }

    pub fn is_on_last_page(&self) -> bool {
        self.lesson().is_some_and(|(lesson, page)| page + 1 == lesson.pages.len())
    }

    /// The challenge that is being played.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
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

    /// Undo stops at the page on show. Behind that lie earlier pages, and the user's own drawing.
    pub(crate) fn allows_undo(&self, step: StepId) -> bool {
        self.before.as_ref().is_none_or(|earlier| step > earlier.page_step)
    }

    /// Closes any lesson, and leaves the board as it is.
    pub(crate) fn close(&mut self) {
        self.lesson = None;
        self.before = None;
    }

    /// Brings back the board from before the lesson, unless the user is at work on this one.
    fn give_back(&mut self, board: &mut Board) {
        let Some(EarlierBoard { step, framing, page_id, .. }) = self.before.take() else { return };
        let history = &board.history;
        let is_untouched = history.id() == page_id && history.summary().drawings().is_empty();
        if is_untouched && history.can_undo_step(step) {
            board.revisit(|history| history.undo_step(step));
            board.view.show(framing, board.history.world());
        }
    }
}

impl Workbench {
    pub(crate) fn present(&mut self, lesson: Lesson) {
        if !lesson.pages.is_empty() {
            self.show_page(OpenLesson { lesson, page: 0, is_path: false });
        }
    }

    pub(crate) fn play_challenge(&mut self, page: usize) {
        let lesson = ChallengePath::get().lesson.clone();
        self.show_page(OpenLesson { lesson, page, is_path: true });
    }

    /// Turns so many pages on or back, but not past either end.
    pub(crate) fn turn_page(&mut self, pages: isize) {
        let Some((lesson, now)) = self.presenter.lesson() else { return };
        let page = now.saturating_add_signed(pages).min(lesson.pages.len() - 1);
        if let Some(open) = self.presenter.lesson.take_if(|_| page != now) {
            self.show_page(OpenLesson { page, ..open });
        }
    }

    /// In a lesson the arrows turn pages, unless there is something on the board for them to move.
    pub(crate) fn arrows_turn_pages(&self) -> bool {
        let editor = &self.board.editor;
        self.presenter.lesson.is_some()
            && (editor.cursor.is_none() && editor.ghost.is_none() && editor.selection.is_none())
    }

    fn show_page(&mut self, open: OpenLesson) {
        self.end_challenge();
        let page = &open.lesson.pages[open.page];
        let challenge = page.challenge.as_ref().zip(RecordKey::of(&open.lesson, open.page));
        // Compare puts its boards away into the user's, so that must still be on show.
        self.switch_to(if challenge.is_some() { Screen::Challenge } else { Screen::Stage });
        let Self { board, presenter, .. } = self;
        // A challenge replaces an earlier page too, so that what was drawn on that is set aside.
        if challenge.is_none() || presenter.before.is_some() {
            let framing = board.view.framing();
            board.replace(page.document.clone(), Origin::Given);
            board.bring_all(page.brought());
            let (step, page_id) = (board.history.latest_step(), board.history.id());
            let first = EarlierBoard { step, framing, page_id, page_step: step };
            let earlier = presenter.before.get_or_insert(first);
            (earlier.page_id, earlier.page_step) = (page_id, step);
        }
        match challenge {
            Some((challenge, key)) => {
                presenter.give_back(board);
                self.tabs.cover(board, &self.settings);
                let attempt =
                    Attempt::begin((page, challenge), key, open.is_path, &self.progress, board);
                presenter.attempt = Some(attempt);
            }
            None => board.prepare_to_present(),
        }
        presenter.lesson = Some(open);
    }

    /// Puts the user's own board back on show, if a challenge's stands in for it.
    pub(crate) fn end_challenge(&mut self) {
        if let Some(mut attempt) = self.presenter.attempt.take() {
            attempt.poll(&mut self.board, &self.settings, &mut self.progress);
            self.tabs.uncover(&mut self.board);
            self.presenter.close();
        }
    }

    pub(crate) fn stop_presenting(&mut self) {
        self.end_challenge();
        self.presenter.give_back(&mut self.board);
        self.presenter.close();
        self.switch_to(self.before_stage);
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
