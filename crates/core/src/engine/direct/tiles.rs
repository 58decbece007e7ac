//! Every tile's cells at this pass and the last, and which tiles need stepping.

use super::layout::{ABSENT, Grid, Layout, TileId};
use super::tile::{ITSELF, Nearby, SIDE, TILES_BETWEEN_CHECKS, Tile, direction};
use crate::pattern::{Block, NODE_BYTES};
use crate::{Cancel, Cancelled, Halt, Pattern, Point, Rect, Stop};
use rustc_hash::FxHashMap;

/// A full tile is nine leaves of a pattern, with a third as many branches above them.
const NODES_IN_A_TILE: usize = 12;

pub struct Tiles {
    pub layout: Layout,
    pub planes: usize,
    /// Each tile's planes in turn, as they are now.
    pub current: Vec<Tile>,
    /// The same one pass ago. For a tile that is not awake, also what they are after the next.
    pub other: Vec<Tile>,
    /// 1 for each tile that the next pass must step. `ABSENT`'s entry means nothing.
    awake: Vec<u8>,
    /// How many tiles the memory budget has room for.
    pub max_count: usize,
    /// Whether a tile was needed beyond those. No pass may be run until all are woken afresh.
    pub has_overflowed: bool,
}

impl Tiles {
    pub fn new(grid: Grid, planes: usize, memory_bytes: usize) -> Self {
        // There are two buffers, and a third while one of them is being moved to make it larger.
        let buffers = 3 * size_of::<Tile>();
        let in_a_snapshot = NODES_IN_A_TILE * NODE_BYTES;
        let lists_and_index = 256;
        Self {
            layout: Layout::new(grid),
            planes,
            current: vec![Tile::EMPTY; planes],
            other: vec![Tile::EMPTY; planes],
            awake: vec![0],
            max_count: memory_bytes / (planes * (buffers + in_a_snapshot) + lists_and_index),
            has_overflowed: false,
        }
    }

