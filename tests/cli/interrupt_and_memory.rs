//! `lifeforms-cli` when it is interrupted, or is given too little memory.

use super::*;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};

const SIGINT: i32 = 2;

fn catches_interrupts(child: &Child) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    u64::from_str_radix(caught.trim(), 16).unwrap() >> (SIGINT - 1) & 1 == 1
}

/// Starts work that would take years, and presses Ctrl+C once the program is ready for it.
fn interrupted(folder: &TempDir, line: &str) -> Output {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(line.split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !catches_interrupts(&child) {
        assert_eq!(child.try_wait().unwrap(), None, "{line}");
        std::thread::yield_now();
    }
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap()
}

#[test]
fn ctrl_c_reports_and_then_ends_the_program_by_the_signal() {
    let folder = folder_with(&[("in.rle", "x = 2, y = 2, rule = B2/S:T500,500\n2o$o!")]);
    for (line, report) in [
        ("run in.rle -g 2^60 -o out.rle", "Generation"),
        ("render in.rle -g 2^60 -o out.png", ""),
        ("census --soups 2^60", "soup"),
        ("reverse --text Hello --seconds 1e9", ""),
    ] {
        let output = interrupted(&folder, line);
        assert_eq!(output.status.signal(), Some(SIGINT), "{line}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(report), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"), "{line}");
    }
    assert!(text_of(&folder, "out.rle").contains("T500,500"));
    assert!(!folder.path().join("out.png").exists());
}

fn in_200_megabytes(folder: &TempDir, line: &str) -> Output {
    let script = format!("ulimit -v 200000 && exec \"$0\" {line}");
    Command::new("sh").current_dir(folder).args(["-c", &script, PROGRAM]).output().unwrap()
}

#[test]
fn too_little_memory_is_an_error_with_its_cause() {
    let folder = folder_with(&[]);
    let file = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    file("many.lif", format!("#Life 1.05\n{}", "*".repeat(20_000_000)));
    file("nodes.mc", format!("[M2]\n*$\n{}", "4 1 0 0 0\n".repeat(3_000_000)));
    file("far-rows.rle", format!("x = 0, y = 0\n{}!", "o10000000000$".repeat(1_000_000)));
    file("far-columns.rle", format!("x = 0, y = 0\n{}!", "o10000000000b".repeat(1_000_000)));
    file("long-row.rle", "x = 0, y = 0\n400000000o!".to_owned());
    let long = fs::File::create(folder.path().join("long.rle")).unwrap();
    std::io::Write::write_all(&mut &long, &[b'b'; 5000]).unwrap();
    long.set_len(400 << 20).unwrap();
    for (line, cause) in [
        ("random --size 65536x65536", "not enough memory"),
        ("convert many.lif -", "not enough memory"),
        ("convert nodes.mc -", "not enough memory"),
        ("convert long.rle -", "not enough memory"),
        ("convert long-row.rle out.rle", "not enough memory"),
        ("convert far-rows.rle -", "quadtree nodes"),
        ("convert far-columns.rle -", "quadtree nodes"),
    ] {
        assert_says(Assert::new(in_200_megabytes(&folder, line)), 1, cause);
    }
    // A wide but thin soup needs little.
    let output = in_200_megabytes(&folder, "random --size 65536x16384 --density 0.00002 --seed 1");
    assert!(output.status.success() && output.stdout.ends_with(b"!\n"));
}
