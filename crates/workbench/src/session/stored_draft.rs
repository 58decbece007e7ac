//! Keeps a lesson in the config folder for as long as it is in no file of the user's.

use super::REST_WHILE_EDITING;
use super::autosave::Autosave;
use crate::activity::lock;
use crate::prelude::*;
use crate::store::{DraftFile, Lesson};
use std::sync::Mutex;

pub struct StoredDraft {
    lesson: Arc<Lesson>,
    /// The lesson as it was opened or last saved. A save's job sets it, once it has succeeded.
    original: Arc<Mutex<Lesson>>,
    file: Arc<Mutex<DraftFile>>,
    /// `None` stands for no file.
    autosave: Autosave<Option<Arc<Lesson>>>,
    /// The path that has been put among the recent files.
    listed: Option<PathBuf>,
}

impl StoredDraft {
    pub fn new(lesson: Lesson, Context { config, jobs, .. }: &Context) -> Self {
        Self {
            original: Arc::new(Mutex::new(lesson.clone())),
            lesson: Arc::new(lesson),
            file: Arc::new(Mutex::new(DraftFile::in_config(config))),
            autosave: Autosave::new(None, jobs),
            listed: None,
        }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn lesson_mut(&mut self) -> &mut Lesson {
        Arc::make_mut(&mut self.lesson)
    }

    /// The work of saving the lesson to a file of the user's, after which it needs no draft.
    pub fn saver(&self) -> impl FnOnce(&Path) -> Result<(), FileError> + use<> {
        let (lesson, original, file) =
            (self.lesson.clone(), self.original.clone(), self.file.clone());
        move |path| {
            lock(&file).give_up_path(path);
            lesson.save(path)?;
            lock(&original).clone_from(&lesson);
            Ok(())
        }
    }

    /// What the draft's file should hold.
    fn version(&self) -> Option<Arc<Lesson>> {
        if *self.lesson == *lock(&self.original) {
            None
        } else if self.lesson.pages.is_empty() {
            // A file needs a page, so the last one that was removed stays in it.
            self.autosave.saved.clone()
        } else {
            Some(self.lesson.clone())
        }
    }

    /// Writes whatever has changed, without the usual rest if the user is leaving.
    pub fn poll(&mut self, settings: &mut Settings, quitting: Quitting) {
        if self.autosave.poll(REST_WHILE_EDITING, quitting) {
            let path = lock(&self.file).path.clone();
            if path != self.listed {
                settings
                    .recent_files
                    .retain(|file| Some(file) != self.listed.as_ref() || file.exists());
                path.iter().for_each(|path| settings.remember_file(path));
                self.listed = path;
            }
        }
        let version = self.version();
        if self.autosave.is_due(&version) {
            let file = self.file.clone();
            self.autosave
                .write(version.clone(), move || Ok(lock(&file).replace(version.as_deref())?));
        }
    }

    /// Whether the lesson has been written, or has been tried and has failed.
    pub fn is_settled(&self) -> bool {
        self.autosave.is_settled(&self.version())
    }

    /// Why the lesson is not being kept, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        Some(message!("Your lesson is not being saved: {0}", self.autosave.failure()?))
    }
}