    pub fn count(&self) -> usize {
        self.layout.sites.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = TileId> + use<> {
        ABSENT + 1..self.count() as TileId
    }

    pub fn span(&self, tile: TileId) -> std::ops::Range<usize> {
        tile as usize * self.planes..(tile as usize + 1) * self.planes
    }

    /// The planes at a place, as they are now.
    pub fn at(&self, place: Point) -> &[Tile] {
        &self.current[self.span(self.layout.find(place))]
    }

    /// The tile at a place, which is `ABSENT` if there is no room to make it.
    fn find_or_add(&mut self, place: Point) -> TileId {
        if self.count() >= self.max_count {
            let tile = self.layout.find(place);
            self.has_overflowed |= tile == ABSENT;
            return tile;
        }
        let tile = self.layout.find_or_add(place);
        if self.count() > self.awake.len() {
            let length = self.count() * self.planes;
            for buffer in [&mut self.current, &mut self.other] {
                if length > buffer.capacity() {
                    let capacity = (2 * length).min(self.max_count * self.planes);
                    buffer.reserve_exact(capacity - buffer.len());
                }
                buffer.resize(length, Tile::EMPTY);
            }
            self.awake.push(0);
        }
        tile
    }

    /// Adds a pattern's cells. If they do not fit, the error is `out_of_memory`.
    pub fn load(
        &mut self,
        pattern: &Pattern,
        cancel: &Cancel,
        out_of_memory: Halt,
    ) -> Result<(), Stop> {
        // A tile meets at most four squares of 64×64, so most refusals need no tile to be made.
        let is_surely_too_large = pattern.level() > 12
            && (pattern.population() / (SIDE * SIDE) as u128 > self.max_count as u128
                || pattern.squares(6).0 / 4 > self.max_count as u128);
        if is_surely_too_large {
            return Err(out_of_memory.into());
        }
        let grid = self.layout.grid;
        let mut recent_area = Rect::new(0, 0, 0, 0);
        let mut tile = ABSENT;
        for plane in 0..self.planes {
            pattern.try_for_each_block(plane, pattern.frame(), |corner, block| {
                let cells = block.bounds().translated(corner);
                let last = cells.corner() + Point::new(cells.width - 1, cells.height - 1);
                let places = Rect::spanning(grid.place_of(cells.corner()), grid.place_of(last));
                for place in places.points() {
                    let area = grid.cells_of(place);
                    if area != recent_area {
                        cancel.check()?;
                        recent_area = area;
                        tile = self.find_or_add(place);
                    }
                    if tile == ABSENT {
                        return Err(Stop::Halted(out_of_memory));
                    }
                    let index = tile as usize * self.planes + plane;
                    self.current[index].add(corner - area.corner(), block);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Forgets the last pass, and wakes every tile that has cells in its window.
    pub fn wake_all(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        self.has_overflowed = false;
        for tile in self.ids() {
            if tile as usize % TILES_BETWEEN_CHECKS == 1 {
                cancel.check()?;
            }
            let span = self.span(tile);
            let seen_by = self.current[span.start].difference(&Tile::EMPTY);
            self.other[span].fill(Tile::EMPTY);
            self.wake(tile, seen_by);
        }
        Ok(())
    }

    /// Wakes the tiles that can see a change in this one, making any that do not exist.
    #[inline]
    pub fn wake(&mut self, tile: TileId, seen_by: Nearby) {
        let site = &self.layout.sites[tile as usize];
        if seen_by & site.missing != 0 || (seen_by & ITSELF != 0 && site.edge.is_some()) {
            self.add_and_wake_distant(tile, seen_by);
        }
        for (index, &other) in self.layout.sites[tile as usize].nearby.iter().enumerate() {
            self.awake[(other * u32::from(seen_by >> index & 1)) as usize] = 1;
        }
    }

    fn add_and_wake_distant(&mut self, tile: TileId, seen_by: Nearby) {
        let site = &self.layout.sites[tile as usize];
        let place = site.place;
        let wanted = seen_by & site.missing;
        for index in (0..9).filter(|index| wanted >> index & 1 == 1) {
            self.find_or_add(place + direction(index));
        }
        // A tile that lies in this one's window across a seam also has this one in its own window,
        // so the sources of this tile's edge pieces are the tiles that must be woken.
        for index in 0.. {
            let edge = self.layout.sites[tile as usize].edge.as_ref();
            let Some(piece) = edge.and_then(|edge| edge.pieces.get(index)) else { break };
            let other = self.find_or_add(piece.source);
            self.awake[other as usize] = 1;
        }
    }

    /// Lists the tiles that are awake, in order, and puts them to sleep.
    pub fn take_awake(&mut self, list: &mut Vec<TileId>) {
        list.clear();
        self.awake[ABSENT as usize] = 0;
        for (first, flags) in (0..).step_by(64).zip(self.awake.chunks_mut(64)) {
            if flags.iter().fold(0, |any, flag| any | flag) != 0 {
                let mut found = [ABSENT; 64];
                let mut count = 0;
                for (tile, flag) in (first..).zip(flags) {
                    found[count % 64] = tile;
                    count += usize::from(std::mem::take(flag));
                }
                list.extend_from_slice(&found[..count]);
            }
        }
    }

    /// Drops the tiles that are empty and asleep.
    pub fn compact(&mut self) {
        let emptied = Layout::new(self.layout.grid);
        let sites = std::mem::replace(&mut self.layout, emptied).sites;
        for (old, site) in sites.iter().enumerate().skip(1) {
            let span = self.span(old as TileId);
            let is_empty = |tiles: &[Tile]| tiles[span.start] == Tile::EMPTY;
            if self.awake[old] == 1 || !is_empty(&self.current) || !is_empty(&self.other) {
                let new = self.layout.find_or_add(site.place) as usize;
                self.current.copy_within(span.clone(), new * self.planes);
                self.other.copy_within(span, new * self.planes);
                self.awake[new] = self.awake[old];
            }
        }
        self.current.truncate(self.count() * self.planes);
        self.other.truncate(self.count() * self.planes);
        self.awake.truncate(self.count());
    }

    /// `base` with the cells of some tiles put in its place. Its blocks must line up with theirs.
    pub fn written_over(
        &self,
        base: Pattern,
        tiles: impl Iterator<Item = TileId>,
        cancel: &Cancel,
    ) -> Result<Pattern, Cancelled> {
        let must_erase = !base.is_empty();
        let mut pattern = base;
        let mut tiles = tiles.peekable();
        // Going by batches keeps the lists of blocks short, and frees old nodes on the way.
        let batch = (self.max_count / 16).clamp(1, 4 * TILES_BETWEEN_CHECKS);
        while tiles.peek().is_some() {
            cancel.check()?;
            let mut planes: Vec<Vec<(Point, Block)>> = vec![Vec::new(); self.planes];
            for tile in tiles.by_ref().take(batch) {
                let place = self.layout.sites[tile as usize].place;
                let corner = self.layout.grid.cells_of(place).corner();
                for (list, cells) in planes.iter_mut().zip(&self.current[self.span(tile)]) {
                    let blocks =
                        cells.blocks().filter(|(_, block)| must_erase || !block.is_empty());
                    list.extend(blocks.map(|(offset, block)| (corner + offset, block)));
                }
            }
            pattern = pattern.with_blocks(planes);
        }
        Ok(pattern)
    }
}

/// A copy of the world at one generation, for noticing by Brent's method that it comes back.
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
