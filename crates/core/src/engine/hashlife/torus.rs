//! A torus, as the plane tiled with copies of it.
//!
//! Its cells are kept in the top left of one square, and each step cuts a larger square out of the
//! tiling. If its sides are powers of two, the copies line up with the squares and cost nothing,
//! however many a step needs. Otherwise they have to be moved into place, and so a step goes no
//! further than the next copy. What makes up for that is that the whole world soon repeats.

use super::base::Leaf;
use super::index::Id;
use super::lookup::Lookup;
use super::reshape::{Reshaper, corner_of_quadrant};
use super::store::EMPTY;
use super::{MAX_EXPONENT, MIN_ROOT_LEVEL};
use crate::{Pattern, Point, Rect, Rule, Stop, Surface, Topology};
use rustc_hash::FxHashMap;

const MIN_SIDE: u32 = 1 << MIN_ROOT_LEVEL;
/// The longer and thinner a torus is, the more copies a step has to move into place.
const MAX_SIDE_RATIO: u32 = 16;

#[derive(Clone, Copy)]
pub struct Torus {
    topology: Topology,
    pub area: Rect,
    /// That of the square that holds its cells.
    pub level: u32,
}

impl Torus {
    /// `None` for any other grid, and for a torus that is too narrow or whose copies would not all
    /// follow the same rule.
    pub fn of(topology: Topology, rule: &Rule) -> Option<Self> {
        let ((width, height), area) = (topology.size(), topology.area());
        if topology.surface() != Surface::Torus || width.min(height) < MIN_SIDE {
            return None;
        }
        let level = width.max(height).next_power_of_two().ilog2();
        let torus = Self { topology, area, level };
        if !torus.lines_up() && width.max(height) > MAX_SIDE_RATIO * width.min(height) {
            return None;
        }
        let keeps_parity = |beyond: Point| rule.parity_of(torus.wrapped(beyond) - beyond);
        let laps = [Point::new(area.width, 0), Point::new(0, area.height)];
        (laps.map(keeps_parity) == [Point::default(); 2]).then_some(torus)
    }

    /// The same cell within the first copy. Both are counted from that copy's top-left cell.
    fn wrapped(&self, place: Point) -> Point {
        let cell = self.topology.resolve(self.area.corner() + place).expect("a torus has no edge");
        cell - self.area.corner()
    }

    pub fn lines_up(&self) -> bool {
        let (width, height) = self.topology.size();
        self.topology.is_plain_torus() && width.is_power_of_two() && height.is_power_of_two()
    }

    pub fn max_exponent(&self) -> u32 {
        if self.lines_up() { MAX_EXPONENT } else { self.level - 1 }
    }

    /// A square of the tiling with the cells of `root`, by its top-left cell.
    pub fn cut<L: Leaf>(
        &self,
        reshaper: &mut Reshaper<'_, L>,
        root: Id,
        level: u32,
        corner: Point,
    ) -> Result<Id, Stop> {
        Tiling { torus: self, reshaper, root, known: FxHashMap::default() }.square(level, corner)
    }

    /// The copy that is in the top left of a square.
    pub fn first_copy<L: Leaf>(
        &self,
        reshaper: &mut Reshaper<'_, L>,
        level: u32,
        mut id: Id,
    ) -> Result<Id, Stop> {
        for level in (self.level + 1..=level).rev() {
            id = reshaper.store.branch(level, id).quadrants[0];
        }
        reshaper.cropped(self.level, id, Point::new(self.area.width, self.area.height))
    }

    /// Where so many moves lead, give or take whole laps.
    pub fn repeated(&self, offset: Point, times: u64) -> Point {
        // Every move is back at its start after as many as the torus has cells.
        let times = (u128::from(times) % self.area.area()) as i64;
        self.wrapped(Point::new(offset.x * times, offset.y * times))
    }
}

struct Tiling<'a, 'b, L> {
    torus: &'a Torus,
    reshaper: &'a mut Reshaper<'b, L>,
    root: Id,
    known: FxHashMap<(u32, Point), Id>,
}

impl<L: Leaf> Tiling<'_, '_, L> {
    fn square(&mut self, level: u32, corner: Point) -> Result<Id, Stop> {
        let corner = self.torus.wrapped(corner);
        if let Some(&id) = self.known.get(&(level, corner)) {
            return Ok(id);
        }
        let last = (1 << level) - 1;
        let mut id = EMPTY;
        if last >= self.torus.area.width.min(self.torus.area.height) {
            let mut four = [EMPTY; 4];
            for (index, quadrant) in four.iter_mut().enumerate() {
                *quadrant = self.square(level - 1, corner + corner_of_quadrant(level, index))?;
            }
            id = self.reshaper.store.layer(level).intern(&four);
        } else {
            // Each copy that so small a square meets has one of its corners.
            let corners = [(0, 0), (last, 0), (0, last), (last, last)];
            let in_copies = corners.map(|(x, y)| Point::new(x, y));
            let in_copies = in_copies.map(|it| self.torus.wrapped(corner + it) - it);
            for (index, place) in in_copies.into_iter().enumerate() {
                if !in_copies[..index].contains(&place) {
                    let frame = Rect::square(Point::default(), 1 << self.torus.level);
                    let square = Rect::square(place, 1 << level);
                    let piece = self.reshaper.reframed(self.root, frame, square)?;
                    id = self.reshaper.united(level, [id, piece])?;
                }
            }
        }
        self.known.insert((level, corner), id);
        Ok(id)
    }
}

/// An earlier state of the world, which later ones are compared with.
pub struct Landmark {
    pub generation: u64,
    pub united: Id,
    /// Its cells, if they are few enough to compare them moved.
    pub cells: Option<Pattern>,
    /// The steps since, and how many it is kept for. That doubles, so that any period is found.
    pub steps: u64,
    pub max_steps: u64,
}

impl Landmark {
    /// The move that turns its cells into others, unless that takes any across a seam.
    pub fn move_to(&self, later: &Pattern) -> Option<Point> {
        let cells = self.cells.as_ref().filter(|it| it.population() == later.population())?;
        let offset = later.bounds()?.corner() - cells.bounds()?.corner();
        (cells.translated(offset) == *later).then_some(offset)
    }
}
