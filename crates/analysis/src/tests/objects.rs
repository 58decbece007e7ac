//! Identifying, separating and counting objects.

use super::*;
use crate::search::soups::Soups;
use crate::{CensusError, Coverage, ObjectKind, census, object_names, survey};
use lifeforms_core::testing::{GLIDER, any_topology, any_world, rng, seeded};
use lifeforms_core::{Rect, Rule, Symmetry};
use proptest::prelude::*;

/// The objects on a board, and how many cells are in none.
fn seen(world: &World) -> (String, u128) {
    let survey = survey(world, &NEVER_CANCELLED).unwrap();
    (listed(&survey.census()), survey.active.population())
}

/// Checks that a board holds just these objects at each of so many generations.
fn assert_always(world: &World, generations: u64, objects: &str) {
    for generation in 0..generations {
        let world = advanced(world, generation);
        assert_eq!(seen(&world), (objects.to_owned(), 0), "{world:?}");
    }
}

#[test]
fn every_named_object_is_identified_in_another_phase_and_orientation() {
    for (index, (rule, apgcode, name)) in object_names().enumerate() {
        let turned = pattern(apgcode).transformed(Symmetry::ALL[index % 8]);
        let found =
            identity(&advanced(&life("").with_rule(rule).with_pattern(&turned), index as u64));
        assert_eq!((&*found.apgcode, found.name), (apgcode, Some(name)));
    }
}

#[test]
fn speeds_are_in_lowest_terms() {
    let speed = |x, y, period| {
        Identity { displacement: Point::new(x, y), period, ..identity(&life(GLIDER)) }.speed()
    };
    let speeds =
        [(1, -1, 4), (0, 2, 4), (-2, 0, 5), (-1, 2, 6), (1, 0, 1)].map(|(x, y, p)| speed(x, y, p));
    assert_eq!(speeds, ["c/4", "c/2", "2c/5", "(2,1)c/6", "c"]);
}

#[test]
fn motion_is_found_on_grids() {
    for grid in ["T20,20", "P30,30", "K20*,20", "T20+3,20", "C20,20", "S20", "T0,20"] {
        let glider = identity(&scene(&format!("Life:{grid}"), &[(GLIDER, 9, 2)]));
        assert_eq!((glider.name, glider.period), (Some("Glider"), 4), "{grid}");
    }
    let lapping = identity(&scene("Life:T20,20", &[(GLIDER, 0, 0), (BLOCK, 0, -10)]));
    assert_eq!((lapping.kind, lapping.period, &*lapping.apgcode), (ObjectKind::Oscillator, 80, ""));
}

#[test]
fn a_ship_of_any_family_repeats_only_in_the_same_phase_of_its_rule() {
    let world = scene("Whirl", &[("O", 0, 0)]);
    let ship = identity(&world);
    assert_eq!((ship.kind, ship.period, &*ship.apgcode), (ObjectKind::Spaceship, 2, ""));
    assert_eq!(ship.displacement, Point::new(2, 2));
    assert_eq!(
        census(&world, Budget::CENSUS, &NEVER_CANCELLED),
        Err(CensusError::UnsupportedRule(world.rule().clone()))
    );
}

#[test]
fn what_never_comes_back_has_a_lifespan_and_no_identity() {
    assert_eq!(identify(&life(""), Budget::STANDARD, &NEVER_CANCELLED), Some(Ending::Empty));
    let lifespan =
        |text| identify(&life(text), Budget::STANDARD, &NEVER_CANCELLED).unwrap().lifespan(0);
    assert_eq!([BLOCK, "OO O.", R_PENTOMINO].map(lifespan), [0, 1, 1103].map(Some));
    assert_eq!(crate::repetition(&life("OO O."), Budget::STANDARD, &NEVER_CANCELLED), None);
    let far_collision = scene("Life", &[(GLIDER, 0, 0), (BLOCK, 90_000, 90_000)]);
    assert!(matches!(
        identify(&far_collision, Budget::STANDARD, &NEVER_CANCELLED),
        Some(Ending::Unknown { .. })
    ));
}

#[test]
fn objects_are_as_many_as_can_live_alone() {
    for (apgcode, objects) in [
        ("xs8_rr", "2 Block"),
        ("xp2_s01110szw222", "4 Blinker"),
        ("xs24_g8o653wggz11wokc321", "2 Ship-tie"),
        ("xs32_bd0mk2sgz1785d0mq", "2 Snake, 2 Hook with tail, 1 Block"),
        ("xs6_39c", "1 Aircraft carrier"),
        ("xs10_32qr", "1 Block on table"),
        ("xp2_318c", "1 Beacon"),
        (PULSAR, "1 Pulsar"),
        ("xq4_27deee6", "1 Heavyweight spaceship"),
        ("xq4_27de6z4eb776", "1 LWSS on MWSS"),
        ("xp4_0697o4czs01wvwsz0gagcjoz0123", "1 Overweight emulator"),
    ] {
        assert_always(&life(apgcode), 4, objects);
    }
    assert_always(&life(QUEEN_BEE_SHUTTLE), 30, "1 Trans-queen bee shuttle");
    assert_always(&life("xp15_4r4z4r4"), 15, "1 Pentadecathlon");
    assert_always(&scene("Life", &[(GLIDER, 0, 0), (GLIDER, 4, 4)]), 4, "2 Glider");
    assert_always(&scene("Life", &[(GLIDER, 0, 0), (BLINKER, -4, 0)]), 4, "1 Blinker, 1 Glider");
}

