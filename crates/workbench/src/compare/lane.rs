//! One of Compare's boards: its past, the engine that runs it, and its forecast.

use crate::board::{CurveFiller, Ending, Report, Request, Runner};
use crate::history::{History, Timeline};
use crate::store::Settings;
use lifeforms_analysis::{self as analysis, Divergence, Forecast};
use lifeforms_core::engine::{Halt, Stop};
use lifeforms_core::job::{Cancelled, Job, Jobs, Update};
use lifeforms_core::world::World;
use lifeforms_format::Document;
use std::time::Duration;

/// How long a drawing must stay as it is before it is studied.
const PAUSE: Duration = Duration::from_millis(80);
/// A first difference is looked for up to the next multiple of this beyond the run so far.
const LOOK_AHEAD: u64 = 1000;

pub struct Lane {
    pub(super) history: History,
    jobs: Jobs,
    runner: Runner,
    curve: CurveFiller,
    next: Option<Next>,
    /// From the edit that it follows.
    forecast: Option<Study<World, Forecast>>,
    /// From the latest edit, and up to a generation.
    divergence: Option<Study<(World, u64), Divergence>>,
}

/// The generation that has been asked for.
enum Next {
    Running(Job<Report>),
    Ready(World),
}

pub(super) enum Progress {
    Working,
    Ready,
    /// The engine met a limit, or else its job panicked.
    Failed(Option<Halt>),
}

/// Something that is worked out in the background, and what it was asked of.
struct Study<Subject, T> {
    subject: Subject,
    job: Job<T>,
    result: Option<T>,
}

impl<Subject, T> Study<Subject, T> {
    fn new(subject: Subject, job: Job<T>) -> Self {
        Self { subject, job, result: None }
    }

    fn poll(&mut self) {
        if let Some(result) = self.job.latest() {
            self.result = Some(result);
        }
    }
}

impl Lane {
    /// It takes one of so many equal shares of the memory budgets.
    pub(super) fn new(start: World, shares: usize, settings: &Settings, jobs: &Jobs) -> Self {
        Self {
            history: History::new(
                Document::new(start),
                settings.history_memory_mb.div_ceil(shares),
            ),
            jobs: jobs.clone(),
            runner: Runner::new(settings.engine_memory_mb.div_ceil(shares), jobs),
            curve: CurveFiller::new(jobs),
            next: None,
            forecast: None,
            divergence: None,
        }
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn timeline(&self) -> &Timeline {
        self.history.timeline()
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecast.as_ref()?.result.as_ref()
    }

    /// When this board first differs from the first one, once that is known.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence.as_ref()?.result
    }

    /// A run carries on from the present, where its engine is, even if a checkpoint is nearer.
    pub(super) fn request(&mut self, target: u64, is_running: bool) {
        let present = self.world();
        let checkpoint = self.timeline().checkpoint_for(target);
        let last_stop = if is_running { self.timeline().edit_for(target) } else { checkpoint };
        let carries_on = (last_stop.generation()..=target).contains(&present.generation());
        let from = if carries_on { present } else { checkpoint }.clone();
        self.next = Some(if from.generation() == target {
            Next::Ready(from)
        } else {
            let request = Request {
                from,
                target,
                step_back: None,
                ends_at_death: false,
                ends_when_still: false,
            };
            Next::Running(self.runner.run(request))
        });
    }

    pub(super) fn has_job(&self) -> bool {
        matches!(self.next, Some(Next::Running(_)))
    }

    pub(super) fn drop_request(&mut self) {
        self.next = None;
    }

    pub(super) fn poll_request(&mut self) -> Progress {
        while let Some(Next::Running(job)) = &mut self.next {
            match job.poll() {
                None => return Progress::Working,
                Some(Update::Partial(_)) => {}
                Some(Update::Abandoned) => return Progress::Failed(None),
                Some(Update::Finished(Report { ending: Some(Ending::Halted(halt)), .. })) => {
                    return Progress::Failed(Some(halt));
                }
                Some(Update::Finished(report)) => {
                    self.history.note_passed(&report.world, report.bytes);
                    self.next = Some(Next::Ready(report.world));
                }
            }
        }
        Progress::Ready
    }

    /// Moves to the generation that is ready, and says whether any cell changed.
    pub(super) fn arrive(&mut self) -> bool {
        let Some(Next::Ready(world)) = self.next.take() else { return false };
        let has_changed = world.pattern() != self.world().pattern();
        self.history.travel_within_step(world);
        has_changed
    }

    pub(super) fn rest(&mut self) {
        self.runner.rest();
    }

    /// Keeps the curve and the forecast up to date.
    pub(super) fn study(&mut self, is_running: bool) {
        self.curve.poll(&mut self.history, is_running);
        let edit = self.timeline().edit_for(self.world().generation()).clone();
        self.forecast.take_if(|study| !study.subject.is_copy_of(&edit));
        let study = self.forecast.get_or_insert_with(|| {
            let world = edit.clone();
            let job = self.jobs.spawn(move |worker| {
                worker.pause(PAUSE)?;
                analysis::forecast(&world, &worker.cancel).ok_or(Cancelled)
            });
            Study::new(edit, job)
        });
        study.poll();
    }

    pub(super) fn compare_with(&mut self, first: &Self, is_running: bool) {
        let last = self.timeline().last();
        let latest_edit = self.timeline().edit_for(last).clone();
        self.divergence.take_if(|study| {
            let (edit, horizon) = &study.subject;
            let is_outrun = *horizon < last && study.result == Some(Divergence::NotBy(*horizon));
            !edit.is_copy_of(&latest_edit) || (is_outrun && !is_running)
        });
        if self.divergence.is_none() {
            let horizon = (last / LOOK_AHEAD + 1).saturating_mul(LOOK_AHEAD);
            let histories = [first, self]
                .map(|lane| lane.timeline().edits().map(|edit| edit.world).collect::<Vec<_>>());
            let job = self.jobs.spawn(move |worker| {
                worker.pause(PAUSE)?;
                let histories = histories.each_ref().map(Vec::as_slice);
                // If an engine halts, so will the run, and that tells the user.
                analysis::divergence(histories, horizon, &worker.cancel)
                    .map_err(|_: Stop| Cancelled)
            });
            self.divergence = Some(Study::new((latest_edit, horizon), job));
        }
        if let Some(study) = &mut self.divergence {
            study.poll();
        }
    }

    /// Calls off the studies that are unfinished, while nobody is looking.
    pub(super) fn stop_studying(&mut self) {
        self.forecast.take_if(|study| study.result.is_none());
        self.divergence.take_if(|study| study.result.is_none());
    }
}
