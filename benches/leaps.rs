//! Times long runs of regular patterns beside the best peers, and checks that the populations agree.
//!
//! `cargo bench --no-default-features --bench leaps [-- WORD...]` runs the rows whose names have
//! any of the words. It races `gol_engines_cli` and Python's `lifelib` where they are installed, and
//! any other build of `lifeforms-cli` that `BASELINE` names. Each runs by its faster algorithm.
//! `GOLLY_PATTERNS` names Golly's folder of patterns, and `DEMONOID` the file of the 0hd Demonoid.

pub mod common;

use common::{CLI, Outcome, baseline, in_turns, median};
use std::path::{Path, PathBuf};
use std::process::Command;

const MEMORY_MB: &str = "2000";
const LIFELIB_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/lifelib_run.py");

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Life,
    /// Life, mostly in streams of gliders that pass each other.
    Streams,
    ManyStates,
    Torus(&'static str),
}

/// Files in Golly's folder, and the power of two to run each to.
const ROWS: [(&str, u32, Kind); 9] = [
    ("HashLife/hexadecimal.mc.gz", 17, Kind::Life),
    ("HashLife/unlimited-novelty.mc", 18, Kind::Life),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 19, Kind::Life),
    ("HashLife/metacatacryst.mc", 31, Kind::Life),
    ("HashLife/gotts-dots.mc", 34, Kind::Life),
    ("HashLife/linear-propagator-p237228340.mc.gz", 24, Kind::Streams),
    ("Loops/Evoloop.rle", 14, Kind::ManyStates),
    ("WireWorld/primes.mc", 21, Kind::ManyStates),
    ("HashLife/metapixel-galaxy.mc.gz", 20, Kind::Torus("32768x32768")),
];

struct Workload {
    file: PathBuf,
    power: u32,
    kind: Kind,
}

enum Contender {
    /// A build, and its `--engine`.
    Lifeforms(String, &'static str),
    GolEngines,
    Lifelib,
}

struct Run {
    seconds: f64,
    cells: u64,
}

impl Workload {
    fn name(&self) -> String {
        let file = self.file.file_name().unwrap_or_default().to_string_lossy();
        let stem = file.split('.').next().unwrap_or_default();
        match self.kind {
            Kind::Torus(size) => format!("{stem}, on a {size} torus"),
            _ => stem.to_owned(),
        }
    }

    fn generations(&self) -> String {
        (1u64 << self.power).to_string()
    }

    /// What both peers call their faster algorithm for it.
    fn algorithm(&self) -> &'static str {
        if self.kind == Kind::Streams { "streamlife" } else { "hashlife" }
    }
}

fn run_lifeforms(program: &str, engine: &str, workload: &Workload, rules: &Path) -> Outcome<Run> {
    let mut command = Command::new(program);
    command.args(["run", "--json", "--memory", MEMORY_MB, "--engine", engine]);
    command.args(["-g", &workload.generations(), "--rules"]).arg(rules).arg(&workload.file);
    if let Kind::Torus(size) = workload.kind {
        command.args(["--size", size, "--edges", "wrap"]);
    }
    let run = common::run(&mut command)?;
    Ok(Run { seconds: run.seconds, cells: run.cells()? })
}

/// It is not charged for clearing its tables, which takes as long for a short run as for any.
fn run_gol_engines(workload: &Workload, folder: &Path) -> Outcome<Run> {
    let cores = std::thread::available_parallelism()?.to_string();
    let mut command = Command::new("gol_engines_cli");
    command.args(["update", "--population", "--mem-limit-gib", "2", "--workers", &cores]);
    command.args(["--engine", workload.algorithm(), "--gens-log2", &workload.power.to_string()]);
    let run = common::run(command.arg("--output").arg(folder.join("end.mc")).arg(&workload.file))?;
    let word_after = |words: &str| {
        let rest = run.output.split_once(words).map_or("", |(_, rest)| rest);
        rest.split_whitespace().next().unwrap_or_default().replace('_', "")
    };
    let clearing: f64 = word_after("Initialized engine in").parse()?;
    Ok(Run { seconds: run.seconds - clearing, cells: word_after("Population:").parse()? })
}

