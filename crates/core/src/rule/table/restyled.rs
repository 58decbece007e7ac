//! A supplied rule, with the looks that a file with no table or tree gives it.

use super::file::RuleFile;
use super::looks::Looks;
use crate::rule::{
    Definition, Icon, Phase, RandomStart, StateColour, Stepping, random_start, supplied,
};
use crate::{Message, Point, Rule};

impl RuleFile {
    /// A rule with this file's looks. Only those that could have been a file take them.
    pub fn restyle(&self, rule: &Rule) -> Rule {
        if !supplied::is_supplied(rule) {
            return rule.clone();
        }
        let mut file = self.clone();
        file.rename(&rule.to_string());
        Rule::of_file(Restyled {
            rule: rule.clone(),
            looks: Looks::read(self, rule.states()),
            text: file.text(),
        })
    }
}

struct Restyled {
    rule: Rule,
    looks: Looks,
    text: String,
}

impl Definition for Restyled {
    fn spelling(&self) -> String {
        self.rule.to_string()
    }

    fn states(&self) -> u16 {
        self.rule.states()
    }

    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        self.rule.definition().neighbours(phase)
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        self.rule.definition().next_state(phase, state, neighbours)
    }

    fn describe(&self) -> Message {
        self.rule.definition().describe()
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        self.rule.definition().describe_fate(phase, state, neighbours)
    }

    fn stepping(&self) -> Stepping<'_> {
        self.rule.definition().stepping()
    }

    fn is_isotropic(&self) -> bool {
        self.rule.definition().is_isotropic()
    }

    fn random_start(&self) -> RandomStart {
        random_start(&self.rule)
    }

    fn state_name(&self, state: u8) -> Message {
        self.looks.name(state).unwrap_or_else(|| self.rule.definition().state_name(state))
    }

    fn state_colour(&self, state: u8) -> StateColour {
        self.looks.colour(state).unwrap_or_else(|| self.rule.definition().state_colour(state))
    }

    fn state_icon(&self, state: u8) -> Option<&Icon> {
        self.looks.icon(state).or_else(|| self.rule.definition().state_icon(state))
    }

    fn pen_states(&self) -> Vec<u8> {
        self.rule.definition().pen_states()
    }

    fn file_text(&self) -> Option<&str> {
        Some(&self.text)
    }
}
