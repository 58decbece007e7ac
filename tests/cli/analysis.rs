//! `lifeforms-cli identify` and `census`, as a user runs them.

use super::*;

#[test]
fn identify_names_what_is_periodic_and_gives_nulls_for_the_rest() {
    let glider = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "name": "Glider",
        "lifespan": 0, "min_rule": "B3aijn/S2ae3jnr", "max_rule": "B2ikn34-r5-n678/S0234-k5678",
    });
    assert_eq!(report("identify -", "bo$2bo$3o!"), glider);
    let keys = "kind period dx dy apgcode name lifespan";
    let transient = json!(["not periodic", null, null, null, null, null, 1]);
    assert_eq!(picked(&report("identify -", "2o$o!"), keys), transient);
    assert_eq!(text("identify xs4_33", ""), "Block: still life, xs4_33\n");
}

#[test]
fn identify_says_what_a_transient_becomes_and_when() {
    for (start, becomes, when) in [
        ("2o$o!", "still life", "Settles at generation 1"),
        ("10o!", "oscillator, period 15", "Settles at generation 2"),
        ("b2o$2o$bo!", "oscillator, period 2, and 6 gliders", "Settles at generation 1,103"),
        (
            "bo$2bo$3o9$o!",
            "spaceship, period 4, speed c/4, moving (1, 1)",
            "Settles at generation 1",
        ),
        ("6bo$2o$bo3b3o!", "nothing", "Dies out at generation 130"),
    ] {
        assert_eq!(text("identify -", start), format!("Becomes: {becomes}\n{when}\n"));
    }
}

#[test]
fn identify_gives_the_range_of_rules_or_why_there_is_none() {
    assert_eq!(
        text("identify xs4_33 --range", ""),
        "Block: still life, xs4_33\nDoes the same from B/S3a to B1e2-a345678/S012345678\n"
    );
    let rules = |command| picked(&report(command, "o!"), "min_rule max_rule");
    assert_eq!(rules("identify -"), json!(["B/S", "B2345678/S12345678"]));
    assert_eq!(rules("identify - --rule WireWorld"), json!([null, null]));
    let said = text("identify - --rule WireWorld --range", "o!");
    assert!(said.ends_with("\nOnly Life and its kin have ranges of rules.\n"), "{said}");
}

#[test]
fn identify_takes_a_rule_and_a_grid() {
    assert_eq!(report("identify - --rule Seeds", "o$bo!")["period"], 2);
    assert_eq!(report("identify - --rule Life:T3,3", "3o!")["lifespan"], 2);
    piped("identify xs4_33 --rule B9", "").code(2);
}

#[test]
fn identify_lists_what_a_gun_makes() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
               10bo5bo7bo$11bo3bo$12b2o!";
    let expected = json!({
        "kind": "gun", "period": 30, "dx": 0, "dy": 0, "apgcode": null, "name": "Gosper glider gun",
        "output": [{ "apgcode": "xq4_153", "name": "Glider", "count": 1 }], "lifespan": null,
        "min_rule": "B3/S23", "max_rule": "B34ce5k6c7c8/S234cez5ekr6eik7c8",
    });
    assert_eq!(report("identify -", gun), expected);
    assert_eq!(
        text("identify -", gun),
        "Gosper glider gun · period 30 · fires a glider south-east\n"
    );
}

#[test]
fn identify_counts_like_puffers_that_go_different_ways() {
    let pair = report("identify -", "8ob5o3b3o6b7ob5o!");
    assert_eq!(picked(&pair, "kind period copies"), json!(["puffer", 288, 2]));
}

#[test]
fn census_counts_what_a_file_settles_into() {
    let census = report("census -", "3o$bo!");
    assert_eq!(census["objects"], json!([{ "apgcode": "xp2_7", "name": "Blinker", "count": 4 }]));
    assert_eq!(census["settled"], true);
    assert!(text("census xs8_rr", "").starts_with("Settles into 2 objects\n2  100.00%  Block"));
}

#[test]
fn census_says_when_a_file_has_not_settled() {
    let far_collision = "bo$2bo$3o999998$1000000b2o$1000000b2o!";
    assert!(text("census -", far_collision).starts_with("Not settled by generation"));
}

/// RLE for so many rows of 500 blocks, with so many dead cells between them.
fn blocks(rows: usize, gap: usize) -> String {
    let row = format!("2o{gap}b").repeat(500);
    format!("x = 0, y = 0\n{}!", format!("{row}$\n{row}{}$\n", gap + 1).repeat(rows))
}

#[test]
fn census_counts_a_hundred_thousand_blocks_however_far_apart() {
    for gap in [3, 1000] {
        let census = report("census -", &blocks(200, gap));
        let objects = json!([{ "apgcode": "xs4_33", "name": "Block", "count": 100_000 }]);
        assert_eq!(census["objects"], objects);
        assert_eq!((&census["settled"], &census["other_cells"]), (&json!(true), &json!(0)));
    }
}

#[test]
fn census_refuses_what_is_too_large_to_look_into() {
    let settled = blocks(1001, 2);
    let mut unsettled = "[M2]\n**$**$\n".to_owned();
    for level in 4..30 {
        unsettled += &format!("{level} {0} {0} {0} {0}\n", level - 3);
    }
    for (arguments, input) in [("census -", &settled), ("census - --json", &unsettled)] {
        assert_says(piped(arguments, input).stdout(""), 1, "too large for a census");
    }
}

