//! `lifeforms-cli identify`

use crate::Failure;
use crate::arguments::RuleFlags;
use crate::pipeline::{Reporter, for_each_world};
use lifeforms_analysis::{
    self as analysis, Budget, Creature, Ending, Gait, Identity, ObjectKind, Tally, listed,
};
use lifeforms_core::rule::life::RuleRange;
use lifeforms_core::{Cancel, World, grouped};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The patterns, each of which is taken as one object. A file may hold many
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Report as one line of JSON for each pattern
    #[arg(long)]
    json: bool,
    /// Also give the least and the greatest isotropic rule in which it does the same. JSON always does
    #[arg(long)]
    range: bool,
    #[command(flatten)]
    game: RuleFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    /// The generation at which it settles or dies out.
    lifespan: Option<u64>,
    /// The least and the greatest isotropic rule in which it does the same.
    min_rule: Option<String>,
    max_rule: Option<String>,
    /// Only a gun, a rake or a puffer has this key.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    output: Vec<Row<'a>>,
    /// Only several like puffers have this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    copies: Option<u32>,
}

/// How many there are of one object.
#[derive(Serialize)]
pub struct Row<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
}

pub fn rows(tallies: &[Tally]) -> Vec<Row<'_>> {
    tallies
        .iter()
        .map(|tally| Row {
            apgcode: Some(&*tally.apgcode).filter(|code| !code.is_empty()),
            name: tally.name,
            count: tally.count,
        })
        .collect()
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { files, game, json, .. } = arguments;
    for_each_world(files, game, *json, |world, reporter| identify(world, arguments, reporter))
}

fn identify(world: &World, arguments: &Arguments, reporter: &Reporter) -> Result<(), Failure> {
    let start = world.generation();
    let ending = analysis::identify(world, Budget::STANDARD, &Cancel::never());
    let ending = ending.unwrap_or(Ending::Unknown { after: start });
    if ending.identity().is_none()
        && let Some(creature) = Creature::of(world, Budget::STANDARD, &Cancel::never())
    {
        let unknown = Ending::Unknown { after: start };
        return report_creature(&creature, report(&unknown, start, None), arguments.json, reporter);
    }
    let range = || analysis::rule_range(world, &ending, Budget::STANDARD, &Cancel::never());
    if arguments.json {
        reporter.json(&report(&ending, start, range().ok()))
    } else if arguments.range {
        let rules = match range() {
            Ok(range) => format!("Does the same from {} to {}", range.min, range.max),
            Err(reason) => reason.to_string(),
        };
        reporter.heading(format!("{}\n{rules}", sentence(&ending, start)))
    } else {
        reporter.heading(sentence(&ending, start))
    }
}

fn report(ending: &Ending, start: u64, range: Option<RuleRange>) -> Report<'_> {
    let identity = ending.identity();
    Report {
        kind: ending.kind_code(),
        period: identity.map(|identity| identity.period),
        dx: identity.map(|identity| identity.displacement.x),
        dy: identity.map(|identity| identity.displacement.y),
        apgcode: identity.map(|identity| &*identity.apgcode).filter(|code| !code.is_empty()),
        name: identity.and_then(|identity| identity.name),
        lifespan: ending.lifespan(start),
        min_rule: range.as_ref().map(|range| range.min.to_string()),
        max_rule: range.as_ref().map(|range| range.max.to_string()),
        output: identity.map(|identity| rows(&identity.output)).unwrap_or_default(),
        copies: identity.map(|identity| identity.copies).filter(|&copies| copies > 1),
    }
}

fn report_creature(
    creature: &Creature,
    blank: Report<'_>,
    json: bool,
    reporter: &Reporter,
) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct CreatureReport<'a> {
        #[serde(flatten)]
        report: Report<'a>,
        mass: f64,
        speed: f64,
        gait: Gait,
    }
    let Creature { mass, speed, gait, generations } = *creature;
    if json {
        return reporter.json(&CreatureReport {
            report: Report { kind: "creature", ..blank },
            mass,
            speed,
            gait,
        });
    }
    let (movement, generations) = (creature.movement(), grouped(generations));
    reporter.heading(format!(
        "Creature: mass about {mass:.0}; {movement}\nWatched for {generations} generations"
    ))
}

fn sentence(ending: &Ending, start: u64) -> String {
    match ending {
        Ending::Empty => "Empty: there are no cells".to_owned(),
        Ending::Repeats(whole) => format!("{}: {}", whole.name.unwrap_or("Unnamed"), facts(whole)),
        Ending::DiesOut { generation } => {
            format!("Becomes: nothing\nDies out at generation {}", grouped(*generation))
        }
        Ending::Settles { generation, .. } if *generation == start => {
            "Not periodic: it turns into something else".to_owned()
        }
        Ending::Settles { generation, remainder, escaping } => {
            let objects = match remainder {
                Some(whole) if whole.is_moving() || escaping.is_empty() => facts(whole),
                Some(rest) => format!("{}, and {}", facts(rest), listed(escaping)),
                None => listed(escaping).to_string(),
            };
            format!("Becomes: {objects}\nSettles at generation {}", grouped(*generation))
        }
        Ending::Emits(emitter) if emitter.is_present => emitter.identity.summary().to_string(),
        Ending::Emits(emitter) => emitter.identity.summary_of_future().to_string(),
        Ending::BreaksDown { identity, .. } => identity.summary().to_string(),
        Ending::Unknown { after } => match after - start {
            0 => "Unknown: the pattern is too large to run".to_owned(),
            tried => format!("Unknown: not seen to repeat in {} generations", grouped(tried)),
        },
    }
}

/// "oscillator, period 2, xp2_7"
fn facts(identity: &Identity) -> String {
    let mut facts = vec![identity.kind.code().to_owned()];
    if identity.kind != ObjectKind::StillLife {
        facts.push(format!("period {}", grouped(identity.period)));
    }
    if identity.kind == ObjectKind::Spaceship {
        let step = identity.displacement;
        facts.push(format!("speed {}, moving ({}, {})", identity.speed(), step.x, step.y));
    }
    if !identity.apgcode.is_empty() {
        facts.push(identity.apgcode.clone());
    }
    facts.join(", ")
}
