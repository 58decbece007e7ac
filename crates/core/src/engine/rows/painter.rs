//! Adds rows to the bottom of a picture.

use super::row::Row;
use crate::pattern::Block;
use crate::{Pattern, Point, Rect};
use rustc_hash::FxHashMap;

/// How many blocks are put into the picture at once. The list then stays in the cache.
const BATCH: usize = 8192;

pub struct Painter {
    picture: Pattern,
    /// The corner of some block. All others line up with it, so the picture's nodes are kept.
    anchor: Point,
    /// The latest rows, each with its place, all of which lie in one band of blocks.
    band: Vec<(i64, Row)>,
    /// For each plane, the blocks that are not in the picture yet.
    blocks: Vec<Vec<(Point, Block)>>,
}

impl Painter {
    pub fn new(picture: Pattern) -> Self {
        Self { anchor: picture.frame().corner(), picture, band: Vec::new(), blocks: Vec::new() }
    }

    /// Each row must come just below the last.
    pub fn add(&mut self, y: i64, row: &Row) {
        self.band.push((y, row.clone()));
        if (y + 1 - self.anchor.y) % Block::SIDE == 0 {
            self.cut_band_into_blocks();
            if self.blocks[0].len() >= BATCH {
                self.picture = self.picture.with_blocks(std::mem::take(&mut self.blocks));
            }
        }
    }

    pub fn finish(mut self) -> Pattern {
        self.cut_band_into_blocks();
        self.picture.with_blocks(self.blocks)
    }

    fn cut_band_into_blocks(&mut self) {
        let Some((y, first)) = self.band.first() else { return };
        self.blocks.resize_with(first.planes.len(), Vec::new);
        let top = y - (y - self.anchor.y).rem_euclid(Block::SIDE);
        let ends = self.band.iter().filter_map(|(_, row)| row.ends());
        let [left, right] = ends.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]).unwrap_or_default();
        let left = left - (left - self.anchor.x).rem_euclid(Block::SIDE);
        let area = Rect::new(left, top, right + 1 - left, Block::SIDE);
        for (plane, blocks) in self.blocks.iter_mut().enumerate() {
            let mut begun = FxHashMap::default();
            self.picture.for_each_block(plane, area, |corner, block| {
                begun.insert(corner.x, *block);
            });
            for x in (left..=right).step_by(64) {
                let mut words = [0; 16];
                for (y, row) in &self.band {
                    words[(y - top) as usize] = row.word_at(plane, x);
                }
                for shift in [0, 16, 32, 48] {
                    let block = Block(words.map(|word| (word >> shift) as u16));
                    if !block.is_empty() {
                        let above = begun.get(&(x + shift)).unwrap_or(&Block::EMPTY);
                        blocks.push((Point::new(x + shift, top), block.zip(above, |a, b| a | b)));
                    }
                }
            }
        }
        self.band.clear();
    }
}
