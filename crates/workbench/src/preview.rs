//! The picture that the user looks at before exporting it.

use lifeforms_core::job::{Job, Jobs};
use lifeforms_core::message::{Message, Worded};
use lifeforms_render::export::{self, Preview, Request};

type Outcome = Result<Preview, Message>;

pub struct Previewer {
    jobs: Jobs,
    asked: Option<(Request, Job<Outcome>)>,
    outcome: Option<Outcome>,
}

impl Previewer {
    pub(super) fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), asked: None, outcome: None }
    }

    /// What an export would look like, once that is known.
    pub fn preview(&mut self, request: &Request) -> Option<&Outcome> {
        if self.asked.as_ref().is_none_or(|(asked, _)| asked != request) {
            let copy = request.clone();
            let job = self.jobs.spawn(move |worker| {
                Ok(export::preview(&copy, &worker.cancel).map_err(|error| error.message()))
            });
            self.asked = Some((request.clone(), job));
            self.outcome = None;
        }
        if let Some((_, job)) = &mut self.asked
            && let Some(outcome) = job.latest()
        {
            self.outcome = Some(outcome);
        }
        self.outcome.as_ref()
    }

    pub fn cancel(&mut self) {
        self.asked = None;
        self.outcome = None;
    }
}
