//! One-off jobs that run on threads of their own.

use super::Workbench;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a job is doing, for the user to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    Restoring,
    Opening,
    Scattering,
    Copying,
    Saving,
    Exporting,
}

impl Chore {
    /// Walking away from these would lose the user's work.
    pub fn can_be_cancelled(self) -> bool {
        !matches!(self, Self::Restoring | Self::Saving)
    }

    fn changes_the_board(self) -> bool {
        matches!(self, Self::Restoring | Self::Opening | Self::Scattering)
    }
}

/// The jobs in hand, each with the flag that cancels it.
#[derive(Default)]
pub struct Tasks(Vec<(Chore, Arc<AtomicBool>)>);

impl Tasks {
    /// Whether there was anything to cancel.
    pub fn cancel(&mut self) -> bool {
        self.cancel_if(|_| true)
    }

    fn cancel_if(&mut self, test: impl Fn(Chore) -> bool) -> bool {
        let cancelled =
            self.0.extract_if(.., |(chore, _)| chore.can_be_cancelled() && test(*chore));
        cancelled.map(|(_, flag)| flag.store(true, Ordering::Relaxed)).count() > 0
    }
}

impl Workbench {
    pub fn chore(&self) -> Option<Chore> {
        self.tasks.0.last().map(|(chore, _)| *chore)
    }

    /// Does `work` on another thread, and hands its result to `finish` unless it was cancelled.
    pub(super) fn in_background<T: Send + 'static>(
        &mut self,
        chore: Chore,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        if chore.changes_the_board() {
            // Of two boards on their way, the one asked for last must win.
            self.tasks.cancel_if(Chore::changes_the_board);
        }
        let (cancelled, mailbox) = (Arc::new(AtomicBool::new(false)), self.mailbox.clone());
        self.tasks.0.push((chore, cancelled.clone()));
        std::thread::spawn(move || {
            let result = work(&cancelled);
            mailbox.post(move |workbench| {
                workbench.tasks.0.retain(|(_, flag)| !Arc::ptr_eq(flag, &cancelled));
                if !cancelled.load(Ordering::Relaxed) {
                    finish(workbench, result);
                }
            })
        });
    }
}
