mod kernels;
mod limits;
mod many_states;
mod pausing;
mod streams;
mod tori;

use super::general::General;
use super::kernel::Level;
use super::*;
use crate::testing::{
    GLIDER, any_rule, any_topology, any_world, drawn, oracle, rng, run, seeded, soup_in, world,
};
use crate::{Point, Rect, Topology, World};
use proptest::collection::vec;
use proptest::prelude::*;

const R_PENTOMINO: &str = ".OO OO. .O.";
/// Life as a rule of sums, which the range engine runs.
const LIFE_BY_SUMS: &str = "R1,C0,S2-3,B3";
const CHOICES: [Choice; 4] = [Choice::Auto, Choice::Direct, Choice::HashLife, Choice::Streams];

fn using(choice: Choice) -> Options {
    Options { choice, ..Options::default() }
}

fn by_next_state(start: &World, generations: u64) -> World {
    let go_on = &Cancel::never();
    let target = start.generation + generations;
    let mut engine = General { world: start.clone(), options: Options::default() };
    while engine.generation() < target {
        engine.advance(target, Instant::now(), go_on).unwrap();
    }
    start.with_pattern(&engine.snapshot(go_on).unwrap()).at_generation(target)
}

fn soup(side: i64, rule: &str, grid: &str) -> World {
    let cells = Pattern::random(Rect::centred(side, side), 0.4, &mut rng(7));
    world("", rule, grid).with_pattern(&cells)
}

fn hashlife_with(start: &World, options: Options) -> Box<dyn HashLifeEngine> {
    let mut engine = Method::of(&start.rule, options).hashlife(options).unwrap();
    engine.load(start, &Cancel::never()).unwrap();
    engine
}

/// Runs the legs in turn at every SIMD level, and compares each with the oracle.
fn check_legs(start: &World, choice: Choice, legs: &[u64]) -> Result<(), TestCaseError> {
    let simulate =
        |level| Simulation::with_options(start.clone(), Options { level, ..using(choice) });
    let is_by_bits = matches!(Method::of(&start.rule, Options::default()), Method::Bits(_));
    let levels = if is_by_bits { usize::MAX } else { 1 };
    let mut simulations: Vec<_> =
        Level::available().take(levels).map(|level| (level, simulate(level))).collect();
    let mut expected = start.clone();
    for &leg in legs {
        expected = oracle::advance(&expected, leg);
        for (level, simulation) in &mut simulations {
            simulation.advance(leg).unwrap();
            prop_assert_eq!(&simulation.world(), &expected, "{:?}", level);
        }
    }
    Ok(())
}

