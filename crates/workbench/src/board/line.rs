//! Straight lines of cells.

use lifeforms_core::{Point, Rule, Tiling};

/// The most cells in a line. Zooming far out in mid-stroke would otherwise make one endless.
const LONGEST: usize = 1 << 16;

/// The cells from one to another, both included, each touching the last.
pub fn cells_between(rule: &Rule, from: Point, to: Point) -> Vec<Point> {
    let is_hexagonal = rule.definition().tiling() == Tiling::Hexagonal;
    let mut cells: Vec<Point> = Vec::new();
    for cell in from.line_to(to).take(LONGEST) {
        // Hexagons that lie north-east and south-west of each other do not touch.
        if let Some(&last) = cells.last()
            && is_hexagonal
            && (cell.x - last.x) * (cell.y - last.y) < 0
        {
            cells.push(Point::new(cell.x, last.y));
        }
        cells.push(cell);
    }
    cells
}
