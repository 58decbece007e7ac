//! The picture that the user looks at before exporting it.

use lifeforms_core::job::{Jobs, LatestRequest};
use lifeforms_core::message::{Message, Worded};
use lifeforms_render::export::{self, Preview, Request};

type Outcome = Result<Preview, Message>;

pub struct Previewer(LatestRequest<Request, Outcome>);

impl Previewer {
    pub(super) fn new(jobs: &Jobs) -> Self {
        Self(LatestRequest::new(jobs))
    }

    /// What an export would look like, once that is known.
    pub fn preview(&mut self, request: &Request) -> Option<&Outcome> {
        self.0.ask(request, |request, cancel| {
            export::preview(request, cancel).map_err(|error| error.message())
        })
    }

    pub fn cancel(&mut self) {
        self.0.cancel();
    }
}
