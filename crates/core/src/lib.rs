//! Rules, patterns, worlds and the engines that run them.

pub mod engine;
pub mod geometry;
pub mod job;
pub mod message;
pub mod number;
pub mod pattern;
pub mod rule;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod world;
