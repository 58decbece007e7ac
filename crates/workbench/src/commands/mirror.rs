//! Mirror drawing.

use crate::store::Mirror;
use lifeforms_core::geometry::{Rect, Symmetry};
use lifeforms_core::pattern::Pattern;

/// The cells with their mirror images about the middle of an area.
pub fn mirrored(cells: &Pattern, area: Rect, mirror: Mirror) -> Pattern {
    let images = match mirror {
        Mirror::Off => 1,
        Mirror::LeftRight => 2,
        Mirror::FourWay => 4,
        Mirror::EightWay => 8,
    };
    let mut all = cells.clone();
    for &symmetry in &Symmetry::ALL[1..images] {
        all = all.overlaid(&cells.transformed_in(area, symmetry));
    }
    all
}
