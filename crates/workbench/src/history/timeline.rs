//! One line of history: every generation from the first to the latest that has been seen.
//!
//! Only checkpoints are stored. Any other generation is replayed from the checkpoint before it,
//! which is exact because every edit is a checkpoint that is never thinned away.

use super::ledger::{Charge, Ledger};
use lifeforms_core::world::World;
use std::sync::Arc;

const MAX_CHECKPOINTS: usize = 512;
const MAX_SAMPLES: usize = 2048;

/// What led to a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The rule, from the generation before.
    Run,
    /// A file, Random, or a change of rule or grid: all of which can be had again.
    Given,
    /// The user's own change of cells.
    Drawn,
}

/// A world that the rule alone would not have led to.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub world: World,
    pub origin: Origin,
}

#[derive(Clone)]
struct Checkpoint {
    world: World,
    origin: Origin,
    /// For the nodes that came with this world, or with those that it replaced.
    charges: Vec<Arc<Charge>>,
}

impl Checkpoint {
    fn to_edit(&self) -> Edit {
        Edit { world: self.world.clone(), origin: self.origin }
    }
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
    /// Where the board began, once the time just after that has been given up to save memory.
    detached_start: Option<Arc<Checkpoint>>,
    /// By generation, one at most for each. The first is an edit.
    checkpoints: Vec<Arc<Checkpoint>>,
    /// By generation. The last is the latest generation seen.
    samples: Vec<Sample>,
    /// How far apart new samples are kept.
    spacing: u64,
}

impl Timeline {
    pub(super) fn new(ledger: Ledger, world: &World, origin: Origin) -> Self {
        let mut timeline = Self {
            ledger,
            detached_start: None,
            checkpoints: Vec::new(),
            samples: Vec::new(),
            spacing: 1,
        };
        timeline.branch(world, origin);
        timeline
    }

    fn start_checkpoint(&self) -> &Checkpoint {
        self.detached_start.as_ref().unwrap_or(&self.checkpoints[0])
    }

    /// The world that the board began with: generation 0, unless a file said otherwise.
    pub fn start(&self) -> Edit {
        self.start_checkpoint().to_edit()
    }

    /// The earliest generation that can be replayed.
    pub fn first(&self) -> u64 {
        self.checkpoints[0].world.generation()
    }

    pub fn last(&self) -> u64 {
        self.samples.last().map_or(self.first(), |sample| sample.generation)
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// How many checkpoints lie at or before a generation.
    fn count_until(&self, generation: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.world.generation() <= generation)
    }

    /// The latest stored world from which a generation can be replayed.
    pub fn checkpoint_for(&self, generation: u64) -> &World {
        &self.checkpoints[self.count_until(generation).max(1) - 1].world
    }

