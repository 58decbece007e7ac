//! Running, stepping and rewinding.

use super::pointer::Drag;
use super::runner::{Order, Outcome, Report};
use super::{Notice, Speed, Workbench};
use crate::engine::Halt;
use crate::history::Origin;
use crate::world::World;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Clock {
    run: Option<Run>,
    /// The order that the runner is working on.
    trip: Option<Trip>,
    tickets: u64,
}

/// What Start begins.
struct Run {
    /// The generation to end at, unless it is to keep running.
    until: Option<u64>,
    /// Whether the timer fired while the last frame was still being worked out.
    is_late: bool,
}

struct Trip {
    ticket: u64,
    purpose: Purpose,
    from: u64,
    reached: u64,
    target: u64,
    started: Instant,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The next frame of a run.
    Frame,
    /// A generation nearby, or in the past. What is replayed on the way is not shown.
    Seek,
    /// A generation far ahead. The way there is shown.
    Leap,
}

impl Clock {
    pub fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }
}

impl Workbench {
    /// Whether there is something for Stop to stop.
    pub fn is_running(&self) -> bool {
        self.clock.run.is_some()
            || self.clock.trip.as_ref().is_some_and(|trip| trip.purpose == Purpose::Leap)
    }

    /// How often `tick` should be called, if at all.
    pub fn frame_time(&self) -> Option<Duration> {
        self.clock.run.as_ref().map(|_| self.speed().frame_time())
    }

    /// The generation being made for, how far along that is, and for how long it has been going.
    pub fn progress(&self) -> Option<(u64, f64, Duration)> {
        let trip = self.clock.trip.as_ref().filter(|trip| trip.purpose != Purpose::Frame)?;
        let share = (trip.reached - trip.from) as f64 / (trip.target - trip.from) as f64;
        Some((trip.target, share, trip.started.elapsed()))
    }

    pub fn speed(&self) -> Speed {
        Speed::from_per_second(self.settings.generations_per_second)
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.settings.generations_per_second = speed.per_second();
        // A frame of a billion generations would otherwise outlast the wish to slow down.
        if self.clock.run.is_some() {
            self.abandon_trip();
        }
    }

    pub fn set_keep_running(&mut self, keep_running: bool) {
        self.settings.keep_running = keep_running;
        if self.clock.run.is_some() {
            self.start();
        }
    }

    pub fn start(&mut self) {
        self.stop();
        self.clear_notice();
        if self.world().pattern.is_empty() {
            self.notice = Some(Notice::DrawFirst);
        } else {
            let limit = self.world().generation.saturating_add(self.settings.generations.into());
            self.clock.run =
                Some(Run { until: (!self.settings.keep_running).then_some(limit), is_late: false });
        }
    }

    pub fn stop(&mut self) {
        self.clock.run = None;
        self.abandon_trip();
    }

    pub fn start_or_stop(&mut self) {
        if self.is_running() { self.stop() } else { self.start() }
    }

    /// Lets go of what the runner is doing. A run carries on from the board at its next tick.
    pub(super) fn abandon_trip(&mut self) {
        if self.clock.trip.take().is_some() {
            self.runner.order(None);
        }
    }

    /// Asks for a run's next frame.
    pub fn tick(&mut self) {
        let (generation, stride) = (self.world().generation, self.speed().per_frame());
        let Some(run) = &mut self.clock.run else { return };
        run.is_late = self.clock.trip.is_some();
        let target = generation.saturating_add(stride).min(run.until.unwrap_or(u64::MAX));
        if target == generation {
            self.end_with(Notice::Halted(Halt::GenerationLimit));
        } else if !run.is_late {
            self.travel(target, Purpose::Frame);
        }
    }

    /// Where the board will be once the runner is done, so that quick steps all count.
    fn heading(&self) -> u64 {
        let seeking = self.clock.trip.as_ref().filter(|trip| trip.purpose == Purpose::Seek);
        seeking.map_or(self.world().generation, |trip| trip.target)
    }

    pub fn step(&mut self) {
        match self.heading().checked_add(1) {
            Some(next) => self.seek(next),
            None => self.end_with(Notice::Halted(Halt::GenerationLimit)),
        }
    }

    pub fn can_go_back(&self) -> bool {
        self.world().generation > self.timeline().first()
    }

    pub fn back(&mut self) {
        self.seek(self.heading().saturating_sub(1));
    }

