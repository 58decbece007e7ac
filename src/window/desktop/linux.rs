//! Linux, where the display, any library and the file dialogs may each be missing.

use std::env;
use std::path::Path;

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

/// Looks for what the toolkit would panic without, or silently draw no text without.
pub fn check_requirements() -> Result<(), &'static str> {
    if !is_wayland() && !is_set("DISPLAY") {
        Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err("the library libxkbcommon is missing (Debian: libxkbcommon0)")
    } else if !is_wayland() && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err("the library libxkbcommon-x11 is missing (Debian: libxkbcommon-x11-0)")
    } else if fontique::Collection::new(Default::default()).family_names().next().is_none() {
        Err("no fonts were found (Debian: libfontconfig1 and fonts-dejavu-core)")
    } else {
        Ok(())
    }
}

/// Why the toolkit could make no window. Its own error is only text, with its source paths in it.
pub fn explain_failure(error: slint::PlatformError) -> String {
    if !is_wayland() && !has_x11_libraries() {
        "an X11 library is missing (Debian: libx11-6, libx11-xcb1, libxcursor1 and libxi6)".into()
    } else if !is_wayland() && x11rb::connect(None).is_err() {
        "the display does not answer".into()
    } else {
        error.to_string()
    }
}

/// Standard error is enough here. A desktop keeps it in its journal, and a box needs a display.
pub fn show_failure(_: &str) {}

fn has_x11_libraries() -> bool {
    x11_dl::xlib::Xlib::open().is_ok()
        && x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()
        && x11_dl::xcursor::Xcursor::open().is_ok()
        && x11_dl::xinput2::XInput2::open().is_ok()
}

/// To pick out the file as well, `opener` would need much more of `zbus` than Slint builds.
pub fn show_in_folder(file: &Path) -> Result<(), opener::OpenError> {
    opener::open(file.parent().unwrap_or(file))
}

/// With neither zenity nor a portal, `rfd` answers just as if the user had cancelled.
pub async fn has_file_dialogs() -> bool {
    has_zenity() || ask_for_file_chooser_portal().await.is_ok()
}

fn has_zenity() -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join("zenity").is_file())
}

async fn ask_for_file_chooser_portal() -> zbus::Result<zbus::Message> {
    let bus = zbus::Connection::session().await?;
    bus.call_method(
        Some("org.freedesktop.portal.Desktop"),
        "/org/freedesktop/portal/desktop",
        Some("org.freedesktop.DBus.Properties"),
        "Get",
        &("org.freedesktop.portal.FileChooser", "version"),
    )
    .await
}
