//! The geometry of squares, hexagons and triangles. Its unit is the brick that a cell stands on.

use crate::Pixel;
use lifeforms_core::{Pattern, Point, Rect, Tiling};

/// With more cells than this, a pattern's upright bounds are taken from its plain ones.
const MAX_CELLS_MEASURED: u128 = 1 << 22;

/// A brick's height over its width. These are within 1% of regular polygons.
pub fn aspect(tiling: Tiling) -> f64 {
    match tiling {
        Tiling::Square => 1.0,
        Tiling::Hexagonal => 0.875,
        Tiling::Triangular | Tiling::FlippedTriangular => 1.75,
    }
}

/// How far each row lies to the left of the one above.
pub fn slant(tiling: Tiling) -> f64 {
    if tiling == Tiling::Hexagonal { 0.5 } else { 0.0 }
}

/// How far a cell reaches beyond its brick to each side, and above and below it.
pub fn overhang(tiling: Tiling) -> [f64; 2] {
    match tiling {
        Tiling::Square => [0.0, 0.0],
        Tiling::Hexagonal => [0.0, SIXTH],
        Tiling::Triangular | Tiling::FlippedTriangular => [0.5, 0.0],
    }
}

/// The upright box round an area, whose columns are those of row 0.
///
/// That is the area itself, unless it is a slanted one of hexagons.
pub fn upright(tiling: Tiling, area: Rect) -> Rect {
    if tiling != Tiling::Hexagonal {
        return area;
    }
    let left = area.x - area.bottom().div_euclid(2);
    let right = area.right() - area.y.div_euclid(2);
    Rect { x: left, width: right - left, ..area }
}

/// The upright box round a pattern's cells, unless it has none.
pub fn upright_bounds(tiling: Tiling, pattern: &Pattern) -> Option<Rect> {
    let bounds = pattern.bounds()?;
    if tiling != Tiling::Hexagonal || pattern.population() > MAX_CELLS_MEASURED {
        return Some(upright(tiling, bounds));
    }
    let mut whole: Option<Rect> = None;
    pattern.for_each_block(0, bounds, |corner, block| {
        for (y, cells) in (corner.y..).zip(block.0).filter(|&(_, cells)| cells != 0) {
            let [first, last] = [cells.trailing_zeros(), cells.ilog2()].map(i64::from);
            let row = upright(tiling, Rect::new(corner.x + first, y, last + 1 - first, 1));
            whole = Some(whole.map_or(row, |whole| whole.union(row)));
        }
    });
    whole
}

/// The cells of a part of an area that may lie along the area's rim.
pub fn rim_cells(area: Rect, part: Rect) -> impl Iterator<Item = Point> {
    (part.y..part.bottom()).flat_map(move |y| {
        let is_outermost = y == area.y || y == area.bottom() - 1;
        let step = if is_outermost { 1 } else { (part.width - 1).max(1) };
        (part.x..part.right()).step_by(step as usize).map(move |x| Point::new(x, y))
    })
}

/// A corner of a polygon, and the neighbour beyond the side that runs clockwise from it.
type Corner = ([f64; 2], Point);

const SIXTH: f64 = 1.0 / 6.0;
const SQUARE: [Corner; 4] = [
    ([0.0, 0.0], Point::new(0, -1)),
    ([1.0, 0.0], Point::new(1, 0)),
    ([1.0, 1.0], Point::new(0, 1)),
    ([0.0, 1.0], Point::new(-1, 0)),
];
const HEXAGON: [Corner; 6] = [
    ([0.5, -SIXTH], Point::new(0, -1)),
    ([1.0, SIXTH], Point::new(1, 0)),
    ([1.0, 1.0 - SIXTH], Point::new(1, 1)),
    ([0.5, 1.0 + SIXTH], Point::new(0, 1)),
    ([0.0, 1.0 - SIXTH], Point::new(-1, 0)),
    ([0.0, SIXTH], Point::new(-1, -1)),
];
const DOWNWARD: [Corner; 3] = [
    ([-0.5, 0.0], Point::new(0, -1)),
    ([1.5, 0.0], Point::new(1, 0)),
    ([0.5, 1.0], Point::new(-1, 0)),
];
const UPWARD: [Corner; 3] = [
    ([0.5, 0.0], Point::new(1, 0)),
    ([1.5, 1.0], Point::new(0, 1)),
    ([-0.5, 1.0], Point::new(-1, 0)),
];

/// Which of a tiling's two polygons a cell has, 0 or 1. Only triangles differ.
pub fn parity(cell: Point) -> usize {
    ((cell.x + cell.y) & 1) as usize
}

/// A cell's outline, in pixels from the top-left corner of its brick.
#[derive(Clone, Copy)]
pub struct Polygon {
    corners: &'static [Corner],
    brick: [f64; 2],
    /// How far up and to the left it has been moved.
    nudge: f64,
}

pub struct Side {
    pub from: Pixel,
    pub to: Pixel,
    /// Where the cell on its other side lies from this one.
    pub neighbour: Point,
}

impl Polygon {
    pub fn of(tiling: Tiling, cell: Point, brick: [f64; 2]) -> Self {
        let corners: &[Corner] = match tiling {
            Tiling::Square => &SQUARE,
            Tiling::Hexagonal => &HEXAGON,
            _ if tiling.points_down(cell) => &DOWNWARD,
            _ => &UPWARD,
        };
        Self { corners, brick, nudge: 0.0 }
    }

    /// Moved up and to the left by so many pixels.
    pub fn nudged(self, nudge: f64) -> Self {
        Self { nudge, ..self }
    }

    fn corner(&self, index: usize) -> Pixel {
        let ([x, y], _) = self.corners[index % self.corners.len()];
        [x * self.brick[0] - self.nudge, y * self.brick[1] - self.nudge]
    }

    /// Clockwise.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.corners.iter().enumerate().map(|(index, &(_, neighbour))| Side {
            from: self.corner(index),
            to: self.corner(index + 1),
            neighbour,
        })
    }

    pub fn middle(&self) -> Pixel {
        let sum = |axis: usize| self.sides().map(|side| side.from[axis]).sum::<f64>();
        [0, 1].map(|axis| sum(axis) / self.corners.len() as f64)
    }

    /// How far inside a point lies. It is negative outside.
    pub fn depth(&self, point: Pixel) -> f64 {
        self.sides().map(|side| side.locate(point)[1]).fold(f64::INFINITY, f64::min)
    }

    /// The radius of the largest circle inside.
    pub fn radius(&self) -> f64 {
        self.depth(self.middle())
    }

    /// The pixels that it touches.
    pub fn bounds(&self) -> Rect {
        let pixel =
            |side: Side| Point::new(side.from[0].floor() as i64, side.from[1].floor() as i64);
        Rect::around(self.sides().map(pixel)).expect("a polygon has corners")
    }
}

impl Side {
    pub fn length(&self) -> f64 {
        let [x, y] = [self.to[0] - self.from[0], self.to[1] - self.from[1]];
        (x * x + y * y).sqrt()
    }

    /// How far along the side a point lies, and how far in from it.
    pub fn locate(&self, [x, y]: Pixel) -> [f64; 2] {
        let [across, down] = [self.to[0] - self.from[0], self.to[1] - self.from[1]];
        let [x, y] = [x - self.from[0], y - self.from[1]];
        let length = self.length();
        [(x * across + y * down) / length, (y * across - x * down) / length]
    }
}
