//! Finding rules, and carrying them in pattern files.

use super::*;
use crate::tests::written;
use crate::{Contents, Document, Format, ReadOptions, read, with_notes, write};
use lifeforms_core::rule::StateColour;
use lifeforms_core::testing::pattern_of;
use lifeforms_core::{Point, Rule, Topology, World};
use std::fs;
use std::path::Path;

/// A rule that can be told by its number of states.
fn rule_text(name: &str, states: u16) -> String {
    let table = format!("n_states:{states}\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1");
    format!("@RULE {name}\n\n@TABLE\n{table}\n")
}

fn pattern_text(rule: &str) -> String {
    format!("x = 2, y = 1, rule = {rule}\n2A!\n")
}

fn put(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn rule_in(text: impl AsRef<[u8]>) -> Rule {
    let reading = read(text.as_ref()).unwrap();
    assert_eq!((reading.document.world.pattern().population(), reading.warnings), (2, vec![]));
    reading.document.world.rule().clone()
}

#[test]
fn each_place_comes_before_the_next() {
    let home = tempfile::tempdir().unwrap();
    let at = |path: &str| home.path().join(path);
    let places =
        RulePlaces { golly_parents: vec![at("apps")], ..RulePlaces::in_config(&at("config")) };
    let places = places.with_folders(&[at("first"), at("second")]);
    let options = ReadOptions { rules: places, ..ReadOptions::default() };
    let states = |name: &str, below: &str| {
        put(&at("mine/pattern.rle"), &(pattern_text(name) + below));
        options.open(&at("mine/pattern.rle")).unwrap().document.world.rule().states()
    };
    let golly = ["apps/golly-3.3/Rules", "apps/golly-4.3-mac/Rules", "apps/.golly/Rules"];
    let folders = golly.into_iter().chain(["second", "first", "config/rules", "mine"]);
    for (count, folder) in (10..).zip(folders) {
        for name in ["Spark", "WireWorld", "Maze", "JvN29"] {
            put(&at(&format!("{folder}/{name}.rule")), &rule_text(name, count));
        }
        let expected =
            if golly.contains(&folder) { [count, 4, 2, 29] } else { [count, count, count, 29] };
        assert_eq!(["Spark", "WireWorld", "Maze", "JvN29"].map(|it| states(it, "")), expected);
    }
    assert_eq!(states("Spark", &rule_text("Spark", 99)), 99);
    assert_eq!(states("Spark", &rule_text("Other", 99)), 16);

    put(&at("unpacked/Rules/Far.rule"), &rule_text("Far", 7));
    put(&at("unpacked/Patterns/Loops/far.rle"), &pattern_text("Far"));
    let collected = options.open(&at("unpacked/Patterns/Loops/far.rle")).unwrap();
    assert_eq!(collected.document.world.rule().states(), 7);

    put(&at("config/patterns/kept.rle"), &pattern_text("WireWorld"));
    let favourite = options.open(&at("config/patterns/kept.rle")).unwrap();
    assert_eq!(Ok(favourite.document.world.rule().clone()), "WireWorld".parse());
}

#[test]
fn a_name_never_leaves_its_folder_and_a_missing_rule_says_where_it_belongs() {
    let home = tempfile::tempdir().unwrap();
    let outside = home.path().join("Outside.rule");
    put(&outside, &rule_text("Outside", 5));
    put(&home.path().join("rules/a_b.rule"), &rule_text("a/b", 6));
    let places = RulePlaces::in_config(home.path());
    assert!(places.find("../Outside").is_err());
    assert!(places.find(&outside.with_extension("").to_string_lossy()).is_err());
    assert_eq!(places.find("a/b").unwrap().states(), 6);
    let advice = format!("put Outside.rule beside the pattern, or in {}", home.path().display());
    assert!(places.find("Outside").unwrap_err().to_string().contains(&advice));
    let (rule, grid) = places.rule_and_grid(&format!("{}:T8,8", outside.display())).unwrap();
    assert_eq!((rule.states(), grid), (5, "T8,8".parse().ok()));
    assert_eq!(places.knowing(&rule).find("Outside"), Ok(rule));
}

#[test]
fn looks_are_shared_and_overridden() {
    let home = tempfile::tempdir().unwrap();
    let at = |path: &str| home.path().join(path);
    put(&at("far/Worm-1-2.rule"), &(rule_text("Worm-1-2", 3) + "@NAMES\n1 own\n@COLORS\n1 1 1 1"));
    put(&at("far/Worm-1-shared.rule"), "@RULE Worm-1-shared\n@NAMES\n1 shared\n@ICONS\ncircles");
    put(&at("rules/Worm-1-2.rule"), "@RULE Worm-1-2\n@COLORS\n1 7 8 9");
    put(&at("rules/WireWorld.rule"), "@RULE WireWorld\n@COLORS\n1 7 8 9");
    let places = RulePlaces::in_config(home.path()).with_folders(&[at("far")]);
    for (name, state_name, has_icon) in [("Worm-1-2", "own", true), ("WireWorld", "head", false)] {
        let rule = places.find(name).unwrap();
        let definition = rule.definition();
        assert_eq!(definition.state_colour(1), StateColour::Fixed([7, 8, 9]));
        assert_eq!(definition.state_name(1).to_string(), state_name);
        assert_eq!(definition.state_icon(1).is_some(), has_icon);
        assert_eq!(rule_in(pattern_text(name) + definition.file_text().unwrap()), rule);
    }
}

#[test]
fn a_written_pattern_brings_its_rule_and_all_256_states() {
    let story =
        "<p>Try it:</p>\n```\nx = 1, y = 1, rule = Seeds\no!\n```\n#C not a comment\n\n@TABLE";
    let text = rule_text("Odd name, x=1", 256).replace("\n@TABLE", story);
    let rule = read_rule_file(Path::new("odd.rule"), text.as_bytes()).unwrap().rule().unwrap();
    let cells =
        (1..=255).map(|state| (Point::new(i64::from(state) % 20, i64::from(state) / 20), state));
    for pattern in [pattern_of(&cells.collect()), Default::default()] {
        let mut document = Document::new(World::new(&pattern, rule.clone(), Topology::CLASSIC));
        document.comments = "@RULE in a comment".into();
        for format in [Format::Rle, Format::Macrocell] {
            let file = written(&document, format).into_bytes();
            let reading = read(&file).unwrap();
            assert_eq!((&reading.document, reading.warnings), (&document, vec![]));
            let renamed = with_notes(&file, "New", None, &ReadOptions::default()).unwrap().unwrap();
            let expected = Document { name: "New".into(), ..document.clone() };
            assert_eq!(read(&renamed).unwrap().document, expected);
        }
    }
}

#[test]
fn a_rule_is_the_same_however_it_was_saved_or_posted() {
    let rule = rule_text("Spark", 3).replace("\n\n", "\nCafé\n");
    let pattern = pattern_text("Spark");
    let clean = format!("{pattern}{rule}");
    let expected = rule_in(&clean);
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', " \t\r"),
        clean.replace('\n', "\n\u{a0} "),
        format!("{rule}\n#N Two\n{pattern}"),
        format!("The rule:\n[code]{}[/code]\nAnd a ship:\n[code]{pattern}[/code]", rule.trim()),
        format!("```\n{clean}```\nThanks, @someone"),
        format!("{pattern}{}{rule}", rule_text("Other", 4)),
        format!("{rule}\nHere is a ship, 2 cells long:\n\n2 of them collide.\n{pattern}"),
        format!("{rule}And a ship:\n```\n{pattern}```"),
        format!("{rule}Try [code]{pattern}[/code]"),
        format!("{clean}\nThanks for looking!"),
        format!("[M2]\n#R Spark\n1 1 1 0 0\n{rule}"),
    ] {
        assert_eq!(rule_in(&text), expected, "{text}");
    }
    let utf16: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = clean.chars().map(|character| character as u8).collect();
    assert_eq!([rule_in(utf16), rule_in(latin1)], [expected.clone(), expected.clone()]);
    let alone = ReadOptions::default().examine(format!("# By me\n{rule}").as_bytes());
    assert!(matches!(alone, Ok(Contents::Rule(file)) if file.rule() == Ok(expected)));
}

