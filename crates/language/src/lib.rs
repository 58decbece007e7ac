//! The translations in `translations/`, which are built into the program.
//!
//! - [`BUNDLED`] lists them, and [`for_locales`] picks the one that a system asks for.
//! - A [`Translation`] words both Rust's messages and Slint's. Whatever it lacks, or has only in a
//!   stale form, stays English.
//!
//! ```
//! use lifeforms_core::message;
//!
//! let spanish = lifeforms_language::for_locales(&["es-ES"]).expect("it is built in");
//! let translation = spanish.load("es-ES")?;
//! assert_eq!(message!("File").translated(&translation), "Archivo");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod bundled;
mod translation;

pub use bundled::{BUNDLED, Bundled, ENGLISH, for_locales};
pub use translation::Translation;
