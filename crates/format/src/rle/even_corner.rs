//! In Margolus and triangular rules, the top-left corner of RLE cells is at even coordinates.

use lifeforms_core::geometry::{Point, Rect, Topology};
use lifeforms_core::pattern::Pattern;

fn even(corner: Point) -> Point {
    Point::new(corner.x & !1, corner.y & !1)
}

/// The rectangle to write, which starts with an empty row or column where the cells do not.
pub fn frame(bounds: Rect) -> Rect {
    bounds.union(Rect::square(even(bounds.corner()), 1))
}

/// Puts cells that were read from the origin at the even corner nearest to `corner`.
pub fn placed(cells: &Pattern, corner: Point, grid: Topology) -> Pattern {
    let area = grid.area();
    // A grid such as T30,30 starts at odd coordinates, so from its edge the cells move inward.
    let along = |at: i64, edge: i64| if at == edge { (at + 1) & !1 } else { at & !1 };
    let moved = cells.translated(Point::new(along(corner.x, area.x), along(corner.y, area.y)));
    let was_inside = |bounds: Rect| area.encloses(bounds.translated(corner));
    if !grid.is_plain_torus() || !cells.bounds().is_some_and(was_inside) {
        return moved;
    }
    // What that pushes over the far edge of a round world comes in at the near one.
    let (width, height) = grid.size();
    let laps = Rect::square(Point::default(), 2).points();
    let shifts = laps.map(|lap| Point::new(-lap.x * i64::from(width), -lap.y * i64::from(height)));
    shifts
        .fold(Pattern::default(), |all, shift| all.overlaid(&moved.translated(shift).cropped(area)))
}

#[cfg(test)]
mod tests {
    use crate::{Document, Format, read, write};
    use lifeforms_core::geometry::{Point, Rect};
    use lifeforms_core::pattern::Pattern;
    use lifeforms_core::testing::{GLIDER, drawn, world};

    const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";

    fn cells_in(above: &str, size: i64, grid: &str, body: &str) -> Pattern {
        let text = format!("{above}\nx = {size}, y = {size}, rule = {BILLIARDS}{grid}\n{body}");
        read(text.as_bytes()).unwrap().document.world.pattern().clone()
    }

    #[test]
    fn an_odd_corner_is_moved() {
        let cell_at = |x, y| Pattern::from_iter([Point::new(x, y)]);
        assert_eq!(cells_in("#CXRLE Pos=-3,5", 1, "", "o!"), cell_at(-4, 4));
        assert_eq!(cells_in("", 3, ":T20,20", "o!"), cell_at(-2, -2));
        assert_eq!(cells_in("", 6, ":P6,6", "o!"), cell_at(-2, -2));
    }

    #[test]
    fn a_full_round_world_loses_no_cell() {
        let cells = cells_in("", 6, ":T6,6", &"6o$".repeat(6));
        assert_eq!(cells, Pattern::filled(Rect::centred(6, 6)));
    }

    #[test]
    fn what_is_written_reads_back_from_every_place_and_generation() {
        for grid in ["", "T6,6", "P6,6", "T8,6"] {
            for (corner, generation) in Rect::new(-3, -3, 4, 4).points().zip(0..) {
                let empty = world("", BILLIARDS, grid).at_generation(generation / 3);
                let original = Document::new(empty.with_pattern(&drawn(GLIDER).translated(corner)));
                let mut text = Vec::new();
                write(&original, Format::Rle, &mut text).unwrap();
                assert_eq!(read(&text).unwrap().document, original);
            }
        }
    }
}
