//! Runs several lanes by one clock. None shows a generation until all of them have it.

use super::lane::{Lane, Progress};
use crate::store::Settings;
use crate::{Activity, Notice, Notices, Speed, Task};
use lifeforms_core::engine::Halt;
use std::time::Instant;

pub struct Lockstep {
    /// Never empty.
    pub(super) lanes: Vec<Lane>,
    notices: Notices,
    run: Option<Run>,
    /// The generation that has been asked for, and when.
    pending: Option<(u64, Instant)>,
    /// Whether the engines have been given work since they were last told to rest.
    has_worked: bool,
}

struct Run {
    /// The generation to end at, unless it is to keep running.
    until: Option<u64>,
    /// Whether the clock ticked while the last frame was still being worked out.
    is_late: bool,
}

impl Lockstep {
    pub(super) fn new(lanes: Vec<Lane>, notices: &Notices) -> Self {
        Self { lanes, notices: notices.clone(), run: None, pending: None, has_worked: false }
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    pub fn generation(&self) -> u64 {
        self.lanes[0].world().generation()
    }

    /// The first and the last generation that every lane can go to.
    pub fn span(&self) -> (u64, u64) {
        let timelines = || self.lanes.iter().map(Lane::timeline);
        let first = timelines().map(|timeline| timeline.first()).max().unwrap_or(0);
        let last = timelines().map(|timeline| timeline.last()).min().unwrap_or(0);
        (first, last.max(first))
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Whether a generation has been asked for, and is not on the boards yet.
    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Whether an engine is at work, and will wake the window when it is done.
    pub fn has_job(&self) -> bool {
        self.lanes.iter().any(Lane::has_job)
    }

    pub fn activity(&self) -> Option<Activity> {
        let (target, asked) = self.pending.filter(|_| !self.is_running())?;
        Some(Activity { task: Task::GoingTo(target), progress: None, age: asked.elapsed() })
    }

    pub fn is_lifeless(&self) -> bool {
        self.lanes.iter().all(|lane| lane.world().pattern().is_empty())
    }

    pub fn start(&mut self, settings: &Settings) {
        self.stop();
        self.notices.clear_passing();
        if self.is_lifeless() {
            return self.notices.post(Notice::DrawFirst);
        }
        let limit = self.generation().saturating_add(settings.generations.into());
        let until = if settings.keep_running { None } else { Some(limit) };
        self.run = Some(Run { until, is_late: false });
    }

    pub fn stop(&mut self) {
        self.run = None;
        self.drop_request();
    }

    /// Lets go of the generation that was asked for. A run carries on at its next tick.
    pub fn drop_request(&mut self) {
        self.pending = None;
        for lane in &mut self.lanes {
            lane.drop_request();
        }
    }

    /// Asks for a run's next frame.
    pub fn tick(&mut self, settings: &Settings) {
        let now = self.generation();
        let Some(run) = &mut self.run else { return };
        run.is_late = self.pending.is_some();
        let frame_end = now.saturating_add(Speed::stride(settings));
        let target = run.until.map_or(frame_end, |until| until.min(frame_end));
        if target == now {
            self.end_with(Notice::Halted(Halt::GenerationLimit));
        } else if !run.is_late {
            self.request(target);
        }
    }

    /// Where the boards will be once the engines are done, so that quick steps all count.
    pub(super) fn heading(&self) -> u64 {
        match self.pending {
            Some((target, _)) if !self.is_running() => target,
            _ => self.generation(),
        }
    }

    pub fn step(&mut self, generations: u64) {
        self.seek(self.heading().saturating_add(generations));
    }

    pub fn back(&mut self, generations: u64) {
        self.seek(self.heading().saturating_sub(generations));
    }

    /// Goes to a generation, or to the first if it lies before that.
    pub fn seek(&mut self, generation: u64) {
        self.stop();
        self.notices.clear_passing();
        let (first, _) = self.span();
        self.request(generation.max(first));
    }

    fn request(&mut self, target: u64) {
        for lane in &mut self.lanes {
            lane.request(target, self.run.is_some());
        }
        self.pending = Some((target, Instant::now()));
        self.has_worked = true;
    }

    pub(super) fn poll(&mut self, settings: &Settings) {
        if self.pending.is_some() && self.are_all_ready() {
            self.arrive();
        }
        if self.pending.is_none() {
            if self.run.as_ref().is_some_and(|run| run.is_late) {
                self.tick(settings);
            } else if self.run.is_none() && std::mem::take(&mut self.has_worked) {
                for lane in &mut self.lanes {
                    lane.rest();
                }
            }
        }
    }

    fn are_all_ready(&mut self) -> bool {
        let mut are_ready = true;
        for index in 0..self.lanes.len() {
            match self.lanes[index].poll_request() {
                Progress::Ready => {}
                Progress::Working => are_ready = false,
                Progress::Failed(halt) => {
                    self.stop();
                    if let Some(halt) = halt {
                        self.notices.post(Notice::Halted(halt));
                    }
                    return false;
                }
            }
        }
        are_ready
    }

    fn arrive(&mut self) {
        self.pending = None;
        let before = self.generation();
        let mut may_change = false;
        for lane in &mut self.lanes {
            may_change |= lane.arrive() || lane.world().rule().definition().period() > 1;
        }
        let now = self.generation();
        let Some(Run { until, .. }) = self.run else { return };
        if self.is_lifeless() {
            self.end_with(Notice::AllDied);
        } else if until.is_none() && !may_change && now - before == 1 {
            self.end_with(Notice::NothingChanges);
        } else if until.is_some_and(|until| now >= until) {
            self.run = None;
        }
    }

    /// Keeps the curves, the forecasts and the first differences up to date.
    pub(super) fn study(&mut self) {
        let is_running = self.is_running();
        for lane in &mut self.lanes {
            lane.study(is_running);
        }
        if let Some((first, others)) = self.lanes.split_first_mut() {
            for lane in others {
                lane.compare_with(first, is_running);
            }
        }
    }

    fn end_with(&mut self, notice: Notice) {
        self.stop();
        self.notices.post(notice);
    }
}
