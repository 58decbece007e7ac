//! All that was lately on a board, in one list: drawings that were replaced, and files.

use super::Library;
use crate::activity::finished;
use crate::prelude::*;
use crate::store::Entry;
use std::time::SystemTime;

#[derive(Clone, Debug)]
pub enum Recent {
    /// What the user drew, pasted or found, and Lifeforms has kept.
    Drawing(Arc<Entry>),
    /// What they opened or saved.
    File(Arc<Entry>),
}

/// The previews of the recent files.
#[derive(Default)]
pub(super) struct RecentFiles {
    pub read: Arc<Vec<Arc<Entry>>>,
    reading: Option<Job<Vec<Arc<Entry>>>>,
}

impl RecentFiles {
    pub fn poll(&mut self) {
        if let Some(entries) = finished(&mut self.reading) {
            self.read = Arc::new(entries);
        }
    }
}

impl Library {
    /// Begins to read the recent files, which is not done until somebody looks at the list.
    pub fn preview_recent_files(&mut self, settings: &Settings) {
        let (paths, options) = (settings.recent_files.clone(), self.options.clone());
        self.recent_files.reading = Some(self.context.jobs.spawn(move |worker| {
            let read = |path: &PathBuf| {
                worker.cancel.check()?;
                let mut entry = Entry::of_file(path);
                entry.add_preview(&options);
                Ok(Arc::new(entry))
            };
            paths.iter().map(read).collect()
        }));
    }

    /// It is another list whenever `recent` has new previews to give.
    pub fn recent_previews(&self) -> &Arc<Vec<Arc<Entry>>> {
        &self.recent_files.read
    }

    /// Latest first.
    pub fn recent(&self, settings: &Settings) -> Vec<Recent> {
        let mut drawings = self.recent_boards().iter().cloned().peekable();
        let mut all = Vec::new();
        for path in &settings.recent_files {
            // One with no time stays beside the file before it, where it can be found.
            let used_at = settings.used_at.get(path).copied().unwrap_or(u64::MAX);
            let is_later = |drawing: &Arc<Entry>| {
                let age = drawing.modified().map(|it| it.duration_since(SystemTime::UNIX_EPOCH));
                age.is_some_and(|age| age.is_ok_and(|age| age.as_secs() >= used_at))
            };
            all.extend(std::iter::from_fn(|| drawings.next_if(is_later)).map(Recent::Drawing));
            let read = self.recent_files.read.iter().find(|entry| entry.path == *path).cloned();
            all.push(Recent::File(read.unwrap_or_else(|| Arc::new(Entry::of_file(path)))));
        }
        all.extend(drawings.map(Recent::Drawing));
        all
    }
}
