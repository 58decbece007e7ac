//! Times `lifeforms-cli run` beside `bgolly`, as whole processes, in turn, on the same files.
//!
//! `cargo bench --no-default-features --bench golly [-- WORD...]` runs the rows whose names have
//! any of the words. `GOLLY_PATTERNS` and `GOLLY_RULES` name Golly's folders, and `RUNS` says how
//! many runs each median is taken from. Peak memory is shown where GNU `time` is installed. If
//! `BASELINE` names another build of `lifeforms-cli`, that takes the place of `bgolly`.

pub mod common;

use common::{CLI, Finished, Outcome, baseline, in_turns, median, run_measured, write_soup};
use lifeforms::{Document, Format, Pattern, Point, World};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::path::{Path, PathBuf};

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

/// Larger than Life on a 1024² torus: name, rule, the width of the soup's blobs, and generations.
const RANGES: [(&str, &str, i64, u64); 3] = [
    ("Range 5, Bugs", "R5,C0,M1,S34..58,B34..45,NM", 1, 1024),
    ("Range 25, in 8×8 blobs", "R25,C0,M1,S700..1250,B650..970,NM", 8, 1024),
    ("Range 10, circular, in 2×2 blobs", "R10,C0,M1,S98..167,B98..130,NC", 2, 64),
];
const RANGE_SIDE: i64 = 1024;

/// Files in Golly's pattern folder, the power of two to run each to, and `bgolly`'s best algorithm.
const MANY_STATES: [(&str, u32, &str); 4] = [
    ("Turmites/LangtonsAnt_LLRR.rle", 20, "RuleLoader"),
    ("WireWorld/primes.mc", 22, "RuleLoader"),
    ("Loops/Evoloop.rle", 14, "RuleLoader"),
    ("Self-Rep/JvN/small-JvN-self-replicator.rle", 15, "JvN"),
];

/// One row of the table.
struct Workload<'a> {
    name: &'a str,
    file: PathBuf,
    generations: u64,
    /// How `bgolly` runs it, in a single step.
    algorithm: &'a str,
    /// The folder of rule files, if the rule has many states.
    rules: Option<&'a str>,
    /// The rule that Lifeforms runs, if it is not the file's.
    our_rule: Option<&'a str>,
}

fn run_lifeforms(program: &str, workload: &Workload<'_>) -> Outcome<Finished> {
    let generations = workload.generations.to_string();
    let mut arguments = vec!["run", "--json", "--memory", MEMORY_MB, "-g", &generations];
    if let Some(rules) = workload.rules {
        arguments.extend(["--rules", rules]);
    }
    if let Some(rule) = workload.our_rule {
        arguments.extend(["--rule", rule]);
    }
    run_measured(program, &arguments, &workload.file)
}

fn run_bgolly(workload: &Workload<'_>, is_quiet: bool) -> Outcome<Finished> {
    let generations = workload.generations.to_string();
    let mut arguments =
        vec!["-a", workload.algorithm, "-M", MEMORY_MB, "-m", &generations, "-i", &generations];
    if let Some(rules) = workload.rules {
        arguments.extend(["-s", rules]);
    }
    if is_quiet {
        arguments.extend(["-q", "-q"]);
    }
    run_measured("bgolly", &arguments, &workload.file)
}

/// Prints one row of the table, and returns how many times faster Lifeforms was.
fn race(workload: &Workload<'_>, runs: usize) -> Outcome<f64> {
    let Workload { name, generations, .. } = *workload;
    let runs = in_turns(&[Some(CLI.to_owned()), baseline()], runs, |program| match program {
        Some(program) => run_lifeforms(program, workload),
        None => run_bgolly(workload, true),
    })?;
    let [ours, theirs] = [0, 1].map(|index| median(&runs[index], |run| run.seconds));

    let expected = match baseline() {
        Some(_) => theirs.cells()?,
        None => {
            // Quiet, bgolly reports no population, so one more run that is not timed asks it.
            let spoken = run_bgolly(workload, false)?.output.replace(',', "");
            spoken.split_whitespace().last().unwrap_or_default().parse()?
        }
    };
    if ours.cells()? != expected {
        return Err(format!("{name}: expected {expected} cells, but we say {}", ours.output).into());
    }
    let ratio = theirs.seconds / ours.seconds;
    println!("| {name} | {generations} | {} | {} | {ratio:.2} |", theirs.cost(), ours.cost());
    Ok(ratio)
}

