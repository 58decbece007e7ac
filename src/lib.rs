//! Conway's Life and other cellular automata.

// Without the window, much of what it alone calls goes unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod analysis;
mod atomic_file;
mod cli;
mod engine;
mod format;
mod geometry;
mod history;
mod number;
mod pattern;
mod render;
mod rule;
mod store;
#[cfg(test)]
mod testing;
mod workbench;
mod world;

#[doc(hidden)]
pub use cli::main as cli_main;
pub use engine::{Halt, Simulation};
pub use format::{Document, Format, ReadError, Reading, Warning, WriteError, read, write};
pub use geometry::{Point, Rect, Topology, TopologyError};
pub use pattern::Pattern;
pub use rule::{Rule, RuleError};
pub use world::World;
