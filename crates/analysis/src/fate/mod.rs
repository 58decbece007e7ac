//! What becomes of a soup: the objects that it leaves and when, or how it grows.

mod growth;

use crate::cell::{bounds, cells_of};
use crate::census::{CensusError, CensusTaker};
use crate::cycle::shift_between;
use crate::forecast::{Forecast, forecast_within};
use crate::identity::{Identity, has_apgcodes};
use crate::living::living;
use crate::orbit::lcm;
use crate::settle::{Ending, Limits, settle};
use crate::tracker::{Decomposition, TrackLimits, track};
use growth::GrowthWatch;
use lifeforms_core::geometry::{Point, Rect, Topology};
use lifeforms_core::job::Cancel;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::rule::Rule;
use lifeforms_core::world::World;
use std::sync::Arc;

/// A soup is small enough for the other limits to bound its work.
const LIMITS: Limits =
    Limits { generations: 60_000, nodes: 4_000, tracked: 1_000_000, work: u64::MAX };
/// How far before its latest possible ending the forecast of a soup begins, at first.
const FORECAST_LEAD: u64 = 480;
/// For a look at whether a soup has settled already.
const GLANCE: TrackLimits = TrackLimits::new(64, 20_000);

pub enum Fate {
    /// It is nothing but these objects from generation `by` on, and perhaps earlier.
    Settles {
        objects: Vec<Arc<Identity>>,
        by: u64,
    },
    /// It makes a gun, a rake or a puffer.
    Emits(Identity),
    /// It grew too large to follow.
    Explodes,
    /// It was still growing at the end of the run, by no mechanism that could be established.
    KeepsGrowing,
    Unsettled,
}

/// Cells that are nothing but objects when they are left alone in the plane.
pub struct Cluster {
    pub objects: Vec<Arc<Identity>>,
    /// Of all the objects together.
    pub period: u64,
}

/// Every generation of a ship's period.
pub struct Flight {
    pub phases: Vec<Vec<Point>>,
    pub displacement: Point,
    /// Holds every phase, and the first of the next period.
    pub envelope: Rect,
}

/// Runs one soup after another under the same rule.
pub struct SoupAnalyser {
    /// The rule that the living cells follow, which is the base of one with marks.
    pub rule: Rule,
    taker: CensusTaker,
}

impl SoupAnalyser {
    /// Says why not, if objects cannot be told apart under a rule.
    pub fn check(rule: &Rule) -> Result<(), CensusError> {
        let base = rule.base_of_marks().unwrap_or(rule.clone());
        if base.bit_logic().is_some() && has_apgcodes(&base) {
            Ok(())
        } else {
            Err(CensusError::UnsupportedRule(rule.clone()))
        }
    }

    pub fn new(rule: &Rule) -> Result<Self, CensusError> {
        let empty = living(&World::new(&Pattern::default(), rule.clone(), Topology::INFINITE));
        Ok(Self { rule: empty.rule().clone(), taker: CensusTaker::new(&empty)? })
    }

    /// Means nothing once `cancel` is set.
    pub fn fate(&mut self, soup: &World, cancel: &Cancel) -> Fate {
        let soup = &living(soup);
        let mut growth = GrowthWatch::new(soup, cancel);
        let outcome = self.taker.take(soup, LIMITS, cancel, |now| growth.look(now));
        match (outcome.settled_by, outcome.parts) {
            (Some(by), Some(parts)) if parts.loose.is_empty() => {
                return Fate::Settles { objects: objects_in(&parts), by };
            }
            (None, _) if !soup.topology().is_finite() && !cancel.is_cancelled() => {}
            _ => return Fate::Unsettled,
        }
        if growth.replicates() {
            Fate::KeepsGrowing
        } else if let Some(identity) = growth.emitter() {
            Fate::Emits(identity.clone())
        } else if outcome.last.generation() < LIMITS.generations {
            Fate::Explodes
        } else if growth.has_grown() {
            Fate::KeepsGrowing
        } else {
            Fate::Unsettled
        }
    }

