//! What must hold for every family.

use super::*;
use crate::Rect;
use crate::testing::{any_rule, check_refusals, rng, seeded};
use proptest::prelude::*;
use rand::RngExt;
use std::collections::BTreeSet;

const BUGS: &str = "R5,C0,M1,S34..58,B34..45,NM";
const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_printed_rule_reads_back(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn a_rule_keeps_to_its_range_and_its_states(rule in any_rule(), x: i32, y: i32, seed: u64) {
        let definition = rule.definition();
        let phase = rule.phase_at(Point::new(x.into(), y.into()), seed);
        let offsets = definition.neighbours(phase);
        let reach = Rect::centred(1, 1).grown(definition.range().into());
        prop_assert!(offsets.iter().all(|&offset| reach.contains(offset)));
        prop_assert!(!offsets.contains(&Point::default()));
        prop_assert_eq!(definition.next_state(phase, 0, &vec![0; offsets.len()]), 0);

        let mut rng = rng(seed);
        let mut any_state = || rng.random_range(0..rule.states()) as u8;
        let neighbours: Vec<u8> = offsets.iter().map(|_| any_state()).collect();
        let next = definition.next_state(phase, any_state(), &neighbours);
        prop_assert!(u16::from(next) < rule.states());
    }

    #[test]
    fn a_pen_draws_states_that_have_names_of_their_own(rule in any_rule()) {
        let definition = rule.definition();
        let states = definition.pen_states();
        prop_assert!(states.iter().all(|&state| (1..rule.states()).contains(&state.into())));
        let names: BTreeSet<String> =
            states.iter().chain(&[0]).map(|&state| definition.state_name(state).to_string()).collect();
        prop_assert!(names.len() > 1 && names.len() == states.len() + 1);
    }
}

#[test]
fn games_are_spelled_as_they_print() {
    for game in GAMES {
        assert_eq!(game.rule().to_string(), game.spelling);
        assert_eq!(game.name.parse(), Ok(game.rule()));
    }
}

#[test]
fn a_family_allows_only_some_grids() {
    for (rule, grid, is_allowed) in [
        ("Duel2", "T5+1,5", true),
        ("Duel2", "K8*,8", false),
        ("Duel1", "K8*,8", true),
        ("Whirl", "T8,8", true),
        ("Whirl", "T8,7", false),
        ("B4/S34L", "T2,2", true),
        ("B4/S34L", "P0,8", true),
        ("B4/S34L", "T7,8", false),
        ("B4/S34L", "T8+2,8", false),
    ] {
        let outcome = rule.parse::<Rule>().unwrap().definition().check_grid(grid.parse().unwrap());
        assert_eq!(outcome.is_ok(), is_allowed, "{rule}:{grid}");
    }
}

