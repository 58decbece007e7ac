//! Which tiles exist, which of them are neighbours, and what those at the world's edge see beyond it.

use super::tile::{MARGIN, Nearby, SIDE, Tile, WINDOW, column_bits, direction};
use crate::{Point, Rect, Topology, World};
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

/// How tiles are laid over a world.
#[derive(Clone, Copy)]
pub struct Grid {
    pub topology: Topology,
    /// The top-left cell of the tile at place (0, 0).
    pub origin: Point,
    /// How many generations one visit can do.
    pub reach: u64,
}

/// Past a twisted edge lies a mirror image or a cone, which a flat window cannot evolve. Nor can it
/// evolve blocks that a shifted edge may have put out of line.
pub fn reach_in(world: &World) -> u64 {
    let is_shifted = world.topology.wraps() && !world.topology.is_plain_torus();
    let may_misalign = is_shifted && world.rule.definition().depends_on_parity();
    if world.topology.is_twisted() || may_misalign { 1 } else { MARGIN as u64 }
}

impl Grid {
    /// The place of the tile that holds a cell.
    pub fn place_of(self, cell: Point) -> Point {
        let offset = cell - self.origin;
        Point::new(offset.x.div_euclid(SIDE as i64), offset.y.div_euclid(SIDE as i64))
    }

    pub fn cells_of(self, place: Point) -> Rect {
        let side = SIDE as i64;
        Rect::square(self.origin + Point::new(place.x * side, place.y * side), side)
    }
}

/// The part of the edge that crosses one tile's window.
pub struct Edge {
    /// The part of the window that lies within the world.
    pub inside: Rect,
    /// The cells that show in the rest of it.
    pub pieces: Vec<Piece>,
}

/// A rectangle of one tile that shows in another's window.
pub struct Piece {
    /// The place of the tile that it comes from.
    pub source: Point,
    /// Its top-left cell within that tile.
    from: Point,
    /// Where it lies in the window.
    to: Rect,
}

impl Piece {
    #[inline(always)]
    pub fn copy(&self, source: &Tile, window: &mut [u64; WINDOW]) {
        let turn = (self.to.x - self.from.x - MARGIN as i64).rem_euclid(64) as u32;
        let columns = column_bits(self.to);
        let rows = &mut window[self.to.y as usize..self.to.bottom() as usize];
        for (row, cells) in rows.iter_mut().zip(&source.0[self.from.y as usize..]) {
            *row |= cells.rotate_left(turn) & columns;
        }
    }
}

impl Edge {
    /// The edge in the window of a tile of the world, if it has one.
    pub fn near(grid: Grid, place: Point) -> Option<Self> {
        let world = grid.topology.area();
        let tile = grid.cells_of(place);
        let window = tile.grown(MARGIN as i64);
        let inside = window.intersection(world).filter(|&inside| inside != window)?;
        let mut edge = Self { inside: inside.translated(-window.corner()), pieces: Vec::new() };
        let needed = tile.intersection(world)?.grown(grid.reach as i64);
        for y in (needed.y..needed.bottom()).filter(|_| grid.topology.wraps()) {
            let mut cell = Point::new(needed.x, y);
            while cell.x < needed.right() {
                let Some(seen) = grid.topology.resolve(cell) else { break };
                let source = grid.place_of(seen);
                let source_cells = grid.cells_of(source);
                let run = source_cells.right().min(world.right()) - seen.x;
                let is_mirrored = grid.topology.is_twisted() && seen != cell;
                let width = if is_mirrored { 1 } else { run.min(needed.right() - cell.x) };
                if seen != cell {
                    let to = Rect::new(cell.x, y, width, 1).translated(-window.corner());
                    edge.add(Piece { source, from: seen - source_cells.corner(), to });
                }
                cell.x += width;
            }
        }
        Some(edge)
    }

    /// Adds a piece one row high, joining it to the piece above where it can.
    fn add(&mut self, row: Piece) {
        let continues = |above: &&mut Piece| {
            let down = Point::new(0, above.to.height);
            (above.source, above.from + down, above.to.corner() + down, above.to.width)
                == (row.source, row.from, row.to.corner(), row.to.width)
        };
        match self.pieces.iter_mut().rev().find(continues) {
            Some(above) => above.to.height += 1,
            None => self.pieces.push(row),
        }
    }
}
