//! `lifeforms-cli census --soups`, as a user runs it.

use super::*;

#[test]
fn a_seed_gives_the_objects_that_it_always_has() {
    let released = [
        ("--soups 300", [18, 7566, 0], None),
        ("--soups 300 --rule B36/S23", [15, 1997, 0], None),
        ("--soups 300 --rule B368/S245", [14, 147, 1], Some("puffer")),
        ("--soups 1000 --rule B3678/S34678", [16, 507, 0], None),
        ("--soups 100 --rule Life:T32,32", [13, 677, 0], None),
    ];
    for (flags, expected, growth) in released {
        let found = report(&format!("census --seed 1 {flags}"), "");
        let objects = found["objects"].as_array().unwrap();
        let total = objects.iter().map(|object| object["count"].as_u64().unwrap()).sum();
        let unsettled = found["unsettled"].as_u64().unwrap();
        assert_eq!([objects.len() as u64, total, unsettled], expected, "{flags}");
        assert_eq!(found["growing"][0]["kind"].as_str(), growth, "{flags}");
    }
}

#[test]
fn the_sample_of_the_rarest_object_makes_it_in_its_own_rule_and_grid() {
    for flags in ["--symmetry d4_+2", "--rule B36/S125", "--rule Life:T40,40 --symmetry C4_1"] {
        let found = report(&format!("census --soups 40 --seed 3 {flags}"), "");
        let objects = found["objects"].as_array().unwrap();
        assert_eq!(objects[0]["samples"].as_array().unwrap().len(), 10);
        let rarest = objects.last().unwrap();
        let made = report("census -", rarest["samples"][0].as_str().unwrap());
        let is_rarest = |object: &Value| object["apgcode"] == rarest["apgcode"];
        assert!(made["objects"].as_array().unwrap().iter().any(is_rarest), "{flags}");
    }
}

#[test]
fn the_longest_lived_soup_settles_at_the_generation_given() {
    let found = report("census --soups 100 --seed 3 --rule Life:P40,40", "");
    let longest = &found["longest_lived"][0];
    let soup = lifeforms::read(longest["rle"].as_str().unwrap().as_bytes()).unwrap();
    let mut simulation = lifeforms::Simulation::new(soup.document.world);
    simulation.advance(longest["generations"].as_u64().unwrap() - 1).unwrap();
    let mut patterns = Vec::new();
    for _ in 0..=61 {
        patterns.push(simulation.world().pattern().clone());
        simulation.advance(1).unwrap();
    }
    assert!(patterns[0] != patterns[60] && patterns[1] == patterns[61]);
}

#[test]
fn soups_that_explode_are_listed_apart() {
    let found = report("census --soups 2 --seed 1 --rule Seeds", "");
    assert_eq!(picked(&found, "objects longest_lived unsettled"), json!([[], [], 2]));
    let growing = &found["growing"][0];
    assert_eq!((&growing["kind"], &growing["count"]), (&json!("explosion"), &json!(2)));
    assert!(growing["rle"].as_str().unwrap().contains("rule = B2/S"));
}

#[test]
fn a_wrong_symmetry_is_refused_with_a_list_of_right_ones() {
    for (flags, words) in [
        ("--soups 1 --symmetry D9", "D8_1, D8_4, 8x32"),
        ("--soups 1 --symmetry D8_1 --rule Life:T20,20", "31×31 soup does not fit"),
        ("--soups 1 --symmetry D8_1 --rule Life:T20,20", "fit are C1, D2_x"),
        ("xs4_33 --symmetry C1", "--symmetry"),
    ] {
        assert_says(piped(&format!("census {flags}"), ""), 2, words);
    }
}
