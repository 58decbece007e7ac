//! The two searches of the Discover view. Each uses every core, and reports as it goes.

pub mod parents;
pub mod soups;
