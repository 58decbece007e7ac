//! Pattern files and pasted text.
//!
//! Reading unpacks the bytes, sniffs out the pattern and its format, and hands it to that format's
//! reader. Most readers paint a canvas row by row, and most writers walk the rows of a pattern.

pub mod apgcode;
mod canvas;
mod document;
mod draft;
mod error;
mod file;
mod input;
mod life;
mod limits;
mod lines;
mod macrocell;
mod notes;
mod output;
pub mod picture;
mod plaintext;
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
pub use warning::Warning;

#[cfg(test)]
mod tests;
