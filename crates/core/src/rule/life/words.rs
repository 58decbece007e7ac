//! Puts a rule, and a cell's fate under it, into plain words.

use super::{Counts, LifeRule, Neighbourhood, Table};
use crate::rule::{Phase, wording};
use crate::{Message, Worded, message, with_commas};

pub fn describe(rule: &LifeRule) -> Message {
    let first = match rule.counts {
        Some(counts) => birth_and_survival(counts),
        None => {
            let spelling = super::spelling::print(rule);
            let name = if spelling.starts_with("MAP") { "MAP" } else { &spelling };
            message!("{0}: it matters where the neighbours are, not only how many.", name)
        }
    };
    let counted = match rule.logic.neighbourhood {
        Neighbourhood::Moore => None,
        Neighbourhood::VonNeumann => Some(message!("Only the four side cells count.")),
        Neighbourhood::Hexagonal => Some(message!("Six cells count, as on a honeycomb.")),
        Neighbourhood::Tripod => Some(message!("Three of a hexagon's six sides count.")),
    };
    wording::description(first, counted, rule.logic.states, rule.table.get(0))
}

fn birth_and_survival(counts: Counts) -> Message {
    let births = match counts.birth {
        0 => message!("Never born"),
        0b10 => message!("Born with 1 neighbour"),
        birth => message!("Born with {0} neighbours", alternatives(birth)),
    };
    match counts.survival {
        0 => message!("{0}, and never survives.", births),
        all if all.count_ones() > counts.neighbourhood.size() => {
            message!("{0}, and never dies.", births)
        }
        survival => message!("{0}, survives with {1}.", births, alternatives(survival)),
    }
}

/// Such as "2, 3 or 5".
fn alternatives(mask: u16) -> Message {
    let mut counts: Vec<Message> =
        (0..9u32).filter(|count| mask >> count & 1 == 1).map(|count| count.message()).collect();
    let last = counts.pop().unwrap_or_else(|| "".message());
    match with_commas(counts) {
        Some(list) => message!("{0} or {1}", list, last),
        None => last,
    }
}

/// Under B0 this is about the cells as they are shown: their difference from the background.
pub fn describe_fate(rule: &LifeRule, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
    let table = rule.logic.table(phase.time);
    let is_alive_next =
        table.get(rule.logic.neighbourhood.square(state == 1, neighbours, |other| other == 1));
    let living = neighbours.iter().filter(|&&state| state == 1).count() as u32;
    let counted = message!("{n} living neighbour" | "{n} living neighbours" % living);
    // Every number of neighbours with which some cell survives.
    let survivable = (0..Table::SIZE)
        .filter(|square| table.get(square | Table::CENTRE))
        .map(|square| i64::from((square & rule.logic.neighbourhood.mask()).count_ones()));
    match state {
        0 if is_alive_next => message!("{0}: a cell is born", counted),
        0 => message!("{0}: stays empty", counted),
        1 if is_alive_next => message!("{0}: happy, lives on", counted),
        1 => wording::describe_death(
            counted,
            living.into(),
            [survivable.clone().min(), survivable.max()],
        ),
        _ => message!("A dying cell: it fades, and counts as no neighbour"),
    }
}
