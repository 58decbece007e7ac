//! Conway's Life and other cellular automata: the library behind the Lifeforms programs.
//!
//! [`read`] a pattern, run its [`World`] in a [`Simulation`], and [`write()`] the result.
//!
//! ```
//! use lifeforms::{Document, Format, Simulation};
//!
//! let r_pentomino = lifeforms::read(b"b2o$2o$bo!")?.document;
//! let mut simulation = Simulation::new(r_pentomino.world);
//! simulation.advance(1103)?;
//! assert_eq!(simulation.world().pattern().population(), 116);
//!
//! let mut file = Vec::new();
//! lifeforms::write(&Document::new(simulation.world()), Format::Rle, &mut file)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod atomic_file;
mod cli;
mod engine;
mod export;
mod format;
mod geometry;
mod job;
mod message;
mod number;
mod pattern;
mod render;
mod rule;
mod search;
#[cfg(test)]
mod testing;
#[cfg(feature = "gui")]
mod window;
mod world;

// Only the window calls these four, but they are built and tested without it too.
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
mod history;
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
mod library;
#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
mod store;
#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
mod workbench;

#[doc(hidden)]
pub use cli::main as cli_main;
pub use engine::{Halt, Simulation};
pub use format::{
    Document, Format, ReadError, Reading, Warning, WriteError, read, read_with_marks, write,
};
pub use geometry::{Point, Rect, Topology, TopologyError};
pub use pattern::Pattern;
pub use rule::{Rule, RuleError};
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use window::main as window_main;
pub use world::World;
