//! Long work shows a progress bar. On Ctrl+C it hands over what it has, and the program then ends
//! by the signal.

use crate::files;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifeforms_core::Cancel;
use signal_hook::{consts::SIGINT, flag};
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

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

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

pub struct Progress {
    started: Instant,
    total: u64,
    unit: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn start(total: u64, unit: &'static str) -> Self {
        catch();
        Self { started: Instant::now(), total, unit, bar: None }
    }

    /// Draws on standard error, and only if that is a terminal.
    pub fn show(&mut self, done: u64) {
        if self.started.elapsed() < QUIET_START {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let template = "{spinner} {wide_bar} {human_pos} of {human_len} {msg}, {elapsed}";
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(self.total)
                .with_style(style)
                .with_message(self.unit)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(done);
    }

    /// Prints a warning above the bar.
    pub fn warn(&self, message: &str) {
        let tell = || files::tell("warning", message);
        match &self.bar {
            Some(bar) => bar.suspend(tell),
            None => tell(),
        }
    }
}
