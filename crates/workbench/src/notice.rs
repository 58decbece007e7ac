//! What the workbench has to tell the user, and which notice is on show.

use crate::history::StepId;
use crate::prelude::*;
use crate::store::{Problem, Record};
use lifeforms_core::shortened;
use lifeforms_format::Reading;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Notice {
    pub words: Message,
    kind: Kind,
    pub(crate) offer: Option<Offer>,
    /// The name of the file or the favourite, if it tells how a save went.
    pub(crate) saved_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Brief,
    /// It lasts until the user does something else.
    Lasting,
    /// It is brief, and says why a command was not carried out.
    Refusal,
    /// It is lasting, and says what went wrong.
    Error,
    /// An error in the background. The user may have been busy drawing, so it waits to be dismissed.
    Failure,
}

/// What the button on a notice does.
#[derive(Clone, Debug)]
pub enum Offer {
    Undo(StepId),
    /// Brings back a deleted favourite.
    Restore {
        name: String,
        in_bin: PathBuf,
    },
    /// Puts a lesson back on the shelf.
    Reshelve {
        removed: PathBuf,
        is_own: bool,
    },
    RestorePage,
    RestoreProgress(Vec<Record>),
    Reopen,
    Reset,
    /// Loads the pen with the state that a machine lacks.
    TakePen(u8),
    /// With any cell size at which Explain needs the advice no more.
    LookCloser(Option<f64>),
    /// A pattern that would be better opened than placed.
    OpenInstead(Box<Reading>, Origin),
    ShowInFolder(PathBuf),
}

impl Offer {
    /// Whether it brings back something that is not on the board, and so is what Undo does now.
    pub(crate) fn undoes_removal(&self) -> bool {
        matches!(self, Self::Restore { .. } | Self::Reshelve { .. } | Self::RestoreProgress(_))
    }
}

impl Worded for Offer {
    fn message(&self) -> Message {
        match self {
            Self::Undo(_)
            | Self::Restore { .. }
            | Self::Reshelve { .. }
            | Self::RestorePage
            | Self::RestoreProgress(_) => message!("Undo"),
            Self::Reopen => message!("Reopen"),
            Self::Reset => message!("Bring it back"),
            Self::TakePen(_) => message!("Draw a head"),
            Self::LookCloser(_) => message!("Look closer"),
            Self::OpenInstead(..) => message!("Open it instead"),
            Self::ShowInFolder(_) => message!("Show in folder"),
        }
    }
}

impl Notice {
    pub fn brief(words: Message) -> Self {
        Self { words, kind: Kind::Brief, offer: None, saved_name: None }
    }

    pub(crate) fn lasting(words: Message) -> Self {
        Self { kind: Kind::Lasting, ..Self::brief(words) }
    }

    pub(crate) fn refusal(words: Message) -> Self {
        Self { kind: Kind::Refusal, ..Self::brief(words) }
    }

    pub fn error(words: Message) -> Self {
        Self { kind: Kind::Error, ..Self::brief(words) }
    }

    pub(crate) fn failure(words: Message) -> Self {
        Self { kind: Kind::Failure, ..Self::brief(words) }
    }

    pub(crate) fn offering(self, offer: Offer) -> Self {
        Self { offer: Some(offer), ..self }
    }

    /// The same, but lasting and with a note, if there are any warnings.
    pub(crate) fn with_warnings(self, warnings: Vec<Message>) -> Self {
        let list = warnings.into_iter().reduce(|list, next| message!("{0}; {1}", list, next));
        let Some(list) = list else { return self };
        Self { words: message!("{0} Note: {1}.", self.words, list), kind: Kind::Lasting, ..self }
    }

    pub fn select_first() -> Self {
        Self::refusal(message!(
            "Select some cells first, with the Select tool or Shift and a drag."
        ))
    }

    pub fn script_is_running() -> Self {
        Self::refusal(message!("A script has the board. Stop it first, with Esc."))
    }

    pub fn nothing_to_save() -> Self {
        Self::refusal(message!("The board is empty. Draw something, then save it."))
    }

    pub(crate) fn saved(name: String) -> Self {
        let shown = shortened(&name).message();
        Self::saved_as(name, shown)
    }

    /// For a name of the program's own, which is shown translated.
    pub(crate) fn saved_as(name: String, shown: Message) -> Self {
        Self { saved_name: Some(name), ..Self::brief(message!("Saved “{0}”.", shown)) }
    }

    pub(crate) fn could_not_save(name: String, cause: impl Worded) -> Self {
        Self { saved_name: Some(name), ..Self::failure(message!("Could not save {0}", cause)) }
    }

    pub(crate) fn could_not_open(cause: impl Worded) -> Self {
        Self::error(message!("Could not open {0}", cause))
    }

    pub fn could_not_copy(cause: Message) -> Self {
        Self::error(message!("Could not copy: {0}", cause))
    }

    /// Whether it goes away by itself. One that warns, or offers something, waits for the user.
    pub fn is_brief(&self) -> bool {
        matches!(self.kind, Kind::Brief | Kind::Refusal) && self.offer.is_none()
    }

    /// Whether a command that posts it has not been carried out.
    pub(crate) fn is_refusal(&self) -> bool {
        self.kind == Kind::Refusal || self.is_error()
    }

    pub fn is_error(&self) -> bool {
        matches!(self.kind, Kind::Error | Kind::Failure)
    }
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        Self::failure(match problem {
            Problem::Failed(error) => Self::could_not_open(error).words,
            problem => problem.message(),
        })
    }
}

/// Every part of the workbench has a clone, through which it speaks to the user.
#[derive(Clone, Default)]
pub struct Notices(Rc<RefCell<Shown>>);

#[derive(Default)]
struct Shown {
    /// It lasts until the user does something else.
    passing: Option<Notice>,
    failure: Option<Notice>,
    posted_count: u64,
}

impl Notices {
    pub fn post(&self, notice: Notice) {
        let mut shown = self.0.borrow_mut();
        shown.posted_count += 1;
        if notice.kind == Kind::Failure {
            shown.passing = None;
            shown.failure = Some(notice);
        } else {
            // A save that has worked takes back the news that it had failed.
            shown
                .failure
                .take_if(|old| old.saved_name.is_some() && old.saved_name == notice.saved_name);
            shown.passing = Some(notice);
        }
    }

    pub(crate) fn tell(&self, words: Message) {
        self.post(Notice::brief(words));
    }

    pub(crate) fn refuse(&self, words: Message) {
        self.post(Notice::refusal(words));
    }

    pub(crate) fn offer(&self, offer: Offer, words: Message) {
        self.post(Notice::brief(words).offering(offer));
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
    pub(crate) fn dismiss(&self) -> Option<Notice> {
        let mut shown = self.0.borrow_mut();
        shown.passing.take().or_else(|| shown.failure.take())
    }
}
