//! What dialogs show that takes a job to work out: an export, a typed rule, and Identify.

use crate::activity::Study;
use crate::prelude::*;
use crate::store::read_options;
use lifeforms_analysis::{self as analysis, Budget, Description};
use lifeforms_core::LatestRequest;
use lifeforms_render::export::{self, Preview, Request};

/// A rule that was typed, and its grid if it has one.
pub type TypedRule = Result<(Rule, Option<Topology>), Message>;

pub struct Previewer {
    config: PathBuf,
    budget: Budget,
    pub export: LatestRequest<Request, Result<Preview, Message>>,
    pub rule: LatestRequest<String, TypedRule>,
}

impl Previewer {
    pub(super) fn new(config: &Path, budget: Budget, jobs: &Jobs) -> Self {
        let config = config.to_owned();
        Self { config, budget, export: LatestRequest::new(jobs), rule: LatestRequest::new(jobs) }
    }

    /// What an export would look like, once that is known.
    pub fn preview(&mut self, request: &Request) -> Option<&Result<Preview, Message>> {
        self.export.ask(&Request { budget: self.budget, ..request.clone() }, |request, cancel| {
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

/// What the ghost, the selection or the whole board is, as one object.
#[derive(Default)]
pub struct Identifier {
    pub(crate) study: Option<Study<(), Description>>,
}

impl Identifier {
    pub fn start(&mut self, board: &Board) {
        let world = subject_of(board);
        self.study = Some(board.analyst.study((), Duration::ZERO, move |budget, worker| {
            analysis::describe(&world, budget, &worker.cancel)
        }));
    }

    pub fn stop(&mut self) {
        self.study = None;
    }

    pub fn description(&self) -> Option<&Description> {
        self.study.as_ref()?.result.as_ref()
    }
}

/// A part is studied alone in the plane. The whole board keeps its grid, which an agar needs.
fn subject_of(board: &Board) -> World {
    let world = board.world();
    let part = board.editor.selection.filter(|area| !area.encloses(world.topology().area()));
    match (&board.editor.ghost, part) {
        (Some(ghost), _) => ghost.alone_in(world),
        (None, Some(area)) => board.editor.lifted(world, area).ghost.alone_in(world),
        (None, None) => world.clone(),
    }
}
