//! The folder `lessons/`: the user's own lessons, with copies of those they have opened in
//! `opened/`, and those they have taken off the shelf in `removed/`.

use super::file_name::{free_path, move_into};
use super::{LESSON_EXTENSION, Lesson, Lock};
use crate::prelude::*;
use std::fs;
use std::time::SystemTime;

const OPENED: &str = "opened";
const REMOVED: &str = "removed";

/// Tells whether a file is still as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp(SystemTime, u64);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let facts = fs::metadata(path).ok().filter(|facts| facts.is_file())?;
        Some(Self(facts.modified().ok()?, facts.len()))
    }
}

/// A lesson's file on the shelf.
#[derive(Debug)]
pub struct ShelvedLesson {
    pub path: PathBuf,
    /// If not, it is a copy of a file that the user opened.
    pub is_own: bool,
    /// Or why it cannot be opened.
    pub lesson: Result<Lesson, FileError>,
    stamp: Stamp,
}

#[derive(Clone)]
pub struct LessonFolder {
    config: PathBuf,
}

impl LessonFolder {
    pub(crate) fn in_config(config: &Path) -> Self {
        Self { config: config.to_owned() }
    }

    pub fn path(&self) -> PathBuf {
        self.config.join("lessons")
    }

    pub(super) fn opened(&self) -> PathBuf {
        self.path().join(OPENED)
    }

    /// The latest first. Those in `known` are not read again unless they have changed.
    pub(crate) fn list(&self, known: &[Arc<ShelvedLesson>]) -> Vec<Arc<ShelvedLesson>> {
        let mut all = Vec::new();
        for (folder, is_own) in [(self.path(), true), (self.opened(), false)] {
            for path in folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()) {
                let is_lesson = path.extension() == Some(LESSON_EXTENSION.as_ref());
                let Some(stamp) = Stamp::of(&path).filter(|_| is_lesson) else { continue };
                let same = known.iter().find(|it| (&it.path, it.stamp) == (&path, stamp));
                all.push(same.cloned().unwrap_or_else(|| {
                    Arc::new(ShelvedLesson { lesson: Lesson::open(&path), path, is_own, stamp })
                }));
            }
        }
        all.sort_by(|one, other| (other.stamp, &one.path).cmp(&(one.stamp, &other.path)));
        all
    }

    /// Keeps a copy of a lesson that was opened, unless it is on the shelf already.
    pub(crate) fn keep_copy(
        &self,
        lesson: &Lesson,
        known: &[Arc<ShelvedLesson>],
    ) -> Result<(), FileError> {
        let _lock = Lock::Lessons.wait_for(&self.config);
        let is_shelved = self.list(known).iter().any(|it| it.lesson.as_ref() == Ok(lesson));
        if is_shelved || Lesson::built_in().contains(lesson) {
            return Ok(());
        }
        let folder = self.opened();
        let path = free_path(&folder, &lesson.file_stem(), LESSON_EXTENSION);
        lesson.save(&path.map_err(FileError::at(&folder))?)
    }

    /// Moves a file out of sight, and gives where it is now.
    pub(crate) fn remove(&self, path: &Path) -> Result<PathBuf, FileError> {
        self.move_file(path, &self.path().join(REMOVED))
    }

    pub(crate) fn restore(&self, removed: &Path, is_own: bool) -> Result<PathBuf, FileError> {
        self.move_file(removed, &if is_own { self.path() } else { self.opened() })
    }

    fn move_file(&self, path: &Path, folder: &Path) -> Result<PathBuf, FileError> {
        let _lock = Lock::Lessons.wait_for(&self.config);
        move_into(folder, path).map_err(FileError::at(path))
    }
}

/// The file that holds the lesson which is being edited.
pub struct DraftFile {
    folder: LessonFolder,
    /// As it was last read or written, with the lesson's `file_stem` then.
    written: Option<(PathBuf, Stamp, String)>,
}

impl DraftFile {
    /// For a lesson that has no file yet, or else for one of the user's own on the shelf.
    pub(crate) fn new(config: &Path, shelved: Option<&ShelvedLesson>) -> Self {
        let written = shelved
            .and_then(|it| Some((it.path.clone(), it.stamp, it.lesson.as_ref().ok()?.file_stem())));
        Self { folder: LessonFolder::in_config(config), written }
    }

    /// Writes a lesson under its present title.
    ///
    /// A file that something else has changed, such as another copy of the program, is left as it is.
    pub(crate) fn replace(&mut self, lesson: &Lesson) -> Result<(), FileError> {
        let _lock = Lock::Lessons.wait_for(&self.folder.config);
        let (folder, stem) = (self.folder.path(), lesson.file_stem());
        let old = self.written.clone().filter(|(path, stamp, _)| Stamp::of(path) == Some(*stamp));
        let path = match &old {
            Some((path, _, old_stem)) if stem == *old_stem => path.clone(),
            _ => free_path(&folder, &stem, LESSON_EXTENSION).map_err(FileError::at(&folder))?,
        };
        lesson.with_words_fitted().save(&path)?;
        if let Some((old, ..)) = old.filter(|(old, ..)| *old != path) {
            // One file too many does no harm.
            _ = fs::remove_file(old);
        }
        self.written = Stamp::of(&path).map(|stamp| (path, stamp, stem));
        Ok(())
    }
}
