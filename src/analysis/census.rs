//! The objects that a world settles into.

use super::catalogue::{Body, Catalogue};
use super::runner::Runner;
use super::settle::{Ending, Limits, dissect, settle};
use super::tally::{Tally, tally};
use super::tracker::{Reach, Sighting, track};
use super::watch::Watch;
use crate::job::Cancel;
use crate::world::World;
use std::time::Duration;

const LIMITS: Limits = Limits { generations: 200_000, nodes: 400_000, tracked: 20_000_000 };
const PATIENCE: Duration = Duration::from_secs(10);
/// The look at a world that has not settled.
const LAST_LOOK: Reach = Reach { generations: 64, cells: LIMITS.tracked };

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

pub fn census(world: &World, cancel: &Cancel) -> Option<Census> {
    let (watch, mut taker) = (Watch::new(cancel), CensusTaker::new(world));
    let (last, is_settled, sighting) = taker.take(world, LIMITS, watch.lasting(PATIENCE));
    let sighting = sighting.or_else(|| track(&mut taker.catalogue, &last, LAST_LOOK, watch));
    let other_cells =
        sighting.as_ref().map_or(last.pattern.population(), |s| s.loose.len() as u128);
    let objects = tally(sighting.iter().flat_map(|s| &s.bodies).flat_map(Body::identities));
    watch.check().map(|()| Census { objects, is_settled, generation: last.generation, other_cells })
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
}
