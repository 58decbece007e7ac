//! What the hunt's jobs do.

use super::gallery::{self, Find, roughly};
use crate::Work;
use crate::activity::lock;
use crate::prelude::*;
use crate::store::{FindsFile, Problem};
use lifeforms_analysis::{Findings, SoupSymmetry, Soups};
use std::ops::ControlFlow;
use std::sync::Mutex;

const REPORT_INTERVAL: Duration = Duration::from_millis(250);
const SAVE_INTERVAL: Duration = Duration::from_secs(20);
/// A hunt gives up when so many soups have exploded and none has settled.
const MAX_EXPLOSIONS: u64 = 64;
/// How long a survey spends on each kind of soup.
const SURVEY_TURN: Duration = Duration::from_millis(600);
/// Mirrors make oscillators and ships that plain soups seldom do.
const SURVEYED: [&str; 4] = ["C1", "D2_+1", "D4_+4", "D8_1"];

/// The rule and the symmetry that a hunt is about.
pub struct Subject {
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    pub memory_mb: usize,
    pub file: FindsFile,
    pub unsaved: UnsavedFinds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum JobKind {
    Load,
    Hunt,
    Survey,
    Forget,
    /// Tries again to write finds that could not be written.
    Save,
}

#[derive(Default)]
pub struct Report {
    pub finds: Vec<Find>,
    /// `None` if no soups have been tried.
    pub status: Option<Message>,
    pub problem: Option<Problem>,
}

/// The finds of a subject, and which of them are yet to be saved.
struct Collection<'a> {
    subject: &'a Subject,
    all: Findings,
    unsaved: Findings,
    /// The latest trouble with the file, and whether the user is yet to be told of it.
    problem: Option<Problem>,
    is_problem_new: bool,
}

impl<'a> Collection<'a> {
    fn load(subject: &'a Subject) -> Self {
        let (all, problem) = match subject.file.load() {
            Ok(findings) => (findings, None),
            Err(problem) => (Findings::default(), Some(problem)),
        };
        let unsaved = Findings::default();
        let mut collection = Self { subject, all, unsaved, problem, is_problem_new: true };
        collection.add(subject.unsaved.findings_of(subject));
        collection.save();
        collection
    }

    fn add(&mut self, more: Findings) {
        for findings in [&mut self.all, &mut self.unsaved] {
            findings.absorb(more.clone());
            findings.thin_out();
        }
    }

    fn save(&mut self) {
        if self.unsaved.soups == 0 {
            return;
        }
        let Subject { file, unsaved, .. } = self.subject;
        match file.add(self.unsaved.clone()) {
            Ok(all) => {
                self.all = all;
                self.unsaved = Findings::default();
                unsaved.replace(self.subject, None);
            }
            Err(problem) => {
                let (stem, text) = file.stem_and_text(&self.all);
                let (findings, cause) = (self.unsaved.clone(), problem.message());
                let failed = Unsaved { findings, file: Work::Finds { stem, text }, cause };
                unsaved.replace(self.subject, Some(failed));
                let is_out_of_the_way = matches!(problem, Problem::Damaged { .. });
                // The standing warning tells of a write that failed.
                if !matches!(problem, Problem::Failed(_)) {
                    self.is_problem_new |= self.problem.as_ref() != Some(&problem);
                    self.problem = Some(problem);
                }
                if is_out_of_the_way {
                    self.unsaved = self.all.clone();
                    self.save();
                }
            }
        }
    }

    /// `rate` is the soups a second of a hunt that is under way.
    fn report(&mut self, rate: Option<u64>) -> Report {
        let soups = grouped(self.all.soups);
        let status = match rate {
            Some(rate) => message!("{0} soups · {1} a second", soups, roughly(rate)),
            None if self.all.only_explodes() => {
                message!("Soups explode in this game: none of {0} has settled", soups)
            }
            None => message!("{n} soup tried" | "{n} soups tried" % self.all.soups),
        };
        let is_problem_new = std::mem::take(&mut self.is_problem_new);
        Report {
            finds: gallery::of_hunt(&self.subject.rule, &self.all),
            status: Some(status).filter(|_| self.all.soups > 0),
            problem: self.problem.clone().filter(|_| is_problem_new),
        }
    }
}

pub fn run(kind: JobKind, subject: &Subject, worker: &Worker<Report>) -> Report {
    match kind {
        JobKind::Load | JobKind::Save => Collection::load(subject).report(None),
        JobKind::Hunt => hunt(subject, worker),
        JobKind::Survey => survey(subject, worker),
        JobKind::Forget => {
            subject.unsaved.replace(subject, None);
            Report { problem: subject.file.forget().err(), ..Report::default() }
        }
    }
}

