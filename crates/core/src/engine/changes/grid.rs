//! How tiles are laid over a world, and which ghosts its joined edges make.

use super::cell_set::SIDE;
use crate::pattern::Block;
use crate::{Point, Rect, Topology, World};

#[derive(Clone, Copy)]
pub struct Grid {
    pub topology: Topology,
    /// The top-left cell of one tile.
    origin: Point,
}

/// A cell at the world's edge that shows beyond an edge, in the same tile or another.
#[derive(Clone, Copy, PartialEq)]
pub struct Seam {
    /// Where the cell lies in its tile.
    pub x: u8,
    pub y: u8,
    /// The top-left cell of the tile that it shows in, and where it shows from there.
    pub tile: Point,
    pub ghost: Point,
}

/// The eight cells around one, in reading order.
pub const DIRECTIONS: [Point; 8] = [
    Point::new(-1, -1),
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(-1, 0),
    Point::new(1, 0),
    Point::new(-1, 1),
    Point::new(0, 1),
    Point::new(1, 1),
];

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
            DIRECTIONS.into_iter().map(move |step| cell + step).filter(|&at| !world.contains(at))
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
