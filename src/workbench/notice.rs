//! What the workbench has to tell the user. The front end finds the words.

use super::Workbench;
use crate::engine::Halt;
use crate::format::Reading;
use crate::geometry::Rect;
use crate::message::Message;
use crate::store::Problem;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum Notice {
    DrawFirst,
    SelectFirst,
    ZoomInToDraw,
    /// What Explain's marks mean. Offers a closer look if they are small.
    ExplainKey {
        is_small: bool,
    },
    ZoomInToExplain,
    /// Random filled only this much of a large world.
    FilledInPart(Rect),
    /// A favourite was saved under a name that another has too.
    SavedNamesake(String),
    AllDied,
    NothingChanges,
    Halted(Halt),
    /// Offers the infinite plane.
    ReachedEdge,
    /// So many cells did not fit the world or the rule. Offers Undo.
    CellsDropped(u128),
    /// How to place a ghost. If it came with another rule or does not fit, offers to open it.
    Placing {
        warnings: Vec<Message>,
        whole: Option<Box<Reading>>,
    },
    Copied(u128),
    Opened {
        name: String,
        warnings: Vec<Message>,
    },
    Saved {
        name: String,
        warnings: Vec<Message>,
    },
    /// Offers to bring it back.
    Deleted {
        name: String,
        in_bin: PathBuf,
    },
    CouldNotOpen(Message),
    CouldNotSave(Message),
    CouldNotCopy(Message),
    CouldNotPaste(Message),
    Stored(Problem),
}

impl Workbench {
    /// Does what the present notice offers.
    pub fn accept_offer(&mut self) {
        match self.notice.take() {
            Some(Notice::ReachedEdge) => self.replay_in_the_plane(),
            Some(Notice::CellsDropped(_)) => self.undo(),
            Some(Notice::Placing { whole: Some(reading), .. }) => self.take_in(*reading),
            Some(Notice::Deleted { in_bin, .. }) => self.restore_favourite(in_bin),
            Some(Notice::ExplainKey { .. } | Notice::ZoomInToExplain | Notice::ZoomInToDraw) => {
                self.zoom_to_pattern();
                self.follow_if_moving();
                self.notice =
                    self.settings.explain.then_some(Notice::ExplainKey { is_small: false });
            }
            _ => {}
        }
    }
}