#[test]
fn every_spelling_prints_in_one_form() {
    for (text, printed) in [
        ("b3s23", "B3/S23"),
        ("S32/B33", "B3/S23"),
        ("s23b3", "B3/S23"),
        ("B3/23", "B3/S23"),
        (" B3 / S23 ", "B3/S23"),
        ("23/36", "B36/S23"),
        ("B2", "B2/S"),
        ("/2", "B2/S"),
        ("S23", "B/S23"),
        ("B2/S34H", "B2/S34H"),
        ("b13/s012v", "B13/S012V"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/4", "345/2/4"),
        ("23/3/2", "B3/S23"),
        ("12/2/5h", "12/2/5H"),
        ("B3/S2cekan34q", "B3/S2-i34q"),
        ("B2ca/S1ce", "B2ac/S1"),
        ("b2o3m/s2-m3p4oh", "B2o3m/S2op3p4oH"),
        ("B2omp/S34H", "B2/S34H"),
        ("B2o/S2m/3H", "2m/2o/3H"),
        ("b13/s02ht", "B13/S02HT"),
        ("highlife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("BriansBrain", "/2/3"),
        (LIFE_AS_MAP, "B3/S23"),
        (&format!("{LIFE_AS_MAP}==/5"), "23/3/5"),
        (BUGS, BUGS),
        ("r5, c2, m1, s34..58, b34..45", BUGS),
        ("R5,C1,M1,S34…58,B34–45,NM", BUGS),
        ("5,34,45,34,58", BUGS),
        ("R5,C2,S33-57,B34-45,NM", "R5,C0,S33-57,B34-45"),
        ("R2,C3,S9,4-5,3,4,B7,nn", "R2,C3,S3-5,9,B7,NN"),
        ("R2,C2,S,B,N#", "R2,C0,S,B,N#"),
        ("R2,C256,M0,S3,B4,N+", "R2,C256,M0,S3..3,B4..4,N+"),
        ("R2,C3,S1,B2,n@F4FE08h", "R2,C3,S1,B2,N@f4fe08H"),
        ("R1,C3,S1,B2,nw1A1101111l,0A1", "R1,C3,S1,B2,NW1a1101111L,0a1"),
        ("B4x/S34yzL", "B4x/S34yzL"),
        ("b X4 / s ZY43 l", "B4x/S34yzL"),
        ("S34/B4LV", "B4/S34LV"),
        ("34/4Lb", "B4/S34LB"),
        ("b1s0le", "B1/S0LE"),
        ("B2/SLR", "B2/SLR"),
        ("34/45/5L", "34/45/5L"),
        ("B25/S2345/C4LI", "2345/25/4LI"),
        ("g4b25s2345lo", "2345/25/4LO"),
        ("34/45/2L", "B45/S34L"),
        ("w22", "W22"),
        ("W030", "W30"),
        ("W0", "W0"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", BILLIARDS),
        ("m0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15", BILLIARDS),
        ("conway's_life", "B3/S23"),
        ("High-Life", "B36/S23"),
        ("Conway++", "B3/S234c"),
        ("leaplife", "B2n3/S23-q"),
        ("PedestrianLife", "B38/S23"),
        ("g4b2s345", "345/2/4"),
        ("Bosco's Rule", BUGS),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.to_string(), printed);
        assert_eq!(printed.parse(), Ok(rule));
    }
}

#[test]
fn a_faulty_spelling_is_named_with_its_cause() {
    check_refusals::<Rule>(&[
        ("B9/S", "counts 9 neighbours"),
        ("B5/S2V", "has only 4"),
        ("B2z/S", "letter z after 2"),
        ("B0c/S", "letter c after 0"),
        ("B2-/S", "minus"),
        ("B2a/S2H", "letter a after 2"),
        ("B1o/S2H", "letter o after 1"),
        ("B2a/S2V", "do not go with V"),
        ("B4/S2HT", "has only 3"),
        ("B3/B3", "once each"),
        ("23/3/300", "2 to 256"),
        ("23/03/3", "B0"),
        ("MAPabc", "base64"),
        ("Codd", "not supported"),
        ("Banks-I", "not supported"),
        ("Turmite_10n", "not supported"),
        ("", "empty"),
        ("R5,S33,B34", "R, C, S and B in that order"),
        ("R5,C0,B34,S33", "R, C, S and B in that order"),
        ("5,34,45,34", "five numbers"),
        ("R0,C0,S,B", "from 1 to 500"),
        ("R501,C0,S,B", "from 1 to 500"),
        ("R99999999999,C0,S,B", "from 1 to 500"),
        ("R251,C0,S,B,NL", "from 1 to 250"),
        ("R51,C0,S,B,NG", "from 1 to 50"),
        ("R1,C257,S,B", "2 to 256"),
        ("R1,C0,M2,S1..2,B1..2", "0 or 1 after M"),
        ("R1,C0,S1-,B1", "\"1-\" where a count"),
        ("R1,C0,S3-2,B1", "lower count must come first"),
        ("R1,C0,M1,S1,3,B1", "one span each"),
        ("R1,C0,M1,S0..2,B1..2", "at least 1"),
        ("R1,C0,S9,B1", "up to 9, but its neighbourhood adds up to only 8"),
        ("R1,C0,M1,S1..10,B1..2", "only 9"),
        ("R1,C3,S1,B0", "B0"),
        ("R1,C0,S1,B1,NQ", "has NQ"),
        ("R1,C0,S1,B1,Né", "a neighbourhood is one of"),
        ("R1,C0,S1,B1,N", "a neighbourhood is one of"),
        ("R1,C0,S1,B1,N@fg", "G where a hexadecimal digit"),
        ("R2,C0,S1,B1,N@ff", "6 digits after N@, but has 2"),
        ("R1,C0,S1,B1,NW1111", "9 or 18 digits"),
        ("R1,C3,S1,B1,NW111101111,01", "each of its 3 states"),
        ("R1,C2,S1,B1,NW111101111,11", "state 0"),
        ("R1,C0,S1,B1,NM,01", "\"01\" after its end"),
        ("B4/S3LE", "counts up to 4, but its neighbourhood adds up to only 3"),
        ("B3/S23LQ", "must end in L, LE"),
        ("B3/B4L", "once each"),
        ("345L", "once each"),
        ("3/4/257L", "2 to 256"),
        ("3/04/3L", "B0"),
        ("W31", "even"),
        ("W256", "0 to 254"),
        ("W30x", "W30x"),
        ("M0,8,4", "16 numbers"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,16", "0 to 15"),
        ("M1,8,4,3,2,5,9,7,1,6,10,11,12,13,14,0", "fills empty space"),
        ("M15,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "fills empty space"),
        ("B03/S23History", "has B0"),
        ("345/2/4Super", "two-state rule before Super"),
        ("B9/SHistory", "counts 9 neighbours"),
        ("LifeHistoryHistory", "\"LifeHistoryHistory\""),
        ("Duel99", "a range from 1 to 20"),
    ]);
}

#[test]
fn a_plus_a_star_or_a_final_minus_makes_another_name() {
    for name in ["Conway--", "Life+", "Life*"] {
        assert_eq!(name.parse::<Rule>().unwrap_err().unsupported(), Some(name));
    }
}
