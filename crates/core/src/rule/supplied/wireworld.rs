//! Brian Silverman's WireWorld, in which electrons run along wires.

use crate::rule::table::MOORE;
use crate::rule::{Behaviour, Definition, Lookup, Phase, StateColour, Stepping};
use crate::{Message, Point, message};
use std::sync::LazyLock;

const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;
const STATES: u16 = 4;

fn compile() -> Lookup {
    let read = |&(cell, heads): &(u8, usize), _, state| (cell, heads + heads_among(&[state]));
    let outcome = |&(cell, heads): &(u8, usize)| next_state(cell, heads);
    Lookup::from_summaries(STATES, &MOORE, |cell| (cell, 0), read, outcome)
}

fn next_state(state: u8, heads: usize) -> u8 {
    match (state, heads) {
        (HEAD, _) => TAIL,
        (TAIL, _) => WIRE,
        (WIRE, 1 | 2) => HEAD,
        _ => state,
    }
}

fn heads_among(neighbours: &[u8]) -> usize {
    neighbours.iter().filter(|&&state| state == HEAD).count()
}

pub fn definition() -> Definition {
    Definition {
        is_isotropic: true,
        colours: [0x1e78ff, 0xe1323c, 0xcd961e].map(StateColour::hex).into(),
        pen_states: vec![WIRE, HEAD, TAIL],
        ..Definition::new("WireWorld", STATES, WireWorld)
    }
}

struct WireWorld;

impl Behaviour for WireWorld {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        MOORE.to_vec()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        next_state(state, heads_among(neighbours))
    }

    fn describe(&self) -> Message {
        message!("Electrons run along wires: a wire beside 1 or 2 heads becomes a head.")
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        match (state, heads_among(neighbours)) {
            (HEAD, _) => message!("A head always becomes a tail"),
            (TAIL, _) => message!("A tail always becomes wire again"),
            (WIRE, 0) => message!("No head is near: it stays wire"),
            (WIRE, heads @ (1 | 2)) => message!(
                "{n} head: a wire beside 1 or 2 heads becomes a head"
                    | "{n} heads: a wire beside 1 or 2 heads becomes a head" % heads
            ),
            (WIRE, heads) => message!("{0} heads are too many: it stays wire", heads),
            _ => message!("There is no wire here: it stays empty"),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        static LOOKUP: LazyLock<Lookup> = LazyLock::new(compile);
        Stepping::Lookup(&LOOKUP)
    }

    fn state_name(&self, state: u8) -> Message {
        match state {
            HEAD => message!("head"),
            TAIL => message!("tail"),
            WIRE => message!("wire"),
            _ => message!("empty"),
        }
    }
}
