//! The part of a world in which a parent may have cells.

use lifeforms_core::{Point, Rect, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub topology: Topology,
    /// It stops at a flat world's edge, and runs on past a round world's.
    pub area: Rect,
    /// Whether it goes all the way round the world, across and down.
    pub wraps: [bool; 2],
}

/// A region along one axis.
struct Span {
    start: i64,
    length: i64,
    wraps: bool,
}

impl Region {
    /// The cells within `margin` of the box around some cells of a flat or plainly round world.
    pub fn around(cells: &[Point], margin: i64, topology: Topology) -> Self {
        let world = topology.area();
        let span = |along: fn(&Point) -> i64, start, length, side| {
            let whole = Span { start, length, wraps: topology.wraps() && side != 0 };
            whole.around(cells.iter().map(along).collect(), margin)
        };
        let (width, height) = topology.size();
        let across = span(|cell| cell.x, world.x, world.width, width);
        let down = span(|cell| cell.y, world.y, world.height, height);
        let area = Rect::new(across.start, down.start, across.length, down.length);
        Self { topology, area, wraps: [across.wraps, down.wraps] }
    }

    /// The area with a rim, on those sides where it has an end.
    pub fn with_rim(&self, rim: i64) -> Rect {
        let [across, down] = self.wraps.map(|wraps| if wraps { 0 } else { rim });
        let Rect { x, y, width, height } = self.area;
        Rect::new(x - across, y - down, width + 2 * across, height + 2 * down)
    }

    /// Where in the area one of the world's cells lies.
    pub fn place_of(&self, cell: Point) -> Point {
        let world = self.topology.area();
        let Point { x, y } = cell - self.area.corner();
        self.area.corner() + Point::new(x.rem_euclid(world.width), y.rem_euclid(world.height))
    }

    /// A point brought back into the area along each axis that the region goes round.
    pub fn wrapped(&self, point: Point) -> Point {
        if self.wraps == [false; 2] || self.area.contains(point) {
            return point;
        }
        let place = self.place_of(point);
        let x = if self.wraps[0] { place.x } else { point.x };
        let y = if self.wraps[1] { place.y } else { point.y };
        Point::new(x, y)
    }
}

impl Span {
    /// The part of a whole axis that lies around some places on it.
    fn around(self, mut places: Vec<i64>, margin: i64) -> Self {
        places.sort_unstable();
        let mut first = places.first().copied().unwrap_or(0);
        let mut last = places.last().copied().unwrap_or(0);
        if !self.wraps {
            let start = (first - margin).max(self.start);
            let end = (last + 1 + margin).min(self.start + self.length);
            return Self { start, length: end - start, wraps: false };
        }
        // The short way round leaves out the widest gap.
        for pair in places.windows(2) {
            if pair[0] + self.length - pair[1] < last - first {
                first = pair[1];
                last = pair[0] + self.length;
            }
        }
        let length = last + 1 - first + 2 * margin;
        // With less than two cells between its ends, one patch would touch both.
        let has_ends = margin == 0 || length + 2 <= self.length;
        if has_ends { Self { start: first - margin, length, wraps: false } } else { self }
    }
}
