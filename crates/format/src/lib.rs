//! Pattern files and pasted text.
//!
//! Reading has four steps, which `read` puts together: `unpack` takes off gzip or a picture,
//! `decode` turns the bytes into text, `sniff` finds the pattern and picks its reader, and that
//! reader fills in a `Draft`. Text in no published format goes to `board`, and an image to `raster`.
//! Most readers paint a `Canvas` row by row, and most writers walk the `rows` of a pattern.

pub mod apgcode;
pub mod atomic_file;
mod board;
mod bundle;
mod document;
mod error;
mod file;
mod life;
mod macrocell;
mod mcell;
mod notes;
pub mod picture;
mod plaintext;
mod raster;
mod read;
mod rle;
mod rules;
mod warning;
mod write;

pub use bundle::{Bundle, Member};
pub use document::{Document, Format};
pub use error::{ReadError, WriteError};
pub use file::open;
pub use file::save;
pub use raster::{Photo, Tracing};
pub use read::decode::text_of;
pub use read::doubt::Doubt;
pub use read::draft::Reading;
pub use read::examine;
pub use read::memory;
pub use read::options::{ReadOptions, Shade};
pub use read::{Contents, read};
pub use rules::{
    RULE_EXTENSIONS, RULES_FOLDER, RulePlaces, config_folder, is_rule_path, read_rule_file,
    split_rule_path,
};
pub use warning::Warning;
pub use write::rename::with_notes;
pub use write::{check_holds, write};

#[cfg(test)]
mod tests;
