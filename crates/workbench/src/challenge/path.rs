//! The built-in challenges: one lesson in chapters, from the first rule to a gun.

use crate::store::{Lesson, Progress, RecordKey};
use std::ops::Range;
use std::sync::LazyLock;

const CHAPTERS: [&str; 6] = [
    include_str!("../../../../assets/challenges/1-rules.lesson"),
    include_str!("../../../../assets/challenges/2-staying-put.lesson"),
    include_str!("../../../../assets/challenges/3-long-lives.lesson"),
    include_str!("../../../../assets/challenges/4-on-the-move.lesson"),
    include_str!("../../../../assets/challenges/5-four-games.lesson"),
    include_str!("../../../../assets/challenges/6-machines.lesson"),
];
/// Progress is stored under this title and each page's heading, so neither may change.
const TITLE: &str = "Challenges";

/// All of them in order.
pub struct ChallengePath {
    pub lesson: Lesson,
    pub chapters: Vec<Chapter>,
}

/// A few challenges on one subject.
pub struct Chapter {
    pub title: String,
    pub pages: Range<usize>,
}

impl ChallengePath {
    pub fn get() -> &'static Self {
        static PATH: LazyLock<ChallengePath> = LazyLock::new(|| {
            let (mut all, mut chapters) = (Vec::new(), Vec::new());
            for text in CHAPTERS {
                let Lesson { title, pages } =
                    Lesson::read(text.as_bytes()).expect("every challenge is tested");
                chapters.push(Chapter { title, pages: all.len()..all.len() + pages.len() });
                all.extend(pages);
            }
            ChallengePath { lesson: Lesson { title: TITLE.into(), pages: all }, chapters }
        });
        &PATH
    }

    pub fn chapter_of(&self, page: usize) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.pages.contains(&page))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = RecordKey> {
        (0..self.lesson.pages.len()).filter_map(|page| RecordKey::of(&self.lesson, page))
    }

    /// For each challenge, whether it has been solved.
    pub fn solved(&self, progress: &Progress) -> Vec<bool> {
        self.keys().map(|key| progress.is_solved(&key)).collect()
    }
}
