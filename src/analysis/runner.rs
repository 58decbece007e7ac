//! The engine, on one thread and in slices short enough to be cancelled.

use super::watch::Watch;
use crate::engine::{Choice, Options, Simulation};
use crate::world::World;
use std::time::Duration;

const SLICE: Duration = Duration::from_millis(4);
const MEMORY_MB: usize = 512;

pub struct Runner(Simulation);

impl Runner {
    pub fn new(world: &World) -> Self {
        // HashLife gains nothing on runs that stop to be looked at every few generations.
        let options = Options {
            choice: Choice::Direct,
            threads: 1,
            memory_mb: MEMORY_MB,
            ..Options::default()
        };
        Self(Simulation::with_options(world.clone(), options))
    }

    pub fn load(&mut self, world: &World) {
        self.0.set_world(world.clone());
    }

    /// The world so much further on, unless the engine halts or the watch runs out.
    pub fn run(&mut self, generations: u64, watch: Watch) -> Option<World> {
        let target = self.0.generation().checked_add(generations)?;
        while self.0.generation() < target {
            watch.check()?;
            self.0.work_toward(target, SLICE).ok()?;
        }
        Some(self.0.world())
    }

    pub fn run_from(&mut self, world: &World, generations: u64, watch: Watch) -> Option<World> {
        self.load(world);
        self.run(generations, watch)
    }

    /// The first generation up to `last` at which some worlds, run side by side, pass a test.
    ///
    /// They must pass it at `last`, and once they do they must keep on passing it.
    pub fn first_passing<const N: usize>(
        &mut self,
        mut worlds: [World; N],
        mut last: u64,
        watch: Watch,
        passes: impl Fn(&[World; N]) -> bool,
    ) -> Option<[World; N]> {
        if passes(&worlds) {
            return Some(worlds);
        }
        loop {
            let stride = ((last - worlds[0].generation) / 2).max(1);
            let mut later = worlds.clone();
            for world in &mut later {
                *world = self.run_from(world, stride, watch)?;
            }
            if later[0].generation == last || (stride == 1 && passes(&later)) {
                return Some(later);
            } else if passes(&later) {
                last = later[0].generation;
            } else {
                worlds = later;
            }
        }
    }
}
