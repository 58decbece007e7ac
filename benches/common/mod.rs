//! What the benchmarks share: their options, and running and timing other programs.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub const CLI: &str = env!("CARGO_BIN_EXE_lifeforms-cli");
const GNU_TIME: &str = "/usr/bin/time";
const PATIENCE: Duration = Duration::from_secs(30);

/// The words after `--`, which choose rows.
pub fn words() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect()
}

/// How many runs each median is taken from.
pub fn runs(usual: usize) -> Outcome<usize> {
    Ok(std::env::var("RUNS").map_or(Ok(usual), |runs| runs.parse())?.max(1))
}

/// Another build to compare with.
pub fn baseline() -> Option<String> {
    std::env::var("BASELINE").ok()
}

/// The folders of Golly's patterns and of its rules.
pub fn golly_folders() -> (PathBuf, PathBuf) {
    let patterns = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let patterns = PathBuf::from(patterns);
    let rules = std::env::var_os("GOLLY_RULES").map_or(patterns.join("../Rules"), PathBuf::from);
    (patterns, rules)
}

/// Measures each contender in turn, so many times over, and gives the runs of each.
pub fn in_turns<Contender, Run>(
    contenders: &[Contender],
    count: usize,
    measure: impl Fn(&Contender) -> Outcome<Run>,
) -> Outcome<Vec<Vec<Run>>> {
    let mut runs: Vec<Vec<Run>> = contenders.iter().map(|_| Vec::new()).collect();
    for _ in 0..count {
        for (contender, runs) in contenders.iter().zip(&mut runs) {
            runs.push(measure(contender)?);
        }
    }
    Ok(runs)
}

/// The run that lies in the middle by one figure.
pub fn median<Run>(runs: &[Run], figure: impl Fn(&Run) -> f64) -> &Run {
    let mut sorted: Vec<&Run> = runs.iter().collect();
    sorted.sort_by(|a, b| figure(a).total_cmp(&figure(b)));
    sorted[runs.len() / 2]
}

/// A process that has ended well.
pub struct Finished {
    pub seconds: f64,
    pub output: String,
    pub errors: String,
}

impl Finished {
    /// From the JSON of `run`: the cells that are not in state 0, which Golly calls the population.
    pub fn cells(&self) -> Outcome<u64> {
        let report: serde_json::Value = serde_json::from_str(&self.output)?;
        Ok(report["cells"].as_u64().ok_or("the report does not count the cells")?)
    }

    /// Its time, and its peak memory if `run_measured` could tell that.
    pub fn cost(&self) -> String {
        let kilobytes = self.errors.lines().last().and_then(|line| line.parse::<u64>().ok());
        let memory = kilobytes.map_or("?".into(), |kilobytes| (kilobytes / 1024).to_string());
        format!("{:.3} s, {memory} MB", self.seconds)
    }
}

/// Runs a program on a file, under GNU `time` where that is installed.
pub fn run_measured(program: &str, arguments: &[&str], file: &Path) -> Outcome<Finished> {
    let measures_memory = cfg!(target_os = "linux") && Path::new(GNU_TIME).exists();
    let mut command = Command::new(if measures_memory { GNU_TIME } else { program });
    if measures_memory {
        command.args(["-f", "\n%M", program]);
    }
    run(command.args(arguments).arg(file))
}

pub fn run(command: &mut Command) -> Outcome<Finished> {
    let started = Instant::now();
    let done = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let errors = String::from_utf8_lossy(&done.stderr).into_owned();
    if !done.status.success() {
        return Err(format!("{command:?}: {errors}").into());
    }
    Ok(Finished { seconds, output: String::from_utf8(done.stdout)?, errors })
}

/// Writes the soup of seed 1 to a file.
pub fn write_soup([width, height]: [u32; 2], rule: &str, file: &Path) -> Outcome<()> {
    let size = format!("{width}x{height}");
    let arguments = ["random", "--seed", "1", "--size", &size, "--rule", rule, "-o"];
    run(Command::new(CLI).args(arguments).arg(file)).map(drop)
}

pub fn xdotool(arguments: &str) -> Outcome<String> {
    Ok(run(Command::new("xdotool").args(arguments.split(' ')))?.output)
}

/// Tries something until it succeeds, with a pause between the attempts.
pub fn wait_for<T>(
    what: &str,
    pause: Duration,
    mut attempt: impl FnMut() -> Option<T>,
) -> Outcome<T> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(found) = attempt() {
            return Ok(found);
        }
        std::thread::sleep(pause);
    }
    Err(format!("waited in vain for {what}").into())
}

/// A program with a window, which is killed when this is dropped.
pub struct Window(pub Child);

impl Window {
    /// Starts a program, and gives its window's id as soon as that is on screen.
    pub fn open(command: &mut Command, pause: Duration) -> Outcome<(Self, String)> {
        let window = Self(command.spawn().map_err(|cause| format!("{command:?}: {cause}"))?);
        let search = format!("search --onlyvisible --pid {}", window.0.id());
        let find = || Some(xdotool(&search).ok()?.lines().next()?.to_owned());
        Ok((window, wait_for("a window", pause, find)?))
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
