//! Which engines can run a rule.
//!
//! To add an engine, implement `Engine`, and give it a variant of `Method` here.

use super::changes::Changes;
use super::direct::Direct;
use super::general::General;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::range::RangeEngine;
use super::transition::Transition;
use super::{Engine, HashLifeEngine, Options, Stop};
use crate::rule::Stepping;
use crate::rule::range::Sums;
use crate::{Cancel, Rule, World};
use std::sync::Arc;

/// A way of stepping a rule, with whatever its engines share.
pub enum Method {
    Bits(Arc<Kernel>),
    Sums(Arc<Sums>),
    States(Arc<Transition>),
    CellByCell,
}

impl Method {
    pub fn of(rule: &Rule, options: Options) -> Self {
        match rule.definition().stepping() {
            Stepping::Bits(logic) => Self::Bits(Arc::new(Kernel::new(logic, options.level))),
            Stepping::MarkedBits(logic, neighbourhood) => {
                Self::Bits(Arc::new(Kernel::new(logic, options.level).with_marks(neighbourhood)))
            }
            Stepping::Sums(sums) => Self::Sums(sums.clone()),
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
            Self::Bits(kernel) => Box::new(Direct::new(world, kernel.clone(), options, cancel)?),
            Self::Sums(sums) => Box::new(RangeEngine::new(world, sums.clone(), options, cancel)?),
            Self::States(rule) => Box::new(Changes::new(world, rule.clone(), options, cancel)?),
            Self::CellByCell => Box::new(General::new(world, options, cancel)?),
        })
    }

    pub fn has_hashlife(&self) -> bool {
        matches!(self, Self::Bits(_) | Self::States(_))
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
