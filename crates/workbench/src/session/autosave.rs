//! Keeps one stored file up to date: it is written at once, and then not again for a moment.

use crate::prelude::*;
use crate::store::Problem;
use lifeforms_core::Update;

/// A large file is written less often, so that writing takes one part in this many of the time.
const TIME_PARTS: u32 = 30;
const MAX_REST: Duration = Duration::from_secs(10);
/// The least time before a write that failed, as on a full disk, is tried again unchanged.
const RETRY_REST: Duration = Duration::from_secs(5);

/// `V` tells one version of the contents from another.
pub struct Autosave<V> {
    jobs: Jobs,
    /// The version that is on disk.
    pub saved: V,
    state: State<V>,
    failure: Option<Failure<V>>,
}

enum State<V> {
    Ready,
    Writing(V, Job<Result<(), Problem>>),
    Resting(Job<()>),
}

struct Failure<V> {
    cause: Message,
    /// The version that failed, and the wait before it is tried again.
    retry: Option<(V, Job<()>)>,
}

impl<V: Clone + PartialEq> Autosave<V> {
    pub fn new(saved: V, jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), saved, state: State::Ready, failure: None }
    }

    /// Why the last write failed, until one succeeds.
    pub fn failure(&self) -> Option<&Message> {
        self.failure.as_ref().map(|failure| &failure.cause)
    }

    /// Whether nothing more will be written for now: this version is on disk, or has just failed.
    pub fn is_settled(&self, version: &V) -> bool {
        let retry = self.failure.as_ref().and_then(|failure| failure.retry.as_ref());
        match (&self.state, retry) {
            (State::Writing(..), _) => false,
            (_, Some((failed, _))) => failed == version,
            (_, None) => self.saved == *version && self.failure.is_none(),
        }
    }

    /// Whether this version should be given to `write` now.
    pub fn is_due(&self, version: &V) -> bool {
        matches!(self.state, State::Ready) && !self.is_settled(version)
    }

    pub fn write(
        &mut self,
        version: V,
        write: impl FnOnce() -> Result<(), Problem> + Send + 'static,
    ) {
        self.state = State::Writing(version, self.jobs.spawn(move |_| Ok(write())));
    }

    /// For how long the write in hand has been going.
    pub fn writing_for(&self) -> Option<Duration> {
        match &self.state {
            State::Writing(_, job) => Some(job.age()),
            State::Ready | State::Resting(_) => None,
        }
    }

    /// Takes in the outcome of a write, and says whether one has ended.
    ///
    /// A user who is leaving waits for no rest, and a version that has failed is tried again.
    pub fn poll(&mut self, min_rest: Duration, quitting: Quitting) -> bool {
        if let Some(failure) = &mut self.failure {
            failure
                .retry
                .take_if(|(_, wait)| quitting == Quitting::JustAsked || wait.poll().is_some());
        }
        let mut has_ended = false;
        if let State::Writing(version, job) = &mut self.state
            && let Some(update) = job.poll()
        {
            let outcome = match update {
                Update::Finished(outcome) => outcome.map_err(|problem| problem.message()),
                _ => Err(message!("something went wrong inside Lifeforms")),
            };
            let (version, rest) = (version.clone(), job.age() * TIME_PARTS);
            self.finish(version, outcome, rest);
            self.state = State::Resting(self.jobs.timer(rest.clamp(min_rest, MAX_REST)));
            has_ended = true;
        }
        if let State::Resting(rest) = &mut self.state
            && (quitting.is_underway() || rest.poll().is_some())
        {
            self.state = State::Ready;
        }
        has_ended
    }

    /// Lets the next version be written at once.
    pub fn end_rest(&mut self) {
        if matches!(self.state, State::Resting(_)) {
            self.state = State::Ready;
        }
    }

    fn finish(&mut self, version: V, outcome: Result<(), Message>, rest: Duration) {
        match outcome {
            Ok(()) => {
                self.saved = version;
                self.failure = None;
            }
            Err(cause) => {
                if self.failure() != Some(&cause) {
                    log::warn!("could not save {cause}");
                }
                let wait = self.jobs.timer(rest.max(RETRY_REST));
                self.failure = Some(Failure { cause, retry: Some((version, wait)) });
            }
        }
    }
}
