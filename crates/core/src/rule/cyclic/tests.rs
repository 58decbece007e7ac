use super::Cyclic;
use crate::engine::Options;
use crate::testing::{Cells, check_refusals, fate, parsed, pattern_of, rng, run, seeded, world};
use crate::{Point, Rect, Rule};
use proptest::prelude::*;
use rand::RngExt;

#[test]
fn fields_come_in_any_order_and_print_in_one() {
    for (text, printed) in [
        ("r3 / c8 / t5", "R3/T5/C8/NM"),
        ("R2/T4/C5/GH/nn/", "R2/T4/C5/NN/GH"),
        ("R50/T10200/C255/NM", "R50/T10200/C255/NM"),
        ("Cyclic spirals", "R3/T5/C8/NM"),
    ] {
        assert_eq!(parsed(text).to_string(), printed);
    }
}

#[test]
fn a_faulty_spelling_is_named_with_its_cause() {
    check_refusals::<Rule>(&[
        ("R51/T1/C3", "R and a number from 1 to 50"),
        ("R1/T0/C3", "T and a number from 1 to 8"),
        ("R2/T13/C3/NN", "T and a number from 1 to 12"),
        ("R1/T1/C256", "C and a number from 2 to 255"),
        ("R1/T1", "C and a number"),
        ("R1/T1/C3/NH", "\"NH\" where"),
        ("R1/T1/C3/é", "\"é\" where"),
        ("R1/T1/T2/C3", "T twice"),
    ]);
}

#[test]
fn numbers_past_their_limits_give_the_nearest_rule() {
    let usual = *parsed("R3/T40/C8/NM").cyclic().unwrap();
    assert_eq!(Cyclic { is_diamond: true, ..usual }.rule(), parsed("R3/T24/C8/NN"));
    assert_eq!(Cyclic { range: 0, colours: 0, ..usual }.rule(), parsed("R1/T8/C2/NM"));
    assert_eq!(Cyclic { range: u32::MAX, threshold: 0, ..usual }.rule(), parsed("R50/T1/C8/NM"));
}

#[test]
fn a_fate_gives_the_count_and_the_threshold() {
    for (rule, state, neighbours, next, words) in [
        (
            "R1/T2/C4",
            1,
            &[2, 2, 3][..],
            2,
            "2 neighbours have the next colour, and it needs 2: becomes colour 2",
        ),
        (
            "R1/T2/C4",
            1,
            &[2, 3],
            1,
            "1 neighbour has the next colour, but it needs 2: stays colour 1",
        ),
        (
            "R1/T8/C4",
            3,
            &[],
            0,
            "8 neighbours have the next colour, and it needs 8: becomes colour 0",
        ),
        ("R1/T1/C4/GH", 0, &[1], 1, "1 neighbour is excited, and it needs 1: becomes excited"),
        ("R1/T1/C4/GH", 3, &[3], 0, "Whatever is around it, it is resting next"),
    ] {
        assert_eq!(fate(rule, state, neighbours), (next, words.to_owned()));
    }
}

#[test]
fn nothing_past_a_flat_edge_has_a_colour() {
    let last_colour: Cells = Rect::centred(4, 4).points().map(|cell| (cell, 2)).collect();
    let start = world("", "R1/T1/C3", "P4,4").with_pattern(&pattern_of(&last_colour));
    assert_eq!(run(&start, Options::default(), 1 << 40).pattern, start.pattern);
    assert!(start.explain(Point::new(-2, -2)).fate.to_string().ends_with("stays colour 2"));
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The definition, on a plain array that is full of every colour.
    #[test]
    fn a_full_world_runs_by_the_definition(
        range in 1..=10i64,
        colours in prop_oneof![2..9u8, Just(255)],
        [is_diamond, is_excitable, wraps]: [bool; 3],
        [width, height] in [1..140i64, 1..20i64],
        seed: u64,
    ) {
        let is_near = |at: &Point| !is_diamond || at.x.abs() + at.y.abs() <= range;
        let offsets = Vec::from_iter(Rect::centred(1, 1).grown(range).points().filter(is_near));
        let threshold = (offsets.len() / usize::from(colours)).max(1);
        let (shape, model) = (["NM", "NN"][usize::from(is_diamond)], ["", "/GH"][usize::from(is_excitable)]);
        let rule = format!("R{range}/T{threshold}/C{colours}/{shape}{model}");
        let empty = world("", &rule, &format!("{}{width},{height}", if wraps { 'T' } else { 'P' }));

        let (area, mut rng) = (Rect::centred(width, height), rng(seed));
        let as_pattern = |states: &[u8]| pattern_of(&area.points().zip(states.to_vec()).collect());
        let mut states = Vec::from_iter(area.points().map(|_| rng.random_range(0..colours)));
        let start = empty.with_pattern(&as_pattern(&states));
        for _ in 0..4 {
            let seen_at = |Point { x, y }| {
                let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                let place = y.rem_euclid(height) * width + x.rem_euclid(width);
                (wraps || is_inside).then(|| states[place as usize])
            };
            let next_state = |(cell, &state): (Point, &u8)| {
                let next = ((u16::from(state) + 1) % u16::from(colours)) as u8;
                let count = offsets.iter().filter(|&&at| seen_at(cell + at) == Some(next)).count();
                if count >= threshold || is_excitable && state > 0 { next } else { state }
            };
            states = Rect::new(0, 0, width, height).points().zip(&states).map(next_state).collect();
        }
        prop_assert_eq!(run(&start, Options::default(), 4).pattern, as_pattern(&states));
    }
}
