//! Runs a board's engine in jobs, and keeps what it has learned from one to the next.

use super::ladder;
use crate::activity::lock;
use crate::prelude::*;
use lifeforms_core::{Cancel, Halt, Options, Queue, Simulation, Stop};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// How often a long request shows how far it has got.
const REPORT_EVERY: Duration = Duration::from_millis(150);
/// Snapshots and measuring for history may each take one part in this many of the time.
const OVERHEAD_PARTS: u32 = 25;
/// After so long with no request, the engine's memory is given back.
const IDLE: Duration = Duration::from_secs(30);

pub struct Request {
    pub from: World,
    pub target: u64,
    /// The length of a step, if checkpoints are to be left for stepping back from the target.
    pub step_back: Option<u64>,
    pub ends_at_death: bool,
    pub ends_when_still: bool,
}

/// Why a run can go no further.
#[derive(Clone, Copy, PartialEq)]
pub enum RunEnd {
    Died,
    Still,
    Halted(Halt),
}

pub struct Report {
    pub world: World,
    /// The world's size, if it was cheap enough to measure for a checkpoint.
    pub bytes: Option<usize>,
    pub ending: Option<RunEnd>,
}

pub struct Runner {
    jobs: Jobs,
    options: Options,
    /// Where the engine waits between jobs. A job that panics never puts it back.
    engine: Arc<Mutex<Option<Engine>>>,
    /// One request at a time, so that the memory budget is never spent twice.
    queue: Queue,
    /// Whether the engine may hold memory.
    has_worked: bool,
    /// Ends when the engine has been idle for long enough to be released.
    idle_timer: Option<Job<()>>,
    releasing: Option<Job<()>>,
}

impl Runner {
    pub fn new(memory_mb: usize, jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            options: Options { memory_mb, ..Options::default() },
            engine: Arc::default(),
            queue: Queue::default(),
            has_worked: false,
            idle_timer: None,
            releasing: None,
        }
    }

    /// Starts a request. Any earlier one should have been dropped, since this waits for it.
    pub fn run(&mut self, request: Request) -> Job<Report> {
        self.has_worked = true;
        self.idle_timer = None;
        self.releasing = None;
        let slot = self.engine.clone();
        let options = self.options;
        self.jobs.spawn_in(&mut self.queue, move |worker| {
            let kept = lock(&slot).take();
            let mut engine = kept.unwrap_or_else(|| Engine::new(&request.from, options));
            let outcome = engine.run(&request, worker);
            *lock(&slot) = Some(engine);
            outcome
        })
    }

    /// To be called at each poll while nothing is wanted. In time it releases the engine.
    pub fn rest(&mut self) {
        if self.has_worked
            && self.idle_timer.get_or_insert_with(|| self.jobs.timer(IDLE)).poll().is_some()
        {
            self.release();
        }
    }

    /// Gives back the engine's memory.
    pub fn release(&mut self) {
        self.has_worked = false;
        self.idle_timer = None;
        let slot = self.engine.clone();
        self.releasing = Some(self.jobs.spawn_in(&mut self.queue, move |_| {
            *lock(&slot) = None;
            Ok(())
        }));
    }
}

/// Keeps an overhead to its share of the time.
struct Throttle {
    due: Instant,
}

impl Throttle {
    fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    fn run<T>(&mut self, min_rest: Duration, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.due = Instant::now() + min_rest.max(started.elapsed() * OVERHEAD_PARTS);
        result
    }
}

struct Engine {
    simulation: Simulation,
    reporter: Reporter,
}

impl Engine {
    fn new(world: &World, options: Options) -> Self {
        let measuring = Throttle { due: Instant::now() };
        Self {
            simulation: Simulation::with_options(world.clone(), options),
            reporter: Reporter { latest: world.clone(), oscillates: false, measuring, options },
        }
    }

