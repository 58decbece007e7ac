//! The notice that is on show.

use crate::Notice;
use std::cell::RefCell;
use std::rc::Rc;

/// Every part of the workbench has a clone, through which it speaks to the user.
#[derive(Clone, Default)]
pub struct Notices(Rc<RefCell<Shown>>);

#[derive(Default)]
struct Shown {
    /// It lasts until the user does something else.
    passing: Option<Notice>,
    /// A save or a job that failed. The user may have been busy drawing, so it waits to be dismissed.
    failure: Option<Notice>,
    posted_count: u64,
}

impl Notices {
    pub fn post(&self, notice: Notice) {
        let mut shown = self.0.borrow_mut();
        shown.posted_count += 1;
        if let Notice::Saved { name: saved, .. } = &notice
            && let Some(Notice::CouldNotSave { name, .. }) = &shown.failure
            && name == saved
        {
            shown.failure = None;
        }
        match notice {
            Notice::CouldNotSave { .. }
            | Notice::TooLargeForRecent
            | Notice::Stored(_)
            | Notice::Bug(_) => {
                shown.passing = None;
                shown.failure = Some(notice);
            }
            _ => shown.passing = Some(notice),
        }
    }

    pub fn current(&self) -> Option<Notice> {
        let shown = self.0.borrow();
        shown.passing.clone().or_else(|| shown.failure.clone())
    }

    /// Tells a new notice from the last one, though their words may be the same.
    pub fn posted_count(&self) -> u64 {
        self.0.borrow().posted_count
    }

    /// The user has moved on to something else.
    pub fn clear_passing(&self) {
        self.0.borrow_mut().passing = None;
    }

    /// Takes away the notice that is on show.
    pub fn dismiss(&self) -> Option<Notice> {
        let mut shown = self.0.borrow_mut();
        shown.passing.take().or_else(|| shown.failure.take())
    }
}
