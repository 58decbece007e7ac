//! Running, stepping and rewinding: one board, or Compare's several by the same clock.
//!
//! Of several boards, none shows a generation until all have it. Only a board that runs alone can
//! therefore show its way to a far generation, or end a run in the middle of a frame.

use super::Board;
use super::runner::{Report, Request, RunEnd, Runner};
use crate::PaceInForce;
use crate::prelude::*;
use lifeforms_core::{Halt, Update};

pub struct Playback {
    /// One for each board.
    runners: Vec<Runner>,
    context: Context,
    run: Option<Run>,
    pending: Option<Pending>,
}

/// What Start begins.
struct Run {
    /// The generation to end at, unless it is to keep running.
    until: Option<u64>,
    /// The time between frames, and the timer of the next.
    timer: Option<(Duration, Job<()>)>,
    /// Whether it is time for a frame that has not been asked for yet.
    is_due: bool,
}

/// A generation that has been asked for.
struct Pending {
    target: u64,
    kind: RequestKind,
    boards: Vec<Progress>,
}

enum Progress {
    Working(Job<Report>),
    Ready(Report),
}

#[derive(Clone, Copy, PartialEq)]
enum RequestKind {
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
    /// The boards take equal shares of the engines' memory.
    pub(crate) fn new(boards: usize, settings: &Settings, context: &Context) -> Self {
        let memory_mb = settings.engine_memory_mb.div_ceil(boards);
        Self {
            runners: (0..boards).map(|_| Runner::new(memory_mb, &context.jobs)).collect(),
            context: context.clone(),
            run: None,
            pending: None,
        }
    }

    /// Whether there is something for Stop to stop.
    pub fn is_running(&self) -> bool {
        self.run.is_some() || self.pending.as_ref().is_some_and(|it| it.kind == RequestKind::Leap)
    }

    /// Whether a generation has been asked for, and is not on the boards yet.
    pub(crate) fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn load(&self, pace: PaceInForce) -> Load {
        if !self.is_running() {
            Load::Resting
        } else if self.run.is_some() && pace.stride() == 1 {
            Load::Light
        } else {
            Load::Heavy
        }
    }

    /// That of the board that is farthest from the target.
    pub(crate) fn activity(&self) -> Option<Activity> {
        let pending = self.pending.as_ref().filter(|it| it.kind != RequestKind::Frame)?;
        let activities = pending.boards.iter().filter_map(|board| match board {
            Progress::Working(job) => Some(Activity::of(Task::GoingTo(pending.target), job)),
            Progress::Ready(_) => None,
        });
        activities.reduce(|a, b| if b.progress < a.progress { b } else { a })
    }

    pub(crate) fn stop(&mut self) {
        self.run = None;
        self.drop_request();
    }

    /// Lets go of the generation that was asked for. A run carries on at its next frame.
    pub(crate) fn drop_request(&mut self) {
        self.pending = None;
    }

    pub(super) fn release_engines(&mut self) {
        self.runners.iter_mut().for_each(Runner::release);
    }

    /// The worlds that the boards should move to, if they are ready. Call it until they are not.
    pub(crate) fn next_worlds(
        &mut self,
        boards: &mut [&mut History],
        pace: PaceInForce,
    ) -> Option<Vec<World>> {
        loop {
            self.keep_pace(&Vec::from_iter(boards.iter().map(|board| &**board)), pace);
            let reports = self.next_reports(boards)?;
            if let Some(ending) = self.ending(&reports, boards) {
                self.end_with(ending);
            }
            for (board, report) in boards.iter_mut().zip(&reports) {
                board.note_passed(&report.world, report.bytes);
            }
            let generation = reports[0].world.generation();
            self.run.take_if(|run| run.until.is_some_and(|until| generation >= until));
            if generation != boards[0].world().generation() {
                return Some(reports.into_iter().map(|report| report.world).collect());
            }
        }
    }

