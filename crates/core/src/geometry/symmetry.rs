//! The eight rotations and reflections of the square grid.

use super::{Point, Rect};

/// A swap of the axes, followed by mirrorings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Whether x and y are swapped first.
    pub transpose: bool,
    /// Whether left and right are then swapped.
    pub negate_x: bool,
    /// Whether top and bottom are then swapped.
    pub negate_y: bool,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(false, false, false);
    /// Mirrors in a vertical line.
    pub const FLIP_LEFT_RIGHT: Self = Self::new(false, true, false);
    /// Mirrors in a horizontal line.
    pub const FLIP_TOP_BOTTOM: Self = Self::new(false, false, true);
    /// A quarter turn to the right.
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    /// A quarter turn to the left.
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);

    /// The first two and the first four each form a group of their own.
    pub const ALL: [Self; 8] = [
        Self::IDENTITY,
        Self::FLIP_LEFT_RIGHT,
        Self::FLIP_TOP_BOTTOM,
        Self::new(false, true, true),
        Self::new(true, false, false),
        Self::CLOCKWISE,
        Self::ANTICLOCKWISE,
        Self::new(true, true, true),
    ];

    const fn new(transpose: bool, negate_x: bool, negate_y: bool) -> Self {
        Self { transpose, negate_x, negate_y }
    }

    /// Where a cell goes when the cell at the origin stays put.
    #[inline]
    pub fn apply(self, point: Point) -> Point {
        let (x, y) = if self.transpose { (point.y, point.x) } else { (point.x, point.y) };
        Point::new(if self.negate_x { -x } else { x }, if self.negate_y { -y } else { y })
    }

    /// Where a rectangle's cells go.
    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        let last = Point::new(rect.right() - 1, rect.bottom() - 1);
        Rect::spanning(self.apply(rect.corner()), self.apply(last))
    }
}
