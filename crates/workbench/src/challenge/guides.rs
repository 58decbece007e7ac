//! What a challenge draws over the board.

use super::answer::Answer;
use super::{Challenge, Goal};
use crate::commands::start;
use crate::prelude::*;
use lifeforms_render::{DETAILED, Overlay, Viewport};

/// Most of these show only before the answer is run.
#[derive(Clone, Default, PartialEq)]
pub struct Guides {
    /// Where the player may draw.
    area: Option<Rect>,
    /// A shape to aim at or to copy, or the neighbours of the cell that is pointed at.
    outlined: Pattern,
    /// The player's own, among those that were given.
    added: Pattern,
    /// The piece, under the pointer.
    held: Pattern,
    dots: Pattern,
    crosses: Pattern,
    pointed: Option<Point>,
}

impl Guides {
    /// `page` is the page's own board, and `revealed` a right answer that the player has asked to see.
    pub(super) fn of(
        challenge: &Challenge,
        page: &World,
        answer: &Answer,
        revealed: Option<&Pattern>,
        board: &Board,
    ) -> Self {
        let given = page.pattern();
        let marked = |area: Option<Rect>| {
            let Some(area) = area else { return Pattern::default() };
            let cells = given.cropped(area);
            if cells.is_empty() { Pattern::filled(area) } else { cells }
        };
        let mut guides = Self {
            dots: marked(challenge.target_on(page)),
            crosses: marked(challenge.avoid),
            ..Self::default()
        };
        if matches!(challenge.goal, Goal::Before { .. }) {
            guides.outlined = given.clone();
        }
        if start::has_left_start(board) {
            return guides;
        }
        let added = &answer.added;
        let pointed = board.editor.pointed_cell(page.topology());
        // Until it is put down, a piece waits in a corner for the pointer.
        let view = board.view.visible_world();
        let corner = added.is_empty().then(|| Point::new(view.right() - 5, view.y + 4));
        let piece = pointed.or(corner).and_then(|cell| answer.piece_at(cell));
        guides.pointed = pointed.filter(|_| piece.is_none());
        guides.held = piece.unwrap_or_default();
        if challenge.is_prediction() {
            (guides.dots, guides.crosses) = (added.without(given), added.within(given));
            let neighbours = pointed.map(|cell| page.explain(cell).neighbours);
            guides.outlined = neighbours.into_iter().flatten().collect();
        } else {
            guides.area = challenge.area;
            // With more states, a colour of its own would hide which state a cell has.
            if page.rule().states() == 2 && answer.cells() != *added {
                guides.added = added.clone();
            }
        }
        if let Some(revealed) = revealed {
            guides.outlined = revealed.clone();
        }
        guides
    }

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
