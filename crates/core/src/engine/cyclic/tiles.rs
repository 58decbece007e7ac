//! The cells as a sparse set of square tiles, with a byte for each cell.

use crate::engine::transition::row_in_plane;
use crate::engine::{Options, Stop};
use crate::pattern::{Block, NODE_BYTES};
use crate::rule::cyclic::NO_COLOUR;
use crate::{Cancel, Pattern, Point, Rect, Topology, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::array;
use std::sync::Arc;

pub const SIDE: usize = 64;
const BLOCK: usize = Block::SIDE as usize;

pub type Row = [u8; SIDE];
/// Any of its cells that lie outside the world are in state 0.
pub type Tile = [Row; SIDE];
pub const BLANK: Tile = [[0; SIDE]; SIDE];

/// A copy shares the tiles, which never change.
#[derive(Clone, PartialEq)]
pub struct Tiles {
    /// Those that are not blank, by their top-left cells, which are at multiples of `SIDE`.
    by_corner: FxHashMap<Point, Arc<Tile>>,
    topology: Topology,
    /// What a tile costs: now, next and in a checkpoint, and as the blocks of two snapshots.
    bytes_for_tile: usize,
}

fn corner_of(cell: Point) -> Point {
    Point::new(cell.x & -(SIDE as i64), cell.y & -(SIDE as i64))
}

fn square_at(corner: Point) -> Rect {
    Rect::square(corner, SIDE as i64)
}

/// The corners of the tiles that an area meets.
fn corners_over(area: Rect) -> impl Iterator<Item = Point> {
    let first = corner_of(area.corner());
    let row = move |y| (first.x..area.right()).step_by(SIDE).map(move |x| Point::new(x, y));
    (first.y..area.bottom()).step_by(SIDE).flat_map(row)
}

impl Tiles {
    pub fn load(world: &World, options: Options, cancel: &Cancel) -> Result<Self, Stop> {
        let pattern = &world.pattern;
        let blocks = Pattern::planes_for(world.rule.states()) * (SIDE / BLOCK).pow(2);
        let bytes_for_tile = 3 * size_of::<Tile>() + 3 * blocks * NODE_BYTES;
        let max_tiles = options.memory_bytes() / bytes_for_tile;
        if pattern.population() / size_of::<Tile>() as u128 > max_tiles as u128 {
            return Err(options.out_of_memory().into());
        }
        let mut by_corner = FxHashMap::<Point, Arc<Tile>>::default();
        for plane in 0..pattern.planes().len() {
            let worth = 1 << plane.saturating_sub(1);
            pattern.try_for_each_block(plane, pattern.frame(), |at, block| {
                cancel.check()?;
                for corner in corners_over(block.bounds().translated(at)) {
                    let tile = by_corner.entry(corner).or_insert_with(|| Arc::new(BLANK));
                    let tile = Arc::make_mut(tile);
                    let cells = block.points().map(|cell| at + cell);
                    for cell in cells.filter(|&cell| corner_of(cell) == corner) {
                        tile[(cell.y - corner.y) as usize][(cell.x - corner.x) as usize] += worth;
                    }
                }
                let fits = by_corner.len() <= max_tiles;
                if fits { Ok(()) } else { Err(Stop::from(options.out_of_memory())) }
            })?;
        }
        by_corner.retain(|_, tile| **tile != BLANK);
        Ok(Self { by_corner, topology: world.topology, bytes_for_tile })
    }

    pub fn corners(&self) -> impl Iterator<Item = Point> {
        self.by_corner.keys().copied()
    }

    pub fn get(&self, corner: Point) -> &Tile {
        self.by_corner.get(&corner).map_or(&BLANK, |tile| tile)
    }

    pub fn set(&mut self, corner: Point, tile: Arc<Tile>) {
        if *tile == BLANK {
            self.by_corner.remove(&corner);
        } else {
            self.by_corner.insert(corner, tile);
        }
    }

    /// Whether the memory budget allows for cells in all of these tiles too.
    pub fn has_room_for(&self, corners: &FxHashSet<Point>, options: Options) -> bool {
        let added = corners.iter().filter(|corner| !self.by_corner.contains_key(corner)).count();
        (self.by_corner.len() + added) * self.bytes_for_tile <= options.memory_bytes()
    }

    /// The part of a tile that lies in the world.
    pub fn cells_of(&self, corner: Point) -> Rect {
        square_at(corner).intersection(self.topology.area()).expect("every tile meets the world")
    }

    /// The points of an area that lie past the world's edges, each with the cell that is seen there.
    fn overhang(&self, area: Rect) -> impl Iterator<Item = (Point, Option<Point>)> {
        let (topology, world) = (self.topology, self.topology.area());
        let outside_in_row = move |y| {
            let is_level = (world.y..world.bottom()).contains(&y);
            let (left, right) = if is_level { (world.x, world.right()) } else { (area.x, area.x) };
            (area.x..left).chain(right..area.right()).map(move |x| Point::new(x, y))
        };
        let points = (area.y..area.bottom()).flat_map(outside_in_row);
        points.map(move |point| (point, topology.resolve(point)))
    }

    /// The corners of the tiles whose cells are seen in an area. Some come more than once.
    pub fn corners_seen_in(&self, area: Rect) -> impl Iterator<Item = Point> {
        let inside = area.intersection(self.topology.area()).into_iter().flat_map(corners_over);
        inside.chain(self.overhang(area).filter_map(|(_, cell)| cell.map(corner_of)))
    }

    /// The states in a tile and in a margin around it, row by row.
    pub fn window(&self, corner: Point, margin: usize) -> Vec<u8> {
        let frame = square_at(corner).grown(margin as i64);
        let place_of = |Point { x, y }| ((y - frame.y) * frame.width + x - frame.x) as usize;
        let mut window = vec![0; frame.area() as usize];
        for source in corners_over(frame) {
            let Some(part) = square_at(source).intersection(frame) else { continue };
            let (tile, width) = (self.get(source), part.width as usize);
            for y in part.y..part.bottom() {
                let row = &tile[(y - source.y) as usize][(part.x - source.x) as usize..];
                window[place_of(Point::new(part.x, y))..][..width].copy_from_slice(&row[..width]);
            }
        }
        for (point, cell) in self.overhang(self.cells_of(corner).grown(margin as i64)) {
            window[place_of(point)] = cell.map_or(NO_COLOUR, |cell| self.state(cell));
        }
        window
    }

    fn state(&self, cell: Point) -> u8 {
        let Point { x, y } = cell - corner_of(cell);
        self.get(corner_of(cell))[y as usize][x as usize]
    }

    /// Adds every block of a tile to the list of its plane.
    pub fn list_blocks(&self, corner: Point, planes: &mut [Vec<(Point, Block)>]) {
        for (down, rows) in self.get(corner).as_chunks::<BLOCK>().0.iter().enumerate() {
            for across in 0..SIDE / BLOCK {
                let at = corner + Point::new((across * BLOCK) as i64, (down * BLOCK) as i64);
                for (plane, blocks) in planes.iter_mut().enumerate() {
                    let bits = |y: usize| row_in_plane(rows[y].as_chunks().0[across], plane);
                    blocks.push((at, Block(array::from_fn(bits))));
                }
            }
        }
    }
}
