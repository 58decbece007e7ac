//! The engines for rules of many states.

use super::*;
use crate::Rule;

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

#[test]
fn every_thread_count_agrees_with_the_bit_kernels() {
    let go_on = &Cancel::never();
    for grid in ["", "T330+7,310", "K300*,290", "S300"] {
        let history = soup(340, "LifeHistory", grid);
        let marked = history.with_pattern(&history.pattern.overlaid(&soup_in(&history, 3)));
        let expected = run(&marked, using(Choice::Direct), 12).pattern;
        let method = Method::States(Arc::new(Transition::of(&marked.rule).unwrap()));
        for threads in [1, 3] {
            let options = Options { threads, ..Options::default() };
            let mut engine = method.direct_engine(&marked, options, go_on).unwrap();
            while engine.generation() < 12 {
                engine.advance(12, Instant::now(), go_on).unwrap();
            }
            assert_eq!(engine.snapshot(go_on).unwrap(), expected, "{grid}");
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
fn a_pattern_of_trillions_of_cells_runs_by_its_distinct_parts() {
    let side = 1 << 22;
    let square = Pattern::filled(Rect::square(Point::default(), side));
    let start = world("", "WireWorld", "").with_pattern(&square);
    let tails = run(&start, Options::default(), 1).pattern;
    assert!(tails.is_all(2));
    assert_eq!(tails.population(), square.population());
    let mut direct = Simulation::with_options(start, using(Choice::Direct));
    assert_eq!(direct.advance(1), Err(Halt::MemoryBudget { megabytes: DEFAULT_MEMORY_MB }));
}

#[test]
fn a_snapshot_shares_all_that_has_not_changed() {
    let mut wires = crate::pattern::Builder::default();
    for point in Rect::square(Point::default(), 309).points().filter(|point| point.y % 3 == 0) {
        wires.add_cell(point, if point == Point::default() { 1 } else { 3 });
    }
    let start = world("", "WireWorld", "").with_pattern(&wires.finish());
    let end = run(&start, using(Choice::Direct), 1);
    assert_eq!(end, oracle::advance(&start, 1));
    assert!(end.pattern.bytes_beyond(&start.pattern) < start.pattern.bytes() / 20);
}
