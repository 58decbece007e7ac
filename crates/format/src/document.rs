//! What a pattern file holds, and the formats it can be written in.

use lifeforms_core::{Message, Worded, World, message};
use std::fmt;

/// A world with what its author says about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// The cells, rule, grid and generation.
    pub world: World,
    /// Empty if it has none.
    pub name: String,
    /// Empty if unknown.
    pub author: String,
    /// Lines joined by `\n`.
    pub comments: String,
}

impl Document {
    /// A document with no name, author or comments.
    pub fn new(world: World) -> Self {
        Self { world, ..Self::default() }
    }

    pub(crate) fn has_notes(&self) -> bool {
        [&self.name, &self.author, &self.comments].iter().any(|note| !note.is_empty())
    }
}

/// A format that can be written. Reading needs none, since it goes by content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Extended RLE, which holds everything.
    Rle,
    /// Rows of `.` and `O`, with no position, rule, grid or generation.
    Plaintext,
    /// A list of live cells, with no rule, grid or generation.
    Life106,
    /// Golly's quadtree format, which holds everything and suits vast patterns.
    Macrocell,
    /// A bounded world whole, as rows of `0,1`, with no rule, generation or notes.
    Csv,
}

impl Worded for Format {
    fn message(&self) -> Message {
        match self {
            Self::Rle => "RLE".message(),
            Self::Plaintext => message!("plaintext"),
            Self::Life106 => "Life 1.06".message(),
            Self::Csv => "CSV".message(),
            Self::Macrocell => message!("macrocell"),
        }
    }
}

/// Something that was lost or guessed at. It prints as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) Message);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Worded for Warning {
    fn message(&self) -> Message {
        self.0.clone()
    }
}
