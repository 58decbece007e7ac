//! What of a board's history is worth keeping from one start of the program to the next.

use super::{Edit, Origin};
use lifeforms_core::geometry::Topology;
use lifeforms_core::world::World;
use lifeforms_format::Document;

/// Drawing on a running board makes an edit in every generation, so only some can be kept.
const MAX_LATER_DRAWINGS: usize = 4;

/// The user's own work on one board, in order of generation.
pub type Drawings = Vec<Document>;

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
    pub fn drawings(&self) -> Drawings {
        let start = &self.edits[0];
        let mut drawings = self.drawings_after(start.world.generation());
        if is_drawing(start) {
            drawings.insert(0, self.under_name(&start.world));
        }
        drawings
    }

    /// The last drawing after a generation, and those before it that were left to run the longest.
    pub(super) fn drawings_after(&self, generation: u64) -> Drawings {
        let later = self.edits.iter().filter(|edit| edit.world.generation() > generation);
        let mut worlds: Vec<&World> = later.filter(|e| is_drawing(e)).map(|e| &e.world).collect();
        while worlds.len() > MAX_LATER_DRAWINGS {
            let lifetime =
                |&index: &usize| worlds[index + 1].generation() - worlds[index].generation();
            let briefest = (0..worlds.len() - 1).min_by_key(lifetime).unwrap_or(0);
            worlds.remove(briefest);
        }
        worlds.into_iter().map(|world| self.under_name(world)).collect()
    }

    fn under_name(&self, world: &World) -> Document {
        Document { world: world.clone(), ..self.document.clone() }
    }

    /// Drops the earliest edits after the start, until the rest take about so much memory.
    pub fn shorten(&mut self, most_bytes: usize) {
        let mut bytes = 0;
        let mut first_kept = self.edits.len();
        while first_kept > 1 && bytes <= most_bytes {
            first_kept -= 1;
            let world = &self.edits[first_kept].world;
            bytes +=
                world.pattern().bytes() + world.rule().definition().file_text().map_or(0, str::len);
        }
        if first_kept > 1 {
            self.edits.drain(1..first_kept);
            self.has_gap = true;
        }
    }
}

fn is_drawing(edit: &Edit) -> bool {
    edit.origin == Origin::Drawn && !edit.world.pattern().is_empty()
}
