//! Which cells are counted, and how much each is worth.

use crate::{Point, Rect, Tiling};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Square,
    Diamond,
    /// Half a cell wider than `TightCircle`.
    Circle,
    TightCircle,
    /// The squares of a chessboard that have the other colour than the centre.
    OddCheckers,
    EvenCheckers,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagon,
    Asterisk,
    Tripod,
    /// On triangles. It is twice its range wide each way.
    Triangle,
    Gaussian,
    /// A weight for every cell of the square, in reading order.
    Listed(Vec<i8>),
}

/// The shapes that a single character names, after the N.
pub const LETTERED: [(char, Shape); 15] = [
    ('M', Shape::Square),
    ('N', Shape::Diamond),
    ('C', Shape::Circle),
    ('2', Shape::TightCircle),
    ('B', Shape::OddCheckers),
    ('D', Shape::EvenCheckers),
    ('+', Shape::Cross),
    ('X', Shape::Saltire),
    ('*', Shape::Star),
    ('#', Shape::Hash),
    ('H', Shape::Hexagon),
    ('A', Shape::Asterisk),
    ('3', Shape::Tripod),
    ('L', Shape::Triangle),
    ('G', Shape::Gaussian),
];

/// On triangles, this is the neighbourhood of one that points down. The others negate y.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Neighbourhood {
    pub shape: Shape,
    pub range: u32,
    pub tiling: Tiling,
}

impl Neighbourhood {
    /// A lettered shape, on the tiling that it is meant for.
    pub fn of(shape: Shape, range: u32) -> Self {
        let tiling = match shape {
            Shape::Hexagon | Shape::Asterisk | Shape::Tripod => Tiling::Hexagonal,
            Shape::Triangle => Tiling::Triangular,
            _ => Tiling::Square,
        };
        Self { shape, range, tiling }
    }

    /// How far it goes across, and how far up and down.
    pub fn reach(&self) -> Point {
        let range = i64::from(self.range);
        Point::new(if self.shape == Shape::Triangle { 2 * range } else { range }, range)
    }

    /// The offsets that `weight` takes.
    pub fn bounds(&self) -> Rect {
        let reach = self.reach();
        Rect::spanning(-reach, reach)
    }

    /// The centre is weighed like any other cell here, whether or not a rule counts it.
    pub fn weight(&self, offset: Point) -> i32 {
        let range = i64::from(self.range);
        let Point { x, y } = offset;
        let is_counted = match &self.shape {
            Shape::Square => true,
            Shape::Diamond => x.abs() + y.abs() <= range,
            Shape::Circle => x * x + y * y <= range * range + range,
            Shape::TightCircle => x * x + y * y <= range * range,
            Shape::OddCheckers => (x + y) & 1 == 1,
            Shape::EvenCheckers => (x + y) & 1 == 0,
            Shape::Cross => x == 0 || y == 0,
            Shape::Saltire => x.abs() == y.abs(),
            Shape::Star => x == 0 || y == 0 || x.abs() == y.abs(),
            Shape::Hash => x.abs() == 1 || y.abs() == 1,
            Shape::Hexagon => (x - y).abs() <= range,
            Shape::Asterisk => x == 0 || y == 0 || x == y,
            Shape::Tripod => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x >= 0),
            Shape::Triangle => x.abs() <= 2 * range - y.abs() + i64::from(y < 0),
            Shape::Gaussian => return ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32,
            Shape::Listed(weights) => {
                return weights[((y + range) * (2 * range + 1) + x + range) as usize].into();
            }
        };
        is_counted.into()
    }

    /// Each cell that has a weight, the centre left out, in reading order.
    pub fn others(&self) -> impl Iterator<Item = (Point, i32)> {
        let offsets = self.bounds().points().filter(|&offset| offset != Point::default());
        offsets.map(|offset| (offset, self.weight(offset))).filter(|&(_, weight)| weight != 0)
    }

    /// Whether it is the same in all eight orientations.
    pub fn is_isotropic(&self) -> bool {
        // A mirror and a transposition give the rest.
        let is_kept = |(Point { x, y }, weight)| {
            self.weight(Point::new(-x, y)) == weight && self.weight(Point::new(y, x)) == weight
        };
        self.tiling == Tiling::Square
            && (!matches!(self.shape, Shape::Listed(_)) || self.others().all(is_kept))
    }
}