fn hunt(subject: &Subject, worker: &Worker<Report>) -> Report {
    let mut collection = Collection::load(subject);
    let started = Instant::now();
    let mut last_save = started;
    let mut soups = 0;
    search(subject, subject.symmetry, Duration::MAX, worker, |more| {
        soups += more.soups;
        collection.add(more);
        if last_save.elapsed() >= SAVE_INTERVAL {
            collection.save();
            last_save = Instant::now();
        }
        let rate = soups as f64 / started.elapsed().as_secs_f64();
        worker.send_partial(collection.report(Some(rate.ceil() as u64)));
        if soups >= MAX_EXPLOSIONS && collection.all.only_explodes() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    collection.save();
    collection.report(None)
}

fn survey(subject: &Subject, worker: &Worker<Report>) -> Report {
    let mut findings = Findings::default();
    let report = |findings: &Findings, status| Report {
        finds: gallery::of_survey(&subject.rule, findings),
        status: Some(status),
        problem: None,
    };
    for code in SURVEYED.map(Some).into_iter().chain([None]) {
        // Where every large soup explodes, the time is better spent on tiny ones.
        let symmetry =
            code.and_then(|code| code.parse().ok()).filter(|_| !findings.only_explodes());
        let symmetry = symmetry.unwrap_or(SoupSymmetry::TINY);
        search(subject, symmetry, SURVEY_TURN, worker, |more| {
            findings.absorb(more);
            findings.thin_out();
            let status = message!("Looking… {0} soups so far", grouped(findings.soups));
            worker.send_partial(report(&findings, status));
            ControlFlow::Continue(())
        });
    }
    let soups = grouped(findings.soups);
    let status = if !findings.objects.is_empty() {
        message!("The commonest objects in {0} soups", soups)
    } else if findings.only_explodes() {
        message!("Soups explode in this game: none of {0} has settled", soups)
    } else {
        message!("Nothing lasting was found in {0} soups", soups)
    };
    report(&findings, status)
}

/// Runs fresh soups on every core for so long, and hands on their findings a few times a second.
fn search(
    subject: &Subject,
    symmetry: SoupSymmetry,
    time: Duration,
    worker: &Worker<Report>,
    mut on_findings: impl FnMut(Findings) -> ControlFlow<()>,
) {
    if worker.cancel.is_cancelled() {
        return;
    }
    // TOML's numbers are signed.
    let seed = rand::random::<u64>() >> 1;
    let soups = Soups {
        symmetry,
        memory_mb: subject.memory_mb,
        ..Soups::new(&subject.rule, seed, u64::MAX)
    };
    let started = Instant::now();
    let mut last_report = started;
    let mut fresh = Findings::default();
    let outcome = soups.search(0, REPORT_INTERVAL, &worker.cancel, |_, more| {
        fresh.absorb(more);
        if fresh.soups > 0 && last_report.elapsed() >= REPORT_INTERVAL {
            last_report = Instant::now();
            on_findings(std::mem::take(&mut fresh))?;
        }
        if started.elapsed() < time { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if outcome.is_ok() {
        _ = on_findings(fresh);
    }
}

/// Finds that could not be written, as on a full disk. They wait here for the next try.
///
/// It is shared between the hunt and its jobs, which run one at a time.
#[derive(Clone, Default)]
pub struct UnsavedFinds(Arc<Mutex<Vec<(Key, Unsaved)>>>);

type Key = (Rule, SoupSymmetry);

struct Unsaved {
    findings: Findings,
    /// The whole file as it should have been, for Save As.
    file: Work,
    cause: Message,
}

impl UnsavedFinds {
    fn findings_of(&self, subject: &Subject) -> Findings {
        let key = (subject.rule.clone(), subject.symmetry);
        let all = lock(&self.0);
        all.iter().find(|it| it.0 == key).map(|(_, it)| it.findings.clone()).unwrap_or_default()
    }

    fn replace(&self, subject: &Subject, unsaved: Option<Unsaved>) {
        let key = (subject.rule.clone(), subject.symmetry);
        let mut all = lock(&self.0);
        all.retain(|it| it.0 != key);
        all.extend(unsaved.map(|it| (key, it)));
    }

    pub fn rules_and_symmetries(&self) -> Vec<Key> {
        lock(&self.0).iter().map(|(key, _)| key.clone()).collect()
    }

    /// Why finds are not being kept, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        Some(message!("Your finds are not being saved: {0}", &lock(&self.0).first()?.1.cause))
    }

    pub fn at_risk(&self) -> Vec<Work> {
        lock(&self.0).iter().map(|(_, it)| it.file.clone()).collect()
    }
}
