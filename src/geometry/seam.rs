//! Lays cells that straddle a seam out in the plane, and finds their places on the grid again.

use super::stepper::{Cell, bounds};
use crate::geometry::{Point, Rect, Surface, Topology};

/// The cell of the grid that a point of the plane lies over, up to a whole grid beyond the edge.
pub fn fold(topology: Topology, point: Point) -> Option<Point> {
    let area = topology.area();
    if area.contains(point) || topology.surface() != Surface::Sphere {
        return topology.resolve(point);
    }
    let (Point { x, y }, far) = (point - area.corner(), 2 * area.width - 1);
    let mirrored = |value: i64| if value < 0 { -1 - value } else { value.min(far - value) };
    Some(area.corner() + Point::new(mirrored(y), mirrored(x))).filter(|&p| area.contains(p))
}

/// The cells in reading order, carried across whichever seams bring them closest together.
pub fn unfold(topology: Topology, mut cells: Vec<Cell>) -> Vec<Cell> {
    let area = topology.area();
    let is_compact = |extent: Rect| {
        !topology.is_twisted() && 2 * extent.width <= area.width && 2 * extent.height <= area.height
    };
    if topology.wraps() && !bounds(&cells).is_some_and(is_compact) {
        let layouts = if topology.surface() == Surface::Sphere {
            sphere_layouts(area, &cells)
        } else {
            [[Axis::X, Axis::Y], [Axis::Y, Axis::X]].map(|order| carried(topology, &cells, order))
        };
        let folds_back = |layout: &Vec<Cell>| {
            layout.iter().zip(&cells).all(|(a, b)| fold(topology, a.point()) == Some(b.point()))
        };
        let layouts = std::iter::once(cells.clone()).chain(layouts).filter(folds_back);
        cells = layouts.min_by_key(|layout| bounds(layout).map(Rect::area)).unwrap_or_default();
    }
    cells.sort_unstable();
    cells
}

/// Whether an object that stays within `envelope` meets neither a dead edge nor its own image.
pub fn has_room(topology: Topology, envelope: Rect) -> bool {
    let area = topology.area();
    if topology.wraps() {
        envelope.width + 2 <= area.width && envelope.height + 2 <= area.height
    } else {
        area.encloses(envelope)
    }
}

/// The half below the diagonal, turned to lie above the grid, or to the right of it.
fn sphere_layouts(area: Rect, cells: &[Cell]) -> [Vec<Cell>; 2] {
    [true, false].map(|above| {
        let turn = |cell: &Cell| {
            let Point { x, y } = cell.point() - area.corner();
            let (a, b) = if above { (y, -1 - x) } else { (2 * area.width - 1 - y, x) };
            if x < y { cell.at(area.corner() + Point::new(a, b)) } else { *cell }
        };
        cells.iter().map(turn).collect()
    })
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

/// The cells before the widest gap along each axis, moved past the far edge.
///
/// Only the first crossing may mirror or shift them.
fn carried(topology: Topology, cells: &[Cell], order: [Axis; 2]) -> Vec<Cell> {
    let (area, mut cells) = (topology.area(), cells.to_vec());
    for (axis, is_first) in order.into_iter().zip([true, false]) {
        let (along, lap): (fn(Point) -> i64, _) = match axis {
            Axis::X => (|point| point.x, Point::new(area.width, 0)),
            Axis::Y => (|point| point.y, Point::new(0, area.height)),
        };
        let mut places: Vec<i64> = cells.iter().map(|cell| along(cell.point())).collect();
        places.sort_unstable();
        places.extend(places.first().map(|first| first + along(lap)));
        let widest = places.windows(2).max_by_key(|pair| pair[1] - pair[0]);
        let Some(&[cut, _]) = widest.filter(|pair| Some(&pair[1]) != places.last()) else {
            continue;
        };
        for cell in cells.iter_mut().filter(|cell| along(cell.point()) <= cut) {
            let image = topology.resolve(cell.point() - lap).filter(|_| is_first);
            *cell = cell.at(image.unwrap_or(cell.point()) + lap);
        }
    }
    cells
}
