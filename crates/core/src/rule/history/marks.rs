//! What becomes of a cell in History and Super. Odd states are alive.

use super::{Extended, Square, WALL};
use crate::{Message, message};

/// From here up, live states leave no trail and dead states are labels.
const FIRST_WITHOUT_TRAIL: u8 = 13;

/// What decides a cell's next state.
enum Cause {
    /// The cell is a wall.
    Wall,
    BesideWall,
    BaseRule,
    /// The cell is a label that changes, prompted by a neighbour in this state unless it is fleeting.
    Label(Option<u8>),
}

struct Fate {
    next: u8,
    cause: Cause,
}

fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

fn square(rule: &Extended, state: u8, neighbours: &[u8]) -> Square {
    rule.square(is_alive(state), neighbours, is_alive)
}

fn fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Fate {
    let is_beside_wall = neighbours.contains(&WALL);
    let (next, cause) = match (state, square(rule, state, neighbours).is_alive_next) {
        (WALL, _) => (WALL, Cause::Wall),
        (7 | 8 | FIRST_WITHOUT_TRAIL.., _) if is_beside_wall => (0, Cause::BesideWall),
        _ if is_alive(state) && is_beside_wall => (after_death(state), Cause::BesideWall),
        (_, true) if is_alive(state) => (state, Cause::BaseRule),
        (_, false) if is_alive(state) => (after_death(state), Cause::BaseRule),
        (4 | 8, true) => (state - 1, Cause::BaseRule),
        (_, true) => (inherited(neighbours), Cause::BaseRule),
        (_, false) => return fate_of_unborn(state, neighbours),
    };
    Fate { next, cause }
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
        14 => return Fate { next: 0, cause: Cause::Label(None) },
        16 => (14, |other| is_alive(other) || other == 14),
        18 => (22, |other| other == 22),
        20 => (18, |other| other == 18),
        22 => (20, |other| other == 20),
        24 => (18, |other| is_alive(other) || other == 14 || other == 18),
        _ => return Fate { next: state, cause: Cause::BaseRule },
    };
    match neighbours.iter().copied().find(|&other| is_prompt(other)) {
        None => Fate { next: state, cause: Cause::BaseRule },
        prompt => Fate { next, cause: Cause::Label(prompt) },
    }
}

pub(super) fn next_state(rule: &Extended, state: u8, neighbours: &[u8]) -> u8 {
    fate(rule, state, neighbours).next
}

pub(super) fn describe_fate(rule: &Extended, state: u8, neighbours: &[u8]) -> Message {
    let Fate { next, cause } = fate(rule, state, neighbours);
    let reason = match cause {
        Cause::Wall => message!("A wall never changes"),
        Cause::BesideWall if is_alive(state) => message!("Beside a wall: dies"),
        Cause::BesideWall => message!("Beside a wall: is wiped out"),
        Cause::BaseRule => rule.describe_base_fate(&square(rule, state, neighbours)),
        Cause::Label(None) => message!("This label lasts for one generation"),
        Cause::Label(Some(prompt)) => message!("A label beside \"{0}\"", name_of_mark(prompt)),
    };
    if next == state || next <= 1 {
        reason
    } else {
        message!("{0}, and becomes \"{1}\"", reason, name_of_mark(next))
    }
}

/// History's and Super's, from state 2 up. The first five are the ones that pattern files speak of.
pub const MARK_COLOURS: [[u8; 3]; 24] = [
    [0, 0, 160],
    [216, 255, 216],
    [255, 0, 0],
    [255, 255, 0],
    [96, 96, 96],
    [255, 105, 180],
    [128, 0, 128],
    [0, 191, 255],
    [0, 64, 128],
    [64, 224, 208],
    [0, 128, 64],
    [240, 240, 255],
    [255, 99, 71],
    [250, 128, 114],
    [219, 112, 147],
    [255, 165, 0],
    [245, 222, 179],
    [0, 255, 255],
    [192, 192, 192],
    [192, 255, 128],
    [255, 182, 193],
    [0, 255, 127],
    [56, 56, 64],
    [255, 0, 127],
];

/// State 3 is the one that Super colours otherwise than History.
pub const SUPER_MARKED_COLOUR: [u8; 3] = [255, 216, 255];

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
