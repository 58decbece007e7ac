//! The neighbourhoods that a table may name, and the symmetries of each.

use crate::{Point, Tiling};

const N: Point = Point::new(0, -1);
const NE: Point = Point::new(1, -1);
const E: Point = Point::new(1, 0);
const SE: Point = Point::new(1, 1);
const S: Point = Point::new(0, 1);
const SW: Point = Point::new(-1, 1);
const W: Point = Point::new(-1, 0);
const NW: Point = Point::new(-1, -1);

pub const VON_NEUMANN: [Point; 4] = [N, E, S, W];
pub const MOORE: [Point; 8] = [N, NE, E, SE, S, SW, W, NW];

/// The order in which a tree reads eight neighbours. One with four reads the last four.
pub const TREE_ORDER: [Point; 8] = [NW, NE, SW, SE, N, W, E, S];

#[derive(PartialEq)]
pub struct Neighbourhood {
    pub name: &'static str,
    /// In the order that a transition lists them, which goes round the cell.
    pub offsets: &'static [Point],
    pub tiling: Tiling,
    pub symmetries: &'static [Symmetry],
}

pub static NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        offsets: &VON_NEUMANN,
        tiling: Tiling::Square,
        symmetries: &[NONE, ROTATE_4, ROTATE_4_REFLECT, REFLECT_HORIZONTAL, PERMUTE],
    },
    Neighbourhood {
        name: "Moore",
        offsets: &MOORE,
        tiling: Tiling::Square,
        symmetries: &[
            NONE,
            ROTATE_4,
            ROTATE_4_REFLECT,
            Symmetry::new("rotate8", 8, false),
            Symmetry::new("rotate8reflect", 8, true),
            REFLECT_HORIZONTAL,
            PERMUTE,
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        offsets: &[N, E, SE, S, W, NW],
        tiling: Tiling::Hexagonal,
        symmetries: &[
            NONE,
            Symmetry::new("rotate2", 2, false),
            Symmetry::new("rotate3", 3, false),
            Symmetry::new("rotate6", 6, false),
            Symmetry::new("rotate6reflect", 6, true),
            PERMUTE,
        ],
    },
    Neighbourhood {
        name: "oneDimensional",
        offsets: &[W, E],
        tiling: Tiling::Square,
        // Swapping two neighbours is a half turn of their list.
        symmetries: &[NONE, Symmetry::new("reflect", 2, false), PERMUTE],
    },
];

#[derive(Clone, Copy, PartialEq)]
pub struct Symmetry {
    pub name: &'static str,
    turns: usize,
    reflects: bool,
}

const NONE: Symmetry = Symmetry::new("none", 1, false);
const ROTATE_4: Symmetry = Symmetry::new("rotate4", 4, false);
const ROTATE_4_REFLECT: Symmetry = Symmetry::new("rotate4reflect", 4, true);
const REFLECT_HORIZONTAL: Symmetry = Symmetry::new("reflect_horizontal", 1, true);
const PERMUTE: Symmetry = Symmetry::new("permute", 1, false);

impl Symmetry {
    const fn new(name: &'static str, turns: usize, reflects: bool) -> Self {
        Self { name, turns, reflects }
    }

    /// Whether neighbours may come in any order. Those orders are too many to list as `images`.
    pub fn permutes(self) -> bool {
        self == PERMUTE
    }

    /// Whether it holds all eight symmetries of a square.
    pub fn is_isotropic_in(self, neighbourhood: &Neighbourhood) -> bool {
        let is_square = neighbourhood.offsets.len().is_multiple_of(4);
        is_square && (self.permutes() || self.reflects && self.turns >= 4)
    }

    /// Each order in which a list of so many neighbours also applies.
    pub fn images(self, neighbours: usize) -> Vec<Vec<usize>> {
        let mut images = Vec::new();
        for first in (0..neighbours).step_by(neighbours / self.turns) {
            let places = 0..neighbours;
            images.push(places.clone().map(|place| (first + place) % neighbours).collect());
            if self.reflects {
                images
                    .push(places.map(|place| (first + neighbours - place) % neighbours).collect());
            }
        }
        images
    }
}