#[test]
fn a_seed_gives_the_same_census_on_any_number_of_threads() {
    let census = report("census --soups 200 --seed 7 --threads 1", "");
    assert_eq!(census, report("census --soups 200 --seed 7 --threads 3", ""));
    assert_ne!(census["objects"], report("census --soups 200 --seed 8", "")["objects"]);
    assert_eq!((&census["soups"], &census["objects"][0]["name"]), (&json!(200), &json!("Block")));
    let census = text("census --soups 200 --seed 7", "");
    let start = "4,522 objects from 200 soups with seed 7, leaving out 0 that did not settle\n";
    assert!(census.starts_with(&format!("{start}1,420   31.40%  Block")), "{census}");
}

#[test]
fn bad_usage_and_bad_input_have_their_exit_codes() {
    for arguments in [
        "census",
        "census xs4_33 --soups 5",
        "census xs4_33 --seed 5",
        "census --soups 5 --rule W30",
        "census --soups 5 --rule Life:T8,8",
    ] {
        piped(arguments, "").code(2);
    }
    piped("identify no-such-file.rle", "").code(1);
    piped("census -", "x = 1, y = 1, rule = W30\no!").code(1);
}

/// `CENSUS_TABLE` names a file with a heading, then rows of RLE, a tab and `apgcode:count` words.
#[test]
#[ignore = "needs a table of lifelib's answers"]
fn census_agrees_with_lifelib() {
    let table = std::fs::read_to_string(std::env::var("CENSUS_TABLE").unwrap()).unwrap();
    assert!(table.lines().count() > 1);
    for (start, expected) in table.lines().skip(1).filter_map(|line| line.split_once('\t')) {
        let census = report("census -", start);
        let entry = |row: &Value| format!("{}:{}", row["apgcode"].as_str().unwrap(), row["count"]);
        let mut found: Vec<_> = census["objects"].as_array().unwrap().iter().map(entry).collect();
        let mut expected: Vec<_> = expected.split_whitespace().collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{start}");
    }
}

/// Files from public collections, each with the period of its mechanism.
const PUBLISHED_GUNS: [(&str, u64); 30] = [
    ("golly-5/Generations/p8009-gun.rle", 8009),
    ("golly-5/Larger-than-Life/bug-gun.rle", 166),
    ("golly-5/Life-Like/Day-and-Night-gun-and-antigun.rle", 400),
    ("golly-5/Life-Like/highlife-c98o-spaceship-p1728-gun.rle", 1728),
    ("golly-5/Non-Totalistic/Guns/atpp-48c336-repship-p4032-gun.rle", 4032),
    ("golly-5/Non-Totalistic/Guns/glitter2-p312-2c12d-gun.rle", 312),
    // Two guns, of periods 88 and 244.
    ("golly-5/Non-Totalistic/Oscillators/rro-interactions-and-glider-gun.rle", 5368),
    ("jslife/osc/o0055-gun.rle", 55),
    ("jslife/osc/o0246-gun.rle", 246),
    ("lifep/GUN104.LIF", 104),
    ("lifep/RANDGUN2.LIF", 183_960),
    ("lifewiki-2014/3enginecordershipgun_105.lif", 690),
    ("lifewiki-2014/gunstar_105.lif", 144),
    ("lifewiki-2014/newgun1_105.lif", 46),
    ("lifewiki-2014/trueperiod22gun_105.lif", 22),
    ("lifewiki-2019/duelingbanjosp48glidergun.rle", 48),
    ("lifewiki-2019/lwssgun1.rle", 46),
    // A dart leaves every 448 generations, but the gliders that make them repeat after two darts.
    ("lifewiki-2019/p448dartgun.rle", 896),
    ("lifewiki-2019/p57gun.rle", 57),
    ("lifewiki-2019/smallerp61gun.rle", 61),
    ("lifewiki-2026/p160gun.rle", 160),
    ("lifewiki-2026/p30gunintegerconstruction.rle", 30),
    ("lifewiki-2026/p50glidergunvariant.rle", 50),
    ("lifewiki-2026/period117gun.cells", 117),
    ("lifewiki-2026/period50glidergunbell.rle", 50),
    ("lifewiki-2026/period90glidergun.cells", 90),
    // Its stream has period 14.
    ("lifewiki-2026/pseudop14gun.rle", 42),
    ("lifewiki-2026/q52originalgun.rle", 52),
    ("lifewiki-2026/reducedoriginalperiod35gun.rle", 35),
    ("lifewiki-2026/vacuumgunpulling.cells", 46),
];

/// `PATTERN_COLLECTION` names the folder that holds them.
#[test]
#[ignore = "needs a collection of pattern files"]
fn published_guns_are_recognised_with_their_periods() {
    let folder = std::path::PathBuf::from(std::env::var_os("PATTERN_COLLECTION").unwrap());
    for (file, period) in PUBLISHED_GUNS {
        let output = Command::new(PROGRAM)
            .args(["identify", "--json"])
            .arg(folder.join(file))
            .unwrap()
            .stdout;
        let found: Value = serde_json::from_slice(&output).unwrap();
        assert_eq!((&found["kind"], &found["period"]), (&json!("gun"), &json!(period)), "{file}");
    }
}
