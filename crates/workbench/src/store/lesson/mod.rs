//! Lessons: boards in order, each with its game, view and caption, in one file to hand out.

mod file;

use super::file_name::{free_path, stem_for};
use lifeforms_core::message::{FileError, Message, message};
use lifeforms_format::Document;
use lifeforms_render::Framing;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub const LESSON_EXTENSION: &str = "lesson";
pub const MAX_PAGES: usize = 200;
/// In characters.
pub const LONGEST_CAPTION: usize = 400;
pub const LONGEST_TITLE: usize = 100;

const BUILT_IN: [&str; 3] = [
    include_str!("../../../../../assets/lessons/rules-of-life.lesson"),
    include_str!("../../../../../assets/lessons/four-games.lesson"),
    include_str!("../../../../../assets/lessons/gliders-to-guns.lesson"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// Its name is the page's heading, and its comments are the caption.
    pub document: Document,
    /// `None` fits the board to the window.
    pub framing: Option<Framing>,
}

impl Lesson {
    pub fn built_in() -> &'static [Self] {
        static LESSONS: LazyLock<[Lesson; 3]> = LazyLock::new(|| {
            BUILT_IN.map(|text| Lesson::read(text.as_bytes()).expect("every lesson is tested"))
        });
        &*LESSONS
    }

    /// A safe name for its file.
    pub fn file_name(&self) -> String {
        format!("{}.{LESSON_EXTENSION}", self.stem())
    }

    fn stem(&self) -> String {
        stem_for(if self.title.trim().is_empty() { "Lesson" } else { &self.title })
    }

    /// Where it can be kept if the user has not saved it.
    pub fn draft_path(&self, config: &Path) -> Result<PathBuf, FileError> {
        let folder = config.join("lessons");
        free_path(&folder, &self.stem(), LESSON_EXTENSION).map_err(FileError::at(&folder))
    }

    /// Refuses too many pages or none, and words that would not fit the screen.
    pub fn check_words(&self) -> Result<(), Message> {
        let is_over = |text: &str, longest| text.chars().nth(longest).is_some();
        check_page_count(self.pages.len())?;
        if is_over(&self.title, LONGEST_TITLE) {
            return Err(message!("a title can be at most {0} characters long", LONGEST_TITLE));
        }
        for (number, page) in (1..).zip(&self.pages) {
            if is_over(&page.document.name, LONGEST_TITLE) {
                let cause = message!("a heading can be at most {0} characters long", LONGEST_TITLE);
                return Err(on_page(number, cause));
            }
            if is_over(&page.document.comments, LONGEST_CAPTION) {
                let cause =
                    message!("a caption can be at most {0} characters long", LONGEST_CAPTION);
                return Err(on_page(number, cause));
            }
        }
        Ok(())
    }
}

fn check_page_count(count: usize) -> Result<(), Message> {
    if !(1..=MAX_PAGES).contains(&count) {
        return Err(message!("a lesson has from 1 to {0} pages, not {1}", MAX_PAGES, count));
    }
    Ok(())
}

fn on_page(number: usize, cause: Message) -> Message {
    message!("page {0}: {1}", number, cause)
}

#[cfg(test)]
mod tests;
