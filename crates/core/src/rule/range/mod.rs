//! Larger than Life: rules that add up the cells of a wide neighbourhood, and compare the sum.
//!
//! A spelling is read into `Terms`. Those give `next_state` as the notation defines it, and are
//! also turned into the `Sums` that the range engine runs. Triangular rules use both.

mod definition;
mod neighbourhood;
mod parse;
mod spans;
mod sums;
mod words;

pub(super) use definition::{Grids, rule};
pub use neighbourhood::{Neighbourhood, Shape};
pub(super) use parse::parse;
pub use spans::Spans;
pub(super) use sums::Terms;
pub use sums::{Conditions, Sums};

#[cfg(test)]
mod tests;
