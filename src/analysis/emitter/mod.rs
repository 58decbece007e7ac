//! Guns, rakes and puffers: mechanisms that repeat, and make the same objects in every period.
//!
//! 1. A population that grows steadily suggests a period (`growth`).
//! 2. The world is split into a core that makes itself again, the core's output, and the rest
//!    (`mechanism`). The output and the rest must be nothing but periodic objects (`pieces`).
//! 3. Their paths tell by when every kind of encounter between them has taken place (`crossings`).
//!    The world is run that far, and must be exactly what the split foretells (`proof`).

mod crossings;
pub(super) mod growth;
mod mechanism;
mod names;
mod pieces;
mod proof;

use super::agar::fills_world;
use super::cell::{Cell, cells_of, pattern_of, unfolded};
use super::identity::{Identity, ObjectKind};
use super::runner::{Runner, STRIDE, simulation_of};
use super::settle::{Ending, Limits, settle};
use super::tally::tally;
use crate::geometry::{Point, Rect, Topology};
use crate::job::Cancel;
use crate::world::World;
use mechanism::Mechanism;

/// For a look at what the cells on a grid would be in the plane.
const ON_GRID: Limits = Limits { generations: 6_000, work: 100_000_000, ..Limits::PROMPT };
const MOST_CELLS_ON_GRID: u128 = 50_000;
/// How many cells of a gun's streams its looping picture shows, at least.
const STREAM_SHOWN: i64 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    pub identity: Identity,
    /// Whether the start already holds the mechanism. Otherwise it turns into it.
    pub is_present: bool,
    /// The mechanism in the plane, as it would be at the start had it always been running.
    pub(super) phase: World,
    /// Holds the mechanism throughout a period.
    envelope: Rect,
}

/// Follows a run in the plane, and looks for an emitter when the population suggests one.
pub struct Lookout<'a> {
    start: &'a World,
    work: u64,
    cancel: &'a Cancel,
    /// It is made when it is first needed, which for most worlds is never.
    runner: Option<Runner<'a>>,
    /// One for every `STRIDE` generations.
    populations: Vec<u128>,
    /// How many of those there must be before the next attempt.
    next_attempt: usize,
    found: Option<Mechanism>,
}

impl<'a> Lookout<'a> {
    pub fn new(start: &'a World, limits: Limits, cancel: &'a Cancel) -> Self {
        let work = limits.work / 2;
        Self {
            start,
            work,
            cancel,
            runner: None,
            populations: Vec::new(),
            next_attempt: 0,
            found: None,
        }
    }

    /// Takes in the world after each `STRIDE`, and says whether an emitter has been found.
    pub fn look(&mut self, world: &World) -> bool {
        if !world.topology.is_infinite() {
            return false;
        }
        self.populations.push(world.pattern.population());
        if self.populations.len() >= self.next_attempt
            && let Some(strides) = growth::steady_period(&self.populations)
        {
            self.next_attempt = 2 * self.populations.len();
            self.found = growth::watch(world, 4 * strides * STRIDE, self.runner());
        }
        self.found.is_some()
    }

    /// The emitter, if there is one, after a run that did not settle.
    pub fn finish(mut self) -> Option<Emitter> {
        let mechanism = self.mechanism()?;
        let name = names::name_of(&mechanism, self.cancel);
        let mut runner = Runner::new(self.start, self.work, self.cancel);
        Emitter::new(self.start, &mechanism, name, &mut runner)
    }

    fn mechanism(&mut self) -> Option<Mechanism> {
        if self.found.is_some() || !growth::is_roughly_linear(&self.populations) {
            return self.found.take();
        }
        // A long period that shares no factor with the stride only shows generation by generation.
        // Most worlds that get this far are no emitters, so they are given little work.
        let longest = self.populations.len() as u64 * STRIDE;
        growth::watch(self.start, longest, &mut Runner::new(self.start, self.work / 8, self.cancel))
    }

    fn runner(&mut self) -> &mut Runner<'a> {
        self.runner.get_or_insert_with(|| Runner::new(self.start, self.work, self.cancel))
    }
}

/// A lookout that has followed a world in the plane, unless the world came to repeat.
fn followed<'a>(world: &'a World, limits: Limits, cancel: &'a Cancel) -> Option<Lookout<'a>> {
    let mut lookout = Lookout::new(world, limits, cancel);
    let simulation = &mut simulation_of(world);
    let (_, ending) = settle(simulation, None, world, limits, cancel, |now| lookout.look(now));
    matches!(ending, Ending::Unsettled).then_some(lookout)
}

