//! Searches that use every core, and report as they go.

pub mod parents;
pub mod soups;
