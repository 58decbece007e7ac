//! What the workbench may have to tell the user, its words, and which notice is on show.

use crate::board::reshaping::{MAX_ADVANCED_CELLS, MAX_SLANTED_CELLS};
use crate::board::{PasteMode, ReshapeError};
use crate::history::StepId;
use crate::prelude::*;
use crate::store::Problem;
use crate::tabs::MAX_TABS;
use lifeforms_core::{Halt, game_name, shortened};
use lifeforms_format::Reading;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub enum Notice {
    DrawFirst,
    SelectFirst,
    NothingToSave,
    ZoomInToDraw,
    /// A fill would have gone on out of sight.
    FillLeaks,
    CannotReshape(ReshapeError),
    PasteMode(PasteMode),
    TooManyTabs,
    TabClosed,
    /// The key was pressed of a command that this game does not have.
    Unavailable {
        command: Message,
        reason: Message,
    },
    /// What Explain's marks mean.
    ExplainKey {
        are_marks_small: bool,
        /// Whether the game's cells live and die, and do not just change.
        has_life: bool,
    },
    ZoomInToExplain,
    /// Random filled only this much of a large world.
    FilledInPart(Rect),
    NoLivelyStart,
    TooLargeToFill,
    TooLargeToWrap,
    /// The game cannot be played in that world, for this reason.
    WrongWorld(Message),
    AllDied,
    /// A drawing died within a few generations. Three cells in a row live in most games.
    DiedAtOnce {
        would_row_live: bool,
    },
    NothingChanges,
    Halted(Halt),
    /// A change of game or world cut so many cells from the board.
    CellsSetAside {
        cells: u128,
        step: StepId,
    },
    /// A change of game cut only History's marks.
    MarksSetAside(StepId),
    /// So many of a ghost's cells did not fit the world or the rule.
    CellsDropped {
        cells: u128,
        step: StepId,
    },
    /// Reset went back past cells that were drawn during the run.
    LaterDrawingSetAside(StepId),
    /// The present board became the start.
    NewStart(StepId),
    /// The stored board was so slow to open that the user had begun another.
    RestoredOverDrawing,
    /// How to place a ghost.
    Placing {
        warnings: Vec<Message>,
        misfit: Option<Misfit>,
    },
    Copied {
        cells: u128,
        warnings: Vec<Message>,
    },
    CopiedApgcode(String),
    NoApgcode,
    Opened {
        name: String,
        warnings: Vec<Message>,
    },
    InstalledRule {
        name: String,
        warnings: Vec<Message>,
    },
    Saved {
        name: String,
        warnings: Vec<Message>,
    },
    /// A favourite was saved under a name that another has too.
    SavedNamesake(String),
    Deleted {
        name: String,
        in_bin: PathBuf,
    },
    /// A lesson's page, counted from 1.
    PageRemoved(usize),
    ExportCancelled(String),
    CouldNotOpen(Message),
    CouldNotSave {
        name: String,
        cause: Message,
    },
    CouldNotCopy(Message),
    CouldNotPaste(Message),
    TooLargeForRecent,
    Stored(Problem),
    /// A job panicked.
    Bug(String),
}

/// A pattern that would be better opened than placed.
#[derive(Clone, Debug)]
pub struct Misfit {
    pub reading: Box<Reading>,
    pub origin: Origin,
    pub is_other_game: bool,
}

/// What the button on a notice does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Undo(StepId),
    Restore,
    RestorePage,
    Reopen,
    Reset,
    LookCloser,
    OpenInstead,
}

impl Worded for Offer {
    fn message(&self) -> Message {
        match self {
            Self::Undo(_) | Self::Restore | Self::RestorePage => message!("Undo"),
            Self::Reopen => message!("Reopen"),
            Self::Reset => message!("Bring it back"),
            Self::LookCloser => message!("Look closer"),
            Self::OpenInstead => message!("Open it instead"),
        }
    }
}

impl Notice {
    pub(super) fn offer(&self) -> Option<Offer> {
        match *self {
            Self::CellsDropped { step, .. }
            | Self::CellsSetAside { step, .. }
            | Self::MarksSetAside(step)
            | Self::LaterDrawingSetAside(step)
            | Self::NewStart(step) => Some(Offer::Undo(step)),
            Self::DiedAtOnce { .. } => Some(Offer::Reset),
            Self::PageRemoved(_) => Some(Offer::RestorePage),
            Self::TabClosed => Some(Offer::Reopen),
            Self::Deleted { .. } => Some(Offer::Restore),
            Self::ExplainKey { are_marks_small: true, .. }
            | Self::ZoomInToExplain
            | Self::ZoomInToDraw => Some(Offer::LookCloser),
            Self::Placing { misfit: Some(_), .. } => Some(Offer::OpenInstead),
            _ => None,
        }
    }

