//! Background work that nobody waits for, and that gives way as soon as it is not wanted.

use super::Workbench;
use super::mail::Mailbox;
use crate::job::Cancel;
use std::sync::Arc;
use std::time::Duration;

/// Dropping this calls the work off.
pub struct Study {
    is_over: Arc<Cancel>,
}

impl Study {
    /// After a pause, does `work` on another thread and hands its result to `finish`.
    pub fn begin<T: Send + 'static>(
        pause: Duration,
        mailbox: &Mailbox,
        work: impl FnOnce(&Cancel) -> Option<T> + Send + 'static,
        finish: fn(&mut Workbench, T),
    ) -> Self {
        let study = Self { is_over: Arc::default() };
        let (is_over, mailbox) = (study.is_over.clone(), mailbox.clone());
        std::thread::spawn(move || {
            std::thread::sleep(pause);
            let result = if is_over.is_cancelled() { None } else { work(&is_over) };
            if let Some(result) = result {
                mailbox.post(move |workbench| {
                    if !is_over.is_cancelled() {
                        is_over.cancel();
                        finish(workbench, result);
                    }
                });
            }
        });
        study
    }

    pub fn is_done(&self) -> bool {
        self.is_over.is_cancelled()
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        self.is_over.cancel();
    }
}
