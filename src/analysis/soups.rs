//! The census of many random soups.

use super::catalogue::Body;
use super::census::CensusTaker;
use super::settle::Limits;
use super::tally::{Counter, Tally};
use super::watch::Watch;
use crate::geometry::{Rect, Topology};
use crate::job::Cancel;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::sync::atomic::{AtomicU64, Ordering};

/// None of these is a time, so that a seed gives the same census on any machine.
const LIMITS: Limits = Limits { generations: 60_000, nodes: 4_000, tracked: 1_000_000 };

/// Random 16×16 soups, with half of the cells alive.
#[derive(Clone, Copy)]
pub struct Soups {
    pub rule: Rule,
    pub topology: Topology,
    pub seed: u64,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoupCensus {
    /// What the settled soups left, commonest first.
    pub objects: Vec<Tally>,
    /// How many soups were run, which is fewer than asked for only after cancelling.
    pub soups: u64,
    /// How many of those did not come apart into periodic objects.
    pub unsettled: u64,
}

impl Soups {
    pub const AREA: Rect = Rect::centred(16, 16);

    /// Runs the soups on the current thread pool, and counts in `started` as it goes.
    pub fn census(self, started: &AtomicU64, cancel: &Cancel) -> SoupCensus {
        let shares = rayon::broadcast(|_| self.run_share(started, Watch::new(cancel)));
        let (mut counter, mut soups, mut unsettled) = (Counter::default(), 0, 0);
        for share in shares {
            counter.absorb(share.counter);
            (soups, unsettled) = (soups + share.soups, unsettled + share.unsettled);
        }
        SoupCensus { objects: counter.finish(), soups, unsettled }
    }

    /// Each soup has a generator of its own, so it does not matter which thread takes it.
    fn soup(self, number: u64) -> World {
        let first = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(first.wrapping_add(number));
        World::new(&Pattern::random(Self::AREA, 0.5, &mut rng), self.rule, self.topology)
    }

    fn run_share(self, started: &AtomicU64, watch: Watch) -> Share {
        let (mut taker, mut share) = (CensusTaker::new(&self.soup(0)), Share::default());
        let claim = |number: u64| (number < self.count).then(|| number + 1);
        while let Ok(number) = started.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) {
            let (_, _, sighting) = taker.take(&self.soup(number), LIMITS, watch);
            if watch.check().is_none() {
                break;
            }
            share.soups += 1;
            match sighting.filter(|sighting| sighting.loose.is_empty()) {
                Some(sighting) => {
                    let objects = sighting.bodies.iter().flat_map(Body::identities);
                    objects.for_each(|identity| share.counter.add(identity));
                }
                None => share.unsettled += 1,
            }
        }
        share
    }
}

/// What one thread has found.
#[derive(Default)]
struct Share {
    counter: Counter,
    soups: u64,
    unsettled: u64,
}
