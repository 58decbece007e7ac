//! Groups of labelled cells (a union-find structure), and the places where groups meet.

use super::cell::Label;
use super::stepper::{Site, Stepper};

#[derive(Clone)]
pub struct Groups {
    parents: Vec<Label>,
    /// Meaningful only for the root of a group.
    sizes: Vec<u32>,
    /// Links the members of each group in a ring.
    ring: Vec<Label>,
    count: usize,
}

impl Groups {
    /// So many labels, each in a group of its own.
    pub fn new(count: usize) -> Self {
        let parents: Vec<Label> = (0..count as Label).collect();
        Self { ring: parents.clone(), parents, sizes: vec![1; count], count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The label that stands for this one's group.
    pub fn root(&self, mut label: Label) -> Label {
        while self.parents[label as usize] != label {
            label = self.parents[label as usize];
        }
        label
    }

    pub fn size(&self, root: Label) -> usize {
        self.sizes[root as usize] as usize
    }

    /// Puts two labels in one group, and returns its root.
    pub fn join(&mut self, a: Label, b: Label) -> Label {
        let (a, b) = (self.root(a), self.root(b));
        let (large, small) = if self.size(a) < self.size(b) { (b, a) } else { (a, b) };
        if large != small {
            self.parents[small as usize] = large;
            self.sizes[large as usize] += self.sizes[small as usize];
            self.ring.swap(large as usize, small as usize);
            self.count -= 1;
        }
        large
    }

    /// Puts some labels in one group, and returns its root unless there were none.
    pub fn join_all(&mut self, labels: impl IntoIterator<Item = Label>) -> Option<Label> {
        labels.into_iter().reduce(|a, b| self.join(a, b))
    }

    pub fn roots(&self) -> impl Iterator<Item = Label> {
        (0..).zip(&self.parents).filter(|&(label, &parent)| label == parent).map(|(root, _)| root)
    }

    pub fn members(&self, root: Label) -> impl Iterator<Item = Label> {
        let after = |&label: &Label| Some(self.ring[label as usize]);
        std::iter::successors(Some(root), after).take(self.size(root))
    }
}

/// A dead cell that stays dead, with the part of its square that each group fills.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gap {
    shares: [(Label, u16); 8],
    count: usize,
    is_odd: bool,
}

impl Gap {
    pub fn new(site: &Site, groups: &Groups, generation: u64) -> Self {
        Self::gathered(site.members(), groups, generation % 2 == 1)
    }

    fn gathered(
        parts: impl Iterator<Item = (Label, usize)>,
        groups: &Groups,
        is_odd: bool,
    ) -> Self {
        let mut gap = Self { is_odd, ..Self::default() };
        for (label, weight) in parts {
            let root = groups.root(label);
            let place = gap.shares().position(|(other, _)| other == root).unwrap_or(gap.count);
            gap.shares[place] = (root, gap.shares[place].1 | weight as u16);
            gap.count = gap.count.max(place + 1);
        }
        gap
    }

    fn shares(&self) -> impl Iterator<Item = (Label, usize)> {
        self.shares[..self.count].iter().map(|&(root, square)| (root, square.into()))
    }

    /// How many groups meet here.
    pub fn sides(&self) -> usize {
        self.count
    }

    pub fn roots(&self) -> impl Iterator<Item = Label> {
        self.shares().map(|(root, _)| root)
    }

    /// The same gap after some groups have been joined.
    pub fn regrouped(&self, groups: &Groups) -> Self {
        Self::gathered(self.shares(), groups, self.is_odd)
    }

    /// A group that would cause a birth here if it were alone.
    pub fn dependant(&self, stepper: &Stepper) -> Option<Label> {
        let mut shares = self.shares();
        Some(shares.find(|&(_, square)| stepper.is_alive_next(square, self.is_odd.into()))?.0)
    }
}

/// Puts all the cells that have a say at a site in one group, and returns its root.
pub fn join_members(site: &Site, groups: &mut Groups) -> Label {
    groups.join_all(site.members().map(|(label, _)| label)).unwrap_or(0)
}
