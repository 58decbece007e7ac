//! A set of states, as one bit for each.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn contains(self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn insert(&mut self, state: u8) {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// From the lowest up.
    pub fn states(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(64 * word as u8 + bit as u8)
        })
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<States: IntoIterator<Item = u8>>(states: States) -> Self {
        let mut set = Self::default();
        for state in states {
            set.insert(state);
        }
        set
    }
}
