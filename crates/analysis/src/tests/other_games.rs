//! Objects beyond two states and square cells, and agars.

use super::*;
use crate::objects::Stepper;
use crate::search::soups::Soups;
use crate::survey;
use lifeforms_core::Builder;

fn read(text: &str) -> World {
    lifeforms_format::read(text.as_bytes()).unwrap().document.world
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
        let rule: lifeforms_core::rule::Rule = rule.parse().unwrap();
        assert_eq!(Stepper::new(&rule).unwrap().orientations.len(), turns);
        let soups = Soups::new(&rule, 1, 4);
        let objects = soups.census(1, &NEVER_CANCELLED, |_, _| {}).unwrap().tallies();
        assert!(!objects.is_empty(), "{rule}");
        for tally in objects {
            let cells = apgcode::decode_states(&tally.apgcode, rule.states()).unwrap();
            for turn in Stepper::new(&rule).unwrap().orientations {
                let mut turned = Builder::default();
                for cell in cells.points() {
                    turned.add_cell(turn.apply(cell), cells.state(cell));
                }
                let world = World::new(&turned.finish(), rule.clone(), Default::default());
                let found = survey(&advanced(&world, 3), &NEVER_CANCELLED).unwrap().census();
                assert_eq!(found, [Tally { count: 1, ..tally.clone() }], "{rule}");
            }
        }
    }
    assert_eq!(Stepper::new(&"B2/S1HT".parse().unwrap()).unwrap().orientations.len(), 6);
}

#[test]
fn hexagons_have_their_own_speeds_and_headings() {
    let mut ship = identity(&life(lifeforms_core::testing::GLIDER));
    ship.tiling = lifeforms_core::rule::Tiling::Hexagonal;
    for (x, y, speed, heading) in
        [(1, 1, "c/4", (1, 1)), (0, 1, "c/4", (-1, 1)), (1, 2, "(2,1)c/4", (0, 1))]
    {
        ship.displacement = Point::new(x, y);
        assert_eq!((&*ship.speed(), ship.heading()), (speed, Point::new(heading.0, heading.1)));
    }
}

#[test]
fn what_fills_a_round_world_is_an_agar() {
    let stripes = format!("x = 12, y = 12, rule = Life:T12,12\n{}!", "12o2$".repeat(6));
    let blocks = format!("x = 9, y = 9, rule = Life:T9,9\n{}!", "2ob2ob2o$2ob2ob2o2$".repeat(3));
    for agar in [stripes, blocks] {
        assert_eq!(identity(&read(&agar)).name, Some("Agar"));
    }
    assert_eq!(identity(&scene("Life:T8,8", &[(BLOCK, 0, 0)])).name, Some("Block"));
    let lapping = scene("Life:T20,20", &[(lifeforms_core::testing::GLIDER, 0, 0), (BLOCK, 0, -10)]);
    assert_eq!(identity(&lapping).name, None);
}
