//! Pattern files and pasted text.
//!
//! Reading has four steps, which `input` puts together: `unpack` takes off gzip or a picture,
//! `decode` turns the bytes into text, `sniff` finds the pattern and picks its reader, and that
//! reader fills in a `Draft`. Most readers paint a `Canvas` row by row, and most writers walk the
//! `rows` of a pattern.

pub mod apgcode;
mod canvas;
mod decode;
mod document;
mod draft;
mod error;
mod file;
mod gzip;
mod input;
mod life;
mod limits;
mod lines;
mod losses;
mod macrocell;
pub mod memory;
mod node_budget;
mod notes;
mod output;
pub mod picture;
mod plaintext;
mod rename;
mod rle;
mod rows;
mod sniff;
mod text;
mod unpack;
mod warning;

pub use document::{Document, Format};
pub use draft::Reading;
pub use error::{ReadError, WriteError};
pub use file::{open, save};
pub use input::{read, read_from};
pub use output::write;
pub use rename::with_notes;
pub use warning::Warning;

#[cfg(test)]
mod tests;
