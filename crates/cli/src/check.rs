//! `lifeforms-cli check`

use crate::arguments::WorldFlags;
use crate::{Failure, arguments, files, interrupt};
use lifeforms_analysis::{self as analysis, Answer, Budget, Check, Diagnosis, Mistake, Question};
use lifeforms_core::{FileError, Pattern, Point, Rect, Stop, World};
use lifeforms_format::{ReadOptions, Reading};
use serde::Serialize;
use std::path::PathBuf;

/// How many wrong cells of each kind are listed: in JSON, and in words.
const MAX_LISTED: usize = 1000;
const MAX_EXPLAINED: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// The board that the program was given
    start: PathBuf,
    /// What the program wrote: one generation, or several in a row
    answer: PathBuf,
    /// How many generations it was to advance [default: as the answer's labels say]
    #[arg(short, long, value_name = "N", value_parser = arguments::generations)]
    generations: Option<u64>,
    #[command(flatten)]
    world: WorldFlags,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    matches: bool,
    missing: u128,
    extra: u128,
    cause: Option<&'static str>,
    generation: u64,
    explanation: Option<String>,
    missing_cells: Vec<[i64; 2]>,
    extra_cells: Vec<[i64; 2]>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if [&arguments.start, &arguments.answer].iter().all(|path| files::is_standard_stream(path)) {
        return Err(Failure::Usage("START and ANSWER cannot share standard input".into()));
    }
    let options = arguments.world.game.read_options(&arguments.start)?;
    let start = files::read(&arguments.start, &options, None)?;
    let questions = questions(arguments, &start, &options)?;
    let options = options.knowing(start.document.world.rule());
    let mut reading = files::read_quietly(&arguments.answer, &options)?;
    let answers = Answer::all_in(&mut reading).map_err(FileError::at(&arguments.answer))?;
    files::warn(&reading.warnings);
    let (question, check) = fairest_check(&questions, &answers)?;
    if let Some(caveat) = check.caveat() {
        files::tell("note", caveat);
    }
    // Cells are counted as the student's own rows and columns are, where there are any.
    let topology = question.start.topology();
    let grid = if topology.is_finite() { Some(topology.area()) } else { question.grid };
    let origin = grid.map(Rect::corner).unwrap_or_default();
    if arguments.json {
        files::report_json(&report(&check, origin))?;
    } else {
        files::report(sentences(&check, origin).join("\n"))?;
    }
    if check.matches() { Ok(()) } else { Err(Failure::WrongAnswer) }
}

/// The start in the same world and place as `run` gives it, and in any other place that it may mean.
fn questions(
    arguments: &Arguments,
    reading: &Reading,
    options: &ReadOptions,
) -> Result<Vec<Question>, Failure> {
    let start = arguments.world.world_from(reading, options, None)?;
    let given = reading.document.world.pattern();
    let question = |start: World| {
        let mut offset = Point::default();
        if let (Some(before), Some(after)) = (given.bounds(), start.pattern().bounds()) {
            offset = after.corner() - before.corner();
        }
        Question {
            start,
            generations: arguments.generations,
            grid: reading.frame.map(|frame| frame.translated(offset)),
            moved: if reading.states_position { offset } else { Point::default() },
        }
    };
    let mut questions = vec![question(start.clone())];
    // `run` counts a bare list of pairs from the middle of the world, and a student from its corner.
    let is_list = reading.states_position && !reading.states_rule && reading.frame.is_none();
    if is_list && start.topology().is_finite() {
        let cornered = start.with_pattern(&given.translated(start.topology().area().corner()));
        if cornered.pattern().population() == given.population() {
            questions.insert(0, question(cornered));
        }
    }
    Ok(questions)
}

/// The question under which the answer is right, or else explained, or else least wrong.
fn fairest_check<'a>(
    questions: &'a [Question],
    answers: &[Answer],
) -> Result<(&'a Question, Check), Failure> {
    let mut checks = Vec::new();
    for question in questions {
        match analysis::check(question, answers, Budget::STANDARD, interrupt::catch()) {
            Ok(check) => checks.push((question, check)),
            Err(Stop::Cancelled) => return Err(Failure::Interrupted("interrupted".into())),
            Err(Stop::Halted(halt)) => return Err(halt.into()),
        }
    }
    checks.sort_by_key(|(_, check)| {
        let wrong_cells = check.missing.population() + check.extra.population();
        (!check.matches(), cause(&check.diagnosis).is_none(), wrong_cells)
    });
    Ok(checks.swap_remove(0))
}

fn report(check: &Check, origin: Point) -> Report {
    let listed = |cells: &Pattern| {
        let cells = first_cells(cells, MAX_LISTED).into_iter().map(|cell| cell - origin);
        cells.map(|cell| [cell.x, cell.y]).collect()
    };
    Report {
        matches: check.matches(),
        missing: check.missing.population(),
        extra: check.extra.population(),
        cause: cause(&check.diagnosis),
        generation: check.right.generation(),
        explanation: check.advice().map(|advice| advice.to_string()),
        missing_cells: listed(&check.missing),
        extra_cells: listed(&check.extra),
    }
}

fn cause(diagnosis: &Diagnosis) -> Option<&'static str> {
    match diagnosis {
        Diagnosis::Mistake(Mistake::Edges(_)) => Some("edges"),
        Diagnosis::Mistake(Mistake::InPlace(_)) => Some("in-place"),
        Diagnosis::Mistake(Mistake::Rule(_)) => Some("rule"),
        Diagnosis::Mistake(Mistake::OneTooMany | Mistake::OneTooFew) | Diagnosis::StopsShort(_) => {
            Some("generation")
        }
        _ => None,
    }
}

fn sentences(check: &Check, origin: Point) -> Vec<String> {
    let mut lines = vec![check.verdict().to_string()];
    lines.extend(check.advice().map(|advice| advice.to_string()));
    for cell in first_cells(&check.missing.overlaid(&check.extra), MAX_EXPLAINED) {
        let Point { x, y } = cell - origin;
        lines.push(format!("  x {x}, y {y}: {}", check.explain(cell)));
    }
    lines
}

/// So many of a pattern's cells, in reading order. Of a vast one, they are not the very first.
fn first_cells(pattern: &Pattern, most: usize) -> Vec<Point> {
    const MAX_SORTED: usize = 100_000;
    let mut cells = Vec::new();
    _ = pattern.try_for_each_block(0, pattern.frame(), |corner, block| {
        cells.extend(block.points().map(|cell| corner + cell));
        if cells.len() < MAX_SORTED { Ok(()) } else { Err(()) }
    });
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.truncate(most);
    cells
}
