//! The isotropic rules that agree with a rule on every square that a pattern meets.

use super::arrangements::Notation;
use super::{Condition, Neighbourhood, Table};
use crate::{Rule, Tiling};

/// The isotropic rules in which a pattern has the same cells at every generation.
///
/// They are those that have all that the least has, and nothing that the greatest lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleRange {
    /// The least.
    pub min: Rule,
    /// The greatest.
    pub max: Rule,
    /// The squares that the pattern meets, as it lies, whose middle cells are alive next.
    needed: Table,
    /// The others that it meets.
    forbidden: Table,
}

impl RuleRange {
    /// The range of a pattern in which these squares are stored, at even and at odd generations.
    ///
    /// `None` for another family's rule, or if no isotropic rule treats the squares as this one does.
    pub fn new(rule: &Rule, stored: [Table; 2]) -> Option<Self> {
        let table = rule.written_table()?;
        let met = squares_met(table, stored);
        let (needed, forbidden) = (met.within(table), met.without(table));
        let neighbourhood = match rule.definition().tiling() {
            Tiling::Hexagonal => Neighbourhood::Hexagonal,
            _ => Neighbourhood::Moore,
        };
        let notation = Notation::of(neighbourhood)?;
        let least = notation.in_every_orientation(needed);
        let greatest = Table::FULL.without(notation.in_every_orientation(forbidden));
        let spelt = |table| super::rule(table, rule.states(), neighbourhood);
        let is_isotropic = least.without(greatest).is_empty();
        is_isotropic.then(|| Self { min: spelt(least), max: spelt(greatest), needed, forbidden })
    }

    /// Whether the pattern does the same in a rule. `None` if that is of another family or has
    /// another number of states, since its squares then do not tell.
    pub fn admits(&self, rule: &Rule) -> Option<bool> {
        let table = rule.written_table().filter(|_| rule.states() == self.min.states())?;
        Some(self.faults_of(table).is_empty())
    }

    /// Whether the pattern would do something else with a condition off.
    pub fn needs(&self, condition: &Condition) -> bool {
        !condition.squares.within(self.needed).is_empty()
    }

    /// Whether the pattern would do something else with a condition on.
    pub fn forbids(&self, condition: &Condition) -> bool {
        !condition.squares.within(self.forbidden).is_empty()
    }

    /// Whether the way that a rule has a condition makes the pattern do something else.
    pub fn is_broken_by(&self, condition: &Condition, rule: &Rule) -> bool {
        let faults = rule.written_table().map(|table| self.faults_of(table));
        faults.is_some_and(|faults| !condition.squares.within(faults).is_empty())
    }

    fn faults_of(&self, table: Table) -> Table {
        self.needed.without(table).with(self.forbidden.within(table))
    }
}

/// The squares that the written table is asked about.
///
/// Under B0 what is stored is the difference from the background. The background's own squares count
/// even on a grid with no empty space, since they decide what the stored cells mean.
fn squares_met(table: Table, [even, odd]: [Table; 2]) -> Table {
    const ALL_ALIVE: usize = Table::SIZE - 1;
    let with_space = |stored: Table| stored.with(Table::from_fn(|square| square == 0));
    let inverted = |stored: Table| Table::from_fn(|square| stored.get(square ^ ALL_ALIVE));
    match (table.get(0), table.get(ALL_ALIVE)) {
        (false, _) => with_space(even.with(odd)),
        (true, true) => with_space(inverted(with_space(even.with(odd)))),
        (true, false) => with_space(even).with(inverted(with_space(odd))),
    }
}
