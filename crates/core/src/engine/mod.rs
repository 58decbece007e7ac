//! Runs worlds forward.
//!
//! A rule that is logic on bits is compiled to a `kernel`, which the `direct` engine and `hashlife`
//! share. Any other rule of range 1 becomes a `transition`, which the `changes` engine and
//! `hashlife` share. `Method` says which engines run which rule. The soup search uses kernels too.

mod changes;
mod chooser;
mod clock;
mod cyclic;
mod dense;
mod direct;
mod general;
mod hashlife;
pub mod kernel;
mod lenia;
mod marks;
mod options;
mod range;
mod recurrence;
mod rows;
mod simulation;
mod transition;

pub use options::{Choice, DEFAULT_MEMORY_MB, Options};
pub use simulation::{Replay, Simulation, Stop};

use crate::pattern::Block;
use crate::rule::cyclic::Cyclic;
use crate::rule::range::Sums;
use crate::rule::{Phase, RowRule, Stepping};
use crate::{Cancel, Cancelled, Message, Pattern, Point, Rect, Rule, Worded, World, message};
use changes::Changes;
use cyclic::CyclicEngine;
use dense::Dense;
use direct::Direct;
use general::General;
use hashlife::HashLife;
use kernel::Kernel;
use lenia::LeniaEngine;
use marks::MarksEngine;
use range::RangeEngine;
use rows::RowEngine;
use std::sync::Arc;
use std::time::Instant;
use transition::Transition;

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
    /// As [`Simulation::peek`].
    fn peek(&self, _area: Rect) -> Option<Vec<(Point, Block)>> {
        None
    }
    /// As [`Simulation::outline`].
    fn outline(&self) -> Option<(u128, Option<Rect>)> {
        None
    }
    /// As [`World::ends_in_empty_row`], of the snapshot that has just been taken.
    fn ends_in_empty_row(&self) -> bool {
        false
    }
}

/// A HashLife, which is worth keeping from one world to the next for its cache.
trait HashLifeEngine: Engine {
    /// Takes up other cells under the same rule.
    fn load(&mut self, world: &World, cancel: &Cancel) -> Result<(), Stop>;
    /// The memory that it holds.
    fn bytes(&self) -> usize;
    /// Says whether to keep streams apart from now on, which needs a method that `has_streams`.
    fn keep_streams_apart(&mut self, is_wanted: bool);
    /// Whether that looks worth its cost, if there has been enough work since it was last asked.
    fn sees_streams(&mut self) -> Option<bool>;
}

/// A way of stepping a rule, with whatever its engines share. A new engine gets a variant here.
enum Method {
    Bits(Arc<Kernel>),
    Sums(Arc<Sums>),
    Lenia(Arc<lenia::Stepper>),
    MarkedSums(Arc<Sums>),
    Cyclic(Cyclic),
    States(Arc<Transition>),
    Rows(Arc<RowRule>),
    CellByCell,
}

impl Method {
    pub fn of(rule: &Rule, options: Options) -> Self {
        match rule.definition().stepping() {
            Stepping::Bits(logic) => Self::Bits(Arc::new(Kernel::new(logic, options.level))),
            Stepping::MarkedBits(logic, marks, neighbourhood) => {
                let base = Kernel::new(logic, options.level);
                Self::Bits(Arc::new(base.with_marks(marks, neighbourhood, rule.states())))
            }
            Stepping::Blocks(tables) => {
                Self::Bits(Arc::new(Kernel::for_blocks(&tables, options.level)))
            }
            Stepping::Sums(sums) => Self::Sums(sums.clone()),
            Stepping::Lenia(rule) => {
                Self::Lenia(Arc::new(lenia::Stepper::new(rule, options.level)))
            }
            Stepping::Rows(rule) => Self::Rows(rule.clone()),
            Stepping::MarkedSums(sums) => Self::MarkedSums(sums.clone()),
            Stepping::Cyclic(&rule) => Self::Cyclic(rule),
            Stepping::Lookup(_) | Stepping::CellByCell => {
                Transition::of(rule).map(Arc::new).map_or(Self::CellByCell, Self::States)
            }
        }
    }

    /// The engine that computes every generation, with a world's cells in it.
    pub fn direct_engine(
        &self,
        world: &World,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Box<dyn Engine>, Stop> {
        Ok(match self {
            Self::Bits(kernel) if Dense::suits(world, kernel, options) => {
                Box::new(Dense::new(world, kernel.clone(), options))
            }
            Self::Bits(kernel) => Box::new(Direct::new(world, kernel.clone(), options, cancel)?),
            Self::Sums(sums) => Box::new(RangeEngine::new(world, sums.clone(), options, cancel)?),
            Self::Lenia(rule) => Box::new(LeniaEngine::new(world, rule.clone(), options, cancel)?),
            Self::MarkedSums(sums) => {
                Box::new(MarksEngine::new(world, sums.clone(), options, cancel)?)
            }
            Self::Cyclic(rule) => Box::new(CyclicEngine::new(world, *rule, options, cancel)?),
            Self::States(rule) => Box::new(Changes::new(world, rule.clone(), options, cancel)?),
            Self::Rows(rule) => Box::new(RowEngine::new(world, rule.clone(), options)?),
            Self::CellByCell => Box::new(General { world: world.clone(), options }),
        })
    }

    pub fn has_hashlife(&self) -> bool {
        matches!(self, Self::Bits(_) | Self::States(_))
    }

    /// Whether its HashLife can keep streams apart, under the rule that it was made for.
    pub fn has_streams(&self, rule: &Rule) -> bool {
        let is_uniform = rule.phase_at(Point::new(1, 1), 1) == Phase::default();
        matches!(self, Self::Bits(kernel) if kernel.planes == 1) && is_uniform
    }

    /// A HashLife with no cells.
    pub fn hashlife(&self, options: Options) -> Option<Box<dyn HashLifeEngine>> {
        match self {
            Self::Bits(kernel) => Some(Box::new(HashLife::new(kernel.clone(), options))),
            Self::States(rule) => Some(Box::new(HashLife::new(rule.clone(), options))),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
