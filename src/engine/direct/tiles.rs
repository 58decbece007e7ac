//! Every tile's cells at this pass and the last, and which tiles need stepping.

use super::edge::Grid;
use super::layout::{ABSENT, Layout, TileId};
use super::tile::{ITSELF, Nearby, Tile, direction};
use crate::geometry::{Point, Rect};
use crate::pattern::{Block, Pattern};

pub struct Tiles {
    pub layout: Layout,
    pub planes: usize,
    /// Each tile's planes in turn, as they are now.
    pub current: Vec<Tile>,
    /// The same one pass ago. For a tile that is not awake, also what they are after the next.
    pub other: Vec<Tile>,
    /// 1 for each tile that the next pass must step. `ABSENT`'s entry means nothing.
    awake: Vec<u8>,
}

impl Tiles {
    pub fn new(grid: Grid, planes: usize) -> Self {
        let (layout, blank) = (Layout::new(grid), vec![Tile::EMPTY; planes]);
        Self { layout, planes, current: blank.clone(), other: blank, awake: vec![0] }
    }

    /// The memory that one tile takes, with its share of the lists and the index.
    pub fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Tile>() + 128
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

    fn find_or_add(&mut self, place: Point) -> TileId {
        let tile = self.layout.find_or_add(place);
        if self.count() > self.awake.len() {
            self.current.resize(self.count() * self.planes, Tile::EMPTY);
            self.other.resize(self.count() * self.planes, Tile::EMPTY);
            self.awake.push(0);
        }
        tile
    }

    /// Adds a pattern's cells, unless that takes more than `most` tiles.
    pub fn load(&mut self, pattern: &Pattern, most: usize) -> bool {
        let grid = self.layout.grid;
        let mut recent = (Rect::new(0, 0, 0, 0), ABSENT);
        for plane in 0..self.planes {
            pattern.for_each_block(plane, pattern.frame(), |corner, block| {
                let cells = block.bounds().translated(corner);
                let last = cells.corner() + Point::new(cells.width - 1, cells.height - 1);
                for place in
                    Rect::spanning(grid.place_of(cells.corner()), grid.place_of(last)).points()
                {
                    let area = grid.cells_of(place);
                    if area != recent.0 && self.count() <= most {
                        recent = (area, self.find_or_add(place));
                    }
                    if area == recent.0 {
                        self.current[recent.1 as usize * self.planes + plane]
                            .add(corner - area.corner(), block);
                    }
                }
            });
        }
        self.count() <= most
    }

    /// Forgets the last pass, and wakes every tile that has cells in its window.
    pub fn wake_all(&mut self) {
        self.other.fill(Tile::EMPTY);
        for tile in self.ids() {
            let seen_by = self.current[tile as usize * self.planes].difference(&Tile::EMPTY);
            self.wake(tile, seen_by);
        }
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
        let (place, wanted) = (site.place, seen_by & site.missing);
        for index in (0..9).filter(|index| wanted >> index & 1 == 1) {
            self.find_or_add(place + direction(index));
        }
        // Seeing is mutual, so the tiles that this one shows across a seam are those that show it.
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
                let (mut found, mut count) = ([ABSENT; 64], 0);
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
    pub fn written_over(&self, base: &Pattern, tiles: impl Iterator<Item = TileId>) -> Pattern {
        let mut planes: Vec<Vec<(Point, Block)>> = vec![Vec::new(); self.planes];
        for tile in tiles {
            let corner = self.layout.grid.cells_of(self.layout.sites[tile as usize].place).corner();
            for (list, cells) in planes.iter_mut().zip(&self.current[self.span(tile)]) {
                let blocks =
                    cells.blocks().filter(|(_, block)| !(block.is_empty() && base.is_empty()));
                list.extend(blocks.map(|(offset, block)| (corner + offset, block)));
            }
        }
        base.with_blocks(planes)
    }
}
