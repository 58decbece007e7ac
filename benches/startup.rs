//! Times how soon the window is on screen beside Golly's, and how much memory each then holds.
//!
//! `xvfb-run cargo bench --bench startup` needs Linux, and `golly` and `xdotool` on the path.
//! `BASELINE=path/to/lifeforms` puts another build in Golly's place.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 7;
const PATIENCE: Duration = Duration::from_secs(30);
/// How long a program gets to finish starting before its memory is read.
const SETTLING: Duration = Duration::from_secs(2);

/// Milliseconds until a window is mapped, and then resident megabytes.
fn watch(process: u32, started: Instant) -> Outcome<[f64; 2]> {
    let search = ["search", "--onlyvisible", "--pid", &process.to_string()];
    while !Command::new("xdotool").args(search).output()?.status.success() {
        if started.elapsed() > PATIENCE {
            return Err("no window appeared".into());
        }
    }
    let milliseconds = started.elapsed().as_secs_f64() * 1e3;
    std::thread::sleep(SETTLING);
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok([milliseconds, resident.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0])
}

fn main() -> Outcome<()> {
    let home = tempfile::tempdir()?;
    let baseline = std::env::var("BASELINE").ok();
    let mut programs = [
        match &baseline {
            Some(path) => ("Baseline", path.as_str(), Vec::new()),
            None => ("Golly", "golly", Vec::new()),
        },
        ("Lifeforms", env!("CARGO_BIN_EXE_lifeforms"), Vec::new()),
    ];
    for _ in 0..RUNS {
        for (_, program, runs) in &mut programs {
            let mut command = Command::new(&program);
            command
                .env("HOME", home.path())
                .env("XDG_CONFIG_HOME", home.path())
                .stderr(Stdio::null());
            let (started, mut child) = (Instant::now(), command.spawn()?);
            let figures = watch(child.id(), started);
            child.kill()?;
            child.wait()?;
            runs.push(figures?);
        }
    }
    println!("| | On screen after | Resident memory |\n|---|--:|--:|");
    for (name, _, mut runs) in programs {
        let [milliseconds, megabytes] = [0, 1].map(|figure| {
            runs.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
            runs[RUNS / 2][figure]
        });
        println!("| {name} | {milliseconds:.0} ms | {megabytes:.0} MB |");
    }
    Ok(())
}