    /// The edits from the first generation on, in order.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = Edit> {
        self.checkpoints.iter().filter(|c| c.origin != Origin::Run).map(|c| c.to_edit())
    }

    /// The latest edit at or before a generation.
    pub fn edit_for(&self, generation: u64) -> &World {
        let mut earlier = self.checkpoints[..self.count_until(generation)].iter();
        &earlier.rfind(|c| c.origin != Origin::Run).unwrap_or(&self.checkpoints[0]).world
    }

    /// Whether anything has been edited or given up since the start.
    pub fn has_later_edits(&self) -> bool {
        self.detached_start.is_some() || self.edits().nth(1).is_some()
    }

    /// Whether the user has drawn later than a generation.
    pub fn is_drawn_after(&self, generation: u64) -> bool {
        let later = &self.checkpoints[self.count_until(generation)..];
        later.iter().any(|checkpoint| checkpoint.origin == Origin::Drawn)
    }

    pub(super) fn mark_start_as_drawn(&mut self) {
        let start = self.detached_start.as_mut().unwrap_or(&mut self.checkpoints[0]);
        Arc::make_mut(start).origin = Origin::Drawn;
    }

    /// Starts a new future from an edited world.
    pub(super) fn branch(&mut self, world: &World, origin: Origin) {
        self.checkpoints.truncate(self.count_until(world.generation()));
        let replaced = self.checkpoints.pop_if(|c| c.world.generation() == world.generation());
        let origin = replaced.as_ref().map_or(origin, |replaced| replaced.origin.max(origin));
        // Counting only what a stroke adds keeps it quick on a large world. A long list of such
        // counts is mostly for nodes that are gone, so now and then all is counted afresh.
        let (mut charges, bytes) = match replaced {
            Some(replaced) if replaced.charges.len() < 64 => {
                (replaced.charges.clone(), world.pattern().bytes_beyond(replaced.world.pattern()))
            }
            _ => (Vec::new(), world.pattern().bytes()),
        };
        charges.push(self.charge(bytes));
        self.checkpoints.push(Arc::new(Checkpoint { world: world.clone(), origin, charges }));
        self.samples.retain(|sample| sample.generation < world.generation());
        let span = world.generation() - self.first();
        self.spacing = self.spacing.min(span / MAX_SAMPLES as u64 + 1);
        self.add_sample(world);
    }

    fn charge(&self, bytes: usize) -> Arc<Charge> {
        Arc::new(self.ledger.charge(bytes + size_of::<Checkpoint>()))
    }

    /// Notes a world that the rule has led to. Given its size in bytes, it becomes a checkpoint.
    pub(super) fn record(&mut self, world: &World, bytes: Option<usize>) {
        if world.generation() > self.last() {
            self.add_sample(world);
        }
        let is_new = self.checkpoint_for(world.generation()).generation() < world.generation();
        if let Some(bytes) = bytes.filter(|_| is_new) {
            let checkpoint = Checkpoint {
                world: world.clone(),
                origin: Origin::Run,
                charges: vec![self.charge(bytes)],
            };
            self.checkpoints.insert(self.count_until(world.generation()), Arc::new(checkpoint));
            if self.spare_checkpoints() > MAX_CHECKPOINTS {
                self.thin(world.generation());
            }
        }
    }

    fn add_sample(&mut self, world: &World) {
        if let [.., before, last] = self.samples[..]
            && last.generation - before.generation < self.spacing
        {
            self.samples.pop();
        }
        while self.samples.len() >= MAX_SAMPLES {
            // An odd spacing sees both phases of blinkers.
            self.spacing = self.spacing.saturating_mul(2) | 1;
            let spacing = self.spacing;
            self.samples.dedup_by(|later, kept| later.generation - kept.generation < spacing);
        }
        self.samples
            .push(Sample { generation: world.generation(), population: world.population() });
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
        let spare =
            (1..self.checkpoints.len()).filter(|&i| self.checkpoints[i].origin == Origin::Run);
        let losses = spare.map(|index| (index, self.loss_without(index, present)));
        if let Some((index, _)) = losses.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
            self.checkpoints.remove(index);
        }
    }

    /// The gap that dropping a checkpoint would leave, counting for less the farther off it lies.
    fn loss_without(&self, index: usize, present: u64) -> f64 {
        let Some(after) = self.checkpoints.get(index + 1) else { return f64::INFINITY };
        let gap = after.world.generation() - self.checkpoints[index - 1].world.generation();
        let distance = self.checkpoints[index].world.generation().abs_diff(present);
        gap as f64 / (distance as f64 + 1.0).sqrt()
    }

    pub(super) fn drop_spare_checkpoints(&mut self) {
        self.checkpoints.retain(|checkpoint| checkpoint.origin != Origin::Run);
    }

    /// Gives up the time before the second checkpoint, unless `present` lies in it.
    ///
    /// The start itself is kept, for Reset.
    pub(super) fn forget_earliest(&mut self, present: u64) -> bool {
        if self.count_until(present) < 2 {
            return false;
        }
        let forgotten = self.checkpoints.remove(0);
        let mut origin = Origin::Given;
        match self.detached_start {
            // What was drawn there lives on only in the later worlds.
            Some(_) => origin = forgotten.origin,
            None => self.detached_start = Some(forgotten),
        }
        let first = Arc::make_mut(&mut self.checkpoints[0]);
        first.origin = first.origin.max(origin);
        let first = self.first();
        self.samples.retain(|sample| sample.generation >= first);
        true
    }

    /// What its checkpoints are charged.
    pub(super) fn bytes(&self) -> usize {
        let checkpoints = self.checkpoints.iter().chain(&self.detached_start);
        checkpoints.flat_map(|c| &c.charges).map(|charge| charge.bytes).sum()
    }

    /// The memory of the lists themselves.
    pub(super) fn list_bytes(&self) -> usize {
        size_of_val(&*self.checkpoints) + size_of_val(&*self.samples)
    }
}
