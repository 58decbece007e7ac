//! The rule files that the user has installed, in `rules/` of the config folder.

use super::file_name;
use lifeforms_core::FileError;
use lifeforms_core::rule::table::RuleFile;
use lifeforms_format::atomic_file;
use lifeforms_format::{RULES_FOLDER, ReadOptions, RulePlaces, read_rule_file};
use std::fs;
use std::path::{Path, PathBuf};

/// How the window reads patterns: with every rule that this machine has.
pub fn read_options(config: &Path) -> ReadOptions {
    ReadOptions { rules: RulePlaces::on_this_machine(config), ..ReadOptions::default() }
}

/// Installs a rule file. Another of that name is moved to `rules/replaced`, and its place is given.
pub fn install_rule(config: &Path, file: &RuleFile) -> Result<Option<PathBuf>, FileError> {
    let folder = config.join(RULES_FOLDER);
    let path = folder.join(format!("{}.rule", file.name()));
    let text = file.text();
    let installed = fs::read(&path).ok().and_then(|bytes| read_rule_file(&path, &bytes).ok());
    if installed.is_some_and(|installed| installed.text() == text) {
        return Ok(None);
    }
    let install = || {
        fs::create_dir_all(&folder)?;
        let keep_old = || file_name::move_into(&folder.join("replaced"), &path);
        let replaced = path.exists().then(keep_old).transpose()?;
        let written = atomic_file::write(&path, |output| output.write_all(text.as_bytes()));
        if let (Err(_), Some(old)) = (&written, &replaced) {
            // If this fails too, the old file is still whole where it was moved to.
            _ = fs::rename(old, &path);
        }
        written.map(|()| replaced)
    };
    install().map_err(FileError::at(&path))
}
