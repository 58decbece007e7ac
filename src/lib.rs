//! Conway's Life and other cellular automata: the library behind the Lifeforms programs.
//!
//! [`read`] a pattern, run its [`World`] in a [`Simulation`], and [`write()`] the result. Between those,
//! [`analysis`] says what a world holds and how it ends, and [`render`] draws it. Whatever can take
//! long is given a [`Cancel`].
//!
//! ```
//! use lifeforms::analysis::{Budget, census};
//! use lifeforms::{Cancel, Document, Format, Simulation};
//!
//! let r_pentomino = lifeforms::read(b"b2o$2o$bo!")?.document;
//! let ash = Simulation::new(r_pentomino.world).run_for(1103, &Cancel::never())?;
//! assert_eq!(ash.pattern().cells().count(), 116);
//!
//! let commonest = &census(&ash, Budget::CENSUS, &Cancel::never())?.objects[0];
//! assert_eq!((commonest.name, commonest.count), (Some("Block"), 8));
//!
//! let mut file = Vec::new();
//! lifeforms::write(&Document::new(ash), Format::Rle, &mut file)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "gui")]
mod window;

pub use lifeforms_analysis as analysis;
#[doc(hidden)]
pub use lifeforms_cli::main as cli_main;
pub use lifeforms_core::{
    Builder, Cancel, Cancelled, Choice, Halt, Message, Options, Pattern, Point, Rect, Rule,
    RuleError, Simulation, Stop, Surface, Symmetry, Topology, TopologyError, World,
};
pub use lifeforms_format::{
    Document, Format, ReadError, ReadOptions, Reading, RulePlaces, Shade, Warning, WriteError,
    read, write,
};
pub use lifeforms_render as render;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use window::main as window_main;
