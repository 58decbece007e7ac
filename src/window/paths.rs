//! Asks for a file or a folder, with the system's dialog where there is one.

use super::dialogs::{self, Answer};
use super::exports::Order;
use super::shell::Shell;
use super::ui::{DialogKind, PathPrompt, PathPurpose, Words};
use crate::format::Format;
use crate::store;
use crate::workbench::Workbench;
use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, SharedString};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};
use url::Url;

/// A system with no file dialog answers like a user who cancels, but sooner than any user could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
const OPENABLE: [&str; 10] = ["rle", "cells", "lif", "life", "mc", "gz", "txt", "l", "png", "gif"];

#[derive(Clone)]
pub enum Purpose {
    Open,
    Save,
    Export(Order),
    AddFolder,
}

impl Purpose {
    /// The extension that a name gets if it has none, when this is for writing.
    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::AddFolder => None,
            Self::Save => Some("rle"),
            Self::Export(order) => Some(order.extension()),
        }
    }

    /// The path with the extension that it needs.
    fn completed(&self, mut path: PathBuf) -> PathBuf {
        let is_complete = match self {
            Self::Export(order) => {
                path.extension().is_some_and(|e| e.eq_ignore_ascii_case(order.extension()))
            }
            _ => path.extension().is_some(),
        };
        if let Some(extension) = self.extension().filter(|_| !is_complete) {
            path.add_extension(extension);
        }
        path
    }

    fn carry_out(self, workbench: &mut Workbench, path: PathBuf) {
        match self {
            Self::Open => workbench.open(path),
            Self::Save => workbench.save_as(path),
            Self::Export(order) => order.carry_out(workbench, path),
            Self::AddFolder => workbench.browse(Some(path)),
        }
    }
}

fn home() -> PathBuf {
    directories::UserDirs::new().map(|folders| folders.home_dir().to_owned()).unwrap_or_default()
}

fn starting_folder(shell: &Shell) -> PathBuf {
    let workbench = shell.workbench();
    let recent = workbench
        .settings
        .recent_files
        .first()
        .and_then(|path| path.parent())
        .filter(|folder| folder.is_dir());
    recent.map_or_else(home, Path::to_owned)
}

fn suggested_name(shell: &Shell, purpose: &Purpose) -> Option<String> {
    purpose.extension().map(|extension| {
        format!("{}.{extension}", store::stem_for(&shell.workbench().document().name))
    })
}

pub fn choose(shell: &Rc<Shell>, purpose: Purpose) {
    if !shell.has_desktop.get() {
        return ask(shell, purpose);
    }
    let app = shell.app();
    let words = app.global::<Words>();
    let dialog = rfd::AsyncFileDialog::new().set_directory(starting_folder(shell));
    let dialog = app
        .window()
        .with_winit_window(|parent| dialog.clone().set_parent(parent))
        .unwrap_or(dialog);
    let dialog = match &purpose {
        Purpose::Open => dialog
            .add_filter(words.invoke_pattern_files(), &OPENABLE)
            .add_filter(words.invoke_all_files(), &["*"]),
        _ => dialog.set_file_name(suggested_name(shell, &purpose).unwrap_or_default()),
    };
    let (shell, started) = (shell.clone(), Instant::now());
    // This fails only when there is no event loop, and then there is no window either.
    let _ = slint::spawn_local(async move {
        let chosen = match purpose {
            Purpose::Open => dialog.pick_file().await,
            Purpose::AddFolder => dialog.pick_folder().await,
            Purpose::Save | Purpose::Export(_) => dialog.save_file().await,
        };
        let Some(chosen) = chosen.map(|file| file.path().to_owned()) else {
            if started.elapsed() < QUICKEST_CANCEL {
                ask(&shell, purpose);
            }
            return;
        };
        let path = purpose.completed(chosen.clone());
        if path != chosen && path.exists() {
            // The system's dialog did not ask about replacing this one.
            ask_starting_with(&shell, purpose, path.display().to_string());
        } else {
            shell.act(|workbench| purpose.carry_out(workbench, path));
        }
    });
}

/// Asks for a path to be typed.
pub fn ask(shell: &Rc<Shell>, purpose: Purpose) {
    let name = suggested_name(shell, &purpose).unwrap_or_default();
    ask_starting_with(shell, purpose, name);
}

fn ask_starting_with(shell: &Rc<Shell>, purpose: Purpose, text: String) {
    let (app, folder) = (shell.app(), starting_folder(shell));
    let prompt = app.global::<PathPrompt>();
    prompt.set_path(text.into());
    prompt.set_purpose(match purpose {
        Purpose::Open => PathPurpose::Open,
        Purpose::Save => PathPurpose::Save,
        Purpose::Export(_) => PathPurpose::Export,
        Purpose::AddFolder => PathPurpose::Folder,
    });
    dialogs::open(shell, DialogKind::Path, move |shell| read(shell, purpose.clone(), &folder));
}

fn path_typed(text: &str, folder: &Path) -> PathBuf {
    if text.starts_with("file://")
        && let Ok(Ok(path)) = Url::parse(text).map(|address| address.to_file_path())
    {
        return path;
    }
    text.strip_prefix("~/").map_or_else(|| folder.join(text), |rest| home().join(rest))
}

fn read(shell: &Shell, purpose: Purpose, folder: &Path) -> Answer {
    let app = shell.app();
    let (prompt, words) = (app.global::<PathPrompt>(), app.global::<Words>());
    let text = prompt.get_path();
    // File managers copy a path with quotes around it, or as an address.
    let text = text.trim().trim_matches('"');
    let path = purpose.completed(path_typed(text, folder));
    let would_replace = !text.is_empty() && purpose.extension().is_some() && path.exists();
    prompt.set_would_replace(would_replace);
    let whereabouts = words.invoke_path_in(folder.display().to_string().into());
    let remark: SharedString = match purpose {
        _ if text.is_empty() => return dialogs::answer(whereabouts, |_| {}),
        Purpose::Save if Format::for_path(&path).is_err() => {
            return Err(words.invoke_save_formats());
        }
        Purpose::Open | Purpose::AddFolder if !path.exists() => {
            return Err(words.invoke_no_such_file(path.display().to_string().into()));
        }
        _ if would_replace => words.invoke_path_exists(),
        Purpose::Save => format!("{} {whereabouts}", words.invoke_save_formats()).into(),
        _ => whereabouts,
    };
    dialogs::answer(remark, move |workbench| purpose.carry_out(workbench, path))
}