/// The emitter that some of a world's cells are already, if they are left alone in the plane.
pub fn among(world: &World, cells: Vec<Cell>, limits: Limits, cancel: &Cancel) -> Option<Emitter> {
    let cells = pattern_of(&unfolded(world.topology, cells));
    let alone = world.with_topology(Topology::INFINITE).with_pattern(&cells);
    followed(&alone, limits, cancel)?.finish().filter(|emitter| emitter.is_present)
}

/// The emitter that the cells on a grid are, if it works there for a period at least.
pub fn on_grid(world: &World, cancel: &Cancel) -> Option<Emitter> {
    let is_small = (1..=MOST_CELLS_ON_GRID).contains(&world.pattern.population());
    if world.topology.is_infinite() || !is_small {
        return None;
    }
    let cells = cells_of(&world.pattern);
    if fills_world(world.topology, cells.iter().map(|cell| cell.point())) {
        return None;
    }
    let emitter = among(world, cells, ON_GRID, cancel)?;
    let period = emitter.identity.period;
    let breaks_at_once = emitter.last_working(world, world.generation + period, cancel).is_some();
    (!breaks_at_once).then_some(emitter)
}

impl Emitter {
    fn new(
        start: &World,
        mechanism: &Mechanism,
        name: Option<&'static str>,
        runner: &mut Runner,
    ) -> Option<Self> {
        let Mechanism { motion, core, output, .. } = mechanism;
        let age = core.generation - start.generation;
        let periods = age.div_ceil(motion.period);
        let in_step = runner.advance(core, periods * motion.period - age)?;
        let phase = start.with_pattern(&in_step.pattern.translated(-motion.travel(periods)));
        let shared = start.pattern.within(&phase.pattern).population();
        let is_present = 2 * shared > start.pattern.population().min(core.pattern.population());

        let objects = output.iter().map(|piece| &*piece.identity);
        let mut identity = Identity::uncoded(start.rule, *motion);
        identity.name = name;
        identity.output = tally(objects.clone());
        identity.aims =
            objects.clone().filter(|it| it.is_moving()).map(Identity::heading).collect();
        identity.aims.sort_unstable_by_key(|heading| (heading.y, heading.x));
        identity.aims.dedup();
        identity.kind = if !motion.is_moving() {
            ObjectKind::Gun
        } else if objects.clone().all(Identity::is_moving) {
            ObjectKind::Rake
        } else {
            ObjectKind::Puffer
        };
        Some(Self { identity, is_present, phase, envelope: mechanism.envelope })
    }

    /// The cells of the start, which may be on a grid, that are part of the mechanism.
    pub(super) fn cells_in(&self, start: &World) -> Vec<Cell> {
        let mut cells = cells_of(&self.phase.pattern);
        cells.retain(|cell| cell.is_in(start, Point::default()));
        cells
    }

    /// The last generation, in whole periods, at which the mechanism is intact on a grid.
    ///
    /// `None` if it is not seen to break by generation `until`.
    pub(super) fn last_working(&self, start: &World, until: u64, cancel: &Cancel) -> Option<u64> {
        let mut runner = Runner::new(start, ON_GRID.work, cancel);
        let cells = self.cells_in(start);
        let mut world = start.clone();
        let mut travel = Point::default();
        while world.generation < until {
            let next = runner.advance(&world, self.identity.period)?;
            travel = travel + self.identity.displacement;
            if !cells.iter().all(|cell| cell.is_in(&next, travel)) {
                return Some(world.generation);
            }
            world = next;
        }
        None
    }

    /// A gun in the plane with its streams run out, and a view of it that repeats with its period.
    ///
    /// The view may be given a margin, or be squared off as hexagons need, up to its own size.
    pub fn looping_view(&self, cancel: &Cancel) -> Option<(World, Rect)> {
        if self.identity.kind != ObjectKind::Gun || !self.is_present {
            return None;
        }
        let view = self.envelope.grown(STREAM_SHOWN);
        let widest = view.grown(view.width.max(view.height));
        let in_view = |world: &World| world.pattern.cropped(widest);
        let mut runner = Runner::new(&self.phase, Limits::PROMPT.work, cancel);
        let mut world = self.phase.clone();
        loop {
            let next = runner.advance(&world, self.identity.period)?;
            if in_view(&next) == in_view(&world) {
                // A ship may be out of view at this phase, and its forerunner in view at another.
                return Some((next, view));
            }
            world = next;
        }
    }
}