fn run_lifelib(workload: &Workload, folder: &Path) -> Outcome<Run> {
    let mut command = Command::new("python3");
    command.args([LIFELIB_SCRIPT, workload.algorithm(), MEMORY_MB, &workload.generations()]);
    // It unpacks a file into the working folder.
    let run = common::run(command.arg(workload.file.canonicalize()?).current_dir(folder))?;
    let figures = run.output.lines().last().and_then(|line| line.split_once(' '));
    let (cells, seconds) = figures.ok_or("lifelib gave no population")?;
    Ok(Run { seconds: seconds.parse()?, cells: cells.parse()? })
}

/// In the order of the table's columns, with `None` for any that cannot run a workload.
fn contenders(kind: Kind) -> [Option<Contender>; 5] {
    let works =
        |program, arguments: &[&str]| common::run(Command::new(program).args(arguments)).is_ok();
    let is_life = matches!(kind, Kind::Life | Kind::Streams);
    let by_hand = if kind == Kind::Streams { "streams" } else { "hashlife" };
    [
        Some(Contender::Lifeforms(CLI.into(), "auto")),
        Some(Contender::Lifeforms(CLI.into(), by_hand)),
        // A build that does not leap on a torus would never finish.
        baseline()
            .filter(|_| !matches!(kind, Kind::Torus(_)))
            .map(|it| Contender::Lifeforms(it, "auto")),
        (is_life && works("gol_engines_cli", &["--version"])).then_some(Contender::GolEngines),
        (is_life && works("python3", &["-c", "import lifelib"])).then_some(Contender::Lifelib),
    ]
}

/// Prints one row of the table.
fn race(workload: &Workload, rules: &Path, folder: &Path) -> Outcome<()> {
    let runs = in_turns(&contenders(workload.kind), common::runs(3)?, |contender| {
        let run = contender.as_ref().map(|contender| match contender {
            Contender::Lifeforms(program, engine) => {
                run_lifeforms(program, engine, workload, rules)
            }
            Contender::GolEngines => run_gol_engines(workload, folder),
            Contender::Lifelib => run_lifelib(workload, folder),
        });
        run.transpose()
    })?;
    let cells: Vec<u64> = runs.iter().flatten().flatten().map(|run| run.cells).collect();
    if cells.iter().any(|&it| it != cells[0]) {
        return Err(format!("{}: the populations differ: {cells:?}", workload.name()).into());
    }
    let seconds_of = |run: &Option<Run>| run.as_ref().map_or(0.0, |run| run.seconds);
    let ours = seconds_of(median(&runs[0], seconds_of));
    print!("| {} | 2^{} | {ours:.3} s |", workload.name(), workload.power);
    for runs in &runs[1..] {
        match median(runs, seconds_of) {
            Some(Run { seconds, .. }) => print!(" {seconds:.3} s ({:.2}) |", seconds / ours),
            None => print!(" |"),
        }
    }
    println!();
    Ok(())
}

fn main() -> Outcome<()> {
    let (patterns, rules) = common::golly_folders();
    let folder = tempfile::tempdir()?;
    let glider = folder.path().join("glider.rle");
    std::fs::write(&glider, "x = 3, y = 3\nbo$2bo$3o!")?;

    let mut rows = Vec::from(ROWS.map(|(path, power, kind)| (patterns.join(path), power, kind)));
    rows.push((glider, 60, Kind::Torus("10000x9999")));
    rows.extend(std::env::var_os("DEMONOID").map(|path| (path.into(), 15, Kind::Streams)));

    println!(
        "| Workload | Generations | Lifeforms | Chosen by hand | Baseline | gol_engines | lifelib |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let words = common::words();
    for (file, power, kind) in rows {
        let workload = Workload { file, power, kind };
        if words.is_empty() || words.iter().any(|word| workload.name().contains(word)) {
            race(&workload, &rules, folder.path())?;
        }
    }
    Ok(())
}
