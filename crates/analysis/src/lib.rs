//! What a world holds, what will become of it, and why.
//!
//! Two tools do the work. The engine runs a world far ahead while `settle` watches for signs of
//! rest. The `tracker` runs it a short way with a label on every cell, to learn which cells act on
//! each other; each group that repeats is then cut into objects and named by the `catalogue`.
//!
//! Every function that takes `cancel` looks at it often, and gives `None` once it is set. All
//! limits count work and not time, so that an answer is the same on every machine.
//!
//! The tracker needs a rule that is logic on bits. Under any other, only whole worlds are compared.
//! A world that grows for ever may be a gun or a puffer, which `emitter` establishes.

mod agar;
mod catalogue;
mod cell;
mod census;
mod check;
mod cost;
mod cycle;
mod description;
mod difference;
mod emitter;
mod explain;
mod fate;
mod fingerprint;
mod forecast;
mod gap;
mod groups;
mod identify;
mod identity;
pub mod library;
mod living;
mod names;
mod orbit;
mod orientation;
mod paths;
mod reaction;
mod runner;
pub mod search;
mod separate;
mod settle;
mod stepper;
mod survey;
mod tally;
mod thorough;
mod tracker;
pub mod words;

pub use census::{CensusError, census};
pub use check::{Answer, Check, Diagnosis, Mistake, Question, check};
pub use cycle::shift_between;
pub use description::{Description, describe};
pub use difference::{Divergence, differing_cells, divergence};
pub use explain::changes;
pub use fate::{Fate, Flight, SoupAnalyser};
pub use forecast::{Forecast, forecast};
pub use identify::{Verdict, identify, identify_with_marks};
pub use identity::{Identity, ObjectKind, has_apgcodes};
pub use names::all as object_names;
pub use orbit::lcm;
pub use reaction::{Reaction, reaction};
pub use runner::simulation_of;
pub use survey::Coverage;
pub use survey::{Object, Survey, survey};
pub use tally::Tally;
pub use thorough::survey_thoroughly;

#[cfg(test)]
mod tests;
