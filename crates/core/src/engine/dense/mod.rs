//! The dense engine: every cell of a large flat or round world, for as long as most of it is busy.
//!
//! The direct engine pays for its tiles with margins, shifts and transposing. This one steps whole
//! rows and skips nothing, which is faster until two thirds of the world have settled. Then, or when
//! it is asked for only a few generations at a time, it hands the cells to the direct engine.

mod bands;
mod pass;
mod rows;

use super::direct::Direct;
use super::kernel::Kernel;
use super::{Engine, Options, Stop};
use crate::pattern::{Block, NODE_BYTES};
use crate::{Cancel, Cancelled, Pattern, Point, Rect, World};
use bands::{Bands, Sample};
use std::sync::Arc;
use std::time::Instant;

/// A narrower or lower world would fill too little of its vectors.
const MIN_SIDE: u32 = 512;
/// Rows that are longer do not stay in the cache from one generation to the next.
const MAX_WIDTH: u32 = 1 << 15;
/// A shorter run does not repay moving the cells in and out.
const MIN_RUN: u64 = 64;
/// The share of the world that must be busy.
const MIN_BUSY_SHARE: f64 = 1.0 / 3.0;
/// How many generations pass between two looks at that share.
const LOOK_EVERY: u64 = 128;
/// What repeats after so many generations is not busy, as the direct engine would skip it.
const SETTLED_PERIOD: u64 = 16;

pub struct Dense {
    kernel: Arc<Kernel>,
    options: Options,
    /// The start. It has cells only until an engine has taken them.
    world: World,
    stage: Stage,
}

enum Stage {
    NotBegun,
    Busy(Box<Run>),
    HandedOver(Box<Direct>),
}

struct Run {
    bands: Bands,
    generation: u64,
    age: u64,
    /// Some rows as they were at the last look.
    at_last_look: Sample,
    /// The same at the last age that was a power of two. If they come back, the world may repeat.
    checkpoint: Sample,
    is_busy: bool,
    /// Whether a snapshot has been taken of this generation.
    is_in_view: bool,
}

impl Dense {
    /// Whether a world is of the right kind and size, and has cells nearly all over.
    pub fn suits(world: &World, kernel: &Kernel, options: Options) -> bool {
        let (width, height) = world.topology.size();
        let area = u128::from(width) * u128::from(height);
        // A snapshot has a node for each block, and a third as many above those.
        let bytes = area / 4 + area / 192 * NODE_BYTES as u128;
        kernel.only_counts_neighbours()
            && (!world.topology.wraps() || world.topology.is_plain_torus())
            && (MIN_SIDE..=MAX_WIDTH).contains(&width)
            && height >= MIN_SIDE
            && bytes < options.memory_bytes() as u128 / 2
            && world.pattern.squares(6).0 >= area / (64 * 64) / 2
    }

    pub fn new(world: &World, kernel: Arc<Kernel>, options: Options) -> Self {
        Self { kernel, options, world: world.clone(), stage: Stage::NotBegun }
    }

    fn begin(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        let bands = Bands::new(&self.world, &self.kernel, self.options, cancel)?;
        self.world.pattern = Pattern::default();
        let mut at_last_look = Sample::default();
        bands.take_sample(&mut at_last_look);
        self.stage = Stage::Busy(Box::new(Run {
            at_last_look,
            checkpoint: Sample::default(),
            bands,
            generation: self.world.generation,
            age: 0,
            is_busy: true,
            is_in_view: false,
        }));
        Ok(())
    }

    fn hand_over(&mut self, cancel: &Cancel) -> Result<(), Stop> {
        self.world.pattern = self.snapshot(cancel)?;
        self.world.generation = self.generation();
        self.stage = Stage::NotBegun;
        let direct = Direct::new(&self.world, self.kernel.clone(), self.options, cancel)?;
        self.stage = Stage::HandedOver(Box::new(direct));
        self.world.pattern = Pattern::default();
        Ok(())
    }
}

impl Run {
    fn pass(&mut self, kernel: &Kernel, target: u64) {
        let to_next_look = SETTLED_PERIOD - self.age % SETTLED_PERIOD;
        let generations = self.bands.max_pass().min(to_next_look).min(target - self.generation);
        self.bands.advance(kernel, self.generation, generations as usize);
        self.generation += generations;
        self.age += generations;
        if !self.age.is_multiple_of(SETTLED_PERIOD) {
            return;
        }
        if self.age.is_multiple_of(LOOK_EVERY) {
            self.bands.take_sample(&mut self.at_last_look);
        } else if self.age % LOOK_EVERY == SETTLED_PERIOD {
            self.is_busy = self.bands.share_changed_since(&self.at_last_look) >= MIN_BUSY_SHARE;
        }
        // Only the direct engine can prove a cycle, and skip it.
        self.is_busy &= !self.bands.matches(&self.checkpoint);
        if self.age.is_power_of_two() {
            self.bands.take_sample(&mut self.checkpoint);
        }
    }
}

impl Engine for Dense {
    fn generation(&self) -> u64 {
        match &self.stage {
            Stage::NotBegun => self.world.generation,
            Stage::Busy(run) => run.generation,
            Stage::HandedOver(direct) => direct.generation(),
        }
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        let is_long = target - self.generation() >= MIN_RUN;
        match &self.stage {
            Stage::NotBegun if is_long => self.begin(cancel)?,
            Stage::NotBegun => self.hand_over(cancel)?,
            Stage::Busy(run) if !is_long && run.is_in_view || !run.is_busy && is_long => {
                self.hand_over(cancel)?;
            }
            Stage::Busy(_) | Stage::HandedOver(_) => {}
        }
        let run = match &mut self.stage {
            Stage::HandedOver(direct) => return direct.advance(target, deadline, cancel),
            Stage::Busy(run) => run,
            Stage::NotBegun => unreachable!("an engine has just taken the cells"),
        };
        run.is_in_view = false;
        let pool = run.bands.pool.clone();
        let mut run_passes = || loop {
            cancel.check()?;
            run.pass(&self.kernel, target);
            if run.generation == target || !run.is_busy || Instant::now() >= deadline {
                return Ok(());
            }
        };
        // Staying inside the pool between passes keeps its threads from going to sleep.
        match pool {
            Some(pool) => pool.install(run_passes),
            None => run_passes(),
        }
    }

    fn population(&mut self, cancel: &Cancel) -> Result<u128, Cancelled> {
        match &mut self.stage {
            Stage::HandedOver(direct) => direct.population(cancel),
            Stage::Busy(run) => {
                run.is_in_view = true;
                Ok(run.bands.outline().0)
            }
            Stage::NotBegun => Ok(self.world.pattern.population()),
        }
    }

    fn outline(&self) -> Option<(u128, Option<Rect>)> {
        match &self.stage {
            Stage::Busy(run) => Some(run.bands.outline()),
            _ => None,
        }
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        match &mut self.stage {
            Stage::NotBegun => Ok(self.world.pattern.clone()),
            Stage::Busy(run) => {
                run.is_in_view = true;
                run.bands.pattern(cancel)
            }
            Stage::HandedOver(direct) => direct.snapshot(cancel),
        }
    }

    fn peek(&self, area: Rect) -> Option<Vec<(Point, Block)>> {
        match &self.stage {
            Stage::HandedOver(direct) => direct.peek(area),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
