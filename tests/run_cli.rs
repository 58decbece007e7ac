//! `lifeforms-cli run`, `convert` and `random`, as a user runs them.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use serde_json::{Value, json};
use std::fs;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

fn cli(line: &str, input: &str) -> Assert {
    cargo_bin_cmd!("lifeforms-cli").args(line.split(' ')).write_stdin(input).assert()
}

fn output(assert: &Assert) -> [String; 2] {
    let output = assert.get_output();
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

fn report(flags: &str, input: &str) -> Value {
    serde_json::from_str(&output(&cli(&format!("run - --json {flags}"), input).success())[0])
        .unwrap()
}

#[test]
fn a_file_with_no_grid_runs_in_the_plane_from_its_own_generation() {
    let far = 1i64 << 38;
    let bounds = json!({ "x": far - 7, "y": far + 2, "width": 3, "height": 3 });
    let expected = json!({ "generation": (1u64 << 40) + 5, "population": 5, "cells": 5, "rule": "B3/S23", "bounds": bounds });
    assert_eq!(report("-g 2^40", &format!("#CXRLE Pos=-7,2 Gen=5\n{GLIDER}")), expected);
}

#[test]
fn flags_choose_the_rule_and_the_world() {
    for (flags, rule, population) in [
        ("-g 400 --size 100x100 --edges wrap", "B3/S23:T100,100", 5),
        ("-g 400 --size 100x100", "B3/S23:P100,100", 4),
        ("-g 400 --rule highlife:K20*,20 --engine hashlife", "B36/S23:K20*,20", 5),
        ("-g 1 --rule seeds --engine direct --threads 1", "B2/S", 5),
    ] {
        let report = report(flags, GLIDER);
        assert_eq!(
            (&report["rule"], &report["population"]),
            (&json!(rule), &json!(population)),
            "{flags}"
        );
    }
    let round = "x = 1, y = 1, rule = B3/S23:T8,6\no!";
    assert_eq!(
        report("-g 1 --rule Seeds", round),
        json!({ "generation": 1, "population": 0, "cells": 0, "rule": "B2/S:T8,6", "bounds": null })
    );
    assert_eq!(report("--size infinite", round)["rule"], "B3/S23");
}

#[test]
fn a_position_is_kept_on_a_new_grid_and_a_pattern_with_none_is_centred() {
    let corner = |input: &str| report("--size 20x20", input)["bounds"]["x"].clone();
    assert_eq!(corner(&format!("#CXRLE Pos=0,0\n{GLIDER}")), 0);
    assert_eq!(corner("#Life 1.06\n0 0\n4 0"), 0);
    assert_eq!(corner("!\n\n..OOO"), -1);
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (line, input, code, cause) in [
        ("run -", "x = 1, y = 1, rule = B9/S\no!", 1, "B9/S"),
        ("run no-such-file.rle", "", 1, "no-such-file.rle"),
        ("run - -g 2^30 --rule Seeds --memory 1", "2o$o!", 1, "memory budget of 1 MB"),
        ("run - --edges wrap", GLIDER, 2, "--size"),
        ("run - --edges flat", GLIDER, 2, "--size"),
        ("run - --size 70000x5", GLIDER, 2, "65536"),
        ("run - -g many", GLIDER, 2, "whole number"),
        ("convert - out.docx", GLIDER, 2, ".rle"),
        ("random --size 9x9 --density 7", "", 2, "0.3"),
    ] {
        let [_, errors] = output(&cli(line, input).code(code));
        assert!(errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn cells_that_do_not_fit_are_reported() {
    let [_, errors] = output(&cli("run - --size 4x4", "9o!").success());
    assert!(errors.contains("5 of the cells"), "{errors}");
}

#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    let [soup, _] = output(&cli("random --size 8x2 --seed 1 --rule Seeds", "").success());
    assert_eq!(soup, "#CXRLE Pos=-4,-1\nx = 8, y = 2, rule = B2/S\n2ob2o2bo$2o!\n");
}

#[test]
fn converting_through_every_format_keeps_the_cells() {
    let folder = tempfile::tempdir().unwrap();
    let mut from = "xq4_153".to_owned();
    for to in ["a.cells", "b.lif", "c.mc.gz", "d.rle", "-"] {
        let done = cargo_bin_cmd!("lifeforms-cli")
            .current_dir(&folder)
            .args(["convert", &from, to])
            .assert()
            .success();
        assert!(to != "-" || output(&done)[0].ends_with("3o$2bo$bo!\n"));
        from = to.to_owned();
    }
}

#[test]
fn an_output_that_cannot_be_written_fails_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    // None of these could get as far as writing: the input is missing, or the soup too large.
    for (command, extension) in [
        ("run missing.rle -o", "rle"),
        ("convert missing.rle", "mc"),
        ("random --size 65536x65536 -o", "cells"),
        ("render missing.rle -o", "png"),
    ] {
        let path = |stem: &str| folder.path().join(format!("{stem}.{extension}"));
        fs::create_dir(path("folder")).unwrap();
        fs::write(path("read-only"), "old").unwrap();
        let mut permissions = fs::metadata(path("read-only")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path("read-only"), permissions).unwrap();
        for out in ["nowhere/x", "folder", "read-only", &"long".repeat(100)].map(path) {
            let mut program = cargo_bin_cmd!("lifeforms-cli");
            let [_, errors] = output(&program.args(command.split(' ')).arg(&out).assert().code(1));
            assert!(errors.starts_with(&format!("error: {}: ", out.display())), "{errors}");
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 8);
}

#[test]
fn a_failed_command_leaves_its_output_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rle"), "old").unwrap();
    for out in ["old.rle", "new.rle"] {
        let mut program = cargo_bin_cmd!("lifeforms-cli");
        program.current_dir(&folder).args(["convert", "missing.rle", out]).assert().code(1);
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.rle")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_grid_gives_its_size_to_edges_and_is_written_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let write = |command: &str, input: &str| {
        let mut cli = cargo_bin_cmd!("lifeforms-cli");
        cli.args(command.split(' ')).arg(&path).write_stdin(input).assert()
    };
    let at_the_top = "-XXX-\n-----\n-----\n-----";
    for (command, rows) in [
        ("convert -", "0,1,1,1,0 0,0,0,0,0 0,0,0,0,0 0,0,0,0,0 "),
        ("run - -g 1 --edges flat -o", "0,0,1,0,0 0,0,1,0,0 0,0,0,0,0 0,0,0,0,0 "),
        ("run - -g 1 --edges wrap -o", "0,0,1,0,0 0,0,1,0,0 0,0,0,0,0 0,0,1,0,0 "),
    ] {
        write(command, at_the_top).success();
        assert_eq!(fs::read_to_string(&path).unwrap().replace('\n', " "), rows, "{command}");
    }
    let [_, refusal] = output(&write("run - -o", GLIDER).code(1));
    assert!(refusal.contains("this one is infinite"), "{refusal}");
}

#[test]
fn marks_are_kept_unless_the_rule_has_none_and_only_living_cells_are_the_population() {
    let walled = "x = 2, y = 2, rule = LifeHistory\n2A$2AF!";
    for (flags, population, cells) in [("-g 0", 4, 5), ("-g 5", 0, 5), ("-g 5 --rule Life", 4, 4)] {
        let report = report(flags, walled);
        assert_eq!([&report["population"], &report["cells"]], [population, cells], "{flags}");
    }
}

#[test]
fn a_single_row_gets_room_for_a_row_in_each_generation() {
    for (flags, rule, population, top) in [
        ("--edges wrap -g 3", "W90:T8,4", 9, -2),
        ("--edges wrap -g 4", "W90:T8,5", 9, -2),
        ("--edges flat -g 2", "W90:P8,3", 5, -1),
        ("--edges wrap -g 70000", "W90:T8,0", 9, 0),
    ] {
        let report = report(&format!("--rule W90 {flags}"), "00010000");
        let found = [&report["rule"], &report["population"], &report["bounds"]["y"]];
        assert_eq!(found, [&json!(rule), &json!(population), &json!(top)], "{flags}");
    }
}

#[test]
fn a_file_that_was_read_in_part_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f.rle");
    let run = |line: &str| {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_lifeforms-cli"));
        let input = fs::File::open(&path).unwrap();
        program.current_dir(&folder).args(line.split(' ')).stdin(input).output().unwrap()
    };
    let mut lines = vec![
        "convert f.rle f.rle",
        "run f.rle -g 1 -o ./f.rle",
        "convert - f.rle",
        "reverse f.rle --depth 1 -o f.rle",
    ];
    #[cfg(unix)]
    for (link, line) in [("l.mc", "convert f.rle l.mc"), ("l.png", "render f.rle -o l.png")] {
        std::os::unix::fs::symlink("f.rle", folder.path().join(link)).unwrap();
        lines.push(line);
    }
    for more in ["Found in 1970.", GLIDER] {
        let text = format!("{GLIDER}\n{more}");
        fs::write(&path, &text).unwrap();
        for line in &lines {
            let done = run(line);
            let said = String::from_utf8_lossy(&done.stderr);
            assert!(done.status.code() == Some(1) && said.contains("not written over"), "{line}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
    fs::write(&path, format!("{GLIDER}\n#C Found in 1970.")).unwrap();
    assert!(run("run f.rle -g 4 -o f.rle").status.success());
    assert!(fs::read_to_string(&path).unwrap().contains("Gen=4\n#C Found in 1970."));
}
