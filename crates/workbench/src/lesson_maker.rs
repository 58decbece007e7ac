//! The lesson that the user is putting together from their favourites.

use crate::commands::load::file_name;
use crate::store::{
    Favourite, LONGEST_CAPTION, LONGEST_TITLE, Lesson, MAX_PAGES, Page, Settings, read_options,
};
use crate::{Activity, Notice, Notices, Saves, Task};
use lifeforms_core::job::{Job, Jobs};
use lifeforms_core::message::{FileError, Worded};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct LessonMaker {
    jobs: Jobs,
    notices: Notices,
    config: PathBuf,
    draft: Lesson,
    /// The draft as it last was in a file. A save's job sets it, once it has succeeded.
    safe: Arc<Mutex<Lesson>>,
    /// Favourites that are being read. They become pages in the order they were chosen.
    arriving: VecDeque<Job<Result<Favourite, FileError>>>,
    /// Rises whenever pages come, go or move.
    arrangement: u64,
}

impl LessonMaker {
    pub(super) fn new(config: &Path, jobs: &Jobs, notices: &Notices) -> Self {
        Self {
            jobs: jobs.clone(),
            notices: notices.clone(),
            config: config.to_owned(),
            draft: Lesson::default(),
            safe: Arc::default(),
            arriving: VecDeque::new(),
            arrangement: 0,
        }
    }

    pub fn draft(&self) -> &Lesson {
        &self.draft
    }

    pub fn arrangement(&self) -> u64 {
        self.arrangement
    }

    /// Takes up another lesson, which may be an empty one.
    pub fn start_from(&mut self, lesson: Lesson, saves: &mut Saves, settings: &mut Settings) {
        if lesson == self.draft {
            return;
        }
        self.keep_unsaved(saves, settings);
        self.arriving.clear();
        lock(&self.safe).clone_from(&lesson);
        self.draft = lesson;
        self.arrangement += 1;
    }

    /// Adds a page at the end. The favourite's name is its heading, and its notes are its caption.
    pub fn add_favourite(&mut self, path: PathBuf) {
        let options = read_options(&self.config);
        self.arriving.push_back(self.jobs.spawn(move |_| Ok(Favourite::open(&path, &options))));
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        self.arriving.front().map(|job| Activity::of(Task::Opening, job))
    }

    pub(super) fn cancel_adding(&mut self) {
        self.arriving.clear();
    }

    pub(super) fn poll(&mut self) {
        while let Some(job) = self.arriving.front_mut() {
            let outcome = job.latest();
            if !job.is_over() {
                return;
            }
            self.arriving.pop_front();
            match outcome {
                Some(Ok(Favourite { reading, framing, .. })) => {
                    let mut document = reading.document;
                    document.name = cut_to(&document.name, LONGEST_TITLE);
                    let words: Vec<&str> = document.comments.split_whitespace().collect();
                    document.comments = cut_to(&words.join(" "), LONGEST_CAPTION);
                    self.draft.pages.push(Page { document, framing });
                    self.arrangement += 1;
                }
                Some(Err(error)) => self.notices.post(Notice::CouldNotOpen(error.message())),
                None => {}
            }
        }
    }

    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.draft.title);
    }

    pub fn set_words(&mut self, index: usize, heading: &str, caption: &str) {
        if let Some(page) = self.draft.pages.get_mut(index) {
            heading.clone_into(&mut page.document.name);
            caption.clone_into(&mut page.document.comments);
        }
    }

    /// Swaps a page with the one after it.
    pub fn move_down(&mut self, index: usize) {
        if index.saturating_add(1) < self.draft.pages.len() {
            self.draft.pages.swap(index, index + 1);
            self.arrangement += 1;
        }
    }

    pub fn remove(&mut self, index: usize) {
        if index < self.draft.pages.len() {
            self.draft.pages.remove(index);
            self.arrangement += 1;
        }
    }

    /// The draft stays, so that a failed save loses nothing and a saved lesson can be changed.
    pub fn save(&self, path: PathBuf, saves: &mut Saves, settings: &mut Settings) {
        let lesson = self.draft.clone();
        let safe = self.safe.clone();
        let name = file_name(&path);
        let saved = Notice::Saved { name: name.clone(), warnings: Vec::new() };
        settings.remember_file(&path);
        saves.change_kept_file(name, move || {
            lesson.save(&path)?;
            *lock(&safe) = lesson;
            Ok(Some(saved))
        });
    }

    /// Puts a draft that is in no file into the config folder, and among the recent files.
    pub(super) fn keep_unsaved(&mut self, saves: &mut Saves, settings: &mut Settings) {
        if self.draft.pages.is_empty() || self.draft == *lock(&self.safe) {
            return;
        }
        lock(&self.safe).clone_from(&self.draft);
        // Past a limit it could not be saved at all.
        let mut lesson = self.draft.clone();
        lesson.title = cut_to(&lesson.title, LONGEST_TITLE);
        lesson.pages.truncate(MAX_PAGES);
        for Page { document, .. } in &mut lesson.pages {
            document.name = cut_to(&document.name, LONGEST_TITLE);
            document.comments = cut_to(&document.comments, LONGEST_CAPTION);
        }
        let path = lesson.draft_path(&self.config);
        if let Ok(path) = &path {
            settings.remember_file(path);
        }
        saves.change_kept_file(lesson.file_name(), move || lesson.save(&path?).map(|()| None));
    }
}

fn lock(lesson: &Mutex<Lesson>) -> MutexGuard<'_, Lesson> {
    lesson.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cut_to(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}
