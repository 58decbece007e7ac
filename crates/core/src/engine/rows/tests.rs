use crate::testing::{any_row_rule, any_topology, oracle, rng, run, seeded, soup_over, world};
use crate::{COORDINATE_LIMIT, Halt, Options, Pattern, Point, Rect, Rule, Simulation, World};
use proptest::collection::vec;
use proptest::prelude::*;

/// Checks one simulation that runs every leg, and a fresh one for each, as after reopening.
fn check_legs(start: &World, legs: &[u64]) {
    let mut simulation = Simulation::new(start.clone());
    let mut expected = start.clone();
    for &leg in legs {
        let afresh = run(&expected, Options::default(), leg);
        expected = oracle::advance(&expected, leg);
        assert_eq!(afresh, expected);
        simulation.advance(leg).unwrap();
        if let Some(outline) = simulation.outline() {
            assert_eq!(outline, (expected.pattern.population(), expected.pattern.bounds()));
        }
        assert_eq!(simulation.world(), expected);
    }
}

fn with_soup(empty: &World, area: Rect, seed: u64) -> World {
    empty.with_pattern(&soup_over(empty, area, 0.4, &mut rng(seed)))
}

#[test]
fn all_256_rules_agree_with_the_oracle() {
    for number in 0..=255 {
        for grid in ["P5,9", "T66,7", "T3,0", ""] {
            let empty = world("", &format!("Rule {number}"), grid);
            check_legs(&with_soup(&empty, Rect::new(-4, -3, 40, 1), number), &[1, 1, 2, 9]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_rule_agrees_with_the_oracle_on_any_grid(
        rule in any_row_rule(),
        grid in prop_oneof![any_topology(), "[PT](511|512|513|600),(0|20)".prop_map(|it| it.parse().unwrap())],
        (width, height) in (prop_oneof![1..9i64, 500..700i64], 0..3i64),
        generation in 0..3u64,
        legs in vec(prop_oneof![Just(1u64), 1..40u64], 1..4),
        seed: u64,
    ) {
        if rule.definition().check_grid(grid).is_ok() {
            let empty = World::new(&Pattern::default(), rule, grid).at_generation(generation);
            check_legs(&with_soup(&empty, Rect::centred(width, height), seed), &legs);
        }
    }
}

#[test]
fn a_row_that_repeats_reaches_any_generation() {
    for (rule, grid) in [("Rule 90", "T6,40"), ("Rule 7", "T5,3"), ("Rule 1", "P0,5")] {
        let start = world("O", rule, grid);
        check_legs(&start, &[301, 200]);
        let far = (1 << 60) + 101;
        assert_eq!(
            run(&start, Options::default(), far),
            oracle::advance(&start, 101).at_generation(far)
        );
    }
}

#[test]
fn a_picture_of_many_batches_has_the_known_population() {
    // Pascal's triangle has 3^n odd numbers in its first 2^n rows.
    let end = run(&world("O", "Rule 90", ""), Options::default(), (1 << 13) - 1);
    assert_eq!(end.population(), 3u128.pow(13));
    assert_eq!(end.pattern.bounds(), Some(Rect::new(-8191, 0, 16383, 8192)));
}

#[test]
fn a_picture_keeps_to_the_memory_budget() {
    let options = Options { memory_mb: 2, ..Options::default() };
    let mut simulation = Simulation::with_options(world("O", "Rule 30", ""), options);
    assert_eq!(simulation.advance(1 << 40), Err(options.out_of_memory()));
    let bytes = simulation.world().pattern.bytes();
    assert!((1 << 20..=2 << 20).contains(&bytes), "{bytes}");
    run(&world("O", "Rule 30", "T100,100"), options, 100_000);
}

#[test]
fn a_row_past_a_limit_is_refused() {
    let advance = |cells: &[Point]| {
        let cells = cells.iter().copied().collect();
        Simulation::new(World::new(&cells, Rule::elementary(90), Default::default())).advance(9)
    };
    let too_wide = advance(&[Point::default(), Point::new(1 << 50, 0)]);
    assert_eq!(too_wide, Err(Options::default().out_of_memory()));
    for cell in [Point::new(0, COORDINATE_LIMIT - 3), Point::new(3 - COORDINATE_LIMIT, 0)] {
        assert_eq!(advance(&[cell]), Err(Halt::CoordinateLimit));
    }
}
