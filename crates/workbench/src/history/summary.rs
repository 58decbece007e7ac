//! What of a board's history is worth keeping from one start of the program to the next.

use super::Edit;
use crate::prelude::*;

/// Drawing on a running board makes an edit in every generation, so only some can be kept.
const MAX_LATER_DRAWINGS: usize = 20;

/// Work from one board that is on its way to Recent Boards.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawings {
    /// Drawings with the same id are stages of one piece of work.
    pub board_id: u32,
    /// In order of generation.
    pub documents: Vec<Document>,
    /// Whether the user is still at work on them, so that the board's next such copy replaces this.
    pub is_provisional: bool,
}

impl Drawings {
    /// Takes the first world, the last, and those between that were left to run the longest.
    pub(super) fn new(board_id: u32, description: &Document, mut worlds: Vec<&World>) -> Self {
        while worlds.len() > 1 + MAX_LATER_DRAWINGS {
            let lifetime = |&index: &usize| {
                worlds[index + 1].generation().abs_diff(worlds[index].generation())
            };
            let briefest = (1..worlds.len() - 1).min_by_key(lifetime).unwrap_or(1);
            worlds.remove(briefest);
        }
        let described = |world: &World| Document { world: world.clone(), ..description.clone() };
        let documents = worlds.into_iter().map(described).collect();
        Self { board_id, documents, is_provisional: false }
    }

    pub fn is_empty(&self) -> bool {
        self.documents.is_empty()
    }

    pub(crate) fn provisional(self) -> Self {
        Self { is_provisional: true, ..self }
    }
}

/// A board with its edits, from which all its other generations can be replayed.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Tells this board from others, through all its edits and generations.
    pub id: u32,
    pub document: Document,
    pub home: Topology,
    /// In order, from the start. Never empty.
    pub edits: Vec<Edit>,
    /// Whether edits are missing after the first, so that the time just after it cannot be replayed.
    pub has_gap: bool,
}

impl Summary {
    /// The start if the user drew on it, and what they drew during the run.
    pub(crate) fn drawings(&self) -> Drawings {
        let drawn = self.edits.iter().filter(|edit| edit.is_drawing());
        Drawings::new(self.id, &self.document, drawn.map(|edit| &edit.world).collect())
    }

    /// Drops the earliest edits after the start, until the rest take about so much memory.
    pub(crate) fn shorten(&mut self, max_bytes: usize) {
        let mut bytes = 0;
        let mut first_kept = self.edits.len();
        while first_kept > 1 && bytes <= max_bytes {
            first_kept -= 1;
            let Edit { world, uncut, .. } = &self.edits[first_kept];
            for world in uncut.iter().chain([world]) {
                let rule_text = world.rule().definition().file_text();
                bytes += world.pattern().bytes() + rule_text.map_or(0, str::len);
            }
        }
        if first_kept > 1 {
            self.edits.drain(1..first_kept);
            self.has_gap = true;
        }
    }
}
