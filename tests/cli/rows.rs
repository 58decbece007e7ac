//! Rules of one row on the command line.

use super::*;

const ROW: &str = "0,0,0,0,1,0,0,0,0\n";
const CELL: &str = "x = 1, y = 1\no!";

/// The rows that a run writes as CSV, without their commas.
fn rows_of(start: &str, flags: &str) -> String {
    let folder = folder_with(&[("start", start)]);
    cli(&folder, &format!("run start {flags} -o out.csv")).success();
    Vec::from_iter(text_of(&folder, "out.csv").replace(',', "").lines()).join(" ")
}

#[test]
fn a_row_gives_a_row_for_each_generation_with_the_start_first() {
    for (start, flags, rows) in [
        (ROW, "--rule Rule45 --edges flat -g 3", "000010000 111010111 100111100 100100001"),
        (ROW, "--rule Rule45 --edges wrap -g 3", "000010000 111010111 000111100 110100001"),
        (ROW, "--rule Rule0 --edges wrap -g 2", "000010000 000000000 000000000"),
        (ROW, "--rule Rule90 --size 9x2", "000010000 000000000"),
        (ROW, "--rule Rule90 --size 9x2 -g 3", "001000100 010101010"),
        ("0,0,0\n", "--rule Rule7 --edges wrap -g 3", "000 111 000 111"),
        ("1,0,0,0\n0,0,1,0\n", "--rule Rule90 --edges flat -g 1", "1000 0010 0101"),
        ("x = 5, y = 1, rule = Rule 90\nbo!", "--edges flat -g 1", "01000 10100"),
    ] {
        assert_eq!(rows_of(start, flags), rows, "{flags}");
    }
}

#[test]
fn a_run_goes_on_from_a_saved_file_even_at_an_empty_row() {
    for saved in ["half.rle", "half.mc"] {
        let folder = folder_with(&[("start", "1,1,1\n")]);
        cli(&folder, &format!("run start --rule Rule7:T3,5 -g 1 -o {saved}")).success();
        assert_eq!(rows_of(&text_of(&folder, saved), "-g 3"), "111 000 111 000 111");
    }
}

#[test]
fn the_report_is_the_same_with_and_without_an_output() {
    let folder = folder_with(&[("cell.rle", CELL)]);
    let run =
        |flags| json_of(cli(&folder, &format!("run cell.rle -g 300 --json {flags}")).success());
    let reports = ["--rule Rule30", "--rule Rule30 -o out.rle", "--rule W30"].map(run);
    assert_eq!(reports[0], reports[1]);
    assert_eq!(picked(&reports[0], "cells bounds"), picked(&reports[2], "cells bounds"));
    assert_eq!([&reports[0]["rule"], &reports[2]["rule"]], ["Rule 30", "W30"]);
}

#[test]
fn a_bare_number_is_asked_about_and_a_vast_picture_is_refused() {
    assert_says(piped("run - --rule 30", CELL), 2, "do you mean \"Rule 30\"");
    assert_says(piped("run - --rule Rule30 -g 2^40 --memory 8", CELL), 1, "memory budget of 8 MB");
}

#[test]
fn identify_tells_what_becomes_of_the_newest_row() {
    for (rule, row, kind, period) in [
        ("Rule 2", "o", "spaceship", 1),
        ("Rule 7:T3,9", "3o", "oscillator", 2),
        ("Rule 4:P9,9", "o", "still life", 1),
    ] {
        let found = report("identify -", &format!("x = 3, y = 1, rule = {rule}\n{row}!"));
        assert_eq!(picked(&found, "kind period"), json!([kind, period]), "{rule}");
    }
}

#[test]
fn an_endless_row_that_would_fill_is_remarked_on() {
    assert_says(piped("run - --rule Rule45 -g 2", ROW), 0, "--edges keeps the start's width");
}

#[test]
fn a_students_picture_is_checked_row_by_row() {
    for (played, asked, causes, used) in [
        (
            "Rule30 --edges flat",
            "start out.csv --rule Rule30 --edges flat -g 6",
            json!([]),
            "Rule 30",
        ),
        ("Rule45 --edges wrap", "start out.csv --rule Rule45", json!([]), "Rule 45"),
        ("Rule45 --edges wrap", "out.csv --rule Rule45", json!([]), "Rule 45"),
        ("Rule30 --edges flat", "start out.csv --rule W30 --edges flat -g 6", json!([]), "W30"),
        (
            "Rule30 --edges wrap",
            "start out.csv --rule Rule30 --edges flat",
            json!(["edges"]),
            "Rule 30",
        ),
        (
            "Rule120 --edges flat",
            "start out.csv --rule Rule30 --edges flat",
            json!(["rule"]),
            "Rule 120",
        ),
    ] {
        let folder = folder_with(&[("start", ROW)]);
        cli(&folder, &format!("run start --rule {played} -g 6 -o out.csv")).success();
        let status = if causes == json!([]) { 0 } else { 3 };
        let found = json_of(cli(&folder, &format!("check {asked} --json")).code(status));
        assert_eq!(picked(&found, "causes rule_used"), json!([causes, used]), "{asked}");
    }
}
