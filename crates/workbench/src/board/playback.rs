//! Running, stepping and rewinding one board.

use super::runner::{Ending, Report, Request, Runner};
use crate::history::History;
use crate::store::Settings;
use crate::{Activity, Notice, Notices, Speed, Task};
use lifeforms_core::engine::Halt;
use lifeforms_core::job::{Job, Jobs, Update};
use lifeforms_core::world::World;
use std::time::Duration;

pub struct Playback {
    runner: Runner,
    notices: Notices,
    run: Option<Run>,
    pending: Option<Pending>,
    /// Whether the runner has been given work since it was last told to rest.
    has_worked: bool,
}

/// What Start begins.
struct Run {
    /// The generation to end at, unless it is to keep running.
    until: Option<u64>,
    /// Whether the clock ticked while the last frame was still being worked out.
    is_late: bool,
}

/// A generation that has been asked for.
enum Pending {
    /// It was among the checkpoints.
    Found(World),
    Running {
        job: Job<Report>,
        purpose: Purpose,
        target: u64,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The next frame of a run.
    Frame,
    /// A generation nearby, or in the past. What is replayed on the way is not shown.
    Seek,
    /// Like `Seek`, but it leaves checkpoints for further steps back of this length.
    Back { step: u64 },
    /// A generation far ahead. The way there is shown.
    Leap,
}

/// How hard a board is being run.
#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    Resting,
    /// Every generation is shown.
    Light,
    Heavy,
}

impl Playback {
    pub(super) fn new(memory_mb: usize, jobs: &Jobs, notices: &Notices) -> Self {
        Self {
            runner: Runner::new(memory_mb, jobs),
            notices: notices.clone(),
            run: None,
            pending: None,
            has_worked: false,
        }
    }

    fn purpose(&self) -> Option<Purpose> {
        match self.pending {
            Some(Pending::Running { purpose, .. }) => Some(purpose),
            _ => None,
        }
    }

    /// Whether there is something for Stop to stop.
    pub fn is_running(&self) -> bool {
        self.wants_ticks() || self.purpose() == Some(Purpose::Leap)
    }

    pub fn wants_ticks(&self) -> bool {
        self.run.is_some()
    }

    /// Whether a generation has been asked for, and is not on the board yet.
    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Whether the runner is working on a generation that has been asked for.
    pub fn has_job(&self) -> bool {
        self.purpose().is_some()
    }

    pub(super) fn load(&self, settings: &Settings) -> Load {
        if !self.is_running() {
            Load::Resting
        } else if self.wants_ticks() && Speed::stride(settings) == 1 {
            Load::Light
        } else {
            Load::Heavy
        }
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        match &self.pending {
            Some(Pending::Running { job, purpose, target }) if *purpose != Purpose::Frame => {
                Some(Activity::of(Task::GoingTo(*target), job))
            }
            _ => None,
        }
    }

    pub fn start(&mut self, world: &World, settings: &Settings) {
        self.stop();
        self.notices.clear_passing();
        if world.pattern().is_empty() {
            return self.notices.post(Notice::DrawFirst);
        }
        let limit = world.generation().saturating_add(settings.generations.into());
        self.run = Some(Run { until: (!settings.keep_running).then_some(limit), is_late: false });
    }

    pub fn stop(&mut self) {
        self.run = None;
        self.drop_request();
    }

    /// Lets go of the generation that was asked for. A run carries on at its next tick.
    pub fn drop_request(&mut self) {
        self.pending = None;
    }

    /// Asks for a run's next frame.
    pub fn tick(&mut self, history: &History, settings: &Settings) {
        let Some(run) = &mut self.run else { return };
        run.is_late = self.pending.is_some();
        let now = history.world().generation();
        let stride = Speed::stride(settings);
        let target = now.saturating_add(stride).min(run.until.unwrap_or(u64::MAX));
        if target == now {
            self.end_with(Notice::Halted(Halt::GenerationLimit));
        } else if !run.is_late {
            self.request(history, target, Purpose::Frame);
        }
    }

    /// Where the board will be once the runner is done, so that quick steps all count.
    fn heading(&self, history: &History) -> u64 {
        match &self.pending {
            Some(Pending::Found(world)) => world.generation(),
            Some(Pending::Running {
                purpose: Purpose::Seek | Purpose::Back { .. },
                target,
                ..
            }) => *target,
            _ => history.world().generation(),
        }
    }

