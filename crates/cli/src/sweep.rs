//! `lifeforms-cli sweep`

use crate::arguments::RuleFlags;
use crate::identify::{Row, rows};
use crate::interrupt::Progress;
use crate::{Failure, files, interrupt};
use clap::value_parser;
use lifeforms_analysis::{
    DEFAULT_REACH, Fate, MAX_REACH, Outcome, Sweep, SweepFilter, SweepFindings, SweepOptions,
    Tally, listed, object_names, survey,
};
use lifeforms_core::{Cancel, Pattern, Worded, World, grouped, message, shortened};
use lifeforms_format::{Document, apgcode};
use serde::Serialize;
use std::path::PathBuf;

/// How many outcomes are listed without `--json`.
const MAX_LISTED: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// The pattern that stays where it is
    board: PathBuf,
    /// The pattern to try near it, in every phase and orientation
    piece: PathBuf,
    /// How many cells from the board's pattern the piece may be
    #[arg(long, value_name = "N", default_value_t = DEFAULT_REACH)]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_REACH)))]
    reach: u32,
    /// Leave out the placements in which nothing meets, as each of the next five flags also does
    #[arg(long)]
    meets: bool,
    /// Only where the piece survives, as an eater or a catalyst does
    #[arg(long)]
    survives: bool,
    /// Only where this object is made, by its name or its apgcode
    #[arg(long, value_name = "OBJECT", value_parser = object)]
    makes: Option<String>,
    /// Only where a glider or another ship comes out
    #[arg(long)]
    emits: bool,
    /// Only where there is a gun, an oscillator or a ship of this period
    #[arg(long, value_name = "P", value_parser = value_parser!(u64).range(1..))]
    period: Option<u64>,
    /// Only where nothing is left, or with --survives nothing but the piece
    #[arg(long)]
    vanishes: bool,
    /// On a grid, run each placement as if it were in the infinite plane
    #[arg(long)]
    ignore_edges: bool,
    #[command(flatten)]
    game: RuleFlags,
    /// How many threads try placements [default: one on every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save one start of the first outcome
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    placements: u64,
    outcomes: Vec<OutcomeRow<'a>>,
}

#[derive(Serialize)]
struct OutcomeRow<'a> {
    objects: Vec<Row<'a>>,
    count: u64,
    rle: String,
    settled: bool,
    survivals: u64,
    misses: u64,
    /// Only a gun, a rake or a puffer has these keys.
    #[serde(flatten)]
    emitter: Option<EmitterRow<'a>>,
}

#[derive(Serialize)]
struct EmitterRow<'a> {
    kind: &'static str,
    period: u64,
    output: Vec<Row<'a>>,
}

/// A misspelt name would otherwise look like a sweep that found nothing.
fn object(text: &str) -> Result<String, String> {
    let is_named = object_names().any(|(.., name)| name.eq_ignore_ascii_case(text));
    if is_named || apgcode::resembles(text) {
        return Ok(text.to_owned());
    }
    Err(format!(
        "no object is called “{}”; give a name as `census` prints it, such as \"Eater 1\", or an apgcode",
        shortened(text)
    ))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let output = arguments.output.as_deref();
    let prints_pattern = files::prints_pattern(output, arguments.json)?;
    output.map(files::check_output).transpose()?;
    if files::is_standard_stream(&arguments.board) && files::is_standard_stream(&arguments.piece) {
        return Err(Failure::Usage("only one of BOARD and PIECE can be standard input".into()));
    }
    let read_options = arguments.game.read_options(&arguments.board)?;
    let reading = files::read(&arguments.board, &read_options, output)?;
    let board = arguments.game.world_from(&reading, &read_options)?;
    let piece = read_piece(&board, arguments)?;
    let filter = arguments.filter(&board)?;
    let (reach, ignores_edges) = (arguments.reach, arguments.ignore_edges);
    let options = SweepOptions { reach, ignores_edges, ..SweepOptions::default() };
    let cancel = interrupt::catch();
    let sweep = Sweep::new(&board, &piece, options, cancel)?;
    if sweep.count() == 0 {
        files::warn(&["the piece has no place within reach where it does not touch already"]);
    }

    let mut findings = SweepFindings::default();
    let mut progress = Progress::start(sweep.count(), "placements");
    sweep.search(arguments.threads.map_or(0, usize::from), cancel, |more| {
        findings.absorb(more);
        progress.show(findings.tried());
    });
    drop(progress);
    let outcomes = findings.outcomes(&sweep, &filter);
    if arguments.json {
        report_json(&sweep, &findings, &outcomes)?;
    } else if !prints_pattern {
        report_text(&findings, &outcomes)?;
    }
    match (output, outcomes.first()) {
        (Some(path), Some(first)) => {
            files::write(path, &Document::new(sweep.start(first.example)))?
        }
        (Some(_), None) => files::warn(&["there is no such outcome, so nothing was written"]),
        (None, _) => {}
    }
    if findings.tried() < sweep.count() {
        let done = grouped(findings.tried());
        return Err(Failure::Interrupted(format!("interrupted after {done} placements")));
    }
    Ok(())
}

