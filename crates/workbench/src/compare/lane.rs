//! One of Compare's boards: its past and its forecast.

use crate::activity::{Analyst, Study};
use crate::board::{CurveFiller, Insight, Load};
use crate::history::Timeline;
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Divergence};

/// How long a drawing must stay as it is before it is studied.
const PAUSE: Duration = Duration::from_millis(80);
/// A first difference is looked for up to the next multiple of this beyond the run so far.
const LOOK_AHEAD: u64 = 1000;

pub struct Lane {
    pub(crate) history: History,
    analyst: Analyst,
    curve: CurveFiller,
    /// Only its forecast is used.
    insight: Insight,
    /// From the latest edit, and up to a generation.
    divergence: Option<Study<(World, u64), Divergence>>,
}

impl Lane {
    /// It takes one of so many equal shares of the memory for history.
    pub(super) fn new(start: World, shares: usize, settings: &Settings, jobs: &Jobs) -> Self {
        let memory_mb = settings.engine_memory_mb.div_ceil(shares);
        let history_mb = settings.history_memory_mb.div_ceil(shares);
        Self {
            history: History::new(Document::new(start), history_mb),
            analyst: Analyst { jobs: jobs.clone(), memory_mb },
            curve: CurveFiller::default(),
            insight: Insight::default(),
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
        self.insight.forecast()
    }

    /// When this board first differs from the first one, once that is known.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence.as_ref()?.result
    }

    /// Keeps the curve and the forecast up to date.
    pub(super) fn study(&mut self, is_running: bool) {
        self.curve.poll(&mut self.history, is_running, &self.analyst);
        self.insight.poll_forecast(&self.history, Load::Light, &self.analyst);
    }

    pub(super) fn compare_with(&mut self, first: &Self, is_running: bool) {
        let last = self.timeline().last();
        let latest_edit = self.timeline().edit_for(last).clone();
        self.divergence.take_if(|study| {
            let (edit, horizon) = &study.subject;
            let is_outrun = *horizon < last && study.result == Some(Divergence::NotBy(*horizon));
            !edit.is_copy_of(&latest_edit) || (is_outrun && !is_running)
        });
        let study = self.divergence.get_or_insert_with(|| {
            let horizon = (last / LOOK_AHEAD + 1).saturating_mul(LOOK_AHEAD);
            let edits = [first.timeline(), self.history.timeline()]
                .map(|timeline| Vec::from_iter(timeline.edits().map(|edit| edit.world)));
            self.analyst.study((latest_edit, horizon), PAUSE, move |budget, worker| {
                // If an engine halts, so will the run, and that tells the user.
                analysis::divergence([&edits[0], &edits[1]], horizon, budget, &worker.cancel).ok()
            })
        });
        study.poll();
    }

    /// Calls off the studies that are unfinished, while nobody is looking.
    pub(super) fn stop_studying(&mut self) {
        self.insight.drop_unfinished_forecast();
        self.divergence.take_if(|study| study.result.is_none());
    }
}
