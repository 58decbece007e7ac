//! Langton's loops, which copy themselves (C. G. Langton, Physica D 10, 1984).
//!
//! Signals circle in a sheathed core. At a junction they are copied into an arm, where they make
//! it grow and turn left until it closes on itself, and the new loop is cut free.

use crate::rule::table::VON_NEUMANN;
use crate::rule::{Behaviour, Definition, Lookup, Phase, StateColour, Stepping};
use crate::{Message, Point, message};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const EMPTY: u8 = 0;
const CORE: u8 = 1;
const SHEATH: u8 = 2;
const BEND: u8 = 3;
const TURN: u8 = 4;
const CUT: u8 = 5;
const SPROUT: u8 = 6;
const GROW: u8 = 7;
const STATES: u16 = 8;

struct Change {
    from: u8,
    to: u8,
    /// The four neighbours as octal digits, clockwise from any side.
    rings: &'static [u16],
}

/// In any other neighbourhood a cell stays as it is.
#[rustfmt::skip]
const CHANGES: &[Change] = &[
    Change { from: EMPTY, to: CORE, rings: &[
        0o3212, 0o4212, 0o4221, 0o4321, 0o4421, 0o6212, 0o6251, 0o7000, 0o7212, 0o7214, 0o7221,
        0o7252, 0o7512, 0o7521, 0o7621, 0o7721,
    ] },
    Change { from: EMPTY, to: SHEATH, rings: &[
        0o1000, 0o1100, 0o2001, 0o2010, 0o2100, 0o3001, 0o3202, 0o5220, 0o6002, 0o6200, 0o7002,
        0o7200,
    ] },
    Change { from: EMPTY, to: BEND, rings: &[0o6000] },
    Change { from: EMPTY, to: CUT, rings: &[0o2120, 0o5200, 0o5212, 0o7251] },
    Change { from: CORE, to: EMPTY, rings: &[0o7102] },
    Change { from: CORE, to: SHEATH, rings: &[0o5211] },
    Change { from: CORE, to: BEND, rings: &[0o6022] },
    Change { from: CORE, to: TURN, rings: &[
        0o4002, 0o4012, 0o4022, 0o4112, 0o4122, 0o4202, 0o4212, 0o4222, 0o4232, 0o4322, 0o6402,
    ] },
    Change { from: CORE, to: CUT, rings: &[0o5242, 0o7252] },
    Change { from: CORE, to: SPROUT, rings: &[0o2020, 0o6202] },
    Change { from: CORE, to: GROW, rings: &[
        0o3202, 0o5420, 0o5422, 0o6242, 0o7000, 0o7002, 0o7012, 0o7022, 0o7026, 0o7112, 0o7122,
        0o7202, 0o7212, 0o7222, 0o7232,
    ] },
    Change { from: SHEATH, to: EMPTY, rings: &[0o5002, 0o5202] },
    Change { from: SHEATH, to: CORE, rings: &[0o3202, 0o5520, 0o6112, 0o7000] },
    Change { from: SHEATH, to: BEND, rings: &[0o4200, 0o7020] },
    Change { from: SHEATH, to: CUT, rings: &[0o7005, 0o7205] },
    Change { from: SHEATH, to: SPROUT, rings: &[0o3200, 0o3210, 0o3220] },
    Change { from: SHEATH, to: GROW, rings: &[0o5100] },
    Change { from: BEND, to: EMPTY, rings: &[0o2201] },
    Change { from: BEND, to: CORE, rings: &[0o2010, 0o4000, 0o4200, 0o5102] },
    Change { from: BEND, to: SHEATH, rings: &[0o2000, 0o6200] },
    Change { from: BEND, to: SPROUT, rings: &[0o7000] },
    Change { from: TURN, to: EMPTY, rings: &[0o2011, 0o2120, 0o2201, 0o5012, 0o5202] },
    Change { from: TURN, to: CORE, rings: &[0o2220, 0o3220] },
    Change { from: TURN, to: SPROUT, rings: &[0o3202] },
    Change { from: CUT, to: EMPTY, rings: &[0o2220, 0o2221, 0o5200] },
    Change { from: CUT, to: SHEATH, rings: &[
        0o2000, 0o2020, 0o2120, 0o2121, 0o3002, 0o4212, 0o5021, 0o7002, 0o7202, 0o7212,
    ] },
    Change { from: CUT, to: TURN, rings: &[0o4022] },
    Change { from: SPROUT, to: EMPTY, rings: &[0o2120] },
    Change { from: SPROUT, to: CORE, rings: &[0o1000, 0o2000, 0o3121] },
    Change { from: SPROUT, to: CUT, rings: &[0o2121, 0o2221] },
    Change { from: GROW, to: EMPTY, rings: &[0o2011, 0o2120, 0o2201, 0o5012, 0o7202] },
    Change { from: GROW, to: CORE, rings: &[0o2220, 0o3202, 0o5022] },
    Change { from: GROW, to: CUT, rings: &[0o5202] },
];

