use crate::rule::Phase;
use crate::{Point, Rule};
use std::collections::BTreeSet;

fn neighbours(rule: &str, phase: Phase) -> BTreeSet<Point> {
    rule.parse::<Rule>().unwrap().definition().neighbours(phase).into_iter().collect()
}

#[test]
fn every_spelling_prints_canonically() {
    for (text, canonical) in [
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
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
    }
}

#[test]
fn a_faulty_spelling_gets_its_cause() {
    for (text, cause) in [
        ("B4/S3LE", "counts up to 4, but its neighbourhood adds up to only 3"),
        ("B3/S23LQ", "must end in L, LE"),
        ("B3/B4L", "once each"),
        ("345L", "once each"),
        ("3/4/257L", "2 to 256"),
        ("3/04/3L", "B0"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn all_twelve_cells_are_those_of_larger_than_life() {
    for is_odd_row in [false, true] {
        let phase = Phase { is_odd_row, ..Phase::default() };
        assert_eq!(neighbours("B1/SL", phase), neighbours("R1,C0,S,B1,NL", phase));
    }
}

#[test]
fn a_triangle_is_a_neighbour_of_its_neighbours() {
    for (suffix, cells) in [("E", 3), ("R", 3), ("O", 6), ("V", 9), ("I", 6), ("B", 9), ("", 12)] {
        let spelling = format!("B1/SL{suffix}");
        let rule: Rule = spelling.parse().unwrap();
        let offsets = neighbours(&spelling, Phase::default());
        assert_eq!(offsets.len(), cells);
        for offset in offsets {
            assert!(neighbours(&spelling, rule.phase_at(offset, 0)).contains(&-offset));
        }
    }
}

#[test]
fn a_grid_must_have_even_sides() {
    let rule = "B4/S34L".parse::<Rule>().unwrap();
    let rule = rule.definition();
    for (grid, is_allowed) in [("T2,2", true), ("P0,8", true), ("T7,8", false), ("T8+2,8", false)] {
        assert_eq!(rule.check_grid(grid.parse().unwrap()).is_ok(), is_allowed, "{grid}");
    }
}
