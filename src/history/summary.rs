//! What of a board's history is worth keeping from one start of the program to the next.

use super::{Edit, Origin};
use crate::format::Document;
use crate::geometry::Topology;
use crate::world::World;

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
    /// The user's own work: the start if they drew on it, and the last thing they drew since.
    pub fn drawings(&self) -> Vec<Document> {
        let is_drawn = |edit: &&Edit| edit.origin == Origin::Drawn;
        let start = self.edits.first().filter(is_drawn);
        let later = self.edits.iter().skip(1).rfind(is_drawn);
        let worlds = start.into_iter().chain(later).map(|edit| &edit.world);
        worlds.filter_map(|world| drawing(&self.document, world)).collect()
    }

    /// Drops the earliest edits after the start, until the rest take about so much memory.
    pub fn shorten(&mut self, most_bytes: usize) {
        let mut bytes = 0;
        let mut first_kept = self.edits.len();
        while first_kept > 1 && bytes <= most_bytes {
            first_kept -= 1;
            bytes += self.edits[first_kept].world.pattern.bytes();
        }
        if first_kept > 1 {
            self.edits.drain(1..first_kept);
            self.has_gap = true;
        }
    }
}

/// A world under a document's name and comments, unless it is empty.
pub(super) fn drawing(document: &Document, world: &World) -> Option<Document> {
    (!world.pattern.is_empty()).then(|| Document { world: world.clone(), ..document.clone() })
}
