//! A lesson on paper: an exercise for each page, and then an answer key on pages of its own.

mod exercise;
mod sheet;

use crate::prelude::*;
use crate::store::Lesson;
use crate::wording;
use exercise::Exercise;
use lifeforms_analysis::Budget;
use lifeforms_core::Cancel;
use lifeforms_render::Lettering;
use sheet::Sheet;

/// A lesson to print, and what its words are set in.
#[derive(Clone, Debug)]
pub struct Worksheet {
    /// Each of its pages becomes an exercise.
    pub lesson: Lesson,
    /// A pupil's copy of a handout has none.
    pub has_key: bool,
    pub lettering: Lettering,
}

impl Worksheet {
    /// One with only the built-in font.
    pub fn in_english(lesson: Lesson) -> Self {
        Self { lesson, has_key: true, lettering: Lettering::default() }
    }

    /// Writes the PDF file, and gives any warnings.
    pub(crate) fn save(
        &self,
        path: &Path,
        budget: Budget,
        cancel: &Cancel,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<Message>, FileError> {
        let language = &*self.lettering.language;
        let (title, pages) = (wording::title(&self.lesson, language), &self.lesson.pages);
        self.lesson.check_words().map_err(FileError::at(path))?;
        let go_on = || cancel.check().map_err(|error| FileError::new(path, error.to_string()));
        let mut sheet = Sheet::new(&title, language, self.lettering.find_font);
        // The window could not show such letters either, so the warning says where they are.
        let mut lacking = sheet.lacks_letters().then(|| message!("the title"));
        let mut note_lack = |sheet: &Sheet, number: usize| {
            if sheet.lacks_letters() {
                lacking.get_or_insert(message!("page {0} of the lesson", number));
            }
        };
        let mut exercises = Vec::new();
        for (number, page) in (1..).zip(pages) {
            let exercise = Exercise::of(page, budget, cancel);
            go_on()?;
            sheet.add(number, &exercise, &exercise.question);
            note_lack(&sheet, number);
            exercises.push(exercise);
            progress(number as f32 / pages.len() as f32);
        }
        if self.has_key {
            sheet.begin_key();
            for (number, exercise) in (1..).zip(&exercises) {
                go_on()?;
                sheet.add(number, exercise, &exercise.answer);
                note_lack(&sheet, number);
            }
        }
        let bytes = sheet.finish().map_err(FileError::at(path))?;
        go_on()?;
        crate::store::write_file(path, &bytes)?;
        let warning =
            |place| message!("boxes stand for letters that no font has, first in {0}", place);
        Ok(Vec::from_iter(lacking.map(warning)))
    }
}
