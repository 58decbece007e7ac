//! Small machines, and the cases in which the three variants differ.

use super::state::*;
use super::*;
use crate::testing::{oracle, pattern_of};
use crate::{Topology, World};

const EAST: u8 = 0;
const NORTH: u8 = 1;
const WEST: u8 = 2;

/// The neighbours are west, south, east and north.
fn next(variant: Variant, state: u8, neighbours: [u8; 4]) -> u8 {
    variant.next_state(Phase::default(), state, &neighbours)
}

#[test]
fn signals_spell_the_cell_that_a_wire_builds() {
    for (signals, built) in [("10000", 9), ("10001", 10), ("1001", 11), ("1011", 17), ("1111", 25)]
    {
        let state = |signal| if signal == b'1' { ORDINARY_EXCITED } else { ORDINARY };
        let wire = (1..).zip(signals.bytes()).map(|(x, it)| (Point::new(-x, 0), state(it)));
        let rule = "JvN-29".parse().unwrap();
        let start = World::new(&pattern_of(&wire.collect()), rule, Topology::INFINITE);
        assert_eq!(oracle::advance(&start, 6).pattern.state(Point::default()), built, "{signals}");
    }
}

#[test]
fn a_junction_needs_all_of_its_inputs_and_fires_a_generation_later() {
    let junction =
        |state, south| next(Variant::JvN29, state, [ORDINARY_EXCITED + EAST, south, 0, 0]);
    assert_eq!(junction(IDLE, ORDINARY_EXCITED + NORTH), CHARGED);
    assert_eq!(junction(IDLE, ORDINARY + NORTH), IDLE);
    assert_eq!(junction(CHARGED, ORDINARY + NORTH), FIRING);
    assert_eq!(junction(CHARGED, SPECIAL_EXCITED + NORTH), 0);
    assert_eq!(next(Variant::JvN29, SPECIAL + EAST, [FIRING, 0, 0, 0]), SPECIAL_EXCITED + EAST);
    assert_eq!(next(Variant::JvN29, SPECIAL + WEST, [FIRING, 0, 0, 0]), SPECIAL + WEST);
}

#[test]
fn the_variants_differ_in_crossing_remembering_and_building() {
    let crossed = [ORDINARY_EXCITED + EAST, ORDINARY + NORTH, ORDINARY + EAST, ORDINARY + NORTH];
    for (state, neighbours, expected) in [
        (IDLE, crossed, [IDLE, CROSSING_EAST_WEST, CROSSING_EAST_WEST]),
        (CHARGED, [0; 4], [FIRING, CHARGED, FIRING]),
        (0, [0, SPECIAL_EXCITED + NORTH, 0, 0], [1, 1, ORDINARY + NORTH]),
        (ORDINARY_EXCITED + EAST, [0; 4], [ORDINARY, ORDINARY, SPECIAL_EXCITED]),
    ] {
        let variants = [Variant::JvN29, Variant::Nobili32, Variant::Hutton32];
        assert_eq!(variants.map(|variant| next(variant, state, neighbours)), expected);
    }
    let fate =
        Variant::JvN29.describe_fate(Phase::default(), ORDINARY, &[SPECIAL_EXCITED, 0, 0, 0]);
    assert_eq!(fate.to_string(), "A signal of the other kind destroys it: it becomes empty");
}
