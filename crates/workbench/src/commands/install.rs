//! Opening or pasting a rule file, which installs it and makes it the board's game.

use super::{load, world};
use crate::prelude::*;
use crate::store::{move_into, read_options};
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::shortened;
use lifeforms_format::{RULES_FOLDER, RulePlaces, atomic_file, read_rule_file};
use std::fs;

pub struct Installed {
    name: String,
    /// A file that only gives looks may have no rule to go with them.
    rule: Option<Rule>,
    is_installed: bool,
    warnings: Vec<Message>,
}

/// Installs a file, unless it is faulty. `origin` is where it was read from.
pub fn install(
    mut file: RuleFile,
    origin: Option<&Path>,
    config: &Path,
) -> Result<Installed, Message> {
    let places = read_options(config).rules;
    if let Some(path) = origin {
        places.clone().beside(path).lend_shared_looks(&mut file);
    }
    let rule = rule_of(&file, places)?;
    let mut warnings = Vec::from_iter(file.flaw_in_looks());
    let outcome = install_rule(config, &file);
    match &outcome {
        Ok(None) => {}
        Ok(Some(old)) => warnings.push(message!(
            "the earlier rule of that name was moved to {0}",
            old.display().to_string()
        )),
        Err(error) => warnings.push(message!("it could not be installed ({0})", error)),
    }
    Ok(Installed { name: file.name().to_owned(), rule, is_installed: outcome.is_ok(), warnings })
}

fn rule_of(file: &RuleFile, mut places: RulePlaces) -> Result<Option<Rule>, Message> {
    if file.name().ends_with("-shared") {
        return Ok(None);
    }
    if !file.has_behaviour() {
        places.add(file.clone(), None);
        return Ok(places.find(file.name()).ok());
    }
    let mut file = file.clone();
    places.lend_shared_looks(&mut file);
    file.rule().map(Some)
}

pub fn take_in(board: &mut Board, installed: Installed) {
    let Installed { name, rule, is_installed, mut warnings } = installed;
    let step = board.history.latest_step();
    if let Some(rule) = rule {
        world::set_rule(board, &rule);
    }
    // This notice takes the place of the one that says so.
    if board.history.latest_step() != step && board.history.present_as_edit().uncut.is_some() {
        warnings.push(message!(
            "some cells had states that it lacks, so the board as it was is in File > Recent Boards"
        ));
    }
    let installed = Notice::brief(message!("Installed the rule “{0}”.", shortened(&name)));
    let notice = if is_installed { installed } else { load::opened(&name) };
    board.notices.post(notice.with_warnings(warnings));
}

/// Installs a rule file. Another of that name is moved to `rules/replaced`, and its place is given.
fn install_rule(config: &Path, file: &RuleFile) -> Result<Option<PathBuf>, FileError> {
    let folder = config.join(RULES_FOLDER);
    let path = folder.join(format!("{}.rule", file.name()));
    let text = file.text();
    let installed = fs::read(&path).ok().and_then(|bytes| read_rule_file(&path, &bytes).ok());
    if installed.is_some_and(|installed| installed.text() == text) {
        return Ok(None);
    }
    let install = || {
        fs::create_dir_all(&folder)?;
        let keep_old = || move_into(&folder.join("replaced"), &path);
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
