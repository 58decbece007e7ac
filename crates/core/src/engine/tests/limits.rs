//! The memory budget, the other limits, and cancelling.

use super::*;
use crate::COORDINATE_LIMIT;
use crate::engine::direct::Direct;
use crate::engine::hashlife::HashLife;
use crate::engine::kernel::Kernel;
use crate::testing::cancelled;
use std::sync::Arc;

#[test]
fn hashlife_collects_garbage_within_a_small_budget() {
    let start = soup(150, "Life", "");
    let tight = Options { memory_mb: 1, ..using(Choice::HashLife) };
    assert_eq!(run(&start, tight, 3000), run(&start, using(Choice::Direct), 3000));
}

#[test]
fn a_halt_at_the_memory_budget_leaves_a_whole_generation() {
    let start = soup(20, "Seeds", "");
    for choice in CHOICES {
        let mut simulation =
            Simulation::with_options(start.clone(), Options { memory_mb: 1, ..using(choice) });
        assert_eq!(simulation.advance(1 << 20), Err(Halt::MemoryBudget { megabytes: 1 }));
        assert!(simulation.generation() > 0);
        assert_eq!(simulation.world(), run(&start, using(Choice::Direct), simulation.generation()));
    }
}

#[test]
fn a_halt_at_the_coordinate_limit_leaves_a_whole_generation() {
    let near = Point::new(COORDINATE_LIMIT - 500, 0);
    let start = world("", "Life", "").with_pattern(&drawn(GLIDER).translated(near));
    for choice in CHOICES {
        let mut simulation = Simulation::with_options(start.clone(), using(choice));
        assert_eq!(simulation.advance(1 << 30), Err(Halt::CoordinateLimit));
        assert!(simulation.generation() > 1500);
        assert_eq!(simulation.world(), oracle::advance(&start, simulation.generation()));
    }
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
    let empty = world("", "Life Without Death", "T65536,65536");
    let full = empty.with_pattern(&Pattern::filled(empty.topology.area()));
    let mut simulation = Simulation::new(full.clone());
    let stop = simulation.run_to(1, &Cancel::never()).err();
    assert_eq!(stop, Some(Stop::Halted(Halt::MemoryBudget { megabytes: DEFAULT_MEMORY_MB })));
    assert!(simulation.world().is_copy_of(&full));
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

fn kernel_for(world: &World) -> Arc<Kernel> {
    Arc::new(Kernel::new(world.rule.bit_logic().unwrap(), Level::fastest()))
}

#[test]
fn loading_is_cancelled() {
    let start = soup(100, "Life", "");
    let direct = Direct::new(&start, kernel_for(&start), Options::default(), &cancelled());
    assert_eq!(direct.err(), Some(Stop::Cancelled));
    let mut hashlife = HashLife::new(kernel_for(&start), Options::default());
    assert_eq!(hashlife.load(&start, &cancelled()), Err(Stop::Cancelled));
    assert_eq!(General::new(&start, Options::default(), &cancelled()).err(), Some(Stop::Cancelled));
}

#[test]
fn a_cancelled_pass_leaves_the_generation_before_it() {
    let start = soup(100, "Life", "T100,100");
    let go_on = &Cancel::never();
    let mut direct = Direct::new(&start, kernel_for(&start), Options::default(), go_on).unwrap();
    for target in [16, 32, 35] {
        let before = direct.generation();
        assert_eq!(direct.advance(target, Instant::now(), &cancelled()), Err(Stop::Cancelled));
        assert_eq!(direct.snapshot(go_on), Ok(oracle::advance(&start, before).pattern));
        while direct.generation() < target {
            direct.advance(target, Instant::now(), go_on).unwrap();
        }
        assert_eq!(direct.snapshot(go_on), Ok(oracle::advance(&start, target).pattern));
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

#[test]
fn the_general_engine_keeps_to_the_same_limits() {
    let go_on = &Cancel::never();
    let tight = Options { memory_mb: 1, ..Options::default() };
    let too_large = General::new(&soup(600, "Duel2", ""), tight, go_on).err();
    assert_eq!(too_large, Some(Stop::Halted(Halt::MemoryBudget { megabytes: 1 })));

    let near = Point::new(COORDINATE_LIMIT - 50, 0);
    let start = world("", "Whirl", "").with_pattern(&drawn("OO OO").translated(near));
    let mut engine = General::new(&start, Options::default(), go_on).unwrap();
    let halt = (0..99).find_map(|_| engine.advance(99, Instant::now(), go_on).err());
    assert_eq!(halt, Some(Stop::Halted(Halt::CoordinateLimit)));
    assert!(engine.generation() > 20);
    assert_eq!(engine.snapshot(go_on), Ok(oracle::advance(&start, engine.generation()).pattern));
}
