//! A progress bar for long work, and Ctrl+C to end it early.

use crate::{files, interrupt};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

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
        interrupt::catch();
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