    fn run(&mut self, request: &Request, worker: &Worker<Report>) -> Result<Report, Cancelled> {
        let Self { simulation, reporter } = self;
        let cancel = &worker.cancel;
        let from = &request.from;
        if !from.is_copy_of(&reporter.latest) || simulation.generation() != from.generation() {
            simulation.set_world(from.clone());
            reporter.latest = from.clone();
            reporter.oscillates = false;
        }
        let mut snapshots = Throttle { due: Instant::now() + REPORT_EVERY };
        let mut early_end = None;
        if let Some(step) = request.step_back {
            // The run below meets whatever stops this one, and deals with it.
            reporter.leave_checkpoints(simulation, request, step, worker).ok();
        }
        let outcome = simulation.run_until(request.target, cancel, |simulation| {
            show_progress(simulation, request, worker);
            if snapshots.is_due() && simulation.generation() > reporter.latest.generation() {
                let Ok(world) = snapshots.run(REPORT_EVERY, || simulation.snapshot(cancel)) else {
                    return ControlFlow::Break(());
                };
                let report = reporter.report(world, request, cancel);
                if report.ending.is_some() {
                    early_end = Some(report);
                    return ControlFlow::Break(());
                }
                worker.send_partial(report);
            }
            ControlFlow::Continue(())
        });
        if let Some(report) = early_end {
            return Ok(report);
        }
        match outcome.and_then(|()| simulation.run_to(request.target, cancel)) {
            Ok(world) => Ok(reporter.report(world, request, cancel)),
            Err(Stop::Cancelled) => Err(Cancelled),
            Err(Stop::Halted(halt)) => {
                let report = reporter.report(simulation.snapshot(cancel)?, request, cancel);
                Ok(Report { ending: Some(RunEnd::Halted(halt)), ..report })
            }
        }
    }
}

fn show_progress(simulation: &Simulation, request: &Request, worker: &Worker<Report>) {
    let from = request.from.generation();
    worker.set_progress((simulation.generation() - from) as f32 / (request.target - from) as f32);
}

/// Looks at each world that leaves the engine.
struct Reporter {
    /// The last world reported, from which the simulation has carried on.
    latest: World,
    /// Whether the world is known to repeat without being still.
    oscillates: bool,
    measuring: Throttle,
    options: Options,
}

impl Reporter {
    /// Runs toward the target, and reports the worlds from which steps back will be replayed.
    fn leave_checkpoints(
        &mut self,
        simulation: &mut Simulation,
        request: &Request,
        step: u64,
        worker: &Worker<Report>,
    ) -> Result<(), Stop> {
        let cancel = &worker.cancel;
        let target = request.target;
        let keep = |world, bytes| {
            worker.send_partial(Report { world, bytes: Some(bytes), ending: None });
        };
        let mut has_tried_ladder = false;
        for rung in ladder::rungs_below(target, step, request.from.generation()) {
            if self.latest.generation() >= ladder::foot(target, step) && !has_tried_ladder {
                has_tried_ladder = true;
                if ladder::suits(&self.latest, step) {
                    self.latest =
                        ladder::climb(&self.latest, target, step, self.options, cancel, keep)?;
                    simulation.set_world(self.latest.clone());
                    break;
                }
            }
            simulation.run_until(rung, cancel, |simulation| {
                show_progress(simulation, request, worker);
                ControlFlow::Continue(())
            })?;
            self.latest = simulation.snapshot(cancel)?;
            keep(self.latest.clone(), self.latest.pattern().bytes());
        }
        Ok(())
    }

    fn report(&mut self, mut world: World, request: &Request, cancel: &Cancel) -> Report {
        let mut ending = None;
        let may_be_still = request.ends_when_still && !self.oscillates;
        if request.ends_at_death && world.has_died_out() {
            world = self.first_empty(&world, cancel).unwrap_or(world);
            ending = Some(RunEnd::Died);
        } else if may_be_still && world.pattern() == self.latest.pattern() {
            match self.is_still(&world, cancel) {
                Ok(true) => ending = Some(RunEnd::Still),
                Ok(false) => self.oscillates = true,
                Err(_) => {}
            }
        }
        let is_due = self.measuring.is_due();
        let bytes = is_due.then(|| self.measuring.run(Duration::ZERO, || world.pattern().bytes()));
        self.latest = world.clone();
        Report { world, bytes, ending }
    }

    /// The moment of death, between the latest report and a world that is empty.
    fn first_empty(&self, empty: &World, cancel: &Cancel) -> Result<World, Stop> {
        let mut simulation = Simulation::with_options(self.latest.clone(), self.options);
        let is_empty = |[world]: &[World; 1]| world.has_died_out();
        let start = [self.latest.clone()];
        let [first] = simulation.first_passing(start, empty.generation(), cancel, is_empty)?;
        Ok(first)
    }

    /// The rule's whole period is tried, because under B0 odd and even generations step differently.
    fn is_still(&self, world: &World, cancel: &Cancel) -> Result<bool, Stop> {
        let mut simulation = Simulation::with_options(world.clone(), self.options);
        for later in 1..=world.rule().definition().period() {
            let next = simulation.run_to(world.generation().saturating_add(later), cancel)?;
            if next.pattern() != world.pattern() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
