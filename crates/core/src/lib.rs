//! Rules, patterns, worlds and the engines that run them.
//!
//! - A [`Pattern`] is an immutable, shared quadtree of cells. A copy costs nothing, so whole patterns
//!   are passed between threads and kept for undo.
//! - A [`Rule`] says what a cell becomes, and a [`Topology`] how large the grid is and how its edges
//!   join. A [`World`] is a pattern with both, at some generation.
//! - A [`Simulation`] runs a world. It picks the engine, and keeps to a memory budget.
//! - Whatever can take long is given a [`Cancel`]. [`Jobs`] runs such work on other threads.
//! - Text for the user is a [`Message`], which prints in English and can still be translated.
//!
//! ```
//! use lifeforms_core::{Cancel, Pattern, Point, Simulation, World};
//!
//! let row: Pattern = (-1..=1).map(|x| Point::new(x, 0)).collect();
//! let blinker = World::new(&row, "B3/S23".parse()?, "T8,8".parse()?);
//! let later = Simulation::new(blinker).run_for(1_000_001, &Cancel::never())?;
//! assert!(later.pattern().cells().all(|(cell, state)| cell.x == 0 && state == 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The three modules go a level deeper: the quadtree's nodes for readers and painters, the families
//! of rules, and the vector kernels for searches.

pub mod engine;
mod folding;
mod geometry;
mod job;
mod message;
mod number;
pub mod pattern;
pub mod rule;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod turn;
mod world;

pub use engine::{Choice, DEFAULT_MEMORY_MB, Halt, Options, Replay, Simulation, Stop};
pub use folding::folded;
pub use geometry::{
    COORDINATE_LIMIT, MAX_SIDE, Point, Rect, Surface, Symmetry, Topology, TopologyError,
};
pub use job::{Cancel, Cancelled, Job, Jobs, LatestRequest, Queue, Update, Worker};
pub use message::{
    English, FileError, Language, Message, Worded, as_io_error, messages, sentences, shortened,
    translatable, with_commas,
};
pub use number::{
    NumberStyle, fraction, grouped, narrowed, parse_number, parse_size, prime_factors, rounded,
    signed,
};
pub use pattern::{Builder, Pattern};
pub use rule::{GAMES, Game, Rule, RuleError, Tiling, game_name};
pub use turn::{check_turn, turned};
pub use world::{Explanation, World, parse_grid_for, parse_rule_and_grid, split_rule_and_grid};
