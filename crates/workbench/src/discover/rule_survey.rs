//! "What lives in this rule?" for a rule that is still being made.

use super::hunt::{Find, Hunt};
use crate::prelude::*;

/// A survey that starts afresh whenever its rule changes. It leaves Discover's gallery alone.
pub struct RuleSurvey {
    hunt: Hunt,
    rule: Option<Rule>,
}

impl RuleSurvey {
    pub(crate) fn new(settings: &Settings, context: &Context) -> Self {
        Self { hunt: Hunt::new(settings, context), rule: None }
    }

    /// `None` stops it.
    pub fn follow(&mut self, rule: Option<&Rule>) {
        if rule == self.rule.as_ref() {
            return;
        }
        self.rule = rule.cloned();
        match rule {
            Some(rule) => self.hunt.survey_in(rule),
            None => self.hunt.stop(),
        }
    }

    /// The ships, the oscillators and the still lifes, each with the commonest first.
    pub fn finds(&self) -> &[Find] {
        self.hunt.finds()
    }

    /// Changes whenever `finds` does.
    pub fn revision(&self) -> u64 {
        self.hunt.revision()
    }

    pub fn status(&self) -> Message {
        self.hunt.status()
    }

    pub(crate) fn poll(&mut self) {
        self.hunt.poll();
    }
}
