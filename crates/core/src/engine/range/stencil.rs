//! Turns a neighbourhood into a few readings from a table of running totals.
//!
//! If a table holds running totals along some direction, a straight line of cells in that direction
//! adds up to the difference of two entries. Totalling along each direction that a shape's sides
//! take leaves only entries near its corners, however large it is. Those entries, the taps, are
//! found by taking differences of the weights along the same directions.

use crate::rule::range::{Neighbourhood, Shape, Sums};
use crate::{Point, Rect, Tiling};
use std::collections::BTreeMap;

const RIGHT: Point = Point::new(1, 0);
const DOWN: Point = Point::new(0, 1);
const DOWN_RIGHT: Point = Point::new(1, 1);
const DOWN_LEFT: Point = Point::new(-1, 1);

/// A way to add up a neighbourhood.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// The steps along which the table is totalled.
    pub steps: &'static [Point],
    /// Whether the taps give only the change from the sum above, which needs fewer bits.
    pub is_relative: bool,
}

const fn absolute(steps: &'static [Point]) -> Method {
    Method { steps, is_relative: false }
}

const fn relative(steps: &'static [Point]) -> Method {
    Method { steps, is_relative: true }
}

const UPRIGHT: Method = relative(&[RIGHT]);
const DIAGONAL: Method = absolute(&[DOWN_RIGHT, DOWN_LEFT]);
const CHEQUERED: Method = absolute(&[Point::new(2, 0), Point::new(0, 2)]);
const HEXAGONAL: Method = relative(&[RIGHT, DOWN_RIGHT]);
const TRIANGULAR: Method = absolute(&[RIGHT, DOWN_RIGHT, DOWN_LEFT]);
const OCTAGONAL: Method = relative(&[RIGHT, DOWN_RIGHT, DOWN_LEFT]);
const SLOPING: Method = relative(&[RIGHT, RIGHT, DOWN]);

/// The methods that are worth trying. A small shape may be quickest with no totals at all.
fn methods_for(shape: &Shape) -> Vec<Method> {
    let fitting: &[Method] = match shape {
        Shape::Square | Shape::Cross | Shape::Hash => &[UPRIGHT],
        Shape::Circle | Shape::TightCircle => &[],
        Shape::Diamond | Shape::Saltire => &[DIAGONAL],
        Shape::OddCheckers | Shape::EvenCheckers => &[CHEQUERED],
        Shape::Hexagon | Shape::Asterisk | Shape::Tripod => &[HEXAGONAL],
        Shape::Triangle => &[TRIANGULAR],
        Shape::Star => &[OCTAGONAL],
        Shape::Gaussian => &[SLOPING],
        Shape::Listed(_) => &[absolute(&[RIGHT]), UPRIGHT, DIAGONAL, CHEQUERED, HEXAGONAL],
    };
    [&[absolute(&[]), relative(&[])], fitting].concat()
}

/// Taps that share a weight, by their offsets from the cell.
#[derive(Debug, Default)]
pub struct Group {
    pub weight: u32,
    pub added: Vec<Point>,
    pub subtracted: Vec<Point>,
}

#[derive(Debug)]
pub struct Stencil {
    pub method: Method,
    /// One list of taps, or on triangles two: for those that point down, then up.
    pub orientations: Vec<Vec<Group>>,
    /// Encloses every tap, and the cell itself.
    pub bounds: Rect,
    /// The bytes in an entry of the table: 1, 2 or 4.
    pub table_bytes: usize,
    /// The bytes in a sum: the same, or twice as many.
    pub sum_bytes: usize,
}

impl Stencil {
    /// The cheapest stencil for a rule.
    pub fn new(sums: &Sums) -> Self {
        let weights = Weights::of(&sums.neighbourhood);
        let sum_bytes = bytes_for(sums.possible.end() - sums.possible.start());
        let max_weight = sums.state_weights.iter().flatten().max().map_or(1, |&most| most.into());
        // The changes add up to nothing, so this is how far the highest lies from the lowest.
        let changes = weights.differenced(&[DOWN]).values;
        let change = changes.iter().map(|&weight| i64::from(weight.abs())).sum::<i64>();
        let change_bytes = bytes_for(change * max_weight).max(sum_bytes / 2).min(sum_bytes);
        let table_bytes =
            |method: Method| if method.is_relative { change_bytes } else { sum_bytes };
        // A pass over the table costs about as much as four taps.
        let cost = |&method: &Method| {
            let passes = method.steps.len() + usize::from(method.is_relative);
            (weights.taps(method).count() + 4 * passes) * table_bytes(method)
        };
        let methods = methods_for(&sums.neighbourhood.shape);
        let method = methods.into_iter().min_by_key(cost).expect("two methods suit any shape");

        let mut orientations = vec![weights.taps(method).groups()];
        if sums.neighbourhood.tiling == Tiling::Triangular {
            orientations.push(weights.upside_down().taps(method).groups());
        }
        let groups = orientations.iter().flatten();
        let taps = groups.flat_map(|group| group.added.iter().chain(&group.subtracted));
        let bounds = taps.fold(Rect::centred(1, 1), |all, &tap| all.union(Rect::square(tap, 1)));
        Self { method, orientations, bounds, table_bytes: table_bytes(method), sum_bytes }
    }
}

/// The narrowest counter that tells apart all the values from 0 to `highest`.
fn bytes_for(highest: i64) -> usize {
    match highest {
        ..0x100 => 1,
        0x100..0x1_0000 => 2,
        _ => 4,
    }
}

/// A weight for each offset of a rectangle, in reading order.
#[derive(Clone)]
struct Weights {
    area: Rect,
    values: Vec<i32>,
}

impl Weights {
    /// The rim of zeros that any method's differences have room in.
    const MARGIN: i64 = 3;

    fn of(neighbourhood: &Neighbourhood) -> Self {
        let bounds = neighbourhood.bounds();
        let area = bounds.grown(Self::MARGIN);
        let weight =
            |offset| if bounds.contains(offset) { neighbourhood.weight(offset) } else { 0 };
        let mut values = Vec::with_capacity(area.area() as usize);
        values.extend(area.points().map(weight));
        Self { area, values }
    }

    fn upside_down(&self) -> Self {
        let rows = self.values.chunks(self.area.width as usize);
        Self { area: self.area, values: rows.rev().flatten().copied().collect() }
    }

    /// The weights that give the same sum from a table that is totalled along some steps.
    fn differenced(&self, steps: &[Point]) -> Self {
        let mut values = self.values.clone();
        for step in steps {
            let distance = (step.y * self.area.width + step.x) as usize;
            for index in distance..values.len() {
                values[index - distance] -= values[index];
            }
        }
        Self { area: self.area, values }
    }

    fn taps(&self, method: Method) -> Self {
        let last: &[Point] = if method.is_relative { &[DOWN] } else { &[] };
        self.differenced(&[method.steps, last].concat())
    }

    fn count(&self) -> usize {
        self.values.iter().filter(|&&weight| weight != 0).count()
    }

    fn groups(&self) -> Vec<Group> {
        let mut groups = BTreeMap::<u32, Group>::new();
        for (offset, &value) in self.area.points().zip(&self.values).filter(|(_, v)| **v != 0) {
            let weight = value.unsigned_abs();
            let group = groups.entry(weight).or_insert(Group { weight, ..Group::default() });
            let list = if value > 0 { &mut group.added } else { &mut group.subtracted };
            list.push(offset);
        }
        groups.into_values().collect()
    }
}
