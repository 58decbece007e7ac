//! The format of `board.toml`: the board as it was when the program last ran.

use super::versioned::{Migration, Versioned};
use crate::history::{Edit, Summary};
use crate::prelude::*;
use lifeforms_format::{self as format, Format, ReadOptions};
use lifeforms_render::Camera;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use toml::{Table, Value};

/// The edits between the start and the latest are kept only up to about this much memory.
const MAX_EDIT_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct LastBoard {
    #[serde(default)]
    pub id: u32,
    /// The grid that the user last chose. Version 1 did not say.
    home: Option<String>,
    #[serde(default)]
    has_gap: bool,
    board: Macrocell,
    /// Only version 1 kept the view here.
    pub camera: Option<Camera>,
    /// The first is what Reset goes back to.
    edits: Vec<StoredEdit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredEdit {
    drawn: bool,
    /// Absent if it is the board itself.
    world: Option<Macrocell>,
    uncut: Option<Macrocell>,
}

impl Versioned for LastBoard {
    const FILE_NAME: &str = "board.toml";
    const MIGRATIONS: &[Migration] = &[earlier_to_edits];
}

/// Version 1 listed the last drawing and the changes of game since, unless that was the board.
///
/// It did not say whether the user drew it, so it is taken that they did.
fn earlier_to_edits(table: &mut Table) {
    let earlier = match table.remove("earlier") {
        Some(Value::Array(worlds)) => worlds,
        _ => Vec::new(),
    };
    let mut edits = vec![Table::new(); earlier.len().max(1)];
    for (index, edit) in edits.iter_mut().enumerate() {
        edit.insert("drawn".into(), (index == 0).into());
    }
    for (edit, world) in edits.iter_mut().zip(earlier) {
        edit.insert("world".into(), world);
    }
    table.insert("edits".into(), edits.into());
}

impl From<Summary> for LastBoard {
    fn from(mut summary: Summary) -> Self {
        summary.shorten(MAX_EDIT_BYTES);
        let stored = |Edit { world, origin, uncut }| {
            let is_board = world.is_copy_of(&summary.document.world);
            let world = (!is_board).then(|| Macrocell(Document::new(world)));
            let uncut = uncut.map(|world| Macrocell(Document::new(world)));
            StoredEdit { drawn: origin == Origin::Drawn, world, uncut }
        };
        Self {
            id: summary.id,
            home: Some(summary.home.to_string()),
            has_gap: summary.has_gap,
            camera: None,
            edits: summary.edits.into_iter().map(stored).collect(),
            board: Macrocell(summary.document),
        }
    }
}

impl From<LastBoard> for Summary {
    fn from(stored: LastBoard) -> Self {
        let Macrocell(document) = stored.board;
        let present = &document.world;
        let edit = |StoredEdit { drawn, world, uncut }| Edit {
            world: world.map_or_else(|| present.clone(), |Macrocell(edit)| edit.world),
            origin: if drawn { Origin::Drawn } else { Origin::Given },
            uncut: uncut.map(|Macrocell(uncut)| uncut.world),
        };
        let mut edits: Vec<Edit> = stored.edits.into_iter().map(edit).collect();
        // Only a file that was changed by hand needs either of these.
        edits.sort_by_key(|edit| edit.world.generation());
        if edits.first().is_none_or(|start| start.world.generation() > present.generation()) {
            edits.insert(0, Edit::new(present.clone(), Origin::Drawn));
        }
        // A board with a name most likely came from a file, and its world with it.
        let likely_home =
            if document.name.is_empty() { present.topology() } else { Topology::CLASSIC };
        let home = stored.home.and_then(|grid| grid.parse().ok()).unwrap_or(likely_home);
        Self { id: stored.id, document, home, edits, has_gap: stored.has_gap }
    }
}

/// A document, stored as macrocell text, which holds a pattern of any extent.
#[derive(Clone, Debug, PartialEq)]
struct Macrocell(Document);

impl Serialize for Macrocell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        format::write(&self.0, Format::Macrocell, &mut text).map_err(ser::Error::custom)?;
        serializer.serialize_str(&String::from_utf8_lossy(&text))
    }
}

impl<'de> Deserialize<'de> for Macrocell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        // In any other format a short text can take gigabytes, and a file holds many texts.
        if !text.trim_start().starts_with("[M2]") {
            return Err(de::Error::custom(message!("a board is not macrocell text")));
        }
        let reading =
            ReadOptions::for_own_text().read(text.as_bytes()).map_err(de::Error::custom)?;
        match reading.warnings.first() {
            Some(warning) => Err(de::Error::custom(warning)),
            None => Ok(Self(reading.document)),
        }
    }
}
