//! A lesson on paper: an exercise for each page, and then an answer key on pages of its own.

mod exercise;
mod sheet;

use crate::prelude::*;
use crate::store::Lesson;
use exercise::Exercise;
use lifeforms_analysis::Budget;
use lifeforms_core::{Cancel, English, Language};
use lifeforms_render::pdf::FindFont;
use sheet::Sheet;

/// How many of the letters that no font has are named in the warning.
const MAX_NAMED_LETTERS: usize = 8;

/// A lesson to print, and what its words are set in.
#[derive(Clone)]
pub struct Worksheet {
    /// Each of its pages becomes an exercise.
    pub lesson: Lesson,
    /// That of the tasks and the labels.
    pub language: Arc<dyn Language + Send + Sync>,
    /// For letters that the built-in font lacks.
    pub find_font: FindFont,
}

impl std::fmt::Debug for Worksheet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Worksheet").field(&self.lesson).finish()
    }
}

impl Worksheet {
    /// One with only the built-in font.
    pub fn in_english(lesson: Lesson) -> Self {
        Self { lesson, language: Arc::new(English), find_font: |_| None }
    }

    /// Writes the PDF file, and gives any warnings.
    pub(crate) fn save(
        &self,
        path: &Path,
        budget: Budget,
        cancel: &Cancel,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<Message>, FileError> {
        let Lesson { title, pages } = &self.lesson;
        self.lesson.check_words().map_err(FileError::at(path))?;
        let go_on = || cancel.check().map_err(|error| FileError::new(path, error.to_string()));
        let mut sheet = Sheet::new(title, &*self.language, self.find_font);
        let mut exercises = Vec::new();
        for (number, page) in (1..).zip(pages) {
            let exercise = Exercise::of(page, budget, cancel);
            go_on()?;
            sheet.add(number, &exercise, &exercise.question);
            exercises.push(exercise);
            progress(number as f32 / pages.len() as f32);
        }
        sheet.begin_key();
        for (number, exercise) in (1..).zip(&exercises) {
            go_on()?;
            sheet.add(number, exercise, &exercise.answer);
        }
        let missing: String = sheet.missing_letters().take(MAX_NAMED_LETTERS).collect();
        let bytes = sheet.finish().map_err(FileError::at(path))?;
        go_on()?;
        crate::store::write_file(path, &bytes)?;
        let warning = message!("no font has letters such as {0}, so boxes stand for them", missing);
        Ok(Vec::from_iter((!missing.is_empty()).then_some(warning)))
    }
}