fn any_legs() -> impl Strategy<Value = Vec<u64>> {
    vec(prop_oneof![Just(1u64), 1..9u64, 8..27u64], 1..4)
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_family_agrees_with_the_oracle_on_every_grid(start in any_world(any_topology()), legs in any_legs()) {
        check_legs(&start, Choice::Direct, &legs)?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn hashlife_agrees_with_the_oracle(start in any_world(Just(Topology::INFINITE)), legs in any_legs()) {
        check_legs(&start, Choice::HashLife, &legs)?;
        check_legs(&start, Choice::Streams, &legs)?;
    }

    /// Here the general engine is also given rules that have a faster one.
    #[test]
    fn next_state_alone_agrees_with_the_oracle(start in any_world(any_topology()), leg in 1..6u64) {
        prop_assume!(start.rule.row_rule().is_none());
        prop_assert_eq!(by_next_state(&start, leg), oracle::advance(&start, leg));
    }

    #[test]
    fn edits_and_rule_changes_take_effect_in_mid_run(
        mut expected in any_world(prop_oneof![Just(Topology::INFINITE), any_topology()]),
        choice in proptest::sample::select(CHOICES.to_vec()),
        changes in vec((1..12u64, any::<u64>(), proptest::option::of(any_rule())), 3),
    ) {
        let mut simulation = Simulation::with_options(expected.clone(), using(choice));
        for (leg, seed, rule) in changes {
            simulation.advance(leg).unwrap();
            expected = oracle::advance(&expected, leg);
            prop_assert_eq!(&simulation.world(), &expected);
            expected = match rule {
                Some(rule) if rule.definition().check_grid(expected.topology).is_ok() => {
                    expected.with_rule(rule)
                }
                _ => expected.with_pattern(&expected.pattern.overlaid(&soup_in(&expected, seed))),
            };
            simulation.set_world(expected.clone());
        }
    }

    /// Long, even runs are where tiles fall asleep, wake and are dropped.
    #[test]
    fn settling_ash_agrees_with_the_oracle(topology in any_topology(), seed: u64, leg in 1..17u64) {
        let empty = world("", "Life", "").with_topology(topology);
        let start = empty.with_pattern(&soup_in(&empty, seed));
        check_legs(&start, Choice::Direct, &vec![leg; 160 / leg as usize])?;
    }
}

#[test]
fn every_thread_count_agrees_with_the_oracle() {
    for (rule, grid) in
        [("Life", "T610,500"), ("345/2/4", "P600,600"), ("tlife", "K600*,520"), ("B2/S", "")]
    {
        let full = soup(620, rule, grid);
        let stripes = (-310..310).step_by(40).map(|y| Pattern::filled(Rect::new(-310, y, 620, 5)));
        let stripes = stripes.fold(Pattern::default(), |all, stripe| all.overlaid(&stripe));
        let start = full.with_pattern(&full.pattern.within(&stripes));
        let expected = oracle::advance(&start, 17);
        for threads in [1, 2, 3, 8] {
            assert_eq!(
                run(&start, Options { threads, ..using(Choice::Direct) }, 17),
                expected,
                "{rule}"
            );
        }
    }
}

#[test]
fn the_r_pentomino_ends_the_same_in_every_engine() {
    let ends = CHOICES.map(|choice| run(&world(R_PENTOMINO, "Life", ""), using(choice), 30_001));
    assert_eq!(ends[0].pattern.population(), 116);
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn a_glider_laps_a_round_world_and_ends_as_a_block_in_a_flat_one() {
    let round = world(GLIDER, "Life", "T100,100");
    assert_eq!(run(&round, Options::default(), 400).pattern, round.pattern);
    let flat = run(&world(GLIDER, "Life", "P100,100"), Options::default(), 400);
    assert_eq!(flat.pattern, drawn("OO OO").translated(Point::new(48, 48)));
}

#[test]
fn a_repeating_world_reaches_any_generation() {
    let far = (1 << 50) + 3;
    for (picture, rule, grid, period) in [
        (GLIDER, "Life", "T100,100", 400),
        ("OOO", "Life", "P65536,65536", 2),
        (GLIDER, "Life", "K20*,20", 160),
        (GLIDER, LIFE_BY_SUMS, "T10,10", 40),
        ("OOO", LIFE_BY_SUMS, "P65536,65536", 2),
        ("OO OO", LIFE_BY_SUMS, "", 1),
        ("OO", "Whirl", "T24,20", 120),
    ] {
        let start = world(picture, rule, grid);
        let expected = oracle::advance(&start, far % period).at_generation(far);
        assert_eq!(run(&start, Options::default(), far), expected);
    }
}

#[test]
fn a_spaceship_flies_a_trillion_generations() {
    for (picture, rule, distance) in [(GLIDER, "Life", 1 << 38), ("O", "Whirl", 1 << 40)] {
        let start = world(picture, rule, "");
        let end = run(&start, Options::default(), 1 << 40);
        assert_eq!(end.pattern, start.pattern.translated(Point::new(distance, distance)));
    }
}

#[test]
fn every_single_birth_count_agrees_with_the_oracle() {
    for (neighbours, states) in (1..=8).flat_map(|count| [(count, 2), (count, 3)]) {
        let cells =
            Pattern::random(Rect::centred(30, 30), f64::from(neighbours) / 9.0, &mut rng(5));
        let start = world("", &format!("/{neighbours}/{states}"), "").with_pattern(&cells);
        for choice in [Choice::Direct, Choice::HashLife] {
            check_legs(&start, choice, &[1, 2]).unwrap();
        }
    }
}

#[test]
fn a_range_wider_than_the_world_sees_cells_more_than_once() {
    for grid in ["T7,5", "T9+2,6", "P30,4", "T0,3", ""] {
        let start = soup(6, "Duel18", grid);
        let start = start.with_pattern(&start.pattern.cropped(Rect::centred(6, 1)));
        check_legs(&start, Choice::Auto, &[1, 1]).unwrap();
    }
}
