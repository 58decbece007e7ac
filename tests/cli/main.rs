//! `lifeforms-cli`, as a user runs it.

mod analysis;
mod check;
mod class;
mod find;
#[cfg(target_os = "linux")]
mod interrupt_and_memory;
mod lenia;
mod pipelines;
mod python;
mod render;
mod reverse;
mod rows;
mod run;
mod script;
mod soups;
mod sweep;

use assert_cmd::{Command, assert::Assert};
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifeforms-cli");

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn text_of(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn cli(folder: &TempDir, line: &str) -> Assert {
    Command::new(PROGRAM).current_dir(folder).args(line.split_whitespace()).assert()
}

fn piped(line: &str, input: &str) -> Assert {
    Command::new(PROGRAM).args(line.split_whitespace()).write_stdin(input).assert()
}

fn printed(outcome: Assert) -> String {
    String::from_utf8_lossy(&outcome.get_output().stdout).into_owned()
}

fn json_of(outcome: Assert) -> Value {
    serde_json::from_str(&printed(outcome)).unwrap()
}

fn text(line: &str, input: &str) -> String {
    printed(piped(line, input).success())
}

fn report(line: &str, input: &str) -> Value {
    json_of(piped(&format!("{line} --json"), input).success())
}

/// The values of some keys, as an array.
fn picked(report: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| report[key].clone()).collect()
}

#[track_caller]
fn assert_says(outcome: Assert, code: i32, words: &str) {
    let said = String::from_utf8_lossy(&outcome.get_output().stderr).into_owned();
    assert!(said.contains(words), "{said}");
    outcome.code(code);
}
