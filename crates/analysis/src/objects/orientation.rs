//! The turns and mirrorings under which a rule, and so each of its objects, stays the same.

use lifeforms_core::rule::life::Table;
use lifeforms_core::{Point, Rect, Rule, Symmetry, Tiling};

/// A turn or a mirroring about the origin, given by where it takes a step right and a step down.
#[derive(Clone, Copy)]
pub struct Orientation {
    right: Point,
    down: Point,
}

impl Orientation {
    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.right.x + y * self.down.x, x * self.right.y + y * self.down.y)
    }
}

/// Eight for squares, and twelve for hexagons or fewer if the rule has less symmetry than they do.
///
/// There are none under a rule in which objects are not recognised.
pub fn orientations(rule: &Rule) -> Vec<Orientation> {
    let Some(logic) = rule.bit_logic() else { return Vec::new() };
    if rule.definition().tiling() == Tiling::Hexagonal {
        let table = logic.table(0);
        return of_hexagons().into_iter().filter(|&turn| keeps_table(turn, table)).collect();
    }
    if !rule.definition().is_isotropic() {
        return Vec::new();
    }
    let of_square = |symmetry: Symmetry| Orientation {
        right: symmetry.apply(Point::new(1, 0)),
        down: symmetry.apply(Point::new(0, 1)),
    };
    Symmetry::ALL.map(of_square).to_vec()
}

fn of_hexagons() -> Vec<Orientation> {
    // A hexagon's neighbours, clockwise from the right. The step down is two places on.
    let ring = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map(|(x, y)| Point::new(x, y));
    let from =
        |place| [2, 4].map(|on| Orientation { right: ring[place], down: ring[(place + on) % 6] });
    (0..6).flat_map(from).collect()
}

/// Whether a hexagonal rule's table is the same after a turn.
fn keeps_table(turn: Orientation, table: Table) -> bool {
    let hexagons = Rect::centred(3, 3).points().filter(|cell| cell.x * cell.y >= 0);
    let weights: Vec<(usize, usize)> =
        hexagons.map(|cell| (Table::weight(cell), Table::weight(turn.apply(cell)))).collect();
    (0..Table::SIZE).all(|square| {
        let living = weights.iter().filter(|(before, _)| square & before != 0);
        table.get(square) == table.get(living.map(|(_, after)| after).sum())
    })
}

/// Whether objects under a rule have apgcodes, which say nothing of orientation.
pub fn has_apgcodes(rule: &Rule) -> bool {
    !orientations(rule).is_empty()
}
