//! The patterns at hand: favourites, recent boards, and the user's own folders.

mod animation;
mod folder;
mod recent;
mod shelf;

pub use folder::{Branch, folder_tree};
pub use recent::Recent;
pub use shelf::{Listed, Shelf};

use crate::Saves;
use crate::prelude::*;
use crate::store::{Entry, Favourites, FolderKind, RecentBoards, read_options};
use crate::wording::name_in_notice;
use animation::Animation;
use folder::{Folder, Listing};
use lifeforms_format::ReadOptions;
use lifeforms_render::Framing;

pub struct Library {
    context: Context,
    options: ReadOptions,
    store: Favourites,
    pub(crate) favourites: Folder,
    pub(crate) recent_boards: Folder,
    recent_files: recent::RecentFiles,
    /// The user's own. They are not read until the user looks at the Library.
    folders: Vec<Folder>,
    /// The one that the user is looking at.
    pub shelf: Shelf,
    /// These play the pattern that is pointed at, and the one that is being read about.
    pub on_card: Animation,
    pub close_up: Animation,
}

impl Library {
    pub(super) fn open(memory_mb: usize, context: &Context) -> Self {
        let Context { config, jobs, .. } = context;
        let store = Favourites::in_config(config);
        // It is there for the user to put files in. They are told of a failure when they save.
        _ = std::fs::create_dir_all(&store.folder);
        let recent = RecentBoards::in_config(config).folder;
        let options = read_options(config);
        Self {
            context: context.clone(),
            favourites: Folder::new(store.folder.clone(), FolderKind::Favourites, &options, jobs),
            recent_boards: Folder::new(recent, FolderKind::RecentBoards, &options, jobs),
            recent_files: Default::default(),
            store,
            folders: Vec::new(),
            shelf: Shelf::default(),
            on_card: Animation::new(&options, memory_mb, jobs),
            close_up: Animation::new(&options, memory_mb, jobs),
            options,
        }
    }

    pub(super) fn poll(&mut self) {
        self.favourites.poll();
        self.recent_boards.poll();
        self.recent_files.poll();
        for folder in &mut self.folders {
            folder.poll();
        }
    }

    pub fn favourites(&self) -> &Listing {
        &self.favourites.listing
    }

    /// Latest first.
    pub fn recent_boards(&self) -> &Listing {
        &self.recent_boards.listing
    }

    pub fn folders(&self) -> &[Folder] {
        &self.folders
    }

    /// The innermost of the user's folders that a path lies in.
    pub fn folder_holding(&self, path: &Path) -> Option<&Folder> {
        let holding = self.folders.iter().filter(|folder| path.starts_with(&folder.path));
        holding.max_by_key(|folder| folder.path.components().count())
    }

    /// Begins to read and to watch those of the user's folders that are new.
    pub(crate) fn read_folders(&mut self, settings: &Settings) {
        for path in &settings.folders {
            if self.folders.iter().all(|folder| folder.path != *path) {
                let (options, jobs) = (&self.options, &self.context.jobs);
                let mut folder = Folder::new(path.clone(), FolderKind::Collection, options, jobs);
                folder.poll();
                self.folders.push(folder);
            }
        }
    }

    /// Turns to a folder, and adds it to the user's own if it is new.
    pub(crate) fn browse(&mut self, folder: PathBuf, settings: &mut Settings) {
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        if !settings.folders.contains(&folder) {
            if let Err(error) = folder.read_dir() {
                let error = FileError::new(&folder, error);
                return self.context.notices.post(Notice::could_not_open(error));
            }
            settings.folders.push(folder.clone());
        }
        self.read_folders(settings);
        self.shelf = Shelf::Folder(folder);
    }

    /// Takes the folder that is being looked into off the list. Its files stay where they are.
    pub(crate) fn forget_folder(&mut self, settings: &mut Settings) {
        let Shelf::Folder(shown) = &self.shelf else { return };
        let Some(path) = self.folder_holding(shown).map(|it| it.path.clone()) else { return };
        settings.folders.retain(|other| *other != path);
        self.folders.retain(|other| other.path != path);
        self.shelf = Shelf::default();
    }

    pub(crate) fn add_favourite(
        &self,
        document: Document,
        framing: Option<Framing>,
        saves: &mut Saves,
    ) {
        if document.world.pattern().is_empty() {
            return self.context.notices.post(Notice::nothing_to_save());
        }
        let name = document.name.clone();
        let shown = name_in_notice(&name, &document.comments);
        let saved = if self.favourites().iter().any(|entry| entry.title == name) {
            Notice::brief(message!(
                "Saved “{0}”. Another favourite has that name, and both are kept.",
                shown
            ))
        } else {
            Notice::saved_as(name.clone(), shown)
        };
        let store = self.store.clone();
        saves.change_stored(name, move || store.add(&document, framing).map(|_| Some(saved)));
    }

    pub(crate) fn describe_favourite(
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
        saves.change_stored(name.clone(), move || {
            store.describe(&path, &name, notes.as_deref()).map(|_| None)
        });
    }

    pub(crate) fn delete_favourite(&self, entry: &Entry, saves: &mut Saves) {
        let store = self.store.clone();
        let path = entry.path.clone();
        let (name, shown) = (entry.title.clone(), name_in_notice(&entry.title, &entry.notes));
        saves.change_stored(name.clone(), move || {
            let deleted = Notice::brief(message!("Deleted “{0}”.", shown));
            Ok(Some(deleted.offering(Offer::Restore { name, in_bin: store.delete(&path)? })))
        });
    }

    pub(super) fn restore_favourite(&self, name: String, in_bin: PathBuf, saves: &mut Saves) {
        let store = self.store.clone();
        saves.change_stored(name, move || store.restore(&in_bin).map(|_| None));
    }
}
