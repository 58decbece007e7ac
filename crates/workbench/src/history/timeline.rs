//! One line of history: every generation from the first to the latest that has been seen.
//!
//! Only checkpoints are stored. Any other generation is replayed from the checkpoint before it,
//! which is exact because every edit is a checkpoint that is never thinned away.

use super::{Edit, Origin};
use crate::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

const MAX_CHECKPOINTS: usize = 512;
const MAX_SAMPLES: usize = 2048;

/// Counts the memory that a history holds, however its parts are shared.
#[derive(Clone, Default)]
pub(super) struct MemoryCounter(Arc<AtomicUsize>);

/// Bytes that are counted until this is dropped.
pub(super) struct Charge {
    counter: MemoryCounter,
    bytes: usize,
}

impl MemoryCounter {
    pub(crate) fn charge(&self, bytes: usize) -> Charge {
        self.0.fetch_add(bytes, Ordering::Relaxed);
        Charge { counter: self.clone(), bytes }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.counter.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[derive(Clone)]
struct Checkpoint {
    edit: Edit,
    /// For the nodes that came with this world, or with those that it replaced.
    charges: Vec<Arc<Charge>>,
}

impl Checkpoint {
    fn generation(&self) -> u64 {
        self.edit.world.generation()
    }

    /// Whether it could be replayed rather than kept.
    fn is_replayable(&self) -> bool {
        self.edit.origin == Origin::Run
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
    memory: MemoryCounter,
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
    pub(super) fn new(memory: MemoryCounter, start: Edit) -> Self {
        let mut timeline = Self {
            memory,
            detached_start: None,
            checkpoints: Vec::new(),
            samples: Vec::new(),
            spacing: 1,
        };
        timeline.branch(start);
        timeline
    }

    /// The world that the board began with: generation 0, unless a file said otherwise.
    pub fn start(&self) -> Edit {
        self.detached_start.as_ref().unwrap_or(&self.checkpoints[0]).edit.clone()
    }

    /// The earliest generation that can be replayed.
    pub fn first(&self) -> u64 {
        self.checkpoints[0].generation()
    }

    pub fn last(&self) -> u64 {
        self.samples.last().map_or(self.first(), |sample| sample.generation)
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// How many checkpoints lie at or before a generation.
    fn count_until(&self, generation: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.generation() <= generation)
    }

    /// The latest stored world from which a generation can be replayed.
    pub(crate) fn checkpoint_for(&self, generation: u64) -> &World {
        &self.checkpoints[self.count_until(generation).max(1) - 1].edit.world
    }

    /// The edits from the first generation on, in order.
    pub(crate) fn edits(&self) -> impl DoubleEndedIterator<Item = Edit> {
        self.checkpoints.iter().filter(|c| !c.is_replayable()).map(|c| c.edit.clone())
    }

    /// The start and all later edits, in order.
    pub(super) fn all_edits(&self) -> impl Iterator<Item = &Edit> {
        let checkpoints = self.detached_start.iter().chain(&self.checkpoints);
        checkpoints.filter(|c| !c.is_replayable()).map(|c| &c.edit)
    }

    /// The world of the latest edit at or before a generation.
    pub(crate) fn edit_for(&self, generation: u64) -> &World {
        &self.latest_edit(generation).world
    }

    pub(super) fn latest_edit(&self, generation: u64) -> &Edit {
        let mut earlier = self.checkpoints[..self.count_until(generation)].iter();
        &earlier.rfind(|c| !c.is_replayable()).unwrap_or(&self.checkpoints[0]).edit
    }

    /// Whether anything has been edited or given up since the start.
    pub(crate) fn has_later_edits(&self) -> bool {
        self.detached_start.is_some() || self.edits().nth(1).is_some()
    }

    /// Whether the user has drawn later than a generation.
    pub(crate) fn is_drawn_after(&self, generation: u64) -> bool {
        let later = &self.checkpoints[self.count_until(generation)..];
        later.iter().any(|checkpoint| checkpoint.edit.origin == Origin::Drawn)
    }

    pub(super) fn mark_start_as_drawn(&mut self) {
        let start = self.detached_start.as_mut().unwrap_or(&mut self.checkpoints[0]);
        Arc::make_mut(start).edit.origin = Origin::Drawn;
    }

    /// Starts a new future from an edit. It takes the place of any other at its generation.
    pub(super) fn branch(&mut self, mut edit: Edit) {
        let world = &edit.world.clone();
        self.checkpoints.truncate(self.count_until(world.generation()));
        let replaced = self.checkpoints.pop_if(|c| c.generation() == world.generation());
        if let Some(replaced) = &replaced {
            edit.origin = edit.origin.max(replaced.edit.origin);
        }
        // Counting only what a stroke adds keeps it quick on a large world. A long list of such
        // counts is mostly for nodes that are gone, so now and then all is counted afresh.
        let (mut charges, bytes) = match replaced {
            Some(replaced) if replaced.charges.len() < 64 => (
                replaced.charges.clone(),
                world.pattern().bytes_beyond(replaced.edit.world.pattern()),
            ),
            _ => (Vec::new(), edit.uncut.iter().chain([world]).map(|w| w.pattern().bytes()).sum()),
        };
        charges.push(self.charge(bytes));
        self.checkpoints.push(Arc::new(Checkpoint { edit, charges }));
        self.samples.retain(|sample| sample.generation < world.generation());
        let span = world.generation() - self.first();
        self.spacing = self.spacing.min(span / MAX_SAMPLES as u64 + 1);
        self.add_sample(world);
    }

    fn charge(&self, bytes: usize) -> Arc<Charge> {
        Arc::new(self.memory.charge(bytes + size_of::<Checkpoint>()))
    }

    /// Notes a world that the rule has led to. Given its size in bytes, it becomes a checkpoint.
    pub(super) fn record(&mut self, world: &World, bytes: Option<usize>) {
        if world.generation() > self.last() {
            self.add_sample(world);
        }
        let is_new = self.checkpoint_for(world.generation()).generation() < world.generation();
        if let Some(bytes) = bytes.filter(|_| is_new) {
            let edit = Edit::new(world.clone(), Origin::Run);
            let checkpoint = Checkpoint { edit, charges: vec![self.charge(bytes)] };
            self.checkpoints.insert(self.count_until(world.generation()), Arc::new(checkpoint));
            if self.replayable_checkpoints() > MAX_CHECKPOINTS {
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

    pub(super) fn replayable_checkpoints(&self) -> usize {
        self.checkpoints.iter().filter(|checkpoint| checkpoint.is_replayable()).count()
    }

    /// Drops the checkpoint that will be missed least, so that they stay densest near `present`.
    pub(super) fn thin(&mut self, present: u64) {
        let replayable =
            (1..self.checkpoints.len()).filter(|&i| self.checkpoints[i].is_replayable());
        let losses = replayable.map(|index| (index, self.loss_without(index, present)));
        if let Some((index, _)) = losses.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
            self.checkpoints.remove(index);
        }
    }

    /// The gap that dropping a checkpoint would leave, counting for less the farther off it lies.
    fn loss_without(&self, index: usize, present: u64) -> f64 {
        let Some(after) = self.checkpoints.get(index + 1) else { return f64::INFINITY };
        let gap = after.generation() - self.checkpoints[index - 1].generation();
        let distance = self.checkpoints[index].generation().abs_diff(present);
        gap as f64 / (distance as f64 + 1.0).sqrt()
    }

    pub(super) fn drop_replayable_checkpoints(&mut self) {
        self.checkpoints.retain(|checkpoint| !checkpoint.is_replayable());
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
            Some(_) => origin = forgotten.edit.origin,
            None => self.detached_start = Some(forgotten),
        }
        let first = &mut Arc::make_mut(&mut self.checkpoints[0]).edit;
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
