//! Cells that hover over the board until they are put down.

use crate::geometry::{Point, Rect, Symmetry, Topology};
use crate::pattern::Pattern;

#[derive(Clone)]
pub struct Ghost {
    /// With the middle of `frame` at the origin.
    cells: Pattern,
    frame: Rect,
    /// The cell that its middle is over.
    pub at: Point,
    pub is_turned: bool,
}

impl Ghost {
    /// The cells of an area, hovering where they lie.
    pub fn lifted(pattern: &Pattern, area: Rect) -> Self {
        let at = area.centre();
        Self {
            cells: pattern.cropped(area).translated(-at),
            frame: area.translated(-at),
            at,
            is_turned: false,
        }
    }

    pub fn area(&self) -> Rect {
        self.frame.translated(self.at)
    }

    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.area() == other.area() && self.cells.is_copy_of(&other.cells)
    }

    /// Moves its middle to a cell, going round a round world and stopping at any other edge.
    pub fn move_to(&mut self, cell: Point, topology: Topology) {
        let across_seam = topology.resolve(cell).filter(|_| !topology.is_twisted());
        self.at = across_seam.unwrap_or(topology.area().nearest(cell));
    }

    pub fn turn(&mut self, symmetry: Symmetry) {
        self.cells = self.cells.transformed_in(self.frame, symmetry);
        self.is_turned = true;
        let turned = symmetry.apply_to_rect(self.frame);
        self.frame = Rect::centred(turned.width, turned.height);
    }

    /// The cells as they would land: across the seams of a round world, and cut off at other edges.
    pub fn laid_on(&self, topology: Topology) -> Pattern {
        let mut laid = Pattern::default();
        for (piece, offset) in topology.pieces_of(self.area()) {
            laid = laid.overlaid(&self.cells.translated(self.at + offset).cropped(piece));
        }
        laid
    }
}
