//! A board's picture as tiles, of which Slint is given only those that have changed.
//!
//! Slint paints the whole of any image that is replaced, and that costs more than drawing it does.

use crate::render::{BAND_HEIGHT, Band, Colour};
use crate::window::models::LastShown;
use crate::window::ui::Tile;
use crate::workbench::Frame;
use slint::{Image, Model, ModelRc, Rgb8Pixel, SharedPixelBuffer, VecModel};
use std::cell::RefCell;
use std::rc::Rc;

/// In physical pixels. A tile is as high as a band.
const TILE_WIDTH: usize = 128;

pub struct TiledPicture {
    frame: LastShown<Frame>,
    tiles: Rc<VecModel<Tile>>,
    /// One for each tile, in reading order.
    buffers: RefCell<Vec<Buffers>>,
}

impl TiledPicture {
    pub fn new() -> Self {
        Self { frame: LastShown::new(), tiles: Rc::default(), buffers: RefCell::default() }
    }

    /// The model for Slint's `TiledPicture`.
    pub fn tiles(&self) -> ModelRc<Tile> {
        self.tiles.clone().into()
    }

    /// Costs nothing if the frame is the one on show.
    pub fn show(&self, frame: Frame) {
        self.frame.update(frame, |frame| {
            let [width, height] = frame.viewport().physical_size();
            let columns = width.div_ceil(TILE_WIDTH);
            self.set_tile_count(columns * height.div_ceil(BAND_HEIGHT));
            let mut index = 0;
            frame.scene().draw_in_bands(frame.viewport(), |band| {
                for left in (0..width).step_by(TILE_WIDTH) {
                    self.show_tile(index, &Cutting { band, left });
                    index += 1;
                }
            });
        });
    }

    fn set_tile_count(&self, count: usize) {
        let mut buffers = self.buffers.borrow_mut();
        if buffers.len() != count {
            *buffers = std::iter::repeat_with(Buffers::new).take(count).collect();
            self.tiles.set_vec(vec![Tile::default(); count]);
        }
    }

    fn show_tile(&self, index: usize, cutting: &Cutting) {
        let buffers = &mut self.buffers.borrow_mut()[index];
        if buffers.place == cutting.place() && cutting.matches(&buffers.shown) {
            return;
        }
        cutting.copy_to(&mut buffers.spare);
        std::mem::swap(&mut buffers.shown, &mut buffers.spare);
        buffers.place = cutting.place();
        let [x, y] = buffers.place;
        let pixels = Image::from_rgb8(buffers.shown.clone());
        self.tiles.set_row_data(index, Tile { x, y, pixels });
    }
}

type Buffer = SharedPixelBuffer<Rgb8Pixel>;

/// A tile's two buffers take turns, since one that Slint holds is copied before it is written to.
struct Buffers {
    place: [i32; 2],
    shown: Buffer,
    spare: Buffer,
}

impl Buffers {
    fn new() -> Self {
        Self { place: [0, 0], shown: Buffer::new(0, 0), spare: Buffer::new(0, 0) }
    }
}

/// The part of a band that makes one tile.
struct Cutting<'a> {
    band: &'a Band,
    left: usize,
}

impl Cutting<'_> {
    fn place(&self) -> [i32; 2] {
        [self.left as i32, self.band.area().y as i32]
    }

    fn width(&self) -> usize {
        TILE_WIDTH.min(self.band.area().width as usize - self.left)
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let rows = self.band.pixels().chunks_exact(self.band.area().width as usize);
        rows.map(|row| row[self.left..][..self.width()].as_flattened())
    }

    fn row_bytes(&self) -> usize {
        self.width() * size_of::<Colour>()
    }

    fn size(&self) -> [u32; 2] {
        [self.width() as u32, self.band.area().height as u32]
    }

    fn fits(&self, buffer: &Buffer) -> bool {
        [buffer.width(), buffer.height()] == self.size()
    }

    fn matches(&self, buffer: &Buffer) -> bool {
        self.fits(buffer) && self.rows().eq(buffer.as_bytes().chunks_exact(self.row_bytes()))
    }

    fn copy_to(&self, buffer: &mut Buffer) {
        if !self.fits(buffer) {
            let [width, height] = self.size();
            *buffer = Buffer::new(width, height);
        }
        let targets = buffer.make_mut_bytes().chunks_exact_mut(self.row_bytes());
        for (target, row) in targets.zip(self.rows()) {
            target.copy_from_slice(row);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Picture;
    use crate::testing::{GLIDER, drawn};
    use crate::workbench::Workbench;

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
            |bench| bench.toggle_explain(),
            |bench| bench.board.view.resize([499.0, 501.0], 1.0),
            |bench| bench.board.view.resize([333.0, 211.0], 1.5),
            // Two shapes with the same number of tiles.
            |bench| bench.board.view.resize([256.0, 64.0], 1.0),
            |bench| bench.board.view.resize([128.0, 128.0], 1.0),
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
        picture.show(frame_of(&workbench));
        let tiles = picture.tiles();
        assert_eq!(tiles.iter().filter(|tile| !before.contains(tile)).count(), 1);
    }
}