fn make_soup(folder: &Path, side: u32, rule: &str) -> Outcome<PathBuf> {
    let file = folder.join("soup.rle");
    write_soup([side; 2], rule, &file)?;
    Ok(file)
}

/// A torus filled with squares that are each alive or dead as a whole, half of them alive.
fn make_blobs(folder: &Path, rule: &str, blob: i64) -> Outcome<PathBuf> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let starts = (-RANGE_SIDE / 2..RANGE_SIDE / 2).step_by(blob as usize);
    let corners = starts.clone().flat_map(|y| starts.clone().map(move |x| Point::new(x, y)));
    let cells_of =
        |corner| (0..blob * blob).map(move |cell| corner + Point::new(cell % blob, cell / blob));
    let cells: Pattern = corners.filter(|_| rng.random()).flat_map(cells_of).collect();
    let torus = format!("T{RANGE_SIDE},{RANGE_SIDE}").parse()?;
    let document = Document::new(World::new(&cells, rule.parse()?, torus));
    let file = folder.join("blobs.rle");
    lifeforms::write(&document, Format::Rle, std::fs::File::create(&file)?)?;
    Ok(file)
}

/// Shows whether a world too large for the caches costs more for each cell.
fn scaling(folder: &Path, runs: usize) -> Outcome<()> {
    let generations = 1000;
    for side in [4096, 16384] {
        let file = make_soup(folder, side, &format!("B3/S23:T{side},{side}"))?;
        let workload = Workload {
            name: "scaling",
            file,
            generations,
            algorithm: "",
            rules: None,
            our_rule: None,
        };
        let runs = in_turns(&[CLI], runs, |program| run_lifeforms(program, &workload))?;
        let seconds = median(&runs[0], |run| run.seconds).seconds;
        let picoseconds = seconds * 1e12 / (f64::from(side).powi(2) * generations as f64);
        println!("Life, {side}² torus: {seconds:.3} s, {picoseconds:.1} ps a cell and generation");
    }
    Ok(())
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn main() -> Outcome<()> {
    let words = common::words();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let runs = common::runs(3)?;
    let (patterns, rules) = common::golly_folders();
    // bgolly puts a rule's name straight after the folder's.
    let rules: &str = &format!("{}/", rules.display());
    let folder = tempfile::tempdir()?;

    let peer = if baseline().is_some() { "Baseline" } else { "bgolly" };
    println!(
        "| Workload | Generations | {peer} | Lifeforms | Times faster |\n|---|--:|--:|--:|--:|"
    );
    let row = |name: &str, file, generations, algorithm, rules| {
        race(&Workload { name, file, generations, algorithm, rules, our_rule: None }, runs)
    };
    for (name, side, rule, generations, algorithm) in SOUPS {
        if is_wanted(name) {
            row(name, make_soup(folder.path(), side, rule)?, generations, algorithm, None)?;
        }
    }
    for (name, rule, blob, generations) in RANGES {
        if is_wanted(name) {
            let file = make_blobs(folder.path(), rule, blob)?;
            row(name, file, generations, "Larger than Life", None)?;
        }
    }
    let name = "Rule 30, from one cell";
    if is_wanted(name) {
        let file = folder.path().join("cell.rle");
        std::fs::write(&file, "x = 1, y = 1, rule = W30\no!\n")?;
        let (generations, algorithm, our_rule) = (30_000, "QuickLife", Some("Rule 30"));
        race(&Workload { name, file, generations, algorithm, rules: None, our_rule }, runs)?;
    }
    let name = "States, LifeHistory, 512² soup in the infinite plane";
    if is_wanted(name) {
        row(name, make_soup(folder.path(), 512, "LifeHistory")?, 1024, "RuleLoader", Some(rules))?;
    }
    for (path, power, algorithm) in MANY_STATES {
        let name = format!("States, {}", file_name(path));
        if is_wanted(&name) {
            row(&name, patterns.join(path), 1 << power, algorithm, Some(rules))?;
        }
    }
    let mut ratios = Vec::new();
    for (path, power) in HASHLIFE {
        let name = format!("HashLife, {}", file_name(path));
        if is_wanted(&name) {
            ratios.push(row(&name, patterns.join(path), 1 << power, "HashLife", None)?);
        }
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("\nHashLife, geometric mean: {mean:.2} times faster");
    }
    if is_wanted("scaling") { scaling(folder.path(), runs) } else { Ok(()) }
}
