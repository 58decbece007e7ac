//! The tiles that exist, which of them are awake, and how a change in one reaches the others.

use super::tile::{Lines, SIDE, Tile};
use crate::pattern::{Block, NODE_BYTES};
use crate::rule::table::MOORE;
use crate::{
    COORDINATE_LIMIT, Cancel, Cancelled, Halt, Options, Pattern, Point, Rect, Stop, Topology, World,
};
use rustc_hash::FxHashMap;

/// A full tile is sixteen leaves of a pattern, with a third as many branches above them.
const NODES_IN_A_TILE: usize = 22;
/// How many tiles go into a snapshot at a time, which keeps the lists of blocks short.
const TILES_IN_A_BATCH: usize = 256;

/// A tile and where it is.
pub struct Site {
    pub corner: Point,
    pub tile: Box<Tile>,
    /// The tiles in the directions of `MOORE`, as far as they have been needed.
    nearby: [Option<u32>; 8],
    seams: Vec<Seam>,
    /// Its rows and columns that are the last before the coordinate limit.
    at_limit: Lines,
}

pub struct Tiles {
    grid: Grid,
    pub sites: Vec<Site>,
    /// By top-left cell.
    ids: FxHashMap<Point, usize>,
    /// The tiles that have cells to step.
    pub awake: Vec<usize>,
    /// Those of them whose changes other tiles may see.
    senders: Vec<usize>,
    planes: usize,
    /// What the tiles take, with their part of a snapshot.
    bytes: usize,
    options: Options,
}

impl Tiles {
    /// Tiles that are empty and awake, and have a world's cells as the changes to be made.
    pub fn load(world: &World, options: Options, cancel: &Cancel) -> Result<Self, Stop> {
        let mut tiles = Self {
            grid: Grid::over(world),
            sites: Vec::new(),
            ids: FxHashMap::default(),
            awake: Vec::new(),
            senders: Vec::new(),
            planes: Pattern::planes_for(world.rule.states()),
            bytes: 0,
            options,
        };
        let pattern = &world.pattern;
        // A tile meets at most four of the pattern's squares, so most refusals need no tile made.
        let max_tiles = (tiles.budget() / tiles.bytes_of_tile(&[])) as u128;
        if pattern.level() > 12 && pattern.squares(SIDE.ilog2()).0 / 4 > max_tiles {
            return Err(options.out_of_memory().into());
        }
        for plane in 0..pattern.planes().len() {
            pattern.try_for_each_block(plane, pattern.frame(), |corner, block| {
                cancel.check()?;
                let tile_corner = tiles.grid.corner_of(corner);
                if let Some(id) = tiles.find_or_add(tile_corner)? {
                    tiles.sites[id].tile.add_block(corner - tile_corner, plane, block);
                }
                Ok::<(), Stop>(())
            })?;
        }
        tiles.awake = (0..tiles.sites.len()).collect();
        Ok(tiles)
    }

    fn budget(&self) -> usize {
        self.options.memory_bytes() - self.options.spare_bytes()
    }

    fn bytes_of_tile(&self, seams: &[Seam]) -> usize {
        let in_lists = 4 * size_of::<Site>() + 2 * size_of_val(seams);
        size_of::<Tile>() + in_lists + self.planes * NODES_IN_A_TILE * NODE_BYTES
    }

    pub fn is_half_full(&self) -> bool {
        self.bytes > self.budget() / 2
    }

    /// The tile with this top-left cell, unless it lies outside the world.
    fn find_or_add(&mut self, corner: Point) -> Result<Option<usize>, Halt> {
        if let Some(&id) = self.ids.get(&corner) {
            return Ok(Some(id));
        }
        let Some(cells) = self.grid.cells_of(corner) else { return Ok(None) };
        let seams = self.grid.seams_of(cells);
        let bytes = self.bytes + self.bytes_of_tile(&seams);
        if bytes > self.budget() {
            return Err(self.options.out_of_memory());
        }
        self.bytes = bytes;
        self.ids.insert(corner, self.sites.len());
        self.sites.push(Site {
            corner,
            tile: Tile::new(cells.translated(-corner)),
            nearby: [None; 8],
            seams,
            at_limit: Lines { rows: lines_at_limit(corner.y), columns: lines_at_limit(corner.x) },
        });
        Ok(Some(self.sites.len() - 1))
    }

