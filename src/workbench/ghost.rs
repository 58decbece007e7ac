//! Cells that hover over the board until they are put down.

use super::Workbench;
use crate::geometry::{Point, Rect, Symmetry, Topology};
use crate::pattern::Pattern;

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

    pub fn turn(&mut self, symmetry: Symmetry) {
        self.cells = self.cells.transformed_in(self.frame, symmetry);
        self.is_turned = true;
        let turned = symmetry.apply_to_rect(self.frame);
        self.frame = Rect::centred(turned.width, turned.height);
    }

    /// The cells as they would land: across the seams of a round world, and cut off at other edges.
    pub fn laid_on(&self, topology: Topology) -> Pattern {
        let pieces = topology.pieces_of(self.area()).into_iter();
        pieces.fold(Pattern::default(), |laid, (piece, offset)| {
            laid.overlaid(&self.cells.translated(self.at + offset).cropped(piece))
        })
    }
}

impl Workbench {
    pub fn has_ghost(&self) -> bool {
        self.ghost.is_some()
    }

    /// Picks up cells, to be placed by the next click.
    pub(super) fn hold(&mut self, pattern: &Pattern) {
        let at = self.pointed_cell().unwrap_or(self.middle_of_view(1).corner());
        self.ghost = pattern.bounds().map(|bounds| Ghost { at, ..Ghost::lifted(pattern, bounds) });
        (self.selection, self.drag) = (None, None);
    }

    pub(super) fn move_ghost(&mut self, to: Point) {
        let topology = self.world().topology;
        let to = topology
            .resolve(to)
            .filter(|_| !topology.is_twisted())
            .unwrap_or(topology.area().nearest(to));
        self.ghost.iter_mut().for_each(|ghost| ghost.at = to);
    }

    /// Puts the ghost down. With `keep`, it stays in hand for another copy.
    pub fn place_ghost(&mut self, keep: bool) {
        let Some(ghost) = self.ghost.take() else { return };
        self.begin_step();
        self.lay(&ghost, &self.world().pattern.clone());
        self.ghost = keep.then_some(ghost);
    }

    /// Makes the board's cells those of a ghost laid over `beneath`.
    pub(super) fn lay(&mut self, ghost: &Ghost, beneath: &Pattern) {
        let world = self.world();
        let laid = ghost.laid_on(world.topology).limited_to(world.rule.states());
        self.set_cells(&beneath.overlaid(&laid));
        self.note_dropped(ghost.cells.population() - laid.population());
    }
}
