//! Labels that are joined into ever larger groups: a union-find structure.

/// The number of a cell in the list that a run started from.
pub type Label = u32;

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
