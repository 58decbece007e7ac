//! Random soups.

use super::{Block, Builder, NODE_BYTES, Pattern, Tree, branch, leaf};
use crate::{Point, Rect};
use rand::{Rng, RngExt};
use std::array;
use std::ops::Range;

const DENSITY_BITS: u32 = 16;

/// The chance of a cell that is certain to be alive.
const CERTAIN: u32 = 1 << DENSITY_BITS;

impl Pattern {
    /// Each cell of `area` alive with the chance `density`, to the nearest 1 in 65,536.
    pub fn random(area: Rect, density: f64, rng: &mut impl Rng) -> Self {
        let chance = chance_of(density);
        if chance >= CERTAIN {
            return Self::filled(area);
        }
        let level = level_over(area);
        let mut soup = Soup {
            columns: squares_along(area.width, Block::LEVEL),
            rows_left: squares_along(area.height, Block::LEVEL),
            chance,
            rng,
        };
        Self::from_trees(area.corner(), level, soup.next_band(level)).cropped(area)
    }

    /// About how much memory such a soup takes.
    pub fn bytes_for_random(area: Rect, density: f64) -> usize {
        let chance = chance_of(density);
        if chance >= CERTAIN {
            return 0;
        }
        let dead = 1.0 - f64::from(chance) / f64::from(CERTAIN);
        let mut nodes = 0.0;
        for level in Block::LEVEL..=level_over(area) {
            let squares = squares_along(area.width, level) * squares_along(area.height, level);
            let occupied = 1.0 - dead.powf(4f64.powi(level as i32));
            nodes += squares as f64 * occupied;
        }
        nodes as usize * NODE_BYTES
    }

    /// Covers an area with random states. A large one repeats a tile, which takes no more memory.
    pub fn random_states(area: Rect, states: Range<u16>, rng: &mut impl Rng) -> Self {
        let mut side = 1024;
        let mut builder = Builder::default();
        for cell in Rect::new(0, 0, area.width.min(side), area.height.min(side)).points() {
            builder.add_cell(cell, rng.random_range(states.clone()) as u8);
        }
        let mut cells = builder.finish();
        while side < area.width.max(area.height) {
            if side < area.width {
                cells = cells.overlaid(&cells.translated(Point::new(side, 0)));
            }
            if side < area.height {
                cells = cells.overlaid(&cells.translated(Point::new(0, side)));
            }
            side *= 2;
        }
        cells.translated(area.corner())
    }
}

fn chance_of(density: f64) -> u32 {
    (density * f64::from(CERTAIN)).round() as u32
}

/// The level of the smallest tree that covers `area`.
fn level_over(area: Rect) -> u32 {
    (area.width.max(area.height).max(Block::SIDE) as u64).next_power_of_two().ilog2()
}

fn squares_along(cells: i64, level: u32) -> u64 {
    (cells as u64).div_ceil(1 << level)
}

/// Draws blocks in reading order. That order is part of what a seed means, so it must not change.
struct Soup<'a, R> {
    /// Counted in blocks.
    columns: u64,
    rows_left: u64,
    chance: u32,
    rng: &'a mut R,
}

impl<R: Rng> Soup<'_, R> {
    /// The next row of squares of `level`, which is empty below the soup.
    fn next_band(&mut self, level: u32) -> Vec<Tree> {
        if self.rows_left == 0 {
            return Vec::new();
        }
        if level == Block::LEVEL {
            self.rows_left -= 1;
            return (0..self.columns).map(|_| leaf(self.next_block())).collect();
        }
        let top = self.next_band(level - 1);
        let bottom = self.next_band(level - 1);
        let at = |band: &[Tree], column: usize| band.get(column).cloned().flatten();
        let parent = |x| branch([at(&top, x), at(&top, x + 1), at(&bottom, x), at(&bottom, x + 1)]);
        (0..top.len()).step_by(2).map(parent).collect()
    }

    fn next_block(&mut self) -> Block {
        let words: [u64; 4] = array::from_fn(|_| self.next_word());
        Block(array::from_fn(|y| (words[y / 4] >> (y % 4 * 16)) as u16))
    }

    /// Each fair word halves the chance so far and adds a half or nothing, as the next bit says.
    fn next_word(&mut self) -> u64 {
        let mut word = 0;
        for bit in self.chance.trailing_zeros()..DENSITY_BITS {
            let fair = self.rng.next_u64();
            word = if self.chance >> bit & 1 == 1 { word | fair } else { word & fair };
        }
        word
    }
}
