//! Runs a world with a label on every cell, to learn which cells act on each other.
//!
//! Each cell of the first generation starts in a group of its own, and passes its label on to the
//! cells that it helps to make. Groups are joined when they share in a birth, a survival or a death,
//! or when one prevents a birth that the other would cause. So a glider that flies past a blinker
//! stays apart from it, and a queen bee is joined with its two blocks.

use super::cell::{Cell, Label, numbered};
use super::groups::{Gap, Groups, join_members};
use super::stepper::Stepper;
use lifeforms_core::World;
use rustc_hash::FxHashSet;

pub struct LabelledRun<'a> {
    world: &'a World,
    /// The cells `age` generations on, each labelled with the root of its group.
    pub cells: Vec<Cell>,
    pub age: u64,
    pub groups: Groups,
    /// The root of every group as of the last step. Some may have been joined to others since.
    pub roots: Vec<Label>,
    /// The signature of each root's group: the sum of a hash of each cell's 3×3 square.
    signatures: Vec<u64>,
    /// Dead cells where three or more groups met, and none would have caused a birth alone. Two of
    /// them together might have, so these are checked again whenever groups are joined.
    crowded_gaps: FxHashSet<Gap>,
}

impl<'a> LabelledRun<'a> {
    /// A label is a place in `start`, which lists the world's cells.
    pub fn new(world: &'a World, start: &[Cell]) -> Self {
        let count = start.len();
        Self {
            world,
            cells: numbered(start),
            age: 0,
            groups: Groups::new(count),
            roots: (0..count as Label).collect(),
            signatures: vec![0; count],
            crowded_gaps: FxHashSet::default(),
        }
    }

    pub fn step(&mut self, stepper: &Stepper) {
        let groups_before = self.groups.count();
        self.step_cells(stepper);
        if self.groups.count() < groups_before {
            self.review_crowded_gaps(stepper);
        }
        self.relabel_with_roots();
        self.age += 1;
    }

    /// A group's signature in the last step, which is the same wherever the group is, and 0 if it
    /// has no cells. Each root's must be taken before the next step.
    pub fn take_signature(&mut self, root: Label) -> u64 {
        std::mem::take(&mut self.signatures[root as usize])
    }

    /// Makes the next generation, joining the groups that act on each other and adding up signatures.
    fn step_cells(&mut self, stepper: &Stepper) {
        let Self { groups, signatures, crowded_gaps, .. } = self;
        let generation = self.world.generation() % 2 + self.age;
        let time = stepper.time_at(generation) as usize;
        self.cells =
            stepper.step_labelled(&self.cells, self.world.topology(), generation, |site| {
                let label = match site.only_label() {
                    Some(label) => label,
                    // The label of a site that stays dead is never used.
                    None if site.stays_dead() && !stepper.hides_birth(site.square, generation) => 0,
                    None if site.stays_dead() => {
                        let gap = Gap::new(site, groups, generation);
                        if gap.dependant(stepper).is_some() {
                            join_members(site, groups);
                        } else if gap.sides() > 2 {
                            crowded_gaps.insert(gap);
                        }
                        0
                    }
                    None => join_members(site, groups),
                };
                // Only cells count toward a signature. For a dead site the input is multiplied by 0,
                // whose hash is 0: that is faster than a branch, which the processor could not predict.
                let surroundings = site.square << 9 | usize::from(site.state) << 1 | time;
                let share = scrambled(surroundings * usize::from(site.state != 0));
                signatures[label as usize] = signatures[label as usize].wrapping_add(share);
                label
            });
    }

    /// Joins the groups at each gap where one of them, now larger, would have caused a birth alone.
    fn review_crowded_gaps(&mut self, stepper: &Stepper) {
        loop {
            let groups_before = self.groups.count();
            self.crowded_gaps.retain(|gap| {
                let gap = gap.regrouped(&self.groups);
                let prevents_birth = gap.dependant(stepper).is_some();
                if prevents_birth {
                    self.groups.join_all(gap.roots());
                }
                !prevents_birth && gap.sides() > 2
            });
            if self.groups.count() == groups_before {
                return;
            }
        }
    }

    /// Moves the cells and the signature of each group that was joined to its new root.
    fn relabel_with_roots(&mut self) {
        for cell in &mut self.cells {
            cell.label = self.groups.root(cell.label);
        }
        self.roots.retain(|&label| {
            let root = self.groups.root(label);
            let signature = std::mem::take(&mut self.signatures[label as usize]);
            self.signatures[root as usize] = self.signatures[root as usize].wrapping_add(signature);
            root == label
        });
    }
}

/// A hash of a small number that fills a word, so that different sums of hashes seldom agree.
fn scrambled(number: usize) -> u64 {
    let spread = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread.wrapping_mul(spread >> 29 | 1)
}
