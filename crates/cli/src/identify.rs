//! `lifeforms-cli identify`

use crate::read_flags::ReadFlags;
use crate::{Failure, files};
use lifeforms_analysis::{self as analysis, Identity, ObjectKind, Tally, Verdict};
use lifeforms_core::job::Cancel;
use lifeforms_core::number::grouped;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The pattern, which is taken as one object
    file: PathBuf,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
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

pub fn kind_name(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::StillLife => "still life",
        ObjectKind::Oscillator => "oscillator",
        ObjectKind::Spaceship => "spaceship",
        ObjectKind::Gun => "gun",
        ObjectKind::Rake => "rake",
        ObjectKind::Puffer => "puffer",
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let options = arguments.reading.options(&arguments.file, None)?;
    let world = files::read(&arguments.file, &options, None)?.document.world;
    let verdict = analysis::identify(&world, &Cancel::never());
    let verdict = verdict.unwrap_or(Verdict::Unknown { tried: 0 });
    if arguments.json {
        files::report(serde_json::to_string(&report(&verdict))?)
    } else {
        files::report(sentence(&verdict))
    }
}

fn report(verdict: &Verdict) -> Report<'_> {
    let (kind, identity) = match verdict {
        Verdict::Periodic(identity) => (kind_name(identity.kind), Some(identity)),
        Verdict::Emits(emitter) => (kind_name(emitter.identity.kind), Some(&emitter.identity)),
        Verdict::Empty => ("empty", None),
        Verdict::Transient => ("not periodic", None),
        Verdict::Unknown { .. } => ("unknown", None),
    };
    Report {
        kind,
        period: identity.map(|identity| identity.period),
        dx: identity.map(|identity| identity.displacement.x),
        dy: identity.map(|identity| identity.displacement.y),
        apgcode: identity.map(|identity| &*identity.apgcode).filter(|code| !code.is_empty()),
        name: identity.and_then(|identity| identity.name),
        output: identity.map(|identity| rows(&identity.output)).unwrap_or_default(),
        copies: identity.map(|identity| identity.copies).filter(|&copies| copies > 1),
    }
}

fn sentence(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Periodic(identity) => description(identity),
        Verdict::Emits(emitter) if emitter.is_present => emitter.identity.summary().to_string(),
        Verdict::Emits(emitter) => emitter.identity.summary_of_future().to_string(),
        Verdict::Empty => "Empty: there are no cells".to_owned(),
        Verdict::Transient => "Not periodic: it turns into something else".to_owned(),
        Verdict::Unknown { tried: 0 } => "Unknown: the pattern is too large to run".to_owned(),
        Verdict::Unknown { tried } => {
            format!("Unknown: not seen to repeat in {} generations", grouped(*tried))
        }
    }
}

fn description(identity: &Identity) -> String {
    let mut facts = vec![kind_name(identity.kind).to_owned()];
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
    format!("{}: {}", identity.name.unwrap_or("Unnamed"), facts.join(", "))
}
