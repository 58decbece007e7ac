//! The one state that stands for a square of cells from afar.
//!
//! Both functions take the node of each of a pattern's planes that covers the same cells.

use lifeforms_core::pattern::{Tree, block};
use std::array;

/// The lowest state in each square along one row of a leaf that is cut into `N` by `N` squares.
///
/// Most rules number their lively states first, so signals show on their wires and cells on their trails.
pub fn lowest_states<const N: usize>(planes: &[&Tree], row: usize) -> [u8; N] {
    let side = 16 / N;
    let squares_of = |plane: &Tree| -> [u64; N] {
        let rows = &block(plane).0[row * side..][..side];
        array::from_fn(|column| {
            let part = |cells: &u16| u64::from(cells >> (column * side)) & ((1 << side) - 1);
            rows.iter().fold(0, |square, cells| square << side | part(cells))
        })
    };
    let mut candidates = squares_of(planes[0]);
    let mut states = candidates.map(|cells| u8::from(cells != 0));
    for (bit, plane) in planes[1..].iter().enumerate().rev() {
        for (column, set) in squares_of(plane).into_iter().enumerate() {
            match candidates[column] & !set {
                0 if candidates[column] != 0 => states[column] += 1 << bit,
                lower => candidates[column] = lower,
            }
        }
    }
    states
}

/// The state of three quarters of the cells, if there is one, and otherwise a low one.
pub fn prevailing_state(planes: &[&Tree]) -> u8 {
    let population = |plane: &Tree| plane.as_ref().map_or(0, |node| node.population);
    let cells = population(planes[0]);
    let is_set = |plane: &Tree| population(plane) >= cells - cells / 4;
    let bits = planes[1..].iter().enumerate().map(|(bit, plane)| u8::from(is_set(plane)) << bit);
    bits.sum::<u8>().saturating_add(1)
}
