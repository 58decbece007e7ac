//! Times `lifeforms-cli census --soups`, as a whole process, on one thread and on every core.
//!
//! `cargo bench --no-default-features --bench soups` prints the median of three runs of each row.
//! With `BASELINE=path/to/lifeforms-cli`, that program takes turns with ours on one thread, and
//! must find the same objects.

pub mod common;

use common::{CLI, Outcome, baseline, in_turns, median, run};
use serde_json::Value;
use std::process::Command;

const RULES: [(&str, u32); 4] =
    [("Life", 30_000), ("Day & Night", 100_000), ("High Life", 3_000), ("Life:T64,64", 3_000)];
const RUNS: usize = 3;

/// The soups searched in a second, and the apgcode and the count of each object that was found.
fn census(
    program: &str,
    threads: usize,
    rule: &str,
    soups: u32,
) -> Outcome<(f64, Vec<[Value; 2]>)> {
    let mut command = Command::new(program);
    command.args(["census", "--json", "--seed", "1", "--rule", rule]);
    let done = run(command.args([format!("--soups={soups}"), format!("--threads={threads}")]))?;
    let report: Value = serde_json::from_str(&done.output)?;
    let objects = report["objects"].as_array().ok_or("the report has no objects")?;
    let found = objects.iter().map(|it| [it["apgcode"].clone(), it["count"].clone()]);
    Ok((f64::from(soups) / done.seconds, found.collect()))
}

fn main() -> Outcome<()> {
    let cores = std::thread::available_parallelism()?.get();
    let mut contenders = vec![(CLI.to_owned(), 1), (CLI.to_owned(), cores)];
    contenders.extend(baseline().map(|program| (program, 1)));
    println!(
        "| Rule | Soups | A second, 1 thread | {cores} threads | Baseline, 1 thread | Ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (rule, soups) in RULES {
        let runs = in_turns(&contenders, RUNS, |(program, threads)| {
            census(program, *threads, rule, soups)
        })?;
        if runs.iter().flatten().any(|(_, objects)| *objects != runs[0][0].1) {
            return Err(format!("the runs of {rule} found different objects").into());
        }
        let rates: Vec<f64> = runs.iter().map(|runs| median(runs, |run| run.0).0).collect();
        let comparison = match rates.get(2) {
            Some(baseline) => format!("{baseline:.0} | {:.1}", rates[0] / baseline),
            None => " | ".to_owned(),
        };
        println!("| {rule} | {soups} | {:.0} | {:.0} | {comparison} |", rates[0], rates[1]);
    }
    Ok(())
}