impl Arguments {
    fn filter(&self, board: &World) -> Result<SweepFilter, Failure> {
        let Self { meets, survives, emits, period, vanishes, .. } = *self;
        let makes = self.makes.as_deref().map(|wanted| as_counted(wanted, board)).transpose()?;
        Ok(SweepFilter { meets, survives, makes, emits, period, vanishes })
    }
}

/// An object as the outcomes know it. Some names, such as "Traffic light", stand for several.
fn as_counted(wanted: &str, board: &World) -> Result<String, Failure> {
    let plane = board.without_marks().in_plane();
    let named = object_names()
        .find(|(rule, _, name)| rule == plane.rule() && name.eq_ignore_ascii_case(wanted));
    let cells = apgcode::decode(named.map_or(wanted, |(_, apgcode, _)| apgcode)).ok();
    let seen = cells.and_then(|cells| survey(&plane.with_pattern(&cells), &Cancel::never()));
    let Some(seen) = seen.filter(|it| it.active.is_empty()) else { return Ok(wanted.to_owned()) };
    match &seen.objects[..] {
        [] => Ok(wanted.to_owned()),
        [only] => Ok(only.identity.apgcode.clone()),
        _ => Err(Failure::Usage(format!(
            "“{}” is counted as {}, so give --makes one of those",
            shortened(wanted),
            listed(&seen.census())
        ))),
    }
}

/// The piece's cells in the board's game.
fn read_piece(board: &World, arguments: &Arguments) -> Result<Pattern, Failure> {
    let Arguments { piece: path, game, output, .. } = arguments;
    let given = files::read(path, &game.read_options(path)?, output.as_deref())?.document.world;
    let piece = given.with_rule(board.rule().clone());
    if piece.population() < given.population() {
        let (dropped, rule) = (given.population() - piece.population(), board.rule());
        files::warn(&[format!(
            "{dropped} of the piece's cells do not fit {rule}, and were dropped"
        )]);
    }
    Ok(piece.pattern().clone())
}

fn report_json(
    sweep: &Sweep,
    findings: &SweepFindings,
    outcomes: &[Outcome],
) -> Result<(), Failure> {
    let products: Vec<Vec<Tally>> =
        outcomes.iter().map(|it| it.fate.products().tallies()).collect();
    let mut report = Report { placements: findings.tried(), outcomes: Vec::new() };
    for (outcome, products) in outcomes.iter().zip(&products) {
        let (objects, emitter) = match *outcome.fate {
            Fate::Emits { kind, period, .. } => {
                (Vec::new(), Some(EmitterRow { kind: kind.code(), period, output: rows(products) }))
            }
            _ => (rows(products), None),
        };
        report.outcomes.push(OutcomeRow {
            objects,
            count: outcome.count,
            rle: files::rle_of(sweep.start(outcome.example))?,
            settled: matches!(*outcome.fate, Fate::Settles(_)),
            survivals: outcome.survivals,
            misses: outcome.misses,
            emitter,
        });
    }
    files::report_json(&report)
}

fn report_text(findings: &SweepFindings, outcomes: &[Outcome]) -> Result<(), Failure> {
    files::report(format!(
        "{} from {}, of which {} meet nothing",
        message!("{n} outcome" | "{n} outcomes" % outcomes.len()),
        message!("{n} placement" | "{n} placements" % findings.tried()),
        grouped(findings.misses())
    ))?;
    let count_width =
        outcomes.first().map_or(0, |outcome| grouped(outcome.count).to_string().len());
    for outcome in outcomes.iter().take(MAX_LISTED) {
        let count = grouped(outcome.count).to_string();
        let mut line = format!("{count:>count_width$}  {}", outcome.fate.message());
        // Without these, two outcomes could both read "a spaceship".
        let unnamed = outcome.fate.products().species().filter(|it| it.name.is_none());
        let codes: Vec<&str> = unnamed.map(|it| &*it.apgcode).filter(|it| !it.is_empty()).collect();
        if !codes.is_empty() {
            line += &format!(" ({})", codes.join(", "));
        }
        if outcome.misses > 0 {
            line += &format!("; nothing meets in {}", grouped(outcome.misses));
        }
        if outcome.survivals > 0 {
            line += &format!("; the piece survives in {}", grouped(outcome.survivals));
        }
        files::report(line)?;
    }
    if outcomes.len() > MAX_LISTED {
        files::report("With --json, all the outcomes are given, each with a start.")?;
    } else if !outcomes.is_empty() {
        files::report("With --json, a start for each is given too.")?;
    }
    Ok(())
}
