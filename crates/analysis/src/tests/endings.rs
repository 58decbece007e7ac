//! Forecasts.

use super::*;
use crate::run::Motion;
use crate::settle::Analyser;
use std::collections::BTreeMap;

/// When a world settles, with what period, and what escapes.
fn settling(world: &World) -> (u64, u64, String) {
    let Ending::Settles { generation, remainder, escaping } = foreseen(world) else {
        panic!("{world:?}")
    };
    (
        generation,
        remainder.filter(|it| !it.is_moving()).map_or(1, |it| it.period),
        listed(&escaping),
    )
}

fn repeats(period: u64, x: i64, y: i64) -> Ending {
    let motion = Motion { period, displacement: Point::new(x, y) };
    Ending::Repeats(Identity::uncoded(&Rule::life(), motion))
}

#[test]
fn methuselahs_end_when_they_are_known_to() {
    assert_eq!(settling(&life(R_PENTOMINO)), (1103, 2, "6 Glider".into()));
    assert_eq!(settling(&advanced(&life(R_PENTOMINO), 777)).0, 1103);
    assert_eq!(settling(&life("bo$3bo$2o2b3o!")), (5206, 2, "13 Glider".into()));
    assert_eq!(foreseen(&life("6bo$2o$bo3b3o!")), Ending::DiesOut { generation: 130 });
}

#[test]
fn what_is_periodic_already_repeats() {
    assert_eq!(foreseen(&life("")), Ending::Empty);
    assert_eq!(foreseen(&life(BLOCK)), repeats(1, 0, 0));
    assert_eq!(foreseen(&life(QUEEN_BEE_SHUTTLE)), repeats(30, 0, 0));
    assert_eq!(foreseen(&life("xq7_7dfxg88gxfd7zw123u2222u321")), repeats(7, 0, -2));
    for grid in ["Life", "Life:T100,100"] {
        assert_eq!(foreseen(&scene(grid, &[(GLIDER, 0, 0)])), repeats(4, 1, 1));
    }
    let lapping = scene("Life:T101,101", &[(GLIDER, 0, 0), (BLOCK, 0, 40)]);
    assert_eq!(foreseen(&lapping), repeats(404, 0, 0));
}

#[test]
fn a_ship_has_escaped_only_if_it_will_hit_nothing() {
    let with_block = |x, y| scene("Life", &[(GLIDER, 0, 0), (BLOCK, x, y)]);
    assert_eq!(settling(&with_block(900, 880)), (0, 1, "1 Glider".into()));
    assert!(matches!(
        foreseen(&with_block(900, 900)),
        Ending::DiesOut { generation: 3500.. } | Ending::Settles { generation: 3500.., .. }
    ));
    let far_off = foreseen(&with_block(90_000, 90_000));
    assert!(matches!(far_off, Ending::Unknown { .. }));
    assert_eq!(settling(&life("OOO O.. .O. ... ... ... ..O")), (1, 1, "1 Glider".into()));
    assert_eq!(settling(&scene("Life:T0,30", &[(GLIDER, 0, 0), (BLOCK, -20, 0)])).2, "1 Glider");
}

#[test]
fn what_explodes_has_no_known_ending() {
    let huge = life("").with_pattern(&Pattern::filled(Rect::centred(1 << 20, 1 << 20)));
    assert_eq!(foreseen(&huge), Ending::Unknown { after: 0 });
    let seeds = scene("Seeds", &[(GOSPER_GUN, 0, 0)]);
    assert!(matches!(foreseen(&seeds), Ending::Unknown { .. }));
    assert_eq!(forecast(&seeds, Budget::STANDARD, &cancelled()), None);
}

#[test]
fn a_soup_is_its_final_objects_from_the_generation_foretold_and_no_sooner() {
    for seed in 0..25 {
        let world =
            life("").with_pattern(&Pattern::random(Rect::centred(16, 16), 0.5, &mut rng(seed)));
        let generation = settling(&world).0;
        let objects = counted(&world).objects;
        let is_ash = |generation| {
            let survey = surveyed(&advanced(&world, generation));
            survey.active.is_empty() && survey.census() == objects
        };
        assert_eq!([generation - 1, generation].map(is_ash), [false, true], "{seed}");
    }
}

/// The forecast for a finite world, by keeping every generation.
fn by_brute_force(start: &World) -> Ending {
    let mut world = start.clone();
    let mut seen = BTreeMap::new();
    let generation = loop {
        let time = world.rule().time_at(world.generation());
        if world.pattern().is_empty() {
            return Ending::DiesOut { generation: world.generation() };
        }
        let key = (testing::cells_of(world.pattern()), time);
        if let Some(then) = seen.insert(key, world.generation()) {
            break then;
        }
        world = oracle::advance(&world, 1);
    };
    let motion = Motion { period: world.generation() - generation, displacement: Point::default() };
    let remainder = Some(Identity::uncoded(world.rule(), motion));
    Ending::Settles { generation, remainder, escaping: Vec::new() }
}

#[test]
fn forecasts_on_small_grids_match_the_oracle() {
    let grids = ["T9,8", "P12,12", "K8*,9", "C8,8", "S9", "T7+2,8"];
    for (seed, rule) in (0..).zip(["Life", "High Life", "/2/3", "B026/S1", "B2/S34H", "tlife"]) {
        for grid in grids {
            let soup = Pattern::random(Rect::centred(7, 7), 0.45, &mut rng(seed));
            let world = scene(&format!("{rule}:{grid}"), &[]).at_generation(5).with_pattern(&soup);
            assert_eq!(foreseen(&world), by_brute_force(&world), "{world:?}");
        }
    }
    for rule in ["Duel1:T9,8", "Duel2:P9,9", "Whirl:P8,8"] {
        let soup = Pattern::random(Rect::centred(7, 7), 0.3, &mut rng(1));
        let world = scene(rule, &[]).with_pattern(&soup);
        assert_eq!(foreseen(&world), by_brute_force(&world), "{world:?}");
    }
}

#[test]
fn a_run_ends_at_a_generation_that_depends_only_on_its_work() {
    let gun = life(GOSPER_GUN);
    let reached = [100_000, 100_000, 1_000_000].map(|work| {
        let mut analyser = Analyser::new(&gun, Budget::STANDARD.with_work(work));
        let run = analyser.run(&gun, &Cancel::never(), |_, _| false);
        assert_eq!(run.settled_by(), None);
        run.last.generation()
    });
    assert_eq!(reached[0], reached[1]);
    assert!(0 < reached[0] && reached[0] < reached[2] && reached[2] < Budget::STANDARD.generations);
}

#[test]
fn an_analysis_keeps_within_the_users_memory() {
    let soup = Pattern::random(Rect::centred(1500, 1500), 0.01, &mut rng(1));
    let world = life("").with_pattern(&soup);
    let ending = |mb| forecast(&world, Budget::STANDARD.with_memory(mb), &Cancel::never()).unwrap();
    assert_eq!(ending(1), Ending::Unknown { after: 0 });
    assert!(matches!(ending(2048), Ending::Settles { .. }));
}