    /// Whether a soup is easily seen to have settled by a generation.
    pub fn has_settled_by(&mut self, soup: &World, generation: u64, cancel: &Cancel) -> bool {
        let Ok(then) = self.taker.simulation.run_from(&living(soup), generation, cancel) else {
            return false;
        };
        track(&mut self.taker.catalogue, &then, GLANCE, cancel).is_some_and(|parts| parts.is_final)
    }

    /// The generation that the forecast gives for a soup which is known to settle by `latest`.
    ///
    /// A forecast from shortly before the end says the same as one from the start, for less work.
    pub fn lifespan(&mut self, soup: &World, latest: u64, cancel: &Cancel) -> Option<u64> {
        let soup = &living(soup);
        if soup.topology().is_finite() {
            return self.start_of_cycle(soup, cancel);
        }
        let mut lead = FORECAST_LEAD;
        loop {
            let start = latest.saturating_sub(lead);
            let world = self.taker.simulation.run_from(soup, start, cancel).ok()?;
            let end = ending_of(&forecast_within(&world, Limits::PROMPT, cancel)?, start)?;
            if end > start || start == 0 {
                return Some(end);
            }
            lead *= 4;
        }
    }

    /// In a finite world a forecast gives the first generation that ever comes back.
    fn start_of_cycle(&mut self, soup: &World, cancel: &Cancel) -> Option<u64> {
        let simulation = &mut self.taker.simulation;
        let (last, ending) = settle(simulation, None, soup, LIMITS, cancel, |_| false);
        let Ending::Recurs { span } = ending else { return None };
        let pair = [soup.clone(), simulation.run_from(soup, span, cancel).ok()?];
        let recurs = |[now, later]: &[World; 2]| shift_between(now, later).is_some();
        let [first, _] = simulation.first_passing(pair, last.generation(), cancel, recurs).ok()?;
        Some(first.generation())
    }

    /// The objects that some cells are at an even generation, if that shows within `generations`.
    pub fn cluster(
        &mut self,
        cells: &Pattern,
        generations: u64,
        cancel: &Cancel,
    ) -> Option<Cluster> {
        let world = World::new(cells, self.rule.clone(), Topology::INFINITE);
        let limits = TrackLimits::new(generations, LIMITS.tracked / 4);
        let parts = track(&mut self.taker.catalogue, &world, limits, cancel)?;
        let period = parts.bodies.iter().map(|body| body.motion().period).fold(1, lcm);
        parts.is_final.then(|| Cluster { objects: objects_in(&parts), period })
    }

    /// How some cells fly from an even generation on, if they come back elsewhere within `limit`.
    ///
    /// The period that is given is a multiple of `unit`.
    pub fn flight(
        &mut self,
        cells: &Pattern,
        limit: u64,
        unit: u64,
        cancel: &Cancel,
    ) -> Option<Flight> {
        let plane = Topology::INFINITE;
        let catalogue = &mut self.taker.catalogue;
        let mut cells = cells_of(cells);
        let body = catalogue.recognise(cells.clone(), plane, 0, limit, cancel)?;
        let motion = body.motion();
        if !motion.is_moving() || body.shape.orbit.phase.len() != cells.len() {
            return None;
        }
        let period = lcm(motion.period, unit);
        let mut envelope = bounds(&cells)?;
        let mut phases = Vec::new();
        for generation in 0..period {
            phases.push(cells.iter().map(|cell| cell.point()).collect());
            cells = catalogue.stepper.step(&cells, plane, generation);
            envelope = envelope.union(bounds(&cells)?);
        }
        Some(Flight { phases, displacement: motion.travel(period / motion.period), envelope })
    }
}

fn objects_in(parts: &Decomposition) -> Vec<Arc<Identity>> {
    let parts = parts.bodies.iter().flat_map(|body| &body.shape.parts);
    parts.map(|(_, identity)| identity.clone()).collect()
}

/// The generation at which a forecast that was made at `now` has the world come to rest.
fn ending_of(forecast: &Forecast, now: u64) -> Option<u64> {
    match *forecast {
        Forecast::DiesOut { generation } | Forecast::Settles { generation, .. } => Some(generation),
        Forecast::Empty | Forecast::Repeats { .. } => Some(now),
        _ => None,
    }
}
