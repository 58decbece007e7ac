//! The objects that a world settles into.

use crate::catalogue::{Body, Catalogue};
use crate::cycle::least_motion;
use crate::identity::has_apgcodes;
use crate::living::living;
use crate::runner::{STRIDE, simulation_of};
use crate::settle::{Ending, Limits, decompose_recurring, settle};
use crate::tally::{Tally, tally};
use crate::tracker::{Decomposition, TrackLimits, track};
use lifeforms_core::engine::Simulation;
use lifeforms_core::job::Cancel;
use lifeforms_core::message::{Message, Worded, message};
use lifeforms_core::number::grouped;
use lifeforms_core::rule::Rule;
use lifeforms_core::world::World;

const LIMITS: Limits =
    Limits { generations: 200_000, nodes: 400_000, tracked: 20_000_000, work: 12_000_000_000 };
/// The most cells among which objects are counted. Each takes about 200 bytes meanwhile.
const MAX_CELLS: u128 = 2_000_000;
/// For how many generations the objects of a large or unsettled world are looked for.
const LAST_LOOK: u64 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Commonest first, escaped ships included. If it has not settled, those that there are so far.
    pub objects: Vec<Tally>,
    pub is_settled: bool,
    /// The generation at which the objects were counted.
    pub generation: u64,
    /// How many cells were in none of them.
    pub other_cells: u128,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum CensusError {
    Cancelled,
    UnsupportedRule(Rule),
    TooLarge { population: u128, generation: u64 },
}

impl Worded for CensusError {
    fn message(&self) -> Message {
        match self.clone() {
            Self::Cancelled => message!("the census was cancelled"),
            Self::UnsupportedRule(rule) => message!(
                "a census needs a Life-like, Generations or hexagonal rule that is the same in \
                 every direction, and {0} is not one",
                rule.to_string()
            ),
            Self::TooLarge { population, generation } => message!(
                "the pattern is too large for a census: it has {0} cells at generation {1}",
                grouped(population),
                grouped(generation)
            ),
        }
    }
}

pub fn census(world: &World, cancel: &Cancel) -> Result<Census, CensusError> {
    let world = &living(world);
    let mut taker = CensusTaker::new(world)?;
    let Outcome { last, settled_by, parts } = taker.take(world, LIMITS, cancel, |_| false);
    let is_settled = settled_by.is_some();
    let parts = parts.or_else(|| taker.last_look(&last, is_settled, cancel));
    if cancel.is_cancelled() {
        return Err(CensusError::Cancelled);
    }
    let generation = last.generation();
    let Some(parts) = parts else {
        return Err(CensusError::TooLarge { population: last.pattern().population(), generation });
    };
    Ok(Census {
        objects: tally(parts.bodies.iter().flat_map(Body::identities)),
        is_settled: is_settled || parts.is_final,
        generation,
        other_cells: parts.loose.len() as u128,
    })
}

/// Takes one census after another under the same rule.
pub struct CensusTaker {
    pub(super) simulation: Simulation,
    pub(super) catalogue: Catalogue,
}

pub struct Outcome {
    /// The last world reached.
    pub last: World,
    /// A generation by which it had settled, if it did.
    pub settled_by: Option<u64>,
    /// What is in it, if it has settled and is small enough to take apart.
    pub parts: Option<Decomposition>,
}

impl CensusTaker {
    pub fn new(world: &World) -> Result<Self, CensusError> {
        let catalogue = Catalogue::new(world.rule()).filter(|_| has_apgcodes(world.rule()));
        let catalogue = catalogue.ok_or(CensusError::UnsupportedRule(world.rule().clone()))?;
        Ok(Self { simulation: simulation_of(world), catalogue })
    }

    /// `is_enough` is as for `settle`.
    pub fn take(
        &mut self,
        world: &World,
        limits: Limits,
        cancel: &Cancel,
        is_enough: impl FnMut(&World) -> bool,
    ) -> Outcome {
        let catalogue = Some(&mut self.catalogue);
        let (last, ending) =
            settle(&mut self.simulation, catalogue, world, limits, cancel, is_enough);
        let settled_by = match ending {
            Ending::Scatters(_) => Some(last.generation()),
            Ending::Recurs { span } => Some(last.generation() - span),
            Ending::Unsettled => None,
        };
        let parts = match ending {
            Ending::Scatters(parts) => Some(parts),
            Ending::Recurs { span } => {
                let span = self.shortened(span, &last, cancel);
                decompose_recurring(&mut self.catalogue, &last, span, limits, cancel)
            }
            Ending::Unsettled => None,
        };
        Outcome { last, settled_by, parts }
    }

    /// A ship on a round world is tracked for whole spans, which may be many times its lap.
    fn shortened(&mut self, span: u64, world: &World, cancel: &Cancel) -> u64 {
        if span <= STRIDE || !world.topology().is_finite() {
            return span;
        }
        let motion = least_motion(&mut self.simulation, world, span, cancel);
        motion.map_or(span, |motion| motion.period.max(STRIDE))
    }

    /// What is in a world that has not settled, or was too large to take apart on the way.
    fn last_look(
        &mut self,
        world: &World,
        is_settled: bool,
        cancel: &Cancel,
    ) -> Option<Decomposition> {
        let population = world.pattern().population().min(MAX_CELLS) as usize;
        let limits = TrackLimits {
            generations: if is_settled { u64::MAX } else { LAST_LOOK },
            cells: LIMITS.tracked.max(LAST_LOOK as usize * population),
            population: MAX_CELLS,
        };
        let parts = track(&mut self.catalogue, world, limits, cancel)?;
        // Every cell of a settled world is in some object, so any left over were out of reach.
        if is_settled && !parts.loose.is_empty() { None } else { Some(parts) }
    }
}
