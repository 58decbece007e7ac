//! `lifeforms-cli reverse`, checked by running what it writes forward again.

use super::*;

const LETTER: &str = "x = 5, y = 4\n5o$2bo$2bo$2bo!\n";
/// From the Life Lexicon.
const EDEN: &str = "x = 10, y = 10\nbob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$\
                    ob5obo$b2o2b3obo$o2bobobo$2bob3obo!\n";

/// Searches until the depth is reached or ruled out, however slow the machine.
fn reverse(folder: &TempDir, flags: &str) -> Assert {
    cli(folder, &format!("reverse --seconds 600 --seed 1 {flags}")).success()
}

#[test]
fn the_ancestor_that_is_written_becomes_the_target() {
    for world in ["", "--rule B36/S23", "--size 12x12 --edges wrap", "--size 12x12 --edges flat"] {
        let folder = folder_with(&[("target.rle", LETTER)]);
        let found =
            json_of(reverse(&folder, &format!("target.rle {world} --depth 3 -o old.rle --json")));
        let written = json_of(cli(&folder, "run old.rle --json"));
        let population = &written["population"];
        assert_eq!(
            found,
            json!({"depth": 3, "population": population, "garden_of_eden": false, "no_past": false})
        );
        let cells = |line: &str| {
            let text = printed(cli(&folder, line).success());
            text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(cells("run old.rle -g 3 -o -"), cells(&format!("run target.rle {world} -o -")));
    }
}

#[test]
fn a_word_can_be_printed_as_a_pattern_or_shown_as_a_gif() {
    let folder = folder_with(&[]);
    let pattern = printed(reverse(&folder, "--text Hi --depth 2 -o -"));
    assert!(pattern.contains("Becomes \"Hi\" at generation 2."), "{pattern}");
    assert!(printed(reverse(&folder, "--text Hi --depth 2 -o hi.gif")).starts_with("Depth 2, "));
    let file = std::fs::File::open(folder.path().join("hi.gif")).unwrap();
    let frames = gif::Decoder::new(file).unwrap().into_iter();
    let delays: Vec<_> = frames.map(|frame| frame.unwrap().delay).collect();
    assert!(matches!(delays[..], [_, between, last] if last > 4 * between), "{delays:?}");
}

#[test]
fn a_garden_of_eden_is_named_and_nothing_is_written() {
    let folder = folder_with(&[("target.rle", EDEN)]);
    reverse(&folder, "target.rle -o old.rle")
        .stdout("A Garden of Eden: nothing can become this.\n")
        .stderr("warning: old.rle was not written\n");
    assert!(!folder.path().join("old.rle").exists());
    assert_eq!(
        json_of(reverse(&folder, "target.rle --json")),
        json!({"depth": 0, "population": 0, "garden_of_eden": true, "no_past": true})
    );
}

#[test]
fn what_only_its_world_rules_out_is_no_garden_of_eden() {
    let folder = folder_with(&[("target.rle", "x = 1, y = 1, rule = B3/S23:P1,1\no!")]);
    let found = json_of(reverse(&folder, "target.rle --json"));
    assert_eq!(picked(&found, "garden_of_eden no_past"), json!([false, true]));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = folder_with(&[("target.rle", "x = 101, y = 1\no99bo!")]);
    for (flags, code, cause) in [
        ("target.rle", 1, "100 by 100"),
        ("--text Hi --rule B2/S/3", 1, "two states"),
        ("--text Hi --rule B03/S23", 1, "B0"),
        ("--text Hi#", 1, "no letter for '#'"),
        ("--text Hi -o missing/old.rle", 1, "missing"),
        ("--text Hi --seconds 0", 2, "above 0"),
        ("--text Hi --json -o -", 2, "standard output"),
        ("--text Hi target.rle", 2, "cannot be used with"),
    ] {
        assert_says(cli(&folder, &format!("reverse {flags}")), code, cause);
    }
}
