//! Long runs that can be cancelled: to a generation, or to the first one that passes a test.

use super::{Halt, Options, Simulation};
use crate::{Cancel, Cancelled, World};
use std::ops::ControlFlow;
use std::time::Duration;

/// How long an engine works before it returns to its caller.
const SLICE: Duration = Duration::from_millis(20);

/// Why a run ended short of its target. The last whole generation is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// Its [`Cancel`] was set.
    #[error("the run was cancelled")]
    Cancelled,
    /// It met a limit.
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Simulation {
    /// Runs so many more generations.
    pub fn advance(&mut self, generations: u64) -> Result<(), Halt> {
        let target = self.generation().checked_add(generations).ok_or(Halt::GenerationLimit)?;
        match self.run_until(target, &Cancel::never(), |_| ControlFlow::Continue(())) {
            Err(Stop::Halted(halt)) => Err(halt),
            Ok(()) | Err(Stop::Cancelled) => Ok(()),
        }
    }

    /// Runs to a generation, and gives the world there. One that has been passed gives the present.
    pub fn run_to(&mut self, target: u64, cancel: &Cancel) -> Result<World, Stop> {
        self.run_until(target, cancel, |_| ControlFlow::Continue(()))?;
        Ok(self.snapshot(cancel)?)
    }

    /// Runs so many more generations, and gives the world there.
    pub fn run_for(&mut self, generations: u64, cancel: &Cancel) -> Result<World, Stop> {
        let target = self.generation().checked_add(generations).ok_or(Halt::GenerationLimit)?;
        self.run_to(target, cancel)
    }

    /// Takes up another world, and gives it so many generations on.
    pub fn run_from(
        &mut self,
        world: &World,
        generations: u64,
        cancel: &Cancel,
    ) -> Result<World, Stop> {
        self.set_world(world.clone());
        self.run_for(generations, cancel)
    }

    /// Runs to a generation, or until `on_the_way`, which is called between slices, breaks.
    pub fn run_until(
        &mut self,
        target: u64,
        cancel: &Cancel,
        mut on_the_way: impl FnMut(&mut Self) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        while self.generation() < target {
            cancel.check()?;
            self.run_slice(target, SLICE, cancel)?;
            if self.generation() < target && on_the_way(self).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The first generation up to `last` at which some worlds, run side by side, pass a test.
    ///
    /// It is found by bisection, so they must pass at `last`, and keep passing once they do.
    pub fn first_passing<const N: usize>(
        &mut self,
        mut worlds: [World; N],
        mut last: u64,
        cancel: &Cancel,
        passes: impl Fn(&[World; N]) -> bool,
    ) -> Result<[World; N], Stop> {
        if passes(&worlds) {
            return Ok(worlds);
        }
        loop {
            let stride = ((last - worlds[0].generation) / 2).max(1);
            let mut later = worlds.clone();
            for world in &mut later {
                *world = self.run_from(world, stride, cancel)?;
            }
            if later[0].generation == last || (stride == 1 && passes(&later)) {
                return Ok(later);
            } else if passes(&later) {
                last = later[0].generation;
            } else {
                worlds = later;
            }
        }
    }
}

/// Runs through a history again, taking up each of the user's edits on reaching it.
pub struct Replay<'a> {
    simulation: Simulation,
    edits_ahead: &'a [World],
}

impl<'a> Replay<'a> {
    /// The edits ascend by generation, and none comes before `start`.
    pub fn new(start: &World, edits: &'a [World], options: Options) -> Self {
        Self { simulation: Simulation::with_options(start.clone(), options), edits_ahead: edits }
    }

    /// Each call must ask for a generation no earlier than the last did.
    pub fn population_at(&mut self, generation: u64, cancel: &Cancel) -> Result<u128, Stop> {
        let reached = self.edits_ahead.partition_point(|edit| edit.generation <= generation);
        let (passed, ahead) = self.edits_ahead.split_at(reached);
        if let Some(edit) = passed.last() {
            self.simulation.set_world(edit.clone());
        }
        self.edits_ahead = ahead;
        Ok(self.simulation.run_to(generation, cancel)?.population())
    }
}
