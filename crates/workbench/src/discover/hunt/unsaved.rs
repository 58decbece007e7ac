//! Finds that could not be written, as on a full disk. They wait here for the next try.

use crate::Work;
use crate::session::lock;
use lifeforms_analysis::{Findings, SoupSymmetry};
use lifeforms_core::{Message, Rule, message};
use std::sync::{Arc, Mutex};

/// Shared between the hunt and its jobs, which run one at a time.
#[derive(Clone, Default)]
pub struct UnsavedFinds(Arc<Mutex<Vec<Unsaved>>>);

#[derive(Clone)]
pub struct Unsaved {
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    pub findings: Findings,
    /// The whole file as it should have been, for Save As.
    pub file: Work,
    pub cause: Message,
}

impl UnsavedFinds {
    pub fn findings_of(&self, rule: &Rule, symmetry: SoupSymmetry) -> Findings {
        let all = lock(&self.0);
        let unsaved = all.iter().find(|it| it.rule == *rule && it.symmetry == symmetry);
        unsaved.map(|it| it.findings.clone()).unwrap_or_default()
    }

    pub fn replace(&self, rule: &Rule, symmetry: SoupSymmetry, unsaved: Option<Unsaved>) {
        let mut all = lock(&self.0);
        all.retain(|it| it.rule != *rule || it.symmetry != symmetry);
        all.extend(unsaved);
    }

    pub fn rules_and_symmetries(&self) -> Vec<(Rule, SoupSymmetry)> {
        lock(&self.0).iter().map(|it| (it.rule.clone(), it.symmetry)).collect()
    }

    /// Why finds are not being kept, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        Some(message!("Your finds are not being saved: {0}", &lock(&self.0).first()?.cause))
    }

    pub fn at_risk(&self) -> Vec<Work> {
        lock(&self.0).iter().map(|it| it.file.clone()).collect()
    }
}
