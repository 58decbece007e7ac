//! Writes the latest version of one stored file, a moment after it changes.

use super::Notice;
use super::mail::Mailbox;
use crate::message::Worded;
use crate::store::VersionedFile;
use serde::Serialize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(700);
const LONGEST_DELAY: Duration = Duration::from_secs(10);
/// How long after a failure, such as a full disk, it is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(30);
/// A large board is saved less often, so that saving takes one part in this many of the time.
const TIME_PARTS: u32 = 30;

pub struct Autosave<T> {
    /// Only the latest is kept, however far behind the disk is.
    waiting: Arc<Mutex<Option<T>>>,
    /// Rung when `waiting` fills, and dropped to finish.
    bell: Option<mpsc::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Serialize + Send + 'static> Autosave<T> {
    pub fn start(file: VersionedFile, mailbox: Mailbox) -> Self {
        let (waiting, (bell, rung)) = (Arc::new(Mutex::new(None::<T>)), mpsc::channel());
        let shared = waiting.clone();
        let thread = std::thread::spawn(move || keep_saving(&file, &shared, &rung, &mailbox));
        Self { waiting, bell: Some(bell), thread: Some(thread) }
    }

    pub fn offer(&self, contents: T) {
        let replaced =
            self.waiting.lock().unwrap_or_else(PoisonError::into_inner).replace(contents);
        if let (None, Some(bell)) = (replaced, &self.bell) {
            let _ = bell.send(());
        }
    }
}

/// Waits until the latest version is on disk.
impl<T> Drop for Autosave<T> {
    fn drop(&mut self) {
        self.bell = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn keep_saving<T: Serialize>(
    file: &VersionedFile,
    waiting: &Mutex<Option<T>>,
    bell: &mpsc::Receiver<()>,
    mailbox: &Mailbox,
) {
    let (mut delay, mut is_open, mut unsaved) = (DELAY, true, None);
    while is_open && (unsaved.is_some() || bell.recv().is_ok()) {
        // The bell rings at most once more while a version waits, so only closing cuts this short.
        is_open = std::iter::repeat_with(|| bell.recv_timeout(delay)).find_map(Result::err)
            == Some(RecvTimeoutError::Timeout);
        let was_failing = unsaved.is_some();
        let latest = waiting.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(contents) = latest.or(unsaved.take()) else { continue };
        let started = Instant::now();
        let outcome = file.save(&contents);
        delay = (started.elapsed() * TIME_PARTS).clamp(DELAY, LONGEST_DELAY);
        if let Err(error) = outcome {
            (unsaved, delay) = (Some(contents), RETRY_DELAY);
            if !was_failing {
                mailbox.post(move |workbench| {
                    workbench.notice = Some(Notice::CouldNotSave(error.message()))
                });
            }
        }
    }
}
