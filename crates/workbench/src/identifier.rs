//! Identify: what the ghost, the selection or the whole board is, as one object.

use crate::Board;
use lifeforms_analysis::{self as analysis, Description};
use lifeforms_core::{Cancelled, Job, Jobs, World};

pub struct Identifier {
    jobs: Jobs,
    job: Option<Job<Description>>,
    description: Option<Description>,
}

impl Identifier {
    pub(super) fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), job: None, description: None }
    }

    pub fn start(&mut self, board: &Board) {
        let (world, budget) = (subject_of(board), board.insight.budget);
        self.description = None;
        self.job = Some(
            self.jobs
                .spawn(move |it| analysis::describe(&world, budget, &it.cancel).ok_or(Cancelled)),
        );
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    pub(super) fn poll(&mut self) {
        if let Some(description) = self.job.as_mut().and_then(Job::latest) {
            self.description = Some(description);
        }
    }

    pub fn description(&self) -> Option<&Description> {
        self.description.as_ref()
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
