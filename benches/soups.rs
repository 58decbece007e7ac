//! Times `lifeforms-cli census --soups`, as a whole process, on one thread and on every core.
//!
//! `cargo bench --no-default-features --bench soups` prints the median of three runs of each row.
//! With `BASELINE=path/to/lifeforms-cli`, that program takes turns with ours on one thread, and
//! must find the same objects.

use serde_json::Value;
use std::error::Error;
use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

const RULES: [(&str, u32); 4] =
    [("Life", 30_000), ("Day & Night", 100_000), ("High Life", 3_000), ("Life:T64,64", 3_000)];
const RUNS: usize = 3;

/// One program on so many threads.
struct Contender<'a> {
    program: &'a OsStr,
    threads: usize,
    soups_a_second: Vec<f64>,
}

impl Contender<'_> {
    /// Gives the apgcode and the count of each object that it found.
    fn run(&mut self, rule: &str, soups: u32) -> Result<Vec<[Value; 2]>, Box<dyn Error>> {
        let mut census = Command::new(self.program);
        census.args(["census", "--json", "--seed", "1", "--rule", rule]);
        census.args([format!("--soups={soups}"), format!("--threads={}", self.threads)]);
        let started = Instant::now();
        let output = census.output()?;
        self.soups_a_second.push(f64::from(soups) / started.elapsed().as_secs_f64());
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let objects = report["objects"].as_array().ok_or("the report has no objects")?;
        Ok(objects.iter().map(|it| [it["apgcode"].clone(), it["count"].clone()]).collect())
    }

    fn median(mut self) -> f64 {
        self.soups_a_second.sort_by(f64::total_cmp);
        self.soups_a_second[RUNS / 2]
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let cores = std::thread::available_parallelism()?.get();
    let ours = OsStr::new(env!("CARGO_BIN_EXE_lifeforms-cli"));
    let baseline = std::env::var_os("BASELINE");
    println!(
        "| Rule | Soups | A second, 1 thread | {cores} threads | Baseline, 1 thread | Ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (rule, soups) in RULES {
        let contender =
            |program, threads| Contender { program, threads, soups_a_second: Vec::new() };
        let mut contenders = vec![contender(ours, 1), contender(ours, cores)];
        contenders.extend(baseline.as_deref().map(|program| contender(program, 1)));
        let mut answers = Vec::new();
        for _ in 0..RUNS {
            for contender in &mut contenders {
                answers.push(contender.run(rule, soups)?);
            }
        }
        if answers.iter().any(|answer| *answer != answers[0]) {
            return Err(format!("the runs of {rule} found different objects").into());
        }
        let rates: Vec<f64> = contenders.into_iter().map(Contender::median).collect();
        let comparison = match rates.get(2) {
            Some(baseline) => format!("{baseline:.0} | {:.1}", rates[0] / baseline),
            None => " | ".to_owned(),
        };
        println!("| {rule} | {soups} | {:.0} | {:.0} | {comparison} |", rates[0], rates[1]);
    }
    Ok(())
}