    /// The tiles that are awake, for several threads to work on.
    pub fn awake_sites(&mut self) -> Vec<&mut Site> {
        self.awake.sort_unstable();
        let mut sites = self.sites.iter_mut();
        let mut passed = 0;
        let site_with = |&id: &usize| sites.nth(id - std::mem::replace(&mut passed, id + 1));
        self.awake.iter().filter_map(site_with).collect()
    }

    /// Makes every tile that the changes in hand will show in. After that, nothing can fail.
    #[inline]
    pub fn make_room_for_changes(&mut self) -> Result<(), Halt> {
        self.senders.clear();
        for index in 0..self.awake.len() {
            let id = self.awake[index];
            if self.sites[id].tile.has_changed_at_border() {
                self.senders.push(id);
                self.add_receivers(id)?;
            }
        }
        Ok(())
    }

    fn add_receivers(&mut self, id: usize) -> Result<(), Halt> {
        if self.sites[id].tile.changed.lines.meet(self.sites[id].at_limit) {
            return Err(Halt::CoordinateLimit);
        }
        for (index, direction) in MOORE.into_iter().enumerate() {
            let site = &self.sites[id];
            if site.nearby[index].is_none() && site.tile.has_changed_toward(direction) {
                let step = Point::new(direction.x * SIDE as i64, direction.y * SIDE as i64);
                let other = self.find_or_add(site.corner + step)?;
                self.sites[id].nearby[index] = other.map(|other| other as u32);
            }
        }
        for index in 0..self.sites[id].seams.len() {
            if let Some(seam) = self.sites[id].changed_seam(index) {
                self.find_or_add(seam.tile)?;
            }
        }
        Ok(())
    }

    /// Once every tile has made its own changes, updates the ghosts and the list of those awake.
    #[inline]
    pub fn pass_on_changes(&mut self) {
        self.awake.retain(|&id| self.sites[id].tile.is_awake());
        for index in 0..self.senders.len() {
            self.send_changes_of(self.senders[index]);
        }
    }

    fn send_changes_of(&mut self, id: usize) {
        for (direction, other) in MOORE.into_iter().zip(self.sites[id].nearby) {
            if let Some(other) = other.map(|other| other as usize)
                && self.sites[id].tile.has_changed_toward(direction)
            {
                let [from, to] = self.sites.get_disjoint_mut([id, other]).expect("they differ");
                let was_awake = to.tile.is_awake();
                from.tile.show_changes_to(&mut to.tile, direction);
                if !was_awake && to.tile.is_awake() {
                    self.awake.push(other);
                }
            }
        }
        for index in 0..self.sites[id].seams.len() {
            let Some(seam) = self.sites[id].changed_seam(index) else { continue };
            let state = self.sites[id].tile.state(seam.x.into(), seam.y.into());
            let other = self.ids[&seam.tile];
            if !self.sites[other].tile.is_awake() {
                self.awake.push(other);
            }
            self.sites[other].tile.set_ghost(seam.ghost, state);
        }
    }

    /// Frees the tiles that nothing is in or near, and that the last snapshot has as empty.
    pub fn drop_blank_tiles(&mut self) {
        self.sites.retain(|site| !site.tile.is_blank());
        self.ids.clear();
        self.awake.clear();
        for (id, site) in self.sites.iter_mut().enumerate() {
            site.nearby = [None; 8];
            self.ids.insert(site.corner, id);
            if site.tile.is_awake() {
                self.awake.push(id);
            }
        }
        self.bytes = self.sites.iter().map(|site| self.bytes_of_tile(&site.seams)).sum();
    }

