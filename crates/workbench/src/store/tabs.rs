//! Which boards were open, and how they were seen. Each has a number, which says where its files are.

use super::versioned::{Migration, Versioned};
use super::{LastBoard, Lock, OpenFile, Problem, VersionedFile, read_options};
use crate::Brought;
use crate::prelude::*;
use lifeforms_render::{Camera, Framing};
use serde::{Deserialize, Serialize};

const FOLDER: &str = "tabs";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct LastTabs {
    /// From left to right.
    pub order: Vec<u32>,
    pub shown: u32,
}

impl Versioned for LastTabs {
    const FILE_NAME: &str = "tabs.toml";
}

/// Where a tab's `board.toml` and `view.toml` are. Those of tab 0 are in the config folder itself.
pub fn folder_of_tab(config: &Path, number: u32) -> PathBuf {
    if number == 0 { config.to_owned() } else { config.join(FOLDER).join(number.to_string()) }
}

impl LastTabs {
    /// The stored tabs: at least one, and every board that is on disk, whatever the list says.
    pub(crate) fn load(config: &Path) -> Self {
        // Only the order is at stake, so a list that cannot be read gives no message.
        let listed = VersionedFile::<Self>::in_config(config).load().ok().flatten();
        let Self { order: listed, shown } = listed.unwrap_or_default();
        let mut order = Vec::new();
        for number in listed.into_iter().chain(numbers_on_disk(config)) {
            if !order.contains(&number) {
                order.push(number);
            }
        }
        if order.is_empty() {
            order.push(0);
        }
        Self { shown: if order.contains(&shown) { shown } else { order[0] }, order }
    }

    pub fn save(&self, config: &Path) -> Result<(), Problem> {
        let _lock = Lock::Settings.wait_for(config);
        VersionedFile::in_config(config).save(self)
    }
}

fn numbers_on_disk(config: &Path) -> Vec<u32> {
    let entries = config.join(FOLDER).read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut numbers: Vec<u32> = names.chain([0]).collect();
    numbers.retain(|&number| folder_of_tab(config, number).join(LastBoard::FILE_NAME).exists());
    numbers.sort_unstable();
    numbers
}

/// How a board was seen and run. It has its own file, so that zooming does not rewrite the cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct LastView {
    /// The `id` in `board.toml` when this was written. Any other board ignores it.
    pub board_id: u32,
    /// Absent while the view is fitted to the world.
    pub camera: Option<Camera>,
    /// The file that Save writes to, if the board has one.
    pub file: Option<OpenFile>,
    /// The pace and the view that came with the board, if any did.
    pub brought: Option<Brought>,
    /// What the view keeps showing whatever its size, unless the user has moved it.
    pub held: Option<Framing>,
}

impl Versioned for LastView {
    const FILE_NAME: &str = "view.toml";
    const MIGRATIONS: &[Migration] = &[mark_file_unchecked];
}

/// Version 1 took some files to be read whole that were not.
fn mark_file_unchecked(table: &mut toml::Table) {
    if let Some(contents) = table.get_mut("file").and_then(|file| file.get_mut("contents"))
        && contents.as_str() != Some("saved")
    {
        *contents = "unchecked".into();
    }
}

impl LastView {
    /// A view that cannot be read gives no message, since only the zoom is lost.
    pub(crate) fn load(config: &Path, tab: u32) -> Option<Self> {
        let mut view: Self =
            VersionedFile::in_config(&folder_of_tab(config, tab)).load().ok()??;
        if let Some(file) = &mut view.file {
            file.check_contents(&read_options(config));
        }
        Some(view)
    }

    pub fn save(&self, config: &Path, tab: u32) -> Result<(), Problem> {
        let _lock = Lock::Settings.wait_for(config);
        VersionedFile::in_config(&folder_of_tab(config, tab)).save(self)
    }
}
