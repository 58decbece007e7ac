use super::*;

const GLIDER: &str = "xq4_153";

#[test]
fn each_outcome_has_the_objects_that_a_census_of_its_start_gives() {
    for grid in ["", "--rule Life:T16,16"] {
        let sweep = report(&format!("sweep xs4_33 {GLIDER} --reach 4 {grid}"), "");
        let outcomes = sweep["outcomes"].as_array().unwrap();
        assert!(outcomes.len() >= 5, "{sweep}");
        let counts = outcomes.iter().map(|outcome| outcome["count"].as_u64().unwrap());
        assert_eq!(sweep["placements"], counts.sum::<u64>());
        for outcome in outcomes {
            let census = report("census -", outcome["rle"].as_str().unwrap());
            assert_eq!(outcome["objects"], census["objects"]);
        }
    }
}

#[test]
fn filters_find_an_eater_and_its_start_is_saved() {
    let line = format!("sweep {GLIDER} xs7_178c --survives --vanishes");
    assert!(text(&line, "").contains("1 × Eater 1; the piece survives in"));
    let start = text(&format!("{line} -o -"), "");
    assert_eq!(report("run - -g 0", &start)["population"], 12);
    assert_eq!(report("run - -g 100", &start)["population"], 7);
    let ponds = report(&format!("sweep {GLIDER} {GLIDER} --reach 6 --makes pond"), "");
    let outcomes = ponds["outcomes"].as_array().unwrap();
    let has_pond =
        |it: &Value| it["objects"].as_array().unwrap().iter().any(|it| it["name"] == "Pond");
    assert!(!outcomes.is_empty() && outcomes.iter().all(has_pond), "{ponds}");
}

#[test]
fn a_gun_is_reported_by_its_period_and_output() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
               10bo5bo7bo$11bo3bo$12b2o!";
    let first = &report("sweep - xs4_33 --reach 3", gun)["outcomes"][0];
    assert_eq!(picked(first, "settled kind period objects"), json!([false, "gun", 30, []]));
    assert_eq!(first["output"][0]["name"], "Glider");
}

#[test]
fn a_sweep_that_cannot_be_made_says_why() {
    assert_says(piped("sweep xs4_33 xs4_33 --makes blokc", ""), 2, "no object is called “blokc”");
    assert_says(piped("sweep xs4_33 xs4_33 --rule WireWorld", ""), 1, "needs a Life-like");
    assert_says(piped("sweep xs4_33 xs4_33 --reach 2", ""), 0, "no place within reach");
}

#[test]
fn an_object_that_no_outcome_could_be_said_to_make_is_not_sought_in_vain() {
    let line = format!("sweep {GLIDER} {GLIDER} --reach 4 --makes");
    assert_says(piped(&format!("{line} bi-block"), ""), 2, "is counted as 2 blocks");
    // That is the code of a blinker on its side.
    assert_eq!(report(&format!("{line} xp2_111"), ""), report(&format!("{line} blinker"), ""));
}

#[test]
fn an_object_with_no_name_is_told_by_its_code() {
    let glider = "x = 3, y = 3, rule = B3/S2-i34q\nbo$2bo$3o!";
    assert!(text("sweep - xs4_33 --reach 3", glider).contains("a still life (xs8_33cc)"));
}
