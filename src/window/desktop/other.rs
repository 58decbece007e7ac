//! Windows and macOS, which always have a display, fonts and file dialogs.

pub use opener::reveal as show_in_folder;
use rfd::{MessageDialog, MessageLevel};
use std::io::IsTerminal;

pub fn is_wayland() -> bool {
    false
}

pub fn check_requirements() -> Result<(), &'static str> {
    Ok(())
}

pub fn explain_failure(error: slint::PlatformError) -> String {
    error.to_string()
}

/// A program that is started from its icon has no standard error to be read.
pub fn show_failure(text: &str) {
    if !std::io::stderr().is_terminal() {
        let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Lifeforms");
        dialog.set_description(text).show();
    }
}

/// Windows gives a window's program nowhere to print, unless its output is redirected.
#[cfg(windows)]
pub fn show_answer(text: &str) {
    use std::os::windows::io::AsRawHandle;
    if std::io::stdout().as_raw_handle().is_null() {
        MessageDialog::new().set_title("Lifeforms").set_description(text).show();
    }
}

pub async fn has_file_dialogs() -> bool {
    true
}
