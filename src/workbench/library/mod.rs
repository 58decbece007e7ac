//! The patterns at hand: favourites, recent boards, and the user's own folders.

mod shelf;

pub use shelf::Listing;

use super::{Notice, Notices, Saves};
use crate::format::Document;
use crate::job::Jobs;
use crate::message::{FileError, Worded};
use crate::store::{Entry, Favourites, RecentBoards, Selection, Settings};
use shelf::Shelf;
use std::path::{Path, PathBuf};

pub struct Library {
    jobs: Jobs,
    notices: Notices,
    store: Favourites,
    favourites: Shelf,
    recent_boards: Shelf,
    /// The one of the user's folders that is being browsed.
    browsed: Option<Shelf>,
}

impl Library {
    pub(super) fn open(config: &Path, jobs: &Jobs, notices: &Notices) -> Self {
        let store = Favourites::in_config(config);
        // It is there for the user to put files in. They are told of a failure when they save.
        _ = std::fs::create_dir_all(&store.folder);
        let recent = RecentBoards::in_config(config).folder;
        Self {
            jobs: jobs.clone(),
            notices: notices.clone(),
            favourites: Shelf::new(store.folder.clone(), Selection::Favourites, jobs),
            recent_boards: Shelf::new(recent, Selection::RecentBoards, jobs),
            store,
            browsed: None,
        }
    }

    pub(super) fn poll(&mut self) {
        // These two folders need not exist until something is put in them.
        _ = self.favourites.poll();
        _ = self.recent_boards.poll();
        if let Some(Err(error)) = self.browsed.as_mut().map(Shelf::poll) {
            self.notices.post(Notice::CouldNotOpen(error.message()));
        }
    }

    pub(super) fn refresh_favourites(&self) {
        self.favourites.refresh();
    }

    pub(super) fn refresh_recent_boards(&self) {
        self.recent_boards.refresh();
    }

    #[cfg(test)]
    pub(super) fn is_scanning_favourites(&self) -> bool {
        self.favourites.is_scanning()
    }

    pub fn favourites(&self) -> &Listing {
        &self.favourites.listing
    }

    /// Latest first.
    pub fn recent_boards(&self) -> &Listing {
        &self.recent_boards.listing
    }

    /// The folder being browsed and its files, unless the built-in library is.
    pub fn browsed(&self) -> Option<(&Path, &Listing)> {
        self.browsed.as_ref().map(|shelf| (&*shelf.folder, &shelf.listing))
    }

    /// Browses a folder, and adds it to the user's own if it is new.
    pub fn browse(&mut self, folder: PathBuf, settings: &mut Settings) {
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        if !settings.folders.contains(&folder) {
            if let Err(error) = folder.read_dir() {
                let cause = FileError::new(&folder, error).message();
                return self.notices.post(Notice::CouldNotOpen(cause));
            }
            settings.folders.push(folder.clone());
        }
        self.browsed = Some(Shelf::new(folder, Selection::Collection, &self.jobs));
    }

    pub fn browse_built_in(&mut self) {
        self.browsed = None;
    }

    /// Takes the folder being browsed off the list. Its files stay where they are.
    pub fn forget_folder(&mut self, settings: &mut Settings) {
        if let Some(shelf) = self.browsed.take() {
            settings.folders.retain(|folder| *folder != shelf.folder);
        }
    }

    pub fn add_favourite(&self, document: Document, saves: &mut Saves) {
        if document.world.pattern.is_empty() {
            return self.notices.post(Notice::NothingToSave);
        }
        let name = document.name.clone();
        let saved = if self.favourites().iter().any(|entry| entry.title == name) {
            Notice::SavedNamesake(name.clone())
        } else {
            Notice::Saved { name: name.clone(), warnings: Vec::new() }
        };
        let store = self.store.clone();
        saves.change_favourite(name, move || store.add(&document).map(|_| Some(saved)));
    }

    pub fn describe_favourite(
        &self,
        entry: &Entry,
        name: String,
        notes: String,
        saves: &mut Saves,
    ) {
        if name == entry.title && notes == entry.notes {
            return;
        }
        // A vast favourite is listed without being read, so its notes were never shown.
        let notes = (notes != entry.notes).then_some(notes);
        let store = self.store.clone();
        let path = entry.path.clone();
        saves.change_favourite(name.clone(), move || {
            store.describe(&path, &name, notes.as_deref()).map(|_| None)
        });
    }

    pub fn delete_favourite(&self, entry: &Entry, saves: &mut Saves) {
        let store = self.store.clone();
        let path = entry.path.clone();
        let name = entry.title.clone();
        saves.change_favourite(name.clone(), move || {
            store.delete(&path).map(|in_bin| Some(Notice::Deleted { name, in_bin }))
        });
    }

    pub(super) fn restore_favourite(&self, name: String, in_bin: PathBuf, saves: &mut Saves) {
        let store = self.store.clone();
        saves.change_favourite(name, move || store.restore(&in_bin).map(|_| None));
    }
}
