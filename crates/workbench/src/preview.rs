//! What dialogs show that takes a job to work out: an export, a typed rule, films, and Identify.

use crate::activity::Study;
use crate::films::Films;
use crate::prelude::*;
use crate::store::read_options;
use lifeforms_analysis::{self as analysis, Budget, Description};
use lifeforms_core::LatestRequest;
use lifeforms_render::export::{self, ExportError, Preview, Request};

/// A rule that was typed, and its grid if it has one.
pub type TypedRule = Result<(Rule, Option<Topology>), Message>;

/// A dialog that is left open should not keep the processor busy.
pub(crate) const MAX_PLAYING_TIME: Duration = Duration::from_secs(600);

/// One frame of an export.
pub struct PreviewFrame {
    /// Its picture has been shrunk to fit.
    pub preview: Preview,
    /// The width and the height that it will be saved with.
    pub size: [usize; 2],
}

/// What is previewed, and within how many pixels.
type Previewed = (Request, [usize; 2]);

pub struct Previewer {
    jobs: Jobs,
    config: PathBuf,
    budget: Budget,
    export: Option<Study<Previewed, Result<PreviewFrame, Message>>>,
    pub rule: LatestRequest<String, TypedRule>,
    /// The games that are in view in the gallery.
    pub gallery: Films,
    /// The rule that is being put together in the rule dialog.
    pub edited_rule: Films,
}

impl Previewer {
    pub(super) fn new(config: &Path, budget: Budget, jobs: &Jobs) -> Self {
        let config = config.to_owned();
        Self {
            jobs: jobs.clone(),
            config,
            budget,
            export: None,
            rule: LatestRequest::new(jobs),
            gallery: Films::new(jobs),
            edited_rule: Films::new(jobs),
        }
    }

    /// The latest frame of an export, once there is one. It plays on until `stop_preview`.
    pub fn preview(
        &mut self,
        request: &Request,
        room: [usize; 2],
    ) -> Option<&Result<PreviewFrame, Message>> {
        let subject = (Request { budget: self.budget, ..request.clone() }, room);
        self.export.take_if(|study| study.subject != subject);
        let study = self.export.get_or_insert_with(|| {
            let request = subject.0.clone();
            let job = self.jobs.spawn(move |worker| match send_frames(&request, room, worker) {
                Err(ExportError::Failed(cause)) => Ok(Err(cause)),
                // The last frame that was sent stays.
                _ => Err(Cancelled),
            });
            Study { subject, job, result: None }
        });
        study.poll();
        study.result.as_ref()
    }

    pub fn stop_preview(&mut self) {
        self.export = None;
    }

    /// The rule that a text means, once that is known. A rule file can take many seconds to compile.
    pub fn read_rule(&mut self, text: &String, world: &World) -> Option<&TypedRule> {
        let (config, in_use) = (self.config.clone(), world.rule().clone());
        self.rule.ask(text, move |text, cancel| {
            read_options(&config).rules.knowing(&in_use).cancelled_by(cancel).rule_and_grid(text)
        })
    }
}

fn send_frames(
    request: &Request,
    room: [usize; 2],
    worker: &Worker<Result<PreviewFrame, Message>>,
) -> Result<(), ExportError> {
    let started = Instant::now();
    let mut due = started;
    export::play(request, &worker.cancel, |mut preview, delay| {
        let size = [preview.picture.width, preview.picture.height];
        preview.picture = preview.picture.shrunk_within(room);
        // The time that a frame takes to draw is part of the delay of the one before.
        let now = Instant::now();
        let goes_on = worker.pause(due.saturating_duration_since(now)).is_ok();
        due = due.max(now) + delay;
        worker.send_partial(Ok(PreviewFrame { preview, size }));
        goes_on && started.elapsed() < MAX_PLAYING_TIME
    })
}

/// What the ghost, the selection or the whole board is, as one object.
#[derive(Default)]
pub struct Identifier {
    pub(crate) study: Option<Study<World, Description>>,
}

impl Identifier {
    pub fn start(&mut self, board: &Board) {
        let world = subject_of(board);
        self.study =
            Some(board.analyst.study(world.clone(), Duration::ZERO, move |budget, worker| {
                analysis::describe(&world, budget, &worker.cancel)
            }));
    }

    pub fn stop(&mut self) {
        self.study = None;
    }

    pub fn subject(&self) -> Option<&World> {
        Some(&self.study.as_ref()?.subject)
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
