//! Puts a rule, and a cell's fate under it, into plain words.

use super::definition::RangeRule;
use super::sums::Background;
use super::{Shape, Spans};
use crate::rule::{Phase, wording};
use crate::{Message, Tiling, message, signed, with_commas};
use std::ops::RangeInclusive;

/// How many spans of a list are named.
const MAX_NAMED: usize = 5;

pub fn describe(rule: &RangeRule) -> Message {
    let terms = &rule.terms;
    let births = match alternatives(&terms.birth) {
        None => message!("Never born"),
        Some(counts) => message!("Born with {0}", counts),
    };
    let first = match alternatives(&terms.survival) {
        None => message!("{0}, and never survives.", births),
        Some(counts) => message!("{0}, survives with {1}.", births, counts),
    };
    let has_b0 = rule.background() != Background::Dead;
    wording::description(first, Some(what_is_counted(rule)), terms.states, has_b0)
}

fn what_is_counted(rule: &RangeRule) -> Message {
    let neighbourhood = &rule.terms.neighbourhood;
    let total = signed(rule.totals.positive);
    if rule.totals.is_weighted {
        return message!("Cells up to {0} away count, some more than others.", neighbourhood.range);
    }
    let cells = match neighbourhood.shape {
        _ if neighbourhood.tiling == Tiling::Triangular => message!("{0} triangles", total),
        Shape::Square => message!("{0} cells in a square", total),
        Shape::Diamond => message!("{0} cells in a diamond", total),
        Shape::Circle | Shape::TightCircle => message!("{0} cells in a circle", total),
        Shape::OddCheckers | Shape::EvenCheckers => message!("{0} chequered cells", total),
        Shape::Cross | Shape::Saltire | Shape::Hash => message!("{0} cells in a cross", total),
        Shape::Star | Shape::Asterisk | Shape::Tripod => message!("{0} cells in a star", total),
        Shape::Hexagon => message!("{0} cells in a hexagon", total),
        Shape::Triangle | Shape::Gaussian | Shape::Listed(_) => message!("{0} cells", total),
    };
    if rule.terms.own_weight == 0 {
        message!("{0} count.", cells)
    } else {
        message!("{0} count, the middle one too.", cells)
    }
}

/// Such as "3 to 5, 7 or 9", unless there is nothing to name.
fn alternatives(spans: &Spans) -> Option<Message> {
    let named = |span: &RangeInclusive<i64>| match span.end() - span.start() {
        0 => vec![signed(*span.start())],
        1 => vec![signed(*span.start()), signed(*span.end())],
        _ => vec![message!("{0} to {1}", signed(*span.start()), signed(*span.end()))],
    };
    let mut items: Vec<Message> = spans.as_slice().iter().take(MAX_NAMED).flat_map(named).collect();
    let last = if spans.as_slice().len() > MAX_NAMED {
        message!("certain others")
    } else {
        items.pop()?
    };
    Some(match with_commas(items) {
        Some(list) => message!("{0} or {1}", list, last),
        None => last,
    })
}

pub fn describe_fate(rule: &RangeRule, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
    let count = rule.count(phase, state, neighbours);
    let counted = if rule.totals.is_weighted {
        message!("The weights add up to {0}", signed(count))
    } else {
        message!("{0} of {1} alive", signed(count), signed(rule.totals.positive))
    };
    let state = rule.true_state(phase.time, state);
    let survival = &rule.terms.survival;
    let fate = match (state, rule.fate(state, count)) {
        (0, 1) => message!("{0}: a cell is born", counted),
        (0, _) => message!("{0}: stays empty", counted),
        (1, 1) => message!("{0}: survives", counted),
        (1, _) => wording::describe_death(counted, count, [survival.lowest(), survival.highest()]),
        _ if rule.terms.state_weight(state) == 0 => {
            message!("A dying cell: it fades, and counts as no neighbour")
        }
        _ => message!("A dying cell: it fades, whatever is around it"),
    };
    match [phase.time, phase.time + 1].map(|time| rule.background().is_alive_at(time)) {
        [true, _] => message!("{0} (living cells are shown empty now)", fate),
        [false, true] => message!("{0} (living cells are shown empty next)", fate),
        [false, false] => fate,
    }
}
