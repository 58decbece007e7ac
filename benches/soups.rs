//! Times `lifeforms-cli census --soups`, as a whole process, on one thread and on every core.
//!
//! `cargo bench --no-default-features --bench soups` prints the median of three runs of each row.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

const RULES: [(&str, u32); 3] = [("Life", 20_000), ("High Life", 5_000), ("Day & Night", 20_000)];

fn soups_a_second(rule: &str, soups: u32, threads: usize) -> Result<f64, Box<dyn Error>> {
    let mut census = Command::new(env!("CARGO_BIN_EXE_lifeforms-cli"));
    census.args(["census", "--seed", "1", "--rule", rule]);
    census.args([format!("--soups={soups}"), format!("--threads={threads}")]);
    let mut rates = [0.0; 3];
    for rate in &mut rates {
        let started = Instant::now();
        let output = census.output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        *rate = f64::from(soups) / started.elapsed().as_secs_f64();
    }
    rates.sort_by(f64::total_cmp);
    Ok(rates[1])
}

fn main() -> Result<(), Box<dyn Error>> {
    let cores = std::thread::available_parallelism()?.get();
    println!("| Rule | Soups | Soups a second, 1 thread | {cores} threads |\n|---|--:|--:|--:|");
    for (rule, soups) in RULES {
        let (one, all) = (soups_a_second(rule, soups, 1)?, soups_a_second(rule, soups, cores)?);
        println!("| {rule} | {soups} | {one:.0} | {all:.0} |");
    }
    Ok(())
}
