//! Asks for a file or a folder, with the system's dialog where there is one.

use super::modal;
use crate::window::desktop::{FileChoice, FileDialog, FileDialogKind, FileFilter};
use crate::window::prelude::*;
use crate::window::ui::{Prompt, Question};
use lifeforms_format::Format;
use lifeforms_render::Lettering;
use lifeforms_render::export::Request;
use lifeforms_workbench::class::Export;
use lifeforms_workbench::scripting::{SCRIPT_EXTENSIONS, Script};
use lifeforms_workbench::store::{self, LESSON_EXTENSION, Lesson};
use lifeforms_workbench::{Outcome, Work, Worksheet};
use std::path::{Path, PathBuf};
use url::Url;

const PATTERNS: [&str; 13] =
    ["rle", "cells", "lif", "life", "mc", "mcl", "zip", "gz", "txt", "l", "csv", "tsv", "json"];
const IMAGES: [&str; 6] = ["png", "gif", "jpg", "jpeg", "bmp", "pbm"];

/// A name that ends in one of these asks for a format. Any other dot is part of the name.
const EXPORTED_OR_PACKED: [&str; 4] = ["png", "gif", "svg", "gz"];

#[derive(Clone)]
pub enum Purpose {
    Open,
    /// For Check My Answer.
    OpenAnswer,
    OpenClass,
    ClassTable,
    /// A folder, for a file of feedback for each student.
    Feedback,
    FeedbackToPrint,
    Save,
    /// The one that is being made.
    SaveLesson,
    HandOut(Lesson),
    Worksheet {
        lesson: Lesson,
        has_key: bool,
    },
    /// For work that could not be kept in the usual way.
    SaveAndQuit(Box<Work>),
    ExportPicture {
        request: Box<Request>,
        /// That of the pattern, if it is not the board's.
        name: Option<String>,
    },
    ExportTable,
    AddFolder,
    RunScript,
}

impl Purpose {
    /// The extension that a name gets if it has none, when this is for writing.
    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::OpenClass | Self::Feedback => None,
            Self::Open | Self::OpenAnswer | Self::AddFolder | Self::RunScript => None,
            Self::SaveLesson | Self::HandOut(_) => Some(LESSON_EXTENSION),
            Self::Worksheet { .. } | Self::FeedbackToPrint => Some("pdf"),
            Self::Save => Some("rle"),
            Self::SaveAndQuit(work) => Some(work.extension()),
            Self::ExportPicture { request, .. } => Some(request.kind.extension()),
            Self::ExportTable | Self::ClassTable => Some("csv"),
        }
    }

    /// Whether it writes a pattern, in whichever format the name asks for.
    fn saves_board(&self) -> bool {
        match self {
            Self::SaveAndQuit(work) => matches!(**work, Work::Board(_)),
            _ => matches!(self, Self::Save),
        }
    }

    /// The path with the extension that it needs.
    fn completed(&self, mut path: PathBuf) -> PathBuf {
        let is_complete = path.extension().is_some_and(|given| {
            let asks_for = |extension: &str| given.eq_ignore_ascii_case(extension);
            if self.saves_board() {
                Format::for_path(&path).is_ok() || EXPORTED_OR_PACKED.into_iter().any(asks_for)
            } else {
                self.extension().is_some_and(asks_for)
            }
        });
        if !is_complete && let Some(extension) = self.extension() {
            path.add_extension(extension);
        }
        path
    }

    fn title(&self) -> Message {
        match self {
            Self::Open => message!("Open a pattern"),
            Self::Save => message!("Save the pattern"),
            Self::SaveAndQuit(work) => match **work {
                Work::Board(_) => Self::Save.title(),
                Work::Lesson(_) => Self::SaveLesson.title(),
                Work::Finds { .. } => message!("Save the finds"),
            },
            Self::OpenAnswer => message!("Open your program's output"),
            Self::SaveLesson | Self::HandOut(_) => message!("Save the lesson"),
            Self::Worksheet { .. } => message!("Save the worksheet, to print"),
            Self::ExportPicture { .. } => message!("Save the picture"),
            Self::ExportTable | Self::ClassTable => message!("Save the table"),
            Self::OpenClass => message!("Choose the class's folder"),
            Self::Feedback => message!("Choose a folder for the feedback"),
            Self::FeedbackToPrint => message!("Save the feedback, to print"),
            Self::AddFolder => message!("Add a folder"),
            Self::RunScript => message!("Run a script"),
        }
    }

    fn is_for_class(&self) -> bool {
        matches!(self, Self::OpenClass | Self::ClassTable | Self::Feedback | Self::FeedbackToPrint)
    }

    fn command(self, path: PathBuf, lettering: Lettering) -> Command {
        match self {
            Self::Open => Command::Open(path),
            Self::Save => Command::SaveAs(path),
            Self::OpenAnswer | Self::OpenClass => Command::OpenAnswers(vec![path]),
            Self::ClassTable => Command::ExportClass(path, Export::Table),
            Self::Feedback => Command::ExportClass(path, Export::Feedback(lettering)),
            Self::FeedbackToPrint => Command::ExportClass(path, Export::Printout(lettering)),
            Self::SaveLesson => Command::SaveLesson(path),
            Self::HandOut(lesson) => Command::HandOutLesson(path, lesson),
            Self::Worksheet { lesson, has_key } => {
                Command::ExportWorksheet(path, Worksheet { lesson, has_key, lettering })
            }
            Self::SaveAndQuit(_) => Command::SaveAndQuit(path),
            Self::ExportPicture { request, .. } => Command::ExportPicture(path, request),
            Self::ExportTable => Command::ExportTable(path),
            Self::AddFolder => Command::AddFolder(path),
            Self::RunScript => Command::RunScript(Script::File(path)),
        }
    }
}

