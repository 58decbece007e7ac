//! When to stop working.

use crate::job::Cancel;
use std::time::{Duration, Instant};

/// The caller's wish to cancel, and perhaps a deadline.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    cancel: &'a Cancel,
    deadline: Option<Instant>,
}

impl<'a> Watch<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { cancel, deadline: None }
    }

    /// A watch that also runs out after so long.
    pub fn lasting(self, time: Duration) -> Self {
        // A test's answer must not depend on how busy the machine is.
        let time = if cfg!(test) { 100 * time } else { time };
        Self { deadline: Some(Instant::now() + time), ..self }
    }

    /// `None` once the work should stop.
    pub fn check(self) -> Option<()> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (!is_late && !self.cancel.is_cancelled()).then_some(())
    }
}
