//! Runs worlds within a `budget` of work, and compares them.

mod budget;
mod cycle;
mod fingerprint;

pub use budget::{Budget, LOOK_COST, StepCost, TRACKING_COST};
pub use cycle::{Motion, common_period, least_motion, shift_between, stay_apart};
pub use fingerprint::{Size, fingerprint};

use lifeforms_core::rule::Stepping;
use lifeforms_core::{Cancel, Choice, Rect, Rule, Simulation, World};
use std::ops::ControlFlow;

/// The work of starting an engine and stopping it again.
const STARTING_COST: u64 = 1_000;
/// The most generations between looks: a multiple of the engine's stride and the commonest periods.
pub const STRIDE: u64 = 120;
/// A run of so many generations is left to HashLife, where the rule allows.
const MIN_LEAP: u64 = 2_048;
/// The work of the results that fill a byte of HashLife's memory.
const LEARNING_COST: u64 = 2;
/// How many of those bytes it goes over again for a unit of work.
const BYTES_RECALLED: u64 = 4;

/// The generations between looks, which divide `STRIDE`.
///
/// They are fewer where the range is long, so that a pattern cannot grow far unseen.
pub fn stride_of(rule: &Rule) -> u64 {
    let longest = (STRIDE / u64::from(rule.definition().range().max(1))).max(1);
    (1..=longest).rfind(|&stride| STRIDE.is_multiple_of(stride)).unwrap_or(1)
}

/// Runs worlds of one rule until its work is used up or it is cancelled. Then it gives `None`.
pub struct Runner<'a> {
    pub cancel: &'a Cancel,
    /// Its work is what is left.
    pub budget: Budget,
    direct: Simulation,
    /// It is made when it is first needed.
    hashlife: Option<Simulation>,
    /// The last world that either of them gave, and whether that was HashLife.
    latest: World,
    has_leapt: bool,
    step_cost: StepCost,
}

impl<'a> Runner<'a> {
    pub fn new(world: &World, budget: Budget, cancel: &'a Cancel) -> Self {
        Self {
            cancel,
            budget,
            direct: budget.simulation(world),
            hashlife: None,
            latest: world.clone(),
            has_leapt: false,
            step_cost: StepCost::of(world),
        }
    }

    /// Takes work that is done elsewhere out of the allowance.
    pub fn spend(&mut self, work: u64) -> Option<()> {
        self.budget.work = self.budget.work.saturating_sub(work);
        if self.is_spent() { None } else { Some(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.work == 0 || self.cancel.is_cancelled()
    }

    /// A world so many generations on.
    pub fn advance(&mut self, world: &World, generations: u64) -> Option<World> {
        if generations >= MIN_LEAP && can_leap(world) {
            // HashLife goes over its futures when its step changes, and works some of them out again.
            let known = self.hashlife.as_ref().map_or(0, Simulation::hashlife_bytes);
            self.spend(known as u64 / BYTES_RECALLED)?;
            self.leap(world, generations)?;
            let size = self.size_of_latest(LOOK_COST)?;
            self.spend(LOOK_COST * size.nodes as u64)?;
            return Some(self.latest.clone());
        }
        self.load(world);
        for step in strides(world.rule(), generations) {
            self.pay_for_run(step)?;
            self.latest = self.direct.run_for(step, self.cancel).ok()?;
        }
        Some(self.latest.clone())
    }

    /// The same, but it adds the population of each new generation to a list.
    pub fn advance_counting(
        &mut self,
        world: &World,
        generations: u64,
        populations: &mut Vec<u128>,
    ) -> Option<World> {
        self.load(world);
        for step in strides(world.rule(), generations) {
            let size = self.pay_for_run(step)?;
            self.spend(self.step_cost.of_counting(size, step))?;
            for _ in 0..step {
                let next = self.direct.generation().checked_add(1)?;
                self.direct.run_until(next, self.cancel, |_| ControlFlow::Continue(())).ok()?;
                populations.push(self.direct.population(self.cancel).ok()?);
            }
            self.latest = self.direct.snapshot(self.cancel).ok()?;
        }
        Some(self.latest.clone())
    }

    /// Holds a world's cells for so many generations. Their bounds are taken after every `interval`.
    pub fn envelope(&mut self, start: &World, generations: u64, interval: u64) -> Option<Rect> {
        let mut envelope = start.pattern().bounds()?;
        let mut world = start.clone();
        for _ in 0..generations.div_ceil(interval) {
            world = self.advance(&world, interval)?;
            envelope = envelope.union(world.pattern().bounds()?);
        }
        // This is as far as anything can have gone unseen.
        Some(envelope.grown((interval - 1) as i64 * i64::from(start.rule().definition().range())))
    }

    /// Advances a world that `can_leap` by HashLife, whose work shows in the memory that it takes.
    ///
    /// The world that it gives may have far more cells than can be listed.
    pub fn leap(&mut self, world: &World, generations: u64) -> Option<World> {
        let target = world.generation().checked_add(generations)?;
        let options = self.budget.options(Choice::HashLife);
        let hashlife =
            self.hashlife.get_or_insert_with(|| Simulation::with_options(world.clone(), options));
        let before = hashlife.hashlife_bytes();
        // Nearer to its budget, HashLife would free memory, and its work would go uncounted.
        let max_bytes =
            (before + (self.budget.work / LEARNING_COST) as usize).min(options.memory_bytes() / 2);
        if !self.has_leapt || !self.latest.is_copy_of(world) {
            hashlife.set_world(world.clone());
        }
        self.has_leapt = true;
        let outcome = hashlife.run_until(target, self.cancel, |it| {
            if it.hashlife_bytes() > max_bytes {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if outcome.is_err() || hashlife.hashlife_bytes() > max_bytes {
            self.budget.work = 0;
            return None;
        }
        let learned = hashlife.hashlife_bytes().saturating_sub(before);
        self.latest = hashlife.snapshot(self.cancel).ok()?;
        self.spend(STARTING_COST + LEARNING_COST * learned as u64)?;
        Some(self.latest.clone())
    }

    fn load(&mut self, world: &World) {
        let is_loaded =
            self.latest.is_copy_of(world) && self.direct.generation() == world.generation();
        if self.has_leapt || !is_loaded {
            self.has_leapt = false;
            self.latest = world.clone();
            self.direct.set_world(world.clone());
        }
    }

    /// Pays for running the latest world, and gives its size.
    fn pay_for_run(&mut self, generations: u64) -> Option<Size> {
        let size = self.size_of_latest(generations * self.step_cost.for_node + LOOK_COST)?;
        self.spend(STARTING_COST + self.step_cost.of_run(size, generations))?;
        Some(size)
    }

    /// `None`, and the work is spent, if it has more nodes than can be afforded at this cost each.
    fn size_of_latest(&mut self, for_node: u64) -> Option<Size> {
        let print = fingerprint(&self.latest, (self.budget.work / for_node) as usize);
        if print.is_none() {
            self.budget.work = 0;
        }
        Some(print?.size)
    }
}

pub fn can_leap(world: &World) -> bool {
    world.topology().is_infinite()
        && matches!(world.rule().definition().stepping(), Stepping::Bits(_))
}

/// So many generations, cut into the runs between looks.
fn strides(rule: &Rule, generations: u64) -> impl Iterator<Item = u64> {
    let stride = stride_of(rule);
    (0..generations).step_by(stride as usize).map(move |done| stride.min(generations - done))
}
