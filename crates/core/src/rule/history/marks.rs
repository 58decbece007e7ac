//! What becomes of a cell in History and Super. Odd states are alive.

use super::{Extended, Fate, WALL};
use crate::{Message, message};

/// From here up, live states leave no trail and dead states are labels.
const FIRST_WITHOUT_TRAIL: u8 = 13;

fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

fn square(rule: &Extended, state: u8, neighbours: &[u8]) -> usize {
    rule.neighbourhood.square(is_alive(state), neighbours, is_alive)
}

pub(super) fn fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Fate {
    fate_given(rule.logic.table(0).get(square(rule, state, neighbours)), state, neighbours)
}

pub(super) fn fate_given(is_alive_by_base: bool, state: u8, neighbours: &[u8]) -> Fate {
    let is_beside_wall = neighbours.contains(&WALL);
    match (state, is_alive_by_base) {
        (WALL, _) => (WALL, Some(message!("A wall never changes"))),
        _ if is_beside_wall && is_alive(state) => {
            let next = if state == 7 { 0 } else { after_death(state) };
            (next, Some(message!("Beside a wall: dies")))
        }
        (8 | FIRST_WITHOUT_TRAIL.., _) if is_beside_wall => {
            (0, Some(message!("Beside a wall: is wiped out")))
        }
        (_, true) if is_alive(state) => (state, None),
        (_, false) if is_alive(state) => (after_death(state), None),
        (4 | 8, true) => (state - 1, None),
        (_, true) => (inherited(neighbours), None),
        (_, false) => fate_of_unborn(state, neighbours),
    }
}

fn after_death(state: u8) -> u8 {
    match state {
        5 => 4,
        FIRST_WITHOUT_TRAIL.. => 0,
        _ => state + 1,
    }
}

/// The state that an unmarked cell is born in, which depends on the set of its parents' states.
fn inherited(neighbours: &[u8]) -> u8 {
    let parents = || neighbours.iter().copied().filter(|&state| is_alive(state));
    let highest = parents().max().unwrap_or(1);
    // The one other state that does not keep the highest from being passed on.
    let tolerated = if highest >= FIRST_WITHOUT_TRAIL { 3 } else { 7 };
    if highest >= 9 && parents().all(|state| state == highest || state == tolerated) {
        highest
    } else if parents().all(|state| state == 7 || state >= FIRST_WITHOUT_TRAIL) {
        FIRST_WITHOUT_TRAIL
    } else {
        1
    }
}

fn fate_of_unborn(state: u8, neighbours: &[u8]) -> Fate {
    let (next, is_prompt): (u8, fn(u8) -> bool) = match state {
        14 => return (0, Some(message!("This label lasts for one generation"))),
        16 => (14, |other| is_alive(other) || other == 14),
        18 => (22, |other| other == 22),
        20 => (18, |other| other == 18),
        22 => (20, |other| other == 20),
        24 => (18, |other| is_alive(other) || other == 14 || other == 18),
        _ => return (state, None),
    };
    match neighbours.iter().copied().find(|&other| is_prompt(other)) {
        None => (state, None),
        Some(prompt) => (next, Some(message!("A label beside \"{0}\"", name_of_mark(prompt)))),
    }
}

pub(super) fn describe_fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Message {
    let (next, reason) = fate(rule, state, neighbours);
    let reason = reason.unwrap_or_else(|| rule.describe_base_fate(square(rule, state, neighbours)));
    with_new_mark(reason, state, next)
}

/// Adds the name of the next state to the reason for it, unless that goes without saying.
pub(super) fn with_new_mark(reason: Message, state: u8, next: u8) -> Message {
    if next == state || next <= 1 {
        reason
    } else {
        message!("{0}, and becomes \"{1}\"", reason, name_of_mark(next))
    }
}

/// From state 2 to the last. These are the ones that pattern files speak of.
pub const HISTORY_COLOURS: [u32; 5] = [0x0000a0, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];

/// From state 2 to the last. Of History's states, it colours only 3 otherwise.
pub const SUPER_COLOURS: [u32; 24] = [
    0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080,
    0x40e0d0, 0x008040, 0xf0f0ff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff,
    0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x383840, 0xff007f,
];

pub fn name_of_mark(state: u8) -> Message {
    match state {
        0 => message!("dead"),
        1 => message!("alive"),
        2 => message!("once alive"),
        3 => message!("marked, alive"),
        4 => message!("marked, dead"),
        5 => message!("alive from the start"),
        6 => message!("wall"),
        7 => message!("second mark, alive"),
        8 => message!("second mark, dead"),
        9 => message!("second trail, alive"),
        10 => message!("second trail, once alive"),
        11 => message!("third trail, alive"),
        12 => message!("third trail, once alive"),
        14 => message!("fleeting label"),
        16 => message!("fragile label"),
        18 | 20 | 22 => message!("cycling label {0}", u32::from(state - 16) / 2),
        24 => message!("hidden label"),
        _ => message!("alive with no trail {0}", u32::from(state - 11) / 2),
    }
}
