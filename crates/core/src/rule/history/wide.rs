//! History over Larger than Life. A wall kills every living cell that would count it.

use super::{Kind, marks};
use crate::rule::{Behaviour, Definition, Phase, Rule, Stepping};
use crate::{Message, Point, Topology};

pub struct WideHistory {
    /// It has two states, is stepped by sums, and is the same in every generation.
    pub base: Rule,
}

impl WideHistory {
    pub fn rule(self) -> Rule {
        let base = self.base.clone();
        let spelling = format!("{base}{:?}", Kind::History);
        Rule::new(base.definition().extended(spelling, &marks::HISTORY_COLOURS, self))
    }

    /// Asks the base rule about the cells without their marks.
    fn ask_base<T>(
        &self,
        question: fn(&Definition, Phase, u8, &[u8]) -> T,
        (phase, state, neighbours): (Phase, u8, &[u8]),
    ) -> T {
        let living: Vec<u8> = neighbours.iter().map(|state| state % 2).collect();
        question(self.base.definition(), phase, state % 2, &living)
    }
}

impl Behaviour for WideHistory {
    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        self.base.definition().neighbours(phase)
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let by_base = self.ask_base(Definition::next_state, (phase, state, neighbours));
        marks::fate_given(by_base == 1, state, neighbours).0
    }

    fn describe(&self) -> Message {
        Kind::History.describe(&self.base)
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        let cell = (phase, state, neighbours);
        let by_base = self.ask_base(Definition::next_state, cell);
        let (next, reason) = marks::fate_given(by_base == 1, state, neighbours);
        let reason = reason.unwrap_or_else(|| self.ask_base(Definition::describe_fate, cell));
        marks::with_new_mark(reason, state, next)
    }

    fn stepping(&self) -> Stepping<'_> {
        match self.base.definition().stepping() {
            Stepping::Sums(sums) => Stepping::MarkedSums(sums),
            _ => Stepping::CellByCell,
        }
    }

    fn variant_for(&self, topology: Topology) -> Option<Rule> {
        Some(Self { base: self.base.definition().behaviour.variant_for(topology)? }.rule())
    }

    fn state_name(&self, state: u8) -> Message {
        marks::name_of_mark(state)
    }
}
