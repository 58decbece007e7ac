//! A file or a text that cannot go on the board until the user has said how to read it.

use super::Board;
use super::incoming::{Loaded, Purpose};
use super::member_choice::MemberChoice;
use crate::commands::load;
use crate::{Notice, Task};
use lifeforms_core::{Job, Jobs, Message, Worded};
use lifeforms_format::{Bundle, Doubt, Member, Photo, Reading, Tracing};
use std::sync::Arc;

/// Dropping it leaves the board as it is.
pub enum Choice {
    Reading(ReadingChoice),
    Tracing(Box<TracingChoice>),
    Member(Box<MemberChoice>),
}

/// One of two readings.
pub struct ReadingChoice {
    pub doubt: Box<Doubt>,
    pub purpose: Purpose,
}

/// The user's answer to a [`Choice`].
#[derive(Clone, Debug)]
pub enum Chosen {
    Reading(Box<Reading>),
    Tracing(Photo, Tracing),
    Member(Arc<Bundle>, Member),
}

impl Chosen {
    pub(crate) fn open(self, board: &mut Board, purpose: Purpose) {
        match self {
            Self::Reading(reading) => {
                board.incoming.start(Task::Opening, move || Loaded::Read { reading, purpose });
            }
            Self::Tracing(photo, tracing) => {
                board.incoming.start(Task::Opening, move || match trace(&photo, tracing) {
                    Ok(reading) => Loaded::Read { reading: Box::new(reading), purpose },
                    Err(cause) => Loaded::Failed(Notice::CouldNotOpen(cause)),
                });
            }
            Self::Member(bundle, member) => load::open_member(board, bundle, member, purpose),
        }
    }
}

type Traced = Result<Reading, Message>;

/// How to trace a photo.
pub struct TracingChoice {
    pub photo: Photo,
    pub purpose: Purpose,
    jobs: Jobs,
    running: Option<(Tracing, Job<Traced>)>,
    latest: Option<(Tracing, Traced)>,
}

impl TracingChoice {
    pub(super) fn new(photo: Photo, purpose: Purpose, jobs: &Jobs) -> Self {
        Self { photo, purpose, jobs: jobs.clone(), running: None, latest: None }
    }

    /// The latest tracing that is ready. Call it again as jobs finish, until it is the wanted one.
    ///
    /// Only one is made at a time, so a dragged slider neither piles up work nor blanks the preview.
    pub fn preview(&mut self, wanted: Tracing) -> Option<&(Tracing, Traced)> {
        if let Some((tracing, job)) = &mut self.running
            && let Some(traced) = job.latest()
        {
            self.latest = Some((*tracing, traced));
            self.running = None;
        }
        if self.running.is_none() && self.latest.as_ref().is_none_or(|latest| latest.0 != wanted) {
            let photo = self.photo.clone();
            self.running = Some((wanted, self.jobs.spawn(move |_| Ok(trace(&photo, wanted)))));
        }
        self.latest.as_ref()
    }
}

fn trace(photo: &Photo, tracing: Tracing) -> Traced {
    photo.trace(tracing).map_err(|cause| cause.message())
}
