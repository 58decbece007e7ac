//! One of Compare's boards: its past and its forecast.

use crate::activity::Study;
use crate::board::CurveFiller;
use crate::history::Timeline;
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Budget, Divergence};
use lifeforms_core::Stop;

/// How long a drawing must stay as it is before it is studied.
const PAUSE: Duration = Duration::from_millis(80);
/// A first difference is looked for up to the next multiple of this beyond the run so far.
const LOOK_AHEAD: u64 = 1000;

pub struct Lane {
    pub(crate) history: History,
    jobs: Jobs,
    budget: Budget,
    curve: CurveFiller,
    /// From the edit that it follows.
    forecast: Option<Study<World, analysis::Ending>>,
    /// From the latest edit, and up to a generation.
    divergence: Option<Study<(World, u64), Divergence>>,
}

impl Lane {
    /// It takes one of so many equal shares of the memory for history.
    pub(super) fn new(start: World, shares: usize, settings: &Settings, jobs: &Jobs) -> Self {
        let memory_mb = settings.engine_memory_mb.div_ceil(shares);
        Self {
            history: History::new(
                Document::new(start),
                settings.history_memory_mb.div_ceil(shares),
            ),
            jobs: jobs.clone(),
            budget: Budget::STANDARD.with_memory(memory_mb),
            curve: CurveFiller::new(memory_mb, jobs),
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

    pub fn forecast(&self) -> Option<&analysis::Ending> {
        self.forecast.as_ref()?.result.as_ref()
    }

    /// When this board first differs from the first one, once that is known.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence.as_ref()?.result
    }

    /// Keeps the curve and the forecast up to date.
    pub(super) fn study(&mut self, is_running: bool) {
        self.curve.poll(&mut self.history, is_running);
        let edit = self.timeline().edit_for(self.world().generation()).clone();
        self.forecast.take_if(|study| !study.subject.is_copy_of(&edit));
        let study = self.forecast.get_or_insert_with(|| {
            let (world, budget) = (edit.clone(), self.budget);
            let job = self.jobs.spawn_after(PAUSE, move |worker| {
                analysis::forecast(&world, budget, &worker.cancel).ok_or(Cancelled)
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
            let budget = self.budget;
            let histories = [first, self]
                .map(|lane| lane.timeline().edits().map(|edit| edit.world).collect::<Vec<_>>());
            let job = self.jobs.spawn_after(PAUSE, move |worker| {
                let histories = histories.each_ref().map(Vec::as_slice);
                // If an engine halts, so will the run, and that tells the user.
                analysis::divergence(histories, horizon, budget, &worker.cancel)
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
