//! What becomes of a cell in Investigator. Only state 1 is alive, and the higher states are probes
//! that stay where they are drawn.

use super::{Extended, Square};
use crate::{Message, message};

enum Fate {
    /// The cell is a probe, and takes this state next.
    Probe(u8),
    /// Each of these has the state of the probe that did it.
    Killed(u8),
    Bred(u8),
    KeptEmpty(u8),
    BaseRule(Square),
}

fn fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Fate {
    let beside = |probes: &[u8]| neighbours.iter().copied().find(|other| probes.contains(other));
    let forced = match state {
        0 => {
            let barrier = beside(&[15, 16]).filter(|_| !neighbours.contains(&1));
            beside(&[8, 9, 12, 13, 14]).map(Fate::Bred).or(barrier.map(Fate::KeptEmpty))
        }
        1 => beside(&[2, 3, 6, 7, 14, 16]).map(Fate::Killed),
        6 | 10 | 12 | 19 => Some(Fate::Probe(state + 1)),
        7 | 11 | 13 | 20 => Some(Fate::Probe(state - 1)),
        _ => Some(Fate::Probe(state)),
    };
    let counts = |other| match other {
        1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
        17 | 19 => state == 0,
        18 | 20 => state == 1,
        _ => false,
    };
    forced.unwrap_or_else(|| Fate::BaseRule(rule.square(state == 1, neighbours, counts)))
}

pub(super) fn next_state(rule: &Extended, state: u8, neighbours: &[u8]) -> u8 {
    match fate(rule, state, neighbours) {
        Fate::Probe(next) => next,
        Fate::Killed(_) | Fate::KeptEmpty(_) => 0,
        Fate::Bred(_) => 1,
        Fate::BaseRule(square) => square.is_alive_next.into(),
    }
}

pub(super) fn describe_fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Message {
    match fate(rule, state, neighbours) {
        Fate::Probe(next) if next == state => message!("A fixed cell never changes"),
        Fate::Probe(next) => message!("A blinking cell: becomes \"{0}\"", name_of_probe(next)),
        Fate::Killed(probe) => message!("Beside \"{0}\": dies", name_of_probe(probe)),
        Fate::Bred(probe) => message!("Beside \"{0}\": a cell is born", name_of_probe(probe)),
        Fate::KeptEmpty(probe) => {
            message!("Beside \"{0}\" and no living cell: stays empty", name_of_probe(probe))
        }
        Fate::BaseRule(square) => rule.describe_base_fate(&square),
    }
}

/// Investigator's, from state 2 up. They are Golly's, by which people tell the states apart.
pub const PROBE_COLOURS: [[u8; 3]; 19] = [
    [0, 192, 254],
    [254, 0, 0],
    [254, 254, 254],
    [75, 75, 75],
    [239, 41, 254],
    [64, 0, 128],
    [254, 230, 0],
    [150, 128, 0],
    [130, 200, 0],
    [0, 120, 40],
    [254, 140, 0],
    [140, 70, 0],
    [0, 0, 254],
    [192, 192, 192],
    [128, 128, 128],
    [254, 112, 140],
    [174, 0, 168],
    [0, 152, 127],
    [0, 73, 59],
];

/// "On" is said of a cell that counts as a living neighbour.
pub fn name_of_probe(state: u8) -> Message {
    match state {
        0 => message!("dead"),
        1 => message!("alive"),
        2 => message!("killer, on"),
        3 => message!("killer, off"),
        4 => message!("fixed, on"),
        5 => message!("fixed, off"),
        6 => message!("blinking killer, on"),
        7 => message!("blinking killer, off"),
        8 => message!("breeder, on"),
        9 => message!("breeder, off"),
        10 => message!("blinking, on"),
        11 => message!("blinking, off"),
        12 => message!("blinking breeder, on"),
        13 => message!("blinking breeder, off"),
        14 => message!("killer and breeder"),
        15 => message!("quiet, on"),
        16 => message!("quiet killer, on"),
        17 => message!("on for the dead"),
        18 => message!("on for the living"),
        19 => message!("blinking, on for the dead"),
        _ => message!("blinking, on for the living"),
    }
}
