//! HashLife on a torus.

use super::*;
use proptest::sample::select;

/// Tori that HashLife takes, with sides that line up with its squares and sides that do not.
fn any_torus() -> impl Strategy<Value = Topology> {
    let side = || select(vec![32, 33, 46, 64, 64, 100]);
    (0..4, side(), side(), -40..40).prop_map(|(kind, w, h, shift)| {
        let grid = match kind {
            0 => format!("T{w}{shift:+},{h}"),
            1 => format!("T{w},{h}{shift:+}"),
            _ => format!("T{w},{h}"),
        };
        grid.parse().unwrap()
    })
}

fn any_that_leaps() -> impl Strategy<Value = World> {
    any_world(any_torus())
        .prop_filter("HashLife must take it", |it| Simulation::new(it.clone()).can_leap())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn tori_agree_with_the_oracle(start in any_that_leaps(), legs in any_legs(), apart: bool) {
        check_legs(&start, if apart { Choice::Streams } else { Choice::HashLife }, &legs)?;
    }

    /// Long enough for steps of more than a lap, and for cycles to be skipped.
    #[test]
    fn settling_tori_agree_with_the_direct_engine(
        rule in select(vec!["Life", "B3/S2-i34q", "B0123478/S01234678", "LifeHistory", "23/3/3"]),
        topology in any_torus(),
        seed: u64,
        generations in 1000..20_000u64,
    ) {
        let empty = world("", rule, "").with_topology(topology);
        let start = empty.with_pattern(&soup_in(&empty, seed));
        let choice = if seed.is_multiple_of(2) { Choice::Streams } else { Choice::HashLife };
        let expected = run(&start, using(Choice::Direct), generations);
        prop_assert_eq!(run(&start, using(choice), generations), expected);
    }

    /// The second is a lone cell that a rule of blocks moves, which is in step only every other cell.
    #[test]
    fn a_drifting_torus_agrees_with_the_direct_engine(
        (picture, rule) in select(vec![(GLIDER, "Life"), ("O", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"), ("O", "Whirl")]),
        topology in any_torus(),
        generations in 1000..20_000u64,
    ) {
        let start = world(picture, rule, "");
        let is_allowed = start.rule.definition().check_grid(topology).is_ok();
        let start = start.with_topology(if is_allowed { topology } else { "T66+2,46".parse().unwrap() });
        let expected = run(&start, using(Choice::Direct), generations);
        prop_assert_eq!(run(&start, using(Choice::HashLife), generations), expected);
    }
}

#[test]
fn a_lone_glider_leaps_round_a_large_torus() {
    let moves = (1 << 48) + 12_345;
    for grid in ["T10000,9999", "T32768,32768", "T65536,32", "T5000+7,4001"] {
        let start = world(GLIDER, "Life", grid);
        let moved = |cell| start.topology.resolve(cell + Point::new(moves, moves)).unwrap();
        let expected: Pattern = start.pattern.points().into_iter().map(moved).collect();
        assert_eq!(run(&start, Options::default(), 4 * moves as u64).pattern, expected, "{grid}");
    }
}

#[test]
fn a_full_torus_runs_by_its_distinct_parts() {
    let empty = world("", "Life", "T65536,65536");
    let full = empty.with_pattern(&Pattern::filled(empty.topology.area()));
    assert!(run(&full, Options::default(), 1).pattern.is_empty());
}

#[test]
fn other_bounded_worlds_are_left_to_the_direct_engine() {
    for grid in ["P64,64", "K64*,64", "C64,64", "S64", "T0,64", "T31,64", "T65535,33"] {
        assert!(!Simulation::new(world(GLIDER, "Life", grid)).can_leap(), "{grid}");
    }
}
