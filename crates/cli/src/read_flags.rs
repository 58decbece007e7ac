//! The flags that say how patterns are read, and where their rules are found.

use crate::Failure;
use crate::arguments::{RuleAndGrid, RuleArgument};
use lifeforms_format::config_folder;
use lifeforms_format::{ReadOptions, RulePlaces, Shade, split_rule_path};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ReadFlags {
    /// Also look for rule files in this folder. It may be given more than once
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
    /// Which pattern to take from a zip that holds several: its number, its name or its path
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    /// Which pixels of an image are alive
    #[arg(long, value_name = "light|dark", value_parser = shade)]
    alive: Option<Shade>,
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn shade(text: &str) -> Result<Shade, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "light" => Ok(Shade::Light),
        "dark" => Ok(Shade::Dark),
        _ => Err("expected light or dark"),
    }
}

impl ReadFlags {
    /// How to read `file`. If `--rule` gives a rule file, the pattern may name that one too.
    pub fn options(
        &self,
        file: &Path,
        rule: Option<&RuleArgument>,
    ) -> Result<ReadOptions, Failure> {
        let mut rules =
            RulePlaces::on_this_machine(&config_folder()).with_folders(&self.rules).beside(file);
        if let Some((path, _)) = rule.and_then(|rule| split_rule_path(&rule.0)) {
            rules.add_path(path)?;
        }
        // A rule that is not found here may yet be one that the pattern carries.
        let game = rule.and_then(|rule| rule.resolve(&rules).ok()).map(|found| found.rule);
        Ok(ReadOptions {
            rules,
            game,
            alive: self.alive,

            member: self.member.clone(),
            is_own_text: false,
        })
    }

    /// The rule that `--rule` means for a command with no pattern. It may lie in this folder.
    pub fn rule(&self, rule: &RuleArgument) -> Result<RuleAndGrid, Failure> {
        rule.resolve(&self.options(Path::new("-"), Some(rule))?.rules)
    }
}

impl RuleArgument {
    pub fn resolve(&self, places: &RulePlaces) -> Result<RuleAndGrid, Failure> {
        match places.rule_and_grid(&self.0) {
            Ok((rule, grid)) => Ok(RuleAndGrid { rule, grid }),
            Err(cause) if split_rule_path(&self.0).is_some() => Err(cause.into()),
            Err(cause) => Err(Failure::Usage(format!("invalid value for '--rule': {cause}"))),
        }
    }
}
