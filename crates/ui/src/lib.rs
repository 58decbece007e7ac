//! The code that Slint generates from `ui/`. It is a crate by itself so that it is rarely compiled.

slint::include_modules!();
