//! A job that is replaced whenever its request changes.

use super::{Cancel, Job, Jobs};

/// Works out the answer to a request that keeps changing, such as the fields of a dialog.
pub struct LatestRequest<R, T> {
    jobs: Jobs,
    current: Option<(R, Job<T>)>,
    answer: Option<T>,
}

impl<R: Clone + PartialEq + Send + 'static, T: Send + 'static> LatestRequest<R, T> {
    /// One that has been asked nothing.
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), current: None, answer: None }
    }

    /// The answer, once it is known. A new request cancels the last one, and starts `work` as a job.
    pub fn ask(
        &mut self,
        request: &R,
        work: impl FnOnce(&R, &Cancel) -> T + Send + 'static,
    ) -> Option<&T> {
        if !self.is_about(request) {
            let copy = request.clone();
            let job = self.jobs.spawn(move |worker| Ok(work(&copy, &worker.cancel)));
            self.current = Some((request.clone(), job));
            self.answer = None;
        }
        self.poll();
        self.answer.as_ref()
    }

    /// Whether this is the request that was last asked.
    pub fn is_about(&self, request: &R) -> bool {
        self.current.as_ref().is_some_and(|(current, _)| current == request)
    }

    /// Takes in the answer, if it has come.
    pub fn poll(&mut self) {
        if let Some(answer) = self.current.as_mut().and_then(|(_, job)| job.latest()) {
            self.answer = Some(answer);
        }
    }

    /// Whether the answer was still being worked out at the last `ask` or `poll`.
    pub fn is_working(&self) -> bool {
        self.current.as_ref().is_some_and(|(_, job)| !job.is_over())
    }

    /// Stops any work, and forgets the request and its answer.
    pub fn cancel(&mut self) {
        self.current = None;
        self.answer = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{sync::mpsc, time::Duration};

    #[test]
    fn a_new_request_cancels_the_last_and_the_same_one_is_not_worked_out_again() {
        let jobs = Jobs::new(|| {});
        let mut doubler = LatestRequest::new(&jobs);
        let (sender, started) = mpsc::channel();
        let (_keep_open, never) = mpsc::channel::<()>();
        doubler.ask(&1, move |_, cancel| {
            _ = sender.send(cancel.clone());
            _ = never.recv();
            2
        });
        let first = started.recv().unwrap();
        doubler.ask(&2, |number, _| 2 * number);
        assert!(first.is_cancelled());
        while doubler.is_working() {
            jobs.wait(Duration::MAX);
            doubler.poll();
        }
        assert_eq!(doubler.ask(&2, |_, _| 0), Some(&4));
    }
}
