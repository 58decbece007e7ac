//! `lifeforms-cli check`

use crate::arguments::WorldFlags;
use crate::{Failure, arguments, class, files, interrupt};
use lifeforms_analysis::{self as analysis, Answer, Budget, Cause, Check, Question, Setup};
use lifeforms_core::{Cancel, FileError, Message, Pattern, Point, Stop};
use lifeforms_format::ReadOptions;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// How many wrong cells of each kind are listed: in JSON, and in words.
const MAX_LISTED: usize = 1000;
const MAX_EXPLAINED: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// The board that the program was given. With no ANSWER, an output whose first board is the start
    #[arg(value_name = "START|OUTPUT")]
    pub start: PathBuf,
    /// What the program wrote: one generation, or several in a row. Several files or a folder are a class
    #[arg(value_name = "ANSWER")]
    pub answers: Vec<PathBuf>,
    /// How many generations it was to advance [default: as the answer's labels say]
    #[arg(short, long, value_name = "N", value_parser = arguments::generations)]
    generations: Option<u64>,
    #[command(flatten)]
    world: WorldFlags,
    /// Report as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub exports: class::ExportFlags,
}

impl Arguments {
    /// What the flags say of an output that holds its own start, and how to read it.
    pub fn setup(&self) -> Result<(Setup, ReadOptions), Failure> {
        let options = self.world.game.read_options(&self.start)?;
        Ok((Setup { generations: self.generations, ..self.world.setup(&options)? }, options))
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if class::is_asked_for(arguments) {
        return class::run(arguments);
    }
    let outcome = match arguments.answers.first() {
        Some(answer) => {
            if [&arguments.start, answer].iter().all(|path| files::is_standard_stream(path)) {
                return Err(Failure::Usage("START and ANSWER cannot share standard input".into()));
            }
            let exercise = Exercise::read(arguments)?;
            exercise.check(&read_answers(answer, &exercise.options)?, interrupt::catch())
        }
        None => {
            let (setup, options) = arguments.setup()?;
            let answers = read_answers(&arguments.start, &options)?;
            let question =
                Question::from_output(&answers, &setup).map_err(FileError::at(&arguments.start))?;
            analysis::check(&question, &answers, Budget::STANDARD, interrupt::catch())
        }
    };
    let check = outcome.map_err(|stop| match stop {
        Stop::Cancelled => Failure::Interrupted("interrupted".into()),
        Stop::Halted(halt) => halt.into(),
    })?;
    if arguments.json {
        files::report_json(&Report::of(&check))?;
    } else {
        files::report(sentences(&check).join("\n"))?;
    }
    if let Some(caveat) = check.caveat() {
        files::tell("note", caveat);
    }
    if check.matches() { Ok(()) } else { Err(Failure::WrongAnswer) }
}

fn read_answers(path: &Path, options: &ReadOptions) -> Result<Vec<Answer>, Failure> {
    let mut reading = files::read_quietly(path, options)?;
    let answers = Answer::all_in(&mut reading).map_err(FileError::at(path))?;
    files::warn(&reading.warnings);
    Ok(answers)
}

/// START and the flags, against which any number of answers can be checked.
pub struct Exercise {
    questions: Vec<Question>,
    /// How to read an answer.
    pub options: ReadOptions,
}

impl Exercise {
    pub fn read(arguments: &Arguments) -> Result<Self, Failure> {
        let options = arguments.world.game.read_options(&arguments.start)?;
        let start = files::read(&arguments.start, &options, None)?;
        let world = arguments.world.world_from(&start, &options, arguments.generations)?;
        let is_size_given = arguments.world.says_size();
        let questions = Question::for_start(&start, world, arguments.generations, is_size_given);
        Ok(Self { questions, options: options.knowing(start.document.world.rule()) })
    }

    pub fn check(&self, answers: &[Answer], cancel: &Cancel) -> Result<Check, Stop> {
        analysis::check_among(&self.questions, answers, Budget::STANDARD, cancel)
    }
}

#[derive(Serialize)]
pub struct Report {
    matches: bool,
    missing: u128,
    extra: u128,
    cause: Option<&'static str>,
    causes: Vec<&'static str>,
    other_causes: Vec<Vec<&'static str>>,
    rule_used: Option<String>,
    rule: String,
    generation: u64,
    title: String,
    explanation: Option<String>,
    missing_cells: Vec<[i64; 2]>,
    extra_cells: Vec<[i64; 2]>,
}

impl Report {
    pub fn of(check: &Check) -> Self {
        let listed = |cells: &Pattern| {
            let cells = first_cells(cells, MAX_LISTED).into_iter().map(|cell| cell - check.origin);
            cells.map(|cell| [cell.x, cell.y]).collect()
        };
        let keys = |causes: Vec<Cause>| causes.into_iter().map(Cause::key).collect::<Vec<_>>();
        let explanation = [check.advice(), check.doubt()].into_iter().flatten();
        Self {
            matches: check.matches(),
            missing: check.missing.population(),
            extra: check.extra.population(),
            cause: keys(check.causes()).first().copied(),
            causes: keys(check.causes()),
            other_causes: check.rival_causes().into_iter().map(keys).collect(),
            rule_used: check.rule_used().map(|rule| rule.to_string()),
            rule: check.start.rule_with_grid(),
            generation: check.right.generation(),
            title: check.title().to_string(),
            explanation: explanation
                .map(|it| it.to_string())
                .reduce(|all, it| format!("{all} {it}")),
            missing_cells: listed(&check.missing),
            extra_cells: listed(&check.extra),
        }
    }
}

fn sentences(check: &Check) -> Vec<String> {
    let summary = [Some(check.verdict()), check.setup(), check.advice()];
    let mut lines: Vec<_> = summary.iter().flatten().map(Message::to_string).collect();
    for cell in first_cells(&check.missing.overlaid(&check.extra), MAX_EXPLAINED) {
        let Point { x, y } = cell - check.origin;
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
