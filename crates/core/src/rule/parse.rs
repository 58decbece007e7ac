//! Finds the family that a rule string belongs to.

use super::{FAMILIES, Rule, games, supplied};
use crate::{Message, Worded, message};
use std::str::FromStr;

/// How much of a faulty rule string is quoted.
const MAX_SHOWN: usize = 100;

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RuleError {
    message: Message,
    unsupported: Option<String>,
    /// Whether some family took the text for a faulty rule of its own.
    is_claimed: bool,
}

impl RuleError {
    /// How the rule was spelt, if it is of a kind that cannot be run, and not just misspelt.
    pub fn unsupported(&self) -> Option<&str> {
        self.unsupported.as_deref()
    }

    /// Whether the text could be the name of a rule file, and is not plainly a slip in a notation.
    pub fn may_name_file(&self) -> bool {
        self.unsupported().is_some_and(|name| !self.is_claimed || !name.contains(','))
    }

    /// For a name whose rule file was found, but cannot be used.
    pub fn faulty_file(message: Message) -> Self {
        Self { message, unsupported: None, is_claimed: true }
    }

    /// The same refusal, once no rule file has been found either.
    pub fn lacking_file(self, advice: Message) -> Self {
        let message = match self.unsupported() {
            _ if !self.may_name_file() => return self,
            Some(name) if !self.is_claimed => {
                message!(
                    "the rule \"{0}\" is not supported without its rule file; {1}",
                    name,
                    advice
                )
            }
            _ => message!("{0}; if it is the name of a rule file, {1}", self.message, advice),
        };
        Self { message, ..self }
    }
}

impl Worded for RuleError {
    fn message(&self) -> Message {
        self.message.clone()
    }
}

impl Rule {
    /// The rule that a notation spells. Unlike a game's name, no rule file can take its place.
    pub fn built_in(text: &str) -> Option<Self> {
        let text = text.trim();
        let rule = FAMILIES.iter().find_map(|family| family(text, "")?.ok())?;
        // `Rule45` is a name, and only `Rule 45` a notation.
        let is_name = rule.row_rule().is_some() && !text.contains([' ', ',']);
        (!is_name && !supplied::is_supplied(&rule)).then_some(rule)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim();
        let shown: String = text.chars().take(MAX_SHOWN).collect();
        let spelling = games::spelling_of(text).unwrap_or(text);
        if spelling.is_empty() {
            let empty = message!("the rule \"{0}\" is empty; write one like B3/S23", shown);
            return Err(RuleError { message: empty, unsupported: None, is_claimed: true });
        }
        // Notations overlap, so one family's complaint stands only if no other can read the text.
        let mut complaint = None;
        for family in FAMILIES {
            match family(spelling, &shown) {
                Some(Ok(rule)) => return Ok(rule),
                Some(Err(message)) => complaint = complaint.or(Some(message)),
                None => {}
            }
        }
        let is_claimed = complaint.is_some();
        let is_number = spelling.parse::<u8>().is_ok();
        let is_misspelt = is_claimed && (is_number || spelling.contains(['/', ',']));
        let message = complaint.unwrap_or_else(|| unsupported(&shown));
        Err(RuleError { message, unsupported: (!is_misspelt).then_some(shown), is_claimed })
    }
}

fn unsupported(shown: &str) -> Message {
    message!(
        "the rule \"{0}\" is not supported; it is no game's name, and in no notation like B3/S23",
        shown
    )
}
