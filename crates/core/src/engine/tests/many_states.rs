//! The engines for rules of many states.

use super::*;
use crate::testing::cancelled;
use crate::{COORDINATE_LIMIT, Rule};
use std::time::Duration;

/// A world under a rule of range 1 that is not logic on bits.
fn any_of_many_states(topology: impl Strategy<Value = Topology>) -> impl Strategy<Value = World> {
    let is_of_many_states =
        |rule: &Rule| matches!(Method::of(rule, Options::default()), Method::States(_));
    let rule = any_rule().prop_filter("another method runs it", is_of_many_states);
    (rule, topology, any::<u64>(), 0..2u64).prop_map(|(rule, topology, seed, generation)| {
        let is_allowed = rule.definition().check_grid(topology).is_ok();
        let topology = if is_allowed { topology } else { "T66,30".parse().unwrap() };
        let empty = World::new(&Pattern::default(), rule, topology).at_generation(generation);
        empty.with_pattern(&soup_in(&empty, seed))
    })
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn changes_reach_across_every_edge(start in any_of_many_states(any_topology()), legs in vec(1..7u64, 3)) {
        check_legs(&start, Choice::Direct, &legs)?;
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Longer than the oracle could follow, with a move by an odd distance between the legs.
    #[test]
    fn the_engines_agree_on_long_runs(mut start in any_of_many_states(Just(Topology::INFINITE)), legs in vec(1..45u64, 2)) {
        let mut hashlife = Simulation::with_options(start.clone(), using(Choice::HashLife));
        for leg in legs {
            let end = hashlife.run_from(&start, leg, &Cancel::never()).unwrap();
            prop_assert_eq!(&end, &run(&start, using(Choice::Direct), leg));
            start = end.with_pattern(&end.pattern.translated(Point::new(1, leg as i64)));
        }
    }
}

/// Super does the same as History with the states that they share, but on other engines.
#[test]
fn every_thread_count_agrees_with_the_bit_kernels() {
    for grid in ["", "T330+7,310", "K300*,290", "S300"] {
        let history = soup(340, "LifeHistory", grid);
        let marked = history.with_pattern(&history.pattern.overlaid(&soup_in(&history, 3)));
        let expected = run(&marked, using(Choice::Direct), 12).pattern;
        for threads in [1, 3] {
            let options = Options { threads, ..using(Choice::Direct) };
            let end = run(&marked.with_rule("LifeSuper".parse().unwrap()), options, 12);
            assert_eq!(end.pattern, expected, "{grid}");
        }
    }
}

#[test]
fn a_traveller_needs_no_memory_for_where_it_has_been() {
    let tight = Options { memory_mb: 1, ..using(Choice::Direct) };
    let end = run(&world("O", "Whirl", ""), tight, 20_000);
    assert_eq!(end.pattern.points(), [Point::new(20_000, 20_000)]);
}

#[test]
fn a_repeating_world_reaches_any_generation() {
    let far = (1 << 50) + 3;
    let round = world("OO", "Whirl", "T24,20");
    let expected = oracle::advance(&round, far % 120).at_generation(far);
    assert_eq!(run(&round, Options::default(), far), expected);
    let end = run(&world("O", "Whirl", ""), Options::default(), far);
    assert_eq!(end.pattern.points(), [Point::new(far as i64, far as i64)]);
}

#[test]
fn a_pattern_of_trillions_of_cells_runs_by_its_distinct_parts() {
    let side = 1 << 22;
    let square = Pattern::filled(Rect::square(Point::default(), side));
    let start = world("", "B3/S012345678Investigator", "").with_pattern(&square);
    let population = run(&start, Options::default(), 1).pattern.population();
    assert_eq!(population, (side * side + 4 * (side - 2)) as u128);
    let mut direct = Simulation::with_options(start, using(Choice::Direct));
    assert_eq!(direct.advance(1), Err(Halt::MemoryBudget { megabytes: DEFAULT_MEMORY_MB }));
}

#[test]
fn a_halt_leaves_a_whole_generation() {
    let near = Point::new(COORDINATE_LIMIT - 50, 0);
    let travellers = world("", "Whirl", "").with_pattern(&drawn("OO OO").translated(near));
    let explosion = soup(20, "B2/SSuper", "");
    for choice in CHOICES {
        let mut simulation = Simulation::with_options(travellers.clone(), using(choice));
        assert_eq!(simulation.advance(99), Err(Halt::CoordinateLimit));
        assert!(simulation.generation() > 20);
        assert_eq!(simulation.world(), oracle::advance(&travellers, simulation.generation()));

        let tight = Options { memory_mb: 1, ..using(choice) };
        let mut simulation = Simulation::with_options(explosion.clone(), tight);
        assert_eq!(simulation.advance(1 << 20), Err(Halt::MemoryBudget { megabytes: 1 }));
        assert!(simulation.generation() > 0);
        let history = explosion.with_rule("B2/SHistory".parse().unwrap());
        let expected = run(&history, using(Choice::Direct), simulation.generation());
        assert_eq!(simulation.world().pattern, expected.pattern);
    }
}

#[test]
fn cancelled_work_can_be_taken_up_again() {
    let start = soup(70, "LifeSuper", "T70,70");
    let go_on = &Cancel::never();
    let method = Method::of(&start.rule, Options::default());
    let load = |cancel| method.direct_engine(&start, Options::default(), cancel);
    let stop = &cancelled();
    assert_eq!(load(stop).err(), Some(Stop::Cancelled));
    let mut engine = load(go_on).unwrap();
    let later = Instant::now() + Duration::from_secs(3600);
    for target in [2, 5] {
        assert_eq!(engine.advance(target, later, stop), Err(Stop::Cancelled));
        engine.advance(target, later, go_on).unwrap();
        assert_eq!(engine.snapshot(stop), Err(Cancelled));
        assert_eq!(engine.snapshot(go_on), Ok(oracle::advance(&start, target).pattern));
    }
}

#[test]
fn a_snapshot_shares_all_that_has_not_changed() {
    let places = Rect::square(Point::default(), 103).points();
    let blocks: Pattern = places
        .flat_map(|at| drawn("OO OO").translated(Point::new(3 * at.x, 3 * at.y)).points())
        .collect();
    let still = blocks.without(&Pattern::filled(Rect::square(Point::default(), 9)));
    let start = world("", "LifeInvestigator", "");
    let start = start.with_pattern(&still.overlaid(&drawn("... ... ... ..OOO")));
    let end = run(&start, using(Choice::Direct), 1);
    assert_eq!(end, oracle::advance(&start, 1));
    assert!(end.pattern.bytes_beyond(&start.pattern) < start.pattern.bytes() / 20);
}