    pub fn step(&mut self, history: &History, generations: u64) {
        match self.heading(history).checked_add(generations) {
            Some(next) => self.seek(history, next),
            None => self.end_with(Notice::Halted(Halt::GenerationLimit)),
        }
    }

    pub fn back(&mut self, history: &History, generations: u64) {
        let target = self.heading(history).saturating_sub(generations);
        self.stop();
        self.notices.clear_passing();
        let target = target.max(history.timeline().first());
        self.request(history, target, Purpose::Back { step: generations });
    }

    /// Goes to a generation, or to the first if it lies before that.
    pub fn seek(&mut self, history: &History, generation: u64) {
        self.stop();
        self.notices.clear_passing();
        self.request(history, generation.max(history.timeline().first()), Purpose::Seek);
    }

    /// Like `seek`, but shows the way to a generation that has not been seen.
    pub fn go_to(&mut self, history: &History, generation: u64) {
        if generation <= history.timeline().last() {
            return self.seek(history, generation);
        }
        self.stop();
        self.notices.clear_passing();
        self.request(history, generation, Purpose::Leap);
    }

    fn request(&mut self, history: &History, target: u64, purpose: Purpose) {
        let from = starting_point(history, target, purpose).clone();
        if from.generation() == target {
            self.pending = Some(Pending::Found(from));
            return;
        }
        let ends_at_death = purpose == Purpose::Frame;
        let ends_when_still = self.run.as_ref().is_some_and(|run| run.until.is_none());
        let step_back = match purpose {
            Purpose::Back { step } => Some(step),
            _ => None,
        };
        let request = Request { from, target, step_back, ends_at_death, ends_when_still };
        let job = self.runner.run(request);
        self.pending = Some(Pending::Running { job, purpose, target });
        self.has_worked = true;
    }

    /// The next world that the board should move to, if one is ready.
    pub(super) fn next_world(&mut self, history: &mut History) -> Option<World> {
        loop {
            let (report, is_shown) = self.next_report()?;
            let world = report.world;
            history.note_passed(&world, report.bytes);
            match report.ending {
                Some(Ending::Died) => self.end_with(Notice::AllDied),
                Some(Ending::Still) => self.end_with(Notice::NothingChanges),
                Some(Ending::Halted(halt)) => self.end_with(Notice::Halted(halt)),
                None => {}
            }
            self.run.take_if(|run| run.until.is_some_and(|until| world.generation() >= until));
            if is_shown && world.generation() != history.world().generation() {
                return Some(world);
            }
        }
    }

    /// A report, and whether its world is to be shown.
    fn next_report(&mut self) -> Option<(Report, bool)> {
        let last = match self.pending.as_mut()? {
            Pending::Found(world) => Report { world: world.clone(), bytes: None, ending: None },
            Pending::Running { job, purpose, .. } => match job.poll()? {
                Update::Partial(report) => {
                    return Some((report, matches!(purpose, Purpose::Frame | Purpose::Leap)));
                }
                Update::Finished(report) => report,
                Update::Abandoned => {
                    self.stop();
                    return None;
                }
            },
        };
        self.pending = None;
        Some((last, true))
    }

    /// Asks for a frame that is overdue, or lets the runner rest if nothing is wanted of it.
    pub(super) fn catch_up(&mut self, history: &History, settings: &Settings) {
        match &self.run {
            _ if self.pending.is_some() => {}
            Some(run) if run.is_late => self.tick(history, settings),
            None if std::mem::take(&mut self.has_worked) => self.runner.rest(),
            _ => {}
        }
    }

    pub(super) fn release_engine(&mut self) {
        self.has_worked = false;
        self.runner.release_after(Duration::ZERO);
    }

    fn end_with(&mut self, notice: Notice) {
        self.stop();
        self.notices.post(notice);
    }
}

/// The world from which to work out a generation: the present, or a checkpoint if that is better.
fn starting_point(history: &History, target: u64, purpose: Purpose) -> &World {
    let present = history.world();
    let checkpoint = history.timeline().checkpoint_for(target);
    // A run keeps to its engine's own state unless an edit lies in the way.
    let last_stop = match purpose {
        Purpose::Frame => history.timeline().edit_for(target),
        Purpose::Seek | Purpose::Back { .. } | Purpose::Leap => checkpoint,
    };
    let carries_on = (last_stop.generation()..=target).contains(&present.generation());
    if carries_on { present } else { checkpoint }
}
