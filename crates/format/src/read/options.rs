//! What reading depends on, besides the bytes.

use crate::RulePlaces;
use lifeforms_core::Rule;
use std::path::Path;

/// The default looks for rules only in the text itself and beside its file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub rules: RulePlaces,
    /// Whether a game's name always means that game, whatever it means to other programs.
    pub is_own_text: bool,
    /// The number, name or path that picks one of a zip's patterns.
    pub member: Option<String>,
    /// Which pixels of an image are alive, whatever its margin suggests.
    pub alive: Option<Shade>,
    /// The game that the cells are meant for. It gives marks and digits their states in a text
    /// that names no rule.
    pub game: Option<Rule>,
}

/// One of the two colours of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// The lighter one.
    Light,
    /// The darker one.
    Dark,
}

impl ReadOptions {
    /// For text that Lifeforms wrote, or that is part of one of its own files.
    pub fn for_own_text() -> Self {
        Self { is_own_text: true, ..Self::default() }
    }

    /// The same, for cells that go with a rule that is in use. See `RulePlaces::knowing`.
    pub fn knowing(self, rule: &Rule) -> Self {
        let game = self.game.or_else(|| Some(rule.clone()));
        Self { rules: self.rules.knowing(rule), game, ..self }
    }

    /// The same, but also looking for rules in the folder of a file.
    pub fn beside(&self, path: &Path) -> Self {
        Self { rules: self.rules.clone().beside(path), ..self.clone() }
    }
}
