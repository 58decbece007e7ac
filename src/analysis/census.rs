//! The objects that a world settles into.

use super::catalogue::{Body, Catalogue};
use super::runner::Runner;
use super::settle::{Ending, Limits, dissect, settle};
use super::tally::{Tally, tally};
use super::tracker::{Reach, Sighting, track};
use super::watch::Watch;
use crate::job::Cancel;
use crate::number::grouped;
use crate::world::World;
use std::time::Duration;

const LIMITS: Limits = Limits { generations: 200_000, nodes: 400_000, tracked: 20_000_000 };
const PATIENCE: Duration = Duration::from_secs(10);
/// The most cells among which objects are counted. Each takes about 200 bytes meanwhile.
const MOST_CELLS: u128 = 2_000_000;
/// For how many generations the objects of a large or unsettled world are looked for.
const LAST_LOOK: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("the census was cancelled")]
    Cancelled,
    #[error(
        "the pattern is too large for a census: it has {} cells at generation {}",
        grouped(*population),
        grouped(*generation)
    )]
    TooLarge { population: u128, generation: u64 },
}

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

pub fn census(world: &World, cancel: &Cancel) -> Result<Census, CensusError> {
    let watch = Watch::new(cancel);
    let mut taker = CensusTaker::new(world);
    let (last, is_settled, sighting) = taker.take(world, LIMITS, watch.lasting(PATIENCE));
    let sighting = sighting.or_else(|| taker.last_look(&last, is_settled, watch));
    if cancel.is_cancelled() {
        return Err(CensusError::Cancelled);
    }
    let generation = last.generation;
    let Some(sighting) = sighting else {
        return Err(CensusError::TooLarge { population: last.pattern.population(), generation });
    };
    Ok(Census {
        objects: tally(sighting.bodies.iter().flat_map(Body::identities)),
        is_settled: is_settled || sighting.is_final,
        generation,
        other_cells: sighting.loose.len() as u128,
    })
}

/// Takes one census after another under the same rule.
pub struct CensusTaker {
    runner: Runner,
    catalogue: Catalogue,
}

impl CensusTaker {
    pub fn new(world: &World) -> Self {
        Self { runner: Runner::new(world), catalogue: Catalogue::new(world.rule) }
    }

    /// The last world reached, whether it has settled, and if so what is in it.
    pub fn take(
        &mut self,
        world: &World,
        limits: Limits,
        watch: Watch,
    ) -> (World, bool, Option<Sighting>) {
        match settle(&mut self.runner, Some(&mut self.catalogue), world, limits, watch) {
            (last, Ending::Scatters(sighting)) => (last, true, Some(sighting)),
            (last, Ending::Recurs { span }) => {
                let sighting = dissect(&mut self.catalogue, &last, span, limits, watch);
                (last, true, sighting)
            }
            (last, Ending::Unsettled) => (last, false, None),
        }
    }

    /// What is in a world that has not settled, or was too large to take apart on the way.
    fn last_look(&mut self, world: &World, is_settled: bool, watch: Watch) -> Option<Sighting> {
        let generations = if is_settled { u64::MAX } else { LAST_LOOK };
        let cells = (LAST_LOOK as u128 * world.pattern.population().min(MOST_CELLS)) as usize;
        let cells = cells.max(LIMITS.tracked);
        let reach = Reach { generations, cells, population: MOST_CELLS };
        let sighting = track(&mut self.catalogue, world, reach, watch)?;
        // Every cell of a settled world is in some object, so any left over were out of reach.
        if is_settled && !sighting.loose.is_empty() { None } else { Some(sighting) }
    }
}