fn home() -> PathBuf {
    directories::UserDirs::new().map(|folders| folders.home_dir().to_owned()).unwrap_or_default()
}

/// The one that holds the class, that of the board's file for saving, or else that of the latest file.
fn starting_folder(shell: &Shell, purpose: &Purpose) -> PathBuf {
    let workbench = shell.workbench();
    if let Purpose::RunScript = purpose {
        let recent = workbench.settings.recent_scripts.iter().filter_map(|path| path.parent());
        let mut folders = recent.chain([workbench.scripting.folder.path.as_path()]);
        return folders.find(|folder| folder.is_dir()).map_or_else(home, Path::to_owned);
    }
    let own = workbench.board.file().filter(|_| purpose.extension().is_some());
    let latest = workbench
        .settings
        .recent_files
        .iter()
        .map(PathBuf::as_path)
        .find(|path| !workbench.lesson_shelf.holds(path));
    let class = workbench.checker.gradebook.paths().first().filter(|_| purpose.is_for_class());
    let mut folders =
        class.map(PathBuf::as_path).into_iter().chain(own).chain(latest).filter_map(Path::parent);
    folders.find(|folder| folder.is_dir()).map_or_else(home, Path::to_owned)
}

/// Empty unless a file is to be written.
fn suggested_name(shell: &Shell, purpose: &Purpose) -> String {
    let Some(extension) = purpose.extension() else { return String::new() };
    let workbench = shell.workbench();
    let class = workbench.checker.gradebook.marked_class().map_or("", |class| &class.name);
    let stem = match (purpose, workbench.board.open_file()) {
        (Purpose::ClassTable, _) => store::stem_for(&text!("{0} marks", class)),
        (Purpose::FeedbackToPrint, _) => store::stem_for(&text!("{0} feedback", class)),
        (Purpose::SaveLesson, _) => stem_of(workbench.lesson_maker.draft()),
        (Purpose::HandOut(lesson) | Purpose::Worksheet { lesson, .. }, _) => stem_of(lesson),
        (Purpose::SaveAndQuit(work), _) => work.file_stem(),
        (Purpose::ExportPicture { name: Some(name), .. }, _) => store::stem_for(name),
        (Purpose::Save, Some(file)) => return file.name_for_saving(),
        (_, Some(file)) => store::title_of(&file.path),
        (_, None) => store::stem_for(&phrases::board_name(&workbench.board)),
    };
    format!("{stem}.{extension}")
}

fn stem_of(lesson: &Lesson) -> String {
    let title = phrases::lesson_title(lesson);
    store::stem_for(&if title.is_empty() { text!("Lesson") } else { title })
}

fn filter(name: Message, extensions: &[&'static str]) -> FileFilter {
    FileFilter { name: localised(&name).into(), extensions: extensions.to_vec() }
}

/// The formats that a pattern can be saved in. That of the suggested name comes first.
fn format_filters(name: &str) -> Vec<FileFilter> {
    let mut filters = vec![
        filter(message!("RLE (.rle)"), &["rle"]),
        filter(message!("Plaintext (.cells)"), &["cells", "txt"]),
        filter(message!("Life 1.06 (.lif)"), &["lif", "life"]),
        filter(message!("Macrocell (.mc)"), &["mc"]),
        filter(message!("The whole world as 0 and 1 (.csv)"), &["csv"]),
        filter(message!("Compressed (.rle.gz, .mc.gz)"), &["gz"]),
    ];
    let extension = Path::new(name).extension().unwrap_or_default();
    filters.sort_by_key(|it| !it.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)));
    filters
}

/// Saves the board back to its file, or else asks for one.
pub fn save(shell: &Rc<Shell>) {
    if shell.try_run(Command::Save) == Ok(Outcome::NeedsPath) {
        choose(shell, Purpose::Save);
    }
}

