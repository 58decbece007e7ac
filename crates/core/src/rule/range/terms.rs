//! A rule as its spelling states it, whatever the notation.

use super::{Neighbourhood, Spans};
use crate::{Message, message};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    /// The weight with which a cell counts itself.
    pub own_weight: i32,
    /// What each state is worth. Without these, state 1 is worth 1 and the others nothing.
    pub state_weights: Option<Vec<u8>>,
    pub birth: Spans,
    pub survival: Spans,
}

/// The weights of the cells that are counted, added up by sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Totals {
    pub positive: i64,
    pub negative: i64,
    /// Whether any cell is worth other than 1.
    pub is_weighted: bool,
}

impl Terms {
    pub fn worth(&self, state: u8) -> i64 {
        match &self.state_weights {
            Some(weights) => weights[usize::from(state)].into(),
            None => (state == 1).into(),
        }
    }

    /// The totals when every cell is in the state that is worth most.
    pub fn totals(&self) -> Totals {
        let most_worth = self.state_weights.iter().flatten().max().map_or(1, |&most| most.into());
        let mut totals = Totals { is_weighted: self.state_weights.is_some(), ..Totals::default() };
        for weight in self.neighbourhood.others().map(|(_, weight)| weight).chain([self.own_weight])
        {
            totals.positive += i64::from(weight.max(0)) * most_worth;
            totals.negative += i64::from(weight.min(0)) * most_worth;
            totals.is_weighted |= !matches!(weight, 0 | 1);
        }
        totals
    }

    /// Refuses conditions that have no meaning. The message names the rule as `shown`.
    pub fn check(&self, totals: Totals, shown: &str) -> Result<(), Message> {
        let highest = self.birth.highest().max(self.survival.highest()).unwrap_or(0);
        if highest > totals.positive {
            return Err(message!(
                "the rule \"{0}\" counts up to {1}, but its neighbourhood adds up to only {2}",
                shown,
                highest as u64,
                totals.positive as u64
            ));
        }
        if self.states > 2 && self.birth.contains(0) {
            return Err(message!(
                "the rule \"{0}\" has B0, which a rule with more than two states cannot have",
                shown
            ));
        }
        Ok(())
    }
}
