//! The user's choices, as they are stored.

use crate::render::PaletteName;
use crate::{engine, history};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// How the pen and Random repeat what they make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    FourWay,
    EightWay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    /// How many generations Start runs, from 1 to 1000.
    pub generations: u32,
    pub keep_running: bool,
    pub generations_per_second: u64,
    /// The chance that Random makes a cell alive.
    pub density_percent: u8,
    pub mirror: Mirror,
    pub theme: Theme,
    pub palette: PaletteName,
    pub grid_lines: bool,
    pub colour_by_age: bool,
    pub explain: bool,
    pub follow: bool,
    pub engine_memory_mb: usize,
    pub history_memory_mb: usize,
    /// In logical pixels, once the user has resized it.
    pub window_size: Option<[u32; 2]>,
    /// Latest first.
    pub recent_files: Vec<PathBuf>,
    /// The user's own collections.
    pub folders: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            generations: 100,
            keep_running: false,
            generations_per_second: 15,
            density_percent: 30,
            mirror: Mirror::Off,
            theme: Theme::System,
            palette: PaletteName::default(),
            grid_lines: true,
            colour_by_age: false,
            explain: false,
            follow: false,
            engine_memory_mb: engine::DEFAULT_MEMORY_MB,
            history_memory_mb: history::DEFAULT_BUDGET_MB,
            window_size: None,
            recent_files: Vec::new(),
            folders: Vec::new(),
        }
    }
}

impl Settings {
    /// The nearest settings that are valid and can be stored.
    pub fn mended(mut self) -> Self {
        self.generations = self.generations.clamp(1, 1000);
        self.density_percent = self.density_percent.clamp(1, 100);
        self.engine_memory_mb = self.engine_memory_mb.max(1);
        // TOML holds only Unicode.
        self.recent_files.retain(|path| path.to_str().is_some());
        self.folders.retain(|path| path.to_str().is_some());
        self
    }
}
