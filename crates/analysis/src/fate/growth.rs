//! Watches a soup's population, to tell early that it will never settle, and why.

use super::LIMITS;
use crate::catalogue::Catalogue;
use crate::emitter::growth::steady_growth;
use crate::forecast::{Forecast, forecast_within};
use crate::identity::Identity;
use crate::settle::Limits;
use crate::tracker::{TrackLimits, track};
use lifeforms_core::engine::{Choice, Options, Simulation};
use lifeforms_core::job::Cancel;
use lifeforms_core::world::World;

/// For establishing a gun or a puffer.
const EMITTER_LIMITS: Limits = Limits { work: 400_000_000, ..Limits::PROMPT };
/// The growth is examined after so many looks, and whenever they double.
const FIRST_EXAMINATION: usize = 32;
/// A soup that has grown larger is a spreading mass, which would take long to rule out.
const MAX_EMITTER_CELLS: u128 = 10_000;
/// Fewer cells than this rise and fall by chance.
const LEAST_SWARM: u128 = 200;
const COLLAPSES_NEEDED: usize = 3;
/// The generations in one of HashLife's leaps.
const LEAP: u64 = 2048;
/// With more distinct squares of 64×64 cells, a pattern is too irregular for HashLife.
const MAX_SQUARES: usize = 200;
const LEAPING_MEMORY_MB: usize = 256;

pub struct GrowthWatch<'a> {
    soup: &'a World,
    cancel: &'a Cancel,
    /// One for each look.
    populations: Vec<u128>,
    /// It is made once at most.
    forecast: Option<Forecast>,
    /// `None` until the soup has been tested for a replicator.
    replicates: Option<bool>,
}

impl<'a> GrowthWatch<'a> {
    pub fn new(soup: &'a World, cancel: &'a Cancel) -> Self {
        Self { soup, cancel, populations: Vec::new(), forecast: None, replicates: None }
    }

    /// Takes in the world at each look, and says whether there is no need to run it further.
    pub fn look(&mut self, now: &World) -> bool {
        self.populations.push(now.pattern().population());
        let looks = self.populations.len();
        if looks < FIRST_EXAMINATION || !looks.is_power_of_two() || !now.topology().is_infinite() {
            return false;
        }
        if self.replicates.is_none() && keeps_collapsing(&self.populations) {
            self.replicates = Some(self.is_growing_after_leaps(now).unwrap_or(false));
        }
        if self.replicates() {
            return true;
        }
        let may_emit = now.pattern().population() <= MAX_EMITTER_CELLS
            && steady_growth(&self.populations).is_some();
        if may_emit && self.forecast.is_none() {
            self.forecast = forecast_within(self.soup, EMITTER_LIMITS, self.cancel);
        }
        self.emitter().is_some()
    }

    /// The gun, rake or puffer that the soup has been established to make.
    pub fn emitter(&self) -> Option<&Identity> {
        match &self.forecast {
            Some(Forecast::Emits { identity, .. }) => Some(identity),
            _ => None,
        }
    }

    /// Whether it grows as a replicator does, and has been seen unsettled at the last generation.
    pub fn replicates(&self) -> bool {
        self.replicates == Some(true)
    }

    pub fn has_grown(&self) -> bool {
        has_grown(&self.populations)
    }

    /// Leaps to the last generation, and there makes the test that a whole run would end with.
    ///
    /// For a replicator that is many times quicker. `None` if HashLife does not suit the pattern.
    fn is_growing_after_leaps(&self, now: &World) -> Option<bool> {
        let options = Options {
            choice: Choice::HashLife,
            threads: 1,
            memory_mb: LEAPING_MEMORY_MB,
            ..Options::default()
        };
        let mut simulation = Simulation::with_options(now.clone(), options);
        let mut populations = self.populations.clone();
        let mut world = now.clone();
        while world.generation() < LIMITS.generations {
            let (_, distinct_squares) = world.pattern().squares(6);
            if distinct_squares > MAX_SQUARES {
                return None;
            }
            let target = LIMITS.generations.min(world.generation() + LEAP);
            world = simulation.run_to(target, self.cancel).ok()?;
            populations.push(world.pattern().population());
        }
        if !has_grown(&populations) {
            return Some(false);
        }
        let limits = TrackLimits::new(LIMITS.generations, LIMITS.tracked);
        let parts = track(&mut Catalogue::new(world.rule())?, &world, limits, self.cancel)?;
        Some(!parts.is_final)
    }
}

/// Whether of late a large population has often lost a quarter at once, as replicators do on meeting.
fn keeps_collapsing(populations: &[u128]) -> bool {
    let latest = &populations[populations.len() / 2..];
    let is_collapse = |pair: &&[u128]| pair[0] >= LEAST_SWARM && 4 * pair[1] <= 3 * pair[0];
    latest.windows(2).filter(is_collapse).count() >= COLLAPSES_NEEDED
}

/// Whether the last quarter of a run had half as many cells again as the first.
fn has_grown(populations: &[u128]) -> bool {
    let quarter = populations.len() / 4;
    let first: u128 = populations[..quarter].iter().sum();
    let last: u128 = populations[populations.len() - quarter..].iter().sum();
    2 * last > 3 * first
}
