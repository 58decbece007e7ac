//! The mouse on the board, and the cell cursor that stands in for it.

use super::edit::mirrored;
use super::ghost::Ghost;
use super::{Notice, Workbench};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::render::Pixel;

/// Farther out than this, a click would change a cell that nobody can see.
const SMALLEST_DRAWN_CELL: f64 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy)]
pub enum Drag {
    /// `alive` is what a drag leaves behind it, whatever the click that began it did.
    Stroke {
        last: Point,
        alive: bool,
        has_undo_step: bool,
    },
    Select {
        anchor: Point,
    },
    /// Carries the selection as a ghost, whose middle keeps this offset from the pointer.
    Carry {
        offset: Point,
    },
    Pan {
        last: Pixel,
    },
}

impl Workbench {
    pub fn press(&mut self, pixel: Pixel, button: Button, shift: bool) {
        if self.drag.is_some() {
            return;
        }
        self.cursor = None;
        self.point_at(pixel);
        let cell = self.viewport().cell_at(pixel);
        match (button, self.selection) {
            (Button::Middle, _) => self.drag = Some(Drag::Pan { last: pixel }),
            (Button::Left, _) if self.ghost.is_some() => self.place_ghost(shift),
            (Button::Right, _) if self.ghost.is_some() => (self.ghost, self.notice) = (None, None),
            (Button::Left, _) if shift => {
                self.drag = Some(Drag::Select { anchor: cell });
                self.select(Rect::square(cell, 1));
            }
            (Button::Left, Some(area)) if self.is_selected(cell) => {
                self.stop();
                self.ghost = Some(Ghost::lifted(&self.cells_in(area), area));
                self.drag = Some(Drag::Carry { offset: area.centre() - cell });
            }
            (Button::Left, Some(_)) => self.selection = None,
            _ if self.viewport().cell_size() < SMALLEST_DRAWN_CELL => {
                self.notice = Some(Notice::ZoomInToDraw)
            }
            _ => {
                let alive = button == Button::Left;
                let has_undo_step =
                    self.paint([cell], alive && self.world().pattern.state(cell) != 1, false);
                self.drag = Some(Drag::Stroke { last: cell, alive, has_undo_step });
            }
        }
    }

    /// The pointer has moved, perhaps beyond the board if a button is held.
    pub fn point_at(&mut self, pixel: Pixel) {
        let cell = self.viewport().cell_at(pixel);
        self.hover = Some(cell);
        match self.drag {
            Some(Drag::Stroke { last, alive, mut has_undo_step }) if last != cell => {
                // Zooming far out in mid-stroke would make the line endless.
                if self.viewport().cell_size() >= SMALLEST_DRAWN_CELL
                    && Rect::spanning(last, cell).area() < 1 << 32
                {
                    has_undo_step |=
                        self.paint(last.line_to(cell).take(1 << 16), alive, has_undo_step);
                }
                self.drag = Some(Drag::Stroke { last: cell, alive, has_undo_step });
            }
            Some(Drag::Select { anchor }) => self.select(Rect::spanning(anchor, cell)),
            Some(Drag::Carry { offset }) => self.move_ghost(cell + offset),
            Some(Drag::Pan { last }) => {
                self.pan([pixel[0] - last[0], pixel[1] - last[1]]);
                self.drag = Some(Drag::Pan { last: pixel });
            }
            Some(Drag::Stroke { .. }) => {}
            None => self.move_ghost(cell),
        }
    }

    pub fn release(&mut self) {
        if let Some(Drag::Carry { .. }) = self.drag.take()
            && let Some(ghost) = self.ghost.take()
        {
            self.replace_selection_with(&ghost);
        }
    }

    pub fn leave(&mut self) {
        self.hover = None;
    }

    /// The cell that the cursor or the mouse is on, if it is in the world.
    pub fn pointed_cell(&self) -> Option<Point> {
        self.cursor.or(self.hover).filter(|&cell| self.world().topology.area().contains(cell))
    }

    /// Whether moving the mouse changes the picture.
    pub fn is_pointer_drawn(&self) -> bool {
        self.drag.is_some() || self.ghost.is_some() || self.settings.explain
    }

    /// Says whether anything changed. If so, an undo step is begun unless there is one.
    fn paint(
        &mut self,
        cells: impl IntoIterator<Item = Point>,
        alive: bool,
        has_undo_step: bool,
    ) -> bool {
        let (world, visible) = (self.world(), self.viewport().visible());
        let cells: Pattern = cells.into_iter().filter(|&cell| visible.contains(cell)).collect();
        // Where the world has no middle, the mirrors cross in the middle of the view.
        let frame = if world.topology.is_finite() {
            world.topology.area()
        } else {
            Rect::square(visible.centre(), 1)
        };
        let cells = mirrored(&cells.cropped(world.topology.area()), frame, self.settings.mirror);
        let pattern =
            if alive { world.pattern.overlaid(&cells) } else { world.pattern.without(&cells) };
        if pattern == world.pattern {
            return false;
        }
        if !has_undo_step {
            self.begin_step();
        }
        self.set_cells(&pattern);
        true
    }

    pub fn has_cursor(&self) -> bool {
        self.cursor.is_some()
    }

    pub fn show_cursor(&mut self, shown: bool) {
        self.cursor = shown.then(|| self.cursor.unwrap_or(self.middle_of_view(1).corner()));
    }

    /// An arrow key: moves the ghost or the cursor if there is one, and otherwise the view.
    ///
    /// With `shift` the cursor selects. With `far` it goes ten cells.
    pub fn arrow(&mut self, direction: Point, shift: bool, far: bool) {
        let cells = if far { 10 } else { 1 } * self.viewport().cell_size().recip().max(1.0) as i64;
        let step = Point::new(direction.x * cells, direction.y * cells);
        let area = self.world().topology.area();
        let Some(from) = self.ghost.as_ref().map(|ghost| ghost.at).or(self.cursor) else {
            let pixels = self.viewport().size[0] / if far { 2.0 } else { 10.0 };
            return self.pan([direction.x, direction.y].map(|sign| -pixels.round() * sign as f64));
        };
        let to = area.nearest(from + step);
        self.reveal(Rect::square(to, 1));
        self.cursor = self.cursor.map(|_| to);
        if self.ghost.is_some() {
            self.move_ghost(to);
        } else if shift {
            // The corner opposite the cursor stays put.
            let held =
                self.selection.filter(|area| area.contains(from)).unwrap_or(Rect::square(from, 1));
            let opposite =
                Point::new(held.x + held.right() - 1 - from.x, held.y + held.bottom() - 1 - from.y);
            self.select(Rect::spanning(opposite, to));
        }
    }

    /// Toggles the cell under the cursor, or shows the cursor if it is hidden.
    pub fn toggle_at_cursor(&mut self) {
        match self.cursor {
            Some(cell) => {
                self.reveal(Rect::square(cell, 1));
                self.paint([cell], self.world().pattern.state(cell) != 1, false);
            }
            None => self.show_cursor(true),
        }
    }
}
