//! The board that Check My Answer shows, with its marks.

use crate::board::View;
use crate::prelude::*;
use lifeforms_analysis::Check;
use lifeforms_render::{Camera, Pixel};

/// The least cell size at which a dot and a cross can be told apart, and the most that is needed.
const MIN_CELL_SIZE: f64 = 10.0;
const MAX_CELL_SIZE: f64 = 40.0;

pub struct MarkedBoard {
    /// An answer, or else a start.
    pub world: World,
    pub view: View,
    pub check: Option<Arc<Check>>,
    /// Where the mouse is.
    pub(crate) pointer: Option<Pixel>,
}

impl MarkedBoard {
    pub(super) fn new(world: &World) -> Self {
        Self { world: world.clone(), view: View::new(world), check: None, pointer: None }
    }

    pub(super) fn show_start(&mut self, start: &World) {
        if self.check.is_some() || !self.world.is_copy_of(start) {
            self.show(start.clone(), None);
        }
    }

    pub(super) fn show_check(&mut self, check: &Arc<Check>) {
        if !self.check.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, check)) {
            self.show(check.right.with_pattern(&check.given), Some(check.clone()));
        }
    }

    fn show(&mut self, world: World, check: Option<Arc<Check>>) {
        self.view.set_tiling(world.rule().definition().tiling());
        self.view.set_topology(world.topology());
        (self.world, self.check) = (world, check);
        self.frame();
    }

    pub(crate) fn resize(&mut self, size: [f64; 2], scale: f64) {
        self.view.resize(size, scale);
        self.frame();
    }

    pub(crate) fn point_at(&mut self, pixel: Pixel, is_dragging: bool) {
        if let Some(last) = self.pointer.replace(pixel)
            && is_dragging
        {
            self.view.pan([pixel[0] - last[0], pixel[1] - last[1]]);
        }
    }

    pub fn pointed_cell(&self) -> Option<Point> {
        self.pointer.map(|pixel| self.view.viewport().cell_at(pixel))
    }

    /// Shows a small world whole, or else all the cells. If marks would be too small, it shows a wrong one.
    fn frame(&mut self) {
        let wrong = self.check.as_ref().map(|check| check.missing.overlaid(&check.extra));
        let wrong = wrong.unwrap_or_default();
        let mut viewport = *self.view.viewport();
        viewport.fit(self.world.topology().area(), MAX_CELL_SIZE);
        if viewport.cell_size() < MIN_CELL_SIZE {
            let cells = self.world.pattern().overlaid(&wrong).bounds();
            let shown = cells.unwrap_or(Rect::centred(20, 20)).grown(3);
            viewport.fit(shown, MAX_CELL_SIZE);
            // A picture of rows begins at the top, as it does in Play.
            if self.world.newest_row().is_some() {
                let [_, top, ..] = viewport.sides_of(shown);
                viewport.pan([0.0, -top]);
            }
        }
        match first_cell(&wrong) {
            Some(cell) if viewport.cell_size() < MIN_CELL_SIZE => {
                self.view.look_from(Camera::over(Rect::square(cell, 1), MIN_CELL_SIZE));
            }
            _ => self.view.look_from(viewport.camera),
        }
    }
}

/// One of the cells towards the top left, found without listing them all.
pub fn first_cell(cells: &Pattern) -> Option<Point> {
    let search = cells.try_for_each_block(0, cells.frame(), |corner, block| {
        block.points().next().map_or(Ok(()), |cell| Err(corner + cell))
    });
    search.err()
}