    /// Goes to a generation, or to the first if it lies before that.
    pub fn seek(&mut self, generation: u64) {
        self.stop();
        self.clear_notice();
        self.travel(generation.max(self.timeline().first()), Purpose::Seek);
    }

    /// Like `seek`, but shows the way to a generation that has not been seen.
    pub fn go_to(&mut self, generation: u64) {
        if generation <= self.timeline().last() {
            return self.seek(generation);
        }
        self.stop();
        self.clear_notice();
        self.travel(generation, Purpose::Leap);
    }

    /// Goes back to the cells as they were last drawn, keeping the present game and world.
    pub fn reset(&mut self) {
        self.stop();
        let (now, timeline) = (self.world(), self.timeline());
        if !self.can_go_back() {
            return;
        }
        let drawn = timeline.last_drawn(now.generation - 1);
        let world = drawn.with_rule(now.rule).with_topology(now.topology);
        // Later edits would break into the next run, so they go, and only then the curve with them.
        let has_later_edits = timeline.edits().any(|edit| edit.generation > drawn.generation);
        let dropped = drawn.pattern.population() - world.pattern.population();
        self.begin_step();
        if has_later_edits {
            self.history.edit(world, Origin::Drawn);
        } else {
            self.history.drift(world);
        }
        self.note_dropped(dropped);
        self.board_jumped();
    }

    /// Replays to a generation without ending the run that is going on.
    pub(super) fn catch_up_with(&mut self, generation: u64) {
        self.travel(generation, Purpose::Seek);
    }

    /// The offer of the plane outlives other notices, since it is made only once.
    fn clear_notice(&mut self) {
        self.notice.take_if(|notice| !matches!(notice, Notice::ReachedEdge));
    }

    fn travel(&mut self, target: u64, purpose: Purpose) {
        let (present, timeline) = (self.world(), self.timeline());
        let checkpoint = timeline.checkpoint_for(target);
        let on_the_way = present.generation + u64::from(present.generation < target)..=target;
        // A run keeps to its engine's own state unless an edit lies in the way.
        let carries_on = present.generation <= target
            && (checkpoint.generation <= present.generation
                || (purpose == Purpose::Frame
                    && !timeline.edits().any(|edit| on_the_way.contains(&edit.generation))));
        let from = if carries_on { present } else { checkpoint }.clone();
        if from.generation == target {
            return self.arrive(from);
        }
        self.clock.tickets += 1;
        let (ticket, start) = (self.clock.tickets, from.generation);
        self.clock.trip = Some(Trip {
            ticket,
            purpose,
            from: start,
            reached: start,
            target,
            started: Instant::now(),
        });
        let ends_at_death = purpose == Purpose::Frame;
        let ends_when_still = ends_at_death && self.settings.keep_running;
        self.runner.order(Some(Order { ticket, from, target, ends_at_death, ends_when_still }));
    }

    pub(super) fn receive(&mut self, report: Report) {
        let Some(trip) = self.clock.trip.as_mut().filter(|trip| trip.ticket == report.ticket)
        else {
            return;
        };
        trip.reached = report.world.generation;
        let is_shown = trip.purpose != Purpose::Seek || report.outcome != Outcome::Underway;
        if report.outcome != Outcome::Underway {
            self.clock.trip = None;
        }
        if is_shown {
            self.arrive(report.world.clone());
        }
        self.history.record(&report.world, report.bytes);
        match report.outcome {
            Outcome::Died => self.end_with(Notice::AllDied),
            Outcome::Still => self.end_with(Notice::NothingChanges),
            Outcome::Halted(halt) => self.end_with(Notice::Halted(halt)),
            Outcome::Arrived if self.clock.run.as_ref().is_some_and(|run| run.is_late) => {
                self.tick()
            }
            Outcome::Arrived | Outcome::Underway => {}
        }
    }

    fn arrive(&mut self, world: World) {
        let before = self.world().clone();
        if world.generation == before.generation {
            return;
        }
        self.clock.run.take_if(|run| run.until.is_some_and(|until| world.generation >= until));
        // A stroke drawn during a run is one undo step, with the generations that pass meanwhile.
        if matches!(self.drag, Some(Drag::Stroke { has_undo_step: true, .. })) {
            self.history.drift(world);
        } else {
            self.history.travel(world);
        }
        self.board_moved_on(&before);
    }

    fn end_with(&mut self, notice: Notice) {
        self.stop();
        self.notice = Some(notice);
    }
}
