//! Runs many random soups, and gathers what they leave, which live longest, and which never stop.
//!
//! A soup is named by its symmetry, a seed and a number, so findings hold no cells. Each thread
//! takes the next number, and keeps `Findings` of its own. They can be added up in any order, so
//! the result does not depend on the threads.
//!
//! What becomes of a soup is defined by `analysis`. Most soups in the plane get the same answer
//! many times sooner from `quick`.

mod findings;
mod longest;
mod quick;
mod search;
mod searcher;
mod symmetry;

pub use findings::{Findings, Growth, LongLived, Sightings, Species};
pub use search::Search;
pub use symmetry::SoupSymmetry;

use crate::CensusError;
use lifeforms_core::geometry::{Point, Topology};
use lifeforms_core::job::Cancel;
use lifeforms_core::rule::Rule;
use lifeforms_core::world::World;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::time::Duration;

const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// The soups of a seed from number 0 up. Half of their cells are alive.
#[derive(Clone)]
pub struct Soups {
    pub rule: Rule,
    pub topology: Topology,
    pub symmetry: SoupSymmetry,
    pub seed: u64,
    pub count: u64,
}

/// Names the cells of one soup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoupId {
    pub symmetry: SoupSymmetry,
    pub seed: u64,
    pub number: u64,
}

/// How far a census has come.
pub struct SoFar<'a> {
    /// How many soups have been taken up. The findings lag behind.
    pub started: u64,
    pub findings: &'a Findings,
}

impl Soups {
    /// Soups of 16×16 cells in the plane.
    pub fn new(rule: &Rule, seed: u64, count: u64) -> Self {
        Self {
            rule: rule.clone(),
            topology: Topology::INFINITE,
            symmetry: SoupSymmetry::default(),
            seed,
            count,
        }
    }

    /// Runs the soups on so many threads, or on every core for 0. Cancelling leaves some out.
    pub fn census(
        self,
        threads: usize,
        cancel: &Cancel,
        mut on_progress: impl FnMut(SoFar),
    ) -> Result<Findings, CensusError> {
        let mut search = Search::start(self.clone(), threads, REPORT_INTERVAL)?;
        let mut findings = Findings::default();
        while !search.is_over() {
            findings.absorb(search.wait(cancel));
            on_progress(SoFar { started: search.started(), findings: &findings });
        }
        Ok(findings)
    }

    fn id(&self, number: u64) -> SoupId {
        SoupId { symmetry: self.symmetry, seed: self.seed, number }
    }

    fn world(&self, number: u64) -> World {
        self.id(number).world(&self.rule, self.topology)
    }
}

impl SoupId {
    /// Each soup has a generator of its own, so it does not matter which thread takes it.
    fn cells(self) -> Vec<Point> {
        let first = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        self.symmetry
            .scatter(&mut Xoshiro256PlusPlus::seed_from_u64(first.wrapping_add(self.number)))
    }

    pub fn world(self, rule: &Rule, topology: Topology) -> World {
        World::new(&self.cells().into_iter().collect(), rule.clone(), topology)
    }
}

#[cfg(test)]
mod tests;