#[test]
fn talk_is_cut_from_the_looks_but_a_damaged_transition_is_not() {
    let pattern = pattern_text("Spark");
    for looks in ["@COLORS\n1 9 9 9 dim\n", "@NAMES\n1 hot spark\n", "@ICONS\ncircles\n"] {
        let rule = rule_text("Spark", 3) + looks;
        assert_eq!(
            rule_in(format!("{rule}Try this:\n{pattern}")),
            rule_in(pattern.clone() + &rule)
        );
    }
    for line in ["x,y,z,1", "0 1 x 1", "01012", "var a"] {
        let text = format!("{}{line}\nTry this:\n{pattern}", rule_text("Spark", 3));
        assert!(read(text.as_bytes()).unwrap_err().to_string().contains("line 8"), "{line}");
    }
}

#[test]
fn older_table_and_tree_files_are_rules() {
    let home = tempfile::tempdir().unwrap();
    let at = |path: &str| home.path().join(path);
    let table =
        "# Old\r\nn_states:3\r\nneighborhood:oneDimensional\r\nsymmetries:none\r\n0,1,0,1\r\n";
    put(&at("Old.table"), table);
    let nodes = "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3";
    put(&at("Still.tree"), &format!("num_states=2\nnum_neighbors=4\nnum_nodes=5\n{nodes}"));
    for (file, name, states) in [("Old.table", "Old", 3), ("Still.tree", "Still", 2)] {
        put(&at("p.rle"), &pattern_text(name));
        let document = ReadOptions::default().open(&at("p.rle")).unwrap().document;
        let rule = document.world.rule();
        assert_eq!(rule.states(), states);
        let opened = ReadOptions::default().examine_file(&at(file));
        assert!(matches!(opened, Ok(Contents::Rule(it)) if it.rule().as_ref() == Ok(rule)));
        assert_eq!(
            &RulePlaces::default().rule_and_grid(at(file).to_str().unwrap()).unwrap().0,
            rule
        );
        let saved = written(&document, Format::Macrocell).into_bytes();
        assert_eq!(read(&saved).unwrap().document, document);
        // Golly refuses leaves of 8×8 cells under a rule file, even one of two states.
        assert!(!saved.contains(&b'$'));
    }
    put(&at("Bad.table"), &format!("{table}0,1,0,7"));
    let refusal = RulePlaces::default().beside(&at("p.rle")).find("Bad").unwrap_err().to_string();
    assert!(refusal.contains("Bad.table: line 6: there is no state"), "{refusal}");
}

