//! The code that Slint generates from `ui/`. It is a crate by itself so that it is rarely compiled.

slint::include_modules!();

/// Each language in `translations/`, with the text of its PO file.
pub const LANGUAGES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/languages.rs"));
