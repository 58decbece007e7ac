//! A progress bar for long work, and Ctrl+C to end it early.

use crate::job::Cancel;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

static INTERRUPTED: std::sync::LazyLock<Cancel> = std::sync::LazyLock::new(Cancel::never);

pub struct Progress {
    started: Instant,
    total: u64,
    unit: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn start(total: u64, unit: &'static str) -> Self {
        // A second Ctrl+C ends the program even while it is writing what it has.
        // If no handler can be set, the first one does.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.is_cancelled() {
                std::process::exit(130);
            }
            INTERRUPTED.cancel();
        });
        Self { started: Instant::now(), total, unit, bar: None }
    }

    /// Set by Ctrl+C, once any progress has started.
    pub fn interruption() -> &'static Cancel {
        &INTERRUPTED
    }

    pub fn is_interrupted(&self) -> bool {
        INTERRUPTED.is_cancelled()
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
}
