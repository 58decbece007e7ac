//! Times `lifeforms-cli run` beside `bgolly`, as whole processes, in turn, on the same files.
//!
//! `cargo bench --no-default-features --bench golly [-- WORD...]` runs the rows whose names have
//! any of the words. `GOLLY_PATTERNS` names Golly's pattern folder, and `RUNS` how many runs each
//! median is taken from. Peak memory is shown where GNU `time` is installed. If `BASELINE` names
//! another build of `lifeforms-cli`, that takes the place of `bgolly`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const LIFEFORMS: &str = env!("CARGO_BIN_EXE_lifeforms-cli");
const GNU_TIME: &str = "/usr/bin/time";
const MEMORY_MB: &str = "2000";

/// Name, side, rule, generations, and the algorithm that `bgolly` is fastest with.
const SOUPS: [(&str, u32, &str, u64, &str); 6] = [
    ("Life, 4096² torus", 4096, "B3/S23:T4096,4096", 1000, "QuickLife"),
    ("Seeds, 100² torus", 100, "B2/S:T100,100", 200_000, "QuickLife"),
    ("Day & Night, 1024² torus", 1024, "B3678/S34678:T1024,1024", 5000, "QuickLife"),
    ("Star Wars, 1024² torus", 1024, "345/2/4:T1024,1024", 200, "Generations"),
    ("tlife, 1024² torus", 1024, "B3/S2-i34q:T1024,1024", 2000, "QuickLife"),
    ("Life, 2048² soup in the infinite plane", 2048, "B3/S23", 20_000, "QuickLife"),
];

/// Files in Golly's pattern folder, and the power of two to run each to.
const HASHLIFE: [(&str, u32); 7] = [
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/hexadecimal.mc.gz", 20),
    ("HashLife/unlimited-novelty.mc", 20),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 22),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24),
    ("HashLife/metacatacryst.mc", 32),
    ("HashLife/gotts-dots.mc", 34),
];

struct Run {
    seconds: f64,
    megabytes: Option<u64>,
    output: String,
}

fn run(program: &str, arguments: &[&str], file: &Path) -> Outcome<Run> {
    let measures_memory = cfg!(target_os = "linux") && Path::new(GNU_TIME).exists();
    let mut command = Command::new(if measures_memory { GNU_TIME } else { program });
    if measures_memory {
        command.args(["-f", "\n%M", program]);
    }
    let started = Instant::now();
    let done = command
        .args(arguments)
        .arg(file)
        .output()
        .map_err(|error| format!("{program}: {error}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let errors = String::from_utf8_lossy(&done.stderr);
    if !done.status.success() {
        return Err(format!("{program} failed on {}: {errors}", file.display()).into());
    }
    let kilobytes = errors.lines().last().and_then(|line| line.parse::<u64>().ok());
    Ok(Run {
        seconds,
        megabytes: kilobytes.map(|k| k / 1024),
        output: String::from_utf8(done.stdout)?,
    })
}

fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

fn run_lifeforms(program: &str, file: &Path, generations: u64) -> Outcome<Run> {
    run(program, &["run", "--json", "--memory", MEMORY_MB, "-g", &generations.to_string()], file)
}

fn baseline() -> Option<String> {
    std::env::var("BASELINE").ok()
}

/// Prints one row of the table, and returns how many times faster Lifeforms was.
fn race(name: &str, file: &Path, generations: u64, algorithm: &str, runs: usize) -> Outcome<f64> {
    let count = generations.to_string();
    let quiet = ["-q", "-q", "-a", algorithm, "-M", MEMORY_MB, "-m", &count, "-i", &count];
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        ours.push(run_lifeforms(LIFEFORMS, file, generations)?);
        theirs.push(match baseline() {
            Some(program) => run_lifeforms(&program, file, generations)?,
            None => run("bgolly", &quiet, file)?,
        });
    }
    let (ours, theirs) = (median(ours), median(theirs));

    let expected = match baseline() {
        Some(_) => theirs.output.clone(),
        None => {
            // Quiet, bgolly reports no population, so one more run that is not timed asks it.
            let spoken = run("bgolly", &quiet[2..], file)?.output.replace(',', "");
            format!("\"population\":{},", spoken.split_whitespace().last().unwrap_or_default())
        }
    };
    if !ours.output.contains(&expected) {
        return Err(format!("{name}: expected {expected}, but we say {}", ours.output).into());
    }
    let ratio = theirs.seconds / ours.seconds;
    let shown = |run: &Run| {
        let memory = run.megabytes.map_or("?".into(), |megabytes| megabytes.to_string());
        format!("{:.3} s, {memory} MB", run.seconds)
    };
    println!("| {name} | {generations} | {} | {} | {ratio:.2} |", shown(&theirs), shown(&ours));
    Ok(ratio)
}

fn make_soup(folder: &Path, side: u32, rule: &str) -> Outcome<PathBuf> {
    let (file, size) = (folder.join("soup.rle"), format!("{side}x{side}"));
    run(LIFEFORMS, &["random", "--seed", "1", "--size", &size, "--rule", rule, "-o"], &file)?;
    Ok(file)
}

/// Shows whether a world too large for the caches costs more for each cell.
fn scaling(folder: &Path, runs: usize) -> Outcome<()> {
    const GENERATIONS: u64 = 1000;
    for side in [4096, 16384] {
        let file = make_soup(folder, side, &format!("B3/S23:T{side},{side}"))?;
        let timed = median(
            (0..runs)
                .map(|_| run_lifeforms(LIFEFORMS, &file, GENERATIONS))
                .collect::<Outcome<_>>()?,
        );
        let picoseconds = timed.seconds * 1e12 / (f64::from(side).powi(2) * GENERATIONS as f64);
        println!(
            "Life, {side}² torus: {:.3} s, {picoseconds:.1} ps a cell and generation",
            timed.seconds
        );
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let runs = std::env::var("RUNS").map_or(Ok(3), |runs| runs.parse())?.max(1);
    let patterns = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let folder = tempfile::tempdir()?;

    let peer = if baseline().is_some() { "Baseline" } else { "bgolly" };
    println!(
        "| Workload | Generations | {peer} | Lifeforms | Times faster |\n|---|--:|--:|--:|--:|"
    );
    for (name, side, rule, generations, algorithm) in SOUPS {
        if is_wanted(name) {
            race(name, &make_soup(folder.path(), side, rule)?, generations, algorithm, runs)?;
        }
    }
    let mut ratios = Vec::new();
    for (path, power) in HASHLIFE {
        let name = format!("HashLife, {}", path.rsplit('/').next().unwrap_or(path));
        if is_wanted(&name) {
            ratios.push(race(
                &name,
                &Path::new(&patterns).join(path),
                1 << power,
                "HashLife",
                runs,
            )?);
        }
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("\nHashLife, geometric mean: {mean:.2} times faster");
    }
    if is_wanted("scaling") { scaling(folder.path(), runs) } else { Ok(()) }
}