    /// Brings the last snapshot up to date. If that is cancelled, the next call does the rest.
    pub fn update(&mut self, snapshot: &mut Pattern, cancel: &Cancel) -> Result<(), Cancelled> {
        let is_stale = |site: &&mut Site| site.tile.stale != Lines::default();
        let mut stale = self.sites.iter_mut().filter(is_stale).peekable();
        while stale.peek().is_some() {
            cancel.check()?;
            let mut planes = vec![Vec::new(); self.planes];
            for Site { corner, tile, .. } in stale.by_ref().take(TILES_IN_A_BATCH) {
                for offset in tile.stale_blocks() {
                    for (plane, blocks) in planes.iter_mut().enumerate() {
                        blocks.push((*corner + offset, tile.block(offset, plane)));
                    }
                }
                tile.stale = Lines::default();
            }
            *snapshot = snapshot.with_blocks(planes);
        }
        Ok(())
    }
}

/// Which of a tile's rows or columns are the outermost that a cell can have, given the first.
fn lines_at_limit(first: i64) -> u64 {
    let places = [-COORDINATE_LIMIT - first, COORDINATE_LIMIT - 1 - first].into_iter();
    places.filter(|place| (0..SIDE as i64).contains(place)).map(|place| 1 << place).sum()
}

impl Site {
    /// One of the seams, if its cell has changed.
    fn changed_seam(&self, index: usize) -> Option<Seam> {
        let seam = self.seams[index];
        (self.tile.changed.row(seam.y.into()) >> seam.x & 1 == 1).then_some(seam)
    }
}

/// How tiles are laid over a world, and which ghosts its joined edges make.
#[derive(Clone, Copy)]
struct Grid {
    pub topology: Topology,
    /// The top-left cell of one tile.
    origin: Point,
}

/// A cell at the world's edge that shows beyond an edge, in the same tile or another.
#[derive(Clone, Copy, PartialEq)]
struct Seam {
    /// Where the cell lies in its tile.
    pub x: u8,
    pub y: u8,
    /// The top-left cell of the tile that it shows in, and where it shows from there.
    pub tile: Point,
    pub ghost: Point,
}

impl Grid {
    /// Tiles line up with the pattern's blocks. They start as near to an edge as they can, and
    /// where there is none, a small pattern starts in the middle of one.
    pub fn over(world: &World) -> Self {
        let start = |side: u32, edge: i64, block: i64| match side {
            0 => block - SIDE as i64 / 2,
            _ => edge - (edge - block).rem_euclid(Block::SIDE),
        };
        let (width, height) = world.topology.size();
        let area = world.topology.area();
        let frame = world.pattern.frame();
        let origin = Point::new(start(width, area.x, frame.x), start(height, area.y, frame.y));
        Self { topology: world.topology, origin }
    }

    /// The top-left cell of the tile that holds a cell.
    pub fn corner_of(self, cell: Point) -> Point {
        let offset = cell - self.origin;
        cell - Point::new(offset.x & (SIDE as i64 - 1), offset.y & (SIDE as i64 - 1))
    }

    /// The cells of a tile that lie within the world, if any do.
    pub fn cells_of(self, corner: Point) -> Option<Rect> {
        Rect::square(corner, SIDE as i64).intersection(self.topology.area())
    }

    /// Every way in which some cells of one tile show across a joined edge.
    ///
    /// If one cell is another's neighbour across an edge, the reverse holds too. So the cells that
    /// have a ghost of a cell beside them are found by looking out from that cell.
    pub fn seams_of(self, cells: Rect) -> Vec<Seam> {
        let world = self.topology.area();
        let mut seams = Vec::new();
        if !self.topology.wraps() || world.encloses(cells.grown(1)) {
            return seams;
        }
        let beyond = |cell: Point| {
            MOORE.into_iter().map(move |step| cell + step).filter(|&at| !world.contains(at))
        };
        let interior = cells.grown(-1);
        for cell in cells.points().filter(|&cell| !interior.contains(cell)) {
            let Point { x, y } = cell - self.corner_of(cell);
            let first = seams.len();
            for neighbour in beyond(cell).filter_map(|at| self.topology.resolve(at)) {
                let tile = self.corner_of(neighbour);
                for at in beyond(neighbour).filter(|&at| self.topology.resolve(at) == Some(cell)) {
                    let seam = Seam { x: x as u8, y: y as u8, tile, ghost: at - tile };
                    if !seams[first..].contains(&seam) {
                        seams.push(seam);
                    }
                }
            }
        }
        seams
    }
}