#[test]
fn looks_with_no_table_are_written_as_comments() {
    let text = pattern_text("WireWorld") + "@RULE WireWorld\n@COLORS\n1 7 8 9\n";
    let document = read(text.as_bytes()).unwrap().document;
    let saved = written(&document, Format::Rle).into_bytes();
    assert!(saved.ends_with(b"!\n#@ @RULE WireWorld\n#@ @COLORS\n#@ 1 7 8 9\n"));
    assert_eq!(read(&saved).unwrap().document, document);
}

#[test]
fn a_faulty_rule_is_blamed_by_its_own_file_and_line() {
    let faulty = rule_text("Spark", 3) + "0,1,0,7\n";
    let carried = read((pattern_text("Spark") + &faulty).replace('\n', "\r\n").as_bytes());
    assert!(carried.unwrap_err().to_string().contains("faulty: line 10: there is no state"));
    let home = tempfile::tempdir().unwrap();
    let places = RulePlaces::in_config(home.path());
    for (text, cause) in [
        (faulty.as_str(), "Spark.rule: line 8: there is no state"),
        ("n_states:2", "Spark.rule: not a rule file"),
        ("@RULE Spark\n@COLORS", "Spark.rule has no @TABLE or @TREE"),
        (&"#".repeat(17 << 20), "Spark.rule: too large"),
    ] {
        put(&home.path().join("rules/Spark.rule"), text);
        let refusal = places.find("Spark").unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_format_with_two_states_says_what_it_drops() {
    let document = read(b"x = 4, y = 1, rule = WireWorld\nBA2C!").unwrap().document;
    let warnings = write(&document, Format::Plaintext, Vec::new()).unwrap();
    assert!(warnings[1].to_string().contains("cells in other states (3)"), "{warnings:?}");
}
