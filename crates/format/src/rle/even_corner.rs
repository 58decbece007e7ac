//! Margolus and triangular RLE, whose top-left corner LifeViewer moves to even coordinates.
//!
//! LifeViewer also ignores `Gen`. In an odd generation the blocks start at odd coordinates, so the
//! corner is written odd, and LifeViewer's move then lines the cells up with generation 0's blocks.

use lifeforms_core::{Pattern, Point, Rect, Rule, Topology, World};

/// The rectangle to write, which starts with an empty row or column where the cells do not.
pub fn frame(bounds: Rect, world: &World) -> Rect {
    let parity = world.rule().time_at(world.generation()) as i64;
    let along = |start: i64| start - ((start - parity) & 1);
    bounds.union(Rect::square(Point::new(along(bounds.x), along(bounds.y)), 1))
}

/// Whether a stated corner is one that `frame` gives in an odd generation, and so is exact.
pub fn is_shifted(corner: Point, rule: &Rule, generation: u64) -> bool {
    rule.time_at(generation) == 1 && corner.x & corner.y & 1 == 1
}

/// Whether a world that is written as RLE runs the same when it is started from generation 0.
pub fn runs_alike_in_lifeviewer(world: &World) -> bool {
    let definition = world.rule().definition();
    let is_odd = world.rule().time_at(world.generation()) == 1;
    let Some(bounds) = world.pattern().bounds().filter(|_| is_odd) else { return true };
    // The move takes the cells nearer to one edge of a flat world.
    let (frame, area) = (frame(bounds, world), world.topology().area());
    let can_move = world.topology().is_infinite()
        || world.topology().wraps() && frame.width <= area.width && frame.height <= area.height;
    !definition.changes_by_generation() && (can_move || !definition.has_even_rle_corner())
}

/// Puts cells that were read from the origin at the next even corner from `corner`.
pub fn placed(cells: &Pattern, corner: Point, grid: Topology) -> Pattern {
    let area = grid.area();
    let size = cells.bounds().map_or(Point::default(), |it| Point::new(it.right(), it.bottom()));
    // Where rounding up would push cells over the far edge, there may be room to round down.
    let along = |at: i64, length: i64, start: i64, end: i64| {
        let (down, up) = (at & !1, (at + 1) & !1);
        if up + length > end && down >= start { down } else { up }
    };
    let moved = cells.translated(Point::new(
        along(corner.x, size.x, area.x, area.right()),
        along(corner.y, size.y, area.y, area.bottom()),
    ));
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
    use crate::tests::{reading, written};
    use crate::{Document, Format, read, write};
    use lifeforms_core::testing::{GLIDER, drawn, world};
    use lifeforms_core::{Pattern, Point, Rect, Simulation, World};

    const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";

    fn cells_in(above: &str, size: i64, grid: &str, body: &str) -> Pattern {
        let text = format!("{above}\nx = {size}, y = {size}, rule = {BILLIARDS}{grid}\n{body}");
        read(text.as_bytes()).unwrap().document.world.pattern().clone()
    }

    #[test]
    fn an_odd_corner_is_moved() {
        let cell_at = |x, y| Pattern::from_iter([Point::new(x, y)]);
        assert_eq!(cells_in("#CXRLE Pos=-3,5", 1, "", "o!"), cell_at(-2, 6));
        assert_eq!(cells_in("", 2, ":P8,8", "o!"), cell_at(0, 0));
        assert_eq!(cells_in("", 7, ":P8,8", "6$6bo!"), cell_at(2, 2));
        // Version 0.1 wrote an odd generation with an even corner.
        assert_eq!(cells_in("#CXRLE Pos=-4,2 Gen=1", 1, "", "o!"), cell_at(-4, 2));
        assert_eq!(cells_in("", 6, ":P6,6", "o!"), cell_at(-2, -2));
    }

    #[test]
    fn an_odd_generation_runs_the_same_without_its_number_or_else_warns() {
        const CRITTERS: &str = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
        const TRON: &str = "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0";
        let later = |world: World| {
            let mut simulation = Simulation::new(world);
            simulation.advance(5).unwrap();
            let cells = simulation.world().pattern().clone();
            cells.bounds().map(|bounds| cells.translated(-bounds.corner()))
        };
        for (rule, grid, is_alike) in [
            (BILLIARDS, "", true),
            (BILLIARDS, "T30,30", true),
            (BILLIARDS, "P30,30", false),
            (TRON, "", true),
            (CRITTERS, "", false),
            ("B03/S23", "", false),
            ("B01234/S0123", "P30,30", true),
            ("R2,C0,S3-5,B0-2", "", false),
        ] {
            let original = Document::new(world(GLIDER, rule, grid).at_generation(7));
            let mut text = Vec::new();
            let warnings = write(&original, Format::Rle, &mut text).unwrap();
            assert_eq!(warnings.is_empty(), is_alike, "{rule}:{grid}");
            let without_generation = String::from_utf8(text).unwrap().replace(" Gen=7", "");
            let restarted = read(without_generation.as_bytes()).unwrap().document.world;
            assert!(!is_alike || later(restarted) == later(original.world), "{rule}:{grid}");
        }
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
                assert_eq!(reading(written(&original, Format::Rle)).document, original);
            }
        }
    }
}
