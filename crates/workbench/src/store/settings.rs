//! The user's choices, as they are stored.

use super::versioned::{Migration, Versioned};
use super::{BeforeGolly, Keymap, Lock, Merging, OwnKeys, Problem, VersionedFile};
use crate::history;
use crate::prelude::*;
use lifeforms_analysis::SoupSymmetry;
use lifeforms_core::engine;
use lifeforms_render::PaletteName;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::SystemTime;

const MAX_RECENT_FILES: usize = 10;
/// The longest run that the form takes.
pub const MAX_GENERATIONS: u32 = 1000;
/// The largest power of two that TOML holds.
pub const MAX_STEP: u64 = 1 << 62;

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

impl Worded for Mirror {
    fn message(&self) -> Message {
        match self {
            Self::Off => message!("Mirror Drawing is off."),
            Self::LeftRight => message!("Mirror Drawing: each stroke is drawn left and right."),
            Self::FourWay => message!("Mirror Drawing: each stroke is drawn four times."),
            Self::EightWay => message!("Mirror Drawing: each stroke is drawn eight times."),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    /// How many generations Start runs, from 1 to 1000.
    pub generations: u32,
    pub keep_running: bool,
    pub generations_per_second: u64,
    /// How many generations Step and Back go by. A run shows only multiples of it.
    pub step: u64,
    /// The chance that Random makes a cell alive.
    pub density_percent: u8,
    pub mirror: Mirror,
    pub theme: Theme,
    /// A code such as `es`. Without one, the window follows the system.
    pub language: Option<String>,
    pub palette: PaletteName,
    pub grid_lines: bool,
    pub colour_by_age: bool,
    pub explain: bool,
    pub follow: bool,
    /// Whether the forecast waits to be asked for.
    pub hide_forecast: bool,
    pub hunt_symmetry: SoupSymmetry,
    pub engine_memory_mb: usize,
    pub history_memory_mb: usize,
    /// In logical pixels, once the user has resized it.
    pub window_size: Option<[u32; 2]>,
    /// Latest first.
    pub recent_files: Vec<PathBuf>,
    /// Latest first.
    pub recent_scripts: Vec<PathBuf>,
    /// The user's own collections.
    pub folders: Vec<PathBuf>,
    /// When each recent file was last opened or saved, in seconds since 1970, if that is known.
    pub used_at: BTreeMap<PathBuf, u64>,
    pub keymap: Keymap,
    pub before_golly: Option<BeforeGolly>,
    #[serde(skip_serializing_if = "OwnKeys::is_empty")]
    pub keys: OwnKeys,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            generations: 100,
            keep_running: false,
            generations_per_second: 15,
            step: 1,
            density_percent: 30,
            mirror: Mirror::Off,
            theme: Theme::System,
            language: None,
            palette: PaletteName::default(),
            grid_lines: true,
            colour_by_age: false,
            explain: false,
            follow: false,
            hide_forecast: false,
            hunt_symmetry: SoupSymmetry::default(),
            engine_memory_mb: engine::DEFAULT_MEMORY_MB,
            history_memory_mb: history::DEFAULT_BUDGET_MB,
            window_size: None,
            recent_files: Vec::new(),
            recent_scripts: Vec::new(),
            folders: Vec::new(),
            used_at: BTreeMap::new(),
            keymap: Keymap::Standard,
            before_golly: None,
            keys: OwnKeys::default(),
        }
    }
}

impl Versioned for Settings {
    const FILE_NAME: &str = "settings.toml";
    const MIGRATIONS: &[Migration] = &[follow_rectangular_soups];
}

/// In version 1 the half turns were rectangles. The choice stays with the finds that it made.
fn follow_rectangular_soups(table: &mut toml::Table) {
    if let Some(toml::Value::String(code)) = table.get_mut("hunt-symmetry")
        && code.starts_with("C2_")
    {
        code.push_str("_rect");
    }
}

impl Settings {
    pub(crate) fn remember_script(&mut self, path: &Path) {
        self.recent_scripts.retain(|other| other != path);
        self.recent_scripts.insert(0, path.to_owned());
        self.recent_scripts.truncate(MAX_RECENT_FILES);
    }

    /// Puts a file at the head of the recent ones.
    pub(crate) fn remember_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.recent_files.retain(|other| *other != path);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.used_at.insert(path.clone(), now.as_secs());
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT_FILES);
    }

    fn merged(&self, before: &Self, stored: &Self) -> Self {
        let merged = |paths: fn(&Self) -> &[PathBuf]| {
            merged_paths(paths(self), paths(before), paths(stored))
        };
        let mut used_at = stored.used_at.clone();
        for (path, &time) in &self.used_at {
            used_at.entry(path.clone()).and_modify(|it| *it = time.max(*it)).or_insert(time);
        }
        macro_rules! with_latest {
            ($($field:ident)*) => {
                Self {
                    $($field: if self.$field == before.$field { stored } else { self }.$field.clone(),)*
                    recent_files: merged(|settings| &settings.recent_files),
                    recent_scripts: merged(|settings| &settings.recent_scripts),
                    folders: merged(|settings| &settings.folders),
                    used_at,
                    keys: self.keys.merged(&before.keys, &stored.keys),
                }
            };
        }
        with_latest! {
            generations keep_running generations_per_second step density_percent mirror theme
            palette grid_lines colour_by_age explain follow hide_forecast hunt_symmetry
            engine_memory_mb history_memory_mb window_size keymap before_golly language
        }
    }
}

impl Merging for Settings {
    fn not_saved(cause: &Message) -> Message {
        message!("Your settings are not being saved: {0}", cause)
    }

    fn save_changes(self, before: &Self, config: &Path) -> Result<(), Problem> {
        let _lock = Lock::Settings.wait_for(config);
        let file = VersionedFile::<Self>::in_config(config);
        let merged = match file.load_to_replace()? {
            Some(stored) => self.merged(before, &stored),
            None => self,
        };
        file.save(&merged.mended())
    }

    /// The nearest settings that are valid and can be stored.
    fn mended(mut self) -> Self {
        self.generations = self.generations.clamp(1, MAX_GENERATIONS);
        self.step = self.step.clamp(1, MAX_STEP);
        self.density_percent = self.density_percent.clamp(1, 100);
        self.engine_memory_mb = self.engine_memory_mb.max(1);
        // TOML holds only Unicode.
        self.recent_files.retain(|path| path.to_str().is_some());
        self.recent_files.truncate(MAX_RECENT_FILES);
        self.used_at.retain(|path, _| self.recent_files.contains(path));
        self.recent_scripts.retain(|path| path.to_str().is_some());
        self.recent_scripts.truncate(MAX_RECENT_FILES);
        self.folders.retain(|path| path.to_str().is_some());
        self
    }
}

/// A list with what either side added since `before`, and without what either removed.
fn merged_paths(ours: &[PathBuf], before: &[PathBuf], stored: &[PathBuf]) -> Vec<PathBuf> {
    if ours == before {
        return stored.to_vec();
    }
    let is_new = |path: &&PathBuf| !before.contains(path);
    let mut merged: Vec<_> =
        ours.iter().filter(|path| is_new(path) || stored.contains(path)).cloned().collect();
    // Theirs go after our new ones, so that a full list of recent files drops the oldest.
    let place = merged.iter().take_while(is_new).count();
    let theirs = stored.iter().filter(|path| is_new(path) && !ours.contains(path));
    merged.splice(place..place, theirs.cloned());
    merged
}
