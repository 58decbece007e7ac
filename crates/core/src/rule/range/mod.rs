//! Larger than Life: rules that add up the cells of a wide neighbourhood, and compare the sum.
//!
//! A spelling is read into `Terms`. Those give `next_state` as the notation defines it, and are
//! also turned into the `Sums` that the range engine runs. Triangular rules use both.

mod definition;
mod listed;
mod neighbourhood;
mod parse;
mod spans;
mod sums;
mod terms;
mod words;

pub(super) use definition::{Grids, rule};
pub use neighbourhood::{Neighbourhood, Shape};
pub use spans::Spans;
pub use sums::{Conditions, Sums};
pub(super) use terms::Terms;

use super::{Family, Rule};
use crate::Message;

pub struct RangeFamily;

impl Family for RangeFamily {
    fn parse(&self, text: &str, shown: &str) -> Option<Result<Rule, Message>> {
        Some(match parse::parse(text)? {
            Ok((spelling, terms)) => rule(spelling, terms, Grids::Golly, shown),
            Err(cause) => Err(cause.message(shown)),
        })
    }

    /// These are tame, since the oracle is slow. The range engine's own tests go further.
    #[cfg(any(test, feature = "testing"))]
    fn samples(&self) -> Vec<String> {
        vec![
            "R2,C[0-4],M[01],S[4-7]\\.\\.1[0-2],B[6-8]\\.\\.9,N[MNC2BD*#H]|1,3,[34],[23],[4-6]"
                .into(),
            "R1,C[23],S[12],3,B[23],N([+XA3LG]|@[7bdef]{2}[HL]?|W[1-3]{4}[0-39][1-3a]{4}[HL]?)"
                .into(),
        ]
    }
}

#[cfg(test)]
mod tests;
