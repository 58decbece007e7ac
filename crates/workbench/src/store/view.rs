//! Where the user was looking. It has a file of its own, so that zooming does not rewrite the cells.

use super::tabs::folder_of_tab;
use super::versioned::{Migration, Versioned};
use super::{Lock, OpenFile, Problem, VersionedFile};
use lifeforms_render::Camera;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct LastView {
    /// The `id` in `board.toml` when this was written. Any other board ignores it.
    pub board_id: u32,
    /// Absent while the view is fitted to the world.
    pub camera: Option<Camera>,
    /// The file that Save writes to, if the board has one.
    pub file: Option<OpenFile>,
}

impl Versioned for LastView {
    const FILE_NAME: &str = "view.toml";
    const MIGRATIONS: &[Migration] = &[];
}

impl LastView {
    /// A view that cannot be read is not worth a word.
    pub fn load(config: &Path, tab: u32) -> Option<Self> {
        VersionedFile::in_config(&folder_of_tab(config, tab)).load().ok().flatten()
    }

    pub fn save(&self, config: &Path, tab: u32) -> Result<(), Problem> {
        let _lock = Lock::settings(config);
        VersionedFile::in_config(&folder_of_tab(config, tab)).save(self)
    }
}