fn compile() -> Lookup {
    // The cell and its neighbours as five octal digits.
    let mut changes = FxHashMap::default();
    for change in CHANGES {
        for ring in change.rings.iter().flat_map(|&ring| rotations(ring)) {
            changes.insert(u16::from(change.from) << 12 | ring, change.to);
        }
    }
    let read = |&digits: &u16, _, state| digits << 3 | u16::from(state);
    let outcome = |digits: &u16| changes.get(digits).copied().unwrap_or((digits >> 12) as u8);
    Lookup::from_summaries(STATES, &VON_NEUMANN, u16::from, read, outcome)
}

fn rotations(ring: u16) -> [u16; 4] {
    [0, 3, 6, 9].map(|bits| (ring << bits | ring >> (12 - bits)) & 0o7777)
}

pub fn definition() -> Definition {
    let colours = [0x3c69e1, 0xcd4641, 0x32a54b, 0xe1af14, 0xc850cd, 0x8c8c96, 0x19bec8];
    Definition {
        colours: colours.map(StateColour::hex).into(),
        pen_states: vec![SHEATH, CORE, GROW, TURN, BEND, CUT, SPROUT],
        ..Definition::new("Langtons-Loops", STATES, LangtonsLoops)
    }
}

struct LangtonsLoops;

impl Behaviour for LangtonsLoops {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        VON_NEUMANN.to_vec()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let rings = rotations(neighbours.iter().fold(0, |ring, &it| ring << 3 | u16::from(it)));
        let applies = |change: &&Change| {
            change.from == state && change.rings.iter().any(|ring| rings.contains(ring))
        };
        CHANGES.iter().find(applies).map_or(state, |change| change.to)
    }

    fn describe(&self) -> Message {
        message!("Signals circle inside a loop, and make its arm grow into a copy of the loop.")
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        let next = self.next_state(phase, state, neighbours);
        let (now, then) = (self.state_name(state), self.state_name(next));
        match (state, next) {
            _ if next == state => message!("Nothing beside it acts on it: it stays {0}", now),
            (CORE, TURN | SPROUT | GROW) if neighbours.contains(&next) => {
                message!("The {0} beside it moves on into this core", then)
            }
            (TURN | SPROUT | GROW, EMPTY) => message!("The {0} moves on, and leaves a gap", now),
            (EMPTY, CORE) => message!("The gap behind a signal closes: it becomes core"),
            (EMPTY, SHEATH) => message!("The sheath grows round what is bare: it becomes sheath"),
            (SHEATH, CORE) if neighbours.contains(&GROW) => {
                message!("A grow signal pushes into the sheath: it becomes core")
            }
            (SHEATH, BEND) => message!("A turn signal marks where the arm will bend"),
            _ => {
                let [north, east, south, west] =
                    [0, 1, 2, 3].map(|side| self.state_name(neighbours[side]));
                message!(
                    "Between {0}, {1}, {2} and {3}, Langton's table turns {4} into {5}",
                    north,
                    east,
                    south,
                    west,
                    now,
                    then
                )
            }
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        static LOOKUP: LazyLock<Lookup> = LazyLock::new(compile);
        Stepping::Lookup(&LOOKUP)
    }

    fn state_name(&self, state: u8) -> Message {
        match state {
            CORE => message!("core"),
            SHEATH => message!("sheath"),
            BEND => message!("bend marker"),
            TURN => message!("turn signal"),
            CUT => message!("cut signal"),
            SPROUT => message!("sprout signal"),
            GROW => message!("grow signal"),
            _ => message!("empty"),
        }
    }
}
