//! Which boards were open. Each has a number, which says where its files are.

use super::versioned::{Migration, Versioned};
use super::{LastBoard, Lock, Problem, VersionedFile};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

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
    const MIGRATIONS: &[Migration] = &[];
}

/// Where a tab's `board.toml` and `view.toml` are. Those of tab 0 are in the config folder itself.
pub fn folder_of_tab(config: &Path, number: u32) -> PathBuf {
    if number == 0 { config.to_owned() } else { config.join(FOLDER).join(number.to_string()) }
}

impl LastTabs {
    /// The stored tabs: at least one, and every board that is on disk, whatever the list says.
    pub fn load(config: &Path) -> Self {
        // Only the order is at stake, so a list that cannot be read is not worth a word.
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
        let _lock = Lock::settings(config);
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
