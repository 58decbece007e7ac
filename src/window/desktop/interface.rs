//! The desktop as the rest of the window sees it.

use lifeforms_core::Message;
use lifeforms_render::Picture;
use lifeforms_workbench::TextSource;
use std::path::PathBuf;

pub trait Desktop {
    /// Puts text on the clipboard.
    fn copy(&self, text: String) -> Result<(), Message>;

    /// Puts a picture on the clipboard.
    fn copy_picture(&self, picture: Picture) -> DesktopWork;

    /// Opens a file's folder in the file manager.
    fn show_in_folder(&self, file: PathBuf) -> DesktopWork;

    /// The clipboard's text.
    fn clipboard(&self) -> TextSource;

    /// Shows the system's file dialog over a window, without waiting for it.
    fn choose_file(&self, parent: &slint::Window, dialog: FileDialog, on_close: OnFileChoice);

    /// Looks for the system's file dialogs, without waiting, and calls back if there are none.
    fn if_no_file_dialogs(&self, then: Box<dyn FnOnce()>);

    /// The languages that the user reads, such as `es-MX`, the best first.
    fn locales(&self) -> Vec<String>;

    /// Has the window use a font with all the letters of a language, and says if there is one.
    fn use_font_for(&self, letters: &[char], language: &str) -> bool;

    /// Ends the program, once the event in hand is over.
    fn quit(&self);
}

/// What may be slow, and so is left for a job to do.
pub type DesktopWork = Box<dyn FnOnce() -> Result<(), Message> + Send>;

pub type OnFileChoice = Box<dyn FnOnce(FileChoice)>;

pub struct FileDialog {
    pub kind: FileDialogKind,
    pub title: String,
    /// The first is chosen to begin with.
    pub filters: Vec<FileFilter>,
    /// Where it starts.
    pub folder: PathBuf,
}

pub enum FileDialogKind {
    Open,
    Save { name: String },
    Folder,
}

pub struct FileFilter {
    pub name: String,
    pub extensions: Vec<&'static str>,
}

pub enum FileChoice {
    Chosen(PathBuf),
    Cancelled,
    /// The system has no file dialog.
    NoDialog,
}
