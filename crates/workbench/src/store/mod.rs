//! What is kept between runs, in the user's config directory.
//!
//! Any number of copies of the program may share the directory. They take turns through `Lock`.

mod board_file;
mod board_format;
mod collection;
mod favourites;
mod file_name;
mod finds;
mod lesson;
mod lock;
mod open_file;
mod pattern_file;
mod recent;
mod rules;
mod settings;
mod tabs;
mod versioned;

pub use board_file::BoardFile;
pub use board_format::LastBoard;
pub use collection::{Entry, Preview, Scanner, Selection, Unopened};
pub use favourites::{Favourite, Favourites};
pub(crate) use file_name::free_path;
pub use file_name::{stem_for, title_of};
pub use finds::FindsFile;
pub use lesson::{
    DraftFile, LESSON_EXTENSION, Lesson, MAX_CAPTION_CHARS, MAX_PAGES, MAX_TITLE_CHARS, Page,
};
pub use open_file::OpenFile;
pub(crate) use pattern_file::PatternFile;
pub use recent::RecentBoards;
pub use rules::{install_rule, read_options};
pub use settings::{LONGEST_STEP, Mirror, Settings, Theme};
pub use tabs::{LastTabs, LastView};
pub use versioned::{Problem, VersionedFile};

use lock::Lock;
use std::path::Path;

/// Removes what killed copies of the program have left half written, a tab's files included.
pub fn remove_stale_files(config: &Path, tab: u32) {
    let _locks = [
        Lock::board(config),
        Lock::settings(config),
        Lock::favourites(config),
        Lock::lessons(config),
    ];
    let favourites = Favourites::in_config(config).folder;
    let recent = RecentBoards::in_config(config).folder;
    let lessons = DraftFile::folder(config);
    for folder in [config, &favourites, &recent, &lessons, &tabs::folder_of_tab(config, tab)] {
        lifeforms_format::atomic_file::remove_temporary_files(folder);
    }
    finds::remove_stale_files(config);
}

#[cfg(test)]
mod tests;
