//! What Random should put on the board so that something happens.

use std::ops::RangeInclusive;

/// A family has one for its rules, and a game may have a better one.
#[derive(Clone, Debug, PartialEq)]
pub enum RandomStart {
    /// Living cells all over, at the user's density.
    Soup,
    /// Such a soup in the middle only, with room to spread.
    Patch,
    /// One row of it along the top.
    TopRow,
    /// A soup of solid squares. Over a wide neighbourhood, single cells average out to nothing.
    Blobs { side: i64, density: f64 },
    /// Some copies of these RLE bodies, turned and placed at random.
    Figures { bodies: &'static [&'static str], copies: RangeInclusive<usize> },
    /// Loops with an electron in each, and wires that branch off them.
    Circuit { head: u8, tail: u8, wire: u8 },
    /// A soup of all the states, since nothing is known that comes to life.
    MixedStates,
}
