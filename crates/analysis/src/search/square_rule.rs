//! The rules that the searches for ancestors and for ships can work in.

use lifeforms_core::rule::Phase;
use lifeforms_core::rule::life::Table;
use lifeforms_core::{Point, Rule};

/// Why a rule is not one table of 3×3 squares.
pub enum Unsuited {
    States,
    Range,
    B0,
    Rows,
}

/// What the rule makes of each square, however it is spelt.
pub fn square_table(rule: &Rule) -> Result<Table, Unsuited> {
    let definition = rule.definition();
    if rule.row_rule().is_some() {
        return Err(Unsuited::Rows);
    }
    if rule.states() != 2 {
        return Err(Unsuited::States);
    }
    if definition.range() > 1 || definition.depends_on_parity() {
        return Err(Unsuited::Range);
    }
    if definition.period() > 1 || rule.written_table().is_some_and(|table| table.get(0)) {
        return Err(Unsuited::B0);
    }
    let neighbours = definition.neighbours(Phase::default());
    let table = Table::from_fn(|square| {
        let state = |offset| u8::from(square & Table::weight(offset) != 0);
        let around: Vec<_> = neighbours.iter().copied().map(state).collect();
        definition.next_state(Phase::default(), state(Point::default()), &around) == 1
    });
    if table.get(0) { Err(Unsuited::B0) } else { Ok(table) }
}