    /// Asks for a run's next frame once it is due and the last one has arrived.
    fn keep_pace(&mut self, boards: &[&History], pace: PaceInForce) {
        let Some(run) = &mut self.run else {
            if self.pending.is_none() {
                self.runners.iter_mut().for_each(Runner::rest);
            }
            return;
        };
        let frame_time = pace.speed.frame_time();
        run.is_due |= run.timer.take_if(|(_, timer)| timer.poll().is_some()).is_some();
        run.timer.take_if(|(time, _)| *time != frame_time);
        run.timer.get_or_insert_with(|| (frame_time, self.context.jobs.timer(frame_time)));
        if self.pending.is_some() || !std::mem::take(&mut run.is_due) {
            return;
        }
        let now = boards[0].world().generation();
        let target = now.saturating_add(pace.stride()).min(run.until.unwrap_or(u64::MAX));
        if target == now {
            self.end_with(RunEnd::Halted(Halt::GenerationLimit));
        } else {
            self.request(boards, target, RequestKind::Frame);
        }
    }

    fn request(&mut self, boards: &[&History], target: u64, kind: RequestKind) {
        let is_alone = boards.len() == 1;
        let step_back = match kind {
            RequestKind::Back { step } if is_alone => Some(step),
            _ => None,
        };
        let ends_at_death = is_alone && kind == RequestKind::Frame;
        let ends_when_still = is_alone && self.run.as_ref().is_some_and(|run| run.until.is_none());
        let begin = |(board, runner): (&&History, &mut Runner)| {
            let from = starting_point(board, target, kind).clone();
            if from.generation() == target {
                return Progress::Ready(Report { world: from, bytes: None, ending: None });
            }
            let request = Request { from, target, step_back, ends_at_death, ends_when_still };
            Progress::Working(runner.run(request))
        };
        let boards = boards.iter().zip(&mut self.runners).map(begin).collect();
        self.pending = Some(Pending { target, kind, boards });
    }

    /// A report for each board, if there is one to show.
    fn next_reports(&mut self, boards: &mut [&mut History]) -> Option<Vec<Report>> {
        let is_alone = boards.len() == 1;
        let pending = self.pending.as_mut()?;
        let shows_way = matches!(pending.kind, RequestKind::Frame | RequestKind::Leap);
        for progress in &mut pending.boards {
            while let Progress::Working(job) = progress
                && let Some(update) = job.poll()
            {
                match update {
                    Update::Partial(_) if !is_alone => {}
                    Update::Partial(report) if shows_way => return Some(vec![report]),
                    Update::Partial(report) => boards[0].note_passed(&report.world, report.bytes),
                    Update::Finished(Report { ending: Some(RunEnd::Halted(halt)), .. })
                        if !is_alone =>
                    {
                        self.end_with(RunEnd::Halted(halt));
                        return None;
                    }
                    Update::Finished(report) => *progress = Progress::Ready(report),
                    Update::Abandoned => {
                        self.stop();
                        return None;
                    }
                }
            }
        }
        let is_ready = |progress: &Progress| matches!(progress, Progress::Ready(_));
        let arrived = self.pending.take_if(|pending| pending.boards.iter().all(is_ready))?;
        let reports = arrived.boards.into_iter().filter_map(|progress| match progress {
            Progress::Ready(report) => Some(report),
            Progress::Working(_) => None,
        });
        Some(reports.collect())
    }

    /// A lone board's engine says how it ends. Several end when all have died or are still.
    fn ending(&self, reports: &[Report], boards: &[&mut History]) -> Option<RunEnd> {
        if let [report] = reports {
            return report.ending;
        }
        let run = self.run.as_ref()?;
        let is_still = |(Report { world, .. }, board): (&Report, &&mut History)| {
            world.generation() - board.world().generation() == 1
                && world.rule().definition().period() == 1
                && !world.ends_in_empty_row()
                && world.pattern() == board.world().pattern()
        };
        if reports.iter().all(|report| report.world.has_died_out()) {
            Some(RunEnd::Died)
        } else {
            (run.until.is_none() && reports.iter().zip(boards).all(is_still))
                .then_some(RunEnd::Still)
        }
    }

    fn end_with(&mut self, ending: RunEnd) {
        self.stop();
        self.context.notices.post(match ending {
            RunEnd::Died => Notice::brief(message!("Stopped: all life has died.")),
            RunEnd::Still => Notice::brief(message!("Stopped: nothing changes any more.")),
            RunEnd::Halted(halt) => Notice::error(message!("Stopped: {0}.", halt)),
        });
    }
}