#[test]
fn objects_are_found_across_every_kind_of_seam() {
    for grid in ["T40,40", "T40+7,40", "T40,40-3", "K40*,40", "K40,40*+1", "C40,40", "S40"] {
        let world = scene(&format!("Life:{grid}"), &[(PULSAR, 13, -2), ("xq4_27dee6", -15, 17)]);
        assert_always(&world, 8, "1 Pulsar, 1 Middleweight spaceship");
    }
    let corner = survey(&scene("Life:T40,40", &[(PULSAR, 14, 14)]), &NEVER_CANCELLED).unwrap();
    assert_eq!(corner.object_at(Point::new(-20, -20)).unwrap().identity.name, Some("Pulsar"));
    assert!(corner.object_at(Point::default()).is_none());
}

#[test]
fn an_object_that_needs_the_edges_has_no_apgcode() {
    let stripes = scene("Life:T4,4", &[("OOOO .... OOOO", -2, -2)]);
    assert_eq!(seen(&stripes), ("1 Agar".to_owned(), 0));
    assert_eq!(seen(&scene("Life:P10,10", &[(BLINKER, 0, -5)])), (String::new(), 3));
}

#[test]
fn objects_are_named_beside_activity() {
    let world = scene("Life", &[(R_PENTOMINO, 0, 0), (BLOCK, 6, 0), (QUEEN_BEE_SHUTTLE, 70, 0)]);
    assert_eq!(seen(&world), ("1 Block, 1 Trans-queen bee shuttle".to_owned(), 5));
    let survey = survey(&world, &NEVER_CANCELLED).unwrap();
    assert_eq!(survey.object_at(Point::new(5, -1)).unwrap().identity.name, Some("Block"));
    assert!(survey.object_at(Point::new(1, 1)).is_none());
}

#[test]
fn other_rules_have_their_own_objects() {
    let bomber = scene("High Life", &[("b3o$o$o$o8bo$9bo$9bo!", 0, 0), (BLOCK, 40, -40)]);
    assert_eq!(
        listed(&census(&bomber, Budget::CENSUS, &NEVER_CANCELLED).unwrap().objects),
        "1 Block, 1 Bomber"
    );
    // Under B0 an apgcode must read back at generation 0 whenever it was taken.
    let flashing = Soups::new(&"B01245/S0125".parse().unwrap(), 1, 20);
    let objects = flashing.census(1, &NEVER_CANCELLED, |_, _| {}).unwrap().tallies();
    assert!(!objects.is_empty());
    for tally in objects {
        assert_always(
            &scene("B01245/S0125", &[(&tally.apgcode, 0, 0)]),
            2,
            &format!("1 {}", tally.apgcode),
        );
    }
}

#[test]
fn a_survey_says_when_it_cannot_look() {
    let coverage = |world: &World| survey(world, &NEVER_CANCELLED).unwrap().coverage;
    assert_eq!(coverage(&scene("W30", &[(BLOCK, 0, 0)])), Coverage::UnsupportedRule);
    assert_eq!(coverage(&scene("Duel2", &[(BLOCK, 0, 0)])), Coverage::UnsupportedRule);
    let huge = life("").with_pattern(&Pattern::filled(Rect::centred(1 << 40, 1 << 40)));
    assert_eq!(coverage(&huge), Coverage::TooLarge);
    assert!(survey(&life(BLOCK), &lifeforms_core::testing::cancelled()).is_none());
}

#[test]
fn a_census_includes_the_ships_that_escape() {
    let census = census(&life(R_PENTOMINO), Budget::CENSUS, &NEVER_CANCELLED).unwrap();
    let objects = "8 Block, 6 Glider, 4 Beehive, 4 Blinker, 1 Boat, 1 Ship, 1 Loaf";
    assert_eq!((census.is_settled, &*listed(&census.objects)), (true, objects));
}

#[test]
fn a_gun_and_its_distant_eater_are_one_oscillator() {
    let world = scene("Life", &[(GOSPER_GUN, 0, 0), ("OO.. O.O. ..O. ..OO", 335, 321)]);
    let census = census(&world, Budget::CENSUS, &NEVER_CANCELLED).unwrap();
    let found: Vec<_> = census.objects.iter().map(|tally| (tally.period, tally.count)).collect();
    assert_eq!((census.is_settled, census.other_cells, found), (true, 0, vec![(30, 1)]));
}

#[test]
fn the_ash_of_a_round_world_is_all_objects() {
    let soup = Pattern::random(Rect::centred(100, 100), 0.4, &mut rng(3));
    let world = World::new(&soup, Rule::life(), "T100,100".parse().unwrap());
    let census = census(&world, Budget::CENSUS, &NEVER_CANCELLED).unwrap();
    assert_eq!(seen(&advanced(&world, census.generation)), (listed(&census.objects), 0));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_survey_accounts_for_every_cell_once(world in any_world(any_topology())) {
        let survey = survey(&world, &NEVER_CANCELLED).unwrap();
        let mut cells = survey.active.points();
        for object in &survey.objects {
            cells.extend(&object.cells);
            let Identity { apgcode, period, .. } = &*object.identity;
            if !apgcode.is_empty() {
                let alone = life("").with_rule(world.rule().clone()).with_pattern(&pattern(apgcode));
                prop_assert_eq!(advanced(&alone, *period).pattern().centred(), alone.pattern().centred());
            }
        }
        prop_assert_eq!(cells.len() as u128, world.pattern().population());
        prop_assert!(cells.into_iter().collect::<Pattern>().without(world.pattern()).is_empty());
    }
}
