//! Keeps every core busy with steps back, and asks the SAT solver if the first step will not come.
//!
//! Answers are taken in the order in which they were asked for, however long each takes. So a seed
//! gives the same ancestors every time, on the same number of cores.

use super::pool::{Lineage, Pool};
use super::problem::{ParentProblem, Step};
use super::proof::{self, Proof};
use lifeforms_core::{Cancel, Job, Jobs, Point, Update};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// How long a cancelled search may take to notice.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const FAILURES_BEFORE_PROOF: u32 = 2;
/// After so many attempts in a row that find nothing new, there is taken to be nothing more.
const MAX_FAILURES: u32 = 300;

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// It was cancelled.
    Cancelled,
    /// It reached the depth that was asked for.
    DeepEnough,
    /// It ran out of things to try.
    Exhausted,
    /// Proved: nothing can become the target, whatever surrounds it.
    GardenOfEden,
    /// Proved: nothing in this world can become the target.
    NoPast,
}

pub struct Explorer {
    problem: Arc<ParentProblem>,
    pool: Pool,
    rng: Xoshiro256PlusPlus,
    jobs: Jobs,
    /// Each with the child whose parent it looks for, the oldest first.
    attempts: VecDeque<(Arc<Lineage>, Job<Step>)>,
    cores: usize,
    prover: Option<Job<Proof>>,
    depth: usize,
    failures_in_a_row: u32,
}

impl Explorer {
    pub fn new(problem: ParentProblem, seed: u64, cores: usize) -> Self {
        Self {
            pool: Pool::new(&problem.target),
            problem: Arc::new(problem),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            jobs: Jobs::new(|| {}),
            attempts: VecDeque::new(),
            cores,
            prover: None,
            depth: 0,
            failures_in_a_row: 0,
        }
    }

    /// Works until it has the cells of an ancestor that is one generation older than the last.
    pub fn next_ancestor(&mut self, cancel: &Cancel) -> Result<Vec<Point>, StopReason> {
        loop {
            if cancel.is_cancelled() {
                return Err(StopReason::Cancelled);
            }
            if let Some(cause) = self.jobs.take_panic() {
                panic!("{cause}");
            }
            if self.failures_in_a_row >= MAX_FAILURES && self.prover.is_none() {
                return Err(StopReason::Exhausted);
            }
            let deeper = match self.poll_prover()? {
                Some(parent) => Some(parent),
                None => self.poll_attempts(),
            };
            if let Some(cells) = deeper {
                self.depth += 1;
                self.prover = None;
                return Ok(cells);
            }
        }
    }

    fn poll_prover(&mut self) -> Result<Option<Vec<Point>>, StopReason> {
        let Some(proof) = self.prover.as_mut().and_then(Job::latest) else { return Ok(None) };
        self.prover = None;
        match proof {
            Proof::GardenOfEden => Err(StopReason::GardenOfEden),
            Proof::NoPast => Err(StopReason::NoPast),
            Proof::Undecided => Ok(None),
            Proof::Parent(cells) => {
                if !self.problem.is_trivial(&cells) {
                    // The solver gives no thought to naturalness, so any other parent comes first.
                    self.pool.add(&self.pool.target(), cells.clone(), f32::INFINITY);
                    self.failures_in_a_row = 0;
                }
                Ok(Some(cells))
            }
        }
    }

    /// Waits a moment for the oldest attempt, and gives its parent if that is the deepest yet.
    fn poll_attempts(&mut self) -> Option<Vec<Point>> {
        while self.attempts.len() < self.attempts_at_once() {
            self.start_attempt();
        }
        let (_, job) = self.attempts.front_mut()?;
        let Update::Finished(step) = job.wait(POLL_INTERVAL)? else { return None };
        let (child, _) = self.attempts.pop_front()?;
        self.pool.note_outcome(&child, matches!(step, Step::Parent { .. }));
        self.failures_in_a_row += 1;
        match step {
            Step::Parent { cells, cost } if self.pool.add(&child, cells.clone(), cost) => {
                self.failures_in_a_row = 0;
                return (child.depth() == self.depth).then_some(cells);
            }
            Step::Parent { .. } => self.prove_if_stuck(Vec::new()),
            Step::Stuck(places) => self.prove_if_stuck(places),
        }
        None
    }

    fn attempts_at_once(&self) -> usize {
        if self.prover.is_some() {
            return (self.cores - 1).max(1);
        }
        // More than there are cores, so that none is idle while the oldest attempt is awaited.
        self.cores + self.cores / 2
    }

    fn start_attempt(&mut self) {
        let (child, failures) = self.pool.pick();
        let mut rng = Xoshiro256PlusPlus::from_rng(&mut self.rng);
        let problem = self.problem.clone();
        let lineage = child.clone();
        let job = self.jobs.spawn(move |worker| {
            problem.step_back(&lineage.cells, failures, &mut rng, &worker.cancel)
        });
        self.attempts.push_back((child, job));
    }

    fn prove_if_stuck(&mut self, places: Vec<Point>) {
        if self.depth == 0 && self.failures_in_a_row == FAILURES_BEFORE_PROOF {
            let problem = self.problem.clone();
            let job =
                self.jobs.spawn(move |worker| proof::decide(&problem, &places, &worker.cancel));
            self.prover = Some(job);
        }
    }
}
