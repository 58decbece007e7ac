//! Tells whether a file only spells out a rule that is known anyway.

use crate::rule::{Lookup, Phase};
use crate::{Point, Rule};

/// Rules with more neighbourhoods than this are not compared.
const MAX_NEIGHBOURHOODS: u64 = 1 << 20;

/// Whether a tree and a rule give the same state for every neighbourhood.
pub fn behave_alike(lookup: &Lookup, rule: &Rule) -> bool {
    let definition = rule.definition();
    let is_comparable = lookup.states() == rule.states()
        && definition.range() == 1
        && definition.period() == 1
        && !definition.depends_on_parity();
    if !is_comparable {
        return false;
    }
    let offsets = lookup.offsets();
    let place_of = |offset: Point| offsets.iter().position(|&other| other == offset);
    let places: Option<Vec<usize>> =
        definition.neighbours(Phase::default()).into_iter().map(place_of).collect();
    let (Some(places), Some(centre)) = (places, place_of(Point::default())) else { return false };
    let count = u64::from(rule.states()).saturating_pow(offsets.len() as u32);
    if count > MAX_NEIGHBOURHOODS {
        return false;
    }
    let mut cells = vec![0; offsets.len()];
    let mut neighbours = Vec::new();
    for _ in 0..count {
        neighbours.clear();
        neighbours.extend(places.iter().map(|&place| cells[place]));
        let expected = definition.next_state(Phase::default(), cells[centre], &neighbours);
        if lookup.walk(cells.iter().copied()) != expected {
            return false;
        }
        count_up(&mut cells, rule.states());
    }
    true
}

/// Moves on to the next neighbourhood, as an odometer does.
fn count_up(cells: &mut [u8], states: u16) {
    for cell in cells {
        if u16::from(*cell) + 1 < states {
            *cell += 1;
            return;
        }
        *cell = 0;
    }
}
