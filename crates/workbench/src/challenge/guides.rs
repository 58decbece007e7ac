//! What a challenge draws over the board.

use crate::prelude::*;
use lifeforms_render::{DETAILED, Overlay, Viewport};

/// Most of these show only before the answer is run.
#[derive(Clone, Default, PartialEq)]
pub struct Guides {
    /// Where the player may draw.
    pub(super) area: Option<Rect>,
    /// A shape to aim at or to copy, or the neighbours of the cell that is pointed at.
    pub(super) outlined: Pattern,
    /// The player's own, among those that were given.
    pub(super) added: Pattern,
    /// The piece, under the pointer.
    pub(super) held: Pattern,
    pub(super) dots: Pattern,
    pub(super) crosses: Pattern,
    pub(super) pointed: Option<Point>,
}

impl Guides {
    pub(crate) fn overlays(&self, viewport: &Viewport) -> Vec<Overlay> {
        let outlined = self.outlined.cropped(viewport.visible());
        let mut overlays = Vec::from_iter(self.area.map(Overlay::Selection));
        overlays.extend([
            match viewport.cell_size() >= DETAILED {
                true => Overlay::Neighbours(outlined.points()),
                false => Overlay::Ghost(outlined),
            },
            Overlay::Highlight(self.added.clone()),
            Overlay::Ghost(self.held.clone()),
            Overlay::Born(self.dots.clone()),
            Overlay::Dying(self.crosses.clone()),
        ]);
        overlays.extend(self.pointed.map(Overlay::Cursor));
        overlays
    }
}
