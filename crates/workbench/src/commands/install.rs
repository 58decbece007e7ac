//! Opening or pasting a rule file, which installs it and makes it the board's game.

use super::world;
use crate::store::{install_rule, read_options};
use crate::{Board, Notice};
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::{Message, Rule, message};
use lifeforms_format::RulePlaces;
use std::path::Path;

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
    board.notices.post(if is_installed {
        Notice::InstalledRule { name, warnings }
    } else {
        Notice::Opened { name, warnings }
    });
}
