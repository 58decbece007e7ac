//! Saving as Windows logs off or shuts down. winit does not pass that on, so a hidden window listens.

use crate::window::language::text;
use lifeforms_core::{Job, Jobs};
use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::mpsc;
use winsafe::gui::{WindowMain, WindowMainOpts};
use winsafe::{AnyResult, co, prelude::*};

thread_local! {
    /// On the window's thread, which `save` cannot leave.
    static SAVE: Cell<Option<Weak<dyn Fn()>>> = const { Cell::new(None) };
}

/// Has `save` called as the session ends, and makes Windows wait for it.
///
/// This must come after the event loop is made, or winsafe would choose how the program is scaled.
pub fn on_logoff(save: &Rc<dyn Fn()>) -> Job<()> {
    SAVE.set(Some(Rc::downgrade(save)));
    let reason = text!("Saving the board").to_string();
    Jobs::new(|| {}).spawn(move |_| {
        if let Err(error) = listen(reason) {
            log::error!("logging off will not wait for saving: {error}");
        }
        Ok(())
    })
}

/// Windows shows `reason` if saving takes long. Without one, it would wait for only five seconds.
fn listen(reason: String) -> AnyResult<i32> {
    let options = WindowMainOpts { style: co::WS::POPUP, ..Default::default() };
    let window = WindowMain::new(options);
    let own = window.clone();
    window.on().wm_end_session(move |message| {
        // Another program may have called the logoff off.
        if message.is_session_being_ended {
            _ = own.hwnd().ShutdownBlockReasonCreate(&reason);
            save_and_quit();
            _ = own.hwnd().ShutdownBlockReasonDestroy();
        }
        Ok(())
    });
    window.run_main(Some(co::SW::HIDE))
}

/// Returns only once all is saved, since the process may be ended at any time after that.
fn save_and_quit() {
    let (saved, wait) = mpsc::channel();
    // Ending the loop is not enough: an open menu would hold that up.
    _ = slint::invoke_from_event_loop(move || {
        if let Some(save) = SAVE.take().and_then(|save| save.upgrade()) {
            save();
        }
        _ = saved.send(());
        _ = slint::quit_event_loop();
    });
    _ = wait.recv();
}
