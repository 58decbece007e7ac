//! Random soups.

use super::{Block, Pattern};
use crate::geometry::{Point, Rect};
use rand::Rng;

const DENSITY_BITS: u32 = 16;

impl Pattern {
    /// Each cell of `area` alive with the chance `density`, to the nearest 1 in 65,536.
    pub(crate) fn random(area: Rect, density: f64, rng: &mut impl Rng) -> Self {
        let chance = (density * f64::from(1 << DENSITY_BITS)).round() as u32;
        if chance >= 1 << DENSITY_BITS {
            return Self::filled(area);
        }
        let blocks_along = |cells: i64| (cells + Block::SIDE - 1) / Block::SIDE;
        let places = Rect::new(0, 0, blocks_along(area.width), blocks_along(area.height)).points();
        let blocks = places.map(|place| {
            let words: [u64; 4] = std::array::from_fn(|_| random_word(chance, rng));
            let block = Block(std::array::from_fn(|y| (words[y / 4] >> (y % 4 * 16)) as u16));
            (area.corner() + Point::new(place.x * Block::SIDE, place.y * Block::SIDE), block)
        });
        let blocks = blocks.filter(|(_, block)| !block.is_empty()).collect();
        Self::default().with_blocks(vec![blocks]).cropped(area)
    }
}

/// Each fair word halves the chance so far and adds a half or nothing, as the next bit says.
fn random_word(chance: u32, rng: &mut impl Rng) -> u64 {
    (chance.trailing_zeros()..DENSITY_BITS).fold(0, |word, bit| {
        if chance >> bit & 1 == 1 { word | rng.next_u64() } else { word & rng.next_u64() }
    })
}
