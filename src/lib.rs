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

#[cfg(feature = "gui")]
mod window;

#[doc(hidden)]
pub use lifeforms_cli::main as cli_main;
pub use lifeforms_core::engine::{Halt, Simulation};
pub use lifeforms_core::geometry::{Point, Rect, Topology, TopologyError};
pub use lifeforms_core::pattern::Pattern;
pub use lifeforms_core::rule::{Rule, RuleError};
pub use lifeforms_core::world::World;
pub use lifeforms_format::{
    Document, Format, ReadError, Reading, Warning, WriteError, read, write,
};
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use window::main as window_main;
