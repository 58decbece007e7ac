//! Moves, crops and unites squares within the store, without unfolding what they share.

use super::base::Leaf;
use super::evolve::leaf_straddling;
use super::index::Id;
use super::lookup::Lookup;
use super::store::{EMPTY, MAX_PLANES, Store};
use crate::{Cancel, Options, Point, Rect, Stop};
use rustc_hash::FxHashMap;

const SQUARES_BETWEEN_CHECKS: usize = 4096;
/// What an entry takes in a growing map.
const KNOWN_BYTES: usize = 96;

/// A square that has been made, by how it was made.
#[derive(PartialEq, Eq, Hash)]
enum Made {
    Straddling([Id; 4], Point),
    United([Id; 2]),
    Cropped(Id, Point),
}

pub struct Reshaper<'a, L> {
    pub store: &'a mut Store<L>,
    options: Options,
    cancel: &'a Cancel,
    known: FxHashMap<(u32, Made), Id>,
}

impl<'a, L: Leaf> Reshaper<'a, L> {
    pub fn new(store: &'a mut Store<L>, options: Options, cancel: &'a Cancel) -> Self {
        Self { store, options, cancel, known: FxHashMap::default() }
    }

    /// The branch whose quadrants a function gives, unless it has been made that way before.
    fn branch(
        &mut self,
        level: u32,
        made: Made,
        quadrant: impl Fn(&mut Self, usize) -> Result<Id, Stop>,
    ) -> Result<Id, Stop> {
        let key = (level, made);
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        let four = [quadrant(self, 0)?, quadrant(self, 1)?, quadrant(self, 2)?, quadrant(self, 3)?];
        let id = self.store.layer(level).intern(&four);
        self.known.insert(key, id);
        self.cancel.check()?;
        if self.known.len().is_multiple_of(SQUARES_BETWEEN_CHECKS)
            && self.store.bytes() + self.known.len() * KNOWN_BYTES > self.options.memory_bytes()
        {
            return Err(self.options.out_of_memory().into());
        }
        Ok(id)
    }

    /// The cells of a branch that covers `frame`, as a branch that covers another square.
    pub fn reframed(&mut self, mut id: Id, frame: Rect, square: Rect) -> Result<Id, Stop> {
        let level = square.width.ilog2();
        for level in frame.width.ilog2() + 1..=level {
            id = self.store.layer(level).intern(&[id, EMPTY, EMPTY, EMPTY]);
        }
        let depth = frame.width.ilog2().saturating_sub(level);
        let aligned = |x: i64, y: i64| {
            if !Rect::square(Point::default(), 1 << depth).contains(Point::new(x, y)) {
                return EMPTY;
            }
            (0..depth).rev().fold(id, |id, bit| {
                let quadrants = self.store.branch(level + bit + 1, id).quadrants;
                quadrants[((y >> bit & 1) * 2 + (x >> bit & 1)) as usize]
            })
        };
        let offset = square.corner() - frame.corner();
        let (x, y, mask) = (offset.x >> level, offset.y >> level, square.width - 1);
        let four = [aligned(x, y), aligned(x + 1, y), aligned(x, y + 1), aligned(x + 1, y + 1)];
        self.straddling(level, four, Point::new(offset.x & mask, offset.y & mask))
    }

    /// The square at an offset within four of its own level.
    fn straddling(&mut self, level: u32, four: [Id; 4], offset: Point) -> Result<Id, Stop> {
        if offset == Point::default() || four == [EMPTY; 4] {
            return Ok(four[0]);
        }
        if level == L::LEVEL {
            return Ok(leaf_straddling(&mut self.store.leaves, four, offset));
        }
        let sixteen = four.map(|id| self.store.branch(level, id).quadrants);
        let at = |x: usize, y: usize| sixteen[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        let half = 1 << (level - 1);
        let inner = Point::new(offset.x % half, offset.y % half);
        self.branch(level, Made::Straddling(four, offset), |this, i| {
            let (x, y) = ((offset.x / half) as usize + i % 2, (offset.y / half) as usize + i / 2);
            let four = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
            this.straddling(level - 1, four, inner)
        })
    }

    /// The cells of two squares that do not give any cell different states.
    pub fn united(&mut self, level: u32, pair: [Id; 2]) -> Result<Id, Stop> {
        if pair.contains(&EMPTY) {
            return Ok(pair[0].max(pair[1]));
        }
        if level == L::LEVEL {
            let leaves = &mut self.store.leaves;
            let mut parts = [L::EMPTY; MAX_PLANES];
            let parts = &mut parts[..leaves.parts];
            for (index, part) in parts.iter_mut().enumerate() {
                *part = leaves.get(pair[0])[index].united(&leaves.get(pair[1])[index]);
            }
            return Ok(leaves.intern(parts));
        }
        let [ours, theirs] = pair.map(|id| self.store.branch(level, id).quadrants);
        self.branch(level, Made::United(pair), |this, i| {
            this.united(level - 1, [ours[i], theirs[i]])
        })
    }

    /// Only the cells of a square that are left of and above a place in it.
    pub fn cropped(&mut self, level: u32, id: Id, end: Point) -> Result<Id, Stop> {
        let side = 1 << level;
        let end = Point::new(end.x.min(side), end.y.min(side));
        if id == EMPTY || end.x <= 0 || end.y <= 0 {
            return Ok(EMPTY);
        }
        if end == Point::new(side, side) {
            return Ok(id);
        }
        if level == L::LEVEL {
            // The rest is pushed off the far edges, and what is left is brought back.
            let leaves = &mut self.store.leaves;
            let pushed = leaf_straddling(leaves, [EMPTY, EMPTY, EMPTY, id], end);
            let back = Point::new(side, side) - end;
            return Ok(leaf_straddling(leaves, [pushed, EMPTY, EMPTY, EMPTY], back));
        }
        let quadrants = self.store.branch(level, id).quadrants;
        self.branch(level, Made::Cropped(id, end), |this, i| {
            this.cropped(level - 1, quadrants[i], end - corner_of_quadrant(level, i))
        })
    }
}

/// The top-left cell of a quadrant, from that of its square.
pub fn corner_of_quadrant(level: u32, index: usize) -> Point {
    Point::new((index as i64 % 2) << (level - 1), (index as i64 / 2) << (level - 1))
}
