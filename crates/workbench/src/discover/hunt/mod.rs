//! The soup hunt: a gallery of what random soups have made in a game.
//!
//! All the work is done by jobs, which take turns in one queue. So the finds that a hunt saves as
//! it ends are there for the next job to load.

mod gallery;
mod work;

pub use gallery::{Find, Section};
pub use lifeforms_analysis::SoupSymmetry;

use crate::prelude::*;
use crate::store::FindsFile;
use lifeforms_analysis::check_census_rule;
use lifeforms_core::{Queue, Update, game_name};
use work::{JobKind, Report, Subject, UnsavedFinds};

pub struct Hunt {
    context: Context,
    rule: Rule,
    symmetry: SoupSymmetry,
    memory_mb: usize,
    queue: Queue,
    pub(crate) unsaved_finds: UnsavedFinds,
    /// The jobs that have not ended, the oldest first.
    pub(crate) pending: Vec<HuntJob>,
    is_survey: bool,
    finds: Vec<Find>,
    revision: u64,
    status: Option<Message>,
}

pub(crate) struct HuntJob {
    job: Job<Report>,
    kind: JobKind,
    /// Whether it is searching, and has not been told to stop.
    is_searching: bool,
    /// Whether its reports are about what the gallery now shows.
    is_shown: bool,
}

impl Hunt {
    /// It starts with Life. Nothing is read until `choose` is called.
    pub(super) fn new(settings: &Settings, context: &Context) -> Self {
        Self {
            context: context.clone(),
            rule: Rule::life(),
            symmetry: settings.hunt_symmetry,
            memory_mb: settings.engine_memory_mb,
            queue: Queue::default(),
            unsaved_finds: UnsavedFinds::default(),
            pending: Vec::new(),
            is_survey: false,
            finds: Vec::new(),
            revision: 0,
            status: None,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule.clone()
    }

    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// Shows the stored finds of a game and a symmetry. Choosing the same again changes nothing.
    pub fn choose(&mut self, rule: &Rule, symmetry: SoupSymmetry) {
        let is_first = self.revision == 0;
        if is_first || rule != &self.rule || symmetry != self.symmetry {
            self.rule = rule.clone();
            self.symmetry = symmetry;
            self.show_stored();
        }
    }

    /// Whether objects can be told apart in the game. If not, `status` says so.
    pub fn can_hunt(&self) -> bool {
        check_census_rule(&self.rule).is_ok()
    }

    /// Adds to the stored finds until it is stopped, or until it is clear that every soup explodes.
    pub fn start(&mut self) {
        if self.is_survey || self.revision == 0 {
            self.show_stored();
        }
        if self.can_hunt() && !self.is_hunting() {
            self.status = Some(message!("Hunting…"));
            self.send(JobKind::Hunt);
        }
    }

    /// "What lives in this rule?" Its finds take the gallery's place, and are not stored.
    pub fn survey(&mut self) {
        self.clear_gallery();
        if self.can_hunt() {
            self.is_survey = true;
            self.status = Some(message!("Looking…"));
            self.send(JobKind::Survey);
        }
    }

    /// The same, in another game.
    pub(super) fn survey_in(&mut self, rule: &Rule) {
        self.rule = rule.clone();
        self.survey();
    }

    /// Whether the gallery shows a survey, and not the stored finds.
    pub fn is_survey(&self) -> bool {
        self.is_survey
    }

    /// Whether a hunt or a survey is under way.
    pub fn is_hunting(&self) -> bool {
        self.pending.iter().any(|pending_job| pending_job.is_searching)
    }

    /// The last finds arrive, and are saved, a moment later.
    pub fn stop(&mut self) {
        for pending_job in self.pending.iter_mut().filter(|pending_job| pending_job.is_searching) {
            pending_job.is_searching = false;
            pending_job.job.cancel();
        }
    }

    /// Removes the stored finds of this game and symmetry.
    pub fn forget(&mut self) {
        self.clear_gallery();
        self.send(JobKind::Forget);
    }

    pub fn poll(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        for pending_job in &mut pending {
            while let Some(update) = pending_job.job.poll() {
                if let Update::Partial(report) | Update::Finished(report) = update {
                    self.take_in(report, pending_job.is_shown);
                } else if pending_job.is_shown {
                    self.status = Some(message!("Stopped"));
                }
            }
            // The updates of later jobs wait, so that an old report never replaces a newer one.
            if !pending_job.job.is_over() {
                break;
            }
        }
        pending.retain(|pending_job| !pending_job.job.is_over());
        self.pending = pending;
    }

    /// The writing that quitting must wait for, after `stop`.
    pub fn unsaved(&self) -> Option<Activity> {
        let writes = |pending_job: &&HuntJob| {
            matches!(pending_job.kind, JobKind::Hunt | JobKind::Forget | JobKind::Save)
        };
        Some(Activity::of(Task::SavingFinds, &self.pending.iter().find(writes)?.job))
    }

    /// In the order of their sections.
    pub fn finds(&self) -> &[Find] {
        &self.finds
    }

    /// Changes whenever `finds` does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn status(&self) -> Message {
        if !self.can_hunt() {
            let game = game_name(&self.rule);
            return message!("{0} cannot be hunted: its objects cannot be told apart", game);
        }
        self.status.clone().unwrap_or_else(|| message!("No soups have been tried yet"))
    }

    fn take_in(&mut self, report: Report, is_shown: bool) {
        if let Some(problem) = report.problem {
            self.context.notices.post(problem.into());
        }
        if !is_shown {
            return;
        }
        self.status = report.status;
        if report.finds != self.finds {
            self.finds = report.finds;
            self.revision += 1;
        }
    }

    /// Takes the place of a survey, too.
    pub(crate) fn show_stored(&mut self) {
        self.clear_gallery();
        if self.can_hunt() {
            self.send(JobKind::Load);
        }
    }

    fn clear_gallery(&mut self) {
        self.stop();
        for pending_job in &mut self.pending {
            pending_job.is_shown = false;
        }
        self.is_survey = false;
        self.finds.clear();
        self.revision += 1;
        self.status = None;
    }

    /// Tries again to write the finds that could not be written.
    pub(crate) fn retry_saving(&mut self) {
        for (rule, symmetry) in self.unsaved_finds.rules_and_symmetries() {
            self.send_for(rule, symmetry, JobKind::Save);
        }
    }

    fn send(&mut self, kind: JobKind) {
        self.send_for(self.rule.clone(), self.symmetry, kind);
    }

    fn send_for(&mut self, rule: Rule, symmetry: SoupSymmetry, kind: JobKind) {
        let Context { config, jobs, .. } = &self.context;
        let (file, unsaved) = (FindsFile::new(config, &rule, symmetry), self.unsaved_finds.clone());
        let subject = Subject { rule, symmetry, memory_mb: self.memory_mb, file, unsaved };
        let job = jobs.spawn_in(&mut self.queue, move |it| Ok(work::run(kind, &subject, it)));
        let is_searching = matches!(kind, JobKind::Hunt | JobKind::Survey);
        self.pending.push(HuntJob { job, kind, is_searching, is_shown: kind != JobKind::Save });
    }
}
