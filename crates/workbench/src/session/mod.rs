//! Saves the boards, their views, the lesson draft and the settings as they change.

mod autosave;
mod stored_board;
mod stored_draft;
mod stored_progress;

pub use autosave::Autosave;
pub use stored_board::StoredBoard;
pub use stored_draft::StoredDraft;
pub use stored_progress::StoredProgress;

use crate::prelude::*;
use crate::store::{LastTabs, VersionedFile};

/// The least time between writes of a file.
pub const REST: Duration = Duration::from_millis(700);
/// The same while each change is the user's own work.
const REST_WHILE_EDITING: Duration = Duration::from_millis(100);

/// Keeps what belongs to no one board.
pub struct Session {
    config: PathBuf,
    settings: Autosave<Settings>,
    tabs: Autosave<LastTabs>,
}

/// The stored settings, or the defaults and a notice of why not.
pub fn load_settings(config: &Path, notices: &Notices) -> Settings {
    match VersionedFile::<Settings>::in_config(config).load() {
        Ok(settings) => settings.unwrap_or_default().mended(),
        Err(problem) => {
            notices.post(problem.into());
            Settings::default()
        }
    }
}

impl Session {
    /// The settings and the tabs are as they were loaded.
    pub fn new(
        settings: &Settings,
        tabs: LastTabs,
        Context { config, jobs, .. }: &Context,
    ) -> Self {
        Self {
            config: config.to_owned(),
            settings: Autosave::new(settings.clone(), jobs),
            tabs: Autosave::new(tabs, jobs),
        }
    }

    /// Writes whatever has changed, without the usual rests if the user is leaving.
    pub fn poll(&mut self, settings: &Settings, tabs: LastTabs, quitting: Quitting) {
        self.settings.poll(REST, quitting);
        self.tabs.poll(REST, quitting);
        if self.settings.is_due(settings) {
            let before = self.settings.saved.clone();
            let now = settings.clone();
            let config = self.config.clone();
            self.settings.write(now.clone(), move || now.save_changes(&before, &config));
        }
        if self.tabs.is_due(&tabs) {
            let config = self.config.clone();
            self.tabs.write(tabs.clone(), move || tabs.save(&config));
        }
    }

    /// Whether everything has been written, or has been tried and has failed.
    pub fn is_settled(&self, settings: &Settings, tabs: &LastTabs) -> bool {
        self.settings.is_settled(settings) && self.tabs.is_settled(tabs)
    }

    pub fn warning(&self) -> Option<Message> {
        Some(message!("Your settings are not being saved: {0}", self.settings.failure()?))
    }
}
