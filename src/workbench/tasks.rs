//! One-off jobs that run on threads of their own.

use super::Workbench;
use crate::job::Cancel;
use std::sync::Arc;
use std::time::{Duration, Instant};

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

struct Task {
    chore: Chore,
    started: Instant,
    cancelled: Arc<Cancel>,
}

#[derive(Default)]
pub struct Tasks(Vec<Task>);

impl Tasks {
    /// Whether there was anything to cancel.
    pub fn cancel(&mut self) -> bool {
        self.cancel_if(|_| true)
    }

    /// Calls off the boards on their way, so that the one asked for last wins.
    pub fn cancel_arrivals(&mut self) {
        self.cancel_if(Chore::changes_the_board);
    }

    fn cancel_if(&mut self, test: impl Fn(Chore) -> bool) -> bool {
        let cancelled =
            self.0.extract_if(.., |task| task.chore.can_be_cancelled() && test(task.chore));
        cancelled.map(|task| task.cancelled.cancel()).count() > 0
    }
}

impl Workbench {
    /// The oldest job in hand, and for how long it has been going.
    pub fn chore(&self) -> Option<(Chore, Duration)> {
        self.tasks.0.first().map(|task| (task.chore, task.started.elapsed()))
    }

    /// Does `work` on another thread, and hands its result to `finish` unless it was cancelled.
    pub(super) fn in_background<T: Send + 'static>(
        &mut self,
        chore: Chore,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        if chore.changes_the_board() {
            self.tasks.cancel_arrivals();
        }
        let (cancelled, mailbox) = (Arc::new(Cancel::never()), self.mailbox.clone());
        self.tasks.0.push(Task { chore, started: Instant::now(), cancelled: cancelled.clone() });
        std::thread::spawn(move || {
            let result = work(&cancelled);
            mailbox.post(move |workbench| {
                workbench.tasks.0.retain(|task| !Arc::ptr_eq(&task.cancelled, &cancelled));
                if !cancelled.is_cancelled() {
                    finish(workbench, result);
                }
            })
        });
    }
}
