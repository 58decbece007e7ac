//! Times how soon the window is on screen beside Golly's, and how much memory each then holds.
//!
//! `xvfb-run cargo bench --bench startup` needs Linux, and `golly` and `xdotool` on the path.
//! `BASELINE=path/to/lifeforms` puts another build in Golly's place.

pub mod common;

use common::{Outcome, Window, baseline, in_turns, median};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 7;
/// How long a program gets to finish starting before its memory is read.
const SETTLING: Duration = Duration::from_secs(2);

/// Milliseconds until a window is mapped, and then resident megabytes.
fn measure(program: &str, home: &Path) -> Outcome<[f64; 2]> {
    let mut command = Command::new(program);
    command.env("HOME", home).env("XDG_CONFIG_HOME", home).stderr(Stdio::null());
    let started = Instant::now();
    let (window, _) = Window::open(&mut command, Duration::ZERO)?;
    let milliseconds = started.elapsed().as_secs_f64() * 1e3;
    std::thread::sleep(SETTLING);
    let status = std::fs::read_to_string(format!("/proc/{}/status", window.0.id()))?;
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok([milliseconds, resident.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0])
}

fn main() -> Outcome<()> {
    let home = tempfile::tempdir()?;
    let peer = baseline().map_or(("Golly", "golly".into()), |path| ("Baseline", path));
    let programs = [peer, ("Lifeforms", env!("CARGO_BIN_EXE_lifeforms").into())];
    let runs = in_turns(&programs, RUNS, |(_, program)| measure(program, home.path()))?;
    println!("| | On screen after | Resident memory |\n|---|--:|--:|");
    for ((name, _), runs) in programs.iter().zip(&runs) {
        let [milliseconds, megabytes] = [0, 1].map(|index| median(runs, |run| run[index])[index]);
        println!("| {name} | {milliseconds:.0} ms | {megabytes:.0} MB |");
    }
    Ok(())
}
