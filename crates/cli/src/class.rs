//! `lifeforms-cli check`, for a folder or several answers.

use crate::check::{Arguments, Exercise, Report};
use crate::interrupt::{self, Progress};
use crate::{Failure, files};
use lifeforms_analysis::{Budget, Question, check};
use lifeforms_core::{Cancel, Jobs, Worded};
use lifeforms_format::ReadOptions;
use lifeforms_render::Lettering;
use lifeforms_workbench::class::{Class, Export, Grade, Judge, Mark, Marking, Row};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// How soon Ctrl+C is noticed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A longer name pushes its own verdict along, and no other.
const MAX_NAME_COLUMN: usize = 60;

#[derive(clap::Args)]
pub struct ExportFlags {
    /// Write a table with a row for each answer, or print it with `-`
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page of feedback for each answer: into a folder, or into one file that ends in .pdf
    #[arg(long, value_name = "FOLDER|PDF")]
    feedback: Option<PathBuf>,
}

#[derive(Serialize)]
struct ClassReport<'a> {
    matches: bool,
    right: usize,
    wrong: usize,
    unreadable: usize,
    skipped: usize,
    answers: Vec<RowReport<'a>>,
}

#[derive(Serialize)]
struct RowReport<'a> {
    file: &'a str,
    result: &'static str,
    /// Why it was not checked.
    reason: Option<String>,
    warnings: Vec<String>,
    #[serde(flatten)]
    check: Option<Report>,
}

pub fn is_asked_for(arguments: &Arguments) -> bool {
    let ExportFlags { csv, feedback } = &arguments.exports;
    let has_folder = arguments.answers.iter().chain([&arguments.start]).any(|path| path.is_dir());
    has_folder || arguments.answers.len() > 1 || csv.is_some() || feedback.is_some()
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let has_start = !arguments.answers.is_empty() && !arguments.start.is_dir();
    let start = has_start.then_some(&*arguments.start);
    let mut paths = arguments.answers.clone();
    paths.extend((!has_start).then(|| arguments.start.clone()));
    if paths.iter().any(|path| files::is_standard_stream(path)) {
        return Err(Failure::Usage("a class's answers cannot come from standard input".into()));
    }
    let prints_table = arguments.exports.csv.as_deref().is_some_and(files::is_standard_stream);
    if prints_table && arguments.json {
        return Err(Failure::Usage("--json and --csv - cannot share standard output".into()));
    }
    let (judge, options) = judge(arguments, has_start)?;
    let class = Class::list(&paths, start, &Cancel::never())?;
    let exports = arguments.exports.checked(&class)?;
    let class = mark(class, options, judge)?;
    if prints_table {
        class.write_csv(&mut files::StandardOutput)?;
    } else if arguments.json {
        files::report_json(&report(&class))?;
    } else {
        files::report(lines(&class).join("\n"))?;
    }
    if class.has_mixed_setups() {
        files::tell(
            "note",
            "answers are right in different games, worlds or lengths; --rule, --size, --edges and -g hold everyone to the same",
        );
    }
    for (export, path) in exports {
        files::warn(&class.export(&export, path, interrupt::catch(), &|_| {})?);
    }
    if is_all_right(&class) { Ok(()) } else { Err(Failure::WrongAnswer) }
}

impl ExportFlags {
    /// The files to write. One that could not be written is refused now, before any work is done.
    fn checked(&self, class: &Class) -> Result<Vec<(Export, &Path)>, Failure> {
        let table = self.csv.as_deref().filter(|path| !files::is_standard_stream(path));
        let mut exports = Vec::from_iter(table.map(|path| (Export::Table, path)));
        match self.feedback.as_deref() {
            Some(path) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf")) => {
                exports.push((Export::Printout(Lettering::default()), path));
            }
            Some(path) if files::is_standard_stream(path) || path.is_file() => {
                let cause = "--feedback takes a folder, or a file whose name ends in .pdf";
                return Err(Failure::Usage(cause.into()));
            }
            Some(path) => exports.push((Export::Feedback(Lettering::default()), path)),
            None => {}
        }
        for (_, path) in exports.iter().filter(|(it, _)| !matches!(it, Export::Feedback(_))) {
            class.check_replacing(path)?;
            files::check_writable(path)?;
        }
        Ok(exports)
    }
}

fn judge(arguments: &Arguments, has_start: bool) -> Result<(Judge, ReadOptions), Failure> {
    if has_start {
        let exercise = Exercise::read(arguments)?;
        let options = exercise.options.clone();
        let judge: Judge = Arc::new(move |answers, cancel| {
            exercise.check(answers, cancel).map_err(|it| it.message())
        });
        return Ok((judge, options));
    }
    let (setup, options) = arguments.setup()?;
    let judge: Judge = Arc::new(move |answers, cancel| {
        let question = Question::from_output(answers, &setup)?;
        check(&question, answers, Budget::STANDARD, cancel).map_err(|stop| stop.message())
    });
    Ok((judge, options))
}

fn mark(class: Class, options: ReadOptions, judge: Judge) -> Result<Class, Failure> {
    let jobs = Jobs::new(|| {});
    let total = class.count(Grade::Unmarked);
    let mut progress = Progress::start(total as u64, "files");
    let mut marking = Marking::start(class, options, judge, &jobs);
    while marking.remaining() > 0 {
        if interrupt::catch().is_cancelled() {
            return Err(Failure::Interrupted("interrupted".into()));
        }
        jobs.wait(POLL_INTERVAL);
        marking.poll();
        progress.show((total - marking.remaining()) as u64);
    }
    Ok(marking.class().clone())
}

fn is_all_right(class: &Class) -> bool {
    let right = class.count(Grade::Right);
    right > 0 && right + class.count(Grade::Skipped) == class.rows.len()
}

fn lines(class: &Class) -> Vec<String> {
    let longest = class.rows.iter().map(|row| row.name.chars().count()).max();
    let width = longest.unwrap_or(0).min(MAX_NAME_COLUMN);
    let mut lines = Vec::new();
    for group in class.groups() {
        lines.push(format!("{} ({})", group.title, group.rows.len()));
        for row in group.rows.iter().map(|&index| &class.rows[index]) {
            // A reason may quote the file, escape codes and all.
            let verdict = row.verdict().to_string().replace(char::is_control, " ");
            lines.push(format!("  {:width$}  {verdict}", row.name));
        }
    }
    lines.push(format!("{}.", class.summary()));
    lines
}

fn report(class: &Class) -> ClassReport<'_> {
    ClassReport {
        matches: is_all_right(class),
        right: class.count(Grade::Right),
        wrong: class.count(Grade::Wrong),
        unreadable: class.count(Grade::Unreadable),
        skipped: class.count(Grade::Skipped),
        answers: class.rows.iter().map(row_report).collect(),
    }
}

fn row_report(row: &Row) -> RowReport<'_> {
    let (reason, warnings) = match &row.mark {
        Some(Mark::Checked(_, warnings)) => {
            (None, warnings.iter().map(|it| it.to_string()).collect())
        }
        Some(Mark::Unreadable(reason) | Mark::Skipped(reason)) => {
            (Some(reason.to_string()), Vec::new())
        }
        None => (None, Vec::new()),
    };
    let check = row.check().map(|check| Report::of(check));
    RowReport { file: &row.name, result: row.grade().key(), reason, warnings, check }
}
