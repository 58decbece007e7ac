//! The census of a two-state soup in the plane, for the great majority whose ending is simple.
//!
//! 1. The soup runs in a fixed `field` of small tiles, of which only the changing ones are stepped.
//! 2. Lone `ships` are lifted out of the field, and put back if they come near anything.
//! 3. When the field repeats and every ship has left it for good, its cells are cut into `clusters`
//!    that never come near each other. Each shape of cluster is analysed once, and then remembered.
//!
//! Every step is exact. Whatever does not fit, or comes near one of the limits of `analysis`, gets
//! no answer here, and is left to be run again there.

mod bitmap;
mod clusters;
mod field;
mod shape;
mod ships;
mod step;
mod tiles;

use super::Species;
use crate::analysis::{SoupAnalyser, lcm};
use crate::engine::kernel::{Kernel, Level};
use crate::geometry::{Point, Topology};
use crate::job::Cancel;
use crate::rule::Rule;
use clusters::{Cluster, Clusters};
use field::Field;
use ships::Ships;
use std::rc::Rc;
use step::PASS;

/// The generations between looks for ships and for oscillators. The common periods divide it.
const LOOK: u64 = 60;
/// How many looks back a repeat is looked for.
const LONGEST_REPEAT: usize = 32;

// Within these three, `analysis` is sure to follow a soup to its end as well.
const MOST_GENERATIONS: u64 = 40_000;
const MOST_TILES: u32 = 400;
/// The population times the period, which is taken as 16 if it is less.
const MOST_CELL_STEPS: u64 = 150_000;

pub struct QuickCensus {
    field: Field,
    ships: Ships,
    clusters: Clusters,
    /// A hash of the tiles that were awake at each look since a ship last came or went.
    hashes: Vec<u64>,
}

/// What a soup has left.
pub struct Ash {
    clusters: Vec<Rc<Cluster>>,
    /// It is nothing but its objects from this generation on, and perhaps earlier.
    pub settled_by: u64,
}

impl QuickCensus {
    /// `None` for a rule or a grid that it cannot run.
    pub fn new(rule: Rule, topology: Topology, level: Level) -> Option<Self> {
        let logic = rule.bit_logic().filter(|logic| logic.states == 2 && topology.is_infinite())?;
        Some(Self {
            field: Field::new(Kernel::new(logic, level)),
            ships: Ships::default(),
            clusters: Clusters::default(),
            hashes: Vec::new(),
        })
    }

    /// What some cells around the origin settle into, unless that is too hard or it is cancelled.
    pub fn take(
        &mut self,
        cells: &[Point],
        analyser: &mut SoupAnalyser,
        cancel: &Cancel,
    ) -> Option<Ash> {
        self.field.load(cells)?;
        self.ships.clear();
        self.hashes.clear();
        let (settled_by, period) = self.run_to_rest(analyser, cancel)?;

        self.field.start_tracing();
        for _ in 0..period / PASS {
            self.field.pass()?;
        }
        let mut clusters = self.clusters.cut_out(&mut self.field, period, analyser, cancel)?;
        clusters.extend(self.ships.clusters());

        let population: u64 = clusters.iter().map(|cluster| cluster.population).sum();
        let common_period = clusters.iter().map(|cluster| cluster.period).fold(1, lcm);
        let is_within_limits = population.saturating_mul(common_period.max(16)) <= MOST_CELL_STEPS;
        is_within_limits.then_some(Ash { clusters, settled_by })
    }

    /// Runs until the field seems to repeat and the ships have left. Gives since when, and a period.
    fn run_to_rest(&mut self, analyser: &mut SoupAnalyser, cancel: &Cancel) -> Option<(u64, u64)> {
        let mut generation = 0;
        let mut last_activity = 0;
        while generation < MOST_GENERATIONS {
            if self.ships.put_back(&mut self.field)? {
                self.hashes.clear();
            }
            generation += PASS;
            self.ships.advance();
            if self.field.is_asleep() {
                if self.ships.have_left(self.field.reach()) {
                    return Some((last_activity, PASS));
                }
                continue;
            }
            self.field.pass()?;
            last_activity = generation;
            if generation.is_multiple_of(LOOK) {
                if cancel.is_cancelled() || self.field.occupied_tiles() > MOST_TILES {
                    return None;
                }
                if self.ships.lift(&mut self.field, generation, analyser, cancel) {
                    self.hashes.clear();
                }
                // At a multiple of the period, the phase is the one at which `analysis` looks.
                if let Some(period) = self.repeat()
                    && generation.is_multiple_of(period)
                    && self.ships.have_left(self.field.reach())
                {
                    return Some((generation, period));
                }
            }
        }
        None
    }

    /// How many generations ago the tiles that are awake were as they are now, by their hash.
    fn repeat(&mut self) -> Option<u64> {
        let hash = self.field.hash_of_awake();
        let back = self.hashes.iter().rev().take(LONGEST_REPEAT).position(|&then| then == hash);
        self.hashes.push(hash);
        Some((back? as u64 + 1) * LOOK)
    }
}

impl Ash {
    pub fn objects(&self) -> impl Iterator<Item = &Species> {
        self.clusters.iter().flat_map(|cluster| &cluster.objects)
    }
}
