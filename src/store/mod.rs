//! What is kept between runs, in the user's config directory.

mod collection;
mod favourites;
mod file_name;
mod last_board;
mod settings;
mod versioned;

pub use collection::{Entry, Scanner};
pub use favourites::{Favourite, Favourites};
pub use file_name::stem_for;
pub use last_board::{LastBoard, Stored};
pub use settings::{Mirror, Settings, Theme};
pub use versioned::{Problem, VersionedFile};

use std::path::PathBuf;

/// The folder that everything is kept in.
pub fn config_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "Lifeforms");
    folders.map_or_else(|| ".lifeforms".into(), |folders| folders.config_dir().to_owned())
}

#[cfg(test)]
mod tests;
