//! What the window needs from the desktop: a display, libraries, the clipboard and dropped files.

use super::shell::{Shell, handler};
use crate::message::{Worded, message};
use crate::workbench::Notice;
use slint::ComponentHandle;
use slint::winit_030::{EventResult, WinitWindowAccessor, winit::event::WindowEvent};
use std::cell::RefCell;
use std::rc::Rc;

/// Looks for what the toolkit would panic without, or silently draw no text without.
#[cfg(target_os = "linux")]
pub fn check_requirements() -> Result<(), &'static str> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !is_wayland && !is_set("DISPLAY") {
        Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err("the library libxkbcommon is missing (Debian: libxkbcommon0)")
    } else if !is_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err("the library libxkbcommon-x11 is missing (Debian: libxkbcommon-x11-0)")
    } else if fontique::Collection::new(Default::default()).family_names().next().is_none() {
        Err("no fonts were found (Debian: libfontconfig1 and fonts-dejavu-core)")
    } else {
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
pub fn check_requirements() -> Result<(), &'static str> {
    Ok(())
}

/// The toolkit's reason for having no window, without its source paths where it is a known one.
pub fn plainly(error: slint::PlatformError) -> String {
    match error.to_string() {
        text if text.contains("xlib's shared libraries") => {
            "an X11 library is missing (Debian: libx11-6, libx11-xcb1, libxcursor1 and libxi6)"
                .into()
        }
        text if text.contains("connection to X server") => "the display does not answer".into(),
        text => text,
    }
}

/// Lets the window use the system's clipboard and dialogs, and take dropped files.
pub fn connect(shell: &Rc<Shell>) {
    shell.has_desktop.set(true);
    shell.app().window().on_winit_window_event(handler!(shell, move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            shell.act(|workbench| workbench.open(path.clone()));
        }
        EventResult::Propagate
    }));
}

#[derive(Default)]
pub struct Clipboard {
    /// Opened on first use and then kept, since on X11 what was copied lives in this program.
    system: RefCell<Option<arboard::Clipboard>>,
    /// Stands in for the system's where there is no desktop.
    own: RefCell<String>,
}

impl Clipboard {
    fn with_system<T>(
        &self,
        action: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, arboard::Error> {
        let mut system = self.system.borrow_mut();
        match &mut *system {
            Some(system) => action(system),
            None => action(system.insert(arboard::Clipboard::new()?)),
        }
    }

    /// Takes what the workbench has copied.
    pub fn take_from(&self, shell: &Shell) {
        let Some(text) = shell.change(|workbench| workbench.for_clipboard.take()) else { return };
        if !shell.has_desktop.get() {
            self.own.replace(text);
        } else if let Err(error) = self.with_system(|system| system.set_text(text)) {
            shell.change(|workbench| {
                workbench.notice = Some(Notice::CouldNotCopy(error.to_string().message()))
            });
        }
    }

    pub fn paste_into(&self, shell: &Rc<Shell>) {
        let own = (!shell.has_desktop.get()).then(|| self.own.borrow().clone());
        // The program that holds the text may be slow to hand it over.
        let fetch = move || {
            own.map_or_else(|| arboard::Clipboard::new()?.get_text(), Ok).map_err(|error| {
                match error {
                    arboard::Error::ContentNotAvailable => {
                        message!("there is no text on the clipboard")
                    }
                    error => error.to_string().message(),
                }
            })
        };
        shell.act(|workbench| workbench.paste_from(fetch));
    }
}
