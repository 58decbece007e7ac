//! Ctrl+C: long work stops and hands over what it has, and then the program ends by the signal.

use lifeforms_core::Cancel;
use signal_hook::{consts::SIGINT, flag};
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

/// What a shell reports for a program that Ctrl+C ended.
pub const EXIT_CODE: u8 = 130;

static INTERRUPTED: OnceLock<Cancel> = OnceLock::new();

/// From now on Ctrl+C sets this instead of ending the program. A second Ctrl+C ends it at once.
pub fn catch() -> &'static Cancel {
    INTERRUPTED.get_or_init(|| {
        let interrupted = Cancel::default();
        // If no handler can be set, the first Ctrl+C ends the program.
        let _ = set_handlers(&interrupted);
        interrupted
    })
}

fn set_handlers(interrupted: &Cancel) -> io::Result<()> {
    flag::register(SIGINT, interrupted.flag())?;
    // Handlers run in order, so the one that ends the program sees only an earlier Ctrl+C.
    let was_pressed = Arc::new(AtomicBool::new(false));
    if cfg!(unix) {
        flag::register_conditional_default(SIGINT, was_pressed.clone())?;
    } else {
        flag::register_conditional_shutdown(SIGINT, EXIT_CODE.into(), was_pressed.clone())?;
    }
    flag::register(SIGINT, was_pressed)?;
    Ok(())
}

/// Ends the program by the signal, if Ctrl+C was caught.
///
/// A shell stops its loop or script only for that, and goes on after a mere exit code.
pub fn pass_on() {
    if cfg!(unix) && INTERRUPTED.get().is_some_and(Cancel::is_cancelled) {
        let _ = io::stdout().flush();
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}
