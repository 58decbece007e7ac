use super::*;
use lifeforms_analysis::classics;
use lifeforms_format::{Format, write};

const ANIMALS: &str = r#"[{"code": ">1", "name": "a heading"},
{"code": "A1", "name": "Alphium", "params": {"R": 13, "T": 10, "m": 0.15, "s": 0.015}, "cells": "2yO$qC!"},
{"code": "S1", "name": "Slowium", "params": {"R": 13, "T": 320, "m": 0.15, "s": 0.015}, "cells": "yO!"}]"#;

fn orbium() -> String {
    let classic = classics().iter().find(|it| it.name == "Orbium unicaudatus").unwrap();
    let mut rle = Vec::new();
    write(&classic.document(), Format::Rle, &mut rle).unwrap();
    String::from_utf8(rle).unwrap()
}

#[test]
fn an_animal_is_chosen_and_its_mass_is_reported() {
    assert_says(piped("run -", ANIMALS), 1, "--member");
    assert_says(piped("run - --member S1", ANIMALS), 1, "too slow");
    assert_eq!(report("run - --member Alphium", ANIMALS)["mass"], 2.2);
    assert!(text("run - --member A1", ANIMALS).contains("population 3, mass 2.2, rule Lenia,R13"));
    assert_eq!(report("run -", "3o!").get("mass"), None);
}

#[test]
fn a_creature_is_identified_and_a_crumb_dies_out() {
    let found = report("identify -", &orbium());
    assert_eq!(picked(&found, "kind gait"), json!(["creature", "swims"]));
    assert!((0.55..0.65).contains(&found["speed"].as_f64().unwrap()), "{found}");
    assert!(text("identify -", &orbium()).starts_with("Creature: mass about 7"));
    let crumb = report("identify - --member 1", ANIMALS);
    assert_eq!(picked(&crumb, "kind lifespan"), json!(["not periodic", 10]));
}

#[test]
fn full_cells_are_the_living_ones_of_other_games_and_formats() {
    assert_eq!(report("run - --rule Lenia", "x = 2, y = 1, rule = B3/S23\n2o!")["mass"], 2.0);
    assert_eq!(report("run - --member 1 --rule Life", ANIMALS)["population"], 2);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("animal.cells").display().to_string();
    assert_says(piped(&format!("run - --member 1 -o {file}"), ANIMALS), 0, "over half full");
    assert_eq!(report("run -", &std::fs::read_to_string(file).unwrap())["population"], 2);
}

#[test]
#[ignore = "takes a minute or two"]
fn published_animals_keep_their_mass() {
    let table = include_str!("../lenia/animals.tsv").lines().skip(1);
    let rows: Vec<Vec<&str>> = table.map(|row| row.split('\t').collect()).collect();
    let is_astray = |row: &&Vec<&str>| {
        let [_, side, mass, rule, cells] = row[..] else { panic!("{row:?}") };
        let animal = format!("x = 0, y = 0, rule = {rule}\n{cells}");
        let run = report(&format!("run - --size {side}x{side} --edges wrap -g 400"), &animal);
        (run["mass"].as_f64().unwrap() / mass.parse::<f64>().unwrap() - 1.0).abs() > 0.1
    };
    let astray: Vec<_> = rows.iter().filter(is_astray).map(|row| row[0]).collect();
    assert!(rows.len() == 167 && rows.len() - astray.len() >= 160, "{astray:?}");
}
