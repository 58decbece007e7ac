//! `lifeforms-cli run`, `convert` and `random`, as a user runs them.

use super::*;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

fn ran(flags: &str, input: &str) -> Value {
    report(&format!("run - {flags}"), input)
}

#[test]
fn a_file_with_no_grid_runs_in_the_plane_from_its_own_generation() {
    let far = 1i64 << 38;
    let bounds = json!({ "x": far - 7, "y": far + 2, "width": 3, "height": 3 });
    let expected = json!({ "generation": (1u64 << 40) + 5, "population": 5, "cells": 5, "rule": "B3/S23", "bounds": bounds });
    assert_eq!(ran("-g 2^40", &format!("#CXRLE Pos=-7,2 Gen=5\n{GLIDER}")), expected);
}

#[test]
fn flags_choose_the_rule_and_the_world() {
    for (flags, rule, population) in [
        ("-g 400 --size 100x100 --edges wrap", "B3/S23:T100,100", 5),
        ("-g 400 --size 100x100", "B3/S23:P100,100", 4),
        ("-g 400 --rule highlife:K20*,20 --engine hashlife", "B36/S23:K20*,20", 5),
        ("-g 2^50 --size 10000x9999 --edges wrap --engine streams", "B3/S23:T10000,9999", 5),
        ("-g 1 --rule seeds --engine direct --threads 1", "B2/S", 5),
    ] {
        assert_eq!(picked(&ran(flags, GLIDER), "rule population"), json!([rule, population]));
    }
    let round = "x = 1, y = 1, rule = B3/S23:T8,6\no!";
    assert_eq!(
        ran("-g 1 --rule Seeds", round),
        json!({ "generation": 1, "population": 0, "cells": 0, "rule": "B2/S:T8,6", "bounds": null })
    );
    assert_eq!(ran("--size infinite", round)["rule"], "B3/S23");
}

#[test]
fn a_position_is_kept_on_a_new_grid_and_a_pattern_with_none_is_centred() {
    let corner = |input: &str| ran("--size 20x20", input)["bounds"]["x"].clone();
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
        ("run - --size 4x4", "9o!", 0, "5 of the cells"),
        ("run - -g 1 --size 64x64 --engine hashlife", GLIDER, 0, "the direct engine does"),
        ("run - -g many", GLIDER, 2, "whole number"),
        ("convert - out.docx", GLIDER, 2, ".rle"),
        ("random --size 9x9 --density 7", "", 2, "0.3"),
    ] {
        assert_says(piped(line, input), code, cause);
    }
}

#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    let soup = text("random --size 8x2 --seed 1 --rule Seeds", "");
    assert_eq!(soup, "#CXRLE Pos=-4,-1\nx = 8, y = 2, rule = B2/S\n2ob2o2bo$2o!\n");
}

#[test]
fn marks_are_kept_unless_the_rule_has_none_and_only_living_cells_are_the_population() {
    let walled = "x = 2, y = 2, rule = LifeHistory\n2A$2AF!";
    for (flags, population, cells) in [("-g 0", 4, 5), ("-g 5", 0, 5), ("-g 5 --rule Life", 4, 4)] {
        let report = ran(flags, walled);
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
        let report = ran(&format!("--rule W90 {flags}"), "00010000");
        let found = [&report["rule"], &report["population"], &report["bounds"]["y"]];
        assert_eq!(found, [&json!(rule), &json!(population), &json!(top)], "{flags}");
    }
}

#[test]
fn an_output_that_cannot_be_written_fails_before_any_work() {
    let folder = folder_with(&[("old.rle", "old")]);
    // None of these could get as far as writing: the input is missing, or the soup too large.
    for (command, extension) in [
        ("run missing.rle -o", "rle"),
        ("convert missing.rle", "mc"),
        ("random --size 65536x65536 -o", "cells"),
        ("render missing.rle -o", "png"),
    ] {
        let path = |stem: &str| folder.path().join(format!("{stem}.{extension}"));
        fs::create_dir(path("folder")).unwrap();
        let mut permissions =
            fs::File::create(path("read-only")).unwrap().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path("read-only"), permissions).unwrap();
        for stem in ["nowhere/x", "folder", "read-only", &"long".repeat(100)] {
            let out = format!("{stem}.{extension}");
            assert_says(cli(&folder, &format!("{command} {out}")), 1, &format!("error: {out}: "));
        }
    }
    for out in ["old.rle", "new.rle"] {
        cli(&folder, &format!("convert missing.rle {out}")).code(1);
    }
    assert_eq!(text_of(&folder, "old.rle"), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 9);
}

