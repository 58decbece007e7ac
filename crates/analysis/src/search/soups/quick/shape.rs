//! A few cells apart from their place, as a key under which to remember what they are.

use super::tiles::ones;
use lifeforms_core::geometry::Point;
use rustc_hash::FxHashMap;

/// How many rows the remembered shapes may have in all before they are forgotten.
const MAX_ROWS: usize = 400_000;

/// Rows of cells from the top, with the leftmost column in the lowest bit. No edge is empty.
pub type Shape = [u64];

pub fn cells_of(shape: &Shape) -> impl Iterator<Item = Point> {
    (0..).zip(shape).flat_map(|(y, &row)| ones(row).map(move |x| Point::new(x as i64, y)))
}

pub struct Memory<T> {
    known: FxHashMap<Box<Shape>, T>,
    rows: usize,
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self { known: FxHashMap::default(), rows: 0 }
    }
}

impl<T> Memory<T> {
    pub fn get(&self, shape: &Shape) -> Option<&T> {
        self.known.get(shape)
    }

    pub fn insert(&mut self, shape: &Shape, value: T) {
        if self.rows > MAX_ROWS {
            *self = Self::default();
        }
        self.rows += shape.len();
        self.known.insert(shape.into(), value);
    }
}
