//! Pattern files and pasted text.
//!
//! - **Reading goes by content.** [`read`] takes the published formats, zips, images, and boards as
//!   people write them by hand or in source code. It gives a [`Reading`]: a [`Document`] and warnings.
//! - **A reader accounts for all of its input.** What it did not use is reported, or at least keeps
//!   the file from being written over: see [`Reading::loss_if_overwritten`].
//! - **Nothing is guessed in silence.** [`ReadOptions::examine`] gives [`Contents`] for a user to choose from.
//! - **Writing says what it loses.** [`write()`] and [`save`] list what the [`Format`] could not hold.
//!
//! ```
//! use lifeforms_format::{Format, read, write};
//!
//! let reading = read(b"My glider\n0,1,0\n0,0,1\n1,1,1")?;
//! let mut rle = Vec::new();
//! write(&reading.document, Format::Rle, &mut rle)?;
//! assert!(rle.ends_with(b"bo$2bo$3o!\n"));
//!
//! // The title is in no document, so the file must not be replaced.
//! assert!(reading.loss_if_overwritten(Format::Csv).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside, `unpack` takes off gzip, `decode` turns bytes into text, `sniff` finds the
//! pattern and picks its reader, and that reader paints a `Canvas` and fills in a `Draft`.

#![warn(missing_docs)]

pub mod apgcode;
pub mod atomic_file;
mod board;
mod bundle;
mod config_folder;
mod document;
mod error;
mod file;
mod lenia;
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
mod write;

pub use atomic_file::check_writable;
pub use bundle::{Bundle, Member};
pub use config_folder::config_folder;
pub use document::{Document, Format, Warning};
pub use error::{ReadError, WriteError};
pub use file::{is_code_or_link, open, save, save_as};
pub use raster::{Photo, Tracing};
pub use read::draft::{Doubt, Question, Reading};
pub use read::figure::Figure;
pub use read::memory::check_memory;
pub use read::placing::{GridChoice, PlacingError};
pub use read::{Contents, ReadOptions, Shade, read, text_of};
pub use rle::rle_of_area;
pub use rules::blocks::read_rule_file;
pub use rules::{RULES_FOLDER, RulePlaces, golly_folders, split_rule_path};
pub use write::rename::with_notes;
pub use write::{check_holds, write};

/// What nearly every reader needs.
mod prelude {
    pub(crate) use crate::error::{Cause, Fault};
    pub(crate) use crate::read::canvas::Canvas;
    pub(crate) use crate::read::draft::{Draft, Question};
    pub(crate) use crate::read::lines::{Line, Lines};
    pub(crate) use crate::read::memory;
    pub(crate) use lifeforms_core::{Pattern, Point, Rect, message};
}

#[cfg(test)]
mod tests;
