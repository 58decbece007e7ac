//! Times soups that fill their worlds, as whole processes, in rules or sizes that have no peer here.
//!
//! `cargo bench --no-default-features --bench dense [-- WORD...]` runs the rows whose names have
//! any of the words. If `BASELINE` names another build of `lifeforms-cli`, that is timed in turn, and
//! must leave as many cells.

pub mod common;

use common::{CLI, Outcome, baseline, in_turns, median, run_measured, write_soup};

const BILLIARD_BALLS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T1024,1024";
const BUGS: &str = "R5,C0,M1,S34..58,B34..45,NM:T1024,1024";

/// Name, size, rule, generations, and the name of any file to save.
type Row = (&'static str, [u32; 2], &'static str, &'static str, Option<&'static str>);

const ROWS: [Row; 7] = [
    ("Life, 8192×8190, flat", [8192, 8190], "B3/S23:P8192,8190", "1000", None),
    ("Bugs", [1024; 2], BUGS, "1024", None),
    ("Critters", [1024; 2], "Critters:T1024,1024", "1024", None),
    ("Billiard balls", [1024; 2], BILLIARD_BALLS, "1024", None),
    ("LifeSuper", [1024; 2], "LifeSuper:T1024,1024", "1024", None),
    ("LifeInvestigator", [1024; 2], "LifeInvestigator:T1024,1024", "1024", None),
    ("Saving 8192² as `.rle.gz`", [8192; 2], "B3/S23:T8192,8192", "0", Some("saved.rle.gz")),
];

fn main() -> Outcome<()> {
    let words = common::words();
    let folder = tempfile::tempdir()?;
    let soup = folder.path().join("soup.rle");
    let programs = Vec::from_iter([CLI.to_owned()].into_iter().chain(baseline()));
    println!("| Workload | Generations | Lifeforms | Baseline | Times faster |");
    println!("|---|--:|--:|--:|--:|");
    for (name, size, rule, generations, saved) in ROWS {
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        write_soup(size, rule, &soup)?;
        let saved = saved.map(|name| folder.path().join(name).display().to_string());
        let mut arguments = vec!["run", "--json", "-g", generations];
        arguments.extend(saved.iter().flat_map(|path| ["-o", path]));
        let runs = in_turns(&programs, common::runs(3)?, |it| run_measured(it, &arguments, &soup))?;
        let medians = Vec::from_iter(runs.iter().map(|runs| median(runs, |run| run.seconds)));
        print!("| {name} | {generations} | {} |", medians[0].cost());
        match medians[..] {
            [ours, theirs] if ours.cells()? != theirs.cells()? => {
                return Err(format!("{name}: {} is not {}", ours.output, theirs.output).into());
            }
            [ours, theirs] => {
                println!(" {} | {:.2} |", theirs.cost(), theirs.seconds / ours.seconds)
            }
            _ => println!(" | |"),
        }
    }
    Ok(())
}