#[test]
fn a_grid_gives_its_size_to_edges_and_is_written_whole() {
    let folder = folder_with(&[("top", "-XXX-\n-----\n-----\n-----")]);
    for (command, rows) in [
        ("convert top", "0,1,1,1,0 0,0,0,0,0 0,0,0,0,0 0,0,0,0,0 "),
        ("run top -g 1 --edges flat -o", "0,0,1,0,0 0,0,1,0,0 0,0,0,0,0 0,0,0,0,0 "),
        ("run top -g 1 --edges wrap -o", "0,0,1,0,0 0,0,1,0,0 0,0,0,0,0 0,0,1,0,0 "),
    ] {
        cli(&folder, &format!("{command} out.csv")).success();
        assert_eq!(text_of(&folder, "out.csv").replace('\n', " "), rows, "{command}");
    }
    assert_says(cli(&folder, "run xq4_153 -o out.csv"), 1, "this one is infinite");
}

#[test]
fn only_a_file_that_was_read_whole_is_written_over() {
    let folder = folder_with(&[("grid.csv", "0,0,0\n1,1,1\n0,0,0\n")]);
    cli(&folder, "run grid.csv -g 1 --edges flat -o grid.csv").success();
    assert_eq!(text_of(&folder, "grid.csv"), "0,1,0\n".repeat(3));

    let path = folder.path().join("f.rle");
    let run = |line: &str| {
        let mut program = std::process::Command::new(PROGRAM);
        program.current_dir(&folder).args(line.split(' ')).stdin(fs::File::open(&path).unwrap());
        Assert::new(program.output().unwrap())
    };
    #[cfg_attr(not(unix), expect(unused_mut, reason = "links are only tried on Unix"))]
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
    for text in ["Found in 1970.", GLIDER].map(|more| format!("{GLIDER}\n{more}")) {
        fs::write(&path, &text).unwrap();
        for line in &lines {
            assert_says(run(line), 1, "not written over");
            assert_eq!(text_of(&folder, "f.rle"), text);
        }
    }
    fs::write(&path, format!("{GLIDER}\n#C Found in 1970.")).unwrap();
    run("run f.rle -g 4 -o f.rle").success();
    assert!(text_of(&folder, "f.rle").contains("Gen=4\n#C Found in 1970."));
}

/// A live cell lights the one to its east.
const RULE: &str = "@RULE Test-Fuse\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
    symmetries:none\n0101\n";

/// A folder with a pattern in it, and its rule in a folder of its own.
fn folder_with_rule() -> TempDir {
    let fuse = "x = 1, y = 1, rule = Test-Fuse\nA!";
    folder_with(&[("mine/Test-Fuse.rule", RULE), ("fuse.rle", fuse), ("dot.rle", "o!")])
}

#[test]
fn a_rule_is_found_by_its_folder_or_its_path_and_then_travels_with_the_pattern() {
    let folder = folder_with_rule();
    cli(&folder, "convert fuse.rle carried.mc --rules mine").success();
    cli(&folder, "random --size 1x1 --density 1 --rule mine/Test-Fuse.rule -o made.rle").success();
    for arguments in [
        "fuse.rle --rules . --rules mine",
        "fuse.rle --rule mine/Test-Fuse.rule",
        "dot.rle --rule Test-Fuse --rules mine",
        "carried.mc",
        "made.rle --rule Test-Fuse",
    ] {
        cli(&folder, &format!("run {arguments} -g 4"))
            .success()
            .stdout("Generation 4, population 5, rule Test-Fuse\n");
    }
}

#[test]
fn a_missing_rule_is_named() {
    let folder = folder_with_rule();
    for (line, code, words) in [
        ("run fuse.rle", 1, "put Test-Fuse.rule beside the pattern, or in "),
        ("run dot.rle --rule Test-Fuse", 2, "put Test-Fuse.rule beside the pattern, or in "),
        ("run dot.rle --rule Gone.rule", 1, "Gone.rule: "),
        ("run dot.rle --rules nowhere", 2, "no such folder"),
        ("run mine/Test-Fuse.rule", 1, "it is the rule file Test-Fuse"),
    ] {
        assert_says(cli(&folder, line), code, words);
    }
}

#[test]
fn a_soup_has_every_colour_of_a_cyclic_rule_and_full_cells_in_lenia() {
    let noise = text("random --size 20x20 --seed 1 --rule R1/T1/C4/NN", "");
    let cells: String = noise.lines().skip(2).collect();
    assert!(".ABC".chars().all(|state| cells.contains(state)), "{noise}");
    let full = text("random --size 3x2 --density 1 --rule Lenia", "");
    assert_eq!(report("run - -g 0", &full)["mass"], 6.0);
}
