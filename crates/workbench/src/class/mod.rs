//! Marks a class: a row for each file that was handed in, grouped by mistake.
//!
//! The window and the command line both [`Class::list`] the files, run a [`Marking`], and
//! [`Class::export`] the result. Files are only ever read.

mod feedback;
mod listing;
mod marking;
mod page;
mod table;

pub use marking::{Judge, Marking};

use crate::prelude::*;
use crate::store::is_same_file;
use lifeforms_analysis::Check;
use lifeforms_core::{Cancel, game_name};
use lifeforms_render::Lettering;

/// The files of a class, in order of name.
#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The name of the folder that holds them.
    pub name: String,
    pub rows: Vec<Row>,
    /// The file that the class was given to start from.
    start: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The path from the class's folder, with `/` between its parts and no control characters.
    pub name: String,
    pub path: PathBuf,
    /// `None` until it has been marked.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// With what was guessed at in reading the file.
    Checked(Arc<Check>, Vec<Message>),
    /// It could not be read or checked, for this reason.
    Unreadable(Message),
    /// It is no output, such as source code, and counts neither for nor against anyone.
    Skipped(Message),
}

/// A mark in one word. Groups are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Wrong,
    Right,
    Unreadable,
    Unmarked,
    Skipped,
}

/// The rows that have one mistake, or none.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub grade: Grade,
    pub title: Message,
    pub rows: Vec<usize>,
}

/// What a marked class can be saved as.
#[derive(Clone, Debug)]
pub enum Export {
    /// A CSV file.
    Table,
    /// A folder with a PDF file of feedback for each student.
    Feedback(Lettering),
    /// The same pages in one PDF file.
    Printout(Lettering),
}

impl Grade {
    /// What CSV and JSON call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Right => "right",
            Self::Unreadable => "unreadable",
            Self::Unmarked => "unmarked",
            Self::Skipped => "skipped",
        }
    }
}

impl Row {
    pub fn check(&self) -> Option<&Arc<Check>> {
        if let Some(Mark::Checked(check, _)) = &self.mark { Some(check) } else { None }
    }

    pub fn grade(&self) -> Grade {
        match &self.mark {
            Some(Mark::Checked(check, _)) if check.matches() => Grade::Right,
            Some(Mark::Checked(..)) => Grade::Wrong,
            Some(Mark::Unreadable(_)) => Grade::Unreadable,
            Some(Mark::Skipped(_)) => Grade::Skipped,
            None => Grade::Unmarked,
        }
    }

    /// The mistake or the grade, in a few words.
    pub fn title(&self) -> Message {
        match &self.mark {
            Some(Mark::Checked(check, _)) => check.title(),
            Some(Mark::Unreadable(_)) => message!("Could not be checked"),
            Some(Mark::Skipped(_)) => message!("Skipped"),
            None => message!("Not marked"),
        }
    }

    /// One sentence. It never begins with anything that a student wrote.
    pub fn verdict(&self) -> Message {
        match &self.mark {
            Some(Mark::Checked(check, _)) => check.verdict(),
            Some(Mark::Unreadable(cause)) => message!("Not checked: {0}.", cause),
            Some(Mark::Skipped(reason)) => message!("Not read: {0}.", reason),
            None => message!("Not marked yet."),
        }
    }

    /// What the check could not tell, and what was guessed at in reading the file.
    pub fn notes(&self) -> Vec<Message> {
        let Some(Mark::Checked(check, warnings)) = &self.mark else { return Vec::new() };
        let warnings = warnings.iter().map(|warning| message!("Note: {0}.", warning));
        check.caveat().into_iter().chain(warnings).collect()
    }
}

impl Class {
    /// Finds the files in some folders, or takes them as they are named. It may be slow.
    pub fn list(paths: &[PathBuf], start: Option<&Path>, cancel: &Cancel) -> Result<Self, Message> {
        let (folder, rows) = listing::list(paths, start, cancel)?;
        Ok(Self { name: crate::file_name(&folder), rows, start: start.map(Path::to_owned) })
    }

    pub fn count(&self, grade: Grade) -> usize {
        self.rows.iter().filter(|row| row.grade() == grade).count()
    }

    /// Such as "21 right, 8 wrong, 1 not checked".
    pub fn summary(&self) -> Message {
        let count = |grade| grouped(self.count(grade) as u64);
        let marked = message!("{0} right, {1} wrong", count(Grade::Right), count(Grade::Wrong));
        match self.count(Grade::Unreadable) + self.count(Grade::Unmarked) {
            0 => marked,
            rest => message!("{0}, {1} not checked", marked, grouped(rest as u64)),
        }
    }

    /// Whether answers are right in different games, worlds or lengths, as inferring them allows.
    pub fn has_mixed_setups(&self) -> bool {
        let right = self.rows.iter().filter_map(Row::check).filter(|check| check.matches());
        let mut setups = right.map(|check| describe_setup(check));
        setups.next().is_some_and(|first| setups.any(|other| other != first))
    }

    /// The commonest mistake first. Right answers are kept apart by what they were right in.
    pub fn groups(&self) -> Vec<Group> {
        let is_mixed = self.has_mixed_setups();
        let mut groups: Vec<Group> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let (grade, mut title) = (row.grade(), row.title());
            if let Some(check) = row.check().filter(|check| is_mixed && check.matches()) {
                title = message!("{0}: {1}", title, describe_setup(check));
            }
            match groups.iter_mut().find(|group| group.title == title) {
                Some(group) => group.rows.push(index),
                None => groups.push(Group { grade, title, rows: vec![index] }),
            }
        }
        groups.sort_by_key(|group| (group.grade, std::cmp::Reverse(group.rows.len())));
        groups
    }

    /// Refuses a path at which an export would replace what was handed in, or handed out.
    pub fn check_replacing(&self, path: &Path) -> Result<(), FileError> {
        let mut files = self.rows.iter().map(|row| &row.path).chain(&self.start);
        if path.is_file() && files.any(|file| is_same_file(file, path)) {
            let cause = message!("that is one of the class's own files; choose another name");
            return Err(FileError::new(path, cause));
        }
        Ok(())
    }

    /// Gives any warnings.
    pub fn export(
        &self,
        export: &Export,
        path: &Path,
        cancel: &Cancel,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<Message>, FileError> {
        self.check_replacing(path)?;
        match export {
            Export::Table => table::save(self, path).map(|()| Vec::new()),
            Export::Feedback(lettering) => {
                feedback::save_each(self, lettering, path, cancel, progress)
            }
            Export::Printout(lettering) => {
                feedback::save_together(self, lettering, path, cancel, progress)
            }
        }
    }
}

/// Such as "Life, 10 × 8, flat, 5 generations".
fn describe_setup(check: &Check) -> Message {
    let (game, topology) = (game_name(check.start.rule()), check.start.topology());
    let (width, height) = topology.size();
    let world = match topology.wraps() {
        _ if topology.is_infinite() => message!("no edges"),
        true => message!("{0} × {1}, round", width, height),
        false => message!("{0} × {1}, flat", width, height),
    };
    let length = check.last_generation - check.start.generation();
    message!("{0}, {1}, {n} generation" | "{0}, {1}, {n} generations" % length, game, world)
}
