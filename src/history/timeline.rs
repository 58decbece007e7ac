//! One line of history: every generation from the first to the latest that has been seen.
//!
//! Only checkpoints are stored. Any other generation is replayed from the checkpoint before it,
//! which is exact because every edit is a checkpoint that is never thinned away.

use super::ledger::{Charge, Ledger};
use crate::world::World;
use std::sync::Arc;

const MOST_CHECKPOINTS: usize = 512;
const MOST_SAMPLES: usize = 2048;

/// What led to a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The rule, from the generation before.
    Run,
    /// A change of rule or grid.
    Settings,
    /// A change of cells.
    Drawn,
}

#[derive(Clone)]
struct Checkpoint {
    world: World,
    origin: Origin,
    /// For the nodes that came with this world, or with those that it replaced.
    charges: Vec<Arc<Charge>>,
}

/// The population at one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub generation: u64,
    pub population: u128,
}

#[derive(Clone)]
pub struct Timeline {
    ledger: Ledger,
    /// By generation, one at most for each. The first is `Drawn`.
    checkpoints: Vec<Arc<Checkpoint>>,
    /// By generation. The last is the latest generation seen.
    samples: Vec<Sample>,
    /// How far apart new samples are kept.
    spacing: u64,
}

impl Timeline {
    pub(super) fn new(ledger: Ledger, world: &World) -> Self {
        let mut timeline =
            Self { ledger, checkpoints: Vec::new(), samples: Vec::new(), spacing: 1 };
        timeline.branch(world, Origin::Drawn);
        timeline
    }

    pub fn first(&self) -> u64 {
        self.checkpoints[0].world.generation
    }

    pub fn last(&self) -> u64 {
        self.samples.last().map_or(self.first(), |sample| sample.generation)
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// How many checkpoints lie at or before a generation.
    fn count_until(&self, generation: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.world.generation <= generation)
    }

    /// The latest stored world from which a generation can be replayed.
    pub fn checkpoint_for(&self, generation: u64) -> &World {
        &self.checkpoints[self.count_until(generation).max(1) - 1].world
    }

    /// The worlds that the user made, in order.
    pub fn edits(&self) -> impl Iterator<Item = &World> {
        self.checkpoints.iter().filter(|c| c.origin != Origin::Run).map(|c| &c.world)
    }

    /// The cells as the user last left them, at or before a generation.
    pub fn last_drawn(&self, generation: u64) -> &World {
        let mut earlier = self.checkpoints[..self.count_until(generation)].iter();
        &earlier.rfind(|c| c.origin == Origin::Drawn).unwrap_or(&self.checkpoints[0]).world
    }

    /// Starts a new future from an edited world.
    pub(super) fn branch(&mut self, world: &World, origin: Origin) {
        self.checkpoints.truncate(self.count_until(world.generation));
        let replaced = self.checkpoints.pop_if(|c| c.world.generation == world.generation);
        let origin = replaced.as_ref().map_or(origin, |replaced| replaced.origin.max(origin));
        let added = replaced.as_ref().map(|c| world.pattern.bytes_beyond(&c.world.pattern));
        // Counting only what a stroke adds keeps it quick on a large world. A long list of such
        // counts is mostly for nodes that are gone, so now and then all is counted afresh.
        let (mut charges, bytes) = match replaced.zip(added) {
            Some((replaced, added)) if replaced.charges.len() < 64 => {
                (replaced.charges.clone(), added)
            }
            _ => (Vec::new(), world.pattern.bytes()),
        };
        charges.push(self.charge(bytes));
        self.checkpoints.push(Arc::new(Checkpoint { world: world.clone(), origin, charges }));
        self.samples.retain(|sample| sample.generation < world.generation);
        let span = world.generation - self.first();
        self.spacing = self.spacing.min(span / MOST_SAMPLES as u64 + 1);
        self.add_sample(world);
    }

