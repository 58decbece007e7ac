//! The list of one folder's patterns, which follows the folder as it changes.

use crate::store::{Entry, Scanner, Selection};
use lifeforms_core::{FileError, Job, Jobs, Message, Update, Worded};
use lifeforms_format::ReadOptions;
use notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{Config, DebounceEventResult, DebouncedEventBatch, Debouncer};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long a folder gets to finish changing before it is read again.
const SETTLING_TIME: Duration = Duration::from_millis(100);

pub type Listing = Arc<Vec<Arc<Entry>>>;
type Watcher = Debouncer<RecommendedWatcher>;

pub struct Folder {
    jobs: Jobs,
    pub path: PathBuf,
    selection: Selection,
    options: ReadOptions,
    pub listing: Listing,
    /// Why it could not be read, the last time that it was tried.
    pub failure: Option<Message>,
    /// Set by the watcher, on its own thread.
    is_stale: Arc<AtomicBool>,
    scanning: Option<Job<Scan>>,
    /// Away while a scan is using it.
    scanner: Option<Scanner>,
    watcher: Option<Watcher>,
}

struct Scan {
    entries: Result<Vec<Arc<Entry>>, FileError>,
    /// Only the last word of a scan has these.
    scanner: Option<Scanner>,
    watcher: Option<Watcher>,
}

impl Folder {
    pub(super) fn new(
        path: PathBuf,
        selection: Selection,
        options: &ReadOptions,
        jobs: &Jobs,
    ) -> Self {
        Self {
            jobs: jobs.clone(),
            path,
            selection,
            options: options.clone(),
            listing: Listing::default(),
            failure: None,
            is_stale: Arc::new(AtomicBool::new(true)),
            scanning: None,
            scanner: None,
            watcher: None,
        }
    }

    /// Reads the folder again, for the sake of file systems that send no events.
    pub fn refresh(&self) {
        self.is_stale.store(true, Ordering::Relaxed);
    }

    /// Whether the listing is complete.
    pub fn is_read(&self) -> bool {
        self.scanning.is_none() && !self.is_stale.load(Ordering::Relaxed)
    }

    /// Brings the listing up to date. A folder that cannot be read is listed as empty.
    pub(super) fn poll(&mut self) {
        while let Some(update) = self.scanning.as_mut().and_then(Job::poll) {
            let scan = match update {
                Update::Partial(scan) | Update::Finished(scan) => scan,
                Update::Abandoned => break,
            };
            if scan.scanner.is_some() {
                self.scanner = scan.scanner;
                self.watcher = scan.watcher;
            }
            self.failure = scan.entries.as_ref().err().map(Worded::message);
            self.list(scan.entries.unwrap_or_default());
        }
        self.scanning.take_if(|job| job.is_over());
        if self.scanning.is_none() && self.is_stale.swap(false, Ordering::Relaxed) {
            self.scanning = Some(self.scan());
        }
    }

    /// An unchanged list stays the same `Listing`, so that its rows need not be made again.
    fn list(&mut self, entries: Vec<Arc<Entry>>) {
        if !entries.iter().map(Arc::as_ptr).eq(self.listing.iter().map(Arc::as_ptr)) {
            self.listing = Arc::new(entries);
        }
    }

    fn scan(&mut self) -> Job<Scan> {
        let folder = self.path.clone();
        let mut scanner = self
            .scanner
            .take()
            .unwrap_or_else(|| Scanner::new(folder.clone(), self.selection, &self.options));
        let is_stale = self.is_stale.clone();
        let jobs = self.jobs.clone();
        self.jobs.spawn(move |worker| {
            // Watching afresh each time copes with a folder that was deleted and made again.
            let watcher = watch(&folder, move || {
                is_stale.store(true, Ordering::Relaxed);
                jobs.wake();
            });
            let watcher = watcher.inspect_err(|error| log::warn!("cannot watch a folder: {error}"));
            let entries = scanner.scan(&worker.cancel, |entries| {
                worker.send_partial(Scan { entries: Ok(entries), scanner: None, watcher: None });
            });
            Ok(Scan { entries, scanner: Some(scanner), watcher: watcher.ok() })
        })
    }
}

#[derive(Clone)]
struct Watched {
    folder: PathBuf,
    /// The same with links resolved, if it exists.
    target: Option<PathBuf>,
    /// The nearest folder above it that exists.
    above: Option<PathBuf>,
}

impl Watched {
    /// Whether a change at a path cannot affect the listing: it is hidden, or only beside the folder.
    fn ignores(&self, path: &Path) -> bool {
        match self.target.as_ref().and_then(|target| path.strip_prefix(target).ok()) {
            Some(within) => within.iter().any(|name| name.as_encoded_bytes().starts_with(b".")),
            None => path.parent() == self.above.as_deref() && !self.folder.starts_with(path),
        }
    }
}

/// Calls `on_change` when anything under a folder changes, or the folder comes or goes.
fn watch(folder: &Path, on_change: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
    let folder = std::path::absolute(folder)?;
    let above = folder.ancestors().skip(1).find(|above| above.is_dir()).map(Path::to_owned);
    let watched = Watched { target: folder.canonicalize().ok(), folder, above };
    let filter = watched.clone();
    let on_events = move |batch: DebounceEventResult| match batch {
        Ok(DebouncedEventBatch::Events(events))
            if events.iter().all(|event| filter.ignores(&event.path)) => {}
        _ => on_change(),
    };
    // Scanning reads files, so heeding reads would never end.
    let heeded = notify::Config::default()
        .with_event_kinds(notify::EventKindMask::CORE)
        .with_follow_symlinks(false);
    let config = Config::default().with_timeout(SETTLING_TIME).with_notify_config(heeded);
    let mut debouncer = notify_debouncer_mini::new_debouncer_opt(config, on_events)?;
    // Either may be missing or out of bounds, and the other is still worth watching.
    if let Some(above) = &watched.above {
        _ = debouncer.watcher().watch(above, RecursiveMode::NonRecursive);
    }
    if let Some(target) = &watched.target {
        _ = debouncer.watcher().watch(target, RecursiveMode::Recursive);
    }
    Ok(debouncer)
}
