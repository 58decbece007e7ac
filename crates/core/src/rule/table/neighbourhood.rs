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
    /// Their names, with commas between.
    pub symmetries: &'static str,
}

pub static NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        offsets: &VON_NEUMANN,
        tiling: Tiling::Square,
        symmetries: "none, rotate4, rotate4reflect, reflect_horizontal, permute",
    },
    Neighbourhood {
        name: "Moore",
        offsets: &MOORE,
        tiling: Tiling::Square,
        symmetries: "none, rotate4, rotate4reflect, rotate8, rotate8reflect, reflect_horizontal, permute",
    },
    Neighbourhood {
        name: "hexagonal",
        offsets: &[N, E, SE, S, W, NW],
        tiling: Tiling::Hexagonal,
        symmetries: "none, rotate2, rotate3, rotate6, rotate6reflect, permute",
    },
    Neighbourhood {
        name: "oneDimensional",
        offsets: &[W, E],
        tiling: Tiling::Square,
        symmetries: "none, reflect, permute",
    },
];

pub struct Symmetry {
    turns: usize,
    reflects: bool,
    /// Whether neighbours may come in any order. Those orders are too many to list as `images`.
    pub permutes: bool,
}

impl Symmetry {
    /// One of a neighbourhood's symmetries, by its name in any letter case.
    pub fn named(name: &str, neighbourhood: &Neighbourhood) -> Option<Self> {
        let name = neighbourhood.symmetries.split(", ").find(|it| it.eq_ignore_ascii_case(name))?;
        let (turns, reflects) = match name {
            // Swapping two neighbours is a half turn of their list.
            "reflect" => (2, false),
            _ => (
                name.trim_matches(char::is_alphabetic).parse().unwrap_or(1),
                name.contains("reflect"),
            ),
        };
        Some(Self { turns, reflects, permutes: name == "permute" })
    }

    /// Whether it holds all eight symmetries of a square.
    pub fn is_isotropic_in(&self, neighbourhood: &Neighbourhood) -> bool {
        let is_square = neighbourhood.offsets.len().is_multiple_of(4);
        is_square && (self.permutes || self.reflects && self.turns >= 4)
    }

    /// Each order in which a list of so many neighbours also applies.
    pub fn images(&self, neighbours: usize) -> Vec<Vec<usize>> {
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
