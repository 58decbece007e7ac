//! What becomes of a cell in Investigator. Only state 1 is alive, and the higher states are probes
//! that stay where they are drawn.

use super::{Extended, Fate};
use crate::{Message, message};

fn square(rule: &Extended, state: u8, neighbours: &[u8]) -> usize {
    let counts = |other| match other {
        1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
        17 | 19 => state == 0,
        18 | 20 => state == 1,
        _ => false,
    };
    rule.neighbourhood.square(state == 1, neighbours, counts)
}

pub(super) fn fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Fate {
    let beside = |probes: &[u8]| {
        neighbours.iter().copied().find(|other| probes.contains(other)).map(name_of_probe)
    };
    let blink = |next| (next, message!("A blinking cell: becomes \"{0}\"", name_of_probe(next)));
    let forced = match state {
        0 => {
            let bred = |probe| (1, message!("Beside \"{0}\": a cell is born", probe));
            let barred =
                |probe| (0, message!("Beside \"{0}\" and no living cell: stays empty", probe));
            let barrier = beside(&[15, 16]).filter(|_| !neighbours.contains(&1));
            beside(&[8, 9, 12, 13, 14]).map(bred).or(barrier.map(barred))
        }
        1 => {
            beside(&[2, 3, 6, 7, 14, 16]).map(|probe| (0, message!("Beside \"{0}\": dies", probe)))
        }
        6 | 10 | 12 | 19 => Some(blink(state + 1)),
        7 | 11 | 13 | 20 => Some(blink(state - 1)),
        _ => Some((state, message!("A fixed cell never changes"))),
    };
    match forced {
        Some((next, reason)) => (next, Some(reason)),
        None => (rule.logic.table(0).get(square(rule, state, neighbours)).into(), None),
    }
}

pub(super) fn describe_fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Message {
    let (_, reason) = fate(rule, state, neighbours);
    reason.unwrap_or_else(|| rule.describe_base_fate(square(rule, state, neighbours)))
}

/// Investigator's, from state 2 up. They are Golly's, by which people tell the states apart.
pub const PROBE_COLOURS: [u32; 19] = [
    0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600, 0x968000, 0x82c800,
    0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f,
    0x00493b,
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
