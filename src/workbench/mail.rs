//! How other threads reach the workbench.

use super::Workbench;
use std::sync::{Arc, mpsc};
use std::time::Duration;

pub type Letter = Box<dyn FnOnce(&mut Workbench) + Send>;

#[derive(Clone)]
pub struct Mailbox {
    sender: mpsc::Sender<Letter>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

pub struct Inbox(mpsc::Receiver<Letter>);

pub fn channel(wake: Arc<dyn Fn() + Send + Sync>) -> (Mailbox, Inbox) {
    let (sender, receiver) = mpsc::channel();
    (Mailbox { sender, wake }, Inbox(receiver))
}

impl Mailbox {
    /// Has the workbench do something on its own thread. False if it has closed.
    pub fn post(&self, letter: impl FnOnce(&mut Workbench) + Send + 'static) -> bool {
        let is_open = self.sender.send(Box::new(letter)).is_ok();
        (self.wake)();
        is_open
    }
}

impl Inbox {
    pub fn next(&self, patience: Duration) -> Option<Letter> {
        self.0.recv_timeout(patience).ok()
    }
}
