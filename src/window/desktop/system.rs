//! The real desktop.

use super::interface::{
    Desktop, DesktopWork, FileChoice, FileDialog, FileDialogKind, FileFilter, OnFileChoice,
};
use super::{fonts, platform, toolkit, wl_clipboard};
use lifeforms_core::{Job, Message, Worded, message};
use lifeforms_render::Picture;
use lifeforms_workbench::TextSource;
use rfd::AsyncFileDialog;
use slint::winit_030::WinitWindowAccessor;
use std::cell::RefCell;
use std::path::PathBuf;

#[derive(Default)]
pub struct SystemDesktop {
    /// Opened on first use and then kept, since on X11 what was copied lives in this program.
    clipboard: RefCell<Option<arboard::Clipboard>>,
    /// A copy that `wl-copy` may not have finished.
    copying: RefCell<Option<Job<()>>>,
}

impl Desktop for SystemDesktop {
    fn copy(&self, text: String) -> Result<(), Message> {
        let mut kept = self.clipboard.borrow_mut();
        let clipboard = match &mut *kept {
            Some(clipboard) => clipboard,
            None => match arboard::Clipboard::new() {
                Err(_) if platform::is_wayland() => {
                    self.copying.replace(Some(wl_clipboard::copy(text)?));
                    return Ok(());
                }
                opened => kept.insert(opened.map_err(clipboard_error)?),
            },
        };
        clipboard.set_text(text).map_err(clipboard_error)
    }

    fn copy_picture(&self, picture: Picture) -> DesktopWork {
        if self.clipboard.borrow().is_none() {
            self.clipboard.replace(arboard::Clipboard::new().ok());
        }
        Box::new(move || {
            let mut clipboard = match arboard::Clipboard::new() {
                Err(_) if platform::is_wayland() => return wl_clipboard::copy_picture(&picture),
                opened => opened.map_err(clipboard_error)?,
            };
            let Picture { width, height, pixels } = picture;
            let opaque = pixels.into_iter().flat_map(|[red, green, blue]| [red, green, blue, 255]);
            let image = arboard::ImageData { width, height, bytes: opaque.collect() };
            clipboard.set_image(image).map_err(clipboard_error)
        })
    }

    fn show_in_folder(&self, file: PathBuf) -> DesktopWork {
        Box::new(move || {
            let file = std::path::absolute(file).map_err(|error| error.message())?;
            platform::show_in_folder(&file).map_err(|error| match error {
                opener::OpenError::Io(cause) => cause.message(),
                error => error.to_string().message(),
            })
        })
    }

    fn clipboard(&self) -> TextSource {
        TextSource::new(|| match arboard::Clipboard::new() {
            Err(_) if platform::is_wayland() => wl_clipboard::paste()?.ok_or_else(no_text),
            opened => opened.and_then(|mut it| it.get_text()).map_err(clipboard_error),
        })
    }

    fn locales(&self) -> Vec<String> {
        sys_locale::get_locales().collect()
    }

    fn use_font_for(&self, letters: &[char], language: &str) -> bool {
        toolkit::with_fonts(|all| fonts::use_font_for(all, letters, language))
    }

    fn if_no_file_dialogs(&self, then: Box<dyn FnOnce()>) {
        _ = slint::spawn_local(async move {
            if !platform::has_file_dialogs().await {
                then();
            }
        });
    }

    fn quit(&self) {
        // This fails only when there is no event loop to end.
        _ = slint::quit_event_loop();
    }

    fn choose_file(&self, parent: &slint::Window, dialog: FileDialog, on_close: OnFileChoice) {
        let mut orphan =
            AsyncFileDialog::new().set_title(dialog.title).set_directory(dialog.folder);
        for filter in filters_on(std::env::consts::OS, dialog.filters) {
            orphan = orphan.add_filter(filter.name, &filter.extensions);
        }
        let child = parent.with_winit_window(|parent| orphan.clone().set_parent(parent));
        let picker = child.unwrap_or(orphan);
        // This fails only when there is no event loop, and then there is no window either.
        _ = slint::spawn_local(async move { on_close(pick(picker, dialog.kind).await) });
    }
}

fn no_text() -> Message {
    message!("there is no text on the clipboard")
}

fn clipboard_error(error: arboard::Error) -> Message {
    match error {
        arboard::Error::ContentNotAvailable => no_text(),
        error => error.to_string().message(),
    }
}

/// macOS merges all the filters into one and takes `*` literally, so there "all files" is no filter.
fn filters_on(system: &str, filters: Vec<FileFilter>) -> Vec<FileFilter> {
    let allows_all = filters.iter().any(|filter| filter.extensions == ["*"]);
    if system == "macos" && allows_all { Vec::new() } else { filters }
}

async fn pick(picker: AsyncFileDialog, kind: FileDialogKind) -> FileChoice {
    if !platform::has_file_dialogs().await {
        return FileChoice::NoDialog;
    }
    let file = match kind {
        FileDialogKind::Open => picker.pick_file().await,
        FileDialogKind::Save { name } => picker.set_file_name(name).save_file().await,
        FileDialogKind::Folder => picker.pick_folder().await,
    };
    match file {
        Some(file) => FileChoice::Chosen(file.path().to_owned()),
        None => FileChoice::Cancelled,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_can_open_a_file_of_any_name() {
        let count = |system, extensions: &[&'static str]| {
            let filter =
                |&extension| FileFilter { name: String::new(), extensions: vec![extension] };
            filters_on(system, extensions.iter().map(filter).collect()).len()
        };
        assert_eq!(count("macos", &["rle", "*"]), 0);
        assert_eq!(count("macos", &["rle", "mc"]), 2);
        assert_eq!(count("linux", &["rle", "*"]), 2);
    }
}
