//! Lenia: Bert Chan's automaton of smooth cells, in 256 states.
//!
//! State n stands for the value n / 255. A cell takes the weighted mean of the values around it,
//! and grows or fades by where that mean lies on a curve. Weights and sums are whole numbers, and
//! the curves use only arithmetic that is the same on every machine, so a run is exact.

mod definition;
mod parameters;
mod spelling;

pub use definition::Lenia;
pub(crate) use definition::changed;
pub use parameters::{Core, Growth, MAX_RINGS, Parameters, RADII, SLOWNESSES};
pub(super) use spelling::parse;
pub use spelling::parse_fraction;

use super::{Rule, Stepping};

/// The weight at the peak of the highest ring. Processors multiply bytes by weights of seven bits.
pub const MAX_WEIGHT: u8 = 127;

impl Rule {
    /// The rule's numbers and weights, if it is Lenia.
    pub fn lenia(&self) -> Option<&Lenia> {
        match self.definition().stepping() {
            Stepping::Lenia(lenia) => Some(lenia),
            _ => None,
        }
    }

    /// Whether two rules are equal, or both Lenia, where each creature has numbers of its own.
    pub fn is_same_game_as(&self, other: &Self) -> bool {
        self == other || (self.lenia().is_some() && other.lenia().is_some())
    }
}

#[cfg(test)]
mod tests;
