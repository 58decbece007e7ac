//! Life and its kin: rules in which a cell's 3×3 square decides whether it is alive next.
//!
//! B/S, lettered and MAP spellings all come down to a table of 512 bits. With more than two states
//! the rule is one of Generations: a cell that fails to survive fades through the states from 2 up.

mod arrangements;
mod conditions;
mod rule_range;
pub(super) mod spelling;
mod table;
mod words;

pub use conditions::{Condition, Setting};
pub use rule_range::RuleRange;
pub use table::{BitLogic, Counts, Neighbourhood, Table};

use super::{Behaviour, Definition, Phase, Rule, Stepping, wording};
use crate::{Message, Point};

pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    match spelling::parse(text, shown) {
        Ok((table, states, neighbourhood)) => Some(Ok(rule(table, states, neighbourhood))),
        Err(cause) => cause.map(Err),
    }
}

pub(super) fn conway() -> Rule {
    rule(Counts::LIFE.table(), 2, Neighbourhood::Moore)
}

/// `spelt_in` is the neighbourhood that the spelling names. A table that only counts neighbours
/// has its own, however it was spelt.
fn rule(table: Table, states: u16, spelt_in: Neighbourhood) -> Rule {
    let counts = Counts::of(table).or_else(|| Counts::within(table, spelt_in));
    let neighbourhood = counts.map_or(spelt_in, |counts| counts.neighbourhood);
    let rule = LifeRule { table, counts, logic: BitLogic::new(table, states, neighbourhood) };
    Rule::new(Definition {
        period: if rule.logic.alternates { 2 } else { 1 },
        changes_by_generation: rule.logic.table(0) != rule.logic.table(1),
        is_isotropic: arrangements::HENSEL.can_spell(table),
        tiling: neighbourhood.tiling(),
        colours: wording::colours(states),
        ..Definition::new(spelling::print(&rule), states, rule)
    })
}

struct LifeRule {
    /// The rule as written, before any treatment of B0.
    table: Table,
    /// The neighbour counts for birth and survival, if nothing else matters.
    counts: Option<Counts>,
    logic: BitLogic,
}

impl Rule {
    /// The table of a rule of this family, before any treatment of B0.
    pub fn written_table(&self) -> Option<Table> {
        Some(self.downcast::<LifeRule>()?.table)
    }
}

impl Behaviour for LifeRule {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        self.logic.neighbourhood.offsets().collect()
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let square = self.logic.neighbourhood.square(state == 1, neighbours, |other| other == 1);
        self.logic.next_state(state, self.logic.table(phase.time).get(square))
    }

    fn describe(&self) -> Message {
        words::describe(self)
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        words::describe_fate(self, phase, state, neighbours)
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Bits(&self.logic)
    }

    fn state_name(&self, state: u8) -> Message {
        wording::state_name(state, self.logic.states)
    }
}

/// For each number of living neighbours from 0 up, whether a cell is born and whether it survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticks {
    pub birth: Vec<bool>,
    pub survival: Vec<bool>,
}

impl Ticks {
    /// `None` unless the rule only counts neighbours.
    pub fn of(rule: &Rule) -> Option<Self> {
        let Counts { birth, survival, neighbourhood } = rule.downcast::<LifeRule>()?.counts?;
        let ticks = |mask: u16| (0..=neighbourhood.size()).map(|n| mask >> n & 1 == 1).collect();
        Some(Self { birth: ticks(birth), survival: ticks(survival) })
    }
}

#[cfg(test)]
mod tests;
