//! Background work that the user is waiting for, and can see.

use lifeforms_core::{Job, Message, Worded, message, shortened};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Restoring,
    Opening,
    Scattering,
    Copying,
    GoingTo(u64),
    /// With the name of the file or the favourite.
    Saving(String),
    Exporting(String),
    SavingBoard,
    SavingFinds,
}

impl Task {
    /// Walking away from the others would lose the user's work.
    pub fn can_be_cancelled(&self) -> bool {
        !matches!(self, Self::Restoring | Self::Saving(_) | Self::SavingBoard | Self::SavingFinds)
    }
}

impl Worded for Task {
    fn message(&self) -> Message {
        match self {
            Self::Restoring | Self::Opening => message!("Opening"),
            Self::Scattering => message!("Scattering cells"),
            Self::Copying => message!("Copying"),
            Self::GoingTo(generation) => {
                message!("Going to generation {0}", lifeforms_core::grouped(*generation))
            }
            Self::Saving(name) => message!("Saving “{0}”", shortened(name)),
            Self::Exporting(name) => message!("Exporting “{0}”", shortened(name)),
            Self::SavingBoard => message!("Saving the board"),
            Self::SavingFinds => message!("Saving the finds"),
        }
    }
}

/// A task, and how it is getting on.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    pub task: Task,
    /// From 0 to 1, if that is known.
    pub progress: Option<f32>,
    pub age: Duration,
}

impl Activity {
    pub(super) fn of<T>(task: Task, job: &Job<T>) -> Self {
        Self { task, progress: job.progress(), age: job.age() }
    }
}
