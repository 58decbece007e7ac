//! The classics that other programs keep as rule files. A user's file of the same name comes first.
//!
//! Their states are numbered as in published patterns.

mod ant;
mod loops;
mod wireworld;

use super::{Family, Rule};
use crate::Message;

pub struct SuppliedFamily;

impl Family for SuppliedFamily {
    fn parse(&self, text: &str, _: &str) -> Option<Result<Rule, Message>> {
        named(text).map(Ok)
    }

    #[cfg(any(test, feature = "testing"))]
    fn samples(&self) -> Vec<String> {
        vec!["WireWorld|Langtons-Ant|Langtons-Loops".into()]
    }
}

/// Case, spaces and punctuation do not matter.
fn named(name: &str) -> Option<Rule> {
    match name.replace([' ', '-', '_', '\'', '’'], "").to_ascii_lowercase().as_str() {
        "wireworld" => Some(wireworld::rule()),
        "langtonsant" => Some(ant::rule()),
        "langtonsloops" | "langtonsloop" => Some(loops::rule()),
        _ => None,
    }
}

pub(super) fn is_supplied(rule: &Rule) -> bool {
    named(&rule.to_string()).as_ref() == Some(rule)
}

#[cfg(test)]
mod tests;
