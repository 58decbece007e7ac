//! Identifying, separating and counting objects.

use super::*;
use crate::objects::Stepper;

/// The objects on a board, and how many cells are in none.
fn seen(world: &World) -> (String, u128) {
    let survey = surveyed(world);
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
fn speeds_are_in_lowest_terms_and_hexagons_have_their_own() {
    let glider = identity(&life(GLIDER));
    for (tiling, (x, y), period, speed, (right, down)) in [
        (Tiling::Square, (1, -1), 4, "c/4", (1, -1)),
        (Tiling::Square, (0, 2), 4, "c/2", (0, 1)),
        (Tiling::Square, (-2, 0), 5, "2c/5", (-1, 0)),
        (Tiling::Square, (-1, 2), 6, "(2,1)c/6", (-1, 1)),
        (Tiling::Square, (1, 0), 1, "c", (1, 0)),
        (Tiling::Hexagonal, (1, 1), 4, "c/4", (1, 1)),
        (Tiling::Hexagonal, (0, 1), 4, "c/4", (-1, 1)),
        (Tiling::Hexagonal, (1, 2), 4, "(2,1)c/4", (0, 1)),
    ] {
        let ship = Identity { tiling, displacement: Point::new(x, y), period, ..glider.clone() };
        assert_eq!((&*ship.speed(), ship.heading()), (speed, Point::new(right, down)));
    }
}

#[test]
fn motion_is_found_on_grids() {
    for grid in ["T20,20", "P30,30", "K20*,20", "T20+3,20", "C20,20", "S20", "T0,20"] {
        let glider = identity(&scene(&format!("Life:{grid}"), &[(GLIDER, 9, 2)]));
        assert_eq!((glider.name, glider.period), (Some("Glider"), 4), "{grid}");
    }
    let lapping = identity(&scene("Life:T20,20", &[(GLIDER, 0, 0), (BLOCK, 0, -10)]));
    assert_eq!((lapping.kind, lapping.period, &*lapping.apgcode), (ObjectKind::Oscillator, 80, ""));
    assert_eq!(lapping.name, None);
}

#[test]
fn a_ship_of_any_family_repeats_only_in_the_same_phase_of_its_rule() {
    let world = scene("Whirl", &[("O", 0, 0)]);
    let ship = identity(&world);
    assert_eq!((ship.kind, ship.period, &*ship.apgcode), (ObjectKind::Spaceship, 2, ""));
    assert_eq!(ship.displacement, Point::new(2, 2));
    let refusal = census(&world, Budget::CENSUS, &Cancel::never()).unwrap_err();
    assert!(refusal.to_string().starts_with("a census needs"), "{refusal}");
}

#[test]
fn what_never_comes_back_has_a_lifespan_and_no_identity() {
    assert_eq!(identified(&life("")), Ending::Empty);
    let lifespan = |text| identified(&life(text)).lifespan(0);
    assert_eq!([BLOCK, "OO O.", R_PENTOMINO].map(lifespan), [0, 1, 1103].map(Some));
    assert_eq!(crate::repetition(&life("OO O."), Budget::STANDARD, &Cancel::never()), None);
    let far_collision = scene("Life", &[(GLIDER, 0, 0), (BLOCK, 90_000, 90_000)]);
    assert!(matches!(identified(&far_collision), Ending::Unknown { .. }));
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
    let corner = surveyed(&scene("Life:T40,40", &[(PULSAR, 14, 14)]));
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
    let survey = surveyed(&world);
    assert_eq!(survey.object_at(Point::new(5, -1)).unwrap().identity.name, Some("Block"));
    assert!(survey.object_at(Point::new(1, 1)).is_none());
}

#[test]
fn other_rules_have_their_own_objects() {
    let bomber = scene("High Life", &[("b3o$o$o$o8bo$9bo$9bo!", 0, 0), (BLOCK, 40, -40)]);
    assert_eq!(listed(&counted(&bomber).objects), "1 Block, 1 Bomber");
    // Under B0 an apgcode must read back at generation 0 whenever it was taken.
    let flashing = Soups::new(&"B01245/S0125".parse().unwrap(), 1, 20);
    let objects = flashing.census(1, &Cancel::never(), |_, _| {}).unwrap().tallies();
    assert!(!objects.is_empty());
    for tally in objects {
        let world = scene("B01245/S0125", &[(&tally.apgcode, 0, 0)]);
        assert_always(&world, 2, &format!("1 {}", tally.apgcode));
    }
}

#[test]
fn a_survey_says_when_it_cannot_look() {
    let coverage = |world: &World| surveyed(world).coverage;
    assert_eq!(coverage(&scene("W30", &[(BLOCK, 0, 0)])), Coverage::UnsupportedRule);
    assert_eq!(coverage(&scene("Duel2", &[(BLOCK, 0, 0)])), Coverage::UnsupportedRule);
    let huge = life("").with_pattern(&Pattern::filled(Rect::centred(1 << 40, 1 << 40)));
    assert_eq!(coverage(&huge), Coverage::TooLarge);
    assert!(survey(&life(BLOCK), &cancelled()).is_none());
}

#[test]
fn a_census_includes_the_ships_that_escape() {
    let census = counted(&life(R_PENTOMINO));
    let objects = "8 Block, 6 Glider, 4 Beehive, 4 Blinker, 1 Boat, 1 Ship, 1 Loaf";
    assert_eq!((census.is_settled, &*listed(&census.objects)), (true, objects));
}

#[test]
fn a_gun_and_its_distant_eater_are_one_oscillator() {
    let world = scene("Life", &[(GOSPER_GUN, 0, 0), ("OO.. O.O. ..O. ..OO", 335, 321)]);
    let census = counted(&world);
    let found: Vec<_> = census.objects.iter().map(|tally| (tally.period, tally.count)).collect();
    assert_eq!((census.is_settled, census.other_cells, found), (true, 0, vec![(30, 1)]));
}

#[test]
fn the_ash_of_a_round_world_is_all_objects() {
    let soup = Pattern::random(Rect::centred(100, 100), 0.4, &mut rng(3));
    let world = World::new(&soup, Rule::life(), "T100,100".parse().unwrap());
    let census = counted(&world);
    assert_eq!(seen(&advanced(&world, census.generation)), (listed(&census.objects), 0));
}

#[test]
fn a_fading_cell_is_coded_as_catagolue_codes_it() {
    for (rle, code) in [
        ("x = 2, y = 2, rule = /2/3\nAA$BB!", "xq1_03_3"),
        ("x = 2, y = 3, rule = 345/2/4\nAA$BB$CC!", "xq1_11_66_22"),
    ] {
        let world = read(rle);
        assert_eq!(identity(&world).apgcode, code);
        assert_eq!(identity(&read(&format!("{code}/{}", world.rule()))).apgcode, code);
    }
    assert!(lifeforms_format::read(b"xq1_3_3//2/3").is_err());
}

#[test]
fn every_object_of_a_soup_is_itself_in_each_orientation_that_its_rule_has() {
    for (rule, turns) in [("345/2/4", 8), ("23/3/5", 8), ("B2/S34H", 12), ("B2o/S2m34H", 12)] {
        let rule: Rule = rule.parse().unwrap();
        assert_eq!(Stepper::new(&rule).unwrap().orientations.len(), turns);
        let soups = Soups::new(&rule, 1, 4);
        let objects = soups.census(1, &Cancel::never(), |_, _| {}).unwrap().tallies();
        assert!(!objects.is_empty(), "{rule}");
        for tally in objects {
            let cells = apgcode::decode_states(&tally.apgcode, rule.states()).unwrap();
            for turn in Stepper::new(&rule).unwrap().orientations {
                let mut turned = Builder::default();
                cells.cells().for_each(|(cell, state)| turned.add_cell(turn.apply(cell), state));
                let world = World::new(&turned.finish(), rule.clone(), Default::default());
                let found = surveyed(&advanced(&world, 3)).census();
                assert_eq!(found, [Tally { count: 1, ..tally.clone() }], "{rule}");
            }
        }
    }
    assert_eq!(Stepper::new(&"B2/S1HT".parse().unwrap()).unwrap().orientations.len(), 6);
}

#[test]
fn what_fills_a_round_world_is_an_agar() {
    let stripes = format!("x = 12, y = 12, rule = Life:T12,12\n{}!", "12o2$".repeat(6));
    let blocks = format!("x = 9, y = 9, rule = Life:T9,9\n{}!", "2ob2ob2o$2ob2ob2o2$".repeat(3));
    for agar in [stripes, blocks] {
        assert_eq!(identity(&read(&agar)).name, Some("Agar"));
    }
    assert_eq!(identity(&scene("Life:T8,8", &[(BLOCK, 0, 0)])).name, Some("Block"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_survey_accounts_for_every_cell_once(world in any_world(any_topology())) {
        let survey = surveyed(&world);
        let mut cells = survey.active.points();
        for object in &survey.objects {
            cells.extend(&object.cells);
            let Identity { apgcode, period, .. } = &*object.identity;
            if !apgcode.is_empty() {
                let alone = life("").with_rule(world.rule().clone()).with_pattern(&pattern(apgcode));
                prop_assert_eq!(advanced(&alone, *period).pattern().centred(), alone.pattern().centred());
            }
        }
        prop_assert_eq!(cells.len() as u128, crate::objects::living(&world).pattern().population());
        prop_assert!(cells.into_iter().collect::<Pattern>().without(world.pattern()).is_empty());
    }
}
