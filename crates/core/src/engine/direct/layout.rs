//! Which tiles exist, and which of them are neighbours.

use super::edge::{Edge, Grid};
use super::tile::{MARGIN, Nearby, direction};
use crate::{Point, Rect};
use rustc_hash::FxHashMap;

/// A tile's position in every list of tiles.
pub type TileId = u32;

/// Stands for any tile that does not exist. Its cells are always dead.
pub const ABSENT: TileId = 0;

/// Where one tile is.
#[derive(Default)]
pub struct Site {
    pub place: Point,
    /// The nine tiles around and including this one, in reading order.
    pub nearby: [TileId; 9],
    /// Those that lie within the world but do not exist yet.
    pub missing: Nearby,
    pub edge: Option<Box<Edge>>,
}

pub struct Layout {
    pub grid: Grid,
    pub sites: Vec<Site>,
    ids: FxHashMap<Point, TileId>,
    /// Whether a tile has come within a window's margin of the coordinate limit.
    pub at_limit: bool,
}

impl Layout {
    pub fn new(grid: Grid) -> Self {
        Self { grid, sites: vec![Site::default()], ids: FxHashMap::default(), at_limit: false }
    }

    #[inline]
    pub fn find(&self, place: Point) -> TileId {
        self.ids.get(&place).copied().unwrap_or(ABSENT)
    }

    /// The tile at a place within the world, made if need be.
    pub fn find_or_add(&mut self, place: Point) -> TileId {
        let id = self.sites.len() as TileId;
        let found = *self.ids.entry(place).or_insert(id);
        if found != id {
            return found;
        }
        let edge = Edge::near(self.grid, place).map(Box::new);
        self.at_limit |= !Rect::EVERYWHERE.encloses(self.grid.cells_of(place).grown(MARGIN as i64));
        self.sites.push(Site { place, edge, ..Site::default() });
        let world = self.grid.topology.area();
        for index in 0..9 {
            let beside = place + direction(index);
            let other = self.find(beside);
            self.sites[id as usize].nearby[index] = other;
            if other != ABSENT {
                self.sites[other as usize].nearby[8 - index] = id;
                self.sites[other as usize].missing &= !(1 << (8 - index));
            } else if world.intersection(self.grid.cells_of(beside)).is_some() {
                self.sites[id as usize].missing |= 1 << index;
            }
        }
        id
    }
}