    /// Whether it goes away by itself. One that warns, or offers something, waits for the user.
    pub fn is_brief(&self) -> bool {
        match self {
            Self::Opened { warnings, .. }
            | Self::InstalledRule { warnings, .. }
            | Self::Copied { warnings, .. }
            | Self::Saved { warnings, .. } => warnings.is_empty(),
            Self::Placing { .. } => false,
            _ => !self.is_error() && self.offer().is_none(),
        }
    }

    /// Whether a command that posts it has not been carried out.
    pub(crate) fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::DrawFirst
                | Self::SelectFirst
                | Self::NothingToSave
                | Self::ZoomInToDraw
                | Self::FillLeaks
                | Self::CannotReshape(_)
                | Self::TooManyTabs
                | Self::TooLargeToFill
                | Self::TooLargeToWrap
                | Self::WrongWorld(_)
        ) || self.is_error()
    }

    pub fn is_error(&self) -> bool {
        matches!(
            self,
            Self::Halted(_)
                | Self::CouldNotOpen(_)
                | Self::CouldNotSave { .. }
                | Self::CouldNotCopy(_)
                | Self::CouldNotPaste(_)
                | Self::TooLargeForRecent
                | Self::Stored(_)
                | Self::Bug(_)
        )
    }
}

impl Worded for Notice {
    fn message(&self) -> Message {
        match self {
            Self::DrawFirst => message!("The board is empty. Click some cells, then press Start."),
            Self::SelectFirst => {
                message!("Select some cells first, with the Select tool or Shift and a drag.")
            }
            Self::NothingToSave => message!("The board is empty. Draw something, then save it."),
            Self::ZoomInToDraw => message!("Zoom in to draw."),
            Self::FillLeaks => message!(
                "Nothing was filled, because that patch goes on too far. Close it with a line first."
            ),
            Self::CannotReshape(ReshapeError::TooManyToTurn) => message!(
                "No more than {0} hexagons or triangles can be turned at once.",
                grouped(MAX_SLANTED_CELLS)
            ),
            Self::CannotReshape(ReshapeError::TooManyToAdvance) => message!(
                "No more than {0} cells can be advanced apart from the rest.",
                grouped(MAX_ADVANCED_CELLS)
            ),
            Self::CannotReshape(ReshapeError::NoKnownPast) => message!(
                "These cells were not seen to repeat, so there is no telling what came before them."
            ),
            Self::PasteMode(PasteMode::Or) => message!("What you place is added to what is there."),
            Self::PasteMode(PasteMode::Copy) => {
                message!("What you place replaces all that is in its rectangle.")
            }
            Self::PasteMode(PasteMode::Xor) => {
                message!("What you place empties the cells that it lands on, and fills the others.")
            }
            Self::TooManyTabs => {
                message!("There is room for {0} tabs. Close one first.", MAX_TABS)
            }
            Self::TabClosed => {
                message!("Closed. What you drew or pasted there is in File > Recent Boards.")
            }
            Self::Unavailable { command, reason } => message!("{0}: {1}.", command, reason),
            Self::ExplainKey { has_life: false, .. } => message!(
                "A dot is a cell about to change, and a cross one about to be emptied. Point at a cell to see why."
            ),
            Self::ExplainKey { .. } => message!(
                "A dot is a cell about to be born, and a cross one about to die. Point at a cell to see why."
            ),
            Self::ZoomInToExplain => message!("Zoom in to see which cells are about to change."),
            Self::FilledInPart(area) => message!(
                "This world is too large to fill, so Random filled {0} × {1} cells in view.",
                grouped(area.width.unsigned_abs()),
                grouped(area.height.unsigned_abs())
            ),
            Self::NoLivelyStart => message!(
                "Random knows no lively start for this game and world, so it mixed all the states."
            ),
            Self::TooLargeToFill => message!(
                "The selection is too large to fill at random. The limit is about 16,384 × 16,384 cells."
            ),
            Self::TooLargeToWrap => message!(
                "The pattern is too large for a round world, which is at most 65,536 cells a side."
            ),
            Self::WrongWorld(cause) => message!("Nothing was changed: {0}.", cause),
            Self::AllDied => message!("Stopped: all life has died."),
            Self::DiedAtOnce { would_row_live: true } => message!(
                "All life has died. Cells need neighbours, so draw them side by side. Try three in a row."
            ),
            Self::DiedAtOnce { would_row_live: false } => message!(
                "All life has died. In this game cells need more company. Draw more, or try Random."
            ),
            Self::NothingChanges => message!("Stopped: nothing changes any more."),
            Self::Halted(halt) => message!("Stopped: {0}.", halt),
            Self::CellsDropped { cells, .. } => message!(
                "Cells that did not fit this world or game were dropped: {0}.",
                grouped(*cells)
            ),
            Self::CellsSetAside { cells, .. } => message!(
                "Cells that do not fit this game or world: {0}. Change back before you draw, or find the whole board in File > Recent Boards.",
                grouped(*cells)
            ),
            Self::MarksSetAside(_) => message!(
                "The marks were taken off. Change back before you draw, or find the marked board in File > Recent Boards."
            ),
            Self::LaterDrawingSetAside(_) => message!(
                "Back at the start. What you drew during the run is in File > Recent Boards."
            ),
            Self::NewStart(_) => message!("This is the start now. Reset will come back here."),
            Self::RestoredOverDrawing => message!(
                "Your last board is back. What you drew meanwhile is in File > Recent Boards."
            ),
            Self::Placing { warnings, misfit } => noting(placing(misfit.as_ref()), warnings),
            Self::Copied { cells, warnings } => {
                noting(message!("Copied to the clipboard. Cells: {0}.", grouped(*cells)), warnings)
            }
            Self::CopiedApgcode(code) => message!("Copied its apgcode, {0}", shortened(code)),
            Self::NoApgcode => message!("This object is too large to have an apgcode."),
            Self::Opened { name, warnings } if name.is_empty() => {
                noting(message!("Opened."), warnings)
            }
            Self::Opened { name, warnings } => {
                noting(message!("Opened “{0}”.", shortened(name)), warnings)
            }
            Self::InstalledRule { name, warnings } => {
                noting(message!("Installed the rule “{0}”.", shortened(name)), warnings)
            }
            Self::Saved { name, warnings } => {
                noting(message!("Saved “{0}”.", shortened(name)), warnings)
            }
            Self::SavedNamesake(name) => message!(
                "Saved “{0}”. Another favourite has that name, and both are kept.",
                shortened(name)
            ),
            Self::Deleted { name, .. } => message!("Deleted “{0}”.", shortened(name)),
            Self::PageRemoved(number) => message!("Removed page {0}.", *number),
            Self::ExportCancelled(name) => {
                message!("The export of “{0}” was cancelled.", shortened(name))
            }
            Self::CouldNotOpen(cause) => message!("Could not open {0}", cause),
            Self::CouldNotSave { cause, .. } => message!("Could not save {0}", cause),
            Self::CouldNotCopy(cause) => message!("Could not copy: {0}", cause),
            Self::CouldNotPaste(cause) => message!("Could not paste: {0}", cause),
            Self::TooLargeForRecent => message!(
                "The board that was replaced is too large for Recent Boards. Only Undo can bring it back."
            ),
            Self::Stored(Problem::Failed(error)) => message!("Could not open {0}", error),
            Self::Stored(problem) => problem.message(),
            Self::Bug(cause) => message!(
                "Something went wrong inside Lifeforms, and that work was stopped. Your board is unchanged. Cause: {0}",
                cause
            ),
        }
    }
}

fn placing(misfit: Option<&Misfit>) -> Message {
    match misfit {
        None => {
            message!("Click to place it, or Esc. X and Y flip, < and > turn, V advances.")
        }
        Some(Misfit { is_other_game: false, .. }) => {
            message!("This pattern is larger than the world, so placing it would cut it off.")
        }
        Some(Misfit { reading, .. }) => message!(
            "This pattern was made for {0}. Click to place it in this game all the same.",
            game_name(reading.document.world.rule())
        ),
    }
}

fn noting(sentence: Message, warnings: &[Message]) -> Message {
    match warnings.iter().cloned().reduce(|list, next| message!("{0}; {1}", list, next)) {
        Some(list) => message!("{0} Note: {1}.", sentence, list),
        None => sentence,
    }
}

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
    pub(crate) fn dismiss(&self) -> Option<Notice> {
        let mut shown = self.0.borrow_mut();
        shown.passing.take().or_else(|| shown.failure.take())
    }
}
