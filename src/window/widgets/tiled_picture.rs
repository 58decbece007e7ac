//! A board's picture as tiles, of which Slint is given only those that have changed.
//!
//! Slint paints the whole of any image that is replaced, and that costs more than drawing it does.
//! During a run the drawing is done by a job, which leaves the window's thread only that painting.

use super::tile_cutter::{NewTile, TileCutter};
use crate::window::ui::Tile;
use lifeforms_core::{Job, Jobs, Rect, Update};
use lifeforms_workbench::Frame;
use slint::{Image, Model, ModelRc, VecModel};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

type Drawn = (TileCutter, Vec<NewTile>);

pub struct TiledPicture {
    /// The latest, which may still be being drawn.
    frame: RefCell<Option<Arc<Frame>>>,
    tiles: Rc<VecModel<Tile>>,
    /// A job borrows it for as long as it draws.
    cutter: RefCell<TileCutter>,
    drawing: RefCell<Option<Job<Drawn>>>,
}

impl TiledPicture {
    pub fn new() -> Self {
        Self {
            frame: RefCell::default(),
            tiles: Rc::default(),
            cutter: RefCell::default(),
            drawing: RefCell::default(),
        }
    }

    /// The model for Slint's `TiledPicture`.
    pub fn tiles(&self) -> ModelRc<Tile> {
        self.tiles.clone().into()
    }

    /// Gives the pixels that the replaced tiles span. Costs nothing if the frame is the one on show.
    pub fn show(&self, frame: Frame) -> Option<Rect> {
        let mut replaced = self.finish_drawing(Duration::MAX);
        if let Some(frame) = self.take_if_new(frame) {
            let new_tiles = self.cutter.borrow_mut().cut(&frame);
            replaced.extend(self.replace(new_tiles));
        }
        replaced.into_iter().reduce(Rect::union)
    }

    /// Like `show`, but a job draws the frame, and a later call shows it. No frame is skipped.
    pub fn show_soon(&self, frame: Frame, jobs: &Jobs) -> Option<Rect> {
        // What Slint draws over the picture, such as the world's edge, moves with the view at once.
        let has_moved =
            self.frame.borrow().as_ref().is_none_or(|last| last.viewport() != frame.viewport());
        if has_moved {
            return self.show(frame);
        }
        let new_frame = self.take_if_new(frame);
        let patience = if new_frame.is_some() { Duration::MAX } else { Duration::ZERO };
        let replaced = self.finish_drawing(patience);
        if let Some(frame) = new_frame {
            let mut cutter = self.cutter.take();
            self.drawing.replace(Some(jobs.spawn(move |_| {
                let new_tiles = cutter.cut(&frame);
                Ok((cutter, new_tiles))
            })));
        }
        replaced.into_iter().reduce(Rect::union)
    }

    fn take_if_new(&self, frame: Frame) -> Option<Arc<Frame>> {
        let mut latest = self.frame.borrow_mut();
        if latest.as_deref() == Some(&frame) {
            return None;
        }
        Some(latest.insert(Arc::new(frame)).clone())
    }

    /// Shows what the job has drawn, if it ends within so long. Gives the areas that were replaced.
    fn finish_drawing(&self, patience: Duration) -> Vec<Rect> {
        let mut drawing = self.drawing.borrow_mut();
        let update = drawing.as_mut().and_then(|job| job.wait(patience));
        drawing.take_if(|job| job.is_over());
        let Some(Update::Finished((cutter, new_tiles))) = update else { return Vec::new() };
        self.cutter.replace(cutter);
        self.replace(new_tiles)
    }

