//! The 512 patches of 3×3 cells, numbered as the beam reads them.
//!
//! The middle column is in bits 0 to 2, the left in 3 to 5 and the right in 6 to 8, each from the
//! top down.

use lifeforms_core::{Point, Rect, Symmetry};

pub const PATCHES: usize = 512;
/// What the middle cell is worth in a patch's number.
pub const CENTRE: usize = weight(Point::new(0, 0));

/// A rule: whether each patch's middle cell is alive next.
pub type Outcomes = [bool; PATCHES];

/// What the cell at `offset` from the middle is worth in a patch's number.
pub const fn weight(offset: Point) -> usize {
    let column = match offset.x {
        0 => 0,
        -1 => 3,
        _ => 6,
    };
    1 << (column + offset.y + 1)
}

/// Where a patch's cells lie from its middle.
pub fn offsets() -> impl Iterator<Item = Point> {
    Rect::centred(3, 3).points()
}

/// The number of the patch that has these cells, given by their offsets.
pub fn number(is_alive: impl Fn(Point) -> bool) -> usize {
    offsets().filter(|&offset| is_alive(offset)).map(weight).sum()
}

/// A table of patches, as it reads once the world has been turned or mirrored.
pub fn turned<T: Copy>(table: &[T; PATCHES], symmetry: Symmetry) -> [T; PATCHES] {
    let moves: Vec<_> = offsets().map(|at| (weight(at), weight(symmetry.apply(at)))).collect();
    std::array::from_fn(|patch| {
        let living = moves.iter().filter(|(_, to)| patch & to != 0);
        table[living.map(|(from, _)| from).sum::<usize>()]
    })
}
