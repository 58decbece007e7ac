//! Life and its kin: rules in which a cell's 3×3 square decides whether it is alive next.
//!
//! B/S, lettered and MAP spellings all come down to a table of 512 bits. With more than two states
//! the rule is one of Generations: a cell that fails to survive fades through the states from 2 up.

mod arrangements;
mod logic;
mod parse;
mod print;
mod table;
mod ticks;
mod words;

pub use logic::BitLogic;
pub use table::{Counts, Neighbourhood, Table};
pub use ticks::Ticks;

use super::{Definition, Family, Phase, Rule, StateColour, Stepping, Tiling, fading};
use crate::{Message, Point, Rect};

pub struct LifeFamily;

impl Family for LifeFamily {
    fn parse(&self, text: &str, shown: &str) -> Option<Result<Rule, Message>> {
        match parse::parse(text) {
            Ok((table, states, neighbourhood)) => Some(Ok(rule(table, states, neighbourhood))),
            Err(cause) => cause.message(shown).map(Err),
        }
    }

    #[cfg(any(test, feature = "testing"))]
    fn samples(&self) -> Vec<String> {
        let lettered =
            "(1[ce])?(2-?[cekain]{1,3})?(3-?[cekainyqjr]{1,4})?(4-?[qjrtwz]{1,3})?5?(6[ak])?";
        vec![
            "B3/S23".into(),
            "B[0-8]{0,4}/S[0-8]{0,6}".into(),
            "B[0-4]{1,2}/S[0-4]{0,3}V|B[0-6]{1,3}/S[0-6]{0,4}H".into(),
            "B0?(2-?[omp]{1,2})(3-?[omp])?/S1?(2-?[omp])?(4-?[omp]{1,2})?6?H".into(),
            "B[0-3]{1,2}/S[0-3]{0,3}HT|[0-3]{0,3}/[1-3]/4HT|(3[omp])?/2[omp]/3H".into(),
            format!("B0?{lettered}/S{lettered}8?"),
            format!("([0-8]{{0,4}}/[1-8]{{1,3}}|{lettered}/{lettered})/([3-9]|17|18|256)"),
            "MAP[A-Za-z0-9+/]{86}".into(),
        ]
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
    Rule::new(LifeRule { table, counts, logic: BitLogic::new(table, states, neighbourhood) })
}

#[derive(PartialEq, Eq, Hash)]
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

impl LifeRule {
    fn offsets(&self) -> impl Iterator<Item = Point> {
        let mask = self.logic.neighbourhood.mask();
        Rect::centred(3, 3).points().filter(move |&offset| Table::weight(offset) & mask != 0)
    }

    /// The number of a cell's square.
    fn square(&self, state: u8, neighbours: &[u8]) -> usize {
        let living = self.offsets().zip(neighbours).filter(|&(_, &state)| state == 1);
        let centre = if state == 1 { Table::CENTRE } else { 0 };
        centre + living.map(|(offset, _)| Table::weight(offset)).sum::<usize>()
    }
}

impl Definition for LifeRule {
    fn states(&self) -> u16 {
        self.logic.states
    }

    fn range(&self) -> u32 {
        1
    }

    fn neighbours(&self, _: Phase) -> Vec<Point> {
        self.offsets().collect()
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let is_alive = self.logic.table(phase.time).get(self.square(state, neighbours));
        self.logic.next_state(state, is_alive)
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

    fn period(&self) -> u64 {
        if self.logic.alternates { 2 } else { 1 }
    }

    fn changes_by_generation(&self) -> bool {
        self.logic.table(0) != self.logic.table(1)
    }

    fn is_isotropic(&self) -> bool {
        arrangements::HENSEL.can_spell(self.table)
    }

    fn tiling(&self) -> Tiling {
        match self.logic.neighbourhood {
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Tiling::Square,
            Neighbourhood::Hexagonal | Neighbourhood::Tripod => Tiling::Hexagonal,
        }
    }

    fn state_name(&self, state: u8) -> Message {
        fading::state_name(state, self.states())
    }

    fn state_colour(&self, state: u8) -> StateColour {
        fading::state_colour(state, self.states())
    }
}

#[cfg(test)]
mod tests;
