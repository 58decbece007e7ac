//! Runs worlds forward.
//!
//! A rule that is logic on bits is compiled to a `kernel`, which the `direct` engine and `hashlife`
//! share. Any other rule of range 1 becomes a `transition`, which the `changes` engine and
//! `hashlife` share. `method` says which engines run which rule. The soup search uses kernels too.

mod bytes;
mod changes;
mod chooser;
mod direct;
mod general;
mod hashlife;
pub mod kernel;
mod method;
mod options;
mod range;
mod run;
mod simulation;
mod transition;

pub use options::{Choice, DEFAULT_MEMORY_MB, Options};
pub use run::{Replay, Stop};
pub use simulation::Simulation;

use crate::{Cancel, Cancelled, Message, Pattern, Worded, World, message};
use std::time::Instant;

/// Why a simulation could go no further. Its last whole generation is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Halt {
    /// The pattern needs more memory than it is allowed.
    #[non_exhaustive]
    MemoryBudget {
        /// The budget.
        megabytes: usize,
    },
    /// A cell was about to go 2⁵⁸ cells from the origin.
    CoordinateLimit,
    /// The generation would not fit in 64 bits.
    GenerationLimit,
}

impl Worded for Halt {
    fn message(&self) -> Message {
        match self {
            Self::MemoryBudget { megabytes } => {
                message!("the pattern needs more than the memory budget of {0} MB", megabytes)
            }
            Self::CoordinateLimit => {
                message!("the pattern has reached the coordinate limit, 2^58 cells from the origin")
            }
            Self::GenerationLimit => message!("generations are counted no further than 2^64 - 1"),
        }
    }
}

/// Whatever stops an engine, it is left at a whole generation and can carry on from there.
trait Engine: Send + Sync {
    fn generation(&self) -> u64;
    /// Works toward a later generation, and returns soon after the deadline.
    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop>;
    /// The present cells. An engine keeps room for them within its memory budget.
    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled>;
    /// How many cells a snapshot would have.
    fn population(&mut self, cancel: &Cancel) -> Result<u128, Cancelled> {
        Ok(self.snapshot(cancel)?.population())
    }
}

/// A HashLife, which is worth keeping from one world to the next for its cache.
trait HashLifeEngine: Engine {
    /// Takes up other cells under the same rule.
    fn load(&mut self, world: &World, cancel: &Cancel) -> Result<(), Stop>;
    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

#[cfg(test)]
mod tests;
