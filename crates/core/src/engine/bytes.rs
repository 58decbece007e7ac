//! Converts between a pattern's bit planes and rows that have a byte for each cell.

use std::array;

/// The states of one row of a block.
pub type ByteRow = [u8; 16];

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The bits that a row of cells has in one plane.
pub fn row_in_plane(states: ByteRow, plane: usize) -> u16 {
    let (values, bit) = match plane {
        0 => (states.map(|state| state.min(1)), 0),
        _ => (states.map(|state| state.saturating_sub(1)), plane - 1),
    };
    let values = u128::from_le_bytes(values) >> bit;
    // The product has the low bit of each of the eight bytes, in order, in its top byte.
    let gather = |bytes: u64| ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
    gather(values as u64) | gather((values >> 64) as u64) << 8
}

/// Adds to a row of cells what their bits in one plane are worth.
pub fn add_plane_to_row(states: &mut ByteRow, plane: usize, bits: u16) {
    let value = 1 << plane.saturating_sub(1);
    let added: ByteRow = array::from_fn(|x| if bits & 1 << x == 0 { 0 } else { value });
    for (state, added) in states.iter_mut().zip(added) {
        *state += added;
    }
}