    fn charge(&self, bytes: usize) -> Arc<Charge> {
        Arc::new(self.ledger.charge(bytes + size_of::<Checkpoint>()))
    }

    /// Notes a world that the rule has led to. Given its size in bytes, it becomes a checkpoint.
    pub(super) fn record(&mut self, world: &World, bytes: Option<usize>) {
        if world.generation > self.last() {
            self.add_sample(world);
        }
        let is_new = self.checkpoint_for(world.generation).generation < world.generation;
        if let Some(bytes) = bytes.filter(|_| is_new) {
            let checkpoint = Checkpoint {
                world: world.clone(),
                origin: Origin::Run,
                charges: vec![self.charge(bytes)],
            };
            self.checkpoints.insert(self.count_until(world.generation), Arc::new(checkpoint));
            if self.spare_checkpoints() > MOST_CHECKPOINTS {
                self.thin(world.generation);
            }
        }
    }

    fn add_sample(&mut self, world: &World) {
        if let [.., before, last] = self.samples[..]
            && last.generation - before.generation < self.spacing
        {
            self.samples.pop();
        }
        while self.samples.len() >= MOST_SAMPLES {
            // An odd spacing sees both phases of blinkers.
            self.spacing = self.spacing.saturating_mul(2) | 1;
            let spacing = self.spacing;
            self.samples.dedup_by(|later, kept| later.generation - kept.generation < spacing);
        }
        self.samples
            .push(Sample { generation: world.generation, population: world.pattern.population() });
    }

    pub(super) fn merge_samples(&mut self, samples: Vec<Sample>) {
        let seen = self.first()..self.last();
        self.samples.extend(samples.into_iter().filter(|sample| seen.contains(&sample.generation)));
        self.samples.sort_by_key(|sample| sample.generation);
        self.samples.dedup_by_key(|sample| sample.generation);
    }

    /// How many checkpoints could be replayed rather than kept.
    pub(super) fn spare_checkpoints(&self) -> usize {
        self.checkpoints.iter().filter(|checkpoint| checkpoint.origin == Origin::Run).count()
    }

    /// Drops the checkpoint that will be missed least, so that they stay densest near `present`.
    pub(super) fn thin(&mut self, present: u64) {
        let generation = |index: usize| self.checkpoints.get(index).map(|c| c.world.generation);
        let loss = |&index: &usize| {
            let (before, own) =
                (generation(index - 1).unwrap_or(0), generation(index).unwrap_or(0));
            let gap =
                generation(index + 1).map_or(f64::MAX.sqrt(), |after| (after - before) as f64);
            (gap / (own.abs_diff(present) as f64 + 1.0).sqrt()).to_bits()
        };
        let spare =
            (1..self.checkpoints.len()).filter(|&i| self.checkpoints[i].origin == Origin::Run);
        if let Some(index) = spare.min_by_key(loss) {
            self.checkpoints.remove(index);
        }
    }

    pub(super) fn drop_spare_checkpoints(&mut self) {
        self.checkpoints.retain(|checkpoint| checkpoint.origin != Origin::Run);
    }

    /// Gives up the time before the second checkpoint, unless `present` lies in it.
    pub(super) fn forget_start(&mut self, present: u64) -> bool {
        let can_forget = self.count_until(present) > 1;
        if can_forget {
            self.checkpoints.remove(0);
            Arc::make_mut(&mut self.checkpoints[0]).origin = Origin::Drawn;
            let first = self.first();
            self.samples.retain(|sample| sample.generation >= first);
        }
        can_forget
    }

    /// What its checkpoints are charged.
    pub(super) fn bytes(&self) -> usize {
        self.checkpoints.iter().flat_map(|c| &c.charges).map(|charge| charge.bytes).sum()
    }

    /// The memory of the lists themselves.
    pub(super) fn list_bytes(&self) -> usize {
        size_of_val(&*self.checkpoints) + size_of_val(&*self.samples)
    }
}
