//! A pattern's name, author and comments, as comment lines.
//!
//! Text is written as it is wherever that reads back exactly. Otherwise a marker line comes first,
//! and only in a file with that marker does a backslash start an escape.

mod read;
mod write;

pub use read::Notes;
pub use write::{lines_for, write};

use std::ops::Range;

const MARKER: &str = "Escapes: \\\\ \\n \\u{hex}, and \\ joins lines";

/// How a format begins each kind of line.
pub struct Tags {
    name: &'static str,
    author: &'static str,
    comment: &'static str,
}

pub const HASH_TAGS: Tags = Tags { name: "#N ", author: "#O ", comment: "#C " };
pub const LIFE_TAGS: Tags = Tags { name: "#D Name: ", author: "#D Author: ", comment: "#D " };
pub const PLAINTEXT_TAGS: Tags = Tags { name: "!Name: ", author: "!Author: ", comment: "! " };

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Name,
    Author,
    Comment,
}

/// Where a pattern's notes lie in its text.
#[derive(Default)]
pub struct Layout {
    /// Each line of notes, from the top, without its indentation or line break.
    pub lines: Vec<(Field, Range<usize>)>,
    /// Where new notes go, unless the format cannot take any.
    pub home: Option<Home>,
}

pub struct Home {
    pub offset: usize,
    pub tags: &'static Tags,
}
