//! The lesson that the user is putting together from their favourites.

use crate::Saves;
use crate::prelude::*;
use crate::session::StoredDraft;
use crate::store::{
    DraftFile, Favourite, Lesson, MAX_CAPTION_CHARS, MAX_TITLE_CHARS, Page, read_options,
};
use std::collections::VecDeque;

pub struct LessonMaker {
    context: Context,
    draft: StoredDraft,
    /// Those that the user has left, until they are on disk.
    earlier_drafts: Vec<StoredDraft>,
    /// Pages that Undo can put back, with their places, latest last.
    removed: Vec<(usize, Page)>,
    /// Favourites that are being read. They become pages in the order they were chosen.
    arriving: VecDeque<Job<Result<Favourite, FileError>>>,
    /// Rises whenever pages come, go or move.
    arrangement: u64,
}

impl LessonMaker {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            draft: StoredDraft::new(Lesson::default(), context),
            earlier_drafts: Vec::new(),
            removed: Vec::new(),
            arriving: VecDeque::new(),
            arrangement: 0,
        }
    }

    pub fn draft(&self) -> &Lesson {
        self.draft.lesson()
    }

    /// Whether a file is among the drafts in the config folder.
    pub fn is_draft(&self, path: &Path) -> bool {
        path.starts_with(DraftFile::folder(&self.context.config))
    }

    pub fn arrangement(&self) -> u64 {
        self.arrangement
    }

    /// Takes up another lesson, which may be an empty one.
    pub(crate) fn start_from(&mut self, lesson: Lesson) {
        if lesson == *self.draft() {
            return;
        }
        let draft = StoredDraft::new(lesson, &self.context);
        self.earlier_drafts.push(std::mem::replace(&mut self.draft, draft));
        self.removed.clear();
        self.arriving.clear();
        self.arrangement += 1;
    }

    /// Adds a page at the end. The favourite's name is its heading, and its notes are its caption.
    pub(crate) fn add_favourite(&mut self, path: PathBuf) {
        let options = read_options(&self.context.config);
        let job = self.context.jobs.spawn(move |_| Ok(Favourite::open(&path, &options)));
        self.arriving.push_back(job);
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        self.arriving.front().map(|job| Activity::of(Task::Opening, job))
    }

    pub(super) fn cancel_adding(&mut self) {
        self.arriving.clear();
    }

    pub(super) fn poll(&mut self, settings: &mut Settings, quitting: Quitting) {
        self.take_in_favourites();
        for draft in self.earlier_drafts.iter_mut().chain([&mut self.draft]) {
            draft.poll(settings, quitting);
        }
        self.earlier_drafts.retain(|draft| !draft.is_settled() || draft.warning().is_some());
    }

    fn take_in_favourites(&mut self) {
        while let Some(job) = self.arriving.front_mut() {
            let outcome = job.latest();
            if !job.is_over() {
                return;
            }
            self.arriving.pop_front();
            match outcome {
                Some(Ok(Favourite { reading, framing, .. })) => {
                    let mut document = reading.document;
                    document.name = cut_to(&document.name, MAX_TITLE_CHARS);
                    let words: Vec<&str> = document.comments.split_whitespace().collect();
                    document.comments = cut_to(&words.join(" "), MAX_CAPTION_CHARS);
                    self.draft.lesson_mut().pages.push(Page { framing, ..Page::new(document) });
                    self.arrangement += 1;
                }
                Some(Err(error)) => self.context.notices.post(Notice::could_not_open(error)),
                None => {}
            }
        }
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.draft.lesson_mut().title);
    }

    pub(crate) fn set_words(&mut self, index: usize, heading: &str, caption: &str) {
        if let Some(page) = self.draft.lesson_mut().pages.get_mut(index) {
            heading.clone_into(&mut page.document.name);
            caption.clone_into(&mut page.document.comments);
        }
    }

    /// Swaps a page with the one after it.
    pub(crate) fn move_down(&mut self, index: usize) {
        if index.saturating_add(1) < self.draft().pages.len() {
            self.draft.lesson_mut().pages.swap(index, index + 1);
            self.arrangement += 1;
        }
    }

    pub(crate) fn remove(&mut self, index: usize) {
        if index < self.draft().pages.len() {
            self.removed.push((index, self.draft.lesson_mut().pages.remove(index)));
            self.arrangement += 1;
            self.context
                .notices
                .offer(Offer::RestorePage, message!("Removed page {0}.", index + 1));
        }
    }

    pub(crate) fn can_restore_page(&self) -> bool {
        !self.removed.is_empty()
    }

    /// Puts back the page that was removed last.
    pub(crate) fn restore_page(&mut self) {
        let Some((index, page)) = self.removed.pop() else { return };
        let pages = &mut self.draft.lesson_mut().pages;
        pages.insert(index.min(pages.len()), page);
        self.arrangement += 1;
        self.context.notices.clear_passing();
    }

    /// The draft stays, so that a failed save loses nothing and a saved lesson can be changed.
    pub(crate) fn save(&self, path: PathBuf, saves: &mut Saves, settings: &mut Settings) {
        settings.remember_file(&path);
        saves.save_lesson(path, self.draft.saver());
    }

    fn drafts(&self) -> impl Iterator<Item = &StoredDraft> {
        std::iter::once(&self.draft).chain(&self.earlier_drafts)
    }

    /// Whether every draft has been written, or has been tried and has failed.
    pub(super) fn is_settled(&self) -> bool {
        self.arriving.is_empty() && self.drafts().all(StoredDraft::is_settled)
    }

    /// Why a lesson is not being kept, for as long as that lasts.
    pub(super) fn warning(&self) -> Option<Message> {
        self.drafts().find_map(StoredDraft::warning)
    }

    /// The lessons that would be lost if their drafts could never be stored.
    pub(super) fn at_risk(&self) -> Vec<Lesson> {
        let failed = self.drafts().filter(|draft| draft.warning().is_some());
        let lessons = failed.map(|draft| draft.lesson().with_words_fitted());
        lessons.filter(|lesson| !lesson.pages.is_empty()).collect()
    }
}

fn cut_to(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}
