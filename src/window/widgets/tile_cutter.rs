//! Draws a frame, cuts it into tiles, and finds those that have changed. Any thread can do this.

use lifeforms_core::Rect;
use lifeforms_render::{BAND_HEIGHT, Band, Colour};
use lifeforms_workbench::Frame;
use slint::{Rgb8Pixel, SharedPixelBuffer};
use std::ops::Range;

/// In physical pixels. A tile is as high as a band. Slint paints narrow ones more slowly.
const WIDEST_TILE: usize = 512;
/// Tiles are cut at multiples of this, so that most steps of a pan leave their sizes alone.
const CUT_SPACING: usize = 32;

#[derive(Default)]
pub struct TileCutter {
    /// One for each tile, in reading order.
    buffers: Vec<Buffers>,
}

pub struct NewTile {
    pub index: usize,
    /// In physical pixels.
    pub area: Rect,
    pub pixels: Buffer,
}

impl TileCutter {
    pub fn tile_count(&self) -> usize {
        self.buffers.len()
    }

    /// The tiles that differ from the last frame's. That is all of them if their number has changed.
    pub fn cut(&mut self, frame: &Frame) -> Vec<NewTile> {
        let scene = frame.scene();
        let [width, height] = frame.viewport().physical_size();
        let [left, _, right, _] = frame.viewport().sides_of(scene.world.topology().area());
        let world = [left, right].map(|side| (side * frame.viewport().scale) as usize);
        let columns = columns_of_tiles(width, world);
        let count = columns.len() * height.div_ceil(BAND_HEIGHT);
        if self.buffers.len() != count {
            self.buffers = std::iter::repeat_with(Buffers::new).take(count).collect();
        }
        let mut new_tiles = Vec::new();
        let mut index = 0;
        scene.draw_in_bands(frame.viewport(), |band| {
            for column in &columns {
                let cutting = Cutting { band, column };
                if let Some(pixels) = self.buffers[index].replace_with(&cutting) {
                    new_tiles.push(NewTile { index, area: cutting.area(), pixels });
                }
                index += 1;
            }
        });
        new_tiles
    }
}

/// Cuts at the world's two sides, since what lies beyond them does not change during a run.
fn columns_of_tiles(width: usize, [left, right]: [usize; 2]) -> Vec<Range<usize>> {
    let left = (left / CUT_SPACING * CUT_SPACING).min(width);
    let right = right.min(width).next_multiple_of(CUT_SPACING).min(width);
    let mut columns = Vec::new();
    for part in [0..left, left..right, right..width] {
        let count = part.len().div_ceil(WIDEST_TILE);
        let cut = |index: usize| part.start + part.len() * index / count;
        columns.extend((0..count).map(|index| cut(index)..cut(index + 1)));
    }
    columns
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

    /// Gives the new pixels, unless they are the ones on show.
    fn replace_with(&mut self, cutting: &Cutting) -> Option<Buffer> {
        if self.place == cutting.place() && cutting.matches(&self.shown) {
            return None;
        }
        cutting.copy_to(&mut self.spare);
        std::mem::swap(&mut self.shown, &mut self.spare);
        self.place = cutting.place();
        Some(self.shown.clone())
    }
}

/// The part of a band that makes one tile.
struct Cutting<'a> {
    band: &'a Band,
    column: &'a Range<usize>,
}

impl Cutting<'_> {
    fn place(&self) -> [i32; 2] {
        [self.column.start as i32, self.band.area().y as i32]
    }

    fn area(&self) -> Rect {
        Rect { x: self.column.start as i64, width: self.width() as i64, ..self.band.area() }
    }

    fn width(&self) -> usize {
        self.column.len()
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let rows = self.band.pixels().chunks_exact(self.band.area().width as usize);
        rows.map(|row| row[self.column.clone()].as_flattened())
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
