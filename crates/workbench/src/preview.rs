//! What a dialog's fields come to, which is worked out by a job as the user changes them.

use crate::store::read_options;
use lifeforms_core::{Jobs, LatestRequest, Message, Rule, Topology, Worded, World};
use lifeforms_render::export::{self, Preview, Request};
use std::path::{Path, PathBuf};

/// A rule that was typed, and its grid if it has one.
pub type TypedRule = Result<(Rule, Option<Topology>), Message>;

pub struct Previewer {
    config: PathBuf,
    pub export: LatestRequest<Request, Result<Preview, Message>>,
    pub rule: LatestRequest<String, TypedRule>,
}

impl Previewer {
    pub(super) fn new(config: &Path, jobs: &Jobs) -> Self {
        let config = config.to_owned();
        Self { config, export: LatestRequest::new(jobs), rule: LatestRequest::new(jobs) }
    }

    /// What an export would look like, once that is known.
    pub fn preview(&mut self, request: &Request) -> Option<&Result<Preview, Message>> {
        self.export.ask(request, |request, cancel| {
            export::preview(request, cancel).map_err(|error| error.message())
        })
    }

    /// The rule that a text means, once that is known. A rule file can take many seconds to compile.
    pub fn read_rule(&mut self, text: &String, world: &World) -> Option<&TypedRule> {
        let (config, in_use) = (self.config.clone(), world.rule().clone());
        self.rule.ask(text, move |text, cancel| {
            read_options(&config).rules.knowing(&in_use).cancelled_by(cancel).rule_and_grid(text)
        })
    }
}
