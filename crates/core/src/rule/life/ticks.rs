//! A rule as two rows of tick boxes, for editing it.

use super::{Counts, LifeRule, Neighbourhood};
use crate::Rule;

/// For each number of living neighbours from 0 up, whether a cell is born and whether it survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticks {
    pub birth: Vec<bool>,
    pub survival: Vec<bool>,
    neighbourhood: Neighbourhood,
    states: u16,
}

impl Ticks {
    /// `None` unless the rule only counts neighbours.
    pub fn of(rule: &Rule) -> Option<Self> {
        let Counts { birth, survival, neighbourhood } = rule.downcast::<LifeRule>()?.counts?;
        let ticks = |mask: u16| (0..=neighbourhood.size()).map(|n| mask >> n & 1 == 1).collect();
        let states = rule.states();
        Some(Self { birth: ticks(birth), survival: ticks(survival), neighbourhood, states })
    }

    /// The rule that is ticked. One with B0 has two states, whatever it had before.
    pub fn rule(&self) -> Rule {
        let mask = |ticks: &[bool]| ticks.iter().rev().fold(0, |all, &on| all << 1 | u16::from(on));
        let counts = Counts {
            birth: mask(&self.birth),
            survival: mask(&self.survival),
            neighbourhood: self.neighbourhood,
        };
        let states = if counts.birth & 1 == 1 { 2 } else { self.states };
        super::rule(counts.table(), states, self.neighbourhood)
    }
}
