//! Guns, rakes and puffers: mechanisms that repeat, and make the same objects in every period.
//!
//! 1. A population that grows steadily suggests a period (`growth`). So do cells that come back
//!    after a long time (`recurrence`).
//! 2. The world is split into a core that makes itself again, the core's output, and the rest
//!    (`mechanism`). The output and the rest must be nothing but periodic objects.
//! 3. Their paths tell by when every kind of encounter between them has taken place (`crossings`).
//!    The world is run that far, and must be exactly what the split predicts (`proof`).

mod crossings;
pub mod growth;
mod mechanism;
mod names;
mod pieces;
mod proof;
mod recurrence;

use crate::objects::{Cell, Identity, ObjectKind, alone_in_plane, cells_of, fills_world};
use crate::run::{Budget, Runner};
use crate::settle::{Analyser, Run};
use lifeforms_core::{Cancel, Pattern, Point, Rect, World};
use mechanism::{Mechanism, Source};

/// For a look at what the cells on a grid would be in the plane.
const GENERATIONS_ON_GRID: u64 = 6_000;
const WORK_ON_GRID: u64 = 100_000_000;
const MAX_CELLS_ON_GRID: u128 = 50_000;
/// How many cells of a gun's streams its looping picture shows, at least.
const STREAM_SHOWN: i64 = 12;

/// A gun, a rake or a puffer that is proved to go on for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    /// Its kind, motion and output.
    pub identity: Identity,
    /// Whether the start already holds the mechanism. Otherwise it turns into it.
    pub is_present: bool,
    /// A generation from which the world is nothing but the mechanism and objects.
    pub(crate) steady_by: u64,
    /// A generation by which every encounter among those has had its like, if that could be found.
    pub(crate) nothing_new_after: Option<u64>,
    /// The mechanism in the plane, as it would be at the start had it always been running.
    phase: World,
    /// Holds the mechanism throughout a period.
    envelope: Rect,
}

/// Runs a world in the plane to find its mechanism, without parting it into objects on the way.
fn mechanism_of(world: &World, budget: Budget, cancel: &Cancel) -> Option<Mechanism> {
    growth::settle_or_emit(&mut Analyser::of_whole(world, budget), world, cancel).1
}

impl Analyser {
    /// A run that also ends once the world proves to be an emitter.
    pub fn run_watching_growth(
        &mut self,
        start: &World,
        cancel: &Cancel,
    ) -> (Run, Option<Emitter>) {
        let (run, mechanism) = growth::settle_or_emit(self, start, cancel);
        (run, mechanism.and_then(|it| Emitter::new(start, &it, self.budget, cancel)))
    }
}

impl Emitter {
    /// The single emitter that some of a world's cells are already, if left alone in the plane.
    pub(crate) fn among(
        world: &World,
        cells: Vec<Cell>,
        budget: Budget,
        cancel: &Cancel,
    ) -> Option<Self> {
        let alone = alone_in_plane(world, cells);
        let emitter = Self::new(&alone, &mechanism_of(&alone, budget, cancel)?, budget, cancel);
        emitter.filter(|it| it.is_present && it.identity.copies == 1)
    }

    /// The emitter that the cells on a grid are, if it works there for a period at least.
    pub(crate) fn on_grid(world: &World, budget: Budget, cancel: &Cancel) -> Option<Self> {
        let is_small = (1..=MAX_CELLS_ON_GRID).contains(&world.pattern().population());
        if world.topology().is_infinite() || !is_small || world.rule().row_rule().is_some() {
            return None;
        }
        let cells = cells_of(world.pattern());
        if fills_world(world.topology(), cells.iter().map(|cell| cell.point())) {
            return None;
        }
        let budget = Budget { generations: GENERATIONS_ON_GRID, work: WORK_ON_GRID, ..budget };
        let emitter = Self::among(world, cells, budget, cancel)?;
        let until = world.generation() + emitter.identity.period;
        emitter.last_working(world, until, budget, cancel).is_none().then_some(emitter)
    }

    fn new(start: &World, mechanism: &Mechanism, budget: Budget, cancel: &Cancel) -> Option<Self> {
        let mut runner = Runner::new(start, budget, cancel);
        let (mut phase, mut population) = (Pattern::default(), 0);
        for Source { motion, core, .. } in mechanism.sources() {
            let age = core.generation() - start.generation();
            let periods = age.div_ceil(motion.period);
            let in_step = runner.advance(core, periods * motion.period - age)?;
            phase = phase.overlaid(&in_step.pattern().translated(-motion.travel(periods)));
            population += core.pattern().population();
        }
        let shared = start.pattern().within(&phase).population();
        let is_present = 2 * shared > start.pattern().population().min(population);

        let Source { motion, output, envelope, .. } = &mechanism.source;
        let objects = output.iter().map(|piece| &*piece.identity);
        let mut identity = Identity::uncoded(start.rule(), *motion);
        identity.name = names::emitter_name(&mechanism.source, budget.standard(), cancel);
        identity.copies = mechanism.sources().count() as u32;
        identity.output = mechanism.source.output_tally();
        identity.ship_headings =
            objects.clone().filter(|it| it.is_moving()).map(Identity::heading).collect();
        identity.ship_headings.sort_unstable_by_key(|heading| (heading.y, heading.x));
        identity.ship_headings.dedup();
        identity.kind = if !motion.is_moving() {
            ObjectKind::Gun
        } else if objects.clone().all(Identity::is_moving) {
            ObjectKind::Rake
        } else {
            ObjectKind::Puffer
        };
        let (steady_by, phase) = (mechanism.source.core.generation(), start.with_pattern(&phase));
        let horizon = proof::horizon(mechanism, &mut runner);
        let nothing_new_after =
            horizon.and_then(|it| it.checked_add(steady_by)?.checked_add(2 * motion.period));
        Some(Self {
            identity,
            is_present,
            steady_by,
            nothing_new_after,
            phase,
            envelope: *envelope,
        })
    }

    /// The cells of the start, which may be on a grid, that are part of the mechanism.
    pub(crate) fn cells_in(&self, start: &World) -> Vec<Cell> {
        let mut cells = cells_of(self.phase.pattern());
        cells.retain(|cell| cell.is_in(start, Point::default()));
        cells
    }

    /// The last generation, in whole periods, at which the mechanism is intact on a grid.
    ///
    /// `None` if it is not seen to break by generation `until`.
    pub(crate) fn last_working(
        &self,
        start: &World,
        until: u64,
        budget: Budget,
        cancel: &Cancel,
    ) -> Option<u64> {
        let mut runner = Runner::new(start, budget.with_work(WORK_ON_GRID), cancel);
        let cells = self.cells_in(start);
        let mut world = start.clone();
        let mut travel = Point::default();
        while world.generation() < until {
            let next = runner.advance(&world, self.identity.period)?;
            travel = travel + self.identity.displacement;
            if !cells.iter().all(|cell| cell.is_in(&next, travel)) {
                return Some(world.generation());
            }
            world = next;
        }
        None
    }

    /// A gun in the plane with its streams run out, and a view of it that repeats with its period.
    ///
    /// The view may be given a margin, or be squared off as hexagons need, up to its own size.
    pub fn looping_view(&self, budget: Budget, cancel: &Cancel) -> Option<(World, Rect)> {
        if self.identity.kind != ObjectKind::Gun || !self.is_present {
            return None;
        }
        let view = self.envelope.grown(STREAM_SHOWN);
        let widest = view.grown(view.width.max(view.height));
        let in_view = |world: &World| world.pattern().cropped(widest);
        let mut runner = Runner::new(&self.phase, budget, cancel);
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
