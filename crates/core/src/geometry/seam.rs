//! Lays cells that straddle a seam out in the plane, and finds their places on the grid again.

use super::{Point, Rect, Surface, Topology};

impl Topology {
    /// The cell of the grid that a point of the plane lies over, up to a whole grid beyond the edge.
    #[inline]
    pub fn fold(self, point: Point) -> Option<Point> {
        let area = self.area();
        if area.contains(point) || self.surface() != Surface::Sphere {
            return self.resolve(point);
        }
        let Point { x, y } = point - area.corner();
        let far = 2 * area.width - 1;
        let mirrored = |value: i64| if value < 0 { -1 - value } else { value.min(far - value) };
        Some(area.corner() + Point::new(mirrored(y), mirrored(x))).filter(|&p| area.contains(p))
    }

    /// Cells of the grid, in the same order, carried across whichever seams bring them closest.
    pub fn unfold(self, cells: Vec<Point>) -> Vec<Point> {
        let area = self.area();
        let is_compact = |extent: Rect| {
            !self.is_twisted() && 2 * extent.width <= area.width && 2 * extent.height <= area.height
        };
        if !self.wraps() || Rect::around(cells.iter().copied()).is_some_and(is_compact) {
            return cells;
        }
        let layouts = if self.surface() == Surface::Sphere {
            sphere_layouts(area, &cells)
        } else {
            [[Axis::X, Axis::Y], [Axis::Y, Axis::X]].map(|order| carried(self, &cells, order))
        };
        let folds_back = |layout: &Vec<Point>| {
            layout.iter().zip(&cells).all(|(&point, &cell)| self.fold(point) == Some(cell))
        };
        let layouts = std::iter::once(cells.clone()).chain(layouts).filter(folds_back);
        let size = |layout: &Vec<Point>| Rect::around(layout.iter().copied()).map(Rect::area);
        layouts.min_by_key(size).unwrap_or_default()
    }
}

/// The half below the diagonal, turned to lie above the grid, or to the right of it.
fn sphere_layouts(area: Rect, cells: &[Point]) -> [Vec<Point>; 2] {
    [true, false].map(|above| {
        let turn = |&cell: &Point| match cell - area.corner() {
            Point { x, y } if x >= y => cell,
            Point { x, y } if above => area.corner() + Point::new(y, -1 - x),
            Point { x, y } => area.corner() + Point::new(2 * area.width - 1 - y, x),
        };
        cells.iter().map(turn).collect()
    })
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    fn of(self, point: Point) -> i64 {
        match self {
            Self::X => point.x,
            Self::Y => point.y,
        }
    }
}

/// The cells before the widest gap along each axis, moved past the far edge.
///
/// Only the first crossing may mirror or shift them.
fn carried(topology: Topology, cells: &[Point], order: [Axis; 2]) -> Vec<Point> {
    let area = topology.area();
    let mut cells = cells.to_vec();
    for (axis, is_first) in order.into_iter().zip([true, false]) {
        let lap = match axis {
            Axis::X => Point::new(area.width, 0),
            Axis::Y => Point::new(0, area.height),
        };
        let mut places: Vec<i64> = cells.iter().map(|&cell| axis.of(cell)).collect();
        places.sort_unstable();
        let Some(&first) = places.first() else { break };
        places.push(first + axis.of(lap));
        let widest = places.windows(2).max_by_key(|pair| pair[1] - pair[0]);
        let Some(&[cut, _]) = widest.filter(|pair| Some(&pair[1]) != places.last()) else {
            continue;
        };
        for cell in cells.iter_mut().filter(|cell| axis.of(**cell) <= cut) {
            let image = topology.resolve(*cell - lap).filter(|_| is_first);
            *cell = image.unwrap_or(*cell) + lap;
        }
    }
    cells
}
