//! Keeps `progress.toml` up to date.

use super::REST_WHILE_EDITING;
use super::autosave::Autosave;
use crate::prelude::*;
use crate::store::{Progress, VersionedFile};

pub struct StoredProgress {
    config: PathBuf,
    autosave: Autosave<Progress>,
}

impl StoredProgress {
    /// Reads the file, or gives a notice of why not.
    pub fn open(Context { config, jobs, notices }: &Context) -> Self {
        let stored = VersionedFile::<Progress>::in_config(config).load();
        let stored = stored.map_err(|problem| notices.post(problem.into())).ok().flatten();
        Self { config: config.clone(), autosave: Autosave::new(stored.unwrap_or_default(), jobs) }
    }

    pub fn saved(&self) -> &Progress {
        &self.autosave.saved
    }

    pub fn poll(&mut self, progress: &Progress, quitting: Quitting) {
        self.autosave.poll(REST_WHILE_EDITING, quitting);
        if self.autosave.is_due(progress) {
            let (now, before, config) =
                (progress.clone(), self.saved().clone(), self.config.clone());
            self.autosave.write(progress.clone(), move || now.save_changes(&before, &config));
        }
    }

    pub fn is_settled(&self, progress: &Progress) -> bool {
        self.autosave.is_settled(progress)
    }

    pub fn warning(&self) -> Option<Message> {
        Some(message!("Your progress is not being saved: {0}", self.autosave.failure()?))
    }
}
