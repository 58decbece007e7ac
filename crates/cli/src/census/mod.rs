//! `lifeforms-cli census`

mod soups;

use crate::arguments::RuleFlags;
use crate::identify::{Row, rows};
use crate::pipeline::{Reporter, for_each_world};
use crate::{Failure, arguments, files};
use clap::value_parser;
use lifeforms_analysis::{
    self as analysis, Budget, ObjectKind, SoupSymmetry, Tally, check_census_rule,
};
use lifeforms_core::{Cancel, Message, World, grouped, message};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The patterns to run until they settle. A file may hold many
    #[arg(value_name = "FILE", required_unless_present = "soups", conflicts_with_all = ["soups", "seed", "symmetry", "threads"])]
    files: Vec<PathBuf>,
    /// Count what so many random soups settle into
    #[arg(long, value_name = "N", value_parser = arguments::generations)]
    soups: Option<u64>,
    /// The same seed always gives the same soups
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The soups' symmetry or shape, by Catagolue's name, such as D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<SoupSymmetry>,
    #[command(flatten)]
    game: RuleFlags,
    /// How many threads run soups [default: one on every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Report as one line of JSON for each pattern, or for all the soups
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    objects: Vec<Row<'a>>,
    settled: bool,
    generation: u64,
    other_cells: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let check_rule =
        |rule: &_| check_census_rule(rule).map_err(|cause| Failure::Usage(cause.to_string()));
    if arguments.files.is_empty() {
        let (rule, grid) = arguments.game.rule_and_grid()?;
        check_rule(&rule)?;
        return soups::run(&rule, grid, arguments);
    }
    for_each_world(&arguments.files, &arguments.game, arguments.json, |world, reporter| {
        if arguments.game.rule.is_some() {
            check_rule(world.rule())?;
        }
        count(world, arguments.json, reporter)
    })
}

fn count(world: &World, json: bool, reporter: &Reporter) -> Result<(), Failure> {
    let census = analysis::census(world, Budget::CENSUS, &Cancel::never())?;
    let settled = census.is_settled;
    let generation = census.generation;
    if !settled && json {
        reporter.warn(format!("not settled by generation {}", grouped(generation)));
    }
    let other_cells = census.other_cells.try_into().unwrap_or(u64::MAX);
    let report = Report { objects: rows(&census.objects), settled, generation, other_cells };
    if json {
        return reporter.json(&report);
    }
    reporter.heading(headline(&report, count_of_objects(&census.objects)))?;
    list(&census.objects)
}

fn total_of(objects: &[Tally]) -> u64 {
    objects.iter().map(|tally| tally.count).sum()
}

fn list(objects: &[Tally]) -> Result<(), Failure> {
    let total = total_of(objects);
    let names: Vec<String> = objects.iter().map(name_or_kind).collect();
    let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let count_width = objects.first().map_or(0, |tally| grouped(tally.count).to_string().len());
    for (tally, name) in objects.iter().zip(names) {
        let count = grouped(tally.count).to_string();
        let share = 100.0 * tally.count as f64 / total as f64;
        let line =
            format!("{count:>count_width$}  {share:6.2}%  {name:name_width$}  {}", tally.apgcode);
        files::report(line.trim_end())?;
    }
    Ok(())
}

fn count_of_objects(objects: &[Tally]) -> Message {
    message!("{n} object" | "{n} objects" % total_of(objects))
}

fn headline(report: &Report, objects: Message) -> String {
    match *report {
        Report { settled: true, other_cells: 0, .. } => format!("Settles into {objects}"),
        Report { settled: true, other_cells, .. } => {
            let cells = message!("{n} cell" | "{n} cells" % other_cells);
            format!("Settles into {objects}, and {cells} not recognised")
        }
        Report { generation, other_cells, .. } => format!(
            "Not settled by generation {}, when it has {objects} and {}",
            grouped(generation),
            message!("{n} other cell" | "{n} other cells" % other_cells)
        ),
    }
}

fn name_or_kind(tally: &Tally) -> String {
    match tally.name {
        Some(name) => name.to_owned(),
        None if tally.kind == ObjectKind::StillLife => format!("({})", tally.kind.code()),
        None => format!("({}, period {})", tally.kind.code(), grouped(tally.period)),
    }
}
