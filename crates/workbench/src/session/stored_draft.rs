//! Keeps the lesson that is being edited on the shelf, from its first change on.

use super::REST_WHILE_EDITING;
use super::autosave::Autosave;
use crate::activity::lock;
use crate::prelude::*;
use crate::store::{DraftFile, Lesson, ShelvedLesson};
use std::sync::Mutex;

pub struct StoredDraft {
    lesson: Arc<Lesson>,
    /// A copy that nobody has changed is not worth a place on the shelf.
    original: Arc<Lesson>,
    /// The lesson as it was last saved to a file of the user's. That save's job sets it.
    handed_out: Arc<Mutex<Arc<Lesson>>>,
    file: Arc<Mutex<DraftFile>>,
    /// `None` stands for no file.
    autosave: Autosave<Option<Arc<Lesson>>>,
}

impl StoredDraft {
    /// `shelved` is the user's own file of this lesson, if it has one.
    pub fn new(lesson: Lesson, shelved: Option<&ShelvedLesson>, context: &Context) -> Self {
        let lesson = Arc::new(lesson);
        Self {
            original: lesson.clone(),
            handed_out: Arc::new(Mutex::new(lesson.clone())),
            file: Arc::new(Mutex::new(DraftFile::new(&context.config, shelved))),
            autosave: Autosave::new(shelved.map(|_| lesson.clone()), &context.jobs),
            lesson,
        }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn lesson_mut(&mut self) -> &mut Lesson {
        Arc::make_mut(&mut self.lesson)
    }

    /// The work of saving the lesson to a file of the user's.
    pub fn saver(&self) -> impl FnOnce(&Path) -> Result<(), FileError> + use<> {
        let (lesson, handed_out) = (self.lesson.clone(), self.handed_out.clone());
        move |path| {
            lesson.save(path)?;
            *lock(&handed_out) = lesson;
            Ok(())
        }
    }

    /// What the draft's file should hold.
    fn version(&self) -> Option<Arc<Lesson>> {
        let saved = &self.autosave.saved;
        // A file needs a page, so the last one that was removed stays in it.
        if self.lesson.pages.is_empty() || (saved.is_none() && self.lesson == self.original) {
            saved.clone()
        } else {
            Some(self.lesson.clone())
        }
    }

    /// Writes whatever has changed, and says whether a write has ended.
    ///
    /// It rests between writes only in the maker, since the shelf shows what is on disk.
    pub fn poll(&mut self, is_in_maker: bool, quitting: Quitting) -> bool {
        let has_written = self.autosave.poll(REST_WHILE_EDITING, quitting);
        if !is_in_maker {
            self.autosave.end_rest();
        }
        let version = self.version();
        if self.autosave.is_due(&version) {
            let file = self.file.clone();
            self.autosave.write(version.clone(), move || {
                Ok(version.iter().try_for_each(|lesson| lock(&file).replace(lesson))?)
            });
        }
        has_written
    }

    /// Whether the lesson has been written, or has been tried and has failed.
    pub fn is_settled(&self) -> bool {
        self.autosave.is_settled(&self.version())
    }

    /// Why the lesson is not being kept, for as long as that lasts and it is in no other file.
    pub fn warning(&self) -> Option<Message> {
        let cause = self.autosave.failure().filter(|_| self.lesson != *lock(&self.handed_out))?;
        Some(message!("Your lesson is not being saved: {0}", cause))
    }
}
