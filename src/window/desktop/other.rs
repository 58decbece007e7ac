//! Windows and macOS, which always have a display, fonts and file dialogs.

pub fn check_requirements() -> Result<(), &'static str> {
    Ok(())
}

pub fn explain_failure(error: slint::PlatformError) -> String {
    error.to_string()
}

pub async fn has_file_dialogs() -> bool {
    true
}
