//! A table's transitions, and the plain way to find the one that applies.

use super::neighbourhood::{Neighbourhood, Symmetry};

pub struct Table {
    pub states: u16,
    pub neighbourhood: &'static Neighbourhood,
    pub symmetry: Symmetry,
    pub variables: Vec<Variable>,
    /// The first that matches wins.
    pub transitions: Vec<Transition>,
}

pub struct Variable {
    /// In the order listed, which is the order that bindings are tried in.
    pub values: Vec<u8>,
    pub set: StateSet,
}

pub struct Transition {
    /// Its line in the file.
    pub line: usize,
    /// The cell, then its neighbours.
    pub inputs: Vec<Term>,
    /// It stands for one state under each binding.
    pub output: Term,
    /// The variables that it uses more than once. The first changes fastest.
    pub bound: Vec<u16>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Term {
    State(u8),
    Variable(u16),
}

/// A transition with a state chosen for each of its bound variables.
pub struct Case {
    pub cell: StateSet,
    pub neighbours: Vec<StateSet>,
    pub output: u8,
}

impl Table {
    /// How many cases a transition has.
    pub fn bindings(&self, transition: &Transition) -> usize {
        let counts = transition.bound.iter().map(|&variable| self.variable(variable).values.len());
        counts.fold(1, usize::saturating_mul)
    }

    /// In the order that they are tried in.
    pub fn cases(&self, transition: &Transition) -> impl Iterator<Item = Case> {
        (0..self.bindings(transition)).map(move |binding| {
            let states = |&term: &Term| self.states_of(term, transition, binding);
            Case {
                cell: states(&transition.inputs[0]),
                neighbours: transition.inputs[1..].iter().map(states).collect(),
                output: states(&transition.output).states().next().unwrap_or_default(),
            }
        })
    }

    /// The first transition that matches, and the state that it gives.
    pub fn first_match(&self, cell: u8, neighbours: &[u8]) -> Option<(&Transition, u8)> {
        let images = self.symmetry.images(neighbours.len());
        let fits = |sets: &[StateSet]| {
            if self.symmetry.permutes {
                return fits_in_any_order(sets, neighbours);
            }
            images.iter().any(|image| {
                image.iter().zip(neighbours).all(|(&place, &state)| sets[place].contains(state))
            })
        };
        self.transitions.iter().find_map(|transition| {
            let mut cases = self.cases(transition);
            let case = cases.find(|case| case.cell.contains(cell) && fits(&case.neighbours))?;
            Some((transition, case.output))
        })
    }

    fn variable(&self, index: u16) -> &Variable {
        &self.variables[usize::from(index)]
    }

    /// A binding is a number with a digit for each bound variable.
    fn states_of(&self, term: Term, transition: &Transition, mut binding: usize) -> StateSet {
        let index = match term {
            Term::State(state) => return StateSet::from_iter([state]),
            Term::Variable(index) => index,
        };
        for &bound in &transition.bound {
            let values = &self.variable(bound).values;
            if bound == index {
                return StateSet::from_iter([values[binding % values.len()]]);
            }
            binding /= values.len();
        }
        self.variable(index).set
    }
}

/// Whether each neighbour can be given a set of its own that holds its state.
fn fits_in_any_order(sets: &[StateSet], neighbours: &[u8]) -> bool {
    // Each way of placing the neighbours so far, as a bit for each set that it has used.
    let mut ways = vec![0u8];
    for &state in neighbours {
        let mut longer_ways = Vec::new();
        for place in (0..sets.len()).filter(|&place| sets[place].contains(state)) {
            let with_room = ways.iter().filter(|&way| way >> place & 1 == 0);
            longer_ways.extend(with_room.map(|way| way | 1 << place));
        }
        longer_ways.sort_unstable();
        longer_ways.dedup();
        ways = longer_ways;
    }
    !ways.is_empty()
}

/// A set of states, as one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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