/// Asks with the system's dialog, or for a typed path if the system has none.
pub fn choose(shell: &Rc<Shell>, purpose: Purpose) {
    let name = suggested_name(shell, &purpose);
    let (kind, filters) = match purpose {
        Purpose::Open => (
            FileDialogKind::Open,
            vec![
                filter(
                    message!("Patterns, rules, images and lessons"),
                    &[&PATTERNS[..], &IMAGES, &["rule", LESSON_EXTENSION]].concat(),
                ),
                filter(message!("Images"), &IMAGES),
                filter(message!("All files"), &["*"]),
            ],
        ),
        Purpose::OpenAnswer => (FileDialogKind::Open, Vec::new()),
        Purpose::SaveLesson | Purpose::HandOut(_) => {
            (FileDialogKind::Save { name }, vec![filter(message!("Lessons"), &[LESSON_EXTENSION])])
        }
        Purpose::AddFolder | Purpose::OpenClass | Purpose::Feedback => {
            (FileDialogKind::Folder, Vec::new())
        }
        Purpose::RunScript => (
            FileDialogKind::Open,
            vec![filter(message!("Lua and Python scripts"), &SCRIPT_EXTENSIONS)],
        ),
        _ if purpose.saves_board() => {
            (FileDialogKind::Save { name: name.clone() }, format_filters(&name))
        }
        _ => {
            let only =
                |extension: &'static str| filter(extension.to_uppercase().message(), &[extension]);
            (FileDialogKind::Save { name }, Vec::from_iter(purpose.extension().map(only)))
        }
    };
    let title = localised(&purpose.title()).into();
    let dialog = FileDialog { kind, title, filters, folder: starting_folder(shell, &purpose) };
    let on_close = handler!(shell, move |choice| match choice {
        FileChoice::Chosen(path) => use_chosen(&shell, purpose, path),
        FileChoice::Cancelled => {}
        FileChoice::NoDialog => ask(&shell, purpose),
    });
    shell.desktop.choose_file(shell.app().window(), dialog, Box::new(on_close));
}

fn use_chosen(shell: &Rc<Shell>, purpose: Purpose, chosen: PathBuf) {
    let path = purpose.completed(chosen.clone());
    if path != chosen && path.exists() {
        // The system's dialog did not ask about replacing this one.
        ask_starting_with(shell, purpose, path.display().to_string());
    } else {
        shell.run(purpose.command(path, shell.lettering()));
    }
}

/// Asks for a path to be typed.
pub fn ask(shell: &Rc<Shell>, purpose: Purpose) {
    let name = suggested_name(shell, &purpose);
    ask_starting_with(shell, purpose, name);
}

fn ask_starting_with(shell: &Rc<Shell>, purpose: Purpose, text: String) {
    let folder = starting_folder(shell, &purpose);
    let title = purpose.title();
    let question = move || Question {
        placeholder: text!("A whole path, or ~/ for your home folder"),
        is_wide: true,
        ..modal::question(localised(&title), text!("Path"), "path")
    };
    let read = move |shell: &Shell, typed: &str| read(shell, typed, purpose.clone(), &folder);
    // The verb depends on the path.
    modal::prompt(shell, question, "".message(), text, read);
}

pub(super) fn path_typed(text: &str, folder: &Path) -> PathBuf {
    if text.starts_with("file://")
        && let Ok(Ok(path)) = Url::parse(text).map(|address| address.to_file_path())
    {
        return path;
    }
    text.strip_prefix("~/").map_or_else(|| folder.join(text), |rest| home().join(rest))
}

fn read(
    shell: &Shell,
    text: &str,
    purpose: Purpose,
    folder: &Path,
) -> Result<Answer, SharedString> {
    // File managers copy a path with quotes around it, or as an address.
    let text = text.trim().trim_matches('"');
    let path = purpose.completed(path_typed(text, folder));
    let would_replace = !text.is_empty() && purpose.extension().is_some() && path.exists();
    shell.app().global::<Prompt>().set_verb(match purpose {
        Purpose::Open | Purpose::OpenAnswer | Purpose::OpenClass => text!("Open"),
        Purpose::AddFolder => text!("Add"),
        Purpose::RunScript => text!("Run"),
        _ if would_replace => text!("Replace"),
        _ => text!("Save"),
    });
    let formats = text!("End the name in .rle, .cells, .lif, .mc or .csv to choose the format.");
    let whereabouts = text!("A plain name means a file in {0}", folder.display().to_string());
    let remark: SharedString = match purpose {
        _ if text.is_empty() => return Ok(modal::no_answer(whereabouts)),
        _ if purpose.saves_board() && Format::for_path(&path).is_err() => return Err(formats),
        Purpose::Open
        | Purpose::OpenAnswer
        | Purpose::OpenClass
        | Purpose::AddFolder
        | Purpose::RunScript
            if !path.exists() =>
        {
            return Err(text!("There is nothing at {0}", path.display().to_string()));
        }
        _ if would_replace => text!("That file exists, and would be replaced."),
        _ if purpose.saves_board() => phrases::sentences([formats, whereabouts]),
        _ => whereabouts,
    };
    Ok(modal::answer(remark, purpose.command(path, shell.lettering())))
}
