//! Lets copies of the program take turns at the stored files.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Held until it is dropped, or until the program ends in any way.
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// For every `board.toml`, and `recent/`.
    pub fn board(config: &Path) -> Self {
        Self::wait_for(config, "board")
    }

    /// For `settings.toml`, `tabs.toml` and every `view.toml`.
    pub fn settings(config: &Path) -> Self {
        Self::wait_for(config, "settings")
    }

    /// For `patterns/` and `deleted/`.
    pub fn favourites(config: &Path) -> Self {
        Self::wait_for(config, "favourites")
    }

    /// For `lessons/`.
    pub fn lessons(config: &Path) -> Self {
        Self::wait_for(config, "lessons")
    }

    /// For `finds/`.
    pub fn finds(config: &Path) -> Self {
        Self::wait_for(config, "finds")
    }

    fn wait_for(config: &Path, name: &str) -> Self {
        // A folder that is read-only, or that has no locks, must still be usable.
        Self { _file: locked_file(&config.join(".locks"), name).ok() }
    }
}

fn locked_file(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).write(true).truncate(false).open(folder.join(name))?;
    file.lock()?;
    Ok(file)
}
