//! The places where groups of cells meet.

use crate::groups::{Groups, Label};
use crate::stepper::{Site, Stepper};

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
        members: impl Iterator<Item = (Label, usize)>,
        groups: &Groups,
        is_odd: bool,
    ) -> Self {
        let mut gap = Self { is_odd, ..Self::default() };
        for (label, weight) in members {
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
