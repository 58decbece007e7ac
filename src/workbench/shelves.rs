//! The patterns at hand: favourites, the library, and the user's own folders.

use super::mail::Mailbox;
use super::{Chore, Notice, Workbench};
use crate::format::{Document, Reading};
use crate::message::{FileError, Worded, messages};
use crate::store::{Entry, Favourite, Favourites, Scanner};
use notify::{EventKind, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How long a folder gets to finish changing before it is read again.
const SETTLING_TIME: Duration = Duration::from_millis(100);

pub type Listing = Arc<Vec<Arc<Entry>>>;

/// Where a listed pattern comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    BuiltIn(Box<Document>),
}

pub struct Shelves {
    store: Favourites,
    favourites: Shelf,
    /// The one of the user's folders that is being browsed.
    browsed: Option<Shelf>,
}

/// A folder's listing, which a thread keeps up to date.
struct Shelf {
    folder: PathBuf,
    listing: Listing,
    /// True asks for another scan, and false ends the thread.
    signals: mpsc::Sender<bool>,
}

impl Shelf {
    fn watch(folder: PathBuf, is_favourites: bool, mailbox: Mailbox) -> Self {
        let (signals, received) = mpsc::channel();
        let shelf =
            Self { folder: folder.clone(), listing: Listing::default(), signals: signals.clone() };
        std::thread::spawn(move || {
            if is_favourites {
                // The user is told when a save fails, which is when it matters.
                let _ = std::fs::create_dir_all(&folder);
            }
            let on_event = move |event: notify::Result<notify::Event>| {
                // Scanning reads files, so heeding reads would never end.
                if event.is_ok_and(|event| !matches!(event.kind, EventKind::Access(_))) {
                    let _ = signals.send(true);
                }
            };
            let mut watcher = notify::recommended_watcher(on_event);
            let mut scanner = Scanner::new(folder.clone(), is_favourites);
            let (mut is_open, mut is_due) = (true, true);
            while is_open && is_due {
                // Watching afresh each time copes with a folder that was deleted and made again.
                let _ = watcher
                    .as_mut()
                    .map(|watcher| watcher.watch(&folder, RecursiveMode::NonRecursive));
                is_due = false;
                let mut heed = |signal: bool| (is_open, is_due) = (is_open && signal, true);
                let mut deliver = |entries| {
                    let folder = folder.clone();
                    mailbox.post(move |workbench| workbench.shelves.fill(&folder, entries));
                    received.try_iter().inspect(|&signal| heed(signal)).all(|signal| signal)
                };
                if let Err(error) = scanner.scan(&mut deliver) {
                    deliver(Vec::new());
                    if !is_favourites {
                        mailbox.post(move |workbench| {
                            workbench.notice = Some(Notice::CouldNotOpen(error.message()))
                        });
                    }
                }
                is_due = is_due || received.recv() == Ok(true);
                std::thread::sleep(SETTLING_TIME);
                is_open &= received.try_iter().all(|signal| signal);
            }
        });
        shelf
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        let _ = self.signals.send(false);
    }
}

impl Shelves {
    pub fn open(config: &Path, mailbox: &Mailbox) -> Self {
        let store = Favourites::in_config(config);
        Self {
            favourites: Shelf::watch(store.folder.clone(), true, mailbox.clone()),
            store,
            browsed: None,
        }
    }

    fn fill(&mut self, folder: &Path, entries: Vec<Arc<Entry>>) {
        let listing = Arc::new(entries);
        for shelf in self
            .browsed
            .iter_mut()
            .chain([&mut self.favourites])
            .filter(|shelf| shelf.folder == folder)
        {
            shelf.listing = listing.clone();
        }
    }
}

impl Workbench {
    pub fn favourites(&self) -> &Listing {
        &self.shelves.favourites.listing
    }