    fn replace(&self, new_tiles: Vec<NewTile>) -> Vec<Rect> {
        let count = self.cutter.borrow().tile_count();
        if self.tiles.row_count() != count {
            self.tiles.set_vec(vec![Tile::default(); count]);
        }
        let mut areas = Vec::new();
        for NewTile { index, area, pixels } in new_tiles {
            let pixels = Image::from_rgb8(pixels);
            self.tiles.set_row_data(index, Tile { x: area.x as i32, y: area.y as i32, pixels });
            areas.push(area);
        }
        areas
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_core::testing::{GLIDER, drawn};
    use lifeforms_render::Picture;
    use lifeforms_workbench::Workbench;

    fn frame_of(workbench: &Workbench) -> Frame {
        Frame::of(&workbench.board, &workbench.settings, false)
    }

    /// The tiles put together, which must cover each pixel once.
    fn assembled(tiles: &ModelRc<Tile>, [width, height]: [usize; 2]) -> Picture {
        let mut pixels = vec![None; width * height];
        for tile in tiles.iter() {
            let buffer = tile.pixels.to_rgb8().unwrap();
            let rows = buffer.as_slice().chunks(buffer.width() as usize);
            for (y, row) in (tile.y as usize..).zip(rows) {
                for (x, pixel) in (tile.x as usize..).zip(row) {
                    assert_eq!(pixels[y * width + x].replace([pixel.r, pixel.g, pixel.b]), None);
                }
            }
        }
        Picture { width, height, pixels: pixels.into_iter().map(Option::unwrap).collect() }
    }

    #[test]
    fn the_tiles_make_up_the_picture_after_every_change() {
        let config = tempfile::tempdir().unwrap();
        let mut workbench = Workbench::new(config.path(), || {});
        let picture = TiledPicture::new();
        let changes: [fn(&mut Workbench); 9] = [
            |bench| bench.board.draw(&drawn(GLIDER)),
            |bench| bench.board.draw(&drawn("OOO")),
            |bench| bench.board.draw(&drawn(GLIDER)),
            |bench| _ = bench.execute(lifeforms_workbench::Command::ToggleExplain),
            |bench| bench.board.view.resize([499.0, 501.0], 1.0),
            |bench| bench.board.view.resize([333.0, 211.0], 1.5),
            // Two shapes with the same number of tiles.
            |bench| bench.board.view.resize([1024.0, 32.0], 1.0),
            |bench| bench.board.view.resize([100.0, 256.0], 1.0),
            |bench| bench.board.view.resize([1.0, 1.0], 1.0),
        ];
        for change in changes {
            change(&mut workbench);
            picture.show(frame_of(&workbench));
            let whole = frame_of(&workbench).draw();
            assert!(assembled(&picture.tiles(), [whole.width, whole.height]) == whole);
        }
    }

    #[test]
    fn only_the_tile_that_changes_is_replaced() {
        let config = tempfile::tempdir().unwrap();
        let mut workbench = Workbench::new(config.path(), || {});
        let picture = TiledPicture::new();
        picture.show(frame_of(&workbench));
        let before: Vec<Tile> = picture.tiles().iter().collect();
        workbench.board.draw(&drawn("O"));
        assert_eq!(picture.show(frame_of(&workbench)), Some(Rect::new(0, 192, 500, 64)));
        assert_eq!(picture.show(frame_of(&workbench)), None);
        let tiles = picture.tiles();
        assert_eq!(tiles.iter().filter(|tile| !before.contains(tile)).count(), 1);
    }

    #[test]
    fn frames_that_are_drawn_by_a_job_arrive_in_order_and_the_last_is_not_lost() {
        let config = tempfile::tempdir().unwrap();
        let mut workbench = Workbench::new(config.path(), || {});
        let (picture, jobs) = (TiledPicture::new(), Jobs::new(|| {}));
        for cells in [GLIDER, "OOO", "O", GLIDER] {
            workbench.board.draw(&drawn(cells));
            picture.show_soon(frame_of(&workbench), &jobs);
        }
        while picture.drawing.borrow().is_some() {
            jobs.wait(Duration::from_millis(50));
            picture.show_soon(frame_of(&workbench), &jobs);
        }
        assert!(assembled(&picture.tiles(), [500, 500]) == frame_of(&workbench).draw());

        workbench.board.draw(&drawn("OO OO"));
        picture.show_soon(frame_of(&workbench), &jobs);
        picture.show(frame_of(&workbench));
        assert!(assembled(&picture.tiles(), [500, 500]) == frame_of(&workbench).draw());
    }
}
