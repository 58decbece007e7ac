//! What lies behind the cells: the world, its edge and its grid lines.

use crate::lattice::Lattice;
use crate::ruler::{Ruler, part_of};
use crate::{Colour, Palette, blend};
use lifeforms_core::Topology;

/// The backdrop has only a few different rows of pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum RowKind {
    Outside,
    Edge,
    Inside,
    GridLine,
    /// Every tenth line is stronger, for counting by.
    TenthLine,
}

pub struct Backdrop {
    /// In the order of `RowKind`.
    rows: [Vec<Colour>; 5],
    /// One for each row of the picture.
    kinds: Vec<RowKind>,
}

impl Backdrop {
    pub fn new(topology: Topology, ruler: &Ruler, lattice: &Lattice, palette: &Palette) -> Self {
        let [width, height] = ruler.viewport.physical_size();
        let world = ruler.pixels_of(topology.area());
        let edged = world.grown(if topology.is_infinite() { 0 } else { ruler.line });
        let tenth = blend(palette.grid, palette.edge, 0.25);
        let across = Axis { lattice, axis: 0, gap: ruler.gap, world: [world.x, world.right()] };
        let down = Axis { axis: 1, world: [world.y, world.bottom()], ..across };

        let outside = vec![palette.outside; width];
        let mut edge = outside.clone();
        part_of(&mut edge, edged.x, edged.right()).fill(palette.edge);
        let row_of_world = |ground, line| {
            let mut row = edge.clone();
            across.fill(&mut row, [ground, line, tenth]);
            row
        };
        let inside = row_of_world(palette.background, palette.grid);
        let grid_line = row_of_world(palette.grid, palette.grid);
        let tenth_line = row_of_world(tenth, tenth);

        let mut kinds = vec![RowKind::Outside; height];
        part_of(&mut kinds, edged.y, edged.bottom()).fill(RowKind::Edge);
        down.fill(&mut kinds, [RowKind::Inside, RowKind::GridLine, RowKind::TenthLine]);
        Self { rows: [outside, edge, inside, grid_line, tenth_line], kinds }
    }

    pub fn kind_of_row(&self, y: usize) -> RowKind {
        self.kinds[y]
    }

    pub fn row(&self, y: usize) -> &[Colour] {
        &self.rows[self.kinds[y] as usize]
    }
}

/// The world and its grid lines along one axis of the picture.
struct Axis<'a> {
    lattice: &'a Lattice,
    axis: usize,
    /// The width of the grid line that lies just before each cell.
    gap: i64,
    /// The pixels at which the world starts and ends.
    world: [i64; 2],
}

impl Axis<'_> {
    fn fill<T: Copy>(&self, pixels: &mut [T], [ground, line, tenth_line]: [T; 3]) {
        let [start, end] = self.world;
        part_of(pixels, start, end).fill(ground);
        let Lattice { area, edges, .. } = self.lattice;
        for (cell, &edge) in ([area.x, area.y][self.axis]..).zip(&edges[self.axis]) {
            let value = if cell % 10 == 0 { tenth_line } else { line };
            part_of(pixels, (edge - self.gap).max(start), edge.min(end)).fill(value);
        }
    }
}
