//! Writes the latest version of one stored file, a moment after it changes.

use super::Notice;
use super::mail::Mailbox;
use crate::store::VersionedFile;
use serde::Serialize;
use std::sync::mpsc;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(700);
/// A large board is saved less often, so that saving takes one part in this many of the time.
const TIME_PARTS: u32 = 12;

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
        let thread = std::thread::spawn(move || {
            let (mut delay, mut was_failing) = (DELAY, false);
            while rung.recv().is_ok() {
                // No bell rings while a version waits, so only closing cuts this short.
                while rung.recv_timeout(delay) == Ok(()) {}
                let Some(contents) = shared.lock().unwrap_or_else(PoisonError::into_inner).take()
                else {
                    continue;
                };
                let started = Instant::now();
                let error = file.save(&contents).err();
                delay = DELAY.max(started.elapsed() * TIME_PARTS).min(Duration::from_secs(10));
                if let (false, Some(error)) =
                    (std::mem::replace(&mut was_failing, error.is_some()), error)
                {
                    mailbox.post(move |workbench| {
                        workbench.notice = Some(Notice::CouldNotSave(error.to_string()))
                    });
                }
            }
        });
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
