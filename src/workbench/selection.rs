//! The selection, and the clipboard.

use super::ghost::Ghost;
use super::{Chore, Notice, Workbench};
use crate::format::{self, Document, Format};
use crate::geometry::{Point, Rect, Symmetry, Topology};
use crate::message::{Message, Worded};
use crate::pattern::Pattern;
use crate::world::World;

/// With more cells than this, a copy is macrocell text, since RLE might run to gigabytes.
const MOST_CELLS_AS_RLE: u128 = 20_000_000;

impl Workbench {
    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub(super) fn select(&mut self, area: Rect) {
        self.selection = area.intersection(self.world().topology.area());
    }

    pub fn select_all(&mut self) {
        let world = self.world();
        self.selection = if world.topology.is_finite() {
            Some(world.topology.area())
        } else {
            world.pattern.bounds()
        };
        self.ghost = None;
    }

    /// The selected area, or a notice that there must be one.
    fn needed_selection(&mut self) -> Option<Rect> {
        if self.selection.is_none() {
            self.notice = Some(Notice::SelectFirst);
        }
        self.selection
    }

    /// Where the selection lies. Moved or turned, it may have come to straddle a seam.
    pub(super) fn selected_pieces(&self) -> Vec<(Rect, Point)> {
        self.selection.map_or_else(Vec::new, |area| self.world().topology.pieces_of(area))
    }

    pub fn is_selected(&self, cell: Point) -> bool {
        self.selected_pieces().iter().any(|(piece, _)| piece.contains(cell))
    }

    /// The cells of an area, joined up across any seam.
    pub(super) fn cells_in(&self, area: Rect) -> Pattern {
        let World { pattern, topology, .. } = self.world();
        let pieces = topology.pieces_of(area).into_iter();
        pieces.fold(Pattern::default(), |cells, (piece, offset)| {
            cells.overlaid(&pattern.cropped(piece).translated(-offset))
        })
    }

    fn cells_outside(&self, area: Rect) -> Pattern {
        let World { pattern, topology, .. } = self.world();
        let pieces = topology.pieces_of(area).into_iter();
        pieces.fold(pattern.clone(), |cells, (piece, _)| cells.without(&pattern.cropped(piece)))
    }

    /// Makes one undo step of putting other cells in an area's place.
    fn refill(&mut self, area: Rect, cells: &Pattern) {
        let laid = Ghost::lifted(cells, area).laid_on(self.world().topology);
        self.begin_step();
        self.set_cells(&self.cells_outside(area).overlaid(&laid));
    }

    pub fn delete_selection(&mut self) {
        if let Some(area) = self.needed_selection() {
            self.refill(area, &Pattern::default());
        }
    }

    pub fn invert_selection(&mut self) {
        if let Some(area) = self.needed_selection() {
            self.refill(area, &Pattern::filled(area).without(&self.cells_in(area)));
        }
    }

    /// Fills the selection at random, or else starts over with a soup.
    pub fn fill_at_random(&mut self) {
        match self.selection {
            Some(area) => self.scatter(area, move |workbench, soup| workbench.refill(area, &soup)),
            None => self.random(),
        }
    }

    /// Turns or flips the ghost, or else the selection.
    pub fn turn(&mut self, symmetry: Symmetry) {
        if let Some(ghost) = &mut self.ghost {
            ghost.turn(symmetry);
        } else if let Some(area) = self.needed_selection() {
            let mut ghost = Ghost::lifted(&self.cells_in(area), area);
            ghost.turn(symmetry);
            self.move_selection_to(&ghost);
        }
    }

    /// Ends a drag of the selection.
    pub(super) fn replace_selection_with(&mut self, ghost: &Ghost) {
        if self.selection != Some(ghost.area()) || ghost.is_turned {
            self.move_selection_to(ghost);
        }
    }

    fn move_selection_to(&mut self, ghost: &Ghost) {
        let Some(area) = self.selection else { return };
        self.begin_step();
        self.lay(ghost, &self.cells_outside(area));
        self.selection = Some(ghost.area());
    }

    /// The cells of an area on their own, or else the whole board.
    pub fn excerpt(&self, area: Option<Rect>) -> Document {
        let Some(area) = area else { return self.document().clone() };
        let (world, cells) = (self.world(), self.cells_in(area));
        let topology =
            if world.topology.area().encloses(area) { world.topology } else { Topology::INFINITE };
        Document::new(World::new(&cells, world.rule, topology).at_generation(world.generation))
    }

    /// The part of the world in view, if there are cells both in it and outside it.
    pub fn view_within_pattern(&self) -> Option<Rect> {
        let World { pattern, topology, .. } = self.world();
        let visible = self.viewport().visible().intersection(topology.area())?;
        (1..pattern.population())
            .contains(&pattern.cropped(visible).population())
            .then_some(visible)
    }

    pub fn copy(&mut self) {
        self.copy_then(|_| {});
    }

    /// Deletes the cells only once they are safely text.
    pub fn cut(&mut self) {
        if let Some(area) = self.needed_selection() {
            self.stop();
            let copied_from = self.world().clone();
            self.copy_then(move |workbench| {
                if workbench.world().is_copy_of(&copied_from) {
                    workbench.refill(area, &Pattern::default());
                }
            });
        }
    }

    fn copy_then(&mut self, then: impl FnOnce(&mut Self) + Send + 'static) {
        let mut document = self.excerpt(self.selection);
        if self.selection.is_some() {
            document.world = document.world.with_topology(Topology::INFINITE).at_generation(0);
        }
        let population = document.world.pattern.population();
        let format = if population > MOST_CELLS_AS_RLE { Format::Macrocell } else { Format::Rle };
        let write = move |_: &_| {
            let mut text = Vec::new();
            format::write(&document, format, &mut text)
                .map(|_| String::from_utf8_lossy(&text).into_owned())
        };
        self.in_background(Chore::Copying, write, move |workbench, text| match text {
            Ok(text) => {
                then(workbench);
                (workbench.copied, workbench.for_clipboard) = (text.as_str().into(), Some(text));
                workbench.notice = Some(Notice::Copied(population));
            }
            Err(error) => workbench.notice = Some(Notice::CouldNotCopy(error.message())),
        });
    }

    /// Text from elsewhere opens on an empty board as a file would. Otherwise it becomes a ghost.
    pub fn paste_from(&mut self, fetch: impl FnOnce() -> Result<String, Message> + Send + 'static) {
        let copied = self.copied.clone();
        let read = move |_: &_| {
            let text = fetch()?;
            format::read(text.as_bytes())
                .map(|reading| (reading, text == *copied))
                .map_err(|error| error.message())
        };
        self.in_background(Chore::Opening, read, |workbench, pasted| match pasted {
            Ok((mut reading, is_ours)) => {
                if !reading.states_rule {
                    reading.document.world =
                        reading.document.world.with_rule(workbench.world().rule);
                }
                if workbench.world().pattern.is_empty() && !is_ours {
                    workbench.take_in(reading);
                } else {
                    workbench.stamp(reading);
                }
            }
            Err(cause) => workbench.notice = Some(Notice::CouldNotPaste(cause)),
        });
    }
}
