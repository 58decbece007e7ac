//! The memory budget, the other limits, and cancelling.

use super::*;
use crate::COORDINATE_LIMIT;
use crate::testing::cancelled;

#[test]
fn hashlife_collects_garbage_within_a_small_budget() {
    let start = soup(150, "Life", "");
    for choice in [Choice::HashLife, Choice::Streams] {
        let tight = Options { memory_mb: 1, ..using(choice) };
        assert_eq!(run(&start, tight, 3000), run(&start, using(Choice::Direct), 3000));
    }
}

#[test]
fn a_halt_at_the_memory_budget_leaves_a_whole_generation() {
    let explosions = [
        soup(20, "Seeds", ""),
        soup(20, "B2/SSuper", ""),
        world("O", "R9,C0,S,B1,NX", ""),
        world("O", "R9,C0,S,B1,NXHistory", ""),
        world("O", "R3/T1/C3/NM/GH", ""),
    ];
    for (start, choice) in explosions.iter().flat_map(|it| CHOICES.map(|choice| (it, choice))) {
        let mut simulation =
            Simulation::with_options(start.clone(), Options { memory_mb: 1, ..using(choice) });
        assert_eq!(simulation.advance(1 << 20), Err(Halt::MemoryBudget { megabytes: 1 }));
        assert!(simulation.generation() > 5);
        assert_eq!(simulation.world(), run(start, using(Choice::Direct), simulation.generation()));
    }
}

#[test]
fn a_halt_at_the_coordinate_limit_leaves_a_whole_generation() {
    for (picture, rule, distance, min_generation) in [
        (GLIDER, "Life", 500, 1500),
        (GLIDER, LIFE_BY_SUMS, 12, 30),
        ("OO OO", "Whirl", 50, 20),
        ("O", "R1/T1/C3/GH", 100, 30),
    ] {
        let cells = drawn(picture).translated(Point::new(COORDINATE_LIMIT - distance, 0));
        let start = world("", rule, "").with_pattern(&cells);
        for choice in CHOICES {
            let mut simulation = Simulation::with_options(start.clone(), using(choice));
            assert_eq!(simulation.advance(1 << 30), Err(Halt::CoordinateLimit));
            assert!(simulation.generation() > min_generation);
            assert_eq!(simulation.world(), oracle::advance(&start, simulation.generation()));
        }
    }
    let at_limit = drawn("OO").translated(Point::new(COORDINATE_LIMIT - 2, 0));
    let mut general = Simulation::new(world("", "Duel2", "").with_pattern(&at_limit));
    assert_eq!(general.advance(1), Err(Halt::CoordinateLimit));
}

#[test]
fn the_last_generation_can_be_reached_but_not_passed() {
    let mut simulation = Simulation::new(world("OOO", "Life", ""));
    simulation.advance(u64::MAX).unwrap();
    assert_eq!(simulation.world().pattern, drawn("O O O").translated(Point::new(1, -1)));
    assert_eq!(simulation.advance(1), Err(Halt::GenerationLimit));
}

#[test]
fn a_gun_halts_at_the_coordinate_limit_rather_than_for_memory() {
    let gun = "........................O ......................O.O \
        ............OO......OO............OO ...........O...O....OO............OO \
        OO........O.....O...OO OO........O...O.OO....O.O ..........O.....O.......O \
        ...........O...O ............OO";
    let mut simulation = Simulation::new(world(gun, "Life", ""));
    assert_eq!(simulation.advance(1 << 63), Err(Halt::CoordinateLimit));
}

#[test]
fn a_full_world_that_cannot_fit_is_refused_at_generation_0() {
    for (rule, megabytes) in [
        ("Life", DEFAULT_MEMORY_MB),
        (LIFE_BY_SUMS, DEFAULT_MEMORY_MB),
        ("Duel2", 1),
        ("R1/T3/C3", DEFAULT_MEMORY_MB),
        ("BugsHistory", DEFAULT_MEMORY_MB),
    ] {
        let empty = world("", rule, "P65536,65536");
        let full = empty.with_pattern(&Pattern::filled(empty.topology.area()));
        let options = Options { memory_mb: megabytes, ..Options::default() };
        let mut simulation = Simulation::with_options(full.clone(), options);
        assert_eq!(simulation.advance(1), Err(Halt::MemoryBudget { megabytes }));
        assert!(simulation.world().is_copy_of(&full));
    }
}

#[test]
fn the_world_that_comes_out_leaves_room_for_the_engine() {
    for (rule, choice) in
        [("Seeds", Choice::Direct), ("B12/S345/C3", Choice::Direct), ("Seeds", Choice::HashLife)]
    {
        let options = Options { memory_mb: 1, ..using(choice) };
        let mut simulation = Simulation::with_options(soup(20, rule, ""), options);
        assert_eq!(simulation.advance(1 << 20), Err(Halt::MemoryBudget { megabytes: 1 }));
        let bytes = simulation.world().pattern.bytes();
        assert!((100_000..500_000).contains(&bytes), "{rule} {choice:?}: {bytes}");
    }
}

#[test]
fn cancelled_work_leaves_the_generation_before_it_and_can_be_taken_up_again() {
    let (stop, go_on, options) = (&cancelled(), &Cancel::never(), Options::default());
    for rule in ["Life", "LifeSuper", LIFE_BY_SUMS, "R1,C0,S2-3,B3History", "R1/T2/C2"] {
        let start = soup(70, rule, "T70,70");
        let method = Method::of(&start.rule, options);
        assert_eq!(method.direct_engine(&start, options, stop).err(), Some(Stop::Cancelled));
        assert!(method.hashlife(options).is_none_or(|mut it| it.load(&start, stop).is_err()));
        let mut engine = method.direct_engine(&start, options, go_on).unwrap();
        for target in [16, 32, 35] {
            let before = oracle::advance(&start, engine.generation());
            assert_eq!(engine.advance(target, Instant::now(), stop), Err(Stop::Cancelled));
            assert_eq!(engine.snapshot(go_on), Ok(before.pattern));
            while engine.generation() < target {
                engine.advance(target, Instant::now(), go_on).unwrap();
            }
            assert_eq!(engine.snapshot(stop), Err(Cancelled));
            assert_eq!(engine.snapshot(go_on), Ok(oracle::advance(&start, target).pattern));
        }
    }
}

#[test]
fn a_cancelled_snapshot_can_be_taken_again() {
    let start = soup(100, "Life", "");
    for choice in CHOICES {
        let mut simulation = Simulation::with_options(start.clone(), using(choice));
        simulation.advance(5).unwrap();
        assert_eq!(simulation.run_to(5, &cancelled()), Err(Stop::Cancelled));
        assert_eq!(simulation.world(), oracle::advance(&start, 5));
    }
}
