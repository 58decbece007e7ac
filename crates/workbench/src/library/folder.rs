//! The list of one folder's patterns, which follows the folder as it changes.

use super::Shelf;
use crate::activity::{finished, lock};
use crate::prelude::*;
use crate::store::{Entry, FolderKind, Scanner};
use lifeforms_format::ReadOptions;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// How long a folder gets to finish changing before it is read again.
const SETTLING_TIME: Duration = Duration::from_millis(100);

pub type Listing = Arc<Vec<Arc<Entry>>>;

pub struct Folder {
    jobs: Jobs,
    pub path: PathBuf,
    pub listing: Listing,
    /// Why it could not be read, the last time that it was tried.
    pub failure: Option<Message>,
    is_stale: bool,
    /// Set by the watcher, on its own thread.
    has_changed: Arc<AtomicBool>,
    /// Ends when the changes have had their time to settle.
    settling: Option<Job<()>>,
    scanning: Option<Job<Scan>>,
    /// Only the scan that is under way uses it.
    scanner: Arc<Mutex<Scanner>>,
    watcher: Option<RecommendedWatcher>,
}

struct Scan {
    entries: Result<Vec<Arc<Entry>>, FileError>,
    /// Only the last word of a scan has one.
    watcher: Option<RecommendedWatcher>,
}

impl Folder {
    pub(super) fn new(path: PathBuf, kind: FolderKind, options: &ReadOptions, jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            scanner: Arc::new(Mutex::new(Scanner::new(path.clone(), kind, options))),
            path,
            listing: Listing::default(),
            failure: None,
            is_stale: true,
            has_changed: Arc::default(),
            settling: None,
            scanning: None,
            watcher: None,
        }
    }

    /// Reads the folder again, for the sake of file systems that send no events.
    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    /// Whether the listing is complete.
    pub fn is_read(&self) -> bool {
        self.scanning.is_none() && !self.is_stale
    }

    /// Brings the listing up to date. A folder that cannot be read is listed as empty.
    pub(super) fn poll(&mut self) {
        if let Some(scan) = self.scanning.as_mut().and_then(Job::latest) {
            self.watcher = scan.watcher.or(self.watcher.take());
            self.failure = scan.entries.as_ref().err().map(Worded::message);
            self.list(scan.entries.unwrap_or_default());
        }
        self.scanning.take_if(|job| job.is_over());
        if finished(&mut self.settling).is_some() {
            self.is_stale |= self.has_changed.swap(false, Ordering::Relaxed);
        } else if self.has_changed.load(Ordering::Relaxed) {
            self.settling.get_or_insert_with(|| self.jobs.timer(SETTLING_TIME));
        }
        if self.scanning.is_none() && std::mem::take(&mut self.is_stale) {
            self.scanning = Some(self.scan());
        }
    }

    /// An unchanged list stays the same `Listing`, so that its rows need not be made again.
    fn list(&mut self, entries: Vec<Arc<Entry>>) {
        if !entries.iter().map(Arc::as_ptr).eq(self.listing.iter().map(Arc::as_ptr)) {
            self.listing = Arc::new(entries);
        }
    }

    fn scan(&self) -> Job<Scan> {
        let folder = self.path.clone();
        let scanner = self.scanner.clone();
        let has_changed = self.has_changed.clone();
        let jobs = self.jobs.clone();
        self.jobs.spawn(move |worker| {
            // Watching afresh each time copes with a folder that was deleted and made again.
            let watcher = watch(&folder, move || {
                if !has_changed.swap(true, Ordering::Relaxed) {
                    jobs.wake();
                }
            });
            let watcher = watcher.inspect_err(|error| log::warn!("cannot watch a folder: {error}"));
            let entries = lock(&scanner).scan(&worker.cancel, |entries| {
                worker.send_partial(Scan { entries: Ok(entries), watcher: None });
            });
            Ok(Scan { entries, watcher: watcher.ok() })
        })
    }
}

/// Calls `on_change` when anything under a folder changes, or the folder comes or goes.
fn watch(
    folder: &Path,
    on_change: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let folder = std::path::absolute(folder)?;
    let above = folder.ancestors().skip(1).find(|above| above.is_dir()).map(Path::to_owned);
    let target = folder.canonicalize().ok();
    let watched =
        [(above.clone(), RecursiveMode::NonRecursive), (target.clone(), RecursiveMode::Recursive)];
    // A change to what is hidden, or only beside the folder, cannot affect the listing.
    let is_ignored =
        move |path: &PathBuf| match target.as_ref().and_then(|it| path.strip_prefix(it).ok()) {
            Some(within) => within.iter().any(|name| name.as_encoded_bytes().starts_with(b".")),
            None => path.parent() == above.as_deref() && !folder.starts_with(path),
        };
    let on_event = move |event: notify::Result<Event>| match event {
        Ok(event) if !event.need_rescan() && event.paths.iter().all(&is_ignored) => {}
        _ => on_change(),
    };
    // Scanning reads files, so heeding reads would never end.
    let heeded = notify::Config::default()
        .with_event_kinds(notify::EventKindMask::CORE)
        .with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(on_event, heeded)?;
    for (path, mode) in watched {
        // Either may be missing or out of bounds, and the other is still worth watching.
        _ = path.map(|path| watcher.watch(&path, mode));
    }
    Ok(watcher)
}

/// A line of the tree of folders.
#[derive(Debug, PartialEq)]
pub struct Branch {
    pub path: PathBuf,
    /// 0 for the folder that the user added.
    pub depth: usize,
    /// In it and below it.
    pub pattern_count: usize,
    pub has_folders: bool,
    pub is_open: bool,
}

/// A folder and those within it that hold patterns, opened as far as the chosen shelf.
pub fn folder_tree(folder: &Folder, chosen: &Shelf) -> Vec<Branch> {
    let mut direct_counts: BTreeMap<&Path, usize> = BTreeMap::from([(&*folder.path, 0)]);
    for parent in folder.listing.iter().filter_map(|entry| entry.path.parent()) {
        *direct_counts.entry(parent).or_default() += 1;
    }
    let mut counts: BTreeMap<&Path, usize> = BTreeMap::new();
    for (parent, count) in &direct_counts {
        for above in parent.ancestors().take_while(|above| above.starts_with(&folder.path)) {
            *counts.entry(above).or_default() += count;
        }
    }

    let is_open = |path: &Path| matches!(chosen, Shelf::Folder(chosen) if chosen.starts_with(path));
    let root_depth = folder.path.components().count();
    let mut branches = Vec::new();
    for (&path, &pattern_count) in &counts {
        if path == folder.path || path.parent().is_some_and(is_open) {
            branches.push(Branch {
                path: path.to_owned(),
                depth: path.components().count() - root_depth,
                pattern_count,
                has_folders: pattern_count > direct_counts.get(path).copied().unwrap_or(0),
                is_open: is_open(path),
            });
        }
    }
    branches
}