/// A playback together with the boards that it runs.
pub(crate) struct Controls<'a> {
    pub playback: &'a mut Playback,
    pub boards: Vec<&'a History>,
    pub pace: PaceInForce,
}

impl Board {
    pub(crate) fn controls(&mut self, settings: &Settings) -> Controls<'_> {
        let pace = self.pace(settings);
        Controls { playback: &mut self.playback, boards: vec![&self.history], pace }
    }
}

impl Controls<'_> {
    pub fn start(&mut self) {
        self.interrupt();
        let is_empty = |world: &World| world.pattern().is_empty() && world.has_died_out();
        if self.boards.iter().all(|board| is_empty(board.world())) {
            return self
                .playback
                .context
                .notices
                .refuse(message!("The board is empty. Click some cells, then press Start."));
        }
        let PaceInForce { generations, keep_running, .. } = self.pace;
        let limit = self.boards[0].world().generation().saturating_add(generations.into());
        let until = (!keep_running).then_some(limit);
        self.playback.run = Some(Run { until, timer: None, is_due: false });
    }

    /// Whether Start has been pressed, and its run goes on.
    pub fn has_run(&self) -> bool {
        self.playback.run.is_some()
    }

    /// Gives up a run's frame, which at a billion generations might outlast the wish to slow down.
    pub fn drop_frame(&mut self) {
        self.playback.pending.take_if(|pending| pending.kind == RequestKind::Frame);
    }

    /// Where the boards will be once the engines are done, so that quick steps all count.
    pub fn heading(&self) -> u64 {
        match self.playback.pending {
            Some(Pending {
                target, kind: RequestKind::Seek | RequestKind::Back { .. }, ..
            }) => target,
            _ => self.boards[0].world().generation(),
        }
    }

    pub fn step(&mut self, generations: u64) {
        match self.heading().checked_add(generations) {
            Some(next) => self.seek(next),
            None => self.playback.end_with(RunEnd::Halted(Halt::GenerationLimit)),
        }
    }

    pub fn back(&mut self, generations: u64) {
        let target = self.heading().saturating_sub(generations);
        self.head_for(target, RequestKind::Back { step: generations });
    }

    /// Goes to a generation, or to the first if it lies before that.
    pub fn seek(&mut self, generation: u64) {
        self.head_for(generation, RequestKind::Seek);
    }

    /// Like `seek`, but shows the way to a generation that has not been seen.
    pub fn go_to(&mut self, generation: u64) {
        let (_, last) = span(&self.boards);
        self.head_for(
            generation,
            if generation > last { RequestKind::Leap } else { RequestKind::Seek },
        );
    }

    fn head_for(&mut self, generation: u64, kind: RequestKind) {
        self.interrupt();
        let (first, _) = span(&self.boards);
        self.playback.request(&self.boards, generation.max(first), kind);
    }

    fn interrupt(&mut self) {
        self.playback.stop();
        self.playback.context.notices.clear_passing();
    }
}

/// The first and the last generation that all of some boards have seen.
pub(crate) fn span(boards: &[&History]) -> (u64, u64) {
    let first = boards.iter().map(|board| board.timeline().first()).max().unwrap_or(0);
    let last = boards.iter().map(|board| board.timeline().last()).min().unwrap_or(0);
    (first, last.max(first))
}

/// The world from which to work out a generation: the present, or a checkpoint if that is better.
fn starting_point(history: &History, target: u64, kind: RequestKind) -> &World {
    let present = history.world();
    let checkpoint = history.timeline().checkpoint_for(target);
    // A run keeps to its engine's own state unless an edit lies in the way.
    let last_stop = match kind {
        RequestKind::Frame => history.timeline().edit_for(target),
        RequestKind::Seek | RequestKind::Back { .. } | RequestKind::Leap => checkpoint,
    };
    let carries_on = (last_stop.generation()..=target).contains(&present.generation());
    if carries_on { present } else { checkpoint }
}
