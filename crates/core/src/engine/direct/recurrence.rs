//! Notices when a whole world has come back to an earlier state, by Brent's method.

use super::tile::Tile;
use super::tiles::Tiles;
use crate::Point;
use rustc_hash::FxHashMap;

/// A copy of the world at one generation.
pub struct CycleCheckpoint {
    pub generation: u64,
    /// The tiles that had cells.
    tiles: FxHashMap<Point, Box<[Tile]>>,
    /// Where the world last differed. It nearly always still does, which settles the matter.
    last_difference: Point,
}

impl CycleCheckpoint {
    pub fn new(tiles: &Tiles, generation: u64) -> Self {
        let places = tiles.ids().map(|tile| tiles.layout.sites[tile as usize].place);
        let occupied = places.filter(|&place| tiles.at(place)[0] != Tile::EMPTY);
        let tiles = occupied.map(|place| (place, tiles.at(place).into())).collect();
        Self { generation, tiles, last_difference: Point::default() }
    }

    pub fn matches(&mut self, now: &Tiles) -> bool {
        let differs = |place: &Point| match self.tiles.get(place) {
            Some(then) => **then != *now.at(*place),
            None => now.at(*place)[0] != Tile::EMPTY,
        };
        let present = now.layout.sites[1..].iter().map(|site| site.place);
        let mut places =
            [self.last_difference].into_iter().chain(self.tiles.keys().copied()).chain(present);
        let Some(last_difference) = places.find(differs) else { return true };
        self.last_difference = last_difference;
        false
    }
}