    /// The folder being browsed and its files, unless the built-in library is.
    pub fn browsed(&self) -> Option<(&Path, &Listing)> {
        self.shelves.browsed.as_ref().map(|shelf| (&*shelf.folder, &shelf.listing))
    }

    /// Browses a folder, adding it to the user's own if it is new, or else the built-in library.
    pub fn browse(&mut self, folder: Option<PathBuf>) {
        let folder = folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        if let Some(folder) =
            folder.as_ref().filter(|folder| !self.settings.folders.contains(folder))
        {
            if let Err(error) = folder.read_dir() {
                self.notice = Some(Notice::CouldNotOpen(FileError::new(folder, error).message()));
                return;
            }
            self.settings.folders.push(folder.clone());
        }
        self.shelves.browsed =
            folder.map(|folder| Shelf::watch(folder, false, self.mailbox.clone()));
    }

    /// Takes the folder being browsed off the list. Its files stay where they are.
    pub fn forget_folder(&mut self) {
        if let Some(shelf) = self.shelves.browsed.take() {
            self.settings.folders.retain(|folder| *folder != shelf.folder);
        }
    }

    /// Fetches a pattern, and says whether its position and world are meant exactly.
    fn fetch(
        &mut self,
        source: Source,
        finish: impl FnOnce(&mut Self, Reading, bool) + Send + 'static,
    ) {
        let read = move |_: &_| match source {
            Source::File(path) => {
                Favourite::open(&path).map(|file| (file.reading, file.version.is_some()))
            }
            Source::BuiltIn(document) => Ok((Reading::of(*document), true)),
        };
        self.in_background(Chore::Opening, read, |workbench, fetched| match fetched {
            Ok((reading, is_exact)) => finish(workbench, reading, is_exact),
            Err(error) => workbench.notice = Some(Notice::CouldNotOpen(error.message())),
        });
    }

    pub fn open_listed(&mut self, source: Source) {
        self.fetch(source, |workbench, reading, is_exact| {
            if is_exact {
                workbench.show(reading.document, false, messages(&reading.warnings));
            } else {
                workbench.take_in(reading);
            }
        });
    }

    pub fn stamp_listed(&mut self, source: Source) {
        self.fetch(source, |workbench, reading, _| workbench.stamp(reading));
    }

    fn change_favourites(
        &mut self,
        change: impl FnOnce(&Favourites) -> Result<Option<Notice>, FileError> + Send + 'static,
    ) {
        let store = self.shelves.store.clone();
        self.in_background(
            Chore::Saving,
            move |_| change(&store),
            |workbench, outcome| {
                workbench.notice =
                    outcome.unwrap_or_else(|error| Some(Notice::CouldNotSave(error.message())));
                // Some file systems send no events.
                let _ = workbench.shelves.favourites.signals.send(true);
            },
        );
    }

    pub fn save_favourite(&mut self, name: String, notes: String) {
        let document = Document { name: name.clone(), comments: notes, ..self.document().clone() };
        let is_taken = self.favourites().iter().any(|entry| entry.title == name);
        let saved = if is_taken {
            Notice::SavedNamesake(name)
        } else {
            Notice::Saved { name, warnings: Vec::new() }
        };
        self.change_favourites(move |store| store.add(&document).map(|_| Some(saved)));
    }

    pub fn describe_favourite(&mut self, entry: &Entry, name: String, notes: String) {
        if (&name, &notes) != (&entry.title, &entry.notes) {
            let path = entry.path.clone();
            self.change_favourites(move |store| store.describe(&path, &name, &notes).map(|_| None));
        }
    }

    pub fn delete_favourite(&mut self, path: PathBuf, name: String) {
        self.change_favourites(move |store| {
            store.delete(&path).map(|in_bin| Some(Notice::Deleted { name, in_bin }))
        });
    }

    pub(super) fn restore_favourite(&mut self, in_bin: PathBuf) {
        self.change_favourites(move |store| store.restore(&in_bin).map(|_| None));
    }
}
